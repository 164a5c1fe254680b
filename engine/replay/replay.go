// Package replay plays a game from a list of steps, headless and on a virtual clock.
package replay

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

const (
	// settleTime is how long a step waits for the events that the last one caused to run out.
	settleTime = 5 * time.Millisecond
	wheelNotch = 120
)

// Options returns options changed as a replay needs them.
func Options(options engine.Options) engine.Options {
	options.Host, options.Repeatable, options.Strict = nil, true, true
	return options
}

// Run plays the steps on a game that was opened with [Options], and closes it. Values of eval steps go to out.
func Run(game *engine.Game, steps []Step, out io.Writer) error {
	return play(&player{game: game, steps: steps, out: out})
}

// Improvise is Run for steps that are made up on the way. Whenever they run out it asks for more,
// and the game ends when there are none. Run with all of those steps plays the same game.
func Improvise(game *engine.Game, more func() ([]Step, error)) error {
	return play(&player{game: game, more: more, out: io.Discard})
}

func play(p *player) error {
	p.loop = p.game.Env().Loop
	p.alarm = p.loop.NewAlarm(p.advance)
	p.alarm.Set(0)
	return p.game.Run()
}

type player struct {
	game  *engine.Game
	loop  *loop.Loop
	alarm *loop.Alarm
	out   io.Writer

	steps []Step
	more  func() ([]Step, error)
	// pending is the rest of the current step. Each event is handled before the next is sent, as a hand's would be.
	pending []host.Event
	// due is the time of the next action.
	due     time.Duration
	pointer image.Point
}

// advance takes one action. The alarm is set first, because the action may wait for a modal window.
func (p *player) advance() error {
	now := p.loop.Now()
	busy := p.loop.Busy() && now < p.due+settleTime
	p.alarm.Set(now)
	if busy {
		return nil
	}
	p.due = now
	if len(p.pending) > 0 {
		p.game.Send(p.pending[0])
		p.pending = p.pending[1:]
		return nil
	}
	if len(p.steps) == 0 && p.more != nil {
		var err error
		if p.steps, err = p.more(); err != nil {
			return script.Abort(err)
		}
	}
	if len(p.steps) == 0 {
		return script.Abort(native.Exit{})
	}
	step := p.steps[0]
	p.steps = p.steps[1:]
	if err := step.play(p); err != nil {
		return script.Abort(fmt.Errorf("%s: %w", step.place, err))
	}
	return nil
}

func (p *player) wait(duration time.Duration) {
	p.due += duration
	p.alarm.Set(p.due)
}

func (p *player) move(to image.Point) {
	p.pointer = to
	window, at := p.game.Display().WindowAt(to)
	p.pending = append(p.pending, host.MouseMove{Window: window, At: at})
}

func (p *player) click(button host.Button) {
	window, at := p.game.Display().WindowAt(p.pointer)
	p.pending = append(p.pending,
		host.MouseDown{Window: window, At: at, Button: button}, host.MouseUp{Window: window, At: at, Button: button})
}

func (p *player) wheel(notches int) {
	window, at := p.game.Display().WindowAt(p.pointer)
	p.pending = append(p.pending, host.Wheel{Window: window, At: at, Delta: notches * wheelNotch})
}

func (p *player) key(shortcut host.Shortcut) {
	keys := shortcut.Keys()
	for _, key := range keys {
		p.pending = append(p.pending, host.KeyDown{Key: key})
	}
	if text := textOf(shortcut); text != "" {
		p.typeText(text)
	}
	for i := range keys {
		p.pending = append(p.pending, host.KeyUp{Key: keys[len(keys)-1-i]})
	}
}

// textOf is what a key types, if anything.
func textOf(shortcut host.Shortcut) string {
	switch key := shortcut.Key; {
	case !key.IsCharacter() && key != host.KeySpace:
	case shortcut.Modifiers == 0:
		return strings.ToLower(string(rune(key)))
	case shortcut.Modifiers == host.Shift:
		return string(rune(key))
	}
	return ""
}

func (p *player) typeText(text string) { p.pending = append(p.pending, host.Text{Text: text}) }

func (p *player) shot(path string) error {
	picture, err := p.game.Display().Snapshot()
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o666)
}

func (p *player) eval(expression string) error {
	value, err := p.game.Env().VM.Eval(script.Source{Text: expression, Name: "eval"})
	if err == nil {
		_, err = fmt.Fprintln(p.out, value.String())
	}
	return err
}
