// Package damage records which parts of a frame must be drawn again.
package damage

import (
	"image"
	"math/bits"
)

const (
	// columns is the number of tiles across a frame, so that a row of tiles is one word.
	columns = 64
	// tileHeight and minTileWidth are in pixels; the width is a cache line.
	tileHeight   = 16
	minTileWidth = 16
	// maxRects bounds what Take returns, as each rectangle costs an upload.
	maxRects = 64
)

// Map is a set of damaged tiles. Adding to it takes the same time however much it holds.
type Map struct {
	bounds    image.Rectangle
	tileWidth int
	rows      []uint64
	// extent bounds the damage to the pixel, so that a lone change is not rounded to tiles.
	extent image.Rectangle
	full   bool
	rects  []image.Rectangle
}

// Reset sets the size of the frame and damages all of it.
func (m *Map) Reset(size image.Point) {
	m.bounds = image.Rectangle{Max: size}
	m.tileWidth = (size.X/(columns*minTileWidth) + 1) * minTileWidth
	m.rows = append(m.rows[:0], make([]uint64, (size.Y+tileHeight-1)/tileHeight)...)
	m.extent, m.full = image.Rectangle{}, false
	m.Add(m.bounds)
}

// Empty reports whether nothing is damaged.
func (m *Map) Empty() bool { return m.extent.Empty() }

// Add damages a rectangle.
func (m *Map) Add(r image.Rectangle) {
	if r = r.Intersect(m.bounds); m.full || r.Empty() {
		return
	}
	m.extent = m.extent.Union(r)
	m.full = r == m.bounds
	tiles := span(r.Min.X/m.tileWidth, (r.Max.X-1)/m.tileWidth+1)
	for y := r.Min.Y / tileHeight; y <= (r.Max.Y-1)/tileHeight; y++ {
		m.rows[y] |= tiles
	}
}

// Take empties the map and returns disjoint rectangles that cover what it held, valid until the next call.
func (m *Map) Take() []image.Rectangle {
	for group := 1; ; group *= 2 {
		if m.collect(); len(m.rects) <= maxRects {
			break
		}
		m.coarsen(group)
	}
	clear(m.rows)
	m.extent, m.full = image.Rectangle{}, false
	return m.rects
}

// collect makes a rectangle of each run of tiles, as tall as the rows that are alike.
func (m *Map) collect() {
	m.rects = m.rects[:0]
	for top := 0; top < len(m.rows); {
		row, bottom := m.rows[top], top+1
		for bottom < len(m.rows) && m.rows[bottom] == row {
			bottom++
		}
		for row != 0 {
			left := bits.TrailingZeros64(row)
			right := left + bits.TrailingZeros64(^(row >> left))
			row &^= span(left, right)
			r := image.Rect(left*m.tileWidth, top*tileHeight, right*m.tileWidth, bottom*tileHeight)
			if r = r.Intersect(m.extent); !r.Empty() {
				m.rects = append(m.rects, r)
			}
		}
		top = bottom
	}
}

// coarsen replaces each group of rows with the one run that bounds their damage.
func (m *Map) coarsen(group int) {
	for top := 0; top < len(m.rows); top += group {
		rows := m.rows[top:min(top+group, len(m.rows))]
		var union uint64
		for _, row := range rows {
			union |= row
		}
		if union == 0 {
			continue
		}
		for i := range rows {
			rows[i] = span(bits.TrailingZeros64(union), bits.Len64(union))
		}
	}
}

// span returns a word with the bits from left up to right set.
func span(left, right int) uint64 { return (1<<(right-left) - 1) << left }
