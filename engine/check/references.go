package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/story/tags"
)

// maxSuggestions keeps the search for similar labels from slowing a check that finds thousands of mistakes.
const maxSuggestions = 200

// asset is a file or a plugin as a tag names it.
type asset struct {
	kind tags.Kind
	name string
}

func isAsset(kind tags.Kind) bool {
	return kind == tags.Image || kind == tags.Sound || kind == tags.Video || kind == tags.File || kind == tags.Plugin
}

// checkTags checks what the tags of a scenario refer to, and notes where they lead.
func (c *checker) checkTags(s *scenario) {
	anything := &arguments{open: true}
	for _, m := range s.definitions {
		for i := range m.body {
			c.checkStatement(s, &m.body[i], anything, nil)
		}
	}
	for i := range s.statements {
		statement := &s.statements[i]
		c.checkStatement(s, statement, anything, s.sectionAt(statement.line-1))
	}
}

// checkStatement checks one tag. Inside a macro's definition, it belongs to no section.
func (c *checker) checkStatement(s *scenario, statement *statement, parameters *arguments, in *section) {
	at := place{s.file, statement.line}
	isMacro := c.macros[statement.Name] != nil
	if _, known := tags.Lookup(statement.Name); !known && !isMacro {
		c.checkUnknownTag(at, statement.Name)
		return
	}
	e := expansion{macros: c.macros, budget: maxExpandedTags}
	e.visit = func(tag tags.Tag, given *arguments, sure, certain bool) {
		// A macro's own mistakes are reported once, where it is defined.
		blame := func(v value) bool { return sure && (v.passed || !isMacro) }
		for _, attribute := range tag.Attributes {
			switch v, present := given.get(attribute.Name); {
			case !present && attribute.Required && c.story && !isMacro:
				c.failf(at, "[%s] has no %s", tag.Name, attribute.Name)
			case attribute.Kind == tags.Label:
				storage, _ := given.get("storage")
				if in != nil || storage.text != "" {
					callersFile := sure && storage.text == ""
					c.checkJump(at, in, storage, v, blame(storage) || blame(v) && v.text != "" || callersFile)
				}
			case isAsset(attribute.Kind) && v.text != "" && blame(v):
				c.report(Error, at, c.lookFor(asset{attribute.Kind, v.text}))
			}
		}
		if in != nil && certain && stops(tag.Name, given) {
			in.stops = true
		}
	}
	e.follow(statement, parameters, true, true)
}

func (c *checker) checkUnknownTag(at place, name string) {
	if c.handlers[name] && !c.story {
		return
	}
	if c.unknownTags[name] == nil {
		c.unknownTags[name] = fmt.Errorf("unknown tag [%s]", name)
		if len(c.unknownTags) <= maxSuggestions {
			c.unknownTags[name] = tags.Unknown(name, maps.Keys(c.macros))
		}
	} else if c.openEnded {
		return
	}
	severity := Error
	if c.openEnded {
		severity = Warning
	}
	c.report(severity, at, c.unknownTags[name])
}

// checkJump checks a tag's storage and target, and notes that a section leads there.
func (c *checker) checkJump(at place, from *section, storage, target value, blame bool) {
	if from == nil {
		from = &section{}
	}
	if storage.computed {
		from.leadsAnywhere = append(from.leadsAnywhere, target)
		return
	}
	f := at.file
	if storage.text != "" {
		if f = c.find(storage.text); f == nil {
			if blame {
				c.failf(at, "missing scenario %q", storage.text)
			}
			return
		}
		if !f.read {
			c.readScenario(f)
		}
	}
	switch s := f.scenario; {
	case s == nil:
	case target.computed:
		from.leadsInto = append(from.leadsInto, s)
	case target.text != "":
		if line, err := s.FindLabel(target.text); err == nil {
			from.leadsTo = append(from.leadsTo, s.sectionAt(line))
		} else if blame {
			c.failf(at, "missing label %s in %s%s", target.text, s.path, c.suggestLabel(s, target.text))
		}
	case storage.text != "":
		from.leadsTo = append(from.leadsTo, &s.sections[0])
	}
}

func (c *checker) suggestLabel(s *scenario, name string) string {
	if len(s.Labels) == 0 || len(c.findings) > maxSuggestions {
		return ""
	}
	names := make([]string, len(s.Labels))
	for i, label := range s.Labels {
		names[i] = label.Name
	}
	return "; did you mean " + tags.Nearest(name, names) + "?"
}

// lookFor returns the reason why the game will not find an asset, or nil.
func (c *checker) lookFor(a asset) error {
	err, sought := c.missing[a]
	if !sought {
		err = c.search(a)
		c.missing[a] = err
	}
	return err
}

func (c *checker) search(a asset) error {
	exists := func(extension string) bool { return c.files.Exists(a.name + extension) }
	switch {
	case a.kind == tags.Plugin:
		return missingPlugin(a.name)
	case a.kind == tags.Image:
		if err := c.pictures.Find(a.name); !errors.Is(err, assets.ErrNotFound) {
			return err
		}
		return fmt.Errorf("missing picture %q%s", a.name, c.hint(a.name))
	case exists(""), a.kind == tags.Sound && slices.ContainsFunc(append(tags.SoundExtensions(), ".tcw"), exists):
		return nil
	}
	return fmt.Errorf("missing %s %q%s", a.kind, a.name, c.hint(a.name))
}

// hint names a file that has another extension, or lies where the game does not look.
func (c *checker) hint(name string) string {
	if len(c.findings) > maxSuggestions {
		return ""
	}
	wanted := stem(name)
	for _, f := range c.all {
		if strings.Contains(f.storage, wanted) && stem(f.storage) == wanted && isMedia(f.storage) {
			return "; did you mean " + f.path + "?"
		}
	}
	return ""
}
