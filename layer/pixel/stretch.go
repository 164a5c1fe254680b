package pixel

import "image"

// StretchCopy is stretchCopy: it scales the rectangle from of source to the rectangle to.
// A negative width or height, as [Rect] makes, mirrors the picture.
func (p *Painter) StretchCopy(c Canvas, to image.Rectangle, source *Bitmap, from image.Rectangle, s Sampling) (image.Rectangle, error) {
	return p.AffineCopy(c, stretching(to, from), source, from, s)
}

// OperateStretch is operateStretch: [Painter.StretchCopy] with a blend.
func (p *Painter) OperateStretch(c Canvas, to image.Rectangle, source *Bitmap, from image.Rectangle, s Sampling, how Blend) (image.Rectangle, error) {
	return p.OperateAffine(c, stretching(to, from), source, from, s, how)
}

func stretching(to, from image.Rectangle) Matrix {
	left, top, right, bottom := float64(to.Min.X)-0.5, float64(to.Min.Y)-0.5, float64(to.Max.X)-0.5, float64(to.Max.Y)-0.5
	return Corners(from.Size(), left, top, right, top, left, bottom)
}
