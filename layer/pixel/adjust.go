package pixel

import (
	"image"
	"math"
	"slices"
)

func (p *Painter) mapArea(b *Bitmap, area image.Rectangle, change kernel, argument uint32) image.Rectangle {
	if !area.Empty() {
		b.Edit(area)
		p.inBands(area, func(band image.Rectangle, _ *scratch) { change.unary(b.View(band), b.View(band), argument) })
	}
	return area
}

// Gray is doGrayScale: it replaces colour by its luminance, on any face.
func (p *Painter) Gray(c Canvas) image.Rectangle {
	return p.mapArea(c.Bitmap, c.area(), p.kernels.gray, 0)
}

// Premultiply converts a whole bitmap from straight to premultiplied alpha.
func (p *Painter) Premultiply(b *Bitmap) { p.mapArea(b, b.Bounds(), p.kernels.premultiply, 0) }

// Unpremultiply converts a whole bitmap from premultiplied to straight alpha.
func (p *Painter) Unpremultiply(b *Bitmap) { p.mapArea(b, b.Bounds(), p.kernels.unpremultiply, 0) }

// ColorKey makes the pixels of one colour transparent, and all others opaque.
func (p *Painter) ColorKey(b *Bitmap, key uint32) {
	p.mapArea(b, b.Bounds(), p.kernels.colorKey, key&ColorMask)
}

// Matte lays a bitmap on a colour, which makes it opaque.
func (p *Painter) Matte(b *Bitmap, color uint32) {
	behind := func(dst, picture, solid View, opacity uint32) {
		p.kernels.Blend(Alpha, DestOpaque).Block(dst, solid, picture, opacity)
	}
	p.blendSolid(b, b.Bounds(), behind, color|AlphaMask, 255)
}

// FlipLR mirrors a whole bitmap left to right.
func (p *Painter) FlipLR(b *Bitmap) {
	b.Edit(b.Bounds())
	for y := range b.height {
		slices.Reverse(b.Row(y))
	}
}

// FlipUD turns a whole bitmap upside down.
func (p *Painter) FlipUD(b *Bitmap) {
	b.Edit(b.Bounds())
	p.inBands(Rect(0, 0, b.width, b.height/2), func(band image.Rectangle, s *scratch) {
		spare := s.row(b.width)
		for y := band.Min.Y; y < band.Max.Y; y++ {
			swapRows(b.Row(y), b.Row(b.height-1-y), spare)
		}
	})
}

// Curve maps one channel: black goes to Floor and white to Ceiling, and a Gamma above 1 brightens what lies between.
type Curve struct {
	Gamma          float64
	Floor, Ceiling int
}

func (c Curve) table() (table [256]uint8) {
	for i := range table {
		rise := math.Pow(float64(i)/255, 1/c.Gamma)
		if value := rise*float64(c.Ceiling-c.Floor) + float64(c.Floor) + 0.5; value > 0 {
			table[i] = uint8(min(value, 255))
		}
	}
	return table
}

// Gamma is adjustGamma: it maps red, green and blue through their curves, except in transparent pixels.
func (p *Painter) Gamma(c Canvas, curves [3]Curve) image.Rectangle {
	red, green, blue := curves[0].table(), curves[1].table(), curves[2].table()
	area := c.area()
	c.Bitmap.Edit(area)
	p.inBands(area, func(band image.Rectangle, _ *scratch) {
		view := c.Bitmap.View(band)
		if c.Face == FaceAddAlpha {
			p.kernels.Unpremultiply(view, view)
			defer p.kernels.Premultiply(view, view)
		}
		for y := range view.Height {
			row := view.Row(y)
			for i, v := range row {
				if v > ColorMask {
					row[i] = RGBA(red[uint8(v)], green[uint8(v>>8)], blue[uint8(v>>16)], uint8(v>>24))
				}
			}
		}
	})
	return area
}
