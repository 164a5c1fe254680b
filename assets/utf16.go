package assets

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// A save holds whatever a script had in its strings, and that may be half of a surrogate pair. Such a
// unit passes through Go strings as the three bytes that UTF-8 would give it, as package script expects.
const halfLead = 0xed

// decodeUTF16 reads up to the first NUL. A write at an offset can leave an odd byte at the end.
func decodeUTF16(data []byte, order unicode.Endianness) (string, error) {
	unitAt := func(i int) rune {
		if i+1 >= len(data) {
			return 0
		}
		if order == unicode.BigEndian {
			return rune(binary.BigEndian.Uint16(data[i:]))
		}
		return rune(binary.LittleEndian.Uint16(data[i:]))
	}
	decoder := unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder()
	var text bytes.Buffer
	for start, i := 0, 0; ; i += 2 {
		unit := unitAt(i)
		if unit != 0 && !utf16.IsSurrogate(unit) {
			continue
		}
		if utf16.DecodeRune(unit, unitAt(i+2)) != utf8.RuneError {
			i += 2
			continue
		}
		run, err := decoder.Bytes(data[start:i])
		if text.Write(run); unit == 0 || err != nil {
			return text.String(), err
		}
		text.Write([]byte{halfLead, 0x80 | byte(unit>>6)&0x3f, 0x80 | byte(unit)&0x3f})
		start = i + 2
	}
}

// encodeUTF16 returns text as little-endian units.
func encodeUTF16(text string) []byte {
	data := make([]byte, 0, 2*len(text))
	for text != "" {
		char, size := utf8.DecodeRuneInString(text)
		if size == 1 && text[0] == halfLead && len(text) >= 3 {
			char, size = 0xd000|rune(text[1]&0x3f)<<6|rune(text[2]&0x3f), 3
		}
		if char > 0xffff {
			var first rune
			first, char = utf16.EncodeRune(char)
			data = binary.LittleEndian.AppendUint16(data, uint16(first))
		}
		data, text = binary.LittleEndian.AppendUint16(data, uint16(char)), text[size:]
	}
	return data
}
