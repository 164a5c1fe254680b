package pixel

import "image"

// Blend is how a source is laid on a canvas.
type Blend struct {
	Mode Mode
	// Opacity is from 0 to 255; anything beyond counts as the nearer of those.
	Opacity int
}

// transfer is how source rows reach a canvas. The zero value replaces whole pixels.
type transfer struct {
	blend    Blender
	argument uint32
}

func (t transfer) replaces() bool { return t.blend.run == nil }

func (t transfer) invisible() bool { return !t.replaces() && t.argument == 0 }

// edit readies an area of a bitmap for the transfer.
func (t transfer) edit(b *Bitmap, area image.Rectangle) {
	if t.replaces() {
		b.Overwrite(area)
	} else {
		b.Edit(area)
	}
}

func (t transfer) apply(k *Kernels, dst, src View) {
	if t.replaces() {
		k.Copy(dst, src)
	} else {
		t.blend.Block(dst, dst, src, t.argument)
	}
}

// staging is where a resampler puts the source pixels for a row, before calling commit.
func (t transfer) staging(row, spare []uint32) []uint32 {
	if t.replaces() {
		return row
	}
	return spare[:len(row)]
}

func (t transfer) commit(row, spare []uint32) {
	if !t.replaces() {
		t.blend.Row(row, row, spare, t.argument)
	}
}

func (p *Painter) copying(c Canvas) transfer {
	if channels := c.channels(); channels != AlphaMask|ColorMask {
		return transfer{Blender{run: p.kernels.merge}, channels}
	}
	return transfer{}
}

func (p *Painter) blending(c Canvas, how Blend) (transfer, error) {
	if !how.Mode.Valid() {
		return transfer{}, ErrMode
	}
	dest, err := c.dest()
	if err != nil && how.Mode.ComposesAlpha() {
		return transfer{}, err
	}
	if how.Mode == Opaque && how.Opacity >= 255 && c.Face == FaceOpaque {
		return p.copying(c), nil
	}
	return transfer{p.kernels.Blend(how.Mode, dest), level(how.Opacity)}, nil
}

// Copy is copyRect: it puts the channels that the face selects, from a rectangle of source, at a point.
// As in every operation, the source may be the canvas's own bitmap.
func (p *Painter) Copy(c Canvas, at image.Point, source *Bitmap, from image.Rectangle) image.Rectangle {
	area, shift := Place(c.area(), at, source.Bounds(), from)
	return p.transfer(c.Bitmap, area, source, shift, p.copying(c))
}

// Operate is operateRect: it blends a rectangle of source at a point.
func (p *Painter) Operate(c Canvas, at image.Point, source *Bitmap, from image.Rectangle, how Blend) (image.Rectangle, error) {
	area, shift := Place(c.area(), at, source.Bounds(), from)
	if area.Empty() {
		return area, nil
	}
	t, err := p.blending(c, how)
	if err != nil {
		return image.Rectangle{}, err
	}
	return p.transfer(c.Bitmap, area, source, shift, t), nil
}

func (p *Painter) transfer(b *Bitmap, area image.Rectangle, source *Bitmap, shift image.Point, t transfer) image.Rectangle {
	if area.Empty() || t.invisible() {
		return image.Rectangle{}
	}
	if t.replaces() && area == b.Bounds() && area == source.Bounds() {
		b.Assign(source)
		return area
	}
	t.edit(b, area)
	if b == source && area.Overlaps(area.Add(shift)) {
		p.scroll(b, area, shift, t)
		return area
	}
	p.inBands(area, func(band image.Rectangle, _ *scratch) {
		t.apply(p.kernels, b.View(band), source.View(band.Add(shift)))
	})
	return area
}

// scroll is a transfer between overlapping areas of one bitmap. It reads each row before writing it.
func (p *Painter) scroll(b *Bitmap, area image.Rectangle, shift image.Point, t transfer) {
	if shift.Y == 0 {
		p.inBands(area, func(band image.Rectangle, s *scratch) {
			spare := s.row(band.Dx())
			for y := band.Min.Y; y < band.Max.Y; y++ {
				row := b.span(band, y)
				copy(t.staging(row, spare), b.span(band.Add(shift), y))
				t.commit(row, spare)
			}
		})
		return
	}
	// A kernel works downwards, so it may read rows below those that it writes, but none that it has written.
	step := area.Dy()
	if shift.Y < 0 {
		step = -shift.Y
	}
	for part := area; part.Max.Y > area.Min.Y; part.Max.Y -= step {
		part.Min.Y = max(part.Max.Y-step, area.Min.Y)
		t.apply(p.kernels, b.View(part), b.View(part.Add(shift)))
	}
}

// Resize gives a bitmap another size. It keeps the top left content and fills any new area with a pixel.
func (p *Painter) Resize(b *Bitmap, width, height int, fill uint32) error {
	if width == b.width && height == b.height {
		return nil
	}
	resized, err := New(width, height)
	if err != nil {
		return err
	}
	c := Whole(resized)
	p.Copy(c, image.Point{}, b, b.Bounds())
	if fill != 0 {
		p.Fill(c, Rect(b.width, 0, width, b.height), fill)
		p.Fill(c, Rect(0, b.height, width, height), fill)
	}
	b.become(resized)
	return nil
}
