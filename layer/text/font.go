package text

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"
)

// Style describes a font, in the terms of the script's Font class.
type Style struct {
	// Face is a comma-separated list of face names, best first. A name that starts with "@" asks
	// for the vertical form, whose full-width characters stand upright at an Angle of 2700.
	Face string
	// Height is the size of the em in pixels. Zero picks a default.
	Height int
	// Angle turns the text anticlockwise, in tenths of a degree.
	Angle int

	Bold, Italic, Underline, Strikeout bool
}

// FullTurn is 360 degrees in the unit of Style.Angle.
const FullTurn = 3600

const defaultHeight = 16

func (s Style) normalized() Style {
	s.Height = min(max(s.Height, -s.Height, 0), MaxHeight)
	s.Angle = (s.Angle%FullTurn + FullTurn) % FullTurn
	return s
}

// Direction returns the sine and cosine of the angle, exact at right angles.
func (s Style) Direction() (sin, cos float64) {
	sin, cos = math.Sincos(float64(s.Angle) * 2 * math.Pi / FullTurn)
	if s.Angle%(FullTurn/4) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// Font is a Style resolved against the faces that its Library had at the time.
type Font struct {
	library *Library
	id      uint32
	style   Style
	em      int // pixels

	families    []family // those that the style names, or their stand-ins
	vertical    bool
	fixedPitch  bool           // a full-width advance is twice the half-width one, even at odd heights
	cells       bool           // a stand-in for a fixed-pitch face: glyphs are fitted to those advances
	ascii       *asciiAdvances // set where the first face is a stand-in that is fitted to them
	japanese    bool
	ascent      int
	descent     int
	prerendered *Prerendered
	advances    map[rune]int
}

// Font resolves a style. It is cheap to call for each use.
func (l *Library) Font(style Style) *Font {
	style = style.normalized()
	l.mu.Lock()
	defer l.mu.Unlock()
	if f := l.fonts[style]; f != nil {
		return f
	}
	if len(l.fonts) >= maxCachedFonts {
		clear(l.fonts)
	}
	l.lastFontID++
	f := &Font{library: l, id: l.lastFontID, style: style, em: cmp.Or(style.Height, defaultHeight), prerendered: l.prerendered[style], advances: map[rune]int{}}
	for name := range strings.SplitSeq(style.Face, ",") {
		f.addFace(strings.TrimSpace(name))
	}
	if len(f.families) == 0 {
		f.addFace(DefaultFace)
		f.vertical = strings.HasPrefix(strings.TrimLeft(style.Face, ", "), "@")
	}
	if l.override != nil {
		f.families, f.cells, f.ascii, f.prerendered = slices.Insert(f.families, 0, l.override), f.fixedPitch, nil, nil
	}
	l.fonts[style] = f
	return f
}

// addFace appends the named face, if it is known. The first one sets the font's metrics.
func (f *Font) addFace(name string) {
	name, vertical := strings.CutPrefix(name, "@")
	known, isKnown := findWindowsFace(name)
	if isKnown {
		name += "," + known.names
	}
	var ascent, descent float32
	var fixedPitch, cells, isJapanese bool
	found := f.library.installed(name)
	switch {
	case found != nil:
		regular := found.nearest(false, false)
		ascent, fixedPitch, isJapanese = regular.ascent, regular.fixedPitch, regular.japanese
		descent = regular.descent
	case isKnown:
		if found = f.library.installed(known.standIns); found == nil {
			found = f.library.embedded().faces
		}
		ascent, cells, isJapanese = known.ascent, known.fixedPitch, known.script == japanese
		if len(f.families) == 0 {
			f.ascii = known.advances()
		}
	default:
		return
	}
	if len(f.families) == 0 {
		f.vertical, f.fixedPitch, f.cells, f.japanese = vertical, fixedPitch || cells, cells, isJapanese
		f.ascent = round(ascent * float32(f.em))
		f.descent = max(round(descent*float32(f.em)), f.em-f.ascent, f.em/8)
	}
	f.families = append(f.families, found)
}

func round(v float32) int { return int(math.Round(float64(v))) }

// Ascent returns the distance from the top of a line to its baseline.
func (f *Font) Ascent() int { return f.ascent }

// Descent returns the distance from the baseline to the bottom of a line.
func (f *Font) Descent() int { return f.descent }

// Japanese reports whether the font's first face is made for Japanese.
func (f *Font) Japanese() bool { return f.japanese }

// Width returns how far s advances along its line.
func (f *Font) Width(s string) int {
	f.library.mu.Lock()
	defer f.library.mu.Unlock()
	total := 0
	for _, r := range s {
		total += f.advance(r)
	}
	return total
}

// OutlineWidth is Width as it would be with no pre-rendered font.
func (f *Font) OutlineWidth(s string) int {
	f.library.mu.Lock()
	defer f.library.mu.Unlock()
	total := 0
	for _, r := range s {
		total += f.place(r).advance
	}
	return total
}

func (f *Font) advance(r rune) int {
	const maxRemembered = 8192
	advance, ok := f.advances[r]
	if ok {
		return advance
	}
	if entry, ok := f.prerendered.find(r); ok {
		advance = int(entry.Advance)
	} else {
		advance = f.place(r).advance
	}
	if len(f.advances) < maxRemembered {
		f.advances[r] = advance
	}
	return advance
}

// Bounds returns the pixels that s covers when drawn at the origin with no shadow.
func (f *Font) Bounds(s string) image.Rectangle {
	f.library.mu.Lock()
	defer f.library.mu.Unlock()
	var bounds image.Rectangle
	var pen image.Point
	for _, r := range s {
		glyph := f.glyph(glyphKey{font: f.id, char: r, smooth: 1})
		bounds = bounds.Union(glyph.mask.Rect.Add(pen))
		pen = pen.Add(glyph.step)
	}
	return bounds
}
