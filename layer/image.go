package layer

import (
	"image"

	"github.com/krkr/krkr/layer/pixel"
)

// HasImage reports whether the layer has an image.
func (l *Layer) HasImage() bool { return l.image != nil }

// SetHasImage gives the layer an image in its neutral colour, unless it has one, or takes its images away.
func (l *Layer) SetHasImage(has bool) error {
	defer l.damageWhole()
	switch {
	case !has:
		l.dropImages()
		return nil
	case !l.kind.Valid():
		return ErrCannotHaveImage
	case l.image == nil:
		bitmap, err := pixel.New(l.size.X, l.size.Y)
		if err != nil {
			return err
		}
		l.painter().Fill(pixel.Whole(bitmap), bitmap.Bounds(), l.neutral)
		l.image, l.imagePos = bitmap, image.Point{}
	}
	return l.imageReplaced()
}

// Image returns the layer's image, to read or share. Use [Layer.Draw] to change it.
func (l *Layer) Image() (*pixel.Bitmap, error) {
	if l.image == nil {
		return nil, ErrNoImage
	}
	return l.image, nil
}

// SetImage makes the layer's image share a bitmap's pixels, as loading a file does.
// The layer shrinks if it must, its clip is reset, and its province is cut or extended to fit.
func (l *Layer) SetImage(bitmap *pixel.Bitmap) error {
	if l.image == nil {
		return ErrNoImage
	}
	if bitmap.Bounds().Empty() {
		return ErrEmptyImage
	}
	return l.shareImage(bitmap)
}

// AssignImages makes the layer share another's image and province.
func (l *Layer) AssignImages(source *Layer) error {
	if source.image == nil {
		l.dropImages()
		l.damageWhole()
	}
	l.province, l.provinceShared, source.provinceShared = source.province, true, true
	if source.image == nil {
		return nil
	}
	return l.shareImage(source.image)
}

func (l *Layer) shareImage(bitmap *pixel.Bitmap) error {
	// KAG assigns unchanged images for every page, which must not redraw the frame.
	if l.image == nil || !l.image.SharesWith(bitmap) {
		old := l.image
		l.image = bitmap.Share()
		old.Release()
		l.resize(minPoint(l.size, l.imageSize()))
		l.damageWhole()
	}
	return l.imageReplaced()
}

func (l *Layer) resizeImages(size image.Point) error {
	if size == l.imageSize() {
		return nil
	}
	if err := l.painter().Resize(l.image, size.X, size.Y, l.neutral); err != nil {
		return err
	}
	l.damageWhole()
	return l.imageReplaced()
}

func (l *Layer) imageReplaced() error {
	l.clip, l.imageModified = l.image.Bounds(), true
	if l.province == nil || l.province.Bounds() == l.clip {
		return nil
	}
	province, err := l.province.Resized(l.clip.Dx(), l.clip.Dy())
	l.province, l.provinceShared = province, false
	return err
}

func (l *Layer) dropImages() {
	l.image.Release()
	l.image, l.province, l.imageModified = nil, nil, true
}

func (l *Layer) imageSize() image.Point { return l.image.Bounds().Max }

func (l *Layer) painter() *pixel.Painter { return l.tree.compositor.Painter() }

// Canvas returns the layer's image with its clip, face and holdAlpha. After drawing on it, call [Layer.Changed].
func (l *Layer) Canvas() (pixel.Canvas, error) {
	if l.image == nil {
		return pixel.Canvas{}, ErrNoImage
	}
	return pixel.Canvas{Bitmap: l.image, Clip: l.clip, Face: l.DrawFace(), HoldAlpha: l.holdAlpha}, nil
}

// Changed records that a rectangle of the image was drawn on. An empty one counts for nothing.
func (l *Layer) Changed(r image.Rectangle) {
	if !r.Empty() {
		l.imageModified = true
		l.damageArea(r.Add(l.imagePos))
	}
}

// Draw runs a drawing operation on the layer's canvas, and records the rectangle that it returns as changed.
func (l *Layer) Draw(operation func(pixel.Canvas) (image.Rectangle, error)) error {
	canvas, err := l.Canvas()
	if err != nil {
		return err
	}
	changed, err := operation(canvas)
	l.Changed(changed)
	return err
}

// Province returns the layer's province image to read, or nil.
func (l *Layer) Province() *pixel.Plane { return l.province }

// SetProvince replaces the province image, or removes it if given nil. The layer never changes the plane given.
func (l *Layer) SetProvince(province *pixel.Plane) {
	l.province, l.provinceShared, l.imageModified = province, true, true
}

// EditProvince returns the province image to write to. A layer that has none gets one full of zeros.
func (l *Layer) EditProvince() (*pixel.Plane, error) {
	if l.province == nil {
		size := l.size
		if l.image != nil {
			size = l.imageSize()
		}
		province, err := pixel.NewPlane(size.X, size.Y)
		if err != nil {
			return nil, err
		}
		l.province = province
	} else if l.provinceShared {
		l.province = l.province.Clone()
	}
	l.provinceShared, l.imageModified = false, true
	return l.province, nil
}

// solidAt reports whether the layer takes the mouse at a point of its image.
func (l *Layer) solidAt(at image.Point) bool {
	switch {
	case l.hitType == HitProvince:
		return l.province.At(at.X, at.Y) != 0
	case l.hitType != HitMask:
		return true
	case l.image == nil:
		return l.hitThreshold <= 0
	}
	return at.In(l.image.Bounds()) && int(l.image.At(at.X, at.Y)>>24) >= l.hitThreshold
}

// Clip returns the part of the image that drawing may change.
func (l *Layer) Clip() image.Rectangle { return l.clip }

// SetClip limits drawing to the part of a rectangle that lies in the image.
func (l *Layer) SetClip(r image.Rectangle) error {
	if l.image == nil {
		return ErrNoImage
	}
	corner := maxPoint(r.Min, image.Point{})
	l.clip = image.Rectangle{Min: corner, Max: maxPoint(corner, minPoint(r.Max, l.imageSize()))}
	return nil
}

// ResetClip lets drawing change the whole image.
func (l *Layer) ResetClip() error {
	if l.image == nil {
		return ErrNoImage
	}
	l.clip = l.image.Bounds()
	return nil
}

// Face returns what drawing writes, which may be [FaceAuto].
func (l *Layer) Face() pixel.Face { return l.face }

// SetFace chooses what drawing writes.
func (l *Layer) SetFace(face pixel.Face) { l.face = face }

// DrawFace is [Layer.Face] with [FaceAuto] resolved.
func (l *Layer) DrawFace() pixel.Face {
	switch dest := l.dest(); {
	case l.face != FaceAuto:
		return l.face
	case dest == pixel.DestAddAlpha:
		return pixel.FaceAddAlpha
	case dest == pixel.DestAlpha && l.kind.Valid():
		return pixel.FaceAlpha
	}
	return pixel.FaceOpaque
}

// HoldAlpha reports whether drawing on the opaque face keeps alpha.
func (l *Layer) HoldAlpha() bool { return l.holdAlpha }

// SetHoldAlpha says whether drawing on the opaque face keeps alpha.
func (l *Layer) SetHoldAlpha(hold bool) { l.holdAlpha = hold }

// ImageModified reports whether the image or province has changed since the flag was last cleared.
func (l *Layer) ImageModified() bool { return l.imageModified }

// SetImageModified sets or clears the flag that drawing sets.
func (l *Layer) SetImageModified(modified bool) { l.imageModified = modified }
