// Package shrinkcopy stands in for shrinkCopy.dll: reduction by averaging areas, as for thumbnails.
package shrinkcopy

import (
	"cmp"
	"errors"
	"image"
	"math"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// Install adds Layer.shrinkCopy and Layer.shrinkCopyFast. Neither heeds the clip rectangle or the face.
func Install(env *native.Env) {
	class := layerex.Extend(env)
	class.Transfer("shrinkCopy", 9, 4, shrinkCopy)
	class.Transfer("shrinkCopyFast", 2, 0, shrinkCopyFast)
}

func shrinkCopy(t layerex.Target, source *pixel.Bitmap, c *script.Call) error {
	left, top, width, height, from := c.Real(0), c.Real(1), c.Real(2), c.Real(3), layerex.AreaAt(c, 5)
	shrinks := func(to float64, from int) bool { return from > 0 && to > 0 && to < float64(from)+1 }
	if !shrinks(width, from.Dx()) || !shrinks(height, from.Dy()) {
		return errors.New("shrinkCopy needs positive sizes, and cannot enlarge")
	}
	average(t, source, 0,
		fit(left, width, t.Bitmap.Width(), from.Min.X, from.Max.X, source.Width()),
		fit(top, height, t.Bitmap.Height(), from.Min.Y, from.Max.Y, source.Height()))
	return nil
}

// shrinkCopyFast makes the image the source's size divided by whole numbers, and opaque.
func shrinkCopyFast(t layerex.Target, source *pixel.Bitmap, c *script.Call) error {
	stepX, stepY := c.Int(1), cmp.Or(c.Int(2), c.Int(1))
	if stepX < 1 || stepY < 1 {
		return errors.New("shrinkCopyFast needs factors of 1 or more")
	}
	columns, rows := divide(source.Width(), stepX), divide(source.Height(), stepY)
	if err := t.SetImageSize(image.Pt(len(columns.spans), len(rows.spans))); err != nil {
		return err
	}
	average(t, source, pixel.AlphaMask, columns, rows)
	return nil
}

// An axis says which source columns, or rows, make each of the target's from start on.
type axis struct {
	start int
	spans []span
}

// A span is the shares of consecutive source pixels in one target pixel.
type span struct {
	first  int
	shares []float32
	// bleed is a further share of the first pixel's colour, which has none of its alpha.
	bleed float32
}

// fit lays the source pixels from low to high on a stretch of the target. A target pixel that
// is only partly covered fades.
func fit(at, length float64, targetSize, low, high, sourceSize int) axis {
	ratio := float64(high-low) / length
	position := func(target float64) float64 { return float64(low) + (target-at)*ratio }
	begin, end := float64(max(low, 0)), float64(min(high, sourceSize))
	var a axis
	for target := range targetSize {
		from, to := position(float64(target)), position(float64(target+1))
		const sliver = 1e-9 // what rounding leaves of an edge that lies between two pixels
		if !(min(to, end)-max(from, begin) > sliver) {
			continue
		}
		if a.spans == nil {
			a.start = target
		}
		s := span{first: int(max(from, begin))}
		if from < begin {
			s.bleed = float32(math.Mod(begin-from, 1) / ratio)
		}
		for x := float64(s.first); x < min(to, end); x++ {
			s.shares = append(s.shares, float32((min(x+1, to)-max(x, from))/ratio))
		}
		a.spans = append(a.spans, s)
	}
	return a
}

// divide groups source pixels by a step. The last group may be smaller.
func divide(size, step int) axis {
	var a axis
	for first := 0; first < size; first += min(step, size) {
		shares := make([]float32, min(step, size-first))
		for i := range shares {
			shares[i] = 1 / float32(len(shares))
		}
		a.spans = append(a.spans, span{first: first, shares: shares})
	}
	return a
}

// A sum is a weighted total of pixels.
type sum struct{ r, g, b, a float32 }

func (s span) total(at func(i int) sum) sum {
	first := at(s.first)
	total := sum{r: first.r * s.bleed, g: first.g * s.bleed, b: first.b * s.bleed}
	for i, share := range s.shares {
		p := at(s.first + i)
		total = sum{total.r + p.r*share, total.g + p.g*share, total.b + p.b*share, total.a + p.a*share}
	}
	return total
}

// average fills the target's part of two axes, with the bits of force set in every pixel.
func average(t layerex.Target, source *pixel.Bitmap, force uint32, columns, rows axis) {
	t.EditRows(pixel.Rect(columns.start, rows.start, len(columns.spans), len(rows.spans)), func(y int, row []uint32) {
		for x, column := range columns.spans {
			mean := rows.spans[y-rows.start].total(func(y int) sum {
				line := source.Row(y)
				return column.total(func(x int) sum {
					r, g, b, a := layerex.Channels(line[x])
					return sum{float32(r), float32(g), float32(b), float32(a)}
				})
			})
			// The DLL rounds down. The slack keeps a flat colour as it is.
			sample := func(level float32) uint8 { return uint8(min(level+0.1, 0xff)) }
			row[x] = force | pixel.RGBA(sample(mean.r), sample(mean.g), sample(mean.b), sample(mean.a))
		}
	})
}
