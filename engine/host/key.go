package host

import (
	"slices"
	"strconv"
	"strings"
)

// Key is a Windows virtual key code, as scripts see it. Letters and digits are their ASCII capitals.
type Key int

// The keys that the engine itself names.
const (
	KeyBackspace Key = 0x08
	KeyTab       Key = 0x09
	KeyEnter     Key = 0x0D
	KeyShift     Key = 0x10
	KeyCtrl      Key = 0x11
	KeyAlt       Key = 0x12
	KeyEscape    Key = 0x1B
	KeySpace     Key = 0x20
	KeyLeft      Key = 0x25
	KeyUpward    Key = 0x26
	KeyRight     Key = 0x27
	KeyDownward  Key = 0x28
	KeyF1        Key = 0x70

	KeyPadLeft  Key = 0x1B5
	KeyPadUp    Key = 0x1B6
	KeyPadRight Key = 0x1B7
	KeyPadDown  Key = 0x1B8
	KeyPad1     Key = 0x1C0
	KeyPadAny   Key = 0x1DF

	// KeyCount is one more than the highest key.
	KeyCount = 0x200
)

// FunctionKey returns F1 to F24.
func FunctionKey(n int) Key { return KeyF1 + Key(n-1) }

// Modifiers is the state of the shift keys and mouse buttons, as the scripts' ss* bits.
type Modifiers int

// The modifier bits.
const (
	Shift Modifiers = 1 << iota
	Alt
	Ctrl
	LeftHeld
	RightHeld
	MiddleHeld
	Doubled
	Repeated
)

type namedKey struct {
	key   Key
	names []string // the first is the one shown
}

var namedKeys = []namedKey{
	{KeyBackspace, []string{"BkSp", "Backspace", "Back"}},
	{KeyTab, []string{"Tab"}},
	{KeyEnter, []string{"Enter", "Return"}},
	{KeyShift, []string{"Shift"}},
	{KeyCtrl, []string{"Ctrl", "Control"}},
	{KeyAlt, []string{"Alt"}},
	{0x13, []string{"Pause"}},
	{KeyEscape, []string{"Esc", "Escape"}},
	{KeySpace, []string{"Space"}},
	{0x21, []string{"PgUp", "PageUp"}},
	{0x22, []string{"PgDn", "PageDown"}},
	{0x23, []string{"End"}},
	{0x24, []string{"Home"}},
	{KeyLeft, []string{"Left"}},
	{KeyUpward, []string{"Up"}},
	{KeyRight, []string{"Right"}},
	{KeyDownward, []string{"Down"}},
	{0x2D, []string{"Ins", "Insert"}},
	{0x2E, []string{"Del", "Delete"}},
	{KeyPadLeft, []string{"PadLeft"}},
	{KeyPadUp, []string{"PadUp"}},
	{KeyPadRight, []string{"PadRight"}},
	{KeyPadDown, []string{"PadDown"}},
}

// IsCharacter reports whether the key is a letter or a digit.
func (k Key) IsCharacter() bool { return k >= '0' && k <= '9' || k >= 'A' && k <= 'Z' }

// String is the key's name in a shortcut, or "" if it has none.
func (k Key) String() string {
	switch {
	case k.IsCharacter():
		return string(rune(k))
	case k >= KeyF1 && k <= FunctionKey(24):
		return "F" + strconv.Itoa(int(k-KeyF1)+1)
	case k >= KeyPad1 && k < KeyPad1+10:
		return "Pad" + strconv.Itoa(int(k-KeyPad1)+1)
	}
	if i := slices.IndexFunc(namedKeys, func(n namedKey) bool { return n.key == k }); i >= 0 {
		return namedKeys[i].names[0]
	}
	return ""
}

func parseKey(name string) (Key, bool) {
	matches := func(known string) bool { return known != "" && strings.EqualFold(known, name) }
	for _, named := range namedKeys {
		if slices.ContainsFunc(named.names, matches) {
			return named.key, true
		}
	}
	for key := range Key(KeyCount) {
		if matches(key.String()) {
			return key, true
		}
	}
	return 0, false
}

// Shortcut is a key with the shift keys held for it. The zero value is no shortcut.
type Shortcut struct {
	Key       Key
	Modifiers Modifiers
}

var modifierKeys = []Shortcut{{KeyShift, Shift}, {KeyCtrl, Ctrl}, {KeyAlt, Alt}}

// ParseShortcut reads a name such as "Enter" or "ctrl+shift+s", in any letter case.
func ParseShortcut(text string) (Shortcut, bool) {
	var shortcut Shortcut
	for name := range strings.SplitSeq(text, "+") {
		if shortcut.Key != 0 && shortcut.Key.Modifier() == 0 {
			return Shortcut{}, false
		}
		shortcut.Modifiers |= shortcut.Key.Modifier()
		var ok bool
		if shortcut.Key, ok = parseKey(strings.TrimSpace(name)); !ok {
			return Shortcut{}, false
		}
	}
	return shortcut, true
}

// Keys lists the keys to press, the shift keys first.
func (s Shortcut) Keys() []Key {
	var keys []Key
	for _, modifier := range modifierKeys {
		if s.Modifiers&modifier.Modifiers != 0 {
			keys = append(keys, modifier.Key)
		}
	}
	return append(keys, s.Key)
}

// String is the shortcut as menus show it.
func (s Shortcut) String() string {
	var names []string
	for _, key := range s.Keys() {
		names = append(names, key.String())
	}
	return strings.Join(names, "+")
}

// Valid reports whether the key is below [KeyCount].
func (k Key) Valid() bool { return k >= 0 && k < KeyCount }

// Modifier is the bit of a shift key, or 0 for any other key.
func (k Key) Modifier() Modifiers {
	if i := slices.IndexFunc(modifierKeys, func(m Shortcut) bool { return m.Key == k }); i >= 0 {
		return modifierKeys[i].Modifiers
	}
	return 0
}
