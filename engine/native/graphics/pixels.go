package graphics

import (
	"errors"
	"fmt"
	"image"

	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

var errOutsideImage = errors.New("the point is outside the image")

// picture is a Layer or a Bitmap.
type picture interface {
	Image() (*pixel.Bitmap, error)
	Draw(operation func(pixel.Canvas) (image.Rectangle, error)) error
}

// definePixelAccess adds the getters and setters of one pixel's colour and alpha.
// A setter answers a point outside the clip with clipped, which may be nil.
func definePixelAccess[T picture](class *script.Class[T], getColor, setColor string, clipped error) {
	get := func(name string, part func(argb uint32) uint32) {
		class.Method(name, 2, func(self T, c *script.Call) (script.Value, error) {
			bitmap, err := self.Image()
			if err != nil {
				return script.Value{}, err
			}
			at := pointAt(c, 0)
			if !at.In(bitmap.Bounds()) {
				return script.Value{}, fmt.Errorf("%w: %v", errOutsideImage, at)
			}
			return script.Int(part(pixel.ToARGB(bitmap.At(at.X, at.Y)))), nil
		})
	}
	set := func(name string, face pixel.Face, kept uint32) {
		class.Action(name, 3, func(self T, c *script.Call) error {
			return self.Draw(func(canvas pixel.Canvas) (image.Rectangle, error) {
				at := pointAt(c, 0)
				if !at.In(canvas.Clip) {
					return image.Rectangle{}, clipped
				}
				canvas.Bitmap.Set(at.X, at.Y, canvas.Bitmap.At(at.X, at.Y)&kept|paintAt(c, 2, face))
				return pixel.Rect(at.X, at.Y, 1, 1), nil
			})
		})
	}
	get(getColor, func(argb uint32) uint32 { return argb & pixel.ColorMask })
	get("getMaskPixel", func(argb uint32) uint32 { return argb >> 24 })
	set(setColor, pixel.FaceOpaque, pixel.AlphaMask)
	set("setMaskPixel", pixel.FaceMask, pixel.ColorMask)
}

const bytesPerPixel = 4

func definePixels(class *layerClass) {
	definePixelAccess(class, "getMainPixel", "setMainPixel", nil)
	class.Method("getProvincePixel", 2, func(l *Layer, c *script.Call) (script.Value, error) {
		return script.Int(l.Province().At(c.Int(0), c.Int(1))), nil
	})
	class.Action("setProvincePixel", 3, func(l *Layer, c *script.Call) error {
		province, err := l.EditProvince()
		if err == nil {
			province.Fill(pixel.Rect(c.Int(0), c.Int(1), 1, 1).Intersect(l.Clip()), uint8(c.Int(2)))
		}
		return err
	})

	// Every write unshares the pixels by itself, so a script cannot tell whether these have.
	class.Action("independMainImage", 0, func(l *Layer, _ *script.Call) error {
		if bitmap, err := l.Image(); err == nil {
			bitmap.Edit(bitmap.Bounds())
		}
		return nil
	})
	class.Action("independProvinceImage", 0, func(l *Layer, _ *script.Call) error {
		modified := l.ImageModified()
		l.SetProvince(l.Province().Clone())
		l.SetImageModified(modified)
		return nil
	})
	defineBuffers(class)
}

// defineBuffers adds the members through which the original hands addresses to plugins.
func defineBuffers(class *layerClass) {
	mainHandle := func(l *Layer) script.Value {
		if !l.HasImage() {
			return script.Int(0)
		}
		return script.Int(l.imageHandle)
	}
	class.Property("mainImageBuffer", mainHandle, nil)
	class.Property("mainImageBufferForWrite", func(l *Layer) script.Value {
		l.SetImageModified(l.ImageModified() || l.HasImage())
		return mainHandle(l)
	}, nil)
	property(class, "mainImageBufferPitch", func(l *layer.Layer) int {
		if bitmap, err := l.Image(); err == nil {
			return bitmap.Stride() * bytesPerPixel
		}
		return 0
	}, nil)

	class.Property("provinceImageBuffer", func(l *Layer) script.Value {
		if l.Province() == nil {
			return script.Int(0)
		}
		return script.Int(l.provinceHandle)
	}, nil)
	class.Accessor("provinceImageBufferForWrite", func(l *Layer, _ *script.Call) (script.Value, error) {
		_, err := l.EditProvince()
		return script.Int(l.provinceHandle), err
	}, nil)
	property(class, "provinceImageBufferPitch", func(l *layer.Layer) int {
		if l.Province() == nil {
			return 0
		}
		return l.Province().Stride
	}, nil)
}

// fillProvince is fillRect on the province face. A province that is all zeros is not kept.
func (l *Layer) fillProvince(area image.Rectangle, value uint8) error {
	area = area.Intersect(l.Clip())
	if area.Empty() || (value == 0 && l.Province() == nil) {
		return nil
	}
	if value == 0 && area == l.Province().Bounds() {
		l.SetProvince(nil)
		return nil
	}
	province, err := l.EditProvince()
	if err == nil {
		province.Fill(area, value)
	}
	return err
}

// copyProvince is copyRect on the province face.
func (l *Layer) copyProvince(at image.Point, from script.Value, area image.Rectangle) error {
	source, err := LayerOf(from)
	if err != nil {
		return err
	}
	if source.Province() == nil {
		return l.fillProvince(area.Add(at.Sub(area.Min)), 0)
	}
	province, err := l.EditProvince()
	if err == nil {
		l.painter().CopyPlane(province, l.Clip(), at, source.Province(), area)
	}
	return err
}
