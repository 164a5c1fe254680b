package graphics

import (
	"image"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// A Rect's state is a rectangle that may be inside out; it is never made canonical.

func (m *module) newRect(r image.Rectangle) script.Value { return m.rectClass.Wrap(&r).Value() }

func cornersAt(c *script.Call, i int) image.Rectangle {
	return image.Rectangle{Min: pointAt(c, i), Max: pointAt(c, i+2)}
}

func (m *module) defineRect() {
	class := script.NewClass(m.env.VM, "Rect", func(c *script.Call) (*image.Rectangle, error) {
		switch len(c.Args) {
		case 1:
			other, err := stateOf[*image.Rectangle](c.Arg(0), errNeedRect)
			if err != nil {
				return nil, err
			}
			return new(*other), nil
		case 4:
			return new(cornersAt(c, 0)), nil
		}
		return &image.Rectangle{}, nil
	})
	m.rectClass = class

	native.Field(class, "left", func(r *image.Rectangle) *int { return &r.Min.X })
	native.Field(class, "top", func(r *image.Rectangle) *int { return &r.Min.Y })
	native.Field(class, "right", func(r *image.Rectangle) *int { return &r.Max.X })
	native.Field(class, "bottom", func(r *image.Rectangle) *int { return &r.Max.Y })
	replacing := func(result func(r image.Rectangle, c *script.Call) image.Rectangle) func(*image.Rectangle, *script.Call) error {
		return func(r *image.Rectangle, c *script.Call) error {
			*r = result(*r, c)
			return nil
		}
	}
	class.Property("width", func(r *image.Rectangle) script.Value { return script.Int(r.Dx()) },
		replacing(func(r image.Rectangle, c *script.Call) image.Rectangle {
			return pixel.Rect(r.Min.X, r.Min.Y, c.Int(0), r.Dy())
		}))
	class.Property("height", func(r *image.Rectangle) script.Value { return script.Int(r.Dy()) },
		replacing(func(r image.Rectangle, c *script.Call) image.Rectangle {
			return pixel.Rect(r.Min.X, r.Min.Y, r.Dx(), c.Int(0))
		}))
	handle := script.Int(m.newHandle())
	class.Property("nativeArray", func(*image.Rectangle) script.Value { return handle }, nil)

	class.Action("clear", 0, replacing(func(image.Rectangle, *script.Call) image.Rectangle { return image.Rectangle{} }))
	class.Action("set", 4, replacing(func(_ image.Rectangle, c *script.Call) image.Rectangle { return cornersAt(c, 0) }))
	class.Action("setSize", 2, replacing(func(r image.Rectangle, c *script.Call) image.Rectangle {
		return image.Rectangle{Max: pointAt(c, 0)}.Add(r.Min)
	}))
	class.Action("setOffset", 2, replacing(func(r image.Rectangle, c *script.Call) image.Rectangle {
		return r.Add(pointAt(c, 0).Sub(r.Min))
	}))
	class.Action("addOffset", 2, replacing(func(r image.Rectangle, c *script.Call) image.Rectangle { return r.Add(pointAt(c, 0)) }))
	class.Method("isEmpty", 0, func(r *image.Rectangle, _ *script.Call) (script.Value, error) { return script.Bool(r.Empty()), nil })
	class.Method("includedPos", 2, func(r *image.Rectangle, c *script.Call) (script.Value, error) {
		return script.Bool(pointAt(c, 0).In(*r)), nil
	})
	defineRectPairs(class)
}

// defineRectPairs adds the methods that take another Rect.
func defineRectPairs(class *script.Class[*image.Rectangle]) {
	pair := func(name string, test func(r *image.Rectangle, other image.Rectangle) bool) {
		class.Method(name, 1, func(r *image.Rectangle, c *script.Call) (script.Value, error) {
			other, err := stateOf[*image.Rectangle](c.Arg(0), errNeedRect)
			if err != nil {
				return script.Value{}, err
			}
			return script.Bool(test(r, *other)), nil
		})
	}
	pair("equal", func(r *image.Rectangle, other image.Rectangle) bool { return *r == other })
	pair("intersects", (*image.Rectangle).Overlaps)
	pair("included", func(r *image.Rectangle, other image.Rectangle) bool { return !r.Empty() && r.In(other) })
	pair("clip", func(r *image.Rectangle, other image.Rectangle) bool {
		if !r.Overlaps(other) {
			return false
		}
		*r = r.Intersect(other)
		return true
	})
	pair("union", func(r *image.Rectangle, other image.Rectangle) bool {
		r.Min = image.Pt(min(r.Min.X, other.Min.X), min(r.Min.Y, other.Min.Y))
		r.Max = image.Pt(max(r.Max.X, other.Max.X), max(r.Max.Y, other.Max.Y))
		return !r.Empty()
	})
}
