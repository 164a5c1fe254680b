package pixel

import (
	"image"
	"math"
)

// Matrix takes the centre of a source pixel, counted from the source rectangle's top left pixel,
// to the point (A*x + C*y + X, B*x + D*y + Y), where the centres of destination pixels are whole numbers.
type Matrix struct {
	A, B, C, D, X, Y float64
}

// Corners returns the matrix that takes the outer top left, top right and bottom left corners
// of a source rectangle of some size to three points.
func Corners(size image.Point, x0, y0, x1, y1, x2, y2 float64) Matrix {
	width, height := float64(size.X), float64(size.Y)
	m := Matrix{A: (x1 - x0) / width, B: (y1 - y0) / width, C: (x2 - x0) / height, D: (y2 - y0) / height}
	m.X, m.Y = x0+(m.A+m.C)/2, y0+(m.B+m.D)/2
	return m
}

// AffineCopy is affineCopy: it draws the rectangle from of source through a matrix.
func (p *Painter) AffineCopy(c Canvas, m Matrix, source *Bitmap, from image.Rectangle, s Sampling) (image.Rectangle, error) {
	if _, err := c.dest(); err != nil {
		return image.Rectangle{}, err
	}
	return p.affine(c, m, source, from, s, p.copying(c))
}

// AffineReplace is affineCopy with its clear flag: the rest of the clip rectangle is filled with a pixel.
func (p *Painter) AffineReplace(c Canvas, m Matrix, source *Bitmap, from image.Rectangle, s Sampling, fill uint32) (image.Rectangle, error) {
	source = source.Share()
	defer source.Release()
	area := p.Fill(c, c.Clip, fill)
	_, err := p.AffineCopy(c, m, source, from, s)
	return area, err
}

// OperateAffine is operateAffine: [Painter.AffineCopy] with a blend.
func (p *Painter) OperateAffine(c Canvas, m Matrix, source *Bitmap, from image.Rectangle, s Sampling, how Blend) (image.Rectangle, error) {
	t, err := p.blending(c, how)
	if err != nil {
		return image.Rectangle{}, err
	}
	return p.affine(c, m, source, from, s, t)
}

func (p *Painter) affine(c Canvas, m Matrix, source *Bitmap, from image.Rectangle, s Sampling, t transfer) (image.Rectangle, error) {
	if from.Empty() || t.invisible() {
		return image.Rectangle{}, nil
	}
	if !from.In(source.Bounds()) {
		return image.Rectangle{}, ErrSourceRect
	}
	source = source.Share()
	defer source.Release()
	area, det := c.area(), m.A*m.D-m.B*m.C
	c.Bitmap.Edit(area)
	at := func(u, v float64) shade {
		return shadeOf(source.At(from.Min.X+min(max(int(u), 0), from.Dx()-1), from.Min.Y+min(max(int(v), 0), from.Dy()-1)))
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dx, dy := float64(x)-m.X, float64(y)-m.Y
			u, v := (m.D*dx-m.C*dy)/det, (m.A*dy-m.B*dx)/det
			if u >= -0.5 && u < float64(from.Dx())-0.5 && v >= -0.5 && v < float64(from.Dy())-0.5 {
				if s.Filter == Nearest {
					u, v = math.Floor(u+0.5), math.Floor(v+0.5)
				}
				i, j := math.Floor(u), math.Floor(v)
				sample := mixed(mixed(at(i, j), at(i+1, j), u-i), mixed(at(i, j+1), at(i+1, j+1), u-i), v-j)
				t.apply(p.kernels, c.Bitmap.View(Rect(x, y, 1, 1)), RowView([]uint32{sample.pixel()}))
			}
		}
	}
	return area, nil
}
