package layer

import "errors"

// What a layer refuses to do.
var (
	ErrNoImage            = errors.New("the layer has no image")
	ErrCannotHaveImage    = errors.New("a layer of this type cannot have an image")
	ErrEmptyImage         = errors.New("a layer's image cannot be empty")
	ErrNegativeSize       = errors.New("a layer's size cannot be negative")
	ErrImagePosition      = errors.New("the image must cover the whole layer")
	ErrPrimaryFixed       = errors.New("the primary layer cannot be moved, hidden or faded")
	ErrNoParent           = errors.New("the layer has no parent")
	ErrNotSibling         = errors.New("the other layer is not a sibling")
	ErrOwnAncestor        = errors.New("a layer cannot go under itself or its descendants")
	ErrOtherTree          = errors.New("the other layer belongs to another primary layer")
	ErrTooDeep            = errors.New("layers are nested too deeply")
	ErrDestroyed          = errors.New("the layer has been destroyed")
	ErrFocusBusy          = errors.New("the focus cannot move while a focus event is being handled")
	ErrCannotBeModal      = errors.New("a disabled, hidden or already modal layer cannot become modal")
	ErrInTransition       = errors.New("the layer is already in a transition")
	ErrMutualTransition   = errors.New("two layers cannot be each other's transition source")
	ErrNoSource           = errors.New("a transition needs another layer as its source")
	ErrTooManyTransitions = errors.New("too many transitions are nested in one picture")
	ErrUnknownEffect      = errors.New("the effect is not a mixer, a slider or a warper")
	ErrTransitionSize     = errors.New("the two sides of a transition differ in size")
)
