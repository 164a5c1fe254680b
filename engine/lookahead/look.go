package lookahead

import (
	"slices"
	"strings"

	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/script/kag"
)

// How far one look goes. Its pictures fit a small part of the cache.
const (
	maxLines    = 200 // on each path
	maxBytes    = 64 << 10
	maxPictures = 8
	maxPaths    = 5
	// linesPerLook is how far a parser may go on without another look.
	linesPerLook = 50
)

// A look is what lies ahead of one line.
type look struct {
	start place
	// holdsUntil is the last line on which the parser has no need of a new look.
	holdsUntil int
	pictures   []images.Upcoming
}

// A search makes a look: straight on at first, and then from where its jumps, calls and choices lead.
type search struct {
	look
	load  func(storage string) (*kag.Scenario, error)
	paths []place
	read  int // bytes
	tag   kag.Tag
}

func lookFrom(start place, load func(string) (*kag.Scenario, error)) *look {
	s := search{look: look{start: start, holdsUntil: start.line + linesPerLook}, load: load, paths: []place{start}}
	for i := 0; i < len(s.paths); i++ {
		s.follow(s.paths[i], i == 0)
	}
	return new(s.look)
}

func (s *search) isOver() bool { return s.read >= maxBytes || len(s.pictures) >= maxPictures }

func (s *search) follow(from place, isFirst bool) {
	lines := from.scenario.Lines[:min(from.line+maxLines, len(from.scenario.Lines))]
	inScript := false
	for i := from.line; i < len(lines) && !s.isOver(); i++ {
		line := lines[i][:min(len(lines[i]), maxBytes)]
		s.read += len(line)
		goesOn := true
		switch kind := kag.KindOf(line); {
		case inScript:
			inScript = !strings.Contains(line, "endscript")
		case kind == kag.ScriptLine:
			inScript = true
		case kind == kag.TagLine:
			_, err := kag.ScanTag(line, 0, &s.tag)
			goesOn = err != nil || s.note(from.scenario)
		case kind == kag.TextLine:
			goesOn = s.readText(from.scenario, line)
		}
		if isFirst && (len(s.pictures) > 0 || !goesOn) {
			s.holdsUntil = min(s.holdsUntil, i)
		}
		if !goesOn {
			return
		}
	}
}

// readText notes the tags in a line of text, and reports whether the scenario goes on after them.
func (s *search) readText(scenario *kag.Scenario, line string) bool {
	for !s.isOver() {
		start := strings.IndexByte(line, '[')
		if start < 0 {
			break
		}
		end := start + len("[[")
		if !strings.HasPrefix(line[start:], "[[") {
			var err error
			if end, err = kag.ScanTag(line, start, &s.tag); err != nil {
				break
			}
			if !s.note(scenario) {
				return false
			}
		}
		line = line[end:]
	}
	return true
}

// note takes in the tag that has just been scanned, and reports whether the scenario may go on after it.
func (s *search) note(scenario *kag.Scenario) bool {
	for _, attribute := range s.tag.Attributes {
		picture := images.Upcoming{Name: attribute.Value, Rule: attribute.Name == "rule"}
		if namesPicture(s.tag.Name, attribute) && !slices.Contains(s.pictures, picture) && !s.isOver() {
			s.pictures = append(s.pictures, picture)
		}
	}
	switch s.tag.Name {
	case "jump", "call", "link", "button":
		s.addPath(scenario)
	}
	_, conditional := s.tag.Lookup("cond")
	return conditional || s.tag.Name != "s" && s.tag.Name != "jump"
}

// addPath notes where the tag leads, if that is known without running any script.
func (s *search) addPath(scenario *kag.Scenario) {
	storage, leaves := s.tag.Lookup("storage")
	target, hasLabel := s.tag.Lookup("target")
	if len(s.paths) == maxPaths || !leaves && !hasLabel || storage.Kind != kag.Literal || target.Kind != kag.Literal {
		return
	}
	to := place{scenario: scenario}
	var err error
	if leaves {
		to.scenario, err = s.load(storage.Value)
	}
	if err == nil && hasLabel {
		to.line, err = to.scenario.FindLabel(target.Value)
	}
	if err == nil && !slices.Contains(s.paths, to) {
		s.paths = append(s.paths, to)
	}
}

// namesPicture goes by the attributes of KAG's own tags, and those that games' macros commonly pass on
// to them. A wrong guess costs a search for a file, in the background.
func namesPicture(tag string, attribute kag.Attribute) bool {
	if attribute.Kind != kag.Literal || attribute.Value == "" {
		return false
	}
	switch attribute.Name {
	case "storage":
		switch tag {
		case "jump", "call", "return", "link", "button", "click", "wheel", "timeout", "rclick", "mapaction", "mappfont",
			"playse", "fadeinse", "playbgm", "fadeinbgm", "xchgbgm", "playvideo", "openvideo":
			return false
		}
		return true
	case "rule", "graphic", "frame", "file", "image", "img", "bg", "cg", "src":
		return true
	}
	return false
}
