package layer

import (
	"image"
	"math"
)

// TouchDown puts a finger on a point of the primary layer. The layer there captures it until it lifts.
func (t *Tree) TouchDown(touch Touch) error {
	t.ReleaseTouchCapture(touch.ID)
	l, err := t.touchTarget(touch)
	if l == nil || l.destroyed {
		return err
	}
	l.retain()
	t.touches[touch.ID] = l
	return l.events().OnTouchDown(l.localTouch(touch))
}

// TouchMove moves a finger.
func (t *Tree) TouchMove(touch Touch) error {
	l, err := t.touchTarget(touch)
	if l == nil {
		return err
	}
	return l.events().OnTouchMove(l.localTouch(touch))
}

// TouchUp lifts a finger.
func (t *Tree) TouchUp(touch Touch) error {
	l, err := t.touchTarget(touch)
	if l == nil {
		return err
	}
	defer t.ReleaseTouchCapture(touch.ID)
	return l.events().OnTouchUp(l.localTouch(touch))
}

// TouchScaling sends a pinch to the focused layer.
func (t *Tree) TouchScaling(gesture Gesture) error { return t.focusEvents().OnTouchScaling(gesture) }

// TouchRotate sends a two-finger turn to the focused layer.
func (t *Tree) TouchRotate(gesture Gesture) error { return t.focusEvents().OnTouchRotate(gesture) }

// MultiTouch tells the focused layer that the set of fingers has changed.
func (t *Tree) MultiTouch() error { return t.focusEvents().OnMultiTouch() }

// ReleaseTouchCapture lets a finger's events go to the layer under it again.
func (t *Tree) ReleaseTouchCapture(id int) {
	l := t.touches[id]
	delete(t.touches, id)
	l.release()
}

// ReleaseTouchCaptures is [Tree.ReleaseTouchCapture] for every finger.
func (t *Tree) ReleaseTouchCaptures() {
	for id := range t.touches {
		t.ReleaseTouchCapture(id)
	}
}

func (t *Tree) touchTarget(touch Touch) (*Layer, error) {
	if l := t.touches[touch.ID]; l != nil {
		return l, nil
	}
	return t.LayerAt(image.Pt(int(math.Floor(touch.X)), int(math.Floor(touch.Y))), nil, false)
}

func (l *Layer) localTouch(touch Touch) Touch {
	origin := l.Origin()
	touch.X -= float64(origin.X)
	touch.Y -= float64(origin.Y)
	return touch
}
