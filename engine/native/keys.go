package native

import (
	"sync/atomic"

	"github.com/krkr/krkr/engine/host"
)

// Keys is the state of the keys and mouse buttons, both as it is now and as of the event being delivered.
type Keys struct {
	live      [host.KeyCount]atomic.Bool
	delivered [host.KeyCount]bool
	presses   [host.KeyCount]int
}

// SetLive records a change as it happens. Any goroutine may call it.
func (k *Keys) SetLive(key host.Key, down bool) {
	if key.Valid() {
		k.live[key].Store(down)
	}
}

// SetDelivered records a change when its event's turn comes.
func (k *Keys) SetDelivered(key host.Key, down bool) {
	if key.Valid() {
		k.delivered[key] = down
		if down {
			k.presses[key]++
		}
	}
}

// Presses counts the times that a valid key has been delivered as going down, repeats included.
func (k *Keys) Presses(key host.Key) int { return k.presses[key] }

// Down reports whether a key is down in either sense. KAG ignores a key press unless the key is
// still down, which would lose a quick tap.
func (k *Keys) Down(key host.Key) bool {
	if key == host.KeyPadAny {
		for pad := host.KeyPadLeft; pad < host.KeyPadAny; pad++ {
			if k.Down(pad) {
				return true
			}
		}
	}
	return key.Valid() && (k.delivered[key] || k.live[key].Load())
}

// Modifiers is the state of the shift keys and buttons as of the event being delivered.
func (k *Keys) Modifiers() host.Modifiers {
	var held host.Modifiers
	for _, modifier := range [...]host.Shortcut{
		{Key: host.KeyShift, Modifiers: host.Shift},
		{Key: host.KeyAlt, Modifiers: host.Alt},
		{Key: host.KeyCtrl, Modifiers: host.Ctrl},
		{Key: host.LeftButton.Key(), Modifiers: host.LeftHeld},
		{Key: host.RightButton.Key(), Modifiers: host.RightHeld},
		{Key: host.MiddleButton.Key(), Modifiers: host.MiddleHeld},
	} {
		if k.delivered[modifier.Key] {
			held |= modifier.Modifiers
		}
	}
	return held
}
