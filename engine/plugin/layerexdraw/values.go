package layerexdraw

import (
	"cmp"
	"fmt"

	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// maxPoints bounds a path, and any list that a script passes.
const maxPoints = 1 << 20

// A reader takes apart the arrays and dictionaries that scripts describe things with.
// What is absent reads as zero. It keeps the first error.
type reader struct{ err error }

func (r *reader) note(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) member(v script.Value, name string) script.Value {
	if v.Object() == nil {
		return script.Void()
	}
	member, _, err := v.Object().Lookup(script.NewName(name))
	r.note(err)
	return member
}

// parts returns the first elements of an array, or else the named members.
func (r *reader) parts(v script.Value, names ...string) []script.Value {
	parts := make([]script.Value, len(names))
	if array := v.Array(); array != nil {
		copy(parts, array.Items())
		return parts
	}
	for i, name := range names {
		parts[i] = r.member(v, name)
	}
	return parts
}

func (r *reader) real(v script.Value) float64 {
	f, err := v.ToReal()
	r.note(err)
	return f
}

func (r *reader) int(v script.Value) int {
	n, err := v.ToInt()
	r.note(err)
	return int(int32(n))
}

func (r *reader) color(v script.Value) uint32 { return pixel.FromARGB(uint32(r.int(v))) }

func (r *reader) point(v script.Value) shape.Point {
	parts := r.parts(v, "x", "y")
	return shape.Point{X: r.real(parts[0]), Y: r.real(parts[1])}
}

func (r *reader) rect(v script.Value) shape.Rect {
	parts := r.parts(v, "x", "y", "width", "height")
	return shape.Rect{X: r.real(parts[0]), Y: r.real(parts[1]), Width: r.real(parts[2]), Height: r.real(parts[3])}
}

func (r *reader) matrix(v script.Value) shape.Matrix {
	if m, ok := script.StateOf[*matrix](v.Object()); ok {
		return m.Matrix
	}
	call := script.Call{Args: r.parts(v, "m11", "m12", "m21", "m22", "dx", "dy")}
	defer func() { r.note(call.Err()) }()
	return matrixAt(&call, 0)
}

// or reads a member, or gives a default.
func or[T any](v script.Value, read func(script.Value) T, fallback T) T {
	if v.IsVoid() {
		return fallback
	}
	return read(v)
}

// listOf reads each element of an array. Anything else is an empty list.
func listOf[T any](r *reader, v script.Value, read func(script.Value) T) (list []T) {
	array := v.Array()
	if array != nil && array.Len() > maxPoints {
		r.note(fmt.Errorf("a list of %d is over the limit of %d", array.Len(), maxPoints))
	}
	// Reading may run a getter, which may change the array.
	for i := 0; array != nil && i < min(array.Len(), maxPoints) && r.err == nil; i++ {
		list = append(list, read(array.Items()[i]))
	}
	return list
}

func pointAt(c *script.Call, i int) shape.Point { return shape.Point{X: c.Real(i), Y: c.Real(i + 1)} }

func rectAt(c *script.Call, i int) shape.Rect {
	return shape.Rect{X: c.Real(i), Y: c.Real(i + 1), Width: c.Real(i + 2), Height: c.Real(i + 3)}
}

func matrixAt(c *script.Call, i int) shape.Matrix {
	return shape.Matrix{A: c.Real(i), B: c.Real(i + 1), C: c.Real(i + 2), D: c.Real(i + 3), E: c.Real(i + 4), F: c.Real(i + 5)}
}

// single returns a number as precise as those of GDI+, which hides the dust that rotations leave.
func single(f float64) script.Value { return script.Real(float64(float32(f))) }

// define adds a method whose arguments need a reader.
func define[T any](class *script.Class[T], name string, minArgs int, run func(self T, r *reader, c *script.Call) script.Value) {
	class.Method(name, minArgs, func(self T, c *script.Call) (script.Value, error) {
		var r reader
		result := run(self, &r, c)
		return result, r.err
	})
}
