package library

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/krkr/krkr/script"
)

// patternTranslator rewrites a pattern from the Perl-like dialects of Kirikiri 2 and Z into regexp2's.
type patternTranslator struct {
	// rest is ASCII: every other unit is already a \u escape.
	rest string
	out  strings.Builder
}

func translatePattern(pattern string) string {
	t := patternTranslator{rest: escapeUnits(script.String(pattern))}
	for t.rest != "" {
		switch {
		case t.accept(`\Q`):
			t.quotation()
		case t.accept(`\`):
			t.escape()
		case t.accept("["):
			t.class()
		case t.accept("$"):
			t.out.WriteString(`(?![^\r\n])`)
		default:
			t.copy()
		}
	}
	return t.out.String()
}

// escapeUnits spells what is not ASCII unit by unit, as the subject is matched.
func escapeUnits(pattern script.Value) string {
	var out []byte
	escaped := false
	for _, unit := range pattern.Units() {
		switch {
		case unit < utf8.RuneSelf:
			out = append(out, byte(unit))
		case escaped:
			out = fmt.Appendf(out, "u%04x", unit)
		default:
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
		escaped = unit == '\\' && !escaped
	}
	return string(out)
}

func (t *patternTranslator) accept(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *patternTranslator) copy() {
	t.out.WriteByte(t.rest[0])
	t.rest = t.rest[1:]
}

func (t *patternTranslator) literal() {
	fmt.Fprintf(&t.out, `\x%02x`, t.rest[0])
	t.rest = t.rest[1:]
}

// escape follows a backslash. One that means nothing stands for its character.
func (t *patternTranslator) escape() {
	const meaningful = "0123456789aAbBcdDefGknpPrsStuvwWxzZ"
	if t.rest != "" && !strings.Contains(meaningful, t.rest[:1]) {
		t.literal()
		return
	}
	t.out.WriteByte('\\')
	if t.rest != "" {
		t.copy()
	}
}

func (t *patternTranslator) quotation() {
	for t.rest != "" && !t.accept(`\E`) {
		if t.accept(`\u`) {
			t.out.WriteString(`\u`)
			for n := 0; n < 4 && t.rest != ""; n++ {
				t.copy()
			}
		} else {
			t.literal()
		}
	}
}

// class follows a "[". In a class, another "[" is only itself or the start of a name like [:alpha:].
func (t *patternTranslator) class() {
	t.out.WriteByte('[')
	if t.accept("^") {
		t.out.WriteByte('^')
	}
	for first := true; t.rest != ""; first = false {
		switch {
		case !first && t.accept("]"):
			t.out.WriteByte(']')
			return
		case t.namedClass():
		case t.accept(`\`):
			t.escape()
		case t.rest[0] == '[' || t.rest[0] == ']':
			t.literal()
		default:
			t.copy()
		}
	}
}

func (t *patternTranslator) namedClass() bool {
	for _, class := range [...][2]string{
		{"[:alnum:]", `\p{L}\d`}, {"[:alpha:]", `\p{L}`}, {"[:blank:]", `\t\p{Zs}`}, {"[:cntrl:]", `\p{Cc}`},
		{"[:digit:]", `\d`}, {"[:graph:]", `\p{L}\p{M}\p{N}\p{P}\p{S}`}, {"[:lower:]", `\p{Ll}`}, {"[:print:]", `\P{Cc}`},
		{"[:punct:]", `\p{P}\p{S}`}, {"[:space:]", `\s`}, {"[:upper:]", `\p{Lu}`}, {"[:word:]", `\w`},
		{"[:xdigit:]", `0-9A-Fa-f`}, {"[:ascii:]", `\x00-\x7f`}, {"[:unicode:]", `\u0100-\uffff`},
	} {
		if t.accept(class[0]) {
			t.out.WriteString(class[1])
			return true
		}
	}
	return false
}
