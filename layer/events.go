package layer

import "image"

// Button is a mouse button, numbered as scripts see it.
type Button int

// The mouse buttons.
const (
	ButtonLeft Button = iota
	ButtonRight
	ButtonMiddle
	ButtonX1
	ButtonX2
)

// Shift is the set of modifier keys and mouse buttons held during an event.
type Shift uint32

// The bits of a Shift, as scripts see them.
const (
	ShiftKey Shift = 1 << iota
	AltKey
	CtrlKey
	LeftHeld
	RightHeld
	MiddleHeld
	DoubleClicked
	KeyRepeated
	X1Held
	X2Held

	modifierKeys = ShiftKey | AltKey | CtrlKey
	heldButtons  = LeftHeld | RightHeld | MiddleHeld | X1Held | X2Held
)

// Touch is one finger: the centre and size of its contact area.
type Touch struct {
	X, Y, Width, Height float64
	ID                  int
}

// Gesture is a two-finger pinch or turn. A pinch leaves the angles zero, and a turn StartDistance.
type Gesture struct {
	StartDistance, Distance float64
	StartAngle, Angle       float64
	CenterX, CenterY        float64
	Flags                   int
}

// Handler receives one layer's events. Points are in the layer's display coordinates.
// A method may change the tree in any way, and its error comes back from the call that caused the event.
// Embed [DefaultHandler] to handle only some events.
type Handler interface {
	// Retain and Release bracket each period in which the tree needs the layer: while it has the focus,
	// the pointer or a capture, is modal, or takes part in a transition. Being a child is no such period.
	Retain()
	Release()

	OnPaint() error
	OnTransitionCompleted(dest, source *Layer) error

	// OnHitTest may veto a hit at a point that the layer's mask or province accepts.
	OnHitTest(at image.Point) (hit bool, err error)
	OnMouseEnter() error
	OnMouseLeave() error
	OnMouseMove(at image.Point, shift Shift) error
	OnMouseDown(at image.Point, button Button, shift Shift) error
	OnMouseUp(at image.Point, button Button, shift Shift) error
	OnClick(at image.Point) error
	OnDoubleClick(at image.Point) error
	// OnMouseWheel goes to the focused layer, with the point in the primary layer's coordinates.
	OnMouseWheel(at image.Point, delta int, shift Shift) error

	OnTouchDown(touch Touch) error
	OnTouchMove(touch Touch) error
	OnTouchUp(touch Touch) error
	OnTouchScaling(gesture Gesture) error
	OnTouchRotate(gesture Gesture) error
	OnMultiTouch() error

	// The key events get the default handling only by calling [Layer.DefaultKeyDown] and its like.
	OnKeyDown(key int, shift Shift) error
	OnKeyUp(key int, shift Shift) error
	OnKeyPress(char rune) error

	// OnBeforeFocus returns the layer that is to get the focus, normally self.
	OnBeforeFocus(self, blurred *Layer, forward bool) (*Layer, error)
	OnFocus(blurred *Layer, forward bool) error
	OnBlur(focused *Layer) error
	// OnSearchNextFocusable and OnSearchPrevFocusable return the result of the search, normally found.
	OnSearchNextFocusable(found *Layer) (*Layer, error)
	OnSearchPrevFocusable(found *Layer) (*Layer, error)
	OnNodeEnabled() error
	OnNodeDisabled() error
}

// DefaultHandler is a [Handler] that ignores every event and accepts every proposal.
type DefaultHandler struct{}

// Retain does nothing.
func (DefaultHandler) Retain() {}

// Release does nothing.
func (DefaultHandler) Release() {}

// OnHitTest accepts the hit.
func (DefaultHandler) OnHitTest(image.Point) (bool, error) { return true, nil }

// OnBeforeFocus accepts the focus.
func (DefaultHandler) OnBeforeFocus(self, _ *Layer, _ bool) (*Layer, error) { return self, nil }

// OnSearchNextFocusable accepts the layer found.
func (DefaultHandler) OnSearchNextFocusable(found *Layer) (*Layer, error) { return found, nil }

// OnSearchPrevFocusable accepts the layer found.
func (DefaultHandler) OnSearchPrevFocusable(found *Layer) (*Layer, error) { return found, nil }

// OnPaint does nothing.
func (DefaultHandler) OnPaint() error { return nil }

// OnTransitionCompleted does nothing.
func (DefaultHandler) OnTransitionCompleted(_, _ *Layer) error { return nil }

// OnMouseEnter does nothing.
func (DefaultHandler) OnMouseEnter() error { return nil }

// OnMouseLeave does nothing.
func (DefaultHandler) OnMouseLeave() error { return nil }

// OnMouseMove does nothing.
func (DefaultHandler) OnMouseMove(image.Point, Shift) error { return nil }

// OnMouseDown does nothing.
func (DefaultHandler) OnMouseDown(image.Point, Button, Shift) error { return nil }

// OnMouseUp does nothing.
func (DefaultHandler) OnMouseUp(image.Point, Button, Shift) error { return nil }

// OnClick does nothing.
func (DefaultHandler) OnClick(image.Point) error { return nil }

// OnDoubleClick does nothing.
func (DefaultHandler) OnDoubleClick(image.Point) error { return nil }

// OnMouseWheel does nothing.
func (DefaultHandler) OnMouseWheel(image.Point, int, Shift) error { return nil }

// OnTouchDown does nothing.
func (DefaultHandler) OnTouchDown(Touch) error { return nil }

// OnTouchMove does nothing.
func (DefaultHandler) OnTouchMove(Touch) error { return nil }

// OnTouchUp does nothing.
func (DefaultHandler) OnTouchUp(Touch) error { return nil }

// OnTouchScaling does nothing.
func (DefaultHandler) OnTouchScaling(Gesture) error { return nil }

// OnTouchRotate does nothing.
func (DefaultHandler) OnTouchRotate(Gesture) error { return nil }

// OnMultiTouch does nothing.
func (DefaultHandler) OnMultiTouch() error { return nil }

// OnKeyDown does nothing.
func (DefaultHandler) OnKeyDown(int, Shift) error { return nil }

// OnKeyUp does nothing.
func (DefaultHandler) OnKeyUp(int, Shift) error { return nil }

// OnKeyPress does nothing.
func (DefaultHandler) OnKeyPress(rune) error { return nil }

// OnFocus does nothing.
func (DefaultHandler) OnFocus(*Layer, bool) error { return nil }

// OnBlur does nothing.
func (DefaultHandler) OnBlur(*Layer) error { return nil }

// OnNodeEnabled does nothing.
func (DefaultHandler) OnNodeEnabled() error { return nil }

// OnNodeDisabled does nothing.
func (DefaultHandler) OnNodeDisabled() error { return nil }
