// Package text measures and draws strings the way Kirikiri does: one character at a time, each
// with a whole-pixel advance, from a list of faces that falls back face by face and glyph by glyph.
//
// A Library holds the faces and the glyph cache; Library.Font resolves a Style into a Font, which
// measures and draws. Both are safe for concurrent use.
package text

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/fontscan"
	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
	"golang.org/x/image/vector"
)

// Limits on what a script or a font file can ask for. Larger requests are cut down to them.
const (
	MaxHeight      = 2048 // pixels
	MaxShadowWidth = 64   // pixels

	maxShadowLevel  = 1 << 20
	maxShadowWork   = 1 << 29 // pixels of a glyph times pixels of the blur
	maxGlyphReach   = 4       // ems from the origin
	maxGlyphPixels  = 16 << 20
	glyphCacheBytes = 16 << 20
	maxCachedFonts  = 512
)

var (
	errNotAFont = errors.New("not a TrueType or OpenType font")
	errCutShort = errors.New("the font file is cut short")
)

// Library finds faces by name among the added font files, then the system's, then the embedded one.
type Library struct {
	mu       sync.Mutex
	added    collection
	system   func() *collection
	embedded func() *collection

	// override stands in for every face that a style names.
	override family

	prerendered map[Style]*Prerendered
	fonts       map[Style]*Font
	lastFontID  uint32
	glyphs      glyphCache
	raster      vector.Rasterizer
}

// NewLibrary returns a library over the font files below the folders that systemFolders names.
// Nothing is read until a face is needed. Pass SystemFolders, or nil to leave system fonts out.
func NewLibrary(systemFolders func() []string) *Library {
	return &Library{
		prerendered: map[Style]*Prerendered{},
		fonts:       map[Style]*Font{},
		system: sync.OnceValue(func() *collection {
			if systemFolders == nil {
				return &collection{}
			}
			return scanFolders(systemFolders())
		}),
		embedded: sync.OnceValue(func() *collection {
			var c collection
			faces, _ := readFaces(openBytes(fonts.MPlus1pRegular_ttf)) // known to be sound
			c.add(faces)
			return &c
		}),
	}
}

// SystemFolders returns the folders where this computer keeps its fonts.
func SystemFolders() []string {
	folders, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0)) // having none is fine
	return folders
}

// IsFontFile reports whether a file name has the extension of an outline font.
func IsFontFile(name string) bool {
	return slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(name)))
}

func scanFolders(folders []string) *collection {
	var found collection
	seen := map[string]bool{}
	for _, folder := range folders {
		// Unreadable folders and files are skipped: the other fonts still serve.
		_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
			name = filepath.Join(folder, name)
			if err == nil && IsFontFile(name) && !seen[name] {
				seen[name] = true
				faces, _ := readFaces(func() (fontFile, error) { return os.Open(name) })
				found.add(faces)
			}
			return nil
		})
	}
	return &found
}

type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

func openBytes(data []byte) func() (fontFile, error) {
	return func() (fontFile, error) { return memoryFile{bytes.NewReader(data)}, nil }
}

// Add makes the faces of a TrueType or OpenType file or collection available, ahead of the
// system's, and returns a name for each. The first also answers to the aliases. The library keeps data.
func (l *Library) Add(data []byte, aliases ...string) ([]string, error) {
	faces, err := readFaces(openBytes(data))
	if err != nil {
		return nil, err
	}
	if len(faces) == 0 {
		return nil, errNotAFont
	}
	faces[0].names = append(faces[0].names, aliases...)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.added.add(faces)
	clear(l.fonts)
	names := make([]string, len(faces))
	for i, f := range faces {
		names[i] = f.names[0]
	}
	return names, nil
}

// Override draws every font in one face, pre-rendered ones too, and reports whether there is such a face.
// A fixed-pitch font keeps its advances, so that layouts hold.
func (l *Library) Override(name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if known, isKnown := findWindowsFace(name); isKnown {
		name += "," + known.names + "," + known.standIns
	}
	l.override = l.installed(name)
	clear(l.fonts)
	return l.override != nil
}

// MapPrerendered makes fonts of exactly this style draw from p, and from their outline face only
// the characters that p lacks. A nil p undoes that.
func (l *Library) MapPrerendered(style Style, p *Prerendered) {
	l.mu.Lock()
	defer l.mu.Unlock()
	style = style.normalized()
	delete(l.fonts, style)
	if p == nil {
		delete(l.prerendered, style)
	} else {
		l.prerendered[style] = p
	}
}

// Filter narrows the list that Names returns.
type Filter struct {
	FixedPitch bool // only faces of fixed pitch
	Japanese   bool // only faces made for Japanese
	NoVertical bool // leave out the "@" forms
}

// Names lists the faces that a player can choose from, sorted. The Japanese faces of Windows are
// always among them, since they always resolve.
func (l *Library) Names(filter Filter) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	var names []string
	offer := func(name string, fixedPitch, japanese bool) {
		if name == "" || (filter.FixedPitch && !fixedPitch) || (filter.Japanese && !japanese) {
			return
		}
		names = append(names, name)
		if japanese && !filter.NoVertical {
			names = append(names, "@"+name)
		}
	}
	for f := range l.allFaces {
		offer(f.names[0], f.fixedPitch, f.japanese)
	}
	for _, known := range windowsFaces() {
		if name, _, _ := strings.Cut(known.names, ","); known.script == japanese {
			offer(name, known.fixedPitch, true)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// allFaces yields every face in order of preference, scanning the system only if it gets that far.
func (l *Library) allFaces(yield func(*face) bool) {
	for _, source := range l.sources() {
		for _, f := range source().faces {
			if !yield(f) {
				return
			}
		}
	}
}

func (l *Library) sources() [3]func() *collection {
	return [...]func() *collection{func() *collection { return &l.added }, l.system, l.embedded}
}

// installed returns the family of the first of the comma-separated names that has one.
func (l *Library) installed(names string) family {
	for name := range strings.SplitSeq(nameKey(names), ",") {
		for _, source := range l.sources() {
			if found := source().families[name]; found != nil {
				return found
			}
		}
	}
	return nil
}

// collection is a set of faces, indexed by name.
type collection struct {
	faces    []*face
	families map[string]family
}

func (c *collection) add(faces []*face) {
	if c.families == nil {
		c.families = map[string]family{}
	}
	c.faces = append(c.faces, faces...)
	for _, f := range faces {
		for _, name := range f.names {
			key := nameKey(name)
			c.families[key] = append(c.families[key], f)
		}
	}
}

// family is the faces that share a name.
type family []*face

// nearest returns the face that best fits the style.
func (faces family) nearest(bold, italic bool) *face {
	const regularWeight, boldWeight, wrongSlant = 400, 700, 1000
	weight := regularWeight
	if bold {
		weight = boldWeight
	}
	distance := func(f *face) int {
		d := max(f.weight-weight, weight-f.weight) + f.distortion
		if f.italic != italic {
			d += wrongSlant
		}
		return d
	}
	return slices.MinFunc(faces, func(a, b *face) int { return distance(a) - distance(b) })
}
