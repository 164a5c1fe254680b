package graphics

import (
	"errors"
	"image"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

var errConversion = errors.New("convertType only converts between dfAlpha and dfAddAlpha, to the layer's own face")

// drawing returns the body of a method that draws on the layer's canvas and reports what it touched.
func drawing(draw func(l *Layer, canvas pixel.Canvas, c *script.Call) (image.Rectangle, error)) func(*Layer, *script.Call) error {
	return func(l *Layer, c *script.Call) error {
		return l.Draw(func(canvas pixel.Canvas) (image.Rectangle, error) { return draw(l, canvas, c) })
	}
}

// orProvince picks between two bodies of a method by whether the layer draws on its province.
func orProvince(onImage, onProvince func(*Layer, *script.Call) error) func(*Layer, *script.Call) error {
	return func(l *Layer, c *script.Call) error {
		if l.DrawFace() == pixel.FaceProvince {
			return onProvince(l, c)
		}
		return onImage(l, c)
	}
}

func defineDrawing(class *layerClass) {
	fillProvince := func(l *Layer, c *script.Call) error { return l.fillProvince(areaAt(c, 0), uint8(c.Int(4))) }
	class.Action("fillRect", 5, orProvince(drawing(func(l *Layer, canvas pixel.Canvas, c *script.Call) (image.Rectangle, error) {
		return l.painter().Fill(canvas, areaAt(c, 0), fillAt(c, 4, canvas)), nil
	}), fillProvince))
	class.Action("colorRect", 5, orProvince(drawing(func(l *Layer, canvas pixel.Canvas, c *script.Call) (image.Rectangle, error) {
		return l.painter().Color(canvas, areaAt(c, 0), paintAt(c, 4, canvas.Face), c.IntOr(5, opaque))
	}), fillProvince))

	class.Action("drawText", 4, drawing(func(l *Layer, canvas pixel.Canvas, c *script.Call) (image.Rectangle, error) {
		return l.module.fonts.resolve(&l.font).Draw(l.painter(), canvas, pointAt(c, 0), c.String(2), inkAt(c, 3, 6))
	}))
	class.Action("drawGlyph", 4, drawing(func(l *Layer, canvas pixel.Canvas, c *script.Call) (image.Rectangle, error) {
		mask, err := glyphAt(c, 2)
		if err != nil {
			return image.Rectangle{}, err
		}
		return l.module.fonts.resolve(&l.font).DrawMask(l.painter(), canvas, pointAt(c, 0), mask, inkAt(c, 3, 6))
	}))

	class.Action("doBoxBlur", 0, drawing(func(l *Layer, canvas pixel.Canvas, c *script.Call) (image.Rectangle, error) {
		return l.painter().BoxBlur(canvas, c.IntOr(0, 1), c.IntOr(1, 1))
	}))
	class.Action("adjustGamma", 0, drawing(func(l *Layer, canvas pixel.Canvas, c *script.Call) (image.Rectangle, error) {
		return l.painter().Gamma(canvas, curvesAt(c, 0)), nil
	}))
	class.Action("doGrayScale", 0, drawing(func(l *Layer, canvas pixel.Canvas, _ *script.Call) (image.Rectangle, error) {
		return l.painter().Gray(canvas), nil
	}))
	class.Action("flipLR", 0, flipping((*pixel.Painter).FlipLR, (*pixel.Plane).FlipLR))
	class.Action("flipUD", 0, flipping((*pixel.Painter).FlipUD, (*pixel.Plane).FlipUD))
	class.Action("convertType", 1, drawing(func(l *Layer, canvas pixel.Canvas, c *script.Call) (image.Rectangle, error) {
		switch [...]pixel.Face{pixel.Face(c.Int(0)), canvas.Face} {
		case [...]pixel.Face{pixel.FaceAlpha, pixel.FaceAddAlpha}:
			l.painter().Premultiply(canvas.Bitmap)
		case [...]pixel.Face{pixel.FaceAddAlpha, pixel.FaceAlpha}:
			l.painter().Unpremultiply(canvas.Bitmap)
		default:
			return image.Rectangle{}, errConversion
		}
		return canvas.Bitmap.Bounds(), nil
	}))
}

func flipping(flipImage func(*pixel.Painter, *pixel.Bitmap), flipProvince func(*pixel.Plane)) func(*Layer, *script.Call) error {
	return drawing(func(l *Layer, canvas pixel.Canvas, _ *script.Call) (image.Rectangle, error) {
		if l.Province() != nil {
			province, err := l.EditProvince()
			if err != nil {
				return image.Rectangle{}, err
			}
			flipProvince(province)
		}
		flipImage(l.painter(), canvas.Bitmap)
		return canvas.Bitmap.Bounds(), nil
	})
}
