package desktop

import (
	"errors"
	"image"
	"sync/atomic"
	"syscall/js"

	"github.com/krkr/krkr/engine/host"
)

const (
	onPage = true
	// A browser measures the wheel in pixels.
	notchesPerWheelUnit = 1.0 / 100
)

// letSystemRun gives the page's one thread to the browser for a moment. A game that cannot keep up
// with its frames never waits, and would otherwise be neither drawn nor clicked.
func letSystemRun() {
	resumed := make(chan struct{})
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		close(resumed)
		return nil
	})
	defer resume.Release()
	js.Global().Call("setTimeout", resume)
	<-resumed
}

// listenForTouches takes fingers from the page's events, since Ebitengine loses a tap that fits between two frames.
func (d *Desktop) listenForTouches() (stop func()) {
	phases := map[string]host.TouchPhase{
		"touchstart": host.TouchDown, "touchmove": host.TouchMove, "touchend": host.TouchUp, "touchcancel": host.TouchUp,
	}
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		phase, touches := phases[args[0].Get("type").String()], args[0].Get("changedTouches")
		for i := range touches.Length() {
			touch, scale := touches.Index(i), js.Global().Get("devicePixelRatio").Float()
			finger := touch.Get("identifier").Int()
			at := image.Pt(int(touch.Get("clientX").Float()*scale), int(touch.Get("clientY").Float()*scale))
			d.do(func(w *window) { w.shell.Touch(finger, phase, at) })
		}
		return nil
	})
	for event := range phases {
		js.Global().Call("addEventListener", event, listener)
	}
	return func() {
		for event := range phases {
			js.Global().Call("removeEventListener", event, listener)
		}
		listener.Release()
	}
}

// startInputMethod keeps the first character typed into a field from being lost. Ebitengine starts reading text
// only at the next release of a key or button, which a phone needs and a keyboard does not.
func startInputMethod() {
	if page := js.Global(); !page.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool() {
		page.Get("document").Get("body").Call("dispatchEvent", page.Get("Event").New("mouseup"))
	}
}

func setTitle(title string) { js.Global().Get("document").Set("title", title) }

func openInBrowser(address string) error {
	opened := js.Global().Call("open", address, "_blank")
	if !opened.Truthy() {
		return errors.New("the browser did not let the page open " + address)
	}
	opened.Set("opener", js.Null())
	return nil
}

// clipboard writes to the browser's, but reads only what it wrote: a page may not look at the player's.
type clipboard struct{ own atomic.Pointer[string] }

func (c *clipboard) read() (string, bool) {
	if text := c.own.Load(); text != nil {
		return *text, true
	}
	return "", false
}

func (c *clipboard) write(text string) {
	c.own.Store(&text)
	if browsers := js.Global().Get("navigator").Get("clipboard"); browsers.Truthy() {
		browsers.Call("writeText", text)
	}
}
