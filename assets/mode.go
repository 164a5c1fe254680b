package assets

import (
	"strconv"
	"strings"

	"github.com/klauspost/compress/zlib"
)

// The forms that text is stored in. The first three are the byte that follows scrambleMark.
const (
	formXOR = iota
	formBitSwap
	formCompressed
	formPlain = -1
)

// accessMode is a script's mode string: oN for an offset, c or cN to scramble, z or zN to compress.
type accessMode struct {
	offset    int64
	hasOffset bool
	form      int
	level     int
}

func parseMode(mode string) accessMode {
	parsed := accessMode{form: formPlain, level: zlib.DefaultCompression}
	if _, after, ok := strings.Cut(mode, "o"); ok {
		digits := after[:len(after)-len(strings.TrimLeft(after, "0123456789"))]
		parsed.offset, _ = strconv.ParseInt(digits, 10, 64) // none reads as 0, too many as the largest
		parsed.hasOffset = true
	}
	if _, after, ok := strings.Cut(mode, "c"); ok {
		parsed.form = leadingDigit(after, formBitSwap)
	}
	if _, after, ok := strings.Cut(mode, "z"); ok {
		parsed.form, parsed.level = formCompressed, leadingDigit(after, parsed.level)
	}
	return parsed
}

func leadingDigit(text string, otherwise int) int {
	if text != "" && '0' <= text[0] && text[0] <= '9' {
		return int(text[0] - '0')
	}
	return otherwise
}
