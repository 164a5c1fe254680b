// Package perspective stands in for perspective.dll: it lays a rectangle on any four corners.
package perspective

import (
	"math"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// Install adds Layer.perspectiveCopy. Like the DLL, it takes both pictures for premultiplied,
// and does not heed the clip rectangle.
func Install(env *native.Env) {
	layerex.Extend(env).Transfer("perspectiveCopy", 13, 0, perspectiveCopy)
}

func perspectiveCopy(t layerex.Target, source *pixel.Bitmap, c *script.Call) error {
	point := func(i int) shape.Point { return shape.Point{X: c.Real(i), Y: c.Real(i + 1)} }
	origin, size := point(1), point(3)
	topLeft, topRight, bottomLeft, bottomRight := point(5), point(7), point(9), point(11)
	var quad shape.Path
	quad.Polygon(topLeft, topRight, bottomRight, bottomLeft)
	toSquare := unproject(topLeft, topRight, bottomLeft, bottomRight)
	spans, area := quad.Fill(shape.Identity()).Cover(t.Bitmap.Bounds())
	t.Edit(area)
	t.InStripes(len(spans), func(from, to int) {
		for _, s := range spans[from:to] {
			row := t.Bitmap.Row(s.Y)
			for x := s.Left; x < s.Right; x++ {
				unit := toSquare(shape.Point{X: float64(x) + 0.5, Y: float64(s.Y) + 0.5})
				row[x] = over(row[x], sample(source, origin.X+unit.X*size.X-0.5, origin.Y+unit.Y*size.Y-0.5), s.Coverage)
			}
		}
	})
	return nil
}

// unproject returns the projection that takes four corners to those of the unit square.
func unproject(topLeft, topRight, bottomLeft, bottomRight shape.Point) func(shape.Point) shape.Point {
	// Seen from the top left, the square's (u, v) lies at (u*a*across + v*b*down) / (1 + u*(a-1) + v*(b-1)).
	across, down := topRight.Sub(topLeft), bottomLeft.Sub(topLeft)
	inBasis := func(p shape.Point) (s, t float64) {
		p = p.Sub(topLeft)
		return p.Cross(down) / across.Cross(down), across.Cross(p) / across.Cross(down)
	}
	s, t := inBasis(bottomRight)
	overA, overB := (s+t-1)/s, (s+t-1)/t
	return func(p shape.Point) shape.Point {
		s, t := inBasis(p)
		return shape.Point{X: s * overA, Y: t * overB}.Mul(1 / (1 - s*(1-overA) - t*(1-overB)))
	}
}

// sample mixes the four pixels around a place along a smooth step. Outside the bitmap all is clear.
func sample(b *pixel.Bitmap, x, y float64) uint32 {
	if !(x > -1 && y > -1 && x < float64(b.Width()) && y < float64(b.Height())) {
		return 0
	}
	split := func(v float64) (whole int, weight uint32) {
		floor := math.Floor(v)
		t := v - floor
		return int(floor), uint32(256*t*t*(3-2*t) + 0.5)
	}
	left, rightward := split(x)
	top, downward := split(y)
	return layerex.Bilinear(func(x, y int) uint32 {
		if x < 0 || y < 0 || x >= b.Width() || y >= b.Height() {
			return 0
		}
		return b.At(x, y)
	}, left, top, rightward, downward)
}

// over blends a premultiplied pixel, whose colour it first limits to its alpha.
func over(under, p, coverage uint32) uint32 {
	r, g, b, a := layerex.Channels(p)
	underR, underG, underB, underA := layerex.Channels(under)
	kept := 0xff - (a*coverage+0x7f)/0xff
	mix := func(under, level uint32) uint8 {
		return uint8(min((under*kept+min(level, a)*coverage+0x7f)/0xff, 0xff))
	}
	return pixel.RGBA(mix(underR, r), mix(underG, g), mix(underB, b), mix(underA, a))
}
