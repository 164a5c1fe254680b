package json

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

// The characters that have an escape of one letter, and those letters.
const (
	controls       = "\b\f\n\r\t"
	controlLetters = "bfnrt"
)

type parser struct {
	library.Walk
	vm   *script.VM
	text string
	at   int
	// pending holds the elements of the arrays that are still open.
	pending []script.Value
}

// parse reads the first value of text, and ignores what follows.
func parse(vm *script.VM, text string) (script.Value, error) {
	p := parser{vm: vm, text: text}
	v, err := p.value()
	if err != nil {
		return script.Void(), fmt.Errorf("line %d of the JSON text: %w", 1+strings.Count(text[:p.at], "\n"), err)
	}
	return v, nil
}

func (p *parser) expected(what string) error {
	if p.at == len(p.text) {
		return fmt.Errorf("expected %s, found the end", what)
	}
	found, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return fmt.Errorf("expected %s, found %q", what, found)
}

// peek passes spaces and comments, and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for p.at < len(p.text) {
		c := p.text[p.at]
		if c > ' ' && c != '#' && c != '/' {
			return c
		}
		switch rest := p.text[p.at:]; {
		case c <= ' ':
			p.at++
		case c == '#' || strings.HasPrefix(rest, "//"):
			p.skipWhile(func(c byte) bool { return c != '\n' && c != '\r' })
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			p.at = len(p.text) - len(after)
		default:
			return c
		}
	}
	return 0
}

func (p *parser) skipWhile(belongs func(byte) bool) string {
	start := p.at
	for p.at < len(p.text) && belongs(p.text[p.at]) {
		p.at++
	}
	return p.text[start:p.at]
}

func isDigit(c byte) bool      { return c-'0' < 10 }
func isSeparator(c byte) bool  { return c == ',' || c == ';' }
func isQuote(c byte) bool      { return c == '"' || c == '\'' }
func startsNumber(c byte) bool { return isDigit(c) || c == '-' || c == '+' || c == '.' }

func (p *parser) value() (script.Value, error) {
	switch c := p.peek(); {
	case isQuote(c):
		return p.quoted()
	case c == '[':
		return p.array()
	case c == '{':
		return p.dictionary()
	case startsNumber(c) || c == 'N' || c == 'I':
		// The writer spells these so, as the original's does, and what is saved must load.
		for _, word := range [...]string{"NaN", "Infinity", "-Infinity"} {
			if strings.HasPrefix(p.text[p.at:], word) {
				p.at += len(word)
				f, err := strconv.ParseFloat(word, 64)
				return script.Real(f), err
			}
		}
		if !startsNumber(c) {
			break
		}
		return number(p.skipWhile(func(c byte) bool { return startsNumber(c) || c == 'e' || c == 'E' }))
	}
	switch word := p.skipWhile(func(c byte) bool { return c-'a' < 26 }); word {
	case "true", "false":
		return script.Bool(word == "true"), nil
	case "null", "void":
		return script.Void(), nil
	default:
		p.at -= len(word)
		return script.Void(), p.expected("a value")
	}
}

// number reads as much of a token as makes sense. Only a point makes it a real: 1e3 is 1, as in the original.
func number(token string) (script.Value, error) {
	if strings.Contains(token, ".") {
		if f, err := strconv.ParseFloat(token, 64); err == nil {
			return script.Real(f), nil
		}
		f, err := script.String(token).ToReal()
		return script.Real(f), err
	}
	end := 1
	for end < len(token) && isDigit(token[end]) {
		end++
	}
	n, _ := strconv.ParseInt(token[:end], 0, 64) // no digits read as 0, and too many as the limit
	return script.Int(n), nil
}

// list calls item at each place between the brackets where an item or a separator stands.
func (p *parser) list(closing byte, item func() error) error {
	if err := p.Enter(nil, 0); err != nil {
		return err
	}
	defer p.Leave()
	for p.at++; p.peek() != closing; {
		if err := cmp.Or(p.Count(1), item()); err != nil {
			return err
		}
		if c := p.peek(); isSeparator(c) {
			p.at++
		} else if c != closing {
			return p.expected(fmt.Sprintf("',' or %q", closing))
		}
	}
	p.at++
	return nil
}

func (p *parser) array() (script.Value, error) {
	first := len(p.pending)
	err := p.list(']', func() (err error) {
		var v script.Value
		if !isSeparator(p.peek()) {
			v, err = p.value()
		}
		p.pending = append(p.pending, v)
		return err
	})
	items := p.pending[first:]
	p.pending = p.pending[:first]
	return p.vm.NewArray(items...).Value(), err
}

func (p *parser) dictionary() (script.Value, error) {
	d := p.vm.NewDictionary()
	return d.Value(), p.list('}', func() error {
		if c := p.peek(); isSeparator(c) {
			return nil
		} else if !isQuote(c) {
			return p.expected("a name in quotes")
		}
		key, err := p.quoted()
		if err != nil {
			return err
		}
		if c := p.peek(); c != ':' && c != '=' {
			return p.expected("':'")
		}
		if p.at++; strings.HasPrefix(p.text[p.at-1:], "=>") {
			p.at++
		}
		v, err := p.value()
		// A dictionary has no place for the empty name.
		if name, nameErr := key.ToName(); nameErr == nil {
			d.PutName(name, v)
		}
		return err
	})
}

func (p *parser) quoted() (script.Value, error) {
	quote := p.text[p.at]
	p.at++
	// An escape may be half of a surrogate pair, so text that has any is gathered as UTF-16.
	var units []uint16
	for {
		start := p.at
		for p.at < len(p.text) && p.text[p.at] != quote && p.text[p.at] != '\\' && p.text[p.at] != '\n' && p.text[p.at] != '\r' {
			p.at++
		}
		plain, rest := script.String(p.text[start:p.at]), p.text[p.at:]
		switch {
		case rest != "" && rest[0] == quote:
			if p.at++; units == nil {
				return plain, nil
			}
			return script.UTF16(appendUnits(units, plain)), nil
		case len(rest) < 2 || rest[0] != '\\':
			return script.Void(), p.expected("the closing quote")
		}
		units = p.appendEscape(appendUnits(units, plain))
	}
}

func appendUnits(units []uint16, text script.Value) []uint16 {
	for i := range text.Len() {
		units = append(units, text.At(i))
	}
	return units
}

// appendEscape reads a backslash and what follows. A character with no meaning there stands for itself.
func (p *parser) appendEscape(units []uint16) []uint16 {
	letter, size := utf8.DecodeRuneInString(p.text[p.at+1:])
	p.at += 1 + size
	if i := strings.IndexRune(controlLetters, letter); i >= 0 {
		return append(units, uint16(controls[i]))
	}
	if letter != 'u' && letter != 'x' {
		return utf16.AppendRune(units, letter)
	}
	end := p.at + 4
	if letter == 'x' {
		end = p.at + 2
	}
	digits := p.skipWhile(func(c byte) bool { return p.at < end && (isDigit(c) || (c|0x20)-'a' < 6) })
	unit, _ := strconv.ParseUint(digits, 16, 16) // no digits read as 0
	return append(units, uint16(unit))
}
