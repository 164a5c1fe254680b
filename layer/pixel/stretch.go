package pixel

import "image"

// StretchCopy is stretchCopy: it scales the rectangle from of source to the rectangle to.
// A negative width or height, as [Rect] makes, mirrors the picture.
func (p *Painter) StretchCopy(c Canvas, to image.Rectangle, source *Bitmap, from image.Rectangle, s Sampling) (image.Rectangle, error) {
	if _, err := c.dest(); err != nil {
		return image.Rectangle{}, err
	}
	return p.stretch(c, to, source, from, s, p.copying(c))
}

// OperateStretch is operateStretch: [Painter.StretchCopy] with a blend.
func (p *Painter) OperateStretch(c Canvas, to image.Rectangle, source *Bitmap, from image.Rectangle, s Sampling, how Blend) (image.Rectangle, error) {
	t, err := p.blending(c, how)
	if err != nil {
		return image.Rectangle{}, err
	}
	return p.stretch(c, to, source, from, s, t)
}

func (p *Painter) stretch(c Canvas, to image.Rectangle, source *Bitmap, from image.Rectangle, s Sampling, t transfer) (image.Rectangle, error) {
	area := to.Canon().Intersect(c.area())
	switch {
	case area.Empty() || from.Empty() || t.invisible():
		return image.Rectangle{}, nil
	case to.Size() == from.Size():
		area, shift := Place(area, to.Min, source.Bounds(), from)
		return p.transfer(c.Bitmap, area, source, shift, t), nil
	case !from.In(source.Bounds()):
		return image.Rectangle{}, ErrSourceRect
	}
	source = source.Share()
	defer source.Release()
	t.edit(c.Bitmap, area)

	readable := s.readable(source, from)
	p.plan.reset()
	z := zoom{
		k: p.kernels, source: source,
		across: newAxis(p.kernels, scaling{horizontal(to), horizontal(from), horizontal(area), horizontal(readable)}, s, &p.plan),
		down:   newAxis(p.kernels, scaling{vertical(to), vertical(from), vertical(area), vertical(readable)}, s, &p.plan),
	}
	width := max(area.Dx(), z.across.read.length())
	work := area.Dy() * max(area.Dx(), width*(z.down.taps-1))
	p.runBands(area, p.bandCount(work, area.Dy()), func(band image.Rectangle, memory *scratch) {
		spare, sums := memory.row(band.Dx()), memory.row(4*roundUp(width, linePixels))
		// Taps of weight 0 may lie past the columns that are read.
		between := memory.row(z.across.read.length() + z.across.taps)[:z.across.read.length()]
		for y := band.Min.Y; y < band.Max.Y; y++ {
			row := c.Bitmap.span(band, y)
			z.row(t.staging(row, spare), y-area.Min.Y, between, sums)
			t.commit(row, spare)
		}
	})
	return area, nil
}

func horizontal(r image.Rectangle) interval { return interval{r.Min.X, r.Max.X} }

func vertical(r image.Rectangle) interval { return interval{r.Min.Y, r.Max.Y} }

func (s Sampling) readable(source *Bitmap, from image.Rectangle) image.Rectangle {
	if s.ReadOutside {
		return source.Bounds()
	}
	return from
}

// zoom resamples first down the source, into a row that stays in the cache, and then across that row.
type zoom struct {
	k            *Kernels
	source       *Bitmap
	across, down axis
}

// sourceRow returns the columns that are read, of one tap of the i-th drawn row.
func (z *zoom) sourceRow(i, tap int) []uint32 {
	y := min(z.down.read.start+int(z.down.first[i])+tap, z.down.read.end-1)
	return z.source.pix[y*z.source.stride+z.across.read.start:][:z.across.read.length()]
}

func (z *zoom) row(dst []uint32, i int, between, sums []uint32) {
	switch z.down.taps {
	case 1:
		z.k.pickColumns(len(dst), dst, z.sourceRow(i, 0), z.across.first, z.across.span, z.across.limit)
	case 2:
		z.k.Crossfade(DestOpaque).Row(between, z.sourceRow(i, 0), z.sourceRow(i, 1), z.down.weights[i]-z.down.weights[i]>>7)
		z.k.mixColumns(len(dst), dst, between[:len(between)+1], z.across.first, z.across.span, z.across.limit, z.across.weights)
	default:
		z.filterDown(between, i, sums)
		z.filterAcross(dst, between[:cap(between)], sums)
	}
}

func (z *zoom) filterDown(dst []uint32, i int, sums []uint32) {
	pitch := roundUp(len(dst), linePixels)
	for tap := 0; tap < z.down.taps; tap += groupTaps {
		a, b, c, d := z.sourceRow(i, tap), z.sourceRow(i, tap+1), z.sourceRow(i, tap+2), z.sourceRow(i, tap+3)
		ab, cd := z.down.weightRow(tap / 2)[i], z.down.weightRow(tap/2 + 1)[i]
		if z.down.taps == groupTaps {
			z.k.filterRows(len(dst), dst, a, b, c, d, ab, cd)
			return
		}
		if tap == 0 {
			clear(sums[:4*pitch])
		}
		z.k.filterMoreRows(len(dst), dst, a, b, c, d, ab, cd, sums, pitch)
	}
}

func (z *zoom) filterAcross(dst, src, sums []uint32) {
	a, pitch := &z.across, roundUp(len(dst), linePixels)
	if a.taps == groupTaps {
		z.k.filterColumns(len(dst), dst, src, a.first, a.span, a.limit, a.weightRow(0), a.weightRow(1))
		return
	}
	clear(sums[:4*pitch])
	for tap := 0; tap < a.taps; tap += groupTaps {
		z.k.filterMoreColumns(len(dst), dst, src[tap:], a.first, a.span, a.limit, a.weightRow(tap/2), a.weightRow(tap/2+1), sums, pitch)
	}
}
