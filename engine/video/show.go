package video

import (
	"errors"
	"image"

	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
)

// ShowIn makes a picture a layer's image, without copying, and gives the layer its size.
func ShowIn(l *layer.Layer, picture *pixel.Bitmap) error {
	if !l.HasImage() {
		return nil
	}
	defer l.UpdateAll()
	return errors.Join(l.SetImage(picture), l.SetSize(picture.Bounds().Size()))
}

// Stretch draws a picture over the whole of a canvas of the given size, and returns that.
// It uses the canvas given, which may be nil, if its size is right.
func Stretch(painter *pixel.Painter, canvas *pixel.Bitmap, size image.Point, picture *pixel.Bitmap) (_ *pixel.Bitmap, err error) {
	if size == picture.Bounds().Size() {
		canvas.Release()
		return picture.Share(), nil
	}
	if canvas == nil || canvas.Bounds().Size() != size {
		if canvas, err = pixel.New(size.X, size.Y); err != nil {
			return nil, err
		}
	}
	canvas.Overwrite(canvas.Bounds())
	_, err = painter.StretchCopy(pixel.Whole(canvas), canvas.Bounds(), picture, picture.Bounds(), pixel.Sampling{Filter: pixel.FastLinear})
	return canvas, err
}
