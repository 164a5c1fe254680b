package check

import (
	"slices"
	"strings"

	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/engine/story/tags"
)

func isMedia(name string) bool {
	kind := extension(name)
	return slices.ContainsFunc(format.Extensions(), func(e format.Extension) bool { return e.Text == kind }) ||
		slices.Contains(tags.SoundExtensions(), kind) ||
		slices.Contains([]string{".tcw", ".mpg", ".mpeg", ".wmv", ".mp4", ".webm", ".avi"}, kind)
}

// warnOfUnused reports the pictures, sounds and videos whose names the game never spells.
func (c *checker) warnOfUnused() {
	prefixes := set{}
	for _, prefix := range c.namePrefixes {
		prefixes[strings.ToLower(prefix)], prefixes[strings.ToLower(baseName(prefix))] = true, true
	}
	for _, f := range c.all {
		if !isMedia(f.storage) {
			continue
		}
		name := stem(f.storage)
		used := c.mentioned[name]
		// A mask, a province image and an animation's cells go with the picture of their name.
		for _, suffix := range []string{format.MaskSuffix, "_p", "_a"} {
			used = used || c.mentioned[strings.TrimSuffix(name, suffix)]
		}
		if !used && !startsWithAny(name, prefixes) && !startsWithAny(strings.ToLower(f.path), prefixes) {
			c.warn(place{file: f}, "unused asset: no scenario or script names it")
		}
	}
}

func startsWithAny(name string, prefixes set) bool {
	for length := 1; length < len(name); length++ {
		if prefixes[name[:length]] {
			return true
		}
	}
	return false
}
