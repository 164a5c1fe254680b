package windowex

import (
	"image"
	"strings"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/window"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

const doubleClickMilliseconds = 500

func (p plugin) mainFrame() (window.Frame, bool) {
	main, _ := p.windows.Get("mainWindow") // void if a script has removed it
	return window.FrameOf(main)
}

// pointer is where the pointer is on the screen.
func pointer(frame window.Frame) image.Point {
	view := frame.View()
	return view.ToClient(frame.CursorPos()).Add(view.Bounds.Min)
}

func (p plugin) defineSystem() {
	system := p.env.Class("System")
	p.defineMonitors(system)
	system.Function("getCursorPos", 0, func(c *script.Call) (script.Value, error) {
		var at image.Point
		if frame, ok := p.mainFrame(); ok {
			at = pointer(frame)
		}
		return pointObject(c.VM, at).Value(), nil
	})
	system.Function("setCursorPos", 2, func(c *script.Call) (script.Value, error) {
		frame, ok := p.mainFrame()
		if ok {
			view := frame.View()
			frame.SetCursorPos(view.ToLayer(image.Pt(c.Int(0), c.Int(1)).Sub(view.Bounds.Min)))
		}
		return script.Bool(ok), nil
	})
	system.Function("getSystemMetrics", 1, func(c *script.Call) (script.Value, error) {
		return script.Int(metric(strings.ToUpper(c.String(0)), p.env.Host.Screen())), nil
	})
	native.Procedure(system, "setApplicationIcon", 0, func(c *script.Call) error {
		if frame, ok := p.mainFrame(); ok {
			return p.setIcon(frame, c.String(0))
		}
		return nil
	})
	// A game is not shown the player's environment, so every variable is unset.
	system.Function("expandEnvString", 1, func(c *script.Call) (script.Value, error) { return c.Text(0), nil })
	for name, answer := range map[string]script.Value{
		"readEnvValue":       script.Void(),
		"getDoubleClickTime": script.Int(doubleClickMilliseconds),
		"getAboutString":     script.String("krkr " + native.Version()),
		"setIconicPreview":   script.Bool(false),
		// The window has a goroutine of its own, so a busy script need not let it breathe.
		"breathe":     script.Void(),
		"isBreathing": script.Bool(false),
	} {
		system.Function(name, 0, func(*script.Call) (script.Value, error) { return answer, nil })
	}
	// Errors that Scripts.eval throws are never logged here, whichever is asked for.
	logged := true
	p.env.Class("Scripts").Function("setEvalErrorLog", 1, func(c *script.Call) (script.Value, error) {
		before := logged
		logged = c.Bool(0)
		return script.Bool(before), nil
	})
}

// metric answers for a window with no frame, on the one display that scripts see.
func metric(name string, screen image.Point) int {
	switch name {
	case "CXSCREEN", "CXFULLSCREEN", "CXMAXIMIZED", "CXVIRTUALSCREEN", "CXMAXTRACK":
		return screen.X
	case "CYSCREEN", "CYFULLSCREEN", "CYMAXIMIZED", "CYVIRTUALSCREEN", "CYMAXTRACK":
		return screen.Y
	case "CMONITORS", "MOUSEPRESENT", "MOUSEWHEELPRESENT", "SAMEDISPLAYFORMAT":
		return 1
	case "CMOUSEBUTTONS":
		return 3
	case "CXDOUBLECLK", "CYDOUBLECLK", "CXDRAG", "CYDRAG":
		return 4
	case "CXSMICON", "CYSMICON", "CXVSCROLL", "CYHSCROLL":
		return 16
	case "CYMENU":
		return 20
	case "CXICON", "CYICON", "CXCURSOR", "CYCURSOR":
		return 32
	}
	return 0
}

func (p plugin) defineMonitors(system *script.Object) {
	screen := func() image.Rectangle { return image.Rectangle{Max: p.env.Host.Screen()} }
	describe := func() *script.Object {
		monitor := p.env.VM.NewDictionary()
		monitor.Put("name", script.String(`\\.\DISPLAY1`))
		monitor.Put("primary", script.Bool(true))
		monitor.Put("monitor", rectValue(p.env.VM, screen()))
		monitor.Put("work", rectValue(p.env.VM, screen()))
		return monitor
	}
	system.Function("getDisplayMonitors", 0, func(c *script.Call) (script.Value, error) {
		shared := screen()
		if len(c.Args) >= 4 {
			shared = shared.Intersect(pixel.Rect(c.Int(0), c.Int(1), c.Int(2), c.Int(3)))
		}
		if shared.Empty() {
			return c.VM.NewArray().Value(), nil
		}
		monitor := describe()
		monitor.Put("intersect", rectValue(c.VM, shared))
		return c.VM.NewArray(monitor.Value()).Value(), nil
	})
	system.Function("getMonitorInfo", 0, func(c *script.Call) (script.Value, error) {
		area := screen()
		if frame, ok := window.FrameOf(c.Arg(1)); ok {
			area = frame.View().Bounds
		} else if len(c.Args) >= 3 {
			area = pixel.Rect(c.Int(1), c.Int(2), c.IntOr(3, 1), c.IntOr(4, 1))
		}
		if !c.Bool(0) && !area.Overlaps(screen()) {
			return script.Void(), nil
		}
		return describe().Value(), nil
	})
}

// defineDebugWindows adds the members that place Kirikiri 2's console. Ours is part of the game's
// window, so they answer as the original's do before its console has been opened.
func (p plugin) defineDebugWindows() {
	nothing := p.env.VM.NewFunction(0, func(*script.Call) (script.Value, error) { return script.Void(), nil })
	// A script may have removed the console, and then there is nothing to add to.
	if console, _ := p.env.Class("Debug").Get("console"); console.Object() != nil {
		for _, name := range strings.Fields("restoreMaximize maximize getRect setPos getPlacement setPlacement bringAfter") {
			console.Object().Put(name, nothing)
		}
	}
}
