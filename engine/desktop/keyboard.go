package desktop

import (
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/krkr/krkr/engine/desktop/shell"
	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

const (
	repeatDelay    = 450 * time.Millisecond
	repeatInterval = 33 * time.Millisecond
)

type keySet [host.KeyCount]bool

// keyState is one look at the keyboard and the game pads.
type keyState struct {
	held keySet
	// struck are the keys that went down since the last look, even if they were down then too.
	struck keySet
	text   string
}

// keyboard turns looks at the keys into presses, repeats, text and releases.
type keyboard struct {
	down      keySet
	modifiers host.Modifiers
	repeating host.Key
	repeatAt  time.Duration

	codes    [ebiten.KeyMax + 1]host.Key // as of each key's last press
	keys     []ebiten.Key
	pads     []ebiten.GamepadID
	composer composer
}

func (k *keyboard) update(to *shell.Shell, now time.Duration, focused bool) {
	var state keyState
	var composing bool
	state.text, composing = k.composer.read(to)
	k.keys = inpututil.AppendJustPressedKeys(k.keys[:0])
	for _, key := range k.keys {
		// A key that the input method took stays unknown until it is pressed again.
		if k.codes[key] = virtualKey(key, ebiten.KeyName(key)); composing && k.codes[key].Modifier() == 0 {
			k.codes[key] = 0
		}
		state.struck[k.codes[key]] = true
	}
	k.keys = inpututil.AppendPressedKeys(k.keys[:0])
	for _, key := range k.keys {
		state.held[k.codes[key]] = true
	}
	if focused {
		k.pads = ebiten.AppendGamepadIDs(k.pads[:0])
		for _, id := range k.pads {
			readPad(id, &state.held)
		}
	}
	k.report(&state, now, to.Handle)
}

// letGo releases every key. After Alt+F4 a window manager may keep the release of Alt to itself.
func (k *keyboard) letGo() { clear(k.codes[:]) }

// report sends what has changed. The order within one look is lost, so it takes the likely one:
// shift keys, characters, and then the keys that act on them, such as Enter.
func (k *keyboard) report(state *keyState, now time.Duration, send func(widget.Input)) {
	press := func(wanted func(host.Key) bool) {
		for key := host.Key(1); key < host.KeyCount; key++ {
			if (state.struck[key] || state.held[key] && !k.down[key]) && wanted(key) {
				k.set(key, false, send)
				k.set(key, true, send)
				k.repeating, k.repeatAt = key, now+repeatDelay
			}
		}
	}
	release := func(wanted func(host.Key) bool) {
		for key := host.Key(1); key < host.KeyCount; key++ {
			if k.down[key] && !state.held[key] && wanted(key) {
				k.set(key, false, send)
			}
		}
	}
	isModifier := func(key host.Key) bool { return modifierOf(key) != 0 }
	release(func(key host.Key) bool { return !state.struck[key] })
	press(isModifier)
	press(func(key host.Key) bool { return !isModifier(key) && !isEditingKey(key) })
	if state.text != "" {
		send(widget.Input{Kind: widget.Type, Text: state.text, Modifiers: k.modifiers})
	}
	press(isEditingKey)
	if k.down[k.repeating] && now >= k.repeatAt {
		k.repeatAt = now + repeatInterval
		send(widget.Input{Kind: widget.KeyPress, Key: k.repeating, Repeat: true, Modifiers: k.modifiers})
	}
}

func (k *keyboard) set(key host.Key, down bool, send func(widget.Input)) {
	if k.down[key] == down {
		return
	}
	kind := widget.KeyRelease
	if k.down[key], k.modifiers = down, k.modifiers&^modifierOf(key); down {
		kind, k.modifiers = widget.KeyPress, k.modifiers|modifierOf(key)
	}
	send(widget.Input{Kind: kind, Key: key, Modifiers: k.modifiers})
}

// modifierOf lets a Mac's Command key cut and paste in the engine's own text fields.
func modifierOf(key host.Key) host.Modifiers {
	if key == keyCommand && runtime.GOOS == "darwin" {
		return host.Ctrl
	}
	return key.Modifier()
}
