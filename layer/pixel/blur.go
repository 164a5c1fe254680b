package pixel

import "image"

// narrowBox is the longest side of a box whose sums fit in 16 bits.
const narrowBox = 255

// BoxBlur is doBoxBlur: each pixel becomes the mean of those within the radii that lie inside the bitmap.
// On FaceAlpha colour is weighted by alpha. A radius counts by its size, whatever its sign.
func (p *Painter) BoxBlur(c Canvas, radiusX, radiusY int) (image.Rectangle, error) {
	area, b := c.area(), c.Bitmap
	radius := image.Pt(min(max(radiusX, -radiusX, 0), b.width-1), min(max(radiusY, -radiusY, 0), b.height-1))
	if area.Empty() || radius == (image.Point{}) {
		return image.Rectangle{}, nil
	}
	b.Edit(area)
	p.plan.reset()
	job := blur{k: p.kernels, bitmap: b, area: area, radius: radius, weighted: c.Face == FaceAlpha}
	job.prepare(&p.plan)

	// Each band starts by summing a box's height of rows, so there are few of them.
	bands := p.bandCount(area.Dx()*area.Dy(), min(area.Dy()/(2*radius.Y+1), 2*p.pool.Threads()))
	job.keepBorders(bands, &p.plan)
	p.runBands(area, bands, job.band)
	return area, nil
}

// blur works in place, down each band: a row is overwritten only after it has entered the box.
type blur struct {
	k        *Kernels
	bitmap   *Bitmap
	area     image.Rectangle
	radius   image.Point
	weighted bool

	// read is the area together with what its boxes reach.
	read     image.Rectangle
	wide     bool
	divisors []uint32
	// borders holds, for each row of read that a band needs while another overwrites it, a copy.
	borders [][]uint32
}

func (b *blur) prepare(memory *scratch) {
	b.read = image.Rectangle{b.area.Min.Sub(b.radius), b.area.Max.Add(b.radius)}.Intersect(b.bitmap.Bounds())
	b.wide = 2*max(b.radius.X, b.radius.Y)+1 > narrowBox
	b.divisors = memory.row(b.area.Dx())
	count, divisor := 0, uint32(0)
	for i := range b.divisors {
		if n := inReach(b.area.Min.X+i, b.radius.X, b.bitmap.width); n != count {
			count, divisor = n, b.divisor(n)
		}
		b.divisors[i] = divisor
	}
}

// inReach counts the pixels within a radius of one, on a line of some length.
func inReach(at, radius, length int) int { return min(at+radius+1, length) - max(at-radius, 0) }

// divisor encodes a count for the kernels: as it is for wide sums, and else as a bias and a reciprocal.
func (b *blur) divisor(count int) uint32 {
	switch {
	case b.wide:
		return uint32(count)
	case count == 1:
		return 1 | 0xffff<<16
	}
	return uint32(count/2 | (1<<16+count/2)/count<<16)
}

func (b *blur) keepBorders(bands int, memory *scratch) {
	if bands > 1 {
		b.borders = make([][]uint32, b.read.Dy())
	}
	for part := 1; part < bands; part++ {
		border := bandOf(b.area, part, bands).Min.Y
		for y := border - b.radius.Y; y < border+b.radius.Y; y++ {
			b.borders[y-b.read.Min.Y] = append(memory.row(b.read.Dx())[:0], b.bitmap.span(b.read, y)...)
		}
	}
}

// original returns a row as it was before the blur, in the form in which it is summed. It may use spare.
func (b *blur) original(y int, band image.Rectangle, spare []uint32) []uint32 {
	if y >= b.read.Max.Y {
		clear(spare)
		return spare
	}
	row := b.bitmap.span(b.read, y)
	if (y < band.Min.Y || y >= band.Max.Y) && b.borders != nil && b.borders[y-b.read.Min.Y] != nil {
		row = b.borders[y-b.read.Min.Y]
	}
	if !b.weighted {
		return row
	}
	b.k.Premultiply(RowView(spare), RowView(row))
	return spare
}

func (b *blur) band(band image.Rectangle, memory *scratch) {
	down, across, planes := b.k.blurDown, b.k.blurAcross, 2
	if b.wide {
		down, across, planes = b.k.blurFarDown, b.k.blurFarAcross, 4
	}
	// A row of totals has zeros before it and copies of its last after it, for the boxes that overhang.
	width, boxRows := b.read.Dx(), 2*b.radius.Y+1
	lead, rowPitch := roundUp(b.radius.X+1, linePixels), roundUp(width, linePixels)
	pitch := rowPitch + 2*lead
	sums, totals, box, spare := memory.zeros(planes*pitch), memory.zeros(planes*pitch), memory.zeros(boxRows*rowPitch), memory.row(width)
	first := lead + b.area.Min.X - b.read.Min.X

	for entering := max(band.Min.Y-b.radius.Y, 0); entering < band.Max.Y+b.radius.Y; entering++ {
		y := entering - b.radius.Y
		divisor := b.divisor(inReach(max(y, 0), b.radius.Y, b.bitmap.height))
		down(width, b.original(entering, band, spare), box[entering%boxRows*rowPitch:], sums, pitch, totals[lead:], divisor)
		if y < band.Min.Y {
			continue
		}
		for plane := range planes {
			end := totals[plane*pitch+lead+width-1:]
			repeat(end[1:][:b.radius.X], end[0])
		}
		row := b.bitmap.span(band, y)
		across(len(row), row, totals[first-b.radius.X-1:], pitch, totals[first+b.radius.X:], b.divisors)
		if b.weighted {
			b.k.Unpremultiply(RowView(row), RowView(row))
		}
	}
}
