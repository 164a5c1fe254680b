package pixel

import (
	"image"
	"math"
)

// coordinate is one coordinate of the source, counted from the source rectangle, as a linear function of the destination.
type coordinate struct {
	origin, perColumn, perRow float64
	// size is that of the source rectangle.
	size            float64
	columnsPerPixel float64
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
	enter, leave := (-0.5-start)*c.columnsPerPixel, (c.size-0.5-start)*c.columnsPerPixel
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
	w.u.columnsPerPixel, w.v.columnsPerPixel = 1/w.u.perColumn, 1/w.v.perColumn
	probe := w.u.at(MaxSide, MaxSide) + w.v.at(MaxSide, MaxSide) + det
	return w, !math.IsNaN(probe) && !math.IsInf(probe, 0)
}

// columns returns those of a row that the picture covers.
func (w *warp) columns(area image.Rectangle, y int) interval {
	return w.v.narrow(w.u.narrow(horizontal(area), y), y)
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
