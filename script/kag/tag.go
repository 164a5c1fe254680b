package kag

import (
	"errors"
	"strings"
)

// Tag is a tag as it is written. Its strings share memory with the line where they can.
type Tag struct {
	Name       string // in lower case
	Attributes []Attribute
}

// Attribute is one name=value of a tag.
type Attribute struct {
	Name  string // in lower case
	Value string // without its quotes, escapes and prefix; "true" if there is none
	Kind  AttributeKind
}

// AttributeKind says where an attribute's value comes from.
type AttributeKind uint8

// The kinds of attribute.
const (
	Literal       AttributeKind = iota // name=value
	Expression                         // name=&expression
	Parameter                          // name=%parameter|default
	AllParameters                      // *, which has no name or value
)

// Lookup returns the last attribute with a name.
func (t *Tag) Lookup(name string) (Attribute, bool) {
	for i := len(t.Attributes) - 1; i >= 0; i-- {
		if t.Attributes[i].Name == name {
			return t.Attributes[i], true
		}
	}
	return Attribute{}, false
}

var (
	errUnclosedTag = errors.New("a tag has no closing ] on its line; write [[ for a plain [")
	errNoTagName   = errors.New("a tag has no name")
	errNoValue     = errors.New("the line ends where an attribute's value should be")
	errOpenQuote   = errors.New("an attribute's value has no closing quote")
)

// NextTag returns the offset of the first [ at or after from that opens a tag in a TextLine, or -1.
func NextTag(line string, from int) int {
	for {
		at := strings.IndexByte(line[from:], '[')
		if at < 0 {
			return -1
		}
		if from += at; !strings.HasPrefix(line[from:], "[[") {
			return from
		}
		from += 2
	}
}

// ScanTag reads the tag whose [ or @ is line[start] into tag, reusing its memory, and returns the offset
// after it. After an error, tag holds the attributes that came before.
func ScanTag(line string, start int, tag *Tag) (int, error) {
	s := tagScanner{line: line, at: start + 1, bracketed: line[start] == '['}
	tag.Attributes = tag.Attributes[:0]
	s.skipSpace()
	if tag.Name = s.name(' '); tag.Name == "" {
		return s.at, errNoTagName
	}
	for {
		s.skipSpace()
		switch {
		case s.at == len(line) && s.bracketed:
			return s.at, errUnclosedTag
		case s.at == len(line):
			return s.at, nil
		case s.bracketed && line[s.at] == ']':
			return s.at + 1, nil
		}
		attribute, err := s.attribute()
		if err != nil {
			return s.at, err
		}
		if attribute.Name != "" || attribute.Kind == AllParameters {
			tag.Attributes = append(tag.Attributes, attribute)
		}
	}
}

type tagScanner struct {
	line      string
	at        int
	bracketed bool
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func (s *tagScanner) skipSpace() {
	for s.at < len(s.line) && isSpace(s.line[s.at]) {
		s.at++
	}
}

func (s *tagScanner) endsWord(c byte) bool { return isSpace(c) || c == ']' && s.bracketed }

func (s *tagScanner) take(c byte) bool {
	found := s.at < len(s.line) && s.line[s.at] == c
	if found {
		s.at++
	}
	return found
}

// name reads a word, which stop also ends, in lower case.
func (s *tagScanner) name(stop byte) string {
	start, hasUpper := s.at, false
	for ; s.at < len(s.line) && s.line[s.at] != stop && !s.endsWord(s.line[s.at]); s.at++ {
		hasUpper = hasUpper || s.line[s.at]-'A' < 26
	}
	if hasUpper {
		return lowerASCII(s.line[start:s.at])
	}
	return s.line[start:s.at]
}

func lowerASCII(text string) string {
	lowered := []byte(text)
	for i, c := range lowered {
		if c-'A' < 26 {
			lowered[i] = c + 'a' - 'A'
		}
	}
	return string(lowered)
}

func (s *tagScanner) attribute() (Attribute, error) {
	if s.take('*') {
		return Attribute{Kind: AllParameters}, nil
	}
	attribute := Attribute{Name: s.name('='), Value: "true"}
	if s.skipSpace(); !s.take('=') {
		return attribute, nil
	}
	if s.skipSpace(); s.at == len(s.line) {
		return attribute, errNoValue
	}
	// The prefix may stand before or after the opening quote.
	attribute.Kind = s.prefix()
	var quote byte
	if s.take('"') || s.take('\'') {
		quote = s.line[s.at-1]
	}
	if attribute.Kind == Literal {
		attribute.Kind = s.prefix()
	}
	var err error
	attribute.Value, err = s.value(quote)
	return attribute, err
}

func (s *tagScanner) prefix() AttributeKind {
	switch {
	case s.take('&'):
		return Expression
	case s.take('%'):
		return Parameter
	}
	return Literal
}

// value reads up to the closing quote, or with none to the end of the word. A backtick escapes a character.
func (s *tagScanner) value(quote byte) (string, error) {
	var unescaped []byte
	start := s.at
	for ; s.at < len(s.line); s.at++ {
		c := s.line[s.at]
		if quote != 0 && c == quote || quote == 0 && s.endsWord(c) {
			break
		}
		if c == '`' {
			unescaped = append(unescaped, s.line[start:s.at]...)
			if s.at++; s.at == len(s.line) {
				return "", errNoValue
			}
			start = s.at
		}
	}
	value := s.line[start:s.at]
	if unescaped != nil {
		value = string(unescaped) + value
	}
	// On an @ line, the end of the line closes a quote.
	if quote != 0 && !s.take(quote) && s.bracketed {
		return "", errOpenQuote
	}
	return value, nil
}
