package layerexdraw

import (
	"errors"
	"math"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/script"
)

func (p *plugin) definePoint(gdiPlus *script.Object) {
	p.points = script.NewClassIn(gdiPlus, "PointF", func(c *script.Call) (*shape.Point, error) { return new(pointAt(c, 0)), nil })
	native.Field(p.points, "x", func(p *shape.Point) *float64 { return &p.X })
	native.Field(p.points, "y", func(p *shape.Point) *float64 { return &p.Y })
	define(p.points, "Equals", 1, func(p *shape.Point, r *reader, c *script.Call) script.Value {
		return script.Bool(*p == r.point(c.Arg(0)))
	})
}

func (p *plugin) newRect(r shape.Rect) script.Value {
	for _, f := range []*float64{&r.X, &r.Y, &r.Width, &r.Height} {
		*f = float64(float32(*f))
	}
	return p.rects.Wrap(&r).Value()
}

func union(a, b shape.Rect) shape.Rect { return shape.Around(a.Min(), a.Max(), b.Min(), b.Max()) }

func isEmpty(r shape.Rect) bool { return !(r.Width > 0 && r.Height > 0) }

func (p *plugin) defineRect(gdiPlus *script.Object) {
	class := script.NewClassIn(gdiPlus, "RectF", func(c *script.Call) (*shape.Rect, error) { return new(rectAt(c, 0)), nil })
	p.rects = class
	native.Field(class, "x", func(r *shape.Rect) *float64 { return &r.X })
	native.Field(class, "y", func(r *shape.Rect) *float64 { return &r.Y })
	native.Field(class, "width", func(r *shape.Rect) *float64 { return &r.Width })
	native.Field(class, "height", func(r *shape.Rect) *float64 { return &r.Height })
	class.Property("left", func(r *shape.Rect) script.Value { return single(r.X) }, nil)
	class.Property("top", func(r *shape.Rect) script.Value { return single(r.Y) }, nil)
	class.Property("right", func(r *shape.Rect) script.Value { return single(r.Max().X) }, nil)
	class.Property("bottom", func(r *shape.Rect) script.Value { return single(r.Max().Y) }, nil)
	class.Property("location", func(r *shape.Rect) script.Value { return p.points.Wrap(new(r.Min())).Value() }, nil)
	class.Property("bounds", func(r *shape.Rect) script.Value { return p.newRect(*r) }, nil)

	define(class, "Clone", 0, func(self *shape.Rect, _ *reader, _ *script.Call) script.Value { return p.newRect(*self) })
	define(class, "IsEmptyArea", 0, func(self *shape.Rect, _ *reader, _ *script.Call) script.Value { return script.Bool(isEmpty(*self)) })
	define(class, "Equals", 1, func(self *shape.Rect, r *reader, c *script.Call) script.Value {
		return script.Bool(*self == r.rect(c.Arg(0)))
	})
	define(class, "IntersectsWith", 1, func(self *shape.Rect, r *reader, c *script.Call) script.Value {
		other := r.rect(c.Arg(0))
		return script.Bool(self.X < other.Max().X && other.X < self.Max().X && self.Y < other.Max().Y && other.Y < self.Max().Y)
	})
	define(class, "Inflate", 2, func(self *shape.Rect, _ *reader, c *script.Call) script.Value {
		*self = self.Grown(c.Real(0), c.Real(1))
		return script.Void()
	})
	define(class, "InflatePoint", 1, func(self *shape.Rect, r *reader, c *script.Call) script.Value {
		by := r.point(c.Arg(0))
		*self = self.Grown(by.X, by.Y)
		return script.Void()
	})
	define(class, "Offset", 2, func(self *shape.Rect, _ *reader, c *script.Call) script.Value {
		self.X, self.Y = self.X+c.Real(0), self.Y+c.Real(1)
		return script.Void()
	})
	// Union(result, a, b) is static.
	class.Object().Function("Union", 3, func(c *script.Call) (script.Value, error) {
		var r reader
		both := union(r.rect(c.Arg(1)), r.rect(c.Arg(2)))
		if result, err := class.Of(c.Arg(0)); err == nil {
			*result = both
		}
		return script.Bool(!isEmpty(both)), r.err
	})
}

// A matrix is the state of a GdiPlus.Matrix.
type matrix struct {
	shape.Matrix
	status int // of the last failure that has not been asked for
}

func newMatrix(c *script.Call) (*matrix, error) {
	switch len(c.Args) {
	case 0:
		return &matrix{Matrix: shape.Identity()}, nil
	case 2:
		var r reader
		linear, offset := r.rect(c.Arg(0)), r.point(c.Arg(1))
		return &matrix{Matrix: shape.Matrix{A: linear.X, B: linear.Y, C: linear.Width, D: linear.Height, E: offset.X, F: offset.Y}}, r.err
	case 6:
		return &matrix{Matrix: matrixAt(c, 0)}, nil
	}
	return nil, errors.New("a Matrix is made from nothing, from a RectF and a PointF, or from six numbers")
}

func alike(m, n shape.Matrix) bool {
	const dust = 1e-6
	return max(math.Abs(m.A-n.A), math.Abs(m.B-n.B), math.Abs(m.C-n.C), math.Abs(m.D-n.D), math.Abs(m.E-n.E), math.Abs(m.F-n.F)) < dust
}

// A step is a kind of transformation, and the number of arguments that describe it.
type step struct {
	args int
	read func(*reader, *script.Call) shape.Matrix
}

// basicSteps are those that both matrices and layers take, by name.
func basicSteps() map[string]step {
	return map[string]step{
		"Rotate":    {1, func(_ *reader, c *script.Call) shape.Matrix { return shape.Rotation(c.Real(0)) }},
		"Scale":     {2, func(_ *reader, c *script.Call) shape.Matrix { return shape.Scaling(c.Real(0), c.Real(1)) }},
		"Translate": {2, func(_ *reader, c *script.Call) shape.Matrix { return shape.Translation(pointAt(c, 0)) }},
	}
}

func defineMatrix(gdiPlus *script.Object) {
	class := script.NewClassIn(gdiPlus, "Matrix", newMatrix)
	ask := func(name string, answer func(m *matrix) script.Value) {
		define(class, name, 0, func(m *matrix, _ *reader, _ *script.Call) script.Value { return answer(m) })
	}
	ask("OffsetX", func(m *matrix) script.Value { return single(m.E) })
	ask("OffsetY", func(m *matrix) script.Value { return single(m.F) })
	ask("IsIdentity", func(m *matrix) script.Value { return script.Bool(alike(m.Matrix, shape.Identity())) })
	ask("IsInvertible", func(m *matrix) script.Value { return script.Bool(shape.Invertible(m.Matrix)) })
	ask("GetLastStatus", func(m *matrix) script.Value {
		defer func() { m.status = statusOK }()
		return script.Int(m.status)
	})
	set := func(m *matrix, to shape.Matrix) script.Value {
		m.Matrix = to
		return script.Int(statusOK)
	}
	ask("Reset", func(m *matrix) script.Value { return set(m, shape.Identity()) })
	ask("Invert", func(m *matrix) script.Value {
		if !shape.Invertible(m.Matrix) {
			m.status = statusInvalid
			return script.Int(statusInvalid)
		}
		return set(m, m.Invert())
	})
	define(class, "SetElements", 6, func(m *matrix, _ *reader, c *script.Call) script.Value { return set(m, matrixAt(c, 0)) })
	define(class, "Equals", 1, func(m *matrix, r *reader, c *script.Call) script.Value {
		return script.Bool(alike(m.Matrix, r.matrix(c.Arg(0))))
	})

	steps := basicSteps()
	steps["Multiply"] = step{1, func(r *reader, c *script.Call) shape.Matrix { return r.matrix(c.Arg(0)) }}
	steps["Shear"] = step{2, func(_ *reader, c *script.Call) shape.Matrix {
		return shape.Matrix{A: 1, B: c.Real(1), C: c.Real(0), D: 1}
	}}
	steps["RotateAt"] = step{2, func(r *reader, c *script.Call) shape.Matrix {
		center := r.point(c.Arg(1))
		return shape.Translation(center).Mult(shape.Rotation(c.Real(0))).Translate(-center.X, -center.Y)
	}}
	for name, s := range steps {
		define(class, name, s.args, func(m *matrix, r *reader, c *script.Call) script.Value {
			if c.Int(s.args) == orderAppend {
				return set(m, s.read(r, c).Mult(m.Matrix))
			}
			return set(m, m.Mult(s.read(r, c)))
		})
	}
}
