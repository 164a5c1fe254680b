package pixel

import (
	"errors"
	"image"
)

// The ways in which a drawing call is refused.
var (
	ErrFace            = errors.New("this operation cannot draw on the current face")
	ErrMode            = errors.New("unknown blend mode")
	ErrNegativeOpacity = errors.New("negative opacity is not supported on this face")
	ErrSourceRect      = errors.New("the source rectangle reaches outside the image")
)

// Canvas is a bitmap together with the settings that drawing on it obeys.
type Canvas struct {
	Bitmap *Bitmap
	// Clip limits what is written. It may reach outside the bitmap.
	Clip image.Rectangle
	Face Face
	// HoldAlpha keeps alpha when drawing on FaceOpaque.
	HoldAlpha bool
}

// Whole returns a canvas that covers a bitmap on FaceAlpha, where fills and copies replace whole pixels.
func Whole(b *Bitmap) Canvas { return Canvas{Bitmap: b, Clip: b.Bounds()} }

// area is everything that may be written.
func (c Canvas) area() image.Rectangle { return c.Clip.Intersect(c.Bitmap.Bounds()) }

// dest is the kind of destination for blends that compose alpha, if the face allows them.
func (c Canvas) dest() (Dest, error) {
	switch {
	case c.Face == FaceAlpha:
		return DestAlpha, nil
	case c.Face == FaceAddAlpha:
		return DestAddAlpha, nil
	case c.Face != FaceOpaque:
		return 0, ErrFace
	case c.HoldAlpha:
		return DestHoldAlpha, nil
	}
	return DestOpaque, nil
}

// channels is the part of a pixel that fills and copies replace.
func (c Canvas) channels() uint32 {
	switch {
	case c.Face == FaceMask:
		return AlphaMask
	case c.Face == FaceOpaque && c.HoldAlpha:
		return ColorMask
	}
	return AlphaMask | ColorMask
}

// Painter draws on bitmaps, one call at a time. A drawing call returns the rectangle that it may have changed.
type Painter struct {
	kernels *Kernels
	pool    *Pool
	bands   bands
	// plan holds the tables that all the bands of one call read.
	plan    scratch
	sampler Sampler
	gamma   gammaTable
}

// NewPainter returns a painter that spreads large operations over a pool, which may be nil.
func NewPainter(kernels *Kernels, pool *Pool) *Painter { return &Painter{kernels: kernels, pool: pool} }

// Kernels returns the row functions that the painter uses.
func (p *Painter) Kernels() *Kernels { return p.kernels }

// Pool returns the painter's threads.
func (p *Painter) Pool() *Pool { return p.pool }

// bandPixels is the least work worth handing to another thread.
const bandPixels = 16 << 10

// bandsPerThread trades the cost of starting a band against the wait for the last one.
const bandsPerThread = 8

// bands is the job of drawing an area in horizontal bands.
type bands struct {
	area    image.Rectangle
	count   int
	draw    func(band image.Rectangle, s *scratch)
	scratch []*scratch
}

func (b *bands) Do(part, worker int) {
	b.scratch[worker].reset()
	b.draw(bandOf(b.area, part, b.count), b.scratch[worker])
}

func bandOf(area image.Rectangle, part, count int) image.Rectangle {
	top, height := area.Min.Y, area.Dy()
	area.Min.Y, area.Max.Y = top+height*part/count, top+height*(part+1)/count
	return area
}

// inBands calls draw for bands that together cover an area, on several threads if it is large.
func (p *Painter) inBands(area image.Rectangle, draw func(band image.Rectangle, s *scratch)) {
	if !area.Empty() {
		p.runBands(area, p.bandCount(area.Dx()*area.Dy(), area.Dy()), draw)
	}
}

// bandCount is how many bands, up to a limit, the work on so many pixels is best done in.
func (p *Painter) bandCount(pixels, limit int) int {
	threads := p.pool.Threads()
	if threads == 1 {
		return 1
	}
	return max(1, min(pixels/bandPixels, limit, threads*bandsPerThread))
}

func (p *Painter) runBands(area image.Rectangle, count int, draw func(band image.Rectangle, s *scratch)) {
	b := &p.bands
	for len(b.scratch) < p.pool.Threads() {
		b.scratch = append(b.scratch, new(scratch))
	}
	b.area, b.draw, b.count = area, draw, count
	p.pool.Run(count, b)
	b.draw = nil
}

// keptScratch is the most temporary memory, in words, that a worker holds on to between calls.
const keptScratch = 1 << 20

// scratch hands out temporary memory, which is good until the next reset.
type scratch struct {
	block []uint32
	used  int
}

func (s *scratch) reset() { s.used = 0 }

// row returns n aligned words with any content. Like those of [AlignedRow], they may be read past their end.
func (s *scratch) row(n int) []uint32 {
	size := roundUp(n, linePixels)
	if size > keptScratch {
		return AlignedRow(n)
	}
	if s.used+size > len(s.block) {
		s.block, s.used = AlignedRow(min(2*(len(s.block)+size), keptScratch)), 0
	}
	s.used += size
	return s.block[s.used-size:][:n]
}

func (s *scratch) zeros(n int) []uint32 {
	row := s.row(n)
	clear(row)
	return row
}
