package pixel

import "image"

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
	if _, err := c.dest(); err != nil || from.Empty() {
		return image.Rectangle{}, err
	}
	if !from.In(source.Bounds()) {
		return image.Rectangle{}, ErrSourceRect
	}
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
	if !from.Empty() && !from.In(source.Bounds()) {
		return image.Rectangle{}, ErrSourceRect
	}
	w, ok := newWarp(m, from.Size())
	area := reach(m, from.Size(), c.area())
	if !ok || from.Empty() || area.Empty() || t.invisible() {
		return image.Rectangle{}, nil
	}
	source = source.Share()
	defer source.Release()
	c.Bitmap.Edit(area)

	s.ReadOutside = s.ReadOutside && s.Filter != Nearest
	p.sampler.Aim(p.kernels, s.readable(source, from), s.Filter,
		Step{w.u.perColumn, w.v.perColumn}, Step{w.u.perRow, w.v.perRow}, area.Dx())
	p.inBands(area, func(band image.Rectangle, memory *scratch) {
		spare := memory.row(band.Dx())
		for top := band.Min.Y; top < band.Max.Y; top += tileHeight {
			var rows [tileHeight]warpedRow
			height := min(tileHeight, band.Max.Y-top)
			for i := range height {
				y := top + i
				columns := w.columns(band, y)
				rows[i] = warpedRow{c.Bitmap.Row(y), columns, p.sampler.Line(y,
					w.u.at(columns.start, y)+float64(from.Min.X), w.v.at(columns.start, y)+float64(from.Min.Y))}
			}
			p.drawTiles(rows[:height], horizontal(band), source, t, spare)
		}
	})
	return area, nil
}

// tileHeight is how many rows of a turned picture are drawn together.
const tileHeight = 32

// warpedRow is a row of the destination, the columns of it that a picture covers, and where those come from.
type warpedRow struct {
	pixels  []uint32
	columns interval
	line    Line
}

func (p *Painter) drawTiles(rows []warpedRow, within interval, source *Bitmap, t transfer, spare []uint32) {
	width := p.sampler.TileWidth()
	for left := within.start; left < within.end; left += width {
		for i := range rows {
			r := &rows[i]
			if start, end := max(left, r.columns.start), min(left+width, r.columns.end); start < end {
				p.sampler.Read(t.staging(r.pixels[start:end], spare), source, r.line, start-r.columns.start)
				t.commit(r.pixels[start:end], spare)
			}
		}
	}
}
