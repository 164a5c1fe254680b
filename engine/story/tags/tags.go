// Package tags describes KAG3's tags as data, for the story player and for tools that read a scenario
// without running it.
package tags

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Kind says what an attribute's value stands for.
type Kind string

// The kinds of attribute. An empty file name means no file.
const (
	Plain      Kind = ""
	Image      Kind = "image"    // found as images.Loader finds it
	Sound      Kind = "sound"    // found with [SoundExtensions]
	Video      Kind = "video"    // a file name with its extension
	File       Kind = "file"     // likewise
	Plugin     Kind = "plugin"   // a DLL's name
	Scenario   Kind = "scenario" // the file of the tag's Label; without it, the tag's own file
	Label      Kind = "label"    // with its asterisk; without it, the top of the tag's Scenario
	Expression Kind = "exp"      // TJS
)

// Attribute is one that the player reads. It ignores any other, as KAG3 does.
type Attribute struct {
	Name     string
	Kind     Kind
	Required bool
}

// Tag is one of KAG3's tags. Any tag but the conditions and macro definitions also takes cond.
type Tag struct {
	Name       string
	Attributes []Attribute
	// ByParser says that package kag acts on the tag, so that the player never sees it.
	ByParser bool
	// LeftOut, if set, says why the player passes over the tag.
	LeftOut string
}

// Folders are searched for a file that is named without its folder, the last one first.
func Folders() []string {
	return []string{"video/", "others/", "rule/", "sound/", "bgm/", "fgimage/", "bgimage/", "scenario/", "image/", "system/"}
}

// SoundExtensions are tried, in this order, on a sound that is named without one.
func SoundExtensions() []string { return []string{".wav", ".ogg", ".mp3", ".mid"} }

var byName = sync.OnceValue(func() map[string]Tag {
	all := map[string]Tag{}
	for name, attributes := range playerTags {
		all[name] = Tag{Name: name, Attributes: parseAttributes(attributes), LeftOut: leftOut[name]}
	}
	for name, attributes := range parserTags {
		all[name] = Tag{Name: name, Attributes: parseAttributes(attributes), ByParser: true}
	}
	return all
})

func parseAttributes(list string) (attributes []Attribute) {
	for word := range strings.FieldsSeq(list) {
		name, kind, _ := strings.Cut(word, ":")
		name, required := strings.CutSuffix(name, "!")
		attributes = append(attributes, Attribute{name, Kind(kind), required})
	}
	return attributes
}

// Lookup returns the tag of a name, which is in lower case.
func Lookup(name string) (Tag, bool) {
	tag, ok := byName()[name]
	return tag, ok
}

// Names lists every tag, sorted.
func Names() []string { return slices.Sorted(maps.Keys(byName())) }

// Unknown is the error for a name that is neither a tag nor one of the macros. It gives the nearest that is.
func Unknown(name string, macros iter.Seq[string]) error {
	return fmt.Errorf("unknown tag [%s]; did you mean [%s]?", name, Nearest(name, append(Names(), slices.Sorted(macros)...)))
}
