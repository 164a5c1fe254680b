package library

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/krkr/krkr/script"
)

// Limits on regular expressions.
const (
	maxPatternLength  = 1 << 16
	maxCachedPatterns = 512
	maxBacktracking   = 1 << 23
	// matchTimeLimit stops a pattern that backtracks without end.
	matchTimeLimit = 3 * time.Second
)

var errMatchTime = fmt.Errorf("the regular expression takes more than %v to match", matchTimeLimit)

// span is the part of a text that a group matched. It is empty if the group took no part.
type span struct{ start, end int }

type patternKey struct {
	pattern    string
	ignoreCase bool
}

// searcher runs regular expressions, and keeps what can be used again.
type searcher struct {
	timeLimit time.Duration
	// programs spares a literal in a loop from being compiled each time.
	programs map[patternKey]*regexp2.Regexp
	// runes holds the units of subject, which a loop of exec calls searches again and again.
	subject script.Value
	runes   []rune
	found   []span
}

func (s *searcher) program(pattern string, ignoreCase bool) (*regexp2.Regexp, error) {
	key := patternKey{pattern, ignoreCase}
	if program := s.programs[key]; program != nil {
		return program, nil
	}
	if len(pattern) > maxPatternLength {
		return nil, fmt.Errorf("a regular expression cannot be longer than %d bytes", maxPatternLength)
	}
	options := regexp2.Multiline | regexp2.Singleline
	if ignoreCase {
		options |= regexp2.IgnoreCase
	}
	program, err := regexp2.Compile(translatePattern(pattern), options,
		regexp2.OptionMaintainCaptureOrder(), regexp2.OptionMaxBacktrackingStackSize(maxBacktracking))
	if err != nil {
		return nil, fmt.Errorf("/%s/: %w", pattern, err)
	}
	program.MatchTimeout = cmp.Or(s.timeLimit, matchTimeLimit)
	if s.programs == nil || len(s.programs) == maxCachedPatterns {
		s.programs = map[patternKey]*regexp2.Regexp{}
	}
	s.programs[key] = program
	return program, nil
}

// sameStorage is a quick test that two strings are equal, which may miss that they are.
func sameStorage(a, b script.Value) bool {
	textA, asciiA := a.ASCII()
	textB, asciiB := b.ASCII()
	if asciiA || asciiB {
		return asciiA == asciiB && textA == textB
	}
	return a.Len() == b.Len() && a.Len() > 0 && &a.Units()[0] == &b.Units()[0]
}

// load makes each UTF-16 unit a rune, so that positions are the script's.
func (s *searcher) load(text script.Value) {
	if sameStorage(text, s.subject) {
		return
	}
	s.subject, s.runes = text, slices.Grow(s.runes[:0], text.Len())[:text.Len()]
	ascii, isASCII := text.ASCII()
	for i := range len(ascii) {
		s.runes[i] = rune(ascii[i])
	}
	if !isASCII {
		for i, unit := range text.Units() {
			s.runes[i] = rune(unit)
		}
	}
}

// search returns groupCount spans for the first match, or for all. They are good until the next search.
func (s *searcher) search(program *regexp2.Regexp, text script.Value, start int, all bool) (found []span, groupCount int, err error) {
	if program == nil {
		return nil, 0, nil
	}
	s.load(text)
	found = s.found[:0]
	err = program.FindRunesMatches(s.runes[start:], 0, func(match regexp2.MatchView) bool {
		groupCount = match.GroupCount()
		for group := range groupCount {
			index, length, _ := match.GroupRange(group)
			found = append(found, span{start + index, start + index + length})
		}
		return all && len(found) <= script.MaxArrayLength
	})
	s.found = found
	switch {
	case err != nil:
		return nil, 0, errMatchTime
	case len(found) > script.MaxArrayLength:
		return nil, 0, fmt.Errorf("the regular expression has more than %d matches and groups", script.MaxArrayLength)
	}
	return found, groupCount, nil
}
