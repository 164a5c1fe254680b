package layerexdraw

import (
	"cmp"
	"fmt"

	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/script"
)

// A figure adds what its arguments describe to a path.
type figure struct {
	name string
	args int
	add  func(*shape.Path, *reader, *script.Call)
}

const defaultTension = 0.5

func (p *plugin) figures() []figure {
	pointsOf := func(r *reader, c *script.Call) []shape.Point { return listOf(r, c.Arg(0), r.point) }
	curve := func(path *shape.Path, r *reader, c *script.Call) {
		points := pointsOf(r, c)
		path.Spline(points, 0, len(points)-1, c.RealOr(1, defaultTension), false)
	}
	closedCurve := func(path *shape.Path, r *reader, c *script.Call) {
		if points := pointsOf(r, c); len(points) > 2 {
			path.StartFigure()
			path.Spline(points, 0, len(points), c.RealOr(1, defaultTension), true)
			path.CloseFigure()
		}
	}
	return []figure{
		{"drawLine", 4, func(path *shape.Path, _ *reader, c *script.Call) { path.Lines(pointAt(c, 0), pointAt(c, 2)) }},
		{"drawLines", 1, func(path *shape.Path, r *reader, c *script.Call) { path.Lines(pointsOf(r, c)...) }},
		{"drawPolygon", 1, func(path *shape.Path, r *reader, c *script.Call) {
			if points := pointsOf(r, c); len(points) > 2 {
				path.Polygon(points...)
			}
		}},
		{"drawRectangle", 4, func(path *shape.Path, _ *reader, c *script.Call) { addRectangles(path, rectAt(c, 0)) }},
		{"drawRectangles", 1, func(path *shape.Path, r *reader, c *script.Call) { addRectangles(path, listOf(r, c.Arg(0), r.rect)...) }},
		{"drawBezier", 8, func(path *shape.Path, _ *reader, c *script.Call) {
			path.Beziers(pointAt(c, 0), pointAt(c, 2), pointAt(c, 4), pointAt(c, 6))
		}},
		{"drawBeziers", 1, func(path *shape.Path, r *reader, c *script.Call) { path.Beziers(pointsOf(r, c)...) }},
		{"drawCurve", 1, curve},
		{"drawCurve2", 2, curve},
		{"drawCurve3", 4, func(path *shape.Path, r *reader, c *script.Call) {
			if points, first, count := pointsOf(r, c), c.Int(1), c.Int(2); first >= 0 && count < len(points)-first {
				path.Spline(points, first, count, c.Real(3), false)
			}
		}},
		{"drawClosedCurve", 1, closedCurve},
		{"drawClosedCurve2", 2, closedCurve},
		{"drawArc", 6, func(path *shape.Path, _ *reader, c *script.Call) { path.Arc(rectAt(c, 0), c.Real(4), c.Real(5)) }},
		{"drawEllipse", 4, func(path *shape.Path, _ *reader, c *script.Call) {
			path.StartFigure()
			path.Arc(shape.Around(rectAt(c, 0).Corners()...), 0, 360)
			path.CloseFigure()
		}},
		{"drawPie", 6, func(path *shape.Path, _ *reader, c *script.Call) {
			box := rectAt(c, 0)
			path.StartFigure()
			path.Lines(box.Min().Add(box.Max()).Mul(0.5))
			path.Arc(box, c.Real(4), c.Real(5))
			path.CloseFigure()
		}},
		{"drawPath", 1, func(path *shape.Path, r *reader, c *script.Call) {
			other, err := p.paths.Of(c.Arg(0))
			if r.note(err); err == nil {
				path.Append(other, c.Bool(1))
			}
		}},
	}
}

func addRectangles(path *shape.Path, rects ...shape.Rect) {
	for _, r := range rects {
		if !isEmpty(r) {
			path.Polygon(r.Corners()...)
		}
	}
}

var errLongPath = fmt.Errorf("a path is over the limit of %d points", maxPoints)

func (f figure) extend(path *shape.Path, c *script.Call) error {
	if path.Len() > maxPoints {
		return errLongPath
	}
	var r reader
	f.add(path, &r, c)
	return cmp.Or(r.err, c.Err())
}

// defineFigures gives each figure to GdiPlus.Path, and to Layer with an appearance before its arguments.
func (p *plugin) defineFigures(gdiPlus *script.Object) {
	p.paths = script.NewClassIn(gdiPlus, "Path", func(*script.Call) (*shape.Path, error) { return new(shape.Path), nil })
	for name, end := range map[string]func(*shape.Path){"startFigure": (*shape.Path).StartFigure, "closeFigure": (*shape.Path).CloseFigure} {
		p.paths.Action(name, 0, func(path *shape.Path, _ *script.Call) error {
			end(path)
			return nil
		})
	}
	for _, f := range p.figures() {
		p.paths.Action(f.name, f.args, f.extend)
		p.method(f.name, 1+f.args, func(k canvas, c *script.Call) (script.Value, error) {
			look, err := p.appearances.Of(c.Arg(0))
			if err != nil {
				return script.Void(), err
			}
			path := new(shape.Path)
			if err := f.extend(path, &script.Call{VM: c.VM, Args: c.Args[1:]}); err != nil {
				return script.Void(), err
			}
			bounds, err := k.draw(inCoats(mark{path: path, smooth: k.smooth()}, look.coats))
			return p.newRect(bounds), err
		})
	}
}
