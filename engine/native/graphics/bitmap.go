package graphics

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

var errLoading = errors.New("the bitmap is still loading")

// Bitmap is the state of a script's Bitmap.
type Bitmap struct {
	pixels  *pixel.Bitmap
	painter *pixel.Painter
	loading bool
	handle  int
}

// Image returns the pixels, unless they are being loaded.
func (b *Bitmap) Image() (*pixel.Bitmap, error) {
	if b.loading {
		return nil, errLoading
	}
	return b.pixels, nil
}

// Draw runs a drawing operation on the whole bitmap, as layer.Layer.Draw does on a layer.
func (b *Bitmap) Draw(operation func(pixel.Canvas) (image.Rectangle, error)) error {
	pixels, err := b.Image()
	if err == nil {
		_, err = operation(pixel.Whole(pixels))
	}
	return err
}

func (b *Bitmap) adopt(pixels *pixel.Bitmap) {
	b.pixels.Release()
	b.pixels = pixels
}

func (b *Bitmap) copyFrom(from script.Value) error {
	source, sourceErr := ImageOf(from)
	pixels, err := b.Image()
	if err = cmp.Or(err, sourceErr); err == nil {
		pixels.Assign(source)
	}
	return err
}

func (b *Bitmap) resize(size image.Point, fill uint32) error {
	pixels, err := b.Image()
	if err != nil {
		return err
	}
	if size.X <= 0 || size.Y <= 0 {
		return fmt.Errorf("%w: %d by %d", pixel.ErrSize, size.X, size.Y)
	}
	return b.painter.Resize(pixels, size.X, size.Y, fill)
}

// newBitmap returns a bitmap like a new layer's image: 32 by 32 and clear white.
func (m *module) newBitmap() (*Bitmap, error) {
	const side = 32
	pixels, err := pixel.New(0, 0)
	if err != nil {
		return nil, err
	}
	b := &Bitmap{pixels: pixels, painter: m.env.Painter, handle: m.newHandle()}
	return b, b.resize(image.Pt(side, side), pixel.ColorMask)
}

func (m *module) constructBitmap(c *script.Call) (*Bitmap, error) {
	b, err := m.newBitmap()
	switch {
	case err != nil:
	case c.Arg(0).Kind() == script.KindString:
		var loaded *images.Image
		if loaded, err = m.load(c); err == nil {
			b.adopt(loaded.Bitmap)
		}
	case len(c.Args) > 1:
		b.pixels.Release()
		err = b.resize(pointAt(c, 0), 0)
	}
	return b, err
}

func (m *module) defineBitmap() {
	class := script.NewClass(m.env.VM, "Bitmap", m.constructBitmap).OnInvalidate(func(b *Bitmap) { b.pixels.Release() })
	m.bitmapClass = class
	definePixelAccess(class, "getPixel", "setPixel", errOutsideImage)
	m.defineBitmapFiles(class)

	measure := func(get func(*Bitmap) int) func(*Bitmap, *script.Call) (script.Value, error) {
		return func(b *Bitmap, _ *script.Call) (script.Value, error) {
			_, err := b.Image()
			return script.Int(get(b)), err
		}
	}
	class.Accessor("width", measure(func(b *Bitmap) int { return b.pixels.Width() }),
		func(b *Bitmap, c *script.Call) error { return b.resize(image.Pt(c.Int(0), b.pixels.Height()), 0) })
	class.Accessor("height", measure(func(b *Bitmap) int { return b.pixels.Height() }),
		func(b *Bitmap, c *script.Call) error { return b.resize(image.Pt(b.pixels.Width(), c.Int(0)), 0) })
	handle := measure(func(b *Bitmap) int { return b.handle })
	class.Accessor("buffer", handle, nil)
	class.Accessor("bufferForWrite", handle, nil)
	class.Accessor("bufferPitch", measure(func(b *Bitmap) int { return b.pixels.Stride() * bytesPerPixel }), nil)
	class.Property("loading", func(b *Bitmap) script.Value { return script.Bool(b.loading) }, nil)

	class.Action("setSize", 2, func(b *Bitmap, c *script.Call) error { return b.resize(pointAt(c, 0), 0) })
	class.Action("copyFrom", 1, func(b *Bitmap, c *script.Call) error { return b.copyFrom(c.Arg(0)) })
	class.Action("independ", 0, func(b *Bitmap, _ *script.Call) error {
		pixels, err := b.Image()
		if err == nil {
			pixels.Edit(pixels.Bounds())
		}
		return err
	})
}
