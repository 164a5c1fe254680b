package text

import (
	"cmp"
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

// stamper paints masks on a canvas, and keeps the area that they touch and the first refusal.
type stamper struct {
	painter *pixel.Painter
	canvas  pixel.Canvas
	opacity int
	touched image.Rectangle
	err     error
}

func (s *stamper) stamp(mask *image.Alpha, pen image.Point, color uint32) {
	plane := pixel.Plane{Width: mask.Rect.Dx(), Height: mask.Rect.Dy(), Stride: mask.Stride, Pix: mask.Pix}
	area, err := s.painter.DrawMask(s.canvas, pen.Add(mask.Rect.Min), &plane, color, s.opacity)
	s.touched, s.err = s.touched.Union(area), cmp.Or(s.err, err)
}

// Draw paints s with the top of its line starting at a point, and returns the area touched.
func (f *Font) Draw(painter *pixel.Painter, canvas pixel.Canvas, at image.Point, s string, ink Ink) (image.Rectangle, error) {
	f.library.mu.Lock()
	defer f.library.mu.Unlock()
	out := stamper{painter: painter, canvas: canvas, opacity: ink.Opacity}
	// Far-off characters are not rendered, so a long string costs no more than the canvas holds.
	near := canvas.Bitmap.Bounds().Inset(-(2*maxGlyphReach*f.em + MaxShadowWidth))
	line := func(key glyphKey, pen image.Point, color uint32) {
		for _, key.char = range s {
			if !pen.In(near) && f.prerendered == nil {
				pen = pen.Add(f.turned(f.advance(key.char), 0))
				continue
			}
			glyph := f.glyph(key)
			out.stamp(glyph.mask, pen, color)
			pen = pen.Add(glyph.step)
		}
	}
	key := glyphKey{font: f.id, smooth: 1}
	if ink.Aliased {
		key.smooth = 0
	}
	// All shadows go first, so that none falls on the character before it.
	if level, width := ink.Shadow.limited(); level > 0 {
		shadow := key
		shadow.shadowLevel, shadow.shadowWidth = int32(level), int16(width)
		line(shadow, at.Add(ink.Shadow.Offset), ink.Shadow.Color)
	}
	line(key, at, ink.Color)
	return out.touched, out.err
}

// DrawMask paints a glyph that the caller made, whose bounds are relative to the start of the
// font's baseline, as Draw would paint one of the font's own.
func (f *Font) DrawMask(painter *pixel.Painter, canvas pixel.Canvas, at image.Point, mask *image.Alpha, ink Ink) (image.Rectangle, error) {
	out := stamper{painter: painter, canvas: canvas, opacity: ink.Opacity}
	pen := at.Add(f.baseline())
	if level, width := ink.Shadow.limited(); level > 0 {
		out.stamp(shadowOf(mask, level, width), pen.Add(ink.Shadow.Offset), ink.Shadow.Color)
	}
	out.stamp(mask, pen, ink.Color)
	return out.touched, out.err
}
