package layerexdraw

import (
	"errors"
	"fmt"

	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// A picture is the state of a GdiPlus.Image: a bitmap, a record's marks, or nothing yet. Neither ever changes.
type picture struct {
	bitmap *pixel.Bitmap
	marks  []mark
	bounds shape.Rect
}

func bitmapPicture(b *pixel.Bitmap) *picture {
	return &picture{bitmap: b, bounds: shape.RectOf(b.Bounds())}
}

func (p *plugin) load(name string) (*picture, error) {
	data, err := p.env.Storage.ReadFile(name)
	if err != nil {
		return nil, err
	}
	decoded, err := format.DecodeAny(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return bitmapPicture(decoded.Bitmap), nil
}

// pictureOf takes an Image, a Layer, a Bitmap or a file name.
func (p *plugin) pictureOf(v script.Value) (*picture, error) {
	if v.Kind() == script.KindString {
		return p.load(v.String())
	}
	if source, ok := script.StateOf[*picture](v.Object()); ok {
		return source, nil
	}
	bitmap, err := graphics.ImageOf(v)
	if err != nil {
		return nil, fmt.Errorf("an Image, a Layer or a file name is needed: %w", err)
	}
	return bitmapPicture(bitmap.Share()), nil
}

// part returns the marks that draw a rectangle of the picture, with its top left corner at the origin.
func (source *picture) part(from shape.Rect) []mark {
	toOrigin := shape.Translation(from.Min().Mul(-1))
	var marks []mark
	for _, m := range source.marks {
		marks = append(marks, m.through(toOrigin))
	}
	tile := from.Pixels().Intersect(source.bounds.Pixels())
	if source.bitmap == nil || tile.Empty() {
		return marks
	}
	inside := shape.RectOf(tile)
	shown := shape.Around(
		shape.Point{X: max(from.X, inside.X), Y: max(from.Y, inside.Y)}.Sub(inside.Min()),
		shape.Point{X: min(from.Max().X, inside.Max().X), Y: min(from.Max().Y, inside.Max().Y)}.Sub(inside.Min()))
	path := new(shape.Path)
	path.Polygon(shown.Corners()...)
	return []mark{{
		path: path, brush: texture{source.bitmap, tile, stretchesEdges}, isImage: true, smooth: true,
		matrix: toOrigin.Translate(inside.X, inside.Y),
	}}
}

func (p *plugin) defineImages(gdiPlus *script.Object) {
	p.defineImage(gdiPlus)
	// place returns the rectangle to draw, and where it goes once its corner is at the origin.
	drawing := func(name string, args, sourceAt int, place func(*picture, *script.Call) (shape.Rect, shape.Matrix)) {
		p.method(name, args, func(k canvas, c *script.Call) (script.Value, error) {
			source, err := p.pictureOf(c.Arg(sourceAt))
			if err != nil {
				return script.Void(), err
			}
			from, matrix := place(source, c)
			marks := source.part(from)
			for i, m := range marks {
				marks[i] = m.through(matrix)
			}
			_, err = k.draw(marks)
			return p.newRect(shape.Rect{Width: from.Width, Height: from.Height}.Through(k.view.Mult(k.transform).Mult(matrix))), err
		})
	}
	drawing("drawImage", 3, 2, func(source *picture, c *script.Call) (shape.Rect, shape.Matrix) {
		return source.bounds, shape.Translation(pointAt(c, 0).Add(source.bounds.Min()))
	})
	drawing("drawImageRect", 7, 2, func(_ *picture, c *script.Call) (shape.Rect, shape.Matrix) {
		return rectAt(c, 3), shape.Translation(pointAt(c, 0))
	})
	drawing("drawImageStretch", 9, 4, func(_ *picture, c *script.Call) (shape.Rect, shape.Matrix) {
		to, from := rectAt(c, 0), rectAt(c, 5)
		return from, shape.Translation(to.Min()).Scale(to.Width/from.Width, to.Height/from.Height)
	})
	drawing("drawImageAffine", 12, 0, func(_ *picture, c *script.Call) (shape.Rect, shape.Matrix) {
		from := rectAt(c, 1)
		if c.Bool(5) {
			return from, matrixAt(c, 6)
		}
		corner := pointAt(c, 6)
		across, down := pointAt(c, 8).Sub(corner).Mul(1/from.Width), pointAt(c, 10).Sub(corner).Mul(1/from.Height)
		return from, shape.Matrix{A: across.X, B: across.Y, C: down.X, D: down.Y, E: corner.X, F: corner.Y}
	})
}

func (p *plugin) defineImage(gdiPlus *script.Object) {
	p.images = script.NewClassIn(gdiPlus, "Image", func(c *script.Call) (*picture, error) {
		if c.Has(0) {
			return p.load(c.String(0))
		}
		return new(picture), nil
	})
	p.images.Action("load", 1, func(self *picture, c *script.Call) error {
		loaded, err := p.load(c.String(0))
		if err == nil {
			*self = *loaded
		}
		return err
	})
	p.images.Method("RotateFlip", 1, func(self *picture, c *script.Call) (script.Value, error) {
		return script.Int(statusOK), self.rotateFlip(c.Int(0))
	})
	const dotsPerInch, typeBitmap, typeMetafile = 96, 1, 2
	const formatARGB32, flagsOfARGB32 = 0x26200a, 0x13012
	for name, answer := range map[string]func(*picture) script.Value{
		"Clone":                   func(self *picture) script.Value { return p.images.Wrap(new(*self)).Value() },
		"GetBounds":               func(self *picture) script.Value { return p.newRect(self.bounds) },
		"GetWidth":                func(self *picture) script.Value { return script.Int(self.bounds.Pixels().Dx()) },
		"GetHeight":               func(self *picture) script.Value { return script.Int(self.bounds.Pixels().Dy()) },
		"GetHorizontalResolution": func(*picture) script.Value { return script.Real(dotsPerInch) },
		"GetVerticalResolution":   func(*picture) script.Value { return script.Real(dotsPerInch) },
		"GetLastStatus":           func(*picture) script.Value { return script.Int(statusOK) },
		"GetPixelFormat":          func(*picture) script.Value { return script.Int(formatARGB32) },
		"GetFlags":                func(*picture) script.Value { return script.Int(flagsOfARGB32) },
		"GetType": func(self *picture) script.Value {
			if self.bitmap != nil {
				return script.Int(typeBitmap)
			}
			return script.Int(typeMetafile)
		},
	} {
		p.images.Method(name, 0, func(self *picture, _ *script.Call) (script.Value, error) { return answer(self), nil })
	}
}

// rotateFlip turns a bitmap clockwise by the quarters in the low two bits, and then mirrors it if the third is set.
func (source *picture) rotateFlip(how int) error {
	if source.bitmap == nil {
		return errors.New("only a bitmap can be turned")
	}
	old := source.bitmap
	width, height := old.Width(), old.Height()
	if how&1 != 0 {
		width, height = height, width
	}
	turned, err := pixel.New(width, height)
	if err != nil {
		return err
	}
	for y := range height {
		for x := range width {
			column := x
			if how&4 != 0 {
				column = width - 1 - x
			}
			right, bottom := width-1-column, height-1-y
			from := [...][2]int{{column, y}, {y, right}, {right, bottom}, {bottom, column}}[how&3]
			turned.Row(y)[x] = old.At(from[0], from[1])
		}
	}
	*source = *bitmapPicture(turned)
	return nil
}
