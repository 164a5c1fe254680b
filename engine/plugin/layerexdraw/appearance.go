package layerexdraw

import (
	"errors"
	"math"
	"slices"

	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/script"
)

// An appearance is the ways in which a figure is painted, from the bottom up.
type appearance struct{ coats []coat }

// A coat fills a figure, or with a pen strokes it.
type coat struct {
	brush  brush
	pen    *shape.Pen
	offset shape.Point
}

func (p *plugin) defineAppearance(gdiPlus *script.Object) {
	p.appearances = script.NewClassIn(gdiPlus, "Appearance", func(*script.Call) (*appearance, error) { return new(appearance), nil })
	p.appearances.Action("clear", 0, func(a *appearance, _ *script.Call) error {
		a.coats = nil
		return nil
	})
	p.appearances.Action("addBrush", 1, func(a *appearance, c *script.Call) error {
		var r reader
		return a.add(&r, coat{brush: p.readBrush(&r, c.Arg(0)), offset: pointAt(c, 1)})
	})
	p.appearances.Action("addPen", 2, func(a *appearance, c *script.Call) error {
		var r reader
		return a.add(&r, coat{brush: p.readBrush(&r, c.Arg(0)), pen: r.pen(c.Arg(1)), offset: pointAt(c, 2)})
	})
}

func (a *appearance) add(r *reader, c coat) error {
	if r.err == nil {
		a.coats = append(a.coats, c)
	}
	return r.err
}

// pen takes a width or a dictionary.
func (r *reader) pen(v script.Value) *shape.Pen {
	const defaultMiterLimit, alignmentInset, mostStripes = 10, 1, 16
	if v.Object() == nil {
		return &shape.Pen{Width: r.real(v), MiterLimit: defaultMiterLimit, Join: shape.Miter}
	}
	pen := &shape.Pen{
		Width:      or(r.member(v, "width"), r.real, 1),
		MiterLimit: or(r.member(v, "miterLimit"), r.real, defaultMiterLimit),
		Join:       [...]shape.Join{shape.Miter, shape.Bevel, shape.Round, shape.MiterOrBevel}[r.int(r.member(v, "lineJoin"))&3],
		Inside:     r.int(r.member(v, "alignment")) == alignmentInset,
		DashCap:    lineCap(r.int(r.member(v, "dashCap"))),
		DashOffset: r.real(r.member(v, "dashOffset")),
		Dashes:     r.dashes(r.member(v, "dashStyle")),
	}
	pen.Start, pen.End = r.cap(r.member(v, "startCap"), pen.Width), r.cap(r.member(v, "endCap"), pen.Width)
	for stripe := range slices.Chunk(listOf(r, r.member(v, "compoundArray"), r.real), 2) {
		if len(stripe) < 2 || !(0 <= stripe[0] && stripe[0] <= stripe[1] && stripe[1] <= 1) || len(pen.Stripes) == mostStripes {
			r.note(errors.New("compoundArray takes up to 16 pairs of rising numbers from 0 to 1"))
			break
		}
		pen.Stripes = append(pen.Stripes, [2]float64(stripe))
	}
	return pen
}

func (r *reader) dashes(style script.Value) []float64 {
	if style.Array() != nil {
		return listOf(r, style, r.real)
	}
	return map[int][]float64{1: {3, 1}, 2: {1, 1}, 3: {3, 1, 1, 1}, 4: {3, 1, 1, 1, 1, 1}}[r.int(style)]
}

// cap takes a LineCap constant, or a dictionary that sizes an arrow in pen widths.
func (r *reader) cap(v script.Value, penWidth float64) shape.Cap {
	if v.Object() == nil {
		return lineCap(r.int(v))
	}
	half, length := or(r.member(v, "width"), r.real, penWidth), 2*or(r.member(v, "height"), r.real, penWidth)
	if or(r.member(v, "filled"), r.int, 1) != 0 {
		return arrow(half, length, 2*r.real(r.member(v, "middleInset")))
	}
	// The barbs of an open arrow are as thick as the pen.
	thickness := min(2*math.Hypot(half, length)/half, length)
	return symmetric(thickness, shape.Point{X: half, Y: -length}, shape.Point{X: half, Y: thickness - length}, shape.Point{Y: thickness})
}

// symmetric makes a cap from the corners on one side of it.
func symmetric(inset float64, side ...shape.Point) shape.Cap {
	border := slices.Clone(side)
	for _, p := range slices.Backward(side) {
		border = append(border, shape.Point{X: -p.X, Y: p.Y})
	}
	return shape.Cap{Border: border, Inset: inset}
}

// arrow has its tip where the line would have ended.
func arrow(halfWidth, length, notch float64) shape.Cap {
	return symmetric(length-notch, shape.Point{X: halfWidth, Y: -notch}, shape.Point{Y: length - notch})
}

// disc is a cap that follows a circle around the line's end, from where that leaves the stroke.
func disc(radius float64) shape.Cap {
	const steps = 24
	var side []shape.Point
	from := -math.Acos(1 / radius)
	for i := range steps + 1 {
		sin, cos := math.Sincos(from + (math.Pi/2-from)*float64(i)/steps)
		side = append(side, shape.Point{X: radius * cos, Y: radius * sin})
	}
	return symmetric(0, side...)
}

func lineCap(style int) shape.Cap {
	const square, round, triangle, squareAnchor, roundAnchor, diamondAnchor, arrowAnchor = 1, 2, 3, 0x11, 0x12, 0x13, 0x14
	const root2 = math.Sqrt2
	switch style {
	case square:
		return symmetric(0, shape.Point{X: 1, Y: 1})
	case round:
		return disc(1)
	case triangle:
		return symmetric(0, shape.Point{Y: 1})
	case squareAnchor:
		return symmetric(0, shape.Point{X: 1, Y: -root2}, shape.Point{X: root2, Y: -root2}, shape.Point{X: root2, Y: root2})
	case roundAnchor:
		return disc(2)
	case diamondAnchor:
		return symmetric(0, shape.Point{X: 1, Y: -1}, shape.Point{X: 2}, shape.Point{Y: 2})
	case arrowAnchor:
		return arrow(2, 2*math.Sqrt(3), 0)
	}
	return shape.Cap{}
}
