// Package shape builds figures of lines and curves, and finds the pixels that they cover when
// filled or stroked. rasterx makes the strokes, and FreeType's rasterizer the coverage.
package shape

import (
	"image"
	"math"

	"github.com/srwiley/rasterx"
)

// Point is a place or a direction, with y down.
type Point struct{ X, Y float64 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross is positive if q lies clockwise of p.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Through returns where a matrix takes p.
func (p Point) Through(m Matrix) Point {
	x, y := m.Transform(p.X, p.Y)
	return Point{x, y}
}

func (p Point) length() float64 { return math.Hypot(p.X, p.Y) }

func (p Point) towards(q Point, share float64) Point { return p.Add(q.Sub(p).Mul(share)) }

// reach bounds coordinates, so that fixed-point arithmetic does not overflow.
const reach = 1 << 22

func (p Point) tamed() Point {
	tame := func(v float64) float64 {
		if math.IsNaN(v) {
			return 0
		}
		return min(max(v, -reach), reach)
	}
	return Point{tame(p.X), tame(p.Y)}
}

// Matrix takes a point to (A*x + C*y + E, B*x + D*y + F). m.Mult(n) applies n first.
type Matrix = rasterx.Matrix2D

// Translation returns the matrix that moves by an offset.
func Translation(by Point) Matrix { return Matrix{A: 1, D: 1, E: by.X, F: by.Y} }

// Scaling returns the matrix that scales about the origin.
func Scaling(x, y float64) Matrix { return Matrix{A: x, D: y} }

// Rotation returns the matrix that turns clockwise about the origin, by degrees.
func Rotation(degrees float64) Matrix { return rasterx.Identity.Rotate(degrees * math.Pi / 180) }

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return rasterx.Identity }

// Invertible reports whether a matrix has a finite inverse.
func Invertible(m Matrix) bool {
	determinant := math.Abs(m.A*m.D - m.B*m.C)
	return determinant > 1e-20 && !math.IsInf(determinant, 0)
}

// Rect is a corner and a size.
type Rect struct{ X, Y, Width, Height float64 }

// RectOf converts a rectangle of pixels.
func RectOf(r image.Rectangle) Rect {
	return Rect{float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy())}
}

// Min is the top left corner.
func (r Rect) Min() Point { return Point{r.X, r.Y} }

// Max is the bottom right corner.
func (r Rect) Max() Point { return Point{r.X + r.Width, r.Y + r.Height} }

// Corners go clockwise from the top left.
func (r Rect) Corners() []Point {
	return []Point{r.Min(), {r.X + r.Width, r.Y}, r.Max(), {r.X, r.Y + r.Height}}
}

// Grown returns r with a margin on every side.
func (r Rect) Grown(x, y float64) Rect { return Rect{r.X - x, r.Y - y, r.Width + 2*x, r.Height + 2*y} }

// Through returns the rectangle around what a matrix makes of r.
func (r Rect) Through(m Matrix) Rect {
	corners := r.Corners()
	for i, p := range corners {
		corners[i] = p.Through(m)
	}
	return Around(corners...)
}

// Pixels returns the pixels that r touches.
func (r Rect) Pixels() image.Rectangle {
	low, high := r.Min().tamed(), r.Max().tamed()
	return image.Rect(int(math.Floor(low.X)), int(math.Floor(low.Y)), int(math.Ceil(high.X)), int(math.Ceil(high.Y)))
}

// Around returns the smallest rectangle that holds the points, or the zero one.
func Around(points ...Point) Rect {
	if len(points) == 0 {
		return Rect{}
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return Rect{low.X, low.Y, high.X - low.X, high.Y - low.Y}
}
