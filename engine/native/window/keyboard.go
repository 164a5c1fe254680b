package window

import (
	"fmt"
	"image"
	"slices"
	"unicode/utf16"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

// mouseKeyStep is how far one press of an arrow key moves the pointer under useMouseKey.
const mouseKeyStep = 8

func defineKeys(class *script.Class[*window]) {
	native.Field(class, "trapKey", func(w *window) *bool { return &w.trapKey })
	native.Field(class, "useMouseKey", func(w *window) *bool { return &w.useMouseKey })
	native.WatchedField(class, "imeMode", func(w *window) *int { return &w.imeMode }, func(w *window) {
		if w.tree.Focused() == nil {
			w.ResetIMEMode()
		}
	})
	class.Action("postInputEvent", 1, (*window).postInputEvent)
}

func (w *window) postInputEvent(c *script.Call) error {
	name, parameters := c.String(0), c.Object(1)
	if name != onKeyDown.Name() && name != onKeyUp.Name() && name != onKeyPress.Name() {
		return fmt.Errorf("postInputEvent knows onKeyDown, onKeyUp and onKeyPress, but not %q", name)
	}
	if parameters == nil || !parameters.Has("key") {
		return fmt.Errorf("the event %s needs a dictionary with a key", name)
	}
	key, _ := parameters.Raw("key")
	shift, _ := parameters.Raw("shift")
	values := script.Call{Args: []script.Value{key, shift}}
	code, modifiers := host.Key(values.Int(0)), host.Modifiers(values.Int(1))
	event := loop.Event{Source: &w.source, Priority: loop.Input}
	switch {
	case name == onKeyDown.Name():
		event.Deliver = func() error { return w.keyDown(code, modifiers) }
	case name == onKeyUp.Name():
		event.Deliver = func() error { return w.keyUp(code, modifiers) }
	case key.Kind() == script.KindString:
		event.Deliver = func() error { return w.typeText(key.String()) }
	default:
		event.Deliver = func() error { return w.keyPress(uint16(code)) }
	}
	if values.Err() == nil {
		w.env.Loop.Post(event)
	}
	return values.Err()
}

// toKeyboard gives input to the window that has the keys.
func (d *Display) toKeyboard(act func(*window) error) error {
	target := d.modal()
	for _, w := range slices.Backward(d.windows) {
		if target == nil && w.visible && w.trapKey {
			target = w
		}
	}
	for _, w := range []*window{target, d.active, d.main} {
		if w != nil {
			return d.toUsable(w.view.ID, act)
		}
	}
	return nil
}

func (w *window) playerKeyDown(event host.KeyDown) error {
	held := w.env.Keys.Modifiers()
	if w.menu != nil {
		shortcut := host.Shortcut{Key: event.Key, Modifiers: held & (host.Shift | host.Ctrl | host.Alt)}
		if item := w.menu.find(func(item *menuItem) bool { return item.shortcut == shortcut }); item != nil {
			return item.click()
		}
	}
	if w.useMouseKey && w.mouseKey(event.Key, true, event.Repeat) {
		return nil
	}
	if event.Repeat {
		held |= host.Repeated
	}
	if err := w.keyDown(event.Key, held); err != nil || held&host.Alt != 0 {
		return err
	}
	switch event.Key {
	case host.KeyEnter, host.KeyTab, host.KeyEscape, host.KeyBackspace:
		return w.keyPress(uint16(event.Key)) // these keys' codes are their control characters
	}
	return nil
}

func (w *window) playerKeyUp(key host.Key) error {
	if w.useMouseKey && w.mouseKey(key, false, false) {
		return nil
	}
	return w.keyUp(key, w.env.Keys.Modifiers())
}

func (w *window) keyDown(key host.Key, held host.Modifiers) error {
	return w.deliver(onKeyDown, func() error { return w.tree.KeyDown(int(key), layer.Shift(held)) }, script.Int(key), script.Int(held))
}

func (w *window) keyUp(key host.Key, held host.Modifiers) error {
	return w.deliver(onKeyUp, func() error { return w.tree.KeyUp(int(key), layer.Shift(held)) }, script.Int(key), script.Int(held))
}

func (w *window) keyPress(unit uint16) error {
	return w.deliver(onKeyPress, func() error { return w.tree.KeyPress(rune(unit)) }, script.UTF16([]uint16{unit}))
}

func (w *window) typeText(text string) error {
	for _, unit := range utf16.Encode([]rune(text)) {
		if err := w.keyPress(unit); err != nil {
			return err
		}
	}
	return nil
}

// mouseKey works the mouse with a key, and reports whether the key is one of those.
func (w *window) mouseKey(key host.Key, down, repeat bool) bool {
	move := func(x, y int) {
		if down {
			w.SetCursorPos(w.cursorPos.Add(image.Pt(x, y).Mul(mouseKeyStep)))
		}
	}
	press := func(button host.Button) {
		if !down {
			w.display.Send(host.MouseUp{Window: w.view.ID, At: w.cursorPos, Button: button})
		} else if !repeat {
			w.display.Send(host.MouseDown{Window: w.view.ID, At: w.cursorPos, Button: button})
		}
	}
	switch key {
	case host.KeyLeft, host.KeyPadLeft:
		move(-1, 0)
	case host.KeyRight, host.KeyPadRight:
		move(1, 0)
	case host.KeyUpward, host.KeyPadUp:
		move(0, -1)
	case host.KeyDownward, host.KeyPadDown:
		move(0, 1)
	case host.KeyEnter, host.KeySpace, host.KeyPad1:
		press(host.LeftButton)
	case host.KeyEscape, host.KeyPad1 + 1:
		press(host.RightButton)
	default:
		return false
	}
	return true
}
