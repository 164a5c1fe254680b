package windowex

import (
	"image"
	"maps"
	"slices"
	"time"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native/window"
	"github.com/krkr/krkr/script"
)

const registered, hooks = "registered", "hooks"

// undoDelay lets the host see a state before it is taken back.
const undoDelay = 100 * time.Millisecond

// messageNumbers are Windows' messages, without WM_. Only the mouse buttons' are ever sent.
func messageNumbers() map[string]int {
	return map[string]int{
		"MOVE": 0x03, "SIZE": 0x05, "ACTIVATE": 0x06, "SETFOCUS": 0x07, "KILLFOCUS": 0x08, "CLOSE": 0x10, "SHOWWINDOW": 0x18,
		"KEYDOWN": 0x100, "KEYUP": 0x101, "CHAR": 0x102, "SYSKEYDOWN": 0x104, "SYSKEYUP": 0x105, "COMMAND": 0x111, "SYSCOMMAND": 0x112,
		"MOUSEMOVE": 0x200, "LBUTTONDOWN": 0x201, "LBUTTONUP": 0x202, "LBUTTONDBLCLK": 0x203,
		"RBUTTONDOWN": 0x204, "RBUTTONUP": 0x205, "RBUTTONDBLCLK": 0x206,
		"MBUTTONDOWN": 0x207, "MBUTTONUP": 0x208, "MBUTTONDBLCLK": 0x209, "MOUSEWHEEL": 0x20a,
	}
}

func (p plugin) defineEvents() {
	p.action("registerExEvent", func(frame window.Frame, c *script.Call) error {
		object := c.This // the interceptor dies with it
		object.Put(hidden(registered), script.Bool(true))
		frame.Intercept(func(event host.Event) (bool, error) { return p.intercept(frame, object, event) })
		return nil
	})
	p.action("focusMenuByKey", func(_ window.Frame, c *script.Call) error {
		_, err := tell(c.This, "onStartKeyMenu", script.Int(c.Int(0)))
		return err
	})
	numbers := messageNumbers()
	p.method("setMessageHook", 0, func(_ window.Frame, c *script.Call) (script.Value, error) {
		messages := slices.Collect(maps.Values(numbers))
		if c.Arg(1).Kind() == script.KindString {
			messages = []int{numbers[c.String(1)]}
		} else if c.Has(1) {
			messages = []int{c.Int(1)}
		}
		set, _ := c.This.Raw(hidden(hooks))
		if set.Object() == nil {
			set = c.VM.NewDictionary().Value()
			c.This.Put(hidden(hooks), set)
		}
		for _, message := range messages {
			if key := script.Int(message).String(); c.Bool(0) {
				set.Object().Put(key, script.Bool(true))
			} else {
				set.Object().Delete(key)
			}
		}
		return script.Bool(set.Object().Len() > 0), nil
	})
	p.windows.Function("getNotificationNum", 1, func(c *script.Call) (script.Value, error) {
		if number, known := numbers[c.String(0)]; known {
			return script.Int(number), nil
		}
		return script.Int(-1), nil
	})
	p.windows.Function("getNotificationName", 1, func(c *script.Call) (script.Value, error) {
		for name, number := range numbers {
			if number == c.Int(0) {
				return script.String(name), nil
			}
		}
		return script.String(""), nil
	})
}

// tell calls one of the plugin's events, if the window has asked for them and has that method.
func tell(object *script.Object, event string, args ...script.Value) (bool, error) {
	if !object.Has(hidden(registered)) || !object.Has(event) {
		return false, nil
	}
	defer object.Retain().Release()
	result, err := object.Call(event, args...)
	return result.Truth(), err
}

func changeState(frame window.Frame, object *script.Object, state host.WindowState) error {
	before := frame.View().State
	if state == before {
		return nil
	}
	if state == host.Maximized && before == host.Restored {
		if refused, err := tell(object, "onMaximizeQuery"); refused || err != nil {
			return err
		}
	}
	frame.SetState(state)
	var err error
	switch {
	case before == host.Minimized:
		_, err = tell(object, "onShow")
	case state == host.Minimized:
		_, err = tell(object, "onHide")
	case state == host.Maximized:
		_, err = tell(object, "onMaximize")
	}
	return err
}

func (p plugin) intercept(frame window.Frame, object *script.Object, event host.Event) (taken bool, err error) {
	view := frame.View()
	switch e := event.(type) {
	case host.StateChange:
		if e.Window == view.ID {
			return true, p.followPlayer(frame, object, e.State)
		}
	case host.Focus:
		_, err = tell(object, "onActivateChanged", script.Bool(e.Active), script.Bool(view.State == host.Minimized))
	case host.Move:
		if e.Window == view.ID {
			_, err = tell(object, "onMove", script.Int(e.To.X), script.Int(e.To.Y))
		}
	case host.MouseDown:
		if message := buttonMessage(e.Button); e.Window == view.ID && e.Double {
			return hook(frame, object, message+2, e.At)
		} else if e.Window == view.ID {
			return hook(frame, object, message, e.At)
		}
	case host.MouseUp:
		if e.Window == view.ID {
			return hook(frame, object, buttonMessage(e.Button)+1, e.At)
		}
	case host.KeyDown:
		if e.Key == host.FunctionKey(10) { // the host keeps this key while there is a menu bar to open
			_, err = tell(object, "onStartKeyMenu", script.Int(0))
		} else if e.Key == host.KeySpace && p.env.Keys.Down(host.KeyAlt) {
			return p.showSystemMenu(frame, object)
		}
	}
	return false, err
}

// followPlayer is changeState for a change that the host has already made, and must undo if the script refuses.
func (p plugin) followPlayer(frame window.Frame, object *script.Object, state host.WindowState) error {
	before := frame.View().State
	err := changeState(frame, object, state)
	if frame.View().State != state {
		frame.SetState(state)
		p.env.Loop.NewAlarm(func() error {
			frame.SetState(before)
			return nil
		}).Set(p.env.Loop.Now() + undoDelay)
	}
	return err
}

// buttonMessage is the number of a button's press. Its release and its double click follow.
func buttonMessage(button host.Button) int {
	const leftDown, perButton = 0x201, 3
	return leftDown + perButton*int(button)
}

// hook passes on only what falls beside the picture, which in Kirikiri 2 is a child window with messages of its own.
func hook(frame window.Frame, object *script.Object, message int, at image.Point) (bool, error) {
	set, _ := object.Raw(hidden(hooks))
	if at.In(frame.PictureBounds()) || set.Object() == nil || !set.Object().Has(script.Int(message).String()) {
		return false, nil
	}
	view := frame.View()
	at = view.ToClient(at)
	return tell(object, "onWindowsMessageHook", script.Int(message), script.Int(0), script.Int(at.Y<<16|at.X&0xffff))
}
