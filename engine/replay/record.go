package replay

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
)

// restTime is how long the pointer must stay somewhere for that to be a step.
const restTime = 100 * time.Millisecond

// Record writes what the player does in a game, which has yet to run, to a file of steps. Each is written
// as it happens, so that a crash leaves the steps that led to it.
func Record(game *engine.Game, path string) error {
	if err := checkReplaceable(path); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	env := game.Env()
	r := &recorder{file: file, clock: env.Loop}
	r.rest = env.Loop.NewAlarm(func() error { r.flush(); return nil })
	game.Overhear(func(event host.Event) error { r.hear(event); return nil })
	env.OnClose(func() {
		r.flush()
		r.write(env.Loop.Now(), "# the end")
		if err := errors.Join(r.err, file.Close()); err != nil {
			env.Log.Printf("The recording is not complete: %v", err)
		}
	})
	return nil
}

// checkReplaceable keeps a slip such as "--record first.ks" from destroying a file.
func checkReplaceable(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if _, err := Parse(path, string(old)); err != nil {
		return fmt.Errorf("%s exists and is not a file of steps, so it is not recorded over", path)
	}
	return nil
}

type recorder struct {
	file  *os.File
	err   error
	clock loop.Clock
	// written is the time that the steps so far take.
	written time.Duration

	// held is a move or a key that the next event may yet replace, and typed is the text that the key makes in a replay.
	held, typed string
	heldAt      time.Duration
	rest        *loop.Alarm

	modifiers host.Modifiers
	turned    int
}

func (r *recorder) write(at time.Duration, step string) {
	if pause := (at - r.written).Truncate(time.Millisecond); pause > 0 {
		step, r.written = fmt.Sprintf("wait %d\n%s", pause.Milliseconds(), step), r.written+pause
	}
	_, err := fmt.Fprintln(r.file, step)
	r.err = cmp.Or(r.err, err)
}

func (r *recorder) flush() {
	if r.held != "" {
		r.write(r.heldAt, r.held)
	}
	r.held, r.typed = "", ""
}

func (r *recorder) hold(step, typed string) {
	r.dropMove()
	r.held, r.typed, r.heldAt = step, typed, r.clock.Now()
	r.rest.Set(r.heldAt + restTime)
}

// dropMove forgets a move on the way to somewhere else.
func (r *recorder) dropMove() {
	if strings.HasPrefix(r.held, "move") {
		r.held = ""
	}
	r.flush()
}

func (r *recorder) hear(event host.Event) {
	now := r.clock.Now()
	switch e := event.(type) {
	case host.MouseMove:
		r.hold(fmt.Sprintf("move %d %d", e.At.X, e.At.Y), "")
	case host.MouseDown:
		r.dropMove()
		verb := map[host.Button]string{host.LeftButton: "click", host.RightButton: "rclick"}[e.Button]
		r.write(now, fmt.Sprintf("%s %d %d", cmp.Or(verb, "# no step has the button pressed at"), e.At.X, e.At.Y))
	case host.Wheel:
		r.turned += e.Delta
		if notches := r.turned / wheelNotch; notches != 0 {
			r.flush()
			r.write(now, fmt.Sprintf("wheel %d", notches))
			r.turned -= notches * wheelNotch
		}
	case host.KeyUp:
		r.modifiers &^= e.Key.Modifier()
	case host.KeyDown:
		if r.modifiers |= e.Key.Modifier(); e.Key.Modifier() == 0 && e.Key.String() != "" {
			shortcut := host.Shortcut{Key: e.Key, Modifiers: r.modifiers}
			r.flush()
			r.hold("key "+shortcut.String(), textOf(shortcut))
		}
	case host.Text:
		if e.Text == r.typed {
			r.flush()
			return
		}
		if r.typed != "" {
			r.held = "" // the key typed something else, as it does with Caps Lock
		}
		r.flush()
		r.write(now, "type "+strings.NewReplacer("\r", "", "\n", "").Replace(e.Text))
	case host.MenuClick:
		r.flush()
		r.write(now, "# no step chooses from the menu bar")
	}
}
