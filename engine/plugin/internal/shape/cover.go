package shape

import (
	"image"
	"math"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"
)

// flatness is how far a line may stray from the curve that it stands for, in pixels.
const flatness = 0.04

// Outline is the boundary of an area, in pixels, as directed edges in any order.
type Outline struct {
	edges [][2]Point
	// NonZero fills the places that the boundary winds around twice, which are otherwise holes.
	NonZero bool
}

// Fill returns the inside of a transformed path.
func (p *Path) Fill(m Matrix) Outline {
	var o Outline
	for _, f := range p.Through(m).figures {
		corners := f.flatten(flatness)
		for i, corner := range corners {
			o.edges = append(o.edges, [2]Point{corner, corners[(i+1)%len(corners)]})
		}
	}
	return o
}

// Bounds returns the rectangle around the outline.
func (o Outline) Bounds() Rect {
	ends := make([]Point, 0, 2*len(o.edges))
	for _, edge := range o.edges {
		ends = append(ends, edge[:]...)
	}
	return Around(ends...)
}

// Span is a run of pixels in a row that are covered alike, from 1 to 255.
type Span struct {
	Y, Left, Right int
	Coverage       uint32
}

// Cover returns the pixels of a clip rectangle that the outline covers, from the top down,
// and a rectangle that holds them.
func (o Outline) Cover(clip image.Rectangle) (spans []Span, area image.Rectangle) {
	if area = o.Bounds().Pixels().Intersect(clip); area.Empty() {
		return nil, area
	}
	r := raster.NewRasterizer(area.Dx(), area.Dy())
	r.UseNonZeroWinding, r.Dx, r.Dy = o.NonZero, area.Min.X, area.Min.Y
	box := RectOf(area)
	for _, edge := range o.edges {
		addClipped(r, edge[0].Sub(box.Min()), edge[1].Sub(box.Min()), Point{box.Width, box.Height})
	}
	r.Rasterize(raster.PainterFunc(func(found []raster.Span, _ bool) {
		for _, s := range found {
			if coverage := s.Alpha >> 8; coverage > 0 {
				spans = append(spans, Span{Y: s.Y, Left: s.X0, Right: s.X1, Coverage: coverage})
			}
		}
	}))
	return spans, area
}

// addClipped presses an edge into a box at the origin. That leaves the coverage inside as it is,
// and spares the rasterizer a walk through every pixel outside.
func addClipped(r *raster.Rasterizer, from, to, size Point) {
	pressed := func(share float64) fixed.Point26_6 {
		p := from.towards(to, share)
		return toFixed(Point{min(max(p.X, 0), size.X), min(max(p.Y, 0), size.Y)})
	}
	r.Start(pressed(0))
	along := to.Sub(from)
	crossings := [...]float64{-from.X / along.X, (size.X - from.X) / along.X, -from.Y / along.Y, (size.Y - from.Y) / along.Y}
	for done := 0.0; done < 1; {
		next := 1.0
		for _, share := range crossings {
			if share > done && share < next {
				next = share
			}
		}
		r.Add1(pressed(next))
		done = next
	}
}

func toFixed(p Point) fixed.Point26_6 {
	// The offset keeps the ties, which round numbers are apt to be, from going both ways.
	round := func(v float64) fixed.Int26_6 { return fixed.Int26_6(math.Floor(v*64 + 0.5001)) }
	return fixed.Point26_6{X: round(p.X), Y: round(p.Y)}
}

func fromFixed(p fixed.Point26_6) Point { return Point{float64(p.X) / 64, float64(p.Y) / 64} }
