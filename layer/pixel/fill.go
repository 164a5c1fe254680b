package pixel

import "image"

// Fill is fillRect: it sets the channels that the face selects. On FaceMask those come from color's alpha.
func (p *Painter) Fill(c Canvas, area image.Rectangle, color uint32) image.Rectangle {
	area = area.Intersect(c.area())
	if area.Empty() {
		return area
	}
	if channels := c.channels(); channels != AlphaMask|ColorMask {
		p.blendSolid(c.Bitmap, area, Blender{run: p.kernels.merge}.Block, color, channels)
		return area
	}
	c.Bitmap.Overwrite(area)
	p.inBands(area, func(band image.Rectangle, _ *scratch) { p.kernels.Fill(c.Bitmap.View(band), color) })
	return area
}

// Color is colorRect: it paints a colour at an opacity up to 255. A negative opacity erases FaceAlpha.
// FaceOpaque always keeps alpha, and on FaceMask it is [Painter.Fill].
func (p *Painter) Color(c Canvas, area image.Rectangle, color uint32, opacity int) (image.Rectangle, error) {
	area = area.Intersect(c.area())
	if area.Empty() || c.Face == FaceMask {
		return p.Fill(c, area, color), nil
	}
	c.HoldAlpha = true
	dest, err := c.dest()
	switch {
	case err != nil:
		return image.Rectangle{}, err
	case opacity >= 255:
		p.Fill(c, area, color|AlphaMask)
	case opacity > 0:
		p.blendSolid(c.Bitmap, area, p.kernels.Blend(Alpha, dest).Block, color|AlphaMask, uint32(opacity))
	case opacity < 0 && dest == DestAlpha:
		p.mapArea(c.Bitmap, area, Blender{run: p.kernels.erase}, level(-opacity))
	case opacity < 0 && dest == DestAddAlpha:
		return image.Rectangle{}, ErrNegativeOpacity
	}
	return area, nil
}

// level limits a number to the range of a channel.
func level(n int) uint32 { return uint32(min(max(n, 0), 255)) }

func (p *Painter) blendSolid(b *Bitmap, area image.Rectangle, blend func(dst, under, over View, argument uint32), color, argument uint32) {
	b.Edit(area)
	p.inBands(area, func(band image.Rectangle, s *scratch) {
		dst, solid := b.View(band), RowView(s.row(band.Dx()))
		p.kernels.Fill(solid, color)
		blend(dst, dst, solid, argument)
	})
}
