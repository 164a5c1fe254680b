package assets

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// configure reads the game's option files and mounts its save folder.
func (s *Storage) configure(game *volume, options Options) error {
	if err := s.useEncoding(options.ReadEncoding); err != nil {
		return err
	}
	stem := ChopExt(s.program)
	if err := s.readOptions(stem + ".cf"); err != nil {
		return err
	}
	if err := s.mountSaves(game, options); err != nil {
		return err
	}
	if options.DataPath == "" {
		s.nameSaveFolder(s.defaultOption("datapath"))
	}
	_, stem = SplitName(stem)
	if err := s.readOptions(s.folders.Save + stem + ".cfu"); err != nil {
		return err
	}
	return s.useEncoding(cmp.Or(options.ReadEncoding, s.defaultOption("readencoding")))
}

func (s *Storage) useEncoding(name string) (err error) {
	if name == "" {
		return nil
	}
	if s.encoding, err = LookupEncoding(name); err != nil {
		return fmt.Errorf("-readencoding: %w", err)
	}
	return nil
}

func (s *Storage) defaultOption(name string) string {
	for _, option := range slices.Backward(s.defaults) {
		if value, ok := strings.CutPrefix(option, "-"+name+"="); ok {
			return value
		}
	}
	return ""
}

func (s *Storage) readOptions(full string) error {
	text, err := s.ReadText(full, "")
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	s.defaults = append(s.defaults, parseOptions(text)...)
	return err
}

// parseOptions reads lines of name=value, where ; starts a comment and a quoted value is a TJS string.
func parseOptions(text string) []string {
	var options []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		name, value, hasValue := strings.Cut(line, "=")
		if name = strings.TrimSpace(name); name == "" || name[0] == ';' {
			continue
		}
		if !hasValue {
			value = "yes"
		}
		options = append(options, "-"+name+"="+unquote(strings.TrimSpace(value)))
	}
	return options
}

// unquote undoes the escapes that Kirikiri's option editor writes: it spells each UTF-16 unit as \xN.
func unquote(value string) string {
	if len(value) < 2 || value[0] != value[len(value)-1] || value[0] != '"' && value[0] != '\'' {
		return value
	}
	escapes := regexp.MustCompile(`(\\x[[:xdigit:]]{1,4})+|\\.`)
	return escapes.ReplaceAllStringFunc(value[1:len(value)-1], func(run string) string {
		if len(run) == 2 || run[1] != 'x' {
			return run[1:]
		}
		var units []uint16
		for digits := range strings.SplitSeq(run[2:], `\x`) {
			unit, _ := strconv.ParseUint(digits, 16, 16) // the pattern admits nothing else
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
