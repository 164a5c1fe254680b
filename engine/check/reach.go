package check

import (
	"slices"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/script/kag"
)

// section is the top of a scenario, or the lines from one label to the next.
type section struct {
	leadsTo []*section
	// leadsInto are scenarios that it enters at a computed label, and leadsAnywhere its labels in computed scenarios.
	leadsInto     []*scenario
	leadsAnywhere []value
	// stops says that it never runs on into the next section.
	stops   bool
	reached bool
}

// sectionAt returns the section that holds a line, counted from 0.
func (s *scenario) sectionAt(index int) *section {
	before, _ := slices.BinarySearchFunc(s.Labels, index+1, func(l kag.Label, line int) int { return l.Line - line })
	return &s.sections[before]
}

func stops(tag string, given *arguments) bool {
	storage, _ := given.get("storage")
	target, _ := given.get("target")
	return tag == "s" || tag == "return" || tag == "jump" && storage.text+target.text != ""
}

func (c *checker) warnOfUnreachable() {
	c.markReached()
	for _, s := range c.scenarios {
		if !s.own {
			continue
		}
		if !slices.ContainsFunc(s.sections, func(part section) bool { return part.reached }) {
			// A file that a patch hides is not the author's mistake.
			if used := c.find(baseName(s.storage)); used == nil || used == c.find(s.storage) {
				c.warn(place{file: s.file}, "unreachable scenario: nothing jumps to it or calls it")
			}
			continue
		}
		for i, label := range s.Labels {
			// One warning does for the labels that run on from an unreachable one.
			if follows := i > 0 && !s.sections[i].stops; !s.sections[i+1].reached && !follows {
				c.warn(place{s.file, label.Line + 1}, "unreachable label "+label.Name)
			}
		}
	}
}

// markReached follows every way from the first scenario and from the places that scripts name.
func (c *checker) markReached() {
	// The tops of the files have the name "".
	named := map[string][]*section{}
	for _, s := range c.scenarios {
		named[""] = append(named[""], &s.sections[0])
		for i, label := range s.Labels {
			named[label.Name] = append(named[label.Name], &s.sections[i+1])
			if !s.sections[i].stops {
				s.sections[i].leadsTo = append(s.sections[i].leadsTo, &s.sections[i+1])
			}
		}
	}
	start := &section{}
	for _, name := range append(c.scenariosNamed, assets.FirstScenario) {
		if f := c.find(name); f != nil && f.scenario != nil {
			start.leadsTo = append(start.leadsTo, &f.scenario.sections[0])
		}
	}
	for _, name := range c.labelsNamed {
		start.leadsAnywhere = append(start.leadsAnywhere, value{text: strings.TrimSpace(name)})
	}
	entered := map[*scenario]bool{}
	for pending := []*section{start}; len(pending) > 0; {
		part := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; part.reached {
			continue
		}
		part.reached = true
		pending = append(pending, part.leadsTo...)
		for _, label := range part.leadsAnywhere {
			if label.computed {
				part.leadsInto = c.scenarios
			}
			pending = append(pending, named[label.text]...)
			delete(named, label.text)
		}
		for _, s := range part.leadsInto {
			for i := 0; i < len(s.sections) && !entered[s]; i++ {
				pending = append(pending, &s.sections[i])
			}
			entered[s] = true
		}
	}
}
