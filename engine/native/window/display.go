// Package window installs Window, MenuItem and Pad. It keeps the host's scene and frames up to
// date, and turns what the player does into script events.
package window

import (
	"errors"
	"image"
	"image/draw"
	"slices"
	"time"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/trace"
	"github.com/krkr/krkr/script"
)

// Display is all the windows of one game.
type Display struct {
	env   *native.Env
	class *script.Class[*window]
	menus *script.Class[*menuItem]

	windows []*window // back to front
	main    *window
	active  *window
	pads    []*pad
	lastID  host.ID

	shown   host.Scene
	changed bool

	pointer pointer
	// liveShift is the shift keys as of the latest event received, which may not be delivered yet.
	liveShift host.Modifiers
}

// Install defines the classes.
func Install(env *native.Env) *Display {
	d := &Display{env: env}
	d.pointer.recheck = env.Loop.NewAlarm(d.recheckPointer)
	d.defineWindow()
	d.defineMenuItem()
	d.definePad()
	env.Loop.AddAnimator(loop.Paint, d)
	env.Loop.AfterRound = append(env.Loop.AfterRound, d.publish)
	return d
}

// HasWindows reports whether any window exists, visible or not.
func (d *Display) HasWindows() bool { return len(d.windows) > 0 }

func (d *Display) newID() host.ID {
	d.lastID++
	return d.lastID
}

func (d *Display) window(id host.ID) *window {
	if i := slices.IndexFunc(d.windows, func(w *window) bool { return w.view.ID == id }); i >= 0 {
		return d.windows[i]
	}
	return nil
}

// stack lists the visible windows as the host draws them: the main one, the ordinary ones,
// those that stay on top, and the modal ones.
func (d *Display) stack() []*window {
	rank := func(w *window) int {
		switch {
		case w == d.main:
			return 0
		case w.view.Modal:
			return 3
		case w.view.StayOnTop:
			return 2
		}
		return 1
	}
	stack := slices.DeleteFunc(slices.Clone(d.windows), func(w *window) bool { return !w.visible })
	slices.SortStableFunc(stack, func(a, b *window) int { return rank(a) - rank(b) })
	return stack
}

// modal returns the window that takes all input, if there is one.
func (d *Display) modal() *window {
	for _, w := range slices.Backward(d.windows) {
		if w.view.Modal && w.visible {
			return w
		}
	}
	return nil
}

// publish shows the host the scene, if it has changed.
func (d *Display) publish() {
	if !d.changed && d.shown.Title == d.env.Title && d.shown.Console == d.env.ConsoleOpen {
		return
	}
	d.changed = false
	d.shown = host.Scene{Title: d.env.Title, Console: d.env.ConsoleOpen}
	for _, w := range d.stack() {
		d.shown.Windows = append(d.shown.Windows, w.describe())
	}
	for _, p := range d.pads {
		if p.visible {
			d.shown.Pads = append(d.shown.Pads, p.describe())
		}
	}
	d.env.Host.Show(d.shown)
}

// WantsFrame implements [loop.Animator].
func (d *Display) WantsFrame() bool {
	return slices.ContainsFunc(d.windows, func(w *window) bool { return w.tree.NeedsFrame() })
}

// Frame implements [loop.Animator].
func (d *Display) Frame(now time.Duration) error {
	// A handler may close any window, so each is looked up afresh.
	for i := 0; i < len(d.windows); i++ {
		if w := d.windows[i]; w.tree.NeedsFrame() {
			if err := w.paint(now); err != nil {
				return err
			}
		}
	}
	d.pointer.recheckSoon(now)
	return nil
}

func (w *window) paint(now time.Duration) error {
	defer w.object.Retain().Release()
	recorder := w.env.Trace
	start := recorder.Now()
	err := w.tree.Settle(now.Milliseconds())
	recorder.Span(trace.TrackGame, "settle", "", start)
	if err != nil {
		return err
	}
	start = recorder.Now()
	damage, err := w.tree.Compose()
	recorder.Span(trace.TrackGame, "compose", "", start)
	if w.visible && len(damage) > 0 && !w.extras.covered {
		defer recorder.Span(trace.TrackGame, "present", "", recorder.Now())
		w.display.publish()
		w.env.Host.Present(w.view.ID, w.tree.Frame().NRGBA(), damage)
		w.env.Monitor.Presented(w.view.ID)
	}
	return err
}

// onScreen is the stack, or the main window alone while none is visible.
func (d *Display) onScreen() []*window {
	if stack := d.stack(); len(stack) > 0 || d.main == nil {
		return stack
	}
	return []*window{d.main}
}

// placeIn is where the window's primary layer starts among the pixels of first's.
func (w *window) placeIn(first *window) image.Point {
	if w == first {
		return image.Point{}
	}
	return first.view.Zoom.Unscale(w.view.Inside(&first.view).Min)
}

// Snapshot paints now, and returns the first window's frame with the other windows drawn inside it.
func (d *Display) Snapshot() (*image.NRGBA, error) {
	if err := d.Frame(d.env.Loop.Now()); err != nil {
		return nil, err
	}
	return d.LastPicture()
}

// LastPicture is Snapshot as of the last frame. It runs no script.
func (d *Display) LastPicture() (*image.NRGBA, error) {
	stack := d.onScreen()
	if len(stack) == 0 || stack[0].tree.Frame() == nil {
		return nil, errors.New("the game has no window with a layer in it")
	}
	picture := image.NewNRGBA(stack[0].tree.Frame().Bounds())
	for _, w := range stack {
		if frame := w.tree.Frame(); frame != nil {
			draw.Draw(picture, frame.Bounds().Add(w.placeIn(stack[0])), frame.NRGBA(), image.Point{}, draw.Src)
		}
	}
	return picture, nil
}

// WindowAt returns the window at a point of a [Display.Snapshot], and the point in that window's pixels.
func (d *Display) WindowAt(at image.Point) (host.ID, image.Point) {
	stack := d.onScreen()
	for i, w := range slices.Backward(stack) {
		local := at.Sub(w.placeIn(stack[0]))
		if i == 0 || local.In(image.Rectangle{Max: w.view.Zoom.Unscale(w.view.Bounds.Size())}) {
			return w.view.ID, local
		}
	}
	return 0, at
}

// DumpLayers logs every window's layer tree.
func (d *Display) DumpLayers() error {
	for _, w := range d.windows {
		d.env.Log.Printf("Layers of window %q:\n%s", w.view.Caption, w.tree.Dump())
	}
	return nil
}

// CloseMain asks the main window to close, as its close button does.
func (d *Display) CloseMain() error {
	if d.main == nil {
		return nil
	}
	return d.main.requestClose()
}
