package graphics

import (
	"errors"
	"image"

	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// transfer is one call that draws part of another image on a layer.
type transfer struct {
	*script.Call
	painter *pixel.Painter
	canvas  pixel.Canvas
	source  *pixel.Bitmap
	from    image.Rectangle
	neutral uint32
}

// transferring returns the body of a method whose source is argument i, with its rectangle after it.
func transferring(i int, draw func(transfer) (image.Rectangle, error)) func(*Layer, *script.Call) error {
	return drawing(func(l *Layer, canvas pixel.Canvas, c *script.Call) (image.Rectangle, error) {
		source, err := ImageOf(c.Arg(i))
		if err != nil {
			return image.Rectangle{}, err
		}
		return draw(transfer{c, l.painter(), canvas, source, areaAt(c, i+1), l.NeutralColor()})
	})
}

// blendMethods are the three methods that blend in one geometry: the general one, which takes a
// mode, and Kirikiri 2's shorthands for omAlpha and omOpaque.
type blendMethods struct {
	operate, pile, blend string
	source, required     int
	// draw finds its remaining arguments from next on.
	draw func(t transfer, how pixel.Blend, next int) (image.Rectangle, error)
}

func (b blendMethods) define(class *layerClass) {
	class.Action(b.operate, b.required, transferring(b.source, func(t transfer) (image.Rectangle, error) {
		mode := modeAt(t.Call, b.required, t.Arg(b.source))
		return b.draw(t, pixel.Blend{Mode: mode, Opacity: t.IntOr(b.required+1, opaque)}, b.required+2)
	}))
	shorthand := func(name string, mode pixel.Mode) {
		class.Action(name, b.required, transferring(b.source, func(t transfer) (image.Rectangle, error) {
			if t.canvas.Face != pixel.FaceAlpha && t.canvas.Face != pixel.FaceOpaque {
				return image.Rectangle{}, pixel.ErrFace
			}
			return b.draw(t, pixel.Blend{Mode: mode, Opacity: t.IntOr(b.required, opaque)}, b.required+1)
		}))
	}
	shorthand(b.pile, pixel.Alpha)
	shorthand(b.blend, pixel.Opaque)
}

func (t transfer) matrix() pixel.Matrix { return matrixAt(t.Call, 6, t.Bool(5), t.from) }

func defineTransfers(class *layerClass) {
	class.Action("copyRect", 7, orProvince(transferring(2, func(t transfer) (image.Rectangle, error) {
		return t.painter.Copy(t.canvas, pointAt(t.Call, 0), t.source, t.from), nil
	}), func(l *Layer, c *script.Call) error { return l.copyProvince(pointAt(c, 0), c.Arg(2), areaAt(c, 3)) }))
	blendMethods{"operateRect", "pileRect", "blendRect", 2, 7, func(t transfer, how pixel.Blend, _ int) (image.Rectangle, error) {
		return t.painter.Operate(t.canvas, pointAt(t.Call, 0), t.source, t.from, how)
	}}.define(class)

	class.Action("stretchCopy", 9, transferring(4, func(t transfer) (image.Rectangle, error) {
		return t.painter.StretchCopy(t.canvas, areaAt(t.Call, 0), t.source, t.from, tunedSamplingAt(t.Call, 9, 10))
	}))
	blendMethods{"operateStretch", "stretchPile", "stretchBlend", 4, 9, func(t transfer, how pixel.Blend, next int) (image.Rectangle, error) {
		return t.painter.OperateStretch(t.canvas, areaAt(t.Call, 0), t.source, t.from, tunedSamplingAt(t.Call, next, 12), how)
	}}.define(class)

	class.Action("affineCopy", 12, transferring(0, func(t transfer) (image.Rectangle, error) {
		if t.Bool(13) {
			return t.painter.AffineReplace(t.canvas, t.matrix(), t.source, t.from, samplingAt(t.Call, 12), t.neutral)
		}
		return t.painter.AffineCopy(t.canvas, t.matrix(), t.source, t.from, samplingAt(t.Call, 12))
	}))
	blendMethods{"operateAffine", "affinePile", "affineBlend", 0, 12, func(t transfer, how pixel.Blend, next int) (image.Rectangle, error) {
		return t.painter.OperateAffine(t.canvas, t.matrix(), t.source, t.from, samplingAt(t.Call, next), how)
	}}.define(class)

	class.Action("piledCopy", 7, func(l *Layer, c *script.Call) error {
		source, err := LayerOf(c.Arg(2))
		if err != nil {
			return err
		}
		source.Tree().SetTick(l.module.env.Loop.Ticks())
		return l.PiledCopy(pointAt(c, 0), source, areaAt(c, 3))
	})
	class.Method("copy9Patch", 1, (*Layer).copyNinePatch)
	class.Action("assignImages", 1, withLayer((*layer.Layer).AssignImages))
	class.Action("copyFromBitmapToMainImage", 1, func(l *Layer, c *script.Call) error {
		source, err := ImageOf(c.Arg(0))
		if err != nil {
			return err
		}
		return l.SetImage(source)
	})
	class.Action("copyToBitmapFromMainImage", 1, func(l *Layer, c *script.Call) error {
		bitmap, err := stateOf[*Bitmap](c.Arg(0), errNeedBitmap)
		if err != nil {
			return err
		}
		return bitmap.copyFrom(l.object.Value())
	})
}

// copyNinePatch answers with the margins as a Rect, or with void if the source is no nine-patch that fits.
func (l *Layer) copyNinePatch(c *script.Call) (result script.Value, err error) {
	err = transferring(0, func(t transfer) (image.Rectangle, error) {
		margins, err := t.painter.NinePatch(t.canvas.Bitmap, t.source)
		if err != nil {
			return image.Rectangle{}, err
		}
		result = l.module.newRect(image.Rectangle{Min: image.Pt(margins.Left, margins.Top), Max: image.Pt(margins.Right, margins.Bottom)})
		return t.canvas.Bitmap.Bounds(), nil
	})(l, c)
	if errors.Is(err, pixel.ErrNinePatch) {
		return script.Value{}, nil
	}
	return result, err
}
