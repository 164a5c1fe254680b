package pixel

import (
	"image"
	"math"
)

// positionBits is the precision of a source position. Any bitmap's fit in 30 bits, so two can be added.
const positionBits = 14

const (
	positionUnit  = 1 << positionBits
	positionLimit = 1<<30 - 1
)

// steepTile is how much of a steep line is best read before going on to the next, which needs the same cache lines.
const steepTile = 128

// linesAhead is how far ahead other lines are prefetched. Steep ones prefetch the next tile.
const linesAhead = 16

// Sampler reads pixels along parallel lines through a bitmap. Once aimed, several goroutines may use it at once.
type Sampler struct {
	kernels *Kernels
	smooth  bool
	// within is what may be read. A point outside it counts as the nearest inside.
	within image.Rectangle
	u, v   stepping
	tile   int
	// ahead leads from a pixel of a line to one that a later line will need. It differs from one line to the
	// next, so that one prefetch for each vector reaches every row that a steep line crosses.
	ahead [linePixels]image.Point
}

// stepping is how one coordinate changes along a line.
type stepping struct {
	// last is the position of the last readable pixel, and offsets that of each step from a line's start.
	last    uint32
	offsets []uint32
	sweep
}

func (s *stepping) aim(k *Kernels, size int, step float64, length int) {
	// A read may start at any step, and takes whole vectors.
	length = max(length, 1) + linePixels
	if cap(s.offsets) < length {
		s.offsets = AlignedRow(length)
	}
	s.last, s.offsets = uint32(size-1)<<positionBits, s.offsets[:length]
	for i := range s.offsets {
		s.offsets[i] = position(step * float64(i))
	}
	s.sweep = k.sweepOf(s.offsets, positionBits, uint32(size-1))
}

func position(pixels float64) uint32 {
	switch units := pixels * positionUnit; {
	case units > positionLimit:
		return positionLimit
	case units > -positionLimit:
		return uint32(int32(math.Floor(units + 0.5)))
	}
	return uint32(1<<32 - positionLimit)
}

// Step is a distance in the bitmap that is sampled.
type Step struct{ X, Y float64 }

// Aim readies the sampler for lines of up to so many steps along, each a step across from the one before,
// within a rectangle that is not empty. It takes any filter but Nearest as FastLinear.
func (s *Sampler) Aim(k *Kernels, within image.Rectangle, filter Filter, along, across Step, length int) {
	s.kernels, s.within, s.smooth = k, within, filter != Nearest
	s.u.aim(k, within.Dx(), along.X, length)
	s.v.aim(k, within.Dy(), along.Y, length)
	lead := Step{across.X * linesAhead, across.Y * linesAhead}
	if s.tile = MaxSide; math.Abs(along.Y)*linePixels > 2 {
		s.tile, lead = steepTile, Step{along.X * steepTile, along.Y * steepTile}
	}
	for i := range s.ahead {
		lane := float64(i * 7 % linePixels)
		s.ahead[i] = image.Pt(int(lead.X+along.X*lane), int(lead.Y+along.Y*lane))
	}
}

// TileWidth is how many steps of each line are best read before going on to the next.
func (s *Sampler) TileWidth() int { return max(s.tile, steepTile) }

// Line is where a line starts.
type Line struct{ u, v, number uint32 }

// Line returns the n-th line, from a point of the bitmap, where the centres of pixels are whole numbers.
func (s *Sampler) Line(n int, x, y float64) Line {
	rounding := 0.5
	if s.smooth {
		rounding /= 256
	}
	return Line{position(x - float64(s.within.Min.X) + rounding), position(y - float64(s.within.Min.Y) + rounding), uint32(n)}
}

// Read fills dst with the pixels along a line, from one of its steps on.
func (s *Sampler) Read(dst []uint32, source *Bitmap, line Line, step int) {
	u, v, stride := &s.u, &s.v, source.stride
	_ = source.Row(s.within.Max.Y - 1)[s.within.Max.X-1]
	pix := source.pix[s.within.Min.Y*stride+s.within.Min.X : cap(source.pix)]
	across, down := u.offsets[step:step+len(dst)], v.offsets[step:step+len(dst)]
	lead := s.ahead[line.number%linePixels]
	ahead := uint32(lead.Y*stride + lead.X)
	if s.smooth {
		s.kernels.warpLinear(len(dst), dst, pix, across, line.u, u.last, down, line.v, v.last, uint32(stride), ahead, pix[stride:], u.span, u.limit, v.span, v.limit)
	} else {
		s.kernels.warpNearest(len(dst), dst, pix, across, line.u, u.last, down, line.v, v.last, uint32(stride), ahead, u.span, u.limit, v.span, v.limit)
	}
}
