package text

import (
	"image"

	"github.com/krkr/krkr/layer/pixel"
)

// Ink is how text is painted. Colours are pixels, as package pixel defines them.
type Ink struct {
	Color uint32
	// Opacity is up to 255. A negative one erases, on pixel.FaceAlpha.
	Opacity int
	// Aliased turns anti-aliasing off.
	Aliased bool
	Shadow  Shadow
}

// Shadow is a blurred copy of the text, drawn under it. With no offset and a Level of 512 or more
// it is an edge.
type Shadow struct {
	// Level scales the blurred coverage: 255 leaves it about as it is, and 0 means no shadow.
	Level  int
	Color  uint32
	Width  int // the radius of the blur
	Offset image.Point
}

func (s Shadow) limited() (level, width int) {
	return min(s.Level, maxShadowLevel), min(max(s.Width, -s.Width, 0), MaxShadowWidth)
}

// paint calls stamp for the shadow, if there is one, and then for the text, so that no shadow falls on the
// character before it. The key that it passes describes the shadow. It returns the area touched.
func (ink *Ink) paint(painter *pixel.Painter, canvas pixel.Canvas, stamp func(pixel.Brush, glyphKey, image.Point) image.Rectangle) (image.Rectangle, error) {
	brush, err := painter.Brush(canvas, ink.Color, ink.Opacity)
	if err != nil {
		return image.Rectangle{}, err
	}
	var shaded image.Rectangle
	if level, width := ink.Shadow.limited(); level > 0 {
		shaded = stamp(brush.WithColor(ink.Shadow.Color), glyphKey{shadowLevel: int32(level), shadowWidth: int16(width)}, ink.Shadow.Offset)
	}
	return stamp(brush, glyphKey{}, image.Point{}).Union(shaded), nil
}

// Draw paints s with the top of its line starting at a point, and returns the area touched.
func (f *Font) Draw(painter *pixel.Painter, canvas pixel.Canvas, at image.Point, s string, ink Ink) (image.Rectangle, error) {
	f.library.mu.Lock()
	defer f.library.mu.Unlock()
	// Far-off characters are not rendered, so a long string costs no more than the canvas holds.
	near := canvas.Bitmap.Bounds().Inset(-(2*maxGlyphReach*f.em + MaxShadowWidth))
	return ink.paint(painter, canvas, func(brush pixel.Brush, key glyphKey, offset image.Point) image.Rectangle {
		if key.font = f.id; !ink.Aliased {
			key.smooth = 1
		}
		pen := at.Add(offset)
		for _, key.char = range s {
			if !pen.In(near) && f.prerendered == nil {
				pen = pen.Add(f.turned(f.advance(key.char), 0))
				continue
			}
			glyph := f.glyph(key)
			brush.Stamp(pen, glyph.mask)
			pen = pen.Add(glyph.step)
		}
		return brush.Touched()
	})
}

// DrawMask paints a glyph that the caller made, whose bounds are relative to the start of the
// font's baseline, as Draw would paint one of the font's own.
func (f *Font) DrawMask(painter *pixel.Painter, canvas pixel.Canvas, at image.Point, mask *image.Alpha, ink Ink) (image.Rectangle, error) {
	return ink.paint(painter, canvas, func(brush pixel.Brush, key glyphKey, offset image.Point) image.Rectangle {
		shape := mask
		if key.shadowLevel != 0 {
			shape = shadowOf(mask, int(key.shadowLevel), int(key.shadowWidth))
		}
		brush.Stamp(at.Add(f.baseline()).Add(offset), shape)
		return brush.Touched()
	})
}
