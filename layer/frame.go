package layer

import (
	"errors"
	"image"

	"github.com/krkr/krkr/layer/pixel"
)

// Compose draws what has changed since the last call into [Tree.Frame], and returns the rectangles that it
// drew, which stay valid until the next call. It runs no handler, and in a steady scene it does not allocate.
func (t *Tree) Compose() ([]image.Rectangle, error) {
	for _, l := range t.transitions {
		l.transition.stale = false
	}
	if t.damage.Empty() {
		return nil, nil
	}
	damage := t.damage.Take()
	if t.primary == nil {
		return nil, nil
	}
	if err := fitBitmap(&t.frame, t.primary.size); err != nil {
		return nil, err
	}
	plan, err := t.planner.build(t.primary, image.Point{}, t.primary.area())
	if err != nil {
		return nil, err
	}
	t.compositor.DrawFrame(plan, t.frame, damage)
	t.drawCovers(damage)
	return damage, nil
}

// Frame returns the primary layer's picture as of the last [Tree.Compose], with every alpha 255, or nil
// before the first. The tree keeps drawing into it, and replaces it when the primary layer's size changes.
func (t *Tree) Frame() *pixel.Bitmap { return t.frame }

// Invalidate makes the next [Tree.Compose] draw the whole frame.
func (t *Tree) Invalidate() {
	if t.primary != nil {
		t.primary.damageWhole()
	}
}

// PiledCopy replaces the pixels at a point of the layer's image with a rectangle of source's picture,
// children included, in source's display coordinates. As a frame would, it first runs the onPaint handlers
// and transition clocks under source, and afterwards completes the transitions that have ended.
func (l *Layer) PiledCopy(at image.Point, source *Layer, from image.Rectangle) error {
	if l.image == nil || source.image == nil {
		return ErrNoImage
	}
	t := source.tree
	t.pass++
	if err := source.settle(t.pass, true); err != nil {
		return err
	}
	return errors.Join(l.copyPicture(at, source, from), t.completeTransitions())
}

func (l *Layer) copyPicture(at image.Point, source *Layer, from image.Rectangle) error {
	if l.image == nil {
		return ErrNoImage
	}
	area, shift := pixel.Place(l.clip.Intersect(l.image.Bounds()), at, source.area(), from)
	if area.Empty() {
		return nil
	}
	t := source.tree
	plan, err := t.planner.build(source, shift.Mul(-1), area)
	if err != nil {
		return err
	}
	target := l.image
	if plan.Reads(target) {
		target = target.Share() // drawing unshares it, and leaves the plan the old pixels
	}
	t.compositor.Draw(plan, target)
	if target != l.image {
		l.image.Assign(target)
		target.Release()
	}
	l.Changed(area)
	return nil
}
