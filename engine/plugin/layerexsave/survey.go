package layerexsave

import (
	"errors"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// defineSurveys adds the methods that measure and compare pictures.
func defineSurveys(class layerex.Class) {
	for name, kept := range map[string]uint32{"getCropRect": pixel.AlphaMask, "getCropRectZero": pixel.AlphaMask | pixel.ColorMask} {
		class.Method(name, 0, func(t layerex.Target, c *script.Call) (script.Value, error) {
			return extent(c.VM, t.Bitmap, func(x, y int) bool { return t.Bitmap.At(x, y)&kept != 0 }), nil
		})
	}
	class.Method("getDiffRect", 1, func(t layerex.Target, c *script.Call) (script.Value, error) {
		base, err := counterpart(t, c)
		if err != nil {
			return script.Void(), err
		}
		return extent(c.VM, base, func(x, y int) bool { return differ(t.Bitmap.At(x, y), base.At(x, y)) }), nil
	})
	class.Method("getDiffPixel", 1, getDiffPixel)
	class.Method("isBlank", 4, isBlank)
	class.Method("getAverageColor", 4, getAverageColor)
}

// extent returns the rectangle around the pixels that count, as %[x, y, w, h], or void if none does.
func extent(vm *script.VM, b *pixel.Bitmap, counts func(x, y int) bool) script.Value {
	var box image.Rectangle
	for y := range b.Height() {
		left, right := 0, b.Width()
		for left < right && !counts(left, y) {
			left++
		}
		for left < right && !counts(right-1, y) {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	if box.Empty() {
		return script.Void()
	}
	result := vm.NewDictionary()
	result.Put("x", script.Int(box.Min.X))
	result.Put("y", script.Int(box.Min.Y))
	result.Put("w", script.Int(box.Dx()))
	result.Put("h", script.Int(box.Dy()))
	return result.Value()
}

func counterpart(t layerex.Target, c *script.Call) (*pixel.Bitmap, error) {
	base, err := graphics.ImageOf(c.Arg(0))
	if err == nil && base.Bounds() != t.Bitmap.Bounds() {
		return nil, errors.New("the two images differ in size")
	}
	return base, err
}

// differ takes all transparent pixels for the same.
func differ(p, q uint32) bool { return p != q && (p|q)&pixel.AlphaMask != 0 }

// getDiffPixel counts the pixels that differ from a base, and may paint those and the others.
func getDiffPixel(t layerex.Target, c *script.Call) (script.Value, error) {
	base, err := counterpart(t, c)
	if err != nil {
		return script.Void(), err
	}
	paintSame, paintDifferent := c.Has(1), c.Has(2)
	same, different := pixel.FromARGB(uint32(c.Int(1))), pixel.FromARGB(uint32(c.Int(2)))
	if paintSame || paintDifferent {
		t.Edit(t.Bitmap.Bounds())
	}
	count := 0
	for y := range base.Height() {
		row := t.Bitmap.Row(y)
		for x, p := range base.Row(y) {
			if differ(row[x], p) {
				if count++; paintDifferent {
					row[x] = different
				}
			} else if paintSame {
				row[x] = same
			}
		}
	}
	return script.Int(count), nil
}

// isBlank looks at blue alone, as the DLL does.
func isBlank(t layerex.Target, c *script.Call) (script.Value, error) {
	area := layerex.AreaAt(c, 0).Intersect(t.Bitmap.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if slices.ContainsFunc(t.Bitmap.Row(y)[area.Min.X:area.Max.X], func(p uint32) bool { return uint8(p>>16) != 0 }) {
			return script.Bool(false), nil
		}
	}
	return script.Bool(true), nil
}

// A mean adds up pixels.
type mean struct{ r, g, b, a, count uint64 }

func (m *mean) add(p uint32) {
	r, g, b, a := layerex.Channels(p)
	*m = mean{m.r + uint64(r), m.g + uint64(g), m.b + uint64(b), m.a + uint64(a), m.count + 1}
}

func (m *mean) pixel() uint32 {
	return pixel.RGBA(uint8(m.r/m.count), uint8(m.g/m.count), uint8(m.b/m.count), uint8(m.a/m.count))
}

// getAverageColor answers 0xBBGGRRAA, as the DLL does.
func getAverageColor(t layerex.Target, c *script.Call) (script.Value, error) {
	area := layerex.AreaAt(c, 0).Intersect(t.Bitmap.Bounds())
	if area.Empty() {
		return script.Void(), errors.New("the rectangle holds no pixel of the image")
	}
	var m mean
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, p := range t.Bitmap.Row(y)[area.Min.X:area.Max.X] {
			m.add(p)
		}
	}
	return script.Int(int32(m.pixel()<<8 | m.pixel()>>24)), nil
}
