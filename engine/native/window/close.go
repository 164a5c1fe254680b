package window

import (
	"errors"

	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// closeQuery is a question put to the script's onCloseQuery, which answers by calling the native one.
type closeQuery struct {
	// byScript is set while Window.close waits for the answer.
	byScript bool
	allowed  bool
	// byPlayer is set while the player's request is being handled.
	byPlayer bool
}

func defineClosing(class *script.Class[*window]) {
	class.Action("close", 0, func(w *window, _ *script.Call) error { return w.close() })
	class.Action(onCloseQuery.Name(), 1, func(w *window, c *script.Call) error { return w.answerClose(c.Bool(0)) })
	class.Action("showModal", 0, func(w *window, _ *script.Call) error { return w.showModal() })
}

func (w *window) close() error {
	if w.closing.byScript {
		return nil
	}
	if w.view.Modal {
		w.env.Loop.Post(loop.Event{Source: &w.source, Priority: loop.Input, Deliver: w.requestClose})
		return nil
	}
	w.closing.byScript, w.closing.allowed = true, true
	err := onCloseQuery.Fire(w.object, script.Bool(true))
	w.closing.byScript = false
	if err != nil || !w.closing.allowed {
		return err
	}
	return w.object.Invalidate()
}

// requestClose is the window's close button.
func (w *window) requestClose() error {
	if w.closing.byPlayer {
		return nil
	}
	w.closing.byPlayer = true
	defer func() { w.closing.byPlayer = false }()
	return onCloseQuery.Fire(w.object, script.Bool(true))
}

func (w *window) answerClose(allowed bool) error {
	switch {
	case w.closing.byScript:
		w.closing.allowed = allowed
	case !allowed:
	case w == w.display.main && !w.view.Modal:
		return w.object.Invalidate()
	default:
		w.setVisible(false)
	}
	return nil
}

func (w *window) showModal() error {
	if w.visible {
		return errors.New("a window must be hidden before showModal")
	}
	if err := w.display.releasePointer(); err != nil {
		return err
	}
	w.view.Modal = true
	w.setVisible(true)
	err := w.env.Wait(func() bool { return !w.visible })
	w.view.Modal = false
	return err
}

func (d *Display) closeRequested(w *window) error {
	if modal := d.modal(); modal != nil && modal != w {
		// The other windows are drawn inside the first, so its close button is the way out of them.
		return modal.requestClose()
	}
	return w.requestClose()
}

// quitIfDeaf ends a game that could not hear a request to close its main window.
func (d *Display) quitIfDeaf(w *window) {
	if w != nil && w == d.main && d.env.Loop.Disabled() {
		d.env.Loop.Stop(native.Exit{})
	}
}
