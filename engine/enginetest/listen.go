package enginetest

import (
	"time"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/loop"
)

// A Microphone is a sound device on a replay's clock.
type Microphone struct {
	// Heard is all that the game has played.
	Heard []audio.Frame
}

// Connect is a preparation for [TryPrepared].
func (m *Microphone) Connect(game *engine.Game) {
	const block = 10 * time.Millisecond
	env := game.Env()
	var alarm *loop.Alarm
	alarm = env.Loop.NewAlarm(func() error {
		frames := make([]audio.Frame, audio.Rate*block/time.Second)
		env.Mixer.Mix(frames)
		m.Heard = append(m.Heard, frames...)
		alarm.Set(env.Loop.Now() + block)
		return nil
	})
	alarm.Set(0)
}
