// Package sound gives scripts WaveSoundBuffer, with its flags and its PhaseVocoder filter, and
// Kirikiri 2's MIDISoundBuffer and CDDASoundBuffer as they are on a machine without those devices.
package sound

import (
	"fmt"
	"time"

	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Install defines the sound classes, and hands the game's mixer to its host.
func Install(env *native.Env) {
	env.Mixer = audio.NewMixer(env.Loop.Now)
	env.Host.PlaySound(env.Mixer)
	all := buffers{}
	env.OnClose(func() {
		for b := range all {
			b.voice.Close()
		}
	})
	installWave(env, all)
	installMIDI(env, all)
	installCDDA(env, all)
}

var (
	onStatusChanged = native.NewEvent("onStatusChanged", "status")
	onFadeCompleted = native.NewEvent("onFadeCompleted")
	onLabel         = native.NewEvent("onLabel", "name")
)

type status string

const (
	unloaded status = "unload"
	stopped  status = "stop"
	playing  status = "play"
)

// shortestFade is the length below which a fade is over before the call returns, as in the original.
const shortestFade = 60 * time.Millisecond

// buffer is what the three classes have in common.
type buffer struct {
	env    *native.Env
	object *script.Object
	action native.Action
	events loop.Source
	alarm  *loop.Alarm
	voice  *audio.Voice
	status status
	name   string // of the open sound
}

// buffers holds those whose files are to be closed when the game ends.
type buffers map[*buffer]struct{}

func (all buffers) add(env *native.Env, c *script.Call) (*buffer, error) {
	if len(c.Args) < 1 {
		return nil, script.ErrTooFewArguments
	}
	b := &buffer{env: env, object: c.This, voice: env.Mixer.NewVoice(), status: unloaded}
	b.action.Set(c.Arg(0))
	b.alarm = env.Loop.NewAlarm(b.poll)
	all[b] = struct{}{}
	return b, nil
}

func (all buffers) remove(b *buffer) {
	delete(all, b)
	b.voice.Close()
	b.voice.StopFade(false)
	b.alarm.Stop()
	b.env.Loop.Cancel(&b.events)
	b.action.Clear()
}

// schedule sets the alarm for the voice's next event. Every change to the voice ends with it.
func (b *buffer) schedule() {
	if wait, ok := b.voice.NextPoll(); ok {
		b.alarm.Set(b.env.Loop.Now() + wait)
	} else {
		b.alarm.Stop()
	}
}

func (b *buffer) poll() error {
	happened := b.voice.Poll()
	if happened.Err != nil {
		b.env.Log.Printf("%s: %v", b.name, happened.Err)
	}
	for _, label := range happened.Labels {
		b.post(onLabel, script.String(label))
	}
	if happened.FadeCompleted {
		b.post(onFadeCompleted)
	}
	if happened.Ended {
		b.status = stopped
		b.post(onStatusChanged, script.String(string(stopped)))
	}
	b.schedule()
	return nil
}

func (b *buffer) post(event native.Event, args ...script.Value) {
	// Events pile up while a game has them disabled, and labels can come without end.
	const maxQueued = 4096
	if b.events.Pending() < maxQueued {
		b.env.Post(&b.events, loop.Normal, event, b.object, args...)
	}
}

// setStatus reports a change that the script asked for, which makes earlier events stale.
func (b *buffer) setStatus(next status) error {
	if next == b.status {
		return nil
	}
	b.status = next
	b.env.Loop.Cancel(&b.events)
	return onStatusChanged.Fire(b.object, script.String(string(next)))
}

func (b *buffer) play() error {
	if b.status == unloaded {
		return nil
	}
	b.voice.Play()
	return b.setStatus(playing)
}

func (b *buffer) stop() error {
	if b.status == unloaded {
		return nil
	}
	b.voice.Stop()
	return b.setStatus(stopped)
}

// open replaces the sound by the one that load gives to the voice.
func (b *buffer) open(name string, load func() error) error {
	if err := b.stop(); err != nil {
		return err
	}
	b.voice.Close()
	if err := b.setStatus(unloaded); err != nil {
		return err
	}
	if !b.object.Valid() {
		return script.ErrInvalidated
	}
	if err := load(); err != nil {
		return err
	}
	b.name = name
	return b.setStatus(stopped)
}

func (b *buffer) fade(c *script.Call) error {
	to, length, delay := c.Int(0), time.Duration(c.Int(1))*time.Millisecond, time.Duration(c.Int(2))*time.Millisecond
	if length <= 0 || delay < 0 {
		return fmt.Errorf("%w: a fade needs a time above 0 and a delay of 0 or more", script.ErrInvalidArgument)
	}
	if err := b.stopFade(false); err != nil {
		return err
	}
	b.voice.Fade(to, delay, length)
	if length < shortestFade && delay == 0 {
		return b.stopFade(true)
	}
	return nil
}

func (b *buffer) stopFade(finish bool) error {
	if !b.voice.StopFade(finish) {
		return nil
	}
	return onFadeCompleted.Fire(b.object)
}

// Playing is what a task's waitSound asks.
func (b *buffer) Playing() bool { return b.status == playing }

// class adds members to a class whose state T has a buffer.
type class[T interface{ common() *buffer }] struct{ *script.Class[T] }

func (b *buffer) common() *buffer { return b }

// command adds a method that may change when the voice's next event is due.
func (k class[T]) command(name string, minArgs int, run func(T, *script.Call) error) {
	k.Action(name, minArgs, func(self T, c *script.Call) error {
		defer self.common().schedule()
		return run(self, c)
	})
}

// setting adds a property that is part of the voice's state. With a nil set it is read-only.
func setting[T interface{ common() *buffer }, V native.Plain](k class[T], name string, get func(audio.State) V, set func(*audio.Voice, V)) {
	var assign func(T, *script.Call) error
	if set != nil {
		assign = func(self T, c *script.Call) error {
			var value V
			if err := native.Assign(&value, c); err != nil {
				return err
			}
			set(self.common().voice, value)
			self.common().schedule()
			return nil
		}
	}
	k.Property(name, func(self T) script.Value { return native.ValueOf(get(self.common().voice.State())) }, assign)
}

// defineCommon adds every member that the three classes share. load gives a named sound to the voice.
func (k class[T]) defineCommon(load func(self T, name string) error) {
	k.command("open", 1, func(self T, c *script.Call) error {
		name := c.String(0)
		return self.common().open(name, func() error { return load(self, name) })
	})
	k.command("play", 0, func(self T, _ *script.Call) error { return self.common().play() })
	k.command("stop", 0, func(self T, _ *script.Call) error { return self.common().stop() })
	k.command("fade", 2, func(self T, c *script.Call) error { return self.common().fade(c) })
	k.command("stopFade", 0, func(self T, _ *script.Call) error { return self.common().stopFade(true) })
	k.Property("status", func(self T) script.Value { return script.String(string(self.common().status)) }, nil)
	setting(k, "looping", func(s audio.State) bool { return s.Looping }, (*audio.Voice).SetLooping)
	setting(k, "paused", func(s audio.State) bool { return s.Paused }, (*audio.Voice).SetPaused)
	setting(k, "volume", func(s audio.State) int { return s.Volume }, (*audio.Voice).SetVolume)
	setting(k, "volume2", func(s audio.State) int { return s.Volume2 }, (*audio.Voice).SetVolume2)
	setting(k, "totalTime", func(s audio.State) int { return int(s.Format.Milliseconds(s.Format.Frames)) }, nil)
	setting(k, "position", func(s audio.State) int { return int(s.Format.Milliseconds(s.Position)) },
		func(v *audio.Voice, milliseconds int) {
			v.SetPosition(int64(milliseconds) * int64(v.State().Format.Rate) / 1000)
		})
	native.DefineEvents(k.Class, func(self T) *native.Action { return &self.common().action }, onStatusChanged, onFadeCompleted)
}
