package layerexdraw

import (
	"image"
	"slices"

	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/layer/pixel"
)

// A mark is one figure in one coat of paint: the unit of drawing, and of a record. It never changes.
type mark struct {
	path    *shape.Path
	pen     *shape.Pen // nil to fill
	brush   brush
	matrix  shape.Matrix
	nonZero bool
	smooth  bool
	// isImage puts whole numbers at the corners of pixels. For figures, GDI+ has them at the centres.
	isImage bool
}

func (m mark) through(matrix shape.Matrix) mark {
	m.matrix = matrix.Mult(m.matrix)
	return m
}

// bounds is what GDI+ reports for a figure: its points, with room for the longest miter.
func (m mark) bounds() shape.Rect {
	box := m.path.Through(m.matrix).Bounds()
	if m.pen == nil || m.path.Len() == 0 {
		return box
	}
	const pointsOfALine = 4
	margin := m.pen.Width / 2
	if m.path.Len() > pointsOfALine && m.pen.Join == shape.Miter {
		margin *= m.pen.MiterLimit
	}
	for _, end := range []shape.Cap{m.pen.Start, m.pen.End} {
		margin = max(margin, shape.Around(end.Border...).Width*m.pen.Width/4)
	}
	reach := shape.Rect{Width: margin, Height: margin}.Through(m.matrix)
	return box.Grown(reach.Width, reach.Height)
}

// outline returns the area to paint, where whole numbers are the corners of pixels.
func (m mark) outline() shape.Outline {
	shift := 0.5
	switch {
	case m.isImage || m.pen == nil && !m.smooth:
		shift = 0
	case !m.smooth:
		shift -= 1.0 / 32 // or a stroke of even width would cover exactly half of its edge pixels
	}
	matrix := shape.Translation(shape.Point{X: shift, Y: shift}).Mult(m.matrix)
	if m.pen != nil {
		return m.path.Stroke(*m.pen, matrix)
	}
	outline := m.path.Fill(matrix)
	outline.NonZero = m.nonZero
	return outline
}

// paint blends the mark onto a layer, within its clip rectangle, and returns the area touched.
func (m mark) paint(t layerex.Target, kernels *pixel.Kernels) image.Rectangle {
	spans, area := m.outline().Cover(t.Clip())
	if len(spans) == 0 || !shape.Invertible(m.matrix) {
		return image.Rectangle{}
	}
	if !m.smooth {
		spans = slices.DeleteFunc(spans, func(s shape.Span) bool { return s.Coverage < 0x80 })
		for i := range spans {
			spans[i].Coverage = 0xff
		}
	}
	toDrawing := m.matrix.Invert()
	if m.isImage {
		toDrawing = shape.Translation(shape.Point{X: -0.5, Y: -0.5}).Mult(toDrawing).Translate(0.5, 0.5)
	}
	blender := kernels.Blend(pixel.Alpha, pixel.DestAlpha)
	t.Bitmap.Edit(area)
	t.InStripes(area.Dy(), func(from, to int) {
		colors := make([]uint32, area.Dx())
		color, isSolid := m.brush.(solid)
		if isSolid {
			kernels.Fill(pixel.RowView(colors), uint32(color))
		}
		first, _ := slices.BinarySearchFunc(spans, area.Min.Y+from, func(s shape.Span, y int) int { return s.Y - y })
		for _, s := range spans[first:] {
			if s.Y >= area.Min.Y+to {
				break
			}
			for x := s.Left; x < s.Right && !isSolid; x++ {
				colors[x-s.Left] = m.brush.at(shape.Point{X: float64(x), Y: float64(s.Y)}.Through(toDrawing), image.Pt(x, s.Y))
			}
			row := t.Bitmap.Row(s.Y)[s.Left:s.Right]
			blender.Row(row, row, colors, s.Coverage)
		}
	})
	return area
}
