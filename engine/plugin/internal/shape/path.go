package shape

import (
	"math"
	"slices"
)

// Path is a list of figures. What is added joins the last figure, unless that has been ended.
// The zero value is empty.
type Path struct {
	figures []figure
	open    bool
	size    int
}

// A figure is a start and then, three points each, cubic Bézier curves. A line's controls lie on its ends.
type figure struct {
	points []Point
	closed bool
}

// Len is the number of points that the path stores.
func (p *Path) Len() int { return p.size }

// StartFigure leaves the current figure as it is.
func (p *Path) StartFigure() { p.open = false }

// CloseFigure joins the current figure to its start, and ends it.
func (p *Path) CloseFigure() {
	if p.open {
		p.figures[len(p.figures)-1].closed, p.open = true, false
	}
}

// Lines goes through points in straight lines.
func (p *Path) Lines(points ...Point) {
	for _, to := range points {
		if !p.open {
			p.figures, p.open = append(p.figures, figure{}), true
			p.curveTo(to)
		} else if from := p.pen(); from != to {
			p.curveTo(from, to, to)
		}
	}
}

func (p *Path) pen() Point {
	points := p.figures[len(p.figures)-1].points
	return points[len(points)-1]
}

func (p *Path) curveTo(points ...Point) {
	f := &p.figures[len(p.figures)-1]
	f.points, p.size = append(f.points, points...), p.size+len(points)
}

// Beziers takes a start, and then two controls and an end for each curve. It ignores any other count.
func (p *Path) Beziers(points ...Point) {
	if len(points) >= 4 && len(points)%3 == 1 {
		p.Lines(points[0])
		p.curveTo(points[1:]...)
	}
}

// Polygon adds a closed figure.
func (p *Path) Polygon(points ...Point) {
	p.StartFigure()
	p.Lines(points...)
	p.CloseFigure()
}

// Arc follows the ellipse in a rectangle, clockwise from the right, between directions in degrees.
func (p *Path) Arc(r Rect, start, sweep float64) {
	if !(r.Width > 0 && r.Height > 0) || math.IsNaN(start-start+sweep) {
		return
	}
	// The angle on the circle that is stretched into the ellipse.
	onCircle := func(degrees float64) float64 {
		direction := degrees * math.Pi / 180
		sin, cos := math.Sincos(direction)
		return direction + math.Remainder(math.Atan2(sin/r.Height, cos/r.Width)-direction, 2*math.Pi)
	}
	start = math.Mod(start, 360)
	from, to := onCircle(start), onCircle(start+min(max(sweep, -360), 360))
	stretch := Matrix{A: r.Width / 2, D: r.Height / 2, E: r.X + r.Width/2, F: r.Y + r.Height/2}
	at := func(angle, along float64) Point {
		sin, cos := math.Sincos(angle)
		return Point{cos - along*sin, sin + along*cos}.Through(stretch)
	}
	p.Lines(at(from, 0))
	quarters := math.Ceil(math.Abs(to-from)/(math.Pi/2) - 1e-9)
	for step := (to - from) / quarters; quarters > 0; quarters, from = quarters-1, from+step {
		arm := 4 * math.Tan(step/4) / 3
		p.curveTo(at(from, arm), at(from+step, -arm), at(from+step, 0))
	}
}

// Spline goes through points in a cardinal spline: count curves of it, from point first on.
// A closed one wraps around its points.
func (p *Path) Spline(points []Point, first, count int, tension float64, closed bool) {
	at := func(i int) Point {
		if closed {
			return points[(i+len(points))%len(points)]
		}
		return points[min(max(i, 0), len(points)-1)]
	}
	arm := func(i int) Point { return at(i + 1).Sub(at(i - 1)).Mul(tension / 3) }
	for i := first; i < first+count; i++ {
		p.Beziers(at(i), at(i).Add(arm(i)), at(i+1).Sub(arm(i+1)), at(i+1))
	}
}

// Append adds another path. With connect, its first figure continues the current one.
func (p *Path) Append(other *Path, connect bool) {
	for i, f := range other.Through(Identity()).figures {
		p.open = p.open && connect && i == 0
		p.Lines(f.points[0])
		if p.curveTo(f.points[1:]...); f.closed {
			p.CloseFigure()
		}
	}
}

// Through returns a transformed copy.
func (p *Path) Through(m Matrix) *Path {
	moved := &Path{figures: slices.Clone(p.figures), open: p.open, size: p.size}
	for i, f := range p.figures {
		moved.figures[i].points = make([]Point, len(f.points))
		for j, point := range f.points {
			moved.figures[i].points[j] = point.Through(m)
		}
	}
	return moved
}

// Bounds returns the rectangle around the path's points, its controls among them.
func (p *Path) Bounds() Rect {
	var points []Point
	for _, f := range p.figures {
		points = append(points, f.points...)
	}
	return Around(points...)
}

// flatten returns the corners of lines that stay within a tolerance of the figure. No two neighbours are that close.
func (f figure) flatten(tolerance float64) []Point {
	const mostSteps = 256
	corners := []Point{f.points[0].tamed()}
	for i := 0; i+3 < len(f.points); i += 3 {
		a, b, c, d := f.points[i].tamed(), f.points[i+1].tamed(), f.points[i+2].tamed(), f.points[i+3].tamed()
		steps := 1.0
		if a != b || c != d {
			bend := max(a.Sub(b).Add(c.Sub(b)).length(), b.Sub(c).Add(d.Sub(c)).length())
			steps = min(math.Ceil(math.Sqrt(0.75*bend/tolerance)), mostSteps)
		}
		for step := 1.0; step <= steps; step++ {
			t := step / steps
			middle := b.towards(c, t)
			next := a.towards(b, t).towards(middle, t).towards(middle.towards(c.towards(d, t), t), t)
			if next.Sub(corners[len(corners)-1]).length() > tolerance {
				corners = append(corners, next)
			}
		}
	}
	if last := len(corners) - 1; f.closed && last > 0 && corners[last].Sub(corners[0]).length() <= tolerance {
		return corners[:last]
	}
	return corners
}
