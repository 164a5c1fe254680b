// Package lookahead finds the pictures that the next lines of a scenario name, so that they are decoded
// in the background before their tags are reached.
package lookahead

import (
	"slices"

	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/script/kag"
)

// rememberedLooks spares a scenario that goes round a loop from being read again on each turn.
const rememberedLooks = 256

// A Scout reads ahead of a game's parsers.
type Scout struct {
	load     func(storage string) (*kag.Scenario, error)
	prefetch func([]images.Upcoming)

	looks map[place]*look
	last  *look
	asked []images.Upcoming
}

// A place is the start of a line.
type place struct {
	scenario *kag.Scenario
	line     int
}

// New returns a scout that follows jumps to other files through load, and hands what it finds to prefetch.
func New(load func(storage string) (*kag.Scenario, error), prefetch func([]images.Upcoming)) *Scout {
	return &Scout{load: load, prefetch: prefetch, looks: map[place]*look{}, last: &look{}}
}

// Reach says that a parser is on a line.
func (s *Scout) Reach(scenario *kag.Scenario, line int) {
	if from := s.last.start; scenario == from.scenario && from.line <= line && line <= s.last.holdsUntil {
		return
	}
	at := place{scenario, line}
	if s.last = s.looks[at]; s.last == nil {
		if len(s.looks) == rememberedLooks {
			clear(s.looks)
		}
		s.last = lookFrom(at, s.load)
		s.looks[at] = s.last
	}
	pictures := s.last.pictures
	if slices.ContainsFunc(pictures, func(p images.Upcoming) bool { return !slices.Contains(s.asked, p) }) {
		s.asked = pictures
		s.prefetch(pictures) // all of them, since a request goes ahead of earlier ones
	}
}
