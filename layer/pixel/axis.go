package pixel

import "math"

const (
	// weightBits is the precision of a filter's weights.
	weightBits = 14
	// groupTaps is how many source pixels one call of a filter kernel weighs.
	groupTaps = 4
)

// interval is the pixels from start up to end. A destination whose end is before its start is mirrored.
type interval struct{ start, end int }

func (i interval) length() int { return i.end - i.start }

// scaling is one direction of a stretch.
type scaling struct {
	to, from interval
	// drawn is the part of to that the clip leaves, in rising order; readable is what may be sampled.
	drawn, readable interval
}

// covered is how many source pixels make one destination pixel.
func (s *scaling) covered() float64 { return float64(s.from.length()) / float64(s.to.length()) }

// centre is where the centre of the i-th drawn pixel lies among the centres of the source's pixels.
func (s *scaling) centre(i int) float64 {
	return float64(s.from.start) + (float64(s.drawn.start+i-s.to.start)+0.5)*float64(s.from.length())/float64(s.to.length()) - 0.5
}

// axis says which source pixels each drawn pixel of a scaling reads, and their weights.
// Its rows are padded to whole cache lines with copies of the last pixel, as the kernels need.
type axis struct {
	// first is the first of taps consecutive pixels, counted from read.start.
	first []uint32
	taps  int
	sweep
	read interval
	// weights has one row, of the second pixel's share of 256, for FastLinear. For the wider filters
	// it has a row for each two taps, which hold a signed 16-bit weight each.
	weights []uint32
}

func (a *axis) weightRow(pair int) []uint32 { return a.weights[pair*len(a.first):][:len(a.first)] }

func newAxis(k *Kernels, s scaling, sampling Sampling, memory *scratch) axis {
	n := s.drawn.length()
	a := axis{first: memory.row(roundUp(n, linePixels))}
	switch filter := sampling.shape(math.Abs(s.covered())); {
	case filter.weight != nil:
		a.weigh(s, filter, memory)
	case sampling.Filter == Nearest:
		a.taps = 1
		for i := range n {
			a.first[i] = uint32(min(max(int(s.centre(i)+0.5), s.from.start), s.from.end-1))
		}
	default:
		a.taps, a.weights = 2, memory.row(len(a.first))
		for i := range n {
			position := min(max(int(s.centre(i)*256+0.5), s.readable.start<<8), (s.readable.end-1)<<8)
			a.first[i], a.weights[i] = uint32(position>>8), uint32(position&255)
		}
	}
	a.read = interval{int(min(a.first[0], a.first[n-1])), min(int(max(a.first[0], a.first[n-1]))+a.taps, s.readable.end)}
	for i := range n {
		a.first[i] -= uint32(a.read.start)
	}
	repeat(a.first[n:], a.first[n-1])
	a.sweep = k.sweepOf(a.first, 0, max(a.first[0], a.first[n-1]))
	return a
}

// sweep tells a kernel that fetches pixels how many positions a vector spans, and the last at which one may start.
type sweep struct{ span, limit uint32 }

// sweepOf measures positions that have some bits of fraction, and that are used kept from 0 to last.
func (k *Kernels) sweepOf(positions []uint32, fractionBits int, last uint32) sweep {
	var widest int64
	for i, end := range positions[k.lanes-1:] {
		distance := int64(int32(end - positions[i]))
		widest = max(widest, distance, -distance)
	}
	span := uint32(min((widest+1<<fractionBits-1)>>fractionBits, int64(last)))
	return sweep{span, last - span}
}

func repeat(row []uint32, value uint32) {
	for i := range row {
		row[i] = value
	}
}

// weigh fills in a wide filter. Pixels beyond the readable ones count as the nearest of those.
func (a *axis) weigh(s scaling, filter shape, memory *scratch) {
	widen := max(math.Abs(s.covered()), 1)
	radius := filter.radius * widen
	a.taps = roundUp(min(int(math.Ceil(2*radius)), s.readable.length()), groupTaps)
	a.weights = memory.row(a.taps / 2 * len(a.first))
	exact, narrow := make([]float64, a.taps), 1/widen
	for i := range s.drawn.length() {
		centre := s.centre(i)
		start := int(math.Floor(centre-radius)) + 1
		first := min(max(start, s.readable.start), s.readable.end-1)
		last := min(first+a.taps, s.readable.end) - 1
		clear(exact)
		total := 0.0
		for x := start; float64(x) < centre+radius; x++ {
			if distance := math.Abs(float64(x)-centre) * narrow; distance < filter.radius {
				w := filter.weight(distance)
				exact[min(max(x, first), last)-first] += w
				total += w
			}
		}
		a.first[i] = uint32(first)
		a.quantize(i, exact, (1<<weightBits)/total)
	}
}

// quantize rounds the running total of a pixel's weights, so that they add up exactly and flat colour stays flat.
func (a *axis) quantize(i int, exact []float64, scale float64) {
	total, given := 0.0, 0
	next := func(weight float64) uint32 {
		total += weight * scale
		step := int(math.Floor(total+0.5)) - given
		given += step
		return uint32(uint16(step))
	}
	for pair := range a.taps / 2 {
		low := next(exact[2*pair])
		a.weights[pair*len(a.first)+i] = low | next(exact[2*pair+1])<<16
	}
}
