package layer

import (
	"fmt"
	"image"
)

// MaxSide is the greatest width or height of a layer. Images have a lower limit.
const MaxSide = 1 << 20

// Pos returns the layer's position in its parent.
func (l *Layer) Pos() image.Point { return l.pos }

// Size returns the layer's width and height.
func (l *Layer) Size() image.Point { return l.size }

// Bounds returns the layer's rectangle in its parent.
func (l *Layer) Bounds() image.Rectangle { return l.area().Add(l.pos) }

// area returns the layer's rectangle in its own display coordinates.
func (l *Layer) area() image.Rectangle { return image.Rectangle{Max: l.size} }

// Origin returns the layer's position in the primary layer's coordinates.
func (l *Layer) Origin() (origin image.Point) {
	for ; l.parent != nil; l = l.parent {
		origin = origin.Add(l.pos)
	}
	return origin
}

func (l *Layer) fromPrimary(at image.Point) image.Point { return at.Sub(l.Origin()) }

// SetPos moves the layer.
func (l *Layer) SetPos(pos image.Point) error {
	if pos == l.pos {
		return nil
	}
	if l.IsPrimary() {
		return ErrPrimaryFixed
	}
	l.damagePlace()
	l.pos = pos
	l.damagePlace()
	return nil
}

// SetSize resizes the layer. Its image grows and scrolls as far as it must to keep covering it.
func (l *Layer) SetSize(size image.Point) error {
	if size.X < 0 || size.Y < 0 {
		return ErrNegativeSize
	}
	if size.X > MaxSide || size.Y > MaxSide {
		return fmt.Errorf("a layer of %dx%d is over the limit of %d pixels a side", size.X, size.Y, MaxSide)
	}
	if l.image != nil {
		if err := l.resizeImages(maxPoint(l.imageSize(), size)); err != nil {
			return err
		}
	}
	l.resize(size)
	return nil
}

// SetBounds resizes and moves the layer.
func (l *Layer) SetBounds(pos, size image.Point) error {
	if err := l.SetSize(size); err != nil {
		return err
	}
	return l.SetPos(pos)
}

// SetSizeToImageSize makes the layer as large as its image.
func (l *Layer) SetSizeToImageSize() error {
	if l.image == nil {
		return ErrNoImage
	}
	return l.SetSize(l.imageSize())
}

// ImagePos returns where the image's corner lies in the layer: never right of or below the layer's corner.
func (l *Layer) ImagePos() (image.Point, error) {
	if l.image == nil {
		return image.Point{}, ErrNoImage
	}
	return l.imagePos, nil
}

// SetImagePos scrolls the image under the layer.
func (l *Layer) SetImagePos(pos image.Point) error {
	if l.image == nil {
		return ErrNoImage
	}
	if pos.X > 0 || pos.Y > 0 || pos != maxPoint(pos, l.size.Sub(l.imageSize())) {
		return ErrImagePosition
	}
	if pos != l.imagePos {
		l.imagePos = pos
		l.damageWhole()
	}
	return nil
}

// ImageSize returns the width and height of the layer's image.
func (l *Layer) ImageSize() (image.Point, error) {
	if l.image == nil {
		return image.Point{}, ErrNoImage
	}
	return l.imageSize(), nil
}

// SetImageSize crops the image or extends it with the neutral colour. The layer shrinks if it must.
func (l *Layer) SetImageSize(size image.Point) error {
	if l.image == nil {
		return ErrNoImage
	}
	if size.X < 0 || size.Y < 0 {
		return ErrNegativeSize
	}
	if size.X == 0 || size.Y == 0 {
		l.resize(minPoint(l.size, size)) // as in the original, which fails only afterwards
		return ErrEmptyImage
	}
	if err := l.resizeImages(size); err != nil {
		return err
	}
	l.resize(minPoint(l.size, size))
	return nil
}

// resize sets the layer's size, which the image must be able to cover.
func (l *Layer) resize(size image.Point) {
	if l.image != nil {
		if pos := maxPoint(l.imagePos, size.Sub(l.imageSize())); pos != l.imagePos {
			l.imagePos = pos
			l.damageWhole()
		}
	}
	if size == l.size {
		return
	}
	l.damageWhole()
	l.size = size
	l.damageWhole()
	if l.IsPrimary() {
		l.tree.primaryResized()
	}
}

func minPoint(a, b image.Point) image.Point { return image.Pt(min(a.X, b.X), min(a.Y, b.Y)) }
func maxPoint(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }
