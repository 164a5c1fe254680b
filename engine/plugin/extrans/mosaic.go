package extrans

import (
	"image"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

const smallestTile = 2

// mosaic shows square tiles, each the colour of its middle, that grow and shrink while the pictures fade.
type mosaic struct {
	*effect
	largest int
	size    int
}

func newMosaic(e *effect) transition.Warper {
	return &mosaic{effect: e, largest: max(e.integer("maxsize", 30), 1)}
}

func (m *mosaic) SetTime(elapsed int64) bool {
	over := m.effect.SetTime(elapsed)
	const roundingSlack = 1e-9
	m.size = max(smallestTile+int(float64(m.largest-smallestTile)*m.peak()+roundingSlack), 1)
	return over
}

// tileStart returns where the tile that covers a coordinate begins. One tile is centred in the length.
func (m *mosaic) tileStart(at, length int) int {
	return at - ((at-(length-m.size)/2)%m.size+m.size)%m.size
}

func (m *mosaic) middle(start, length int) int { return min(max(start+m.size/2, 0), length-1) }

func (m *mosaic) Warp(dst pixel.View, at image.Point, old, next *pixel.Bitmap) {
	scratch := m.borrowRow()
	defer m.rows.Put(scratch)
	left := m.tileStart(at.X, m.Size.X)
	colors := (*scratch)[:(at.X+dst.Width-left+m.size-1)/m.size]
	for y := 0; y < dst.Height; {
		top, row := m.tileStart(at.Y+y, m.Size.Y), dst.Row(y)
		oldRow, nextRow := old.Row(m.middle(top, m.Size.Y)), next.Row(m.middle(top, m.Size.Y))
		for i := range colors {
			x := m.middle(left+i*m.size, m.Size.X)
			colors[i], row[i] = oldRow[x], nextRow[x]
		}
		m.fade.Row(colors, colors, row, m.opacity)
		for i, color := range colors {
			start := left + i*m.size - at.X
			fill(row[max(start, 0):min(start+m.size, len(row))], color)
		}
		end := min(top+m.size-at.Y, dst.Height)
		if y+1 < end {
			repeated := pixel.View{Pix: row, Width: dst.Width, Height: end - y - 1}
			m.Kernels.Copy(dst.Sub(image.Rect(0, y+1, dst.Width, end)), repeated)
		}
		y = end
	}
}
