package syntax

import (
	"unicode/utf16"
	"unicode/utf8"
)

// stringText reads a string's text from after its opening quote, joining
// neighbours that use the same quote. When interpolating it may stop early at an
// embedded expression, and then returns the token that will close it; otherwise tEOF.
func (l *lexer) stringText(quote byte, interpolating bool) (text string, closer kind) {
	line, start := l.line, l.pos
	// built is the text before start. It stays empty while the text is a plain slice of the source.
	var built []byte
	finish := func(end int) string {
		if len(built) == 0 {
			return l.src[start:end]
		}
		return string(append(built, l.src[start:end]...))
	}
	for l.pos < len(l.src) {
		end := l.pos
		switch c := l.take(); {
		case c == quote:
			after, afterLine := l.pos, l.line
			if l.skipSpace(); !l.accept(quote) {
				l.pos, l.line = after, afterLine
				return finish(end), tEOF
			}
			built = append(built, l.src[start:end]...)
		case c == '\\' && l.pos < len(l.src):
			built = l.escape(append(built, l.src[start:end]...))
		case c == '\n':
			built = append(append(built, l.src[start:end]...), '\n')
		case interpolating && c == '&':
			return finish(end), tSemicolon
		case interpolating && c == '$' && l.accept('{'):
			return finish(end), tRBrace
		default:
			continue
		}
		start = l.pos
	}
	l.failUnclosed(line, "a string")
	return "", tEOF
}

// escape appends what the characters after a backslash stand for.
func (l *lexer) escape(text []byte) []byte {
	var unit uint16
	switch c := l.take(); c {
	case 'x', 'X':
		for n := 0; n < 4 && digitValue(l.at(0)) < 16; n++ {
			unit = unit<<4 | uint16(digitValue(l.take()))
		}
	case '0':
		for digitValue(l.at(0)) < 8 {
			unit = unit<<3 | uint16(digitValue(l.take()))
		}
	case 'a':
		unit = '\a'
	case 'b':
		unit = '\b'
	case 'f':
		unit = '\f'
	case 'n':
		unit = '\n'
	case 'r':
		unit = '\r'
	case 't':
		unit = '\t'
	case 'v':
		unit = '\v'
	default:
		return append(text, c)
	}
	if unit == 0 {
		return text // strings cannot hold NUL
	}
	return AppendUnit(text, unit)
}

// AppendUnit appends a UTF-16 code unit to WTF-8 text, pairing surrogates.
func AppendUnit(text []byte, unit uint16) []byte {
	r := rune(unit)
	if !utf16.IsSurrogate(r) {
		return utf8.AppendRune(text, r)
	}
	if n := len(text) - 3; n >= 0 && text[n] == 0xed {
		previous := 0xd000 | rune(text[n+1]&0x3f)<<6 | rune(text[n+2]&0x3f)
		if pair := utf16.DecodeRune(previous, r); pair != utf8.RuneError {
			return utf8.AppendRune(text[:n], pair)
		}
	}
	return append(text, 0xed, 0x80|byte(unit>>6)&0x3f, 0x80|byte(unit)&0x3f)
}

// octet reads from after "<%". A byte is two hexadecimal digits, or one that a
// comma or the end follows. Anything else is ignored.
func (l *lexer) octet() string {
	line := l.line
	var data []byte
	half := false
	for l.pos < len(l.src) {
		if l.skipComment() {
			continue
		}
		switch c := l.take(); {
		case c == '%' && l.accept('>'):
			return string(data)
		case c == ',':
			half = false
		case digitValue(c) == notDigit:
		case half:
			data[len(data)-1] = data[len(data)-1]<<4 | byte(digitValue(c))
			half = false
		default:
			data = append(data, byte(digitValue(c)))
			half = true
		}
	}
	l.failUnclosed(line, "an octet literal")
	return ""
}

// regExp rereads the source as a regular expression, from the token that holds its first slash.
func (l *lexer) regExp(slash *token) *RegExp {
	l.pos = slash.start + 1
	var pattern []byte
	for escaped := false; l.pos < len(l.src); {
		c := l.take()
		if c == '/' && !escaped {
			flags := l.pos
			for l.at(0)-'a' < 26 {
				l.pos++
			}
			return &RegExp{slash.line, string(pattern), l.src[flags:l.pos]}
		}
		escaped = c == '\\' && !escaped
		pattern = append(pattern, c)
	}
	l.failUnclosed(slash.line, "a regular expression")
	return nil
}
