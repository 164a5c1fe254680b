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

// coordinate is one coordinate of the source, counted from the source rectangle, as a linear function of the destination.
type coordinate struct {
	origin, perColumn, perRow float64
	// size is that of the source rectangle.
	size float64

	// margin is how far the readable pixels begin before the rectangle, less any rounding offset.
	margin float64
	// last is the position of the last readable pixel, and offsets that of each column from a row's first.
	last    uint32
	offsets []uint32
}

func (c *coordinate) at(x, y int) float64 {
	return c.origin + c.perColumn*float64(x) + c.perRow*float64(y)
}

// edgeSlack settles, whatever the rounding, which side a pixel centre on the very edge belongs to.
const edgeSlack = 1e-7

// narrow cuts columns down to those of a row whose centres fall inside the source.
func (c *coordinate) narrow(columns interval, y int) interval {
	start := c.at(0, y)
	if c.perColumn == 0 {
		if start < -0.5-edgeSlack || start >= c.size-0.5-edgeSlack {
			columns.end = columns.start
		}
		return columns
	}
	enter, leave := (-0.5-start)/c.perColumn, (c.size-0.5-start)/c.perColumn
	if enter > leave {
		enter, leave = leave, enter
	}
	return interval{columns.ceiling(enter), columns.ceiling(leave)}
}

// ceiling is the first pixel at or after a position, kept within the interval.
func (i interval) ceiling(position float64) int {
	if position > float64(i.end) {
		return i.end
	}
	if position > float64(i.start) {
		return int(math.Ceil(position - edgeSlack))
	}
	return i.start
}

func (c *coordinate) prepare(from, readable interval, filter Filter, width int, memory *scratch) {
	c.margin, c.last = float64(from.start-readable.start), uint32(readable.length()-1)<<positionBits
	if filter == Nearest {
		c.margin += 0.5
	} else {
		c.margin += 0.5 / 256
	}
	c.offsets = memory.row(roundUp(width, linePixels))
	for x := range c.offsets {
		c.offsets[x] = position(c.perColumn * float64(x))
	}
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

// warp is an affine transform turned round, to find the source of each destination pixel.
type warp struct {
	u, v coordinate
}

// newWarp reports false if the matrix flattens the picture or is not finite.
func newWarp(m Matrix, size image.Point) (warp, bool) {
	det := m.A*m.D - m.B*m.C
	w := warp{
		u: coordinate{origin: (m.C*m.Y - m.D*m.X) / det, perColumn: m.D / det, perRow: -m.C / det, size: float64(size.X)},
		v: coordinate{origin: (m.B*m.X - m.A*m.Y) / det, perColumn: -m.B / det, perRow: m.A / det, size: float64(size.Y)},
	}
	probe := w.u.at(MaxSide, MaxSide) + w.v.at(MaxSide, MaxSide) + det
	return w, !math.IsNaN(probe) && !math.IsInf(probe, 0)
}

// columns returns those of a row that the picture covers.
func (w *warp) columns(area image.Rectangle, y int) interval {
	return w.v.narrow(w.u.narrow(horizontal(area), y), y)
}

// sample fills a span that starts at a point, from the readable pixels.
func (w *warp) sample(k *Kernels, dst []uint32, x, y int, src View, filter Filter) {
	u, v := &w.u, &w.v
	startU, startV, stride := position(u.at(x, y)+u.margin), position(v.at(x, y)+v.margin), uint32(src.Stride)
	if filter == Nearest {
		k.warpNearest(len(dst), dst, src.Pix, u.offsets, startU, u.last, v.offsets, startV, v.last, stride)
		return
	}
	pix := src.Pix[:cap(src.Pix)]
	k.warpLinear(len(dst), dst, pix, u.offsets, startU, u.last, v.offsets, startV, v.last, stride, pix[stride:])
}

// reach is a rectangle around everything that a matrix draws in an area.
func reach(m Matrix, size image.Point, area image.Rectangle) image.Rectangle {
	extent := func(within interval, origin, perColumn, perRow float64) interval {
		across, down := perColumn*float64(size.X), perRow*float64(size.Y)
		corner := origin - (perColumn+perRow)/2
		return interval{within.ceiling(corner + min(across, 0) + min(down, 0)), within.ceiling(corner + max(across, 0) + max(down, 0))}
	}
	x, y := extent(horizontal(area), m.X, m.A, m.C), extent(vertical(area), m.Y, m.B, m.D)
	return image.Rect(x.start, y.start, x.end, y.end)
}
