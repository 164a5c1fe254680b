//go:build !js

package desktop

import (
	"sync"
	"time"

	systemclipboard "github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/pkg/browser"
)

const (
	onPage              = false
	notchesPerWheelUnit = 1.0
)

// letSystemRun has nothing to do where the window has a thread of its own.
func letSystemRun() {}

// listenForTouches leaves fingers to the system, which reports them as the mouse.
func (*Desktop) listenForTouches() (stop func()) { return func() {} }

// startInputMethod has nothing to do where Ebitengine starts one at once.
func startInputMethod() {}

func setTitle(title string) { ebiten.SetWindowTitle(title) }

// openInBrowser waits only long enough to hear of a failure, since xdg-open may last as long as the browser does.
func openInBrowser(address string) error {
	result := make(chan error, 1)
	go func() { result <- browser.OpenURL(address) }()
	select {
	case err := <-result:
		return err
	case <-time.After(500 * time.Millisecond):
		return nil
	}
}

// clipboard is the system's. Where that cannot be reached, the window has one of its own.
type clipboard struct {
	mu  sync.Mutex
	own string
}

func (c *clipboard) read() (string, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	text, err := systemclipboard.ReadAll()
	if err != nil {
		text = c.own
	}
	return text, text != ""
}

func (c *clipboard) write(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.own = ""; systemclipboard.WriteAll(text) != nil {
		c.own = text
	}
}
