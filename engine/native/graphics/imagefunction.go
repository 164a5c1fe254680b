package graphics

import (
	"cmp"
	"image"
	"slices"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// bitmapCall is one call of an ImageFunction. Like the helpers of script.Call, its own keep the
// first error and give something harmless meanwhile.
type bitmapCall struct {
	*script.Call
	painter *pixel.Painter
	bitmap  *pixel.Bitmap
	err     error
}

// rect reads an optional Rect; the default is the whole of an image.
func (b *bitmapCall) rect(i int, whole *pixel.Bitmap) image.Rectangle {
	if b.Arg(i).Object() == nil {
		return whole.Bounds()
	}
	r, err := stateOf[*image.Rectangle](b.Arg(i), errNeedRect)
	if err != nil {
		b.err = cmp.Or(b.err, err)
		return image.Rectangle{}
	}
	return *r
}

// source reads the image to draw from, and its optional rectangle.
func (b *bitmapCall) source(i, rect int) (*pixel.Bitmap, image.Rectangle) {
	source, err := ImageOf(b.Arg(i))
	if err != nil {
		b.err = cmp.Or(b.err, err)
		return b.bitmap, image.Rectangle{}
	}
	return source, b.rect(rect, source)
}

// canvas reads an optional clip.
func (b *bitmapCall) canvas(clip int, face pixel.Face, holdAlpha bool) pixel.Canvas {
	return pixel.Canvas{Bitmap: b.bitmap, Clip: b.rect(clip, b.bitmap), Face: face, HoldAlpha: holdAlpha}
}

// face reads a df* constant. Any but those that can be blended on counts as dfAlpha.
func (b *bitmapCall) face(i int) pixel.Face {
	if face := pixel.Face(b.Int(i)); face == pixel.FaceOpaque || face == pixel.FaceAddAlpha {
		return face
	}
	return pixel.FaceAlpha
}

// faceIf reads a flag that picks between two faces.
func (b *bitmapCall) faceIf(i int, fallback bool, yes, no pixel.Face) pixel.Face {
	if b.BoolOr(i, fallback) {
		return yes
	}
	return no
}

// blend reads a mode, and two places on an opacity.
func (b *bitmapCall) blend(i int) pixel.Blend {
	return pixel.Blend{Mode: modeAt(b.Call, i, script.Null()), Opacity: b.IntOr(i+2, opaque)}
}

// flip mirrors an optional rectangle of the bitmap.
func (b *bitmapCall) flip(mirror func(*pixel.Painter, *pixel.Bitmap)) (image.Rectangle, error) {
	area := b.rect(1, b.bitmap)
	if area.Empty() || !area.In(b.bitmap.Bounds()) {
		return image.Rectangle{}, pixel.ErrSourceRect
	}
	part, err := pixel.New(area.Dx(), area.Dy())
	if err != nil {
		return image.Rectangle{}, err
	}
	b.painter.Copy(pixel.Whole(part), image.Point{}, b.bitmap, area)
	mirror(b.painter, part)
	return b.painter.Copy(pixel.Whole(b.bitmap), area.Min, part, part.Bounds()), nil
}

// imageFunction is a static method that draws on the Bitmap in its first argument.
type imageFunction struct {
	name     string
	required int
	draw     func(*bitmapCall) (touched image.Rectangle, err error)
}

func (m *module) defineImageFunction() {
	class := script.NewClass(m.env.VM, "ImageFunction", func(*script.Call) (*imageFunction, error) { return &imageFunction{}, nil })
	for _, function := range slices.Concat(transferFunctions(), paintFunctions(), m.textFunctions()) {
		class.Object().Function(function.name, function.required, func(c *script.Call) (script.Value, error) {
			target, err := stateOf[*Bitmap](c.Arg(0), errNeedBitmap)
			if err != nil {
				return script.Value{}, err
			}
			call := bitmapCall{Call: c, painter: m.env.Painter}
			if call.bitmap, err = target.Image(); err != nil {
				return script.Value{}, err
			}
			touched, err := function.draw(&call)
			if err = cmp.Or(call.err, err); err != nil || touched.Empty() || c.Discarded {
				return script.Value{}, err
			}
			return m.newRect(touched), nil
		})
	}
}

func transferFunctions() []imageFunction {
	return []imageFunction{
		{"operateRect", 4, func(b *bitmapCall) (image.Rectangle, error) {
			source, from := b.source(3, 4)
			return b.painter.Operate(b.canvas(5, b.face(7), b.Bool(9)), pointAt(b.Call, 1), source, from, b.blend(6))
		}},
		{"operateStretch", 2, func(b *bitmapCall) (image.Rectangle, error) {
			source, from := b.source(1, 3)
			canvas := b.canvas(4, b.face(6), b.Bool(9))
			return b.painter.OperateStretch(canvas, b.rect(2, b.bitmap), source, from, tunedSamplingAt(b.Call, 8, 10), b.blend(5))
		}},
		{"operateAffine", 8, func(b *bitmapCall) (image.Rectangle, error) {
			source, from := b.source(1, 8)
			matrix := matrixAt(b.Call, 2, b.BoolOr(10, true), from)
			return b.painter.OperateAffine(b.canvas(9, b.face(12), b.Bool(15)), matrix, source, from, samplingAt(b.Call, 14), b.blend(11))
		}},
		{"flipLR", 1, func(b *bitmapCall) (image.Rectangle, error) { return b.flip((*pixel.Painter).FlipLR) }},
		{"flipUD", 1, func(b *bitmapCall) (image.Rectangle, error) { return b.flip((*pixel.Painter).FlipUD) }},
	}
}

func paintFunctions() []imageFunction {
	return []imageFunction{
		{"fillRect", 2, func(b *bitmapCall) (image.Rectangle, error) {
			canvas := b.canvas(4, b.faceIf(3, true, pixel.FaceAlpha, pixel.FaceOpaque), true)
			return b.painter.Fill(canvas, b.rect(2, b.bitmap), fillAt(b.Call, 1, canvas)), nil
		}},
		{"colorRect", 2, func(b *bitmapCall) (image.Rectangle, error) {
			face := b.face(4)
			if pixel.Face(b.Int(4)) == pixel.FaceMask {
				face = pixel.FaceMask
			}
			return b.painter.Color(b.canvas(5, face, true), b.rect(3, b.bitmap), paintAt(b.Call, 1, face), b.IntOr(2, opaque))
		}},
		{"adjustGamma", 1, func(b *bitmapCall) (image.Rectangle, error) {
			face := b.faceIf(11, false, pixel.FaceAddAlpha, pixel.FaceAlpha)
			return b.painter.Gamma(b.canvas(10, face, false), curvesAt(b.Call, 1)), nil
		}},
		{"doBoxBlur", 1, func(b *bitmapCall) (image.Rectangle, error) {
			face := b.faceIf(4, true, pixel.FaceAlpha, pixel.FaceOpaque)
			return b.painter.BoxBlur(b.canvas(3, face, false), b.IntOr(1, 1), b.IntOr(2, 1))
		}},
		{"doGrayScale", 1, func(b *bitmapCall) (image.Rectangle, error) {
			return b.painter.Gray(b.canvas(1, pixel.FaceAlpha, false)), nil
		}},
	}
}

func (m *module) textFunctions() []imageFunction {
	return []imageFunction{
		{"drawText", 6, func(b *bitmapCall) (image.Rectangle, error) {
			font, err := stateOf[*fontSettings](b.Arg(1), errNeedFont)
			if err != nil {
				return image.Rectangle{}, err
			}
			canvas := b.canvas(15, b.face(8), b.Bool(14))
			return m.fonts.resolve(font).Draw(b.painter, canvas, pointAt(b.Call, 2), b.String(4), inkAt(b.Call, 5, 9))
		}},
		{"drawGlyph", 5, func(b *bitmapCall) (image.Rectangle, error) {
			mask, err := glyphAt(b.Call, 3)
			if err != nil {
				return image.Rectangle{}, err
			}
			canvas := b.canvas(14, b.face(7), b.Bool(13))
			return m.fonts.resolve(new(defaultFont())).DrawMask(b.painter, canvas, pointAt(b.Call, 1), mask, inkAt(b.Call, 4, 8))
		}},
	}
}
