package shape

import (
	"math"
	"slices"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

// Join is the form of a stroke's corners.
type Join = rasterx.JoinMode

// The joins. A miter that passes the pen's limit is cut off there, and a MiterOrBevel becomes a bevel.
const (
	Miter        = rasterx.MiterClip
	MiterOrBevel = rasterx.Miter
	Bevel        = rasterx.Bevel
	Round        = rasterx.Round
)

// Cap is the form of a stroke's end. Its unit is half the pen's width. The zero value is flat.
type Cap struct {
	// Border leads from the stroke's edge at (1, 0) to that at (-1, 0), without them. Y points away from the stroke.
	Border []Point
	// Inset is how much shorter the stroke is made, to leave the cap room.
	Inset float64
}

// Pen says how to stroke. Dashes and DashOffset count in widths.
type Pen struct {
	Width, MiterLimit   float64
	Join                Join
	Start, End, DashCap Cap
	Dashes              []float64 // lengths that are drawn and left out in turn
	DashOffset          float64
	// Inside keeps the stroke within a closed figure.
	Inside bool
	// Stripes are the parts of the width that are drawn, each from and to a share of it. Nil draws all.
	Stripes [][2]float64
}

// Stroke returns the area that a pen draws along a path, both transformed. It is at least a pixel wide.
func (p *Path) Stroke(pen Pen, m Matrix) Outline {
	// The stroker works in 1/64 units, which would bend a thin stroke, so it is given a magnified path.
	const magnification, widest = 8, 1 << 16
	scale := magnification * math.Sqrt(math.Abs(m.A*m.D-m.B*m.C))
	if !Invertible(m) || math.IsNaN(pen.Width) {
		return Outline{}
	}
	pen.Width = min(max(pen.Width*scale, magnification), widest)
	if pen.Stripes == nil {
		pen.Stripes = [][2]float64{{0, 1}}
	}
	s := stroker{pen: pen, toPixels: m.Scale(1/scale, 1/scale), Outline: Outline{NonZero: true}}
	for _, f := range p.Through(Scaling(scale, scale)).figures {
		if corners := f.flatten(magnification * flatness); len(corners) > 1 {
			s.figure(corners, f.closed && len(corners) > 2)
		}
	}
	return s.Outline
}

// A stroker is the scanner that rasterx hands its edges to.
type stroker struct {
	rasterx.Scanner // nil: only Start and Line are called
	pen             Pen
	Outline
	toPixels Matrix
	at       Point
	dashes   float64 // drawn so far
}

func (s *stroker) Start(a fixed.Point26_6) { s.at = fromFixed(a).Through(s.toPixels).tamed() }

func (s *stroker) Line(b fixed.Point26_6) {
	from := s.at
	s.Start(b)
	s.edges = append(s.edges, [2]Point{from, s.at})
}

func (s *stroker) figure(corners []Point, closed bool) {
	var inward float64
	if closed && s.pen.Inside {
		inward = math.Copysign(0.5, area(corners))
	}
	if !closed {
		corners = shortened(corners, s.pen.End.Inset*s.pen.Width/2)
		slices.Reverse(corners)
		corners = shortened(corners, s.pen.Start.Inset*s.pen.Width/2)
		slices.Reverse(corners)
	}
	for _, stripe := range s.pen.Stripes {
		middle := (stripe[0]+stripe[1])/2 - 0.5
		s.stripe(beside(corners, closed, (middle+inward)*s.pen.Width), closed, (stripe[1]-stripe[0])*s.pen.Width)
	}
}

func (s *stroker) stripe(corners []Point, closed bool, width float64) {
	first, last := toFixed(corners[0]), toFixed(corners[len(corners)-1])
	capAt := func(end fixed.Point26_6, own Cap) rasterx.CapFunc {
		return func(out rasterx.Adder, at, normal fixed.Point26_6) {
			if at == end && !closed {
				own.draw(out, at, normal)
			} else {
				s.pen.DashCap.draw(out, at, normal)
			}
		}
	}
	dasher := new(rasterx.Dasher)
	dasher.Scanner = s
	dashes, offset := s.pattern(corners)
	limit := min(max(s.pen.MiterLimit, 1), 100)
	dasher.SetStroke(fixed.Int26_6(width*64), fixed.Int26_6(limit*64), capAt(last, s.pen.End), capAt(first, s.pen.Start), nil, s.pen.Join, dashes, offset)
	dasher.Start(first)
	for _, corner := range corners[1:] {
		dasher.Line(toFixed(corner))
	}
	dasher.Stop(closed)
}

// pattern returns the dashes in the stroker's units, or none if they are not valid or are far too many.
func (s *stroker) pattern(corners []Point) (dashes []float64, offset float64) {
	const mostDashes = 100_000
	var period, length float64
	for i, dash := range s.pen.Dashes {
		if !(dash > 0) {
			return nil, 0
		}
		if s.pen.DashCap.Border != nil { // caps take their room from the dash
			dash += float64(i%2*2 - 1)
		}
		dashes = append(dashes, min(max(dash*s.pen.Width, 0.25), reach))
		period += dashes[i]
	}
	for i, corner := range corners {
		length += corner.Sub(corners[(i+1)%len(corners)]).length()
	}
	if s.dashes += length / period * float64(len(dashes)); !(s.dashes <= mostDashes) {
		return nil, 0
	}
	offset = math.Mod(Point{X: s.pen.DashOffset * s.pen.Width}.tamed().X, period)
	if offset < 0 {
		offset += period
	}
	return dashes, min(offset, reach)
}

func (c Cap) draw(out rasterx.Adder, at, normal fixed.Point26_6) {
	n := fromFixed(normal)
	frame := Translation(fromFixed(at)).Mult(Matrix{A: n.X, B: n.Y, C: -n.Y, D: n.X})
	out.Start(at.Add(normal))
	for _, p := range c.Border {
		out.Line(toFixed(p.Through(frame).tamed()))
	}
	out.Line(at.Sub(normal))
}

// area is positive for a polygon that goes clockwise.
func area(corners []Point) (total float64) {
	for i, corner := range corners {
		total += corner.Cross(corners[(i+1)%len(corners)]) / 2
	}
	return total
}

// shortened takes a length off the end of a line, but leaves a stub of its first stretch.
func shortened(corners []Point, by float64) []Point {
	for last := len(corners) - 1; by > 0; last-- {
		stretch := corners[last].Sub(corners[last-1]).length()
		if stretch > by+1 || last == 1 {
			return append(corners[:last], corners[last].towards(corners[last-1], min(by, max(stretch-1, 0))/stretch))
		}
		by, corners = by-stretch, corners[:last]
	}
	return corners
}

// beside returns the line that runs at a distance to the right of another.
func beside(corners []Point, closed bool, distance float64) []Point {
	if distance == 0 {
		return corners
	}
	n := len(corners)
	rightOf := func(stretch int) Point {
		if !closed {
			stretch = min(max(stretch, 0), n-2)
		}
		along := corners[(stretch+1)%n].Sub(corners[(stretch+n)%n])
		return Point{-along.Y, along.X}.Mul(1 / along.length())
	}
	moved := make([]Point, n)
	for i, corner := range corners {
		const sharpest = 0.05 // keeps the corner of a hairpin within sight
		before, after := rightOf(i-1), rightOf(i)
		moved[i] = corner.Add(before.Add(after).Mul(distance / max(1+before.Dot(after), sharpest))).tamed()
	}
	return moved
}
