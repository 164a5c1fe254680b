package text

import (
	"image"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
)

// rendering is a character ready to draw.
type rendering struct {
	// mask is the coverage. Its bounds are relative to the pen, which is at the top of the line.
	mask *image.Alpha
	// step moves the pen to the next character.
	step image.Point
}

// Proportions in ems.
const (
	ideographicAscent = 0.88 // the top of the square that full-width characters fill
	italicSlant       = 0.25
	underlineDepth    = 0.08
	strikeoutHeight   = 0.3
	ruleThickness     = 0.05
)

// glyph returns a rendering from the cache, making it if need be. The library must be locked.
func (f *Font) glyph(key glyphKey) rendering {
	glyph, ok := f.library.glyphs.get(key)
	if ok {
		return glyph
	}
	if key.shadowLevel != 0 {
		glyph = f.glyph(glyphKey{font: key.font, char: key.char, smooth: key.smooth})
		glyph.mask = shadowOf(glyph.mask, int(key.shadowLevel), int(key.shadowWidth))
	} else if entry, ok := f.prerendered.find(key.char); ok {
		glyph = f.prerendered.glyph(entry, f.baseline())
	} else {
		glyph = f.render(f.place(key.char))
		if key.smooth == 0 {
			glyph.mask = twoLevel(glyph.mask)
		}
	}
	f.library.glyphs.put(key, glyph)
	return glyph
}

// turned returns the whole-pixel offset that is along and down from the pen, as the text runs.
func (f *Font) turned(along, down int) image.Point {
	sin, cos := f.style.Direction()
	return image.Pt(int(cos*float64(along)+sin*float64(down)), int(cos*float64(down)-sin*float64(along)))
}

func (f *Font) baseline() image.Point { return f.turned(0, f.ascent) }

// placement is the choice of a glyph for a character, and of the room that it gets.
type placement struct {
	face    *face // nil for a blank
	id      font.GID
	upright bool // turned against the line, for vertical writing
	cell    int  // if not zero, the width to fit the glyph into
	advance int
}

func (f *Font) place(r rune) placement {
	height := f.em
	if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return placement{}
	}
	halfWidth, fullWidth := (height+1)/2, height
	if f.fixedPitch {
		fullWidth = 2 * halfWidth
	}
	p := placement{advance: halfWidth}
	if isFullWidth(r) {
		p.advance = fullWidth
	}
	if faces := f.familyWith(r); faces != nil {
		// Bold and italic faces keep the regular advances, as in the original.
		p.face = faces.nearest(false, false)
		p.id, _ = p.face.glyphFor(r)
		natural := round(p.face.outlines().advance(p.id) * float32(height))
		if natural == height {
			natural = fullWidth
		}
		styled := faces.nearest(f.style.Bold, f.style.Italic)
		if id, ok := styled.glyphFor(r); ok {
			p.face, p.id = styled, id
		}
		if f.vertical && isFullWidth(r) {
			var replaced bool
			p.id, replaced = p.face.outlines().verticalForm(p.id)
			p.upright = replaced || !followsTheLine(r)
		}
		switch fitted, isFitted := f.ascii.of(r, height); {
		case p.upright:
		case isFitted:
			p.cell, p.advance = fitted, fitted
		case f.cells && natural > 0:
			p.cell = p.advance
		default:
			p.advance = natural
		}
	} else if !unicode.IsControl(r) {
		p.face = f.library.embedded().faces[0] // its glyph 0 marks a missing character
		p.cell = p.advance
	}
	if f.style.Bold && p.advance > 0 {
		p.advance += emboldening(height)
	}
	return p
}

// emboldening returns the pixels that bold adds at a height.
func emboldening(height int) int { return height/50 + 1 }

// familyWith finds the best family that has r: the named ones, the game's own, a usual Japanese
// one, and then any.
func (f *Font) familyWith(r rune) family {
	if unicode.IsControl(r) {
		return nil
	}
	has := func(faces family) bool {
		if faces == nil {
			return false
		}
		_, ok := faces.nearest(false, false).glyphFor(r)
		return ok
	}
	if i := slices.IndexFunc(f.families, has); i >= 0 {
		return f.families[i]
	}
	for _, added := range f.library.added.faces {
		if faces := f.library.installed(added.names[0]); has(faces) {
			return faces
		}
	}
	if faces := f.library.installed(gothicFaces); has(faces) {
		return faces
	}
	for candidate := range f.library.allFaces {
		if _, ok := candidate.glyphFor(r); ok {
			if faces := f.library.installed(candidate.names[0]); has(faces) {
				return faces
			}
			return family{candidate}
		}
	}
	return nil
}

func (f *Font) render(p placement) rendering {
	paths := append([]path{f.shape(p)}, f.rules(p.advance)...)
	sin64, cos64 := f.style.Direction()
	sin, cos, origin := float32(sin64), float32(cos64), f.baseline()
	for i := range paths {
		paths[i] = paths[i].mapped(func(x, y float32) (float32, float32) {
			return float32(origin.X) + x*cos - y*sin, float32(origin.Y) - x*sin - y*cos
		})
	}
	return rendering{mask: rasterize(&f.library.raster, paths...), step: f.turned(p.advance, 0)}
}

// Outline returns a character's contours, in pixels from the start of its baseline with y up, and its advance.
// It does not heed the font's angle.
func (f *Font) Outline(r rune) (segments []font.Segment, advance int) {
	f.library.mu.Lock()
	defer f.library.mu.Unlock()
	p := f.place(r)
	return slices.Concat(append(f.rules(p.advance), f.shape(p))...), p.advance
}

// shape returns the glyph's path in pixels from the start of its baseline, with y up.
func (f *Font) shape(p placement) path {
	if p.face == nil {
		return nil
	}
	outlines, em := p.face.outlines(), float32(f.em)
	natural := outlines.advance(p.id)
	scaleX, left := em, float32(0)
	if cell := float32(p.cell); cell > 0 && natural*em > cell {
		scaleX = cell / natural
	} else if cell > 0 {
		left = float32(int((cell - natural*em) / 2))
	}
	var slant float32
	if f.style.Italic && !p.face.italic {
		slant = italicSlant
	}
	middle := float32(round(ideographicAscent*em)) - em/2
	if f.cells {
		middle = float32(f.ascent) - em/2
	}
	shape := outlines.shape(p.id).mapped(func(x, y float32) (float32, float32) {
		if p.upright {
			x, y = (ideographicAscent-y)*em, middle+(x-natural/2)*em
		} else {
			x, y = left+x*scaleX, y*em
		}
		return x + y*slant, y
	})
	if !f.style.Bold || p.face.bold {
		return shape
	}
	bold := slices.Clone(shape)
	for offset := range emboldening(f.em) {
		bold = append(bold, shape.mapped(func(x, y float32) (float32, float32) { return x + float32(offset+1), y })...)
	}
	return bold
}

// rules returns the underline and the strikeout of one character, in the space of shape.
func (f *Font) rules(advance int) []path {
	em := float32(f.em)
	rule := func(top float32) path {
		y := round(top * em)
		return rectanglePath(0, float32(y), float32(advance), float32(y-max(round(ruleThickness*em), 1)))
	}
	var rules []path
	if f.style.Underline {
		rules = append(rules, rule(-underlineDepth))
	}
	if f.style.Strikeout {
		rules = append(rules, rule(strikeoutHeight))
	}
	return rules
}
