package window

import (
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/script"
)

// Send queues something that the player did. Any goroutine may call it.
func (d *Display) Send(event host.Event) {
	if key, down, ok := keyChange(event); ok {
		d.env.Keys.SetLive(key, down)
	}
	d.env.Loop.Send(func() error {
		if taken, err := d.intercept(event); taken || err != nil {
			return err
		}
		switch event := event.(type) {
		case host.StateChange:
			return nil // intercept has noted it
		case host.CloseRequest:
			d.quitIfDeaf(d.window(event.ID))
		case host.MouseMove:
			if d.env.Loop.Disabled() {
				return nil
			}
		case host.KeyDown:
			// The engine's own keys work even while the game's events are disabled.
			shortcut := host.Shortcut{Key: event.Key, Modifiers: d.liveShift}
			if action := d.env.HotKeys[shortcut]; action != nil {
				return action()
			}
		}
		d.trackShift(event)
		d.env.Loop.Post(loop.Event{Priority: loop.Input, Deliver: func() error { return d.dispatch(event) }})
		return nil
	})
}

// trackShift follows the shift keys ahead of the queue, for the hot keys.
func (d *Display) trackShift(event host.Event) {
	if key, down, ok := keyChange(event); ok && down {
		d.liveShift |= key.Modifier()
	} else if ok {
		d.liveShift &^= key.Modifier()
	}
}

func keyChange(event host.Event) (key host.Key, down, ok bool) {
	switch event := event.(type) {
	case host.KeyDown:
		return event.Key, true, true
	case host.KeyUp:
		return event.Key, false, true
	case host.MouseDown:
		return event.Button.Key(), true, true
	case host.MouseUp:
		return event.Button.Key(), false, true
	}
	return 0, false, false
}

func (d *Display) dispatch(event host.Event) error {
	if key, down, ok := keyChange(event); ok {
		d.env.Keys.SetDelivered(key, down)
	}
	switch e := event.(type) {
	case host.MouseMove:
		return d.toUsable(e.Window, func(w *window) error { return w.mouseMove(e.At) })
	case host.MouseDown:
		return d.toUsable(e.Window, func(w *window) error { return w.mouseDown(e) })
	case host.MouseUp:
		return d.toUsable(e.Window, func(w *window) error { return w.mouseUp(e) })
	case host.Wheel:
		return d.toUsable(e.Window, func(w *window) error { return w.wheel(e) })
	case host.Touch:
		return d.toUsable(e.Window, func(w *window) error { return w.touched(e) })
	case host.FileDrop:
		return d.toUsable(e.Window, func(w *window) error { return w.dropFiles(e.Paths) })
	case host.MouseLeave:
		return d.enter(nil)
	case host.KeyDown:
		return d.toKeyboard(func(w *window) error { return w.playerKeyDown(e) })
	case host.KeyUp:
		return d.toKeyboard(func(w *window) error { return w.playerKeyUp(e.Key) })
	case host.Text:
		return d.toKeyboard(func(w *window) error { return w.typeText(e.Text) })
	case host.MenuClick:
		return d.clickMenu(e.Item)
	case host.Focus:
		return d.focusChanged(e.Active)
	case host.CloseRequest:
		d.toPad(e.ID, func(p *pad) { p.visible = false })
		return d.toWindow(e.ID, d.closeRequested)
	case host.Move:
		return d.toWindow(e.Window, func(w *window) error { return w.move(e.To) })
	case host.Resize:
		return d.toWindow(e.Window, func(w *window) error { return w.resize(e.Size) })
	case host.FullScreen:
		d.setFullScreen(e)
	case host.PadEdit:
		d.toPad(e.Pad, func(p *pad) { p.view.Text = e.Text })
	case host.ConsoleClose:
		d.env.ConsoleOpen = false
	}
	return nil
}

// toWindow acts on a window's state, if it still exists.
func (d *Display) toWindow(id host.ID, act func(*window) error) error {
	if w := d.window(id); w != nil {
		d.changed = true
		return act(w)
	}
	return nil
}

// toUsable gives input to a window, unless it is gone or behind a modal one.
func (d *Display) toUsable(id host.ID, act func(*window) error) error {
	w := d.window(id)
	if modal := d.modal(); w == nil || modal != nil && modal != w {
		return nil
	}
	defer w.object.Retain().Release()
	return act(w)
}

func (d *Display) focusChanged(active bool) error {
	handlerName, event := "onDeactivate", onDeactivate
	if active {
		handlerName, event = "onActivate", onActivate
	} else {
		d.hidePopups(nil)
	}
	if d.active != nil {
		d.active.post(event)
	}
	handler, err := d.env.SystemHandler(handlerName)
	if err == nil && handler.Object() != nil {
		_, err = d.env.VM.Call(handler)
	}
	return err
}

// hidePopups tells the windows that act as pop-ups that the player has turned to something else.
func (d *Display) hidePopups(except *window) {
	for _, w := range d.windows {
		if w != except && w.visible && w.view.StayOnTop && !w.focusable {
			w.post(onPopupHide)
		}
	}
}

func (w *window) dropFiles(paths []string) error {
	var names []script.Value
	for _, path := range paths {
		name, err := w.env.Storage.Grant(path, false)
		if err != nil {
			w.env.Log.Print(err.Error())
			continue
		}
		names = append(names, script.String(name))
	}
	return onFileDrop.Fire(w.object, w.env.VM.NewArray(names...).Value())
}
