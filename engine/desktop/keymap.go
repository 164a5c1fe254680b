package desktop

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/krkr/krkr/engine/host"
)

// virtualKeys gives Windows' code for each key that is not in one of the runs below.
var virtualKeys = map[ebiten.Key]host.Key{
	ebiten.KeyBackspace: host.KeyBackspace, ebiten.KeyTab: host.KeyTab, ebiten.KeyEscape: host.KeyEscape, ebiten.KeySpace: host.KeySpace,
	ebiten.KeyEnter: host.KeyEnter, ebiten.KeyNumpadEnter: host.KeyEnter,
	ebiten.KeyShiftLeft: host.KeyShift, ebiten.KeyShiftRight: host.KeyShift,
	ebiten.KeyControlLeft: host.KeyCtrl, ebiten.KeyControlRight: host.KeyCtrl,
	ebiten.KeyAltLeft: host.KeyAlt, ebiten.KeyAltRight: host.KeyAlt,
	ebiten.KeyArrowLeft: host.KeyLeft, ebiten.KeyArrowUp: host.KeyUpward, ebiten.KeyArrowRight: host.KeyRight, ebiten.KeyArrowDown: host.KeyDownward,

	ebiten.KeyPause: 0x13, ebiten.KeyCapsLock: 0x14, ebiten.KeyPageUp: 0x21, ebiten.KeyPageDown: 0x22, ebiten.KeyEnd: 0x23, ebiten.KeyHome: 0x24,
	ebiten.KeyPrintScreen: 0x2c, ebiten.KeyInsert: 0x2d, ebiten.KeyDelete: 0x2e,
	ebiten.KeyMetaLeft: keyCommand, ebiten.KeyMetaRight: keyCommand, ebiten.KeyContextMenu: 0x5d,
	ebiten.KeyNumpadMultiply: 0x6a, ebiten.KeyNumpadAdd: 0x6b, ebiten.KeyNumpadSubtract: 0x6d, ebiten.KeyNumpadDecimal: 0x6e, ebiten.KeyNumpadDivide: 0x6f,
	ebiten.KeyNumLock: 0x90, ebiten.KeyScrollLock: 0x91,
	ebiten.KeySemicolon: 0xba, ebiten.KeyEqual: 0xbb, ebiten.KeyComma: 0xbc, ebiten.KeyMinus: 0xbd, ebiten.KeyPeriod: 0xbe, ebiten.KeySlash: 0xbf,
	ebiten.KeyBackquote: 0xc0, ebiten.KeyBracketLeft: 0xdb, ebiten.KeyBackslash: 0xdc, ebiten.KeyBracketRight: 0xdd, ebiten.KeyQuote: 0xde,
	ebiten.KeyIntlBackslash: 0xe2,
}

const (
	keyCommand host.Key = 0x5b // the Windows key
	keyNumpad0 host.Key = 0x60
)

// virtualKey returns a key's code, or 0. As on Windows, a letter's follows the keyboard's layout, which gives its name.
func virtualKey(key ebiten.Key, name string) host.Key {
	if name = strings.ToUpper(name); len(name) == 1 && name[0] >= 'A' && name[0] <= 'Z' {
		return host.Key(name[0])
	}
	switch {
	case key >= ebiten.KeyA && key <= ebiten.KeyZ:
		return 'A' + host.Key(key-ebiten.KeyA)
	case key >= ebiten.KeyDigit0 && key <= ebiten.KeyDigit9:
		return '0' + host.Key(key-ebiten.KeyDigit0)
	case key >= ebiten.KeyNumpad0 && key <= ebiten.KeyNumpad9:
		return keyNumpad0 + host.Key(key-ebiten.KeyNumpad0)
	case key >= ebiten.KeyF1 && key <= ebiten.KeyF24:
		return host.KeyF1 + host.Key(key-ebiten.KeyF1)
	}
	return virtualKeys[key]
}

// isEditingKey reports whether a key acts on text that has been typed, where others type it.
func isEditingKey(key host.Key) bool { return key < '0' && key != host.KeySpace && key.Modifier() == 0 }
