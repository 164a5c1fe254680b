package assets

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

const (
	utf8Mark    = "\xef\xbb\xbf"
	utf16LEMark = "\xff\xfe"
	utf16BEMark = "\xfe\xff"
)

// Encoding is how text that has no byte-order mark and is not UTF-8 is read. Its zero value is Shift-JIS.
type Encoding struct {
	name  string
	codec encoding.Encoding
}

// LookupEncoding returns the encoding with a name that -readencoding takes, such as Shift_JIS or gbk.
func LookupEncoding(name string) (Encoding, error) {
	codec, err := htmlindex.Get(name)
	if err != nil {
		return Encoding{}, fmt.Errorf("unknown text encoding %q; try Shift_JIS, GBK, Big5, EUC-KR or windows-1252", name)
	}
	return Encoding{name, codec}, nil
}

func (e Encoding) orDefault() Encoding {
	if e.codec == nil {
		return Encoding{"Shift_JIS", japanese.ShiftJIS}
	}
	return e
}

// String returns the encoding's name.
func (e Encoding) String() string { return e.orDefault().name }

// DecodeText is the one rule for text. A byte-order mark, or that of Kirikiri's scrambled and compressed
// forms, decides. Otherwise valid UTF-8 is UTF-8, and anything else is in fallback. Text ends at a NUL.
func DecodeText(data []byte, fallback Encoding) (string, error) {
	switch {
	case bytes.HasPrefix(data, []byte(scrambleMark)):
		units, err := unscramble(data)
		if err != nil {
			return "", err
		}
		return decodeUTF16(units, unicode.LittleEndian)
	case bytes.HasPrefix(data, []byte(utf16LEMark)):
		return decodeUTF16(data[len(utf16LEMark):], unicode.LittleEndian)
	case bytes.HasPrefix(data, []byte(utf16BEMark)):
		return decodeUTF16(data[len(utf16BEMark):], unicode.BigEndian)
	}
	data, isMarked := bytes.CutPrefix(data, []byte(utf8Mark))
	data, afterNUL, _ := bytes.Cut(data, []byte{0})
	switch {
	case len(afterNUL) >= 2 && afterNUL[0] != 0 && afterNUL[1] == 0:
		return "", errors.New("it has NUL bytes between its characters; UTF-16 text needs a byte-order mark")
	case utf8.Valid(data):
		return string(data), nil
	case isMarked:
		return "", errors.New("it starts with UTF-8's byte-order mark but is not valid UTF-8")
	}
	fallback = fallback.orDefault()
	text, err := fallback.codec.NewDecoder().Bytes(data)
	if before, _, found := bytes.Cut(text, []byte(string(utf8.RuneError))); found {
		return "", &UndecodableError{1 + bytes.Count(before, []byte("\n")), fallback}
	}
	return string(text), err
}

// UndecodableError reports text that is not in the encoding in which it was read.
type UndecodableError struct {
	Line     int // from 1
	Encoding Encoding
}

func (e *UndecodableError) Error() string {
	return fmt.Sprintf("line %d is neither UTF-8 nor %s; name the game's encoding with -readencoding, as in -readencoding=gbk", e.Line, e.Encoding)
}

// EncodeText returns text as Kirikiri stores it: UTF-16, plain or in the form that mode asks for.
func EncodeText(text, mode string) ([]byte, error) {
	units := encodeUTF16(text)
	if parsed := parseMode(mode); parsed.form != formPlain {
		return scramble(units, parsed)
	}
	return append([]byte(utf16LEMark), units...), nil
}

// Encoding returns the game's -readencoding.
func (s *Storage) Encoding() Encoding {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.encoding
}

// SetEncoding changes the game's -readencoding.
func (s *Storage) SetEncoding(e Encoding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.encoding = e
}

// ReadText reads a file by DecodeText, from the offset in a script's mode string, which is usually "".
func (s *Storage) ReadText(name, mode string) (string, error) {
	data, err := s.ReadBinary(name, mode)
	if err != nil {
		return "", err
	}
	return s.TextOf(name, data)
}

// TextOf is ReadText for a file whose bytes have been read already.
func (s *Storage) TextOf(name string, data []byte) (string, error) {
	text, err := DecodeText(data, s.Encoding())
	if err != nil || looksGarbled(text, len(data)) {
		return text, s.Diagnose(name, named(name, err))
	}
	return text, nil
}

// looksGarbled reports whether text starts with control characters, or a NUL has cut it far short.
func looksGarbled(text string, storedSize int) bool {
	const inspected = 1024
	return len(text) < max(1, storedSize/4-scrambleHeaderSize) || strings.ContainsFunc(text[:min(len(text), inspected)], func(r rune) bool {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r'
	})
}

// WriteText writes a file by EncodeText and WriteBinary. Line ends are written as they are given.
func (s *Storage) WriteText(name, mode, text string) error {
	data, err := EncodeText(text, mode)
	if err != nil {
		return named(name, err)
	}
	return s.WriteBinary(name, mode, data)
}

// WriteNarrowText writes text with no byte-order mark, in UTF-8 or else in the game's encoding.
// Text that this encoding cannot hold is written in UTF-8 too, so that nothing is lost.
func (s *Storage) WriteNarrowText(name, text string, inUTF8 bool) error {
	data := []byte(strings.ToValidUTF8(text, string(utf8.RuneError)))
	if !inUTF8 {
		if encoded, err := s.Encoding().orDefault().codec.NewEncoder().Bytes(data); err == nil {
			data = encoded
		}
	}
	return s.WriteFile(name, data)
}
