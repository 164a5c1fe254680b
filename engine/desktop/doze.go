package desktop

import "time"

// Ebitengine asks the system for input sixty times a second, which is most of what a still picture costs.
// A window that the player has left alone asks less often. No input is lost, and the game's frames are not held up.
const (
	restDelay = time.Second
	// The longest that the first input after a rest goes unseen.
	focusedDoze, unfocusedDoze = 40 * time.Millisecond, 120 * time.Millisecond
)

// wake ends a doze. The caller holds the lock.
func (d *Desktop) wake() {
	if d.dozing != nil {
		close(d.dozing)
		d.dozing = nil
	}
}

// doze waits until the inbox has something, or for a time.
func (d *Desktop) doze(limit time.Duration) {
	woken := make(chan struct{})
	d.mu.Lock()
	if d.dozing = woken; !d.inbox.empty() {
		d.wake()
	}
	d.mu.Unlock()
	select {
	case <-woken:
	case <-time.After(limit):
	}
}

func (w *window) dozeIfAtRest() {
	switch {
	case onPage || w.shell.Undisturbed() < restDelay: // a browser paces its pages itself
	case w.focused:
		w.desktop.doze(focusedDoze)
	default:
		w.desktop.doze(unfocusedDoze)
	}
}
