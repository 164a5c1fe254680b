package pixel

import "image"

// Brush paints one colour through coverages from 0 to 255, such as the glyphs of a line of text.
type Brush struct {
	bitmap *Bitmap
	// clip is empty if the brush leaves no mark.
	clip    image.Rectangle
	paint   kernel
	color   uint32
	touched image.Rectangle
}

// Brush returns a brush for a canvas. Opacity is as for [Painter.Color].
func (p *Painter) Brush(c Canvas, color uint32, opacity int) (Brush, error) {
	dest, err := c.dest()
	if err != nil {
		return Brush{}, err
	}
	k := p.kernels
	paint := [destLimit]kernel{k.maskOnAddAlpha, k.maskOnHeld, k.maskOnAlpha, k.maskOnAddAlpha}[dest]
	switch {
	case opacity < 0 && dest == DestAddAlpha:
		return Brush{}, ErrNegativeOpacity
	case opacity < 0 && dest == DestAlpha:
		paint, opacity = k.maskErase, -opacity
	case opacity <= 0:
		return Brush{}, nil
	}
	return Brush{bitmap: c.Bitmap, clip: c.area(), paint: paint, color: color&ColorMask | level(opacity)<<24}, nil
}

// WithColor returns a brush like this one but for its colour.
func (b *Brush) WithColor(color uint32) Brush {
	return Brush{bitmap: b.bitmap, clip: b.clip, paint: b.paint, color: b.color&AlphaMask | color&ColorMask}
}

// Stamp paints through a mask that is moved by an offset. It is called for each glyph, so it works
// on plain numbers: passing rectangles and views would cost as much as the painting.
func (b *Brush) Stamp(offset image.Point, mask *image.Alpha) {
	x, y := mask.Rect.Min.X+offset.X, mask.Rect.Min.Y+offset.Y
	left, right := max(x, b.clip.Min.X), min(mask.Rect.Max.X+offset.X, b.clip.Max.X)
	top, bottom := max(y, b.clip.Min.Y), min(mask.Rect.Max.Y+offset.Y, b.clip.Max.Y)
	if left >= right || top >= bottom {
		return
	}
	b.bitmap.editRows(top, bottom)
	stride, width, height := b.bitmap.stride, right-left, bottom-top
	dst := first(b.bitmap.pix[top*stride+left:], stride, width, height)
	coverage := first(mask.Pix[(top-y)*mask.Stride+left-x:], mask.Stride, width, height)
	b.paint(dst, dst, dst, coverage, stride, stride, stride, mask.Stride, width, height, b.color, 0)

	t := &b.touched
	if t.Max.X == 0 {
		t.Min.X, t.Min.Y = left, top
	}
	t.Min.X, t.Min.Y, t.Max.X, t.Max.Y = min(t.Min.X, left), min(t.Min.Y, top), max(t.Max.X, right), max(t.Max.Y, bottom)
}

// Touched bounds all that the brush has painted.
func (b *Brush) Touched() image.Rectangle { return b.touched }

// DrawMask paints one mask, whose top left is at a point, with a [Brush].
func (p *Painter) DrawMask(c Canvas, at image.Point, mask *Plane, color uint32, opacity int) (image.Rectangle, error) {
	brush, err := p.Brush(c, color, opacity)
	brush.Stamp(at, &image.Alpha{Pix: mask.Pix, Stride: mask.Stride, Rect: mask.Bounds()})
	return brush.touched, err
}
