// Package windowex stands in for windowEx.dll: maximizing and minimizing, a window's place and
// icon, further events, pop-up menus made of dictionaries, and facts about the display.
package windowex

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/krkr/krkr/codec/cur"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/engine/native/window"
	"github.com/krkr/krkr/script"
)

var errNeedWindow = errors.New("a Window is needed")

// Install adds the plugin's members.
func Install(env *native.Env) {
	p := plugin{env, env.Class("Window")}
	p.defineState()
	p.definePlace()
	p.defineLooks()
	p.defineEvents()
	p.defineMenus()
	p.defineSystem()
	p.defineDebugWindows()
}

type plugin struct {
	env     *native.Env
	windows *script.Object
}

func onFrame(run func(window.Frame, *script.Call) (script.Value, error)) script.Func {
	return func(c *script.Call) (script.Value, error) {
		frame, ok := window.FrameOf(c.This.Value())
		if !ok {
			return script.Void(), errNeedWindow
		}
		return run(frame, c)
	}
}

func (p plugin) method(name string, minArgs int, run func(window.Frame, *script.Call) (script.Value, error)) {
	p.windows.Put(name, p.env.VM.NewFunction(minArgs, onFrame(run)))
}

func (p plugin) action(name string, run func(window.Frame, *script.Call) error) {
	p.method(name, 0, func(frame window.Frame, c *script.Call) (script.Value, error) { return script.Void(), run(frame, c) })
}

// remembered adds a property that an instance keeps in a member of its own, and passes on to changed, which may be nil.
func (p plugin) remembered(class *script.Object, name string, initial script.Value, changed func(*script.Call)) {
	class.Put(name, p.env.VM.NewProperty(func(c *script.Call) (script.Value, error) {
		if value, found := c.This.Raw(hidden(name)); found {
			return value, nil
		}
		return initial, nil
	}, func(c *script.Call) error {
		if c.This.Put(hidden(name), c.Arg(0)); changed != nil {
			changed(c)
		}
		return nil
	}))
}

func hidden(name string) string { return "windowEx " + name }

func (p plugin) defineState() {
	for name, state := range map[string]host.WindowState{"maximize": host.Maximized, "minimize": host.Minimized, "showRestore": host.Restored} {
		p.action(name, func(frame window.Frame, c *script.Call) error { return changeState(frame, c.This, state) })
	}
	for name, state := range map[string]host.WindowState{"maximized": host.Maximized, "minimized": host.Minimized} {
		set := onFrame(func(frame window.Frame, c *script.Call) (script.Value, error) {
			switch is := frame.View().State == state; {
			case c.Bool(0) == is:
				return script.Void(), nil
			case is:
				return script.Void(), changeState(frame, c.This, host.Restored)
			}
			return script.Void(), changeState(frame, c.This, state)
		})
		p.windows.Put(name, p.env.VM.NewProperty(onFrame(func(frame window.Frame, _ *script.Call) (script.Value, error) {
			return script.Bool(frame.View().State == state), nil
		}), func(c *script.Call) error {
			_, err := set(c)
			return err
		}))
	}
	p.remembered(p.windows, "disableResize", script.Bool(false), func(c *script.Call) {
		if frame, ok := window.FrameOf(c.This.Value()); ok {
			frame.SetFixedSize(c.Bool(0))
		}
	})
	// The system draws the frame, and takes no advice on it.
	p.remembered(p.windows, "disableMove", script.Bool(false), nil)
	p.remembered(p.windows, "enableNCMouseEvent", script.Bool(false), nil)
	p.remembered(p.windows, "maximizeBox", script.Bool(true), nil)
	p.remembered(p.windows, "minimizeBox", script.Bool(true), nil)
}

func rectValue(vm *script.VM, r image.Rectangle) script.Value {
	rect := pointObject(vm, r.Min)
	rect.Put("w", script.Int(r.Dx()))
	rect.Put("h", script.Int(r.Dy()))
	return rect.Value()
}

func pointObject(vm *script.VM, at image.Point) *script.Object {
	point := vm.NewDictionary()
	point.Put("x", script.Int(at.X))
	point.Put("y", script.Int(at.Y))
	return point
}

func (p plugin) definePlace() {
	for _, name := range []string{"getClientRect", "getWindowRect"} {
		p.method(name, 0, func(frame window.Frame, c *script.Call) (script.Value, error) {
			return rectValue(c.VM, frame.View().Bounds), nil
		})
	}
	p.method("getNormalRect", 0, func(frame window.Frame, c *script.Call) (script.Value, error) {
		return rectValue(c.VM, frame.RestoredBounds()), nil
	})
	p.action("bringTo", func(frame window.Frame, c *script.Call) error {
		// Behind another window, "bottom" and its number 1 all go to the back.
		place := c.Arg(0).String()
		frame.Restack(c.Arg(0).Object() == nil && place != "bottom" && place != "1")
		return nil
	})
	p.action("sendToBack", func(frame window.Frame, _ *script.Call) error {
		frame.Restack(false)
		return nil
	})

	const firstPart, noWhere, client = -2, 0, 1
	parts := "Error Transparent NoWhere Client Caption SysMenu Size Menu HScroll VScroll MinButton MaxButton " +
		"Left Right Top TopLeft TopRight Bottom BottomLeft BottomRight Border"
	for i, part := range strings.Fields(parts) {
		p.windows.Put("ncht"+part, script.Int(uint16(firstPart+i)))
	}
	for alias, part := range map[string]string{"GrowBox": "Size", "Reduce": "MinButton", "Zoom": "MaxButton"} {
		value, _ := p.windows.Raw("ncht" + part)
		p.windows.Put("ncht"+alias, value)
	}
	p.method("ncHitTest", 2, func(frame window.Frame, c *script.Call) (script.Value, error) {
		if image.Pt(c.Int(0), c.Int(1)).In(frame.View().Bounds) {
			return script.Int(client), nil
		}
		return script.Int(noWhere), nil
	})
}

func (p plugin) defineLooks() {
	p.action("setWindowIcon", func(frame window.Frame, c *script.Call) error { return p.setIcon(frame, c.String(0)) })
	// This mends an icon that Windows Vista loses, and here none is lost.
	p.action("resetWindowIcon", func(window.Frame, *script.Call) error { return nil })
	p.action("setOverlayBitmap", func(frame window.Frame, c *script.Call) error {
		if c.Arg(0).Object() == nil {
			frame.Cover(nil)
			return nil
		}
		picture, err := graphics.OpaqueCopy(c.Arg(0))
		if err == nil {
			frame.Cover(picture)
		}
		return err
	})
}

func (p plugin) setIcon(frame window.Frame, name string) error {
	if name == "" {
		frame.SetIcon(nil)
		return nil
	}
	data, err := p.env.Storage.ReadFile(name)
	if err != nil {
		return fmt.Errorf("the icon: %w", err)
	}
	// The original also takes the icons of programs, which are not worth stopping a game for.
	if icon, err := cur.Decode(data); err != nil {
		p.env.Log.Once("the icon %s is not used: %v", name, err)
	} else {
		frame.SetIcon(icon.Picture)
	}
	return nil
}
