package library

import (
	"errors"
	"slices"
	"strings"

	"github.com/krkr/krkr/script"
)

var errTooManyArguments = errors.New("too many arguments")

func (l *library) installStrings() {
	type method = func(self script.Value, c *script.Call) (script.Value, error)
	// As in the original, most of these refuse spare arguments.
	bounded := func(name string, minArgs, maxArgs int, fn method) {
		l.vm.StringMethod(name, minArgs, func(self script.Value, c *script.Call) (script.Value, error) {
			if len(c.Args) > maxArgs {
				return script.Void(), errTooManyArguments
			}
			return fn(self, c)
		})
	}
	plain := func(name string, fn func(script.Value) script.Value) {
		bounded(name, 0, 0, func(self script.Value, _ *script.Call) (script.Value, error) { return fn(self), nil })
	}
	bounded("charAt", 1, 1, func(self script.Value, c *script.Call) (script.Value, error) { return part(self, c.Int(0), 1), nil })
	bounded("indexOf", 1, 2, func(self script.Value, c *script.Call) (script.Value, error) {
		return script.Int(indexOf(self, c.Text(0), c.Int(1))), nil
	})
	bounded("substring", 1, 2, substring)
	bounded("substr", 1, 2, substring)
	bounded("repeat", 1, 1, repeat)
	plain("toUpperCase", func(s script.Value) script.Value { return flipCase(s, 'a') })
	plain("toLowerCase", func(s script.Value) script.Value { return flipCase(s, 'A') })
	plain("trim", trim)
	plain("reverse", func(s script.Value) script.Value { return edited(s, slices.Reverse, slices.Reverse) })
	l.vm.StringMethod("escape", 0, func(self script.Value, _ *script.Call) (script.Value, error) {
		escaped := appendEscaped(make([]byte, 0, self.Len()+self.Len()/4+8), self.String())
		if len(escaped) > maxFileSize {
			return script.Void(), errTooLong
		}
		return script.StringFromBytes(escaped), nil
	})
	l.vm.StringMethod("sprintf", 0, sprintf)
	l.vm.StringMethod("split", 1, func(self script.Value, c *script.Call) (script.Value, error) {
		parts := l.vm.NewArray()
		return parts.Value(), l.split(parts, self, c.Args[0], c.Bool(2))
	})
	replace := script.NewName("replace")
	l.vm.StringMethod("replace", 2, func(self script.Value, c *script.Call) (script.Value, error) {
		pattern, err := c.Args[0].ToObject()
		if err != nil {
			return script.Void(), err
		}
		return pattern.CallName(replace, self, c.Args[1])
	})
	l.vm.OctetMethod("unpack", 1, unpack)
}

// part is empty unless start lies within s.
func part(s script.Value, start, length int) script.Value {
	if start < 0 || start >= s.Len() || length < 0 {
		return s.Slice(0, 0)
	}
	return s.Slice(start, start+min(length, s.Len()-start))
}

func substring(s script.Value, c *script.Call) (script.Value, error) {
	if len(c.Args) == 1 {
		return part(s, c.Int(0), s.Len()), nil
	}
	return part(s, c.Int(0), c.Int(1)), nil
}

// indexOf never finds the empty string.
func indexOf(s, wanted script.Value, start int) int {
	start = max(start, 0)
	if wanted.Len() == 0 || start >= s.Len() {
		return -1
	}
	var found int
	if text, ok := s.ASCII(); ok {
		found = strings.Index(text[start:], wanted.String())
	} else {
		found = indexOfUnits(s.Units()[start:], wanted)
	}
	if found < 0 {
		return -1
	}
	return start + found
}

func indexOfUnits(units []uint16, wanted script.Value) int {
	length := wanted.Len()
	if length > len(units) {
		return -1
	}
	first, last, ends := wanted.At(0), wanted.At(length-1), units[length-1:]
	compared := 0
	for i, unit := range units[:len(ends)] {
		// One branch on both ends is seldom taken, and so is well predicted.
		if (unit^first)|(ends[i]^last) != 0 {
			continue
		}
		matched := 1
		for matched < length && units[i+matched] == wanted.At(matched) {
			matched++
		}
		if matched == length {
			return i
		}
		if compared += matched; compared > 16*len(units) {
			return indexInRepetitive(units, wanted.Units())
		}
	}
	return -1
}

// indexInRepetitive borrows package strings' search, which takes linear time where trying each place does not.
func indexInRepetitive(units, wanted []uint16) int {
	// Only a unit's first byte has the top bit, so no match starts inside a unit.
	const width = 3
	spread := func(units []uint16) string {
		text := make([]byte, 0, width*len(units))
		for _, unit := range units {
			text = append(text, 0x80|byte(unit>>14), byte(unit>>7)&0x7f, byte(unit)&0x7f)
		}
		return string(text)
	}
	found := strings.Index(spread(units), spread(wanted))
	if found < 0 {
		return -1
	}
	return found / width
}

func repeat(s script.Value, c *script.Call) (script.Value, error) {
	count := max(c.Int(0), 0)
	if int64(count)*int64(s.Len()) > script.MaxStringLength {
		return script.Void(), errTooLong
	}
	if text, ok := s.ASCII(); ok {
		return script.String(strings.Repeat(text, count)), nil
	}
	return script.UTF16(slices.Repeat(s.Units(), count)), nil
}

// edited returns a copy of s, changed by the function that suits its storage.
func edited(s script.Value, editASCII func([]byte), editUnits func([]uint16)) script.Value {
	if text, ok := s.ASCII(); ok {
		ascii := []byte(text)
		editASCII(ascii)
		return script.StringFromBytes(ascii)
	}
	units := slices.Clone(s.Units())
	editUnits(units)
	return script.UTF16(units)
}

// flipCase changes the case of the 26 ASCII letters from first on.
func flipCase(s script.Value, first byte) script.Value {
	return edited(s, func(text []byte) { flipLetters(text, first) }, func(text []uint16) { flipLetters(text, uint16(first)) })
}

func flipLetters[Unit byte | uint16](text []Unit, first Unit) {
	for i, unit := range text {
		if unit-first < 26 {
			text[i] = unit ^ ('a' - 'A')
		}
	}
}

func trim(s script.Value) script.Value {
	start, end := 0, s.Len()
	for start < end && s.At(start) <= ' ' {
		start++
	}
	for start < end && s.At(end-1) <= ' ' {
		end--
	}
	return s.Slice(start, end)
}

// splitter gathers the parts of a string.
type splitter struct {
	text      script.Value
	skipEmpty bool
	parts     *script.Array
	err       error
}

func (s *splitter) add(start, end int) {
	if s.err == nil && (start < end || !s.skipEmpty) {
		s.err = s.parts.Append(s.text.Slice(start, end))
	}
}

// split fills parts with text, cut at a RegExp's matches or at each of a string's characters.
func (l *library) split(parts *script.Array, text, pattern script.Value, skipEmpty bool) error {
	parts.Delete(0, parts.Len())
	s := splitter{text: text, skipEmpty: skipEmpty, parts: parts}
	if re, ok := script.StateOf[*regExp](pattern.Object()); ok {
		return l.splitAtMatches(&s, re)
	}
	delimiters, err := pattern.ToString()
	if err != nil {
		return err
	}
	if ascii, ok := text.ASCII(); ok {
		splitAtUnits(&s, []byte(ascii), delimiters)
	} else {
		splitAtUnits(&s, text.Units(), delimiters)
	}
	return s.err
}

func splitAtUnits[Unit byte | uint16](s *splitter, text []Unit, delimiters script.Value) {
	// likely has a bit for the low six bits of each delimiter.
	var likely uint64
	sorted := make([]uint16, 0, 8)
	for i := range delimiters.Len() {
		likely |= 1 << (delimiters.At(i) & 63)
		if at, found := slices.BinarySearch(sorted, delimiters.At(i)); !found {
			sorted = slices.Insert(sorted, at, delimiters.At(i))
		}
	}
	start := 0
	for i, unit := range text {
		if likely>>(unit&63)&1 == 0 {
			continue
		}
		if _, found := slices.BinarySearch(sorted, uint16(unit)); found {
			s.add(start, i)
			start = i + 1
		}
	}
	s.add(start, len(text))
}
