// Package layerex holds what the plugins that add methods to Layer have in common.
package layerex

import (
	"image"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// Class adds methods to the class Layer.
type Class struct{ env *native.Env }

// Extend returns the game's class Layer.
func Extend(env *native.Env) Class { return Class{env} }

// Method adds a method for layers that have an image.
func (k Class) Method(name string, minArgs int, run func(Target, *script.Call) (script.Value, error)) {
	k.env.Class("Layer").Put(name, k.env.VM.NewFunction(minArgs, func(c *script.Call) (script.Value, error) {
		l, err := graphics.LayerOf(c.This.Value())
		if err != nil {
			return script.Void(), err
		}
		bitmap, err := l.Image()
		if err != nil {
			return script.Void(), err
		}
		return run(Target{Layer: l, Bitmap: bitmap, pool: k.env.Pool}, c)
	}))
}

// Action adds a method that returns void.
func (k Class) Action(name string, minArgs int, run func(Target, *script.Call) error) {
	k.Method(name, minArgs, func(t Target, c *script.Call) (script.Value, error) { return script.Void(), run(t, c) })
}

// Transfer adds an action that reads the Layer or Bitmap in one of its arguments.
// The source keeps its pixels throughout, even if it is the target itself.
func (k Class) Transfer(name string, minArgs, sourceAt int, run func(t Target, source *pixel.Bitmap, c *script.Call) error) {
	k.Action(name, minArgs, func(t Target, c *script.Call) error {
		source, err := graphics.ImageOf(c.Arg(sourceAt))
		if err != nil {
			return err
		}
		source = source.Share()
		defer source.Release()
		return run(t, source, c)
	})
}

// Target is the layer that a method was called on.
type Target struct {
	*layer.Layer
	Bitmap *pixel.Bitmap
	pool   *pixel.Pool
}

// Edit returns the part of an area that lies in the image, ready to be written, and has it redrawn.
func (t Target) Edit(area image.Rectangle) image.Rectangle {
	if area = area.Intersect(t.Bitmap.Bounds()); !area.Empty() {
		t.Bitmap.Edit(area)
		t.Changed(area)
	}
	return area
}

// EditRows hands edit each row of an area of the image, on several threads.
func (t Target) EditRows(area image.Rectangle, edit func(y int, row []uint32)) {
	area = t.Edit(area)
	t.InStripes(area.Dy(), func(from, to int) {
		for y := area.Min.Y + from; y < area.Min.Y+to; y++ {
			edit(y, t.Bitmap.Row(y)[area.Min.X:area.Max.X])
		}
	})
}

// InStripes divides the numbers below count among several threads.
func (t Target) InStripes(count int, work func(from, to int)) {
	const stripe = 16
	t.pool.Run((count+stripe-1)/stripe, job(func(part int) { work(part*stripe, min((part+1)*stripe, count)) }))
}

type job func(part int)

func (j job) Do(part, _ int) { j(part) }

// AreaAt reads the arguments left, top, width and height.
func AreaAt(c *script.Call, i int) image.Rectangle {
	return pixel.Rect(c.Int(i), c.Int(i+1), c.Int(i+2), c.Int(i+3))
}

// Channels splits a pixel.
func Channels(p uint32) (r, g, b, a uint32) { return p & 0xff, p >> 8 & 0xff, p >> 16 & 0xff, p >> 24 }

// WithAlpha returns a pixel's colour with another alpha.
func WithAlpha(p, alpha uint32) uint32 { return p&pixel.ColorMask | alpha<<24 }

// BlueToAlpha gives each pixel of an area the blue of the source's pixel at an offset as its alpha.
func (t Target) BlueToAlpha(area image.Rectangle, source *pixel.Bitmap, offset image.Point) {
	t.EditRows(area, func(y int, row []uint32) {
		for x, p := range source.Row(y + offset.Y)[area.Min.X+offset.X:][:len(row)] {
			row[x] = WithAlpha(row[x], p>>16)
		}
	})
}

// Mix goes from p to q in all four channels, by a share from 0 to 256.
func Mix(p, q, share uint32) uint32 {
	const even, half = 0x00ff00ff, 0x00800080
	mix := func(p, q uint32) uint32 { return (p&even*(256-share) + q&even*share + half) >> 8 & even }
	return mix(p, q) | mix(p>>8, q>>8)<<8
}

// Bilinear mixes a pixel with those to its right and below, by shares from 0 to 256.
func Bilinear(at func(x, y int) uint32, x, y int, rightward, downward uint32) uint32 {
	return Mix(Mix(at(x, y), at(x+1, y), rightward), Mix(at(x, y+1), at(x+1, y+1), rightward), downward)
}
