package layer

import "image"

// outside is a coordinate that no primary layer contains.
const outside = -1

// MouseMove moves the pointer to a point of the primary layer, sending leave, enter and move events.
func (t *Tree) MouseMove(at image.Point, shift Shift) error {
	moved := at != t.pointer
	t.pointer = at
	if err := t.hover(); err != nil || !moved || t.hovered == nil {
		return err
	}
	return t.hovered.events().OnMouseMove(t.hovered.fromPrimary(at), shift)
}

// MouseLeave says that the pointer has left the window.
func (t *Tree) MouseLeave() error { return t.MouseMove(image.Pt(outside, outside), 0) }

// RecheckMouse sends the leave and enter events that are due because layers changed under a resting pointer.
func (t *Tree) RecheckMouse() error { return t.hover() }

// MouseDown presses a button. The layer under the pointer captures the mouse until every button is up.
func (t *Tree) MouseDown(at image.Point, button Button, shift Shift) error {
	if err := t.MouseMove(at, shift); err != nil {
		return err
	}
	l, err := t.mouseTarget(at)
	if l == nil {
		return err
	}
	t.captureDeclined = false
	err = l.events().OnMouseDown(l.fromPrimary(at), button, shift)
	if !t.captureDeclined && !l.destroyed {
		hold(&t.captured, l)
	}
	t.owner.SetHint(nil, "")
	return err
}

// MouseUp releases a button; shift holds the buttons that are still down.
func (t *Tree) MouseUp(at image.Point, button Button, shift Shift) error {
	l, err := t.mouseTarget(at)
	if l == nil {
		return err
	}
	err = l.events().OnMouseUp(l.fromPrimary(at), button, shift)
	if shift&heldButtons != 0 {
		return err
	}
	t.ReleaseCapture()
	if err != nil {
		return err
	}
	return t.MouseMove(at, shift)
}

// Click clicks the layer at a point, if the button also went down on it. Call it before [Tree.MouseUp].
func (t *Tree) Click(at image.Point) error {
	l, err := t.LayerAt(at, nil, false)
	if l == nil || l != t.captured {
		return err
	}
	return l.events().OnClick(l.fromPrimary(at))
}

// DoubleClick double-clicks the layer at a point.
func (t *Tree) DoubleClick(at image.Point) error {
	l, err := t.LayerAt(at, nil, false)
	if l == nil {
		return err
	}
	return l.events().OnDoubleClick(l.fromPrimary(at))
}

// MouseWheel sends a turn of the wheel to the focused layer.
func (t *Tree) MouseWheel(at image.Point, delta int, shift Shift) error {
	return t.focusEvents().OnMouseWheel(at, delta, shift)
}

// ReleaseCapture lets mouse events go to the layer under the pointer again.
func (t *Tree) ReleaseCapture() {
	t.captureDeclined = true
	hold(&t.captured, nil)
}

func (t *Tree) mouseTarget(at image.Point) (*Layer, error) {
	if t.captured != nil {
		return t.captured, nil
	}
	return t.LayerAt(at, nil, false)
}

// hover makes the layer under the pointer the hovered one. Leave and enter handlers can change which
// layer that is, so it looks again after each, but not for ever.
func (t *Tree) hover() error {
	const maxEvents = 4
	before := t.hovered
	for range maxEvents {
		l, err := t.mouseTarget(t.pointer)
		if err != nil {
			return err
		}
		if l == t.hovered {
			break
		}
		if t.hovered != nil {
			err = t.leave()
		} else {
			hold(&t.hovered, l)
			err = l.events().OnMouseEnter()
		}
		if err != nil {
			return err
		}
	}
	if t.hovered != before {
		t.announceCursor()
		t.announceHint()
	}
	return nil
}

func (t *Tree) leave() error {
	l := t.hovered
	t.hovered = nil
	defer l.release()
	return l.events().OnMouseLeave()
}

func (t *Tree) announceCursor() {
	cursor := 0
	for l := t.hovered; l != nil && cursor == 0; l = l.parent {
		cursor = l.cursor
	}
	t.owner.SetCursor(cursor)
}

func (t *Tree) announceHint() {
	l := t.hovered
	if l == nil {
		t.owner.SetHint(nil, "")
		return
	}
	if l.ignoreHintSensing {
		return
	}
	for l.showParentHint && l.parent != nil {
		l = l.parent
	}
	t.owner.SetHint(t.hovered, l.hint)
}

// Cursor returns the cursor shown over the layer; 0 means the parent's.
func (l *Layer) Cursor() int { return l.cursor }

// SetCursor sets the cursor shown over the layer. The owner gives the number its meaning.
func (l *Layer) SetCursor(cursor int) {
	l.cursor = cursor
	if l.tree.hovered.within(l) {
		l.tree.announceCursor()
	}
}

// CursorPos returns where the pointer is, in the layer's coordinates.
func (l *Layer) CursorPos() image.Point { return l.fromPrimary(l.tree.owner.CursorPos()) }

// SetCursorPos moves the pointer to a point of the layer.
func (l *Layer) SetCursorPos(at image.Point) { l.tree.owner.SetCursorPos(at.Add(l.Origin())) }

// Hint returns the layer's tool tip.
func (l *Layer) Hint() string { return l.hint }

// SetHint sets the layer's tool tip, and stops it showing its parent's.
func (l *Layer) SetHint(hint string) {
	l.hint, l.showParentHint, l.ignoreHintSensing = hint, false, false
	if l.tree.hovered == l {
		l.tree.announceHint()
	}
}

// ShowParentHint reports whether the layer shows its parent's tool tip.
func (l *Layer) ShowParentHint() bool { return l.showParentHint }

// SetShowParentHint says whether the layer shows its parent's tool tip.
func (l *Layer) SetShowParentHint(show bool) { l.showParentHint = show }

// IgnoreHintSensing reports whether the pointer's entering the layer leaves the tool tip as it is.
func (l *Layer) IgnoreHintSensing() bool { return l.ignoreHintSensing }

// SetIgnoreHintSensing says whether the pointer's entering the layer leaves the tool tip as it is.
func (l *Layer) SetIgnoreHintSensing(ignore bool) { l.ignoreHintSensing = ignore }
