package desktop

import (
	"errors"
	"sync/atomic"
	"syscall/js"
)

const (
	onPage = true
	// A browser measures the wheel in pixels.
	notchesPerWheelUnit = 1.0 / 100
)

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
