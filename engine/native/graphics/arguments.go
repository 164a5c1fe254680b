package graphics

import (
	"encoding/binary"
	"errors"
	"image"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
	"github.com/krkr/krkr/script"
)

var (
	errNeedLayer  = errors.New("a Layer is needed")
	errNeedBitmap = errors.New("a Bitmap is needed")
	errNeedImage  = errors.New("a Layer or a Bitmap is needed")
	errNeedRect   = errors.New("a Rect is needed")
	errNeedFont   = errors.New("a Font is needed")
)

const (
	opaque   = 255
	autoMode = 128 // omAuto
)

// stateOf returns the native state of a value, or the given complaint.
func stateOf[T any](v script.Value, complaint error) (T, error) {
	state, ok := script.StateOf[T](v.Object())
	if !ok {
		return state, complaint
	}
	return state, nil
}

// LayerOf returns the layer behind a script's Layer. Unlike native.LayerOf, it refuses null.
func LayerOf(v script.Value) (*layer.Layer, error) {
	l, err := stateOf[*Layer](v, errNeedLayer)
	if err != nil {
		return nil, err
	}
	return l.node, nil
}

// ImageOf returns the pixels of a script's Layer or Bitmap, to read or share.
func ImageOf(v script.Value) (*pixel.Bitmap, error) {
	source, err := stateOf[interface{ Image() (*pixel.Bitmap, error) }](v, errNeedImage)
	if err != nil {
		return nil, err
	}
	return source.Image()
}

func pointAt(c *script.Call, i int) image.Point { return image.Pt(c.Int(i), c.Int(i+1)) }

// areaAt reads left, top, width and height.
func areaAt(c *script.Call, i int) image.Rectangle {
	return pixel.Rect(c.Int(i), c.Int(i+1), c.Int(i+2), c.Int(i+3))
}

// colorAt reads 0xRRGGBB or a system colour, as a pixel with no alpha.
func colorAt(c *script.Call, i int) uint32 {
	return pixel.FromARGB(native.ActualColor(uint32(c.Int(i))))
}

// paintAt reads the colour of colorRect. The mask face takes its low byte as alpha.
func paintAt(c *script.Call, i int, face pixel.Face) uint32 {
	if face == pixel.FaceMask {
		return pixel.RGBA(0, 0, 0, uint8(c.Int(i)))
	}
	return colorAt(c, i)
}

// fillAt reads the colour of fillRect, which is 0xAARRGGBB where the canvas takes both parts.
func fillAt(c *script.Call, i int, canvas pixel.Canvas) uint32 {
	if canvas.Face == pixel.FaceMask || (canvas.Face == pixel.FaceOpaque && canvas.HoldAlpha) {
		return paintAt(c, i, canvas.Face)
	}
	return pixel.FromARGB(uint32(c.Int(i)))
}

// modeAt reads an om* constant. omAuto, the default, follows the type of a source layer.
func modeAt(c *script.Call, i int, source script.Value) pixel.Mode {
	if mode := c.IntOr(i, autoMode); mode != autoMode {
		return pixel.Mode(mode)
	}
	l, err := LayerOf(source)
	switch {
	case err != nil:
		return pixel.Alpha
	case l.Type().Valid():
		return l.Type()
	default:
		return pixel.Opaque
	}
}

const defaultSharpness = -1

// samplingAt reads an st* constant.
func samplingAt(c *script.Call, i int) pixel.Sampling {
	return pixel.SamplingOf(c.Int(i), defaultSharpness)
}

// tunedSamplingAt reads an st* constant and the cubic filter's coefficient.
func tunedSamplingAt(c *script.Call, i, sharpness int) pixel.Sampling {
	return pixel.SamplingOf(c.Int(i), c.RealOr(sharpness, defaultSharpness))
}

// matrixAt reads six numbers: a matrix, or else where three corners of the source go.
func matrixAt(c *script.Call, i int, isMatrix bool, source image.Rectangle) pixel.Matrix {
	var n [6]float64
	for j := range n {
		n[j] = c.Real(i + j)
	}
	if isMatrix {
		return pixel.Matrix{A: n[0], B: n[1], C: n[2], D: n[3], X: n[4], Y: n[5]}
	}
	return pixel.Corners(source.Size(), n[0], n[1], n[2], n[3], n[4], n[5])
}

// curvesAt reads gamma, floor and ceiling for red, green and blue.
func curvesAt(c *script.Call, i int) (curves [3]pixel.Curve) {
	for channel := range curves {
		at := i + 3*channel
		curves[channel] = pixel.Curve{Gamma: c.RealOr(at, 1), Floor: c.Int(at + 1), Ceiling: c.IntOr(at+2, opaque)}
	}
	return curves
}

// inkAt reads colour, opacity and anti-aliasing from i, and from shadow on its level, colour, width and offset.
func inkAt(c *script.Call, i, shadow int) text.Ink {
	return text.Ink{
		Color: colorAt(c, i), Opacity: c.IntOr(i+1, opaque), Aliased: !c.BoolOr(i+2, true),
		Shadow: text.Shadow{Level: c.Int(shadow), Color: colorAt(c, shadow+1), Width: c.Int(shadow + 2), Offset: pointAt(c, shadow+3)},
	}
}

var errBadGlyph = errors.New("a glyph is [width, height, originX, originY, incX, incY, inc, octet, levels], with an octet of width*height bytes")

// glyphAt reads the array of drawGlyph.
func glyphAt(c *script.Call, i int) (*image.Alpha, error) {
	const (
		width, height, originX, originY, coverage, levels = 0, 1, 2, 3, 7, 8
		byteLevels                                        = 256
	)
	array := c.Arg(i).Array()
	if array == nil || array.Len() <= coverage {
		return nil, errBadGlyph
	}
	glyph := script.Call{VM: c.VM, Args: array.Items()}
	bounds := pixel.Rect(glyph.Int(originX), -glyph.Int(originY), glyph.Int(width), glyph.Int(height))
	data, full := glyph.Arg(coverage).Bytes(), min(glyph.IntOr(levels, byteLevels), byteLevels)-1
	if glyph.Err() != nil || full < 1 || pixel.CheckSize(bounds.Dx(), bounds.Dy()) != nil || len(data) < bounds.Dx()*bounds.Dy() {
		return nil, errBadGlyph
	}
	mask := image.NewAlpha(bounds)
	for j := range mask.Pix {
		mask.Pix[j] = uint8(min(int(data[j])*opaque/full, opaque))
	}
	return mask, nil
}

func stringArray(vm *script.VM, items []string) script.Value {
	values := make([]script.Value, len(items))
	for i, item := range items {
		values[i] = script.String(item)
	}
	return vm.NewArray(values...).Value()
}

// OpaqueCopy returns the picture of a script's Layer or Bitmap with every alpha 255, for a host to show.
func OpaqueCopy(v script.Value) (*image.NRGBA, error) {
	bitmap, err := ImageOf(v)
	if err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(bitmap.Bounds())
	for y := range bitmap.Height() {
		for x, color := range bitmap.Row(y) {
			binary.LittleEndian.PutUint32(picture.Pix[picture.PixOffset(x, y):], color|pixel.AlphaMask)
		}
	}
	return picture, nil
}
