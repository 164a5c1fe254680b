package pixel

import (
	"image"
	"math"
	"slices"
)

func (p *Painter) mapArea(b *Bitmap, area image.Rectangle, change Blender, argument uint32) image.Rectangle {
	if !area.Empty() {
		b.Edit(area)
		p.inBands(area, func(band image.Rectangle, _ *scratch) {
			view := b.View(band)
			change.Block(view, view, view, argument)
		})
	}
	return area
}

// Gray is doGrayScale: it replaces colour by its luminance, on any face.
func (p *Painter) Gray(c Canvas) image.Rectangle {
	return p.mapArea(c.Bitmap, c.area(), Blender{run: p.kernels.gray}, 0)
}

// Premultiply converts a whole bitmap from straight to premultiplied alpha.
func (p *Painter) Premultiply(b *Bitmap) {
	p.mapArea(b, b.Bounds(), Blender{run: p.kernels.premultiply}, 0)
}

// Unpremultiply converts a whole bitmap from premultiplied to straight alpha.
func (p *Painter) Unpremultiply(b *Bitmap) {
	p.mapArea(b, b.Bounds(), Blender{run: p.kernels.unpremultiply}, 0)
}

// ColorKey makes the pixels of one colour transparent, and all others opaque.
func (p *Painter) ColorKey(b *Bitmap, key uint32) {
	p.mapArea(b, b.Bounds(), Blender{run: p.kernels.colorKey}, key&ColorMask)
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
	side := b.width / 2 &^ (linePixels - 1)
	p.inBands(b.Bounds(), func(band image.Rectangle, _ *scratch) {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			row := b.Row(y)
			p.kernels.swapMirrored(side, row[:side], row[b.width-side:])
			slices.Reverse(row[side : b.width-side])
		}
	})
}

// FlipUD turns a whole bitmap upside down.
func (p *Painter) FlipUD(b *Bitmap) {
	b.Edit(b.Bounds())
	p.inBands(Rect(0, 0, b.width, b.height/2), func(band image.Rectangle, _ *scratch) {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			p.kernels.swap(b.width, b.Row(y), b.Row(b.height-1-y))
		}
	})
}

// Curve maps one channel: black goes to Floor and white to Ceiling, and a Gamma above 1 brightens what lies between.
type Curve struct {
	Gamma          float64
	Floor, Ceiling int
}

func (c Curve) fill(table []uint8) {
	for i := range 256 {
		rise := float64(i) / 255
		if c.Gamma != 1 && i < 255 {
			rise = math.Exp(math.Log(rise) / c.Gamma)
		}
		table[i] = 0
		if value := rise*float64(c.Ceiling-c.Floor) + float64(c.Floor) + 0.5; value > 0 {
			table[i] = uint8(min(value, 255))
		}
	}
}

// gammaTable is the table of the last curves used, which a fade or a batch of pictures tends to use again.
type gammaTable struct {
	curves [3]Curve
	levels [3*256 + lookupSlack]uint8
}

// Gamma is adjustGamma: it maps red, green and blue through their curves, except in transparent pixels.
func (p *Painter) Gamma(c Canvas, curves [3]Curve) image.Rectangle {
	table := &p.gamma
	for i, curve := range curves {
		if curve != table.curves[i] {
			curve.fill(table.levels[256*i:])
		}
	}
	table.curves = curves
	change := Blender{p.kernels.gamma, &table.levels[0]}
	if c.Face == FaceAddAlpha {
		change.run = p.kernels.gammaAddAlpha
	}
	return p.mapArea(c.Bitmap, c.area(), change, 0)
}
