package pixel

import (
	"errors"
	"image"
)

// ErrNinePatch reports a source without the marks of a nine-patch image, or a destination too small for it.
var ErrNinePatch = errors.New("not a nine-patch image that fits the destination")

// Margins are distances from the four sides of a rectangle.
type Margins struct {
	Left, Top, Right, Bottom int
}

// NinePatch is copy9Patch: it scales source to cover a bitmap while keeping its corners.
// The source has a frame one pixel wide. Opaque marks in the frame's top and left sides select the part
// that stretches; those in its bottom and right sides select the content, whose margins are returned.
func (p *Painter) NinePatch(b, source *Bitmap) (Margins, error) {
	inner := source.Bounds().Inset(1)
	if inner.Empty() {
		return Margins{}, ErrNinePatch
	}
	fixed, ok := marks(source, 0, 0)
	if !ok || fixed.Left+fixed.Right > b.width || fixed.Top+fixed.Bottom > b.height {
		return Margins{}, ErrNinePatch
	}
	content, ok := marks(source, inner.Max.X, inner.Max.Y)
	if !ok {
		content = fixed
	}
	source = source.Share()
	defer source.Release()
	for i := range 9 {
		to, from := fixed.cell(b.Bounds(), i%3, i/3), fixed.cell(inner, i%3, i/3)
		if _, err := p.StretchCopy(Whole(b), to, source, from, Sampling{}); err != nil {
			return Margins{}, err
		}
	}
	return content, nil
}

// cell returns one of the nine parts into which the margins cut a rectangle.
func (m Margins) cell(r image.Rectangle, column, row int) image.Rectangle {
	xs := [...]int{r.Min.X, r.Min.X + m.Left, r.Max.X - m.Right, r.Max.X}
	ys := [...]int{r.Min.Y, r.Min.Y + m.Top, r.Max.Y - m.Bottom, r.Max.Y}
	return image.Rect(xs[column], ys[row], xs[column+1], ys[row+1])
}

// marks measures the unmarked ends of one column and one row of the frame.
func marks(source *Bitmap, column, row int) (m Margins, ok bool) {
	var across, down bool
	m.Left, m.Right, across = unmarkedEnds(source.width-2, func(i int) uint32 { return source.At(i+1, row) })
	m.Top, m.Bottom, down = unmarkedEnds(source.height-2, func(i int) uint32 { return source.At(column, i+1) })
	return m, across && down
}

func unmarkedEnds(length int, at func(int) uint32) (before, after int, marked bool) {
	for before < length && at(before) < AlphaMask {
		before++
	}
	for before+after < length && at(length-1-after) < AlphaMask {
		after++
	}
	return before, after, before < length
}
