// Package layer is Kirikiri's tree of layers: their geometry, images, order, focus, input routing and
// transitions, and the damage that changes to them cause. It knows nothing of scripts or windows.
//
// The owner of a [Tree] feeds it input, and makes each frame by calling [Tree.Settle] and then
// [Tree.Compose]. A tree and its layers belong to one goroutine.
package layer

import (
	"image"

	"github.com/krkr/krkr/layer/compose"
	"github.com/krkr/krkr/layer/internal/damage"
	"github.com/krkr/krkr/layer/pixel"
)

// Owner is what shows a tree: a window, or something that stands in for one.
// Points are in the primary layer's coordinates. Embed [NoOwner] to implement only some methods.
type Owner interface {
	// SetCursor shows a cursor; 0 is the default one.
	SetCursor(cursor int)
	CursorPos() image.Point
	SetCursorPos(at image.Point)
	// SetHint shows a layer's tool tip, or hides it if the text is empty.
	SetHint(sender *Layer, text string)
	// SetAttention says where the given layer takes text input. The layer is nil if none does.
	SetAttention(l *Layer, at image.Point)
	SetIMEMode(mode int)
	// ResetIMEMode returns to the owner's own mode, as no layer has the focus.
	ResetIMEMode()
	PrimaryResized(size image.Point)
}

// NoOwner is an [Owner] that ignores everything.
type NoOwner struct{}

// SetCursor does nothing.
func (NoOwner) SetCursor(int) {}

// CursorPos returns the origin.
func (NoOwner) CursorPos() image.Point { return image.Point{} }

// SetCursorPos does nothing.
func (NoOwner) SetCursorPos(image.Point) {}

// SetHint does nothing.
func (NoOwner) SetHint(*Layer, string) {}

// SetAttention does nothing.
func (NoOwner) SetAttention(*Layer, image.Point) {}

// SetIMEMode does nothing.
func (NoOwner) SetIMEMode(int) {}

// ResetIMEMode does nothing.
func (NoOwner) ResetIMEMode() {}

// PrimaryResized does nothing.
func (NoOwner) PrimaryResized(image.Point) {}

// Tree is a primary layer with everything made under it, and the frame that they compose to.
type Tree struct {
	owner      Owner
	compositor *compose.Compositor
	primary    *Layer

	focused       *Layer
	changingFocus bool
	modal         []*Layer
	// watchingEnabled is set while a change's onNodeEnabled and onNodeDisabled events are being collected.
	watchingEnabled bool

	pointer         image.Point
	hovered         *Layer
	captured        *Layer
	captureDeclined bool
	touches         map[int]*Layer

	tick        int64
	transitions []*Layer
	paintWanted bool
	completed   bool     // a transition has completed since the last pass
	pass        uint64   // counts the passes over the tree, so that each visits a layer once
	walk        []*Layer // a stack of child lists, which handlers cannot disturb

	damage  damage.Map
	planner planner
	frame   *pixel.Bitmap

	covers     []*Cover // those on show, back to front
	coversMade int
}

// NewTree returns a tree with no layers yet. Any number of trees on one goroutine may share a compositor.
func NewTree(owner Owner, compositor *compose.Compositor) *Tree {
	return &Tree{
		owner: owner, compositor: compositor, planner: planner{compositor: compositor},
		pointer: image.Pt(outside, outside), touches: map[int]*Layer{},
	}
}

// Primary returns the root layer, or nil.
func (t *Tree) Primary() *Layer { return t.primary }

// Compositor returns the compositor that draws the tree.
func (t *Tree) Compositor() *compose.Compositor { return t.compositor }

// NewLayer returns a hidden 32x32 layer in front of parent's other children, in parent's tree.
// With a nil parent it returns a primary layer. As in the original, only an owner's first primary layer
// is shown: any other gets a tree of its own. The handler may be nil.
func (t *Tree) NewLayer(parent *Layer, handler Handler) (*Layer, error) {
	l, err := newLayer(t, handler)
	if err != nil {
		return nil, err
	}
	return l, t.place(l, parent)
}

// NewLoose returns a layer that is in no owner's tree, until [Tree.Adopt] takes it.
func NewLoose(compositor *compose.Compositor, handler Handler) (*Layer, error) {
	return newLayer(NewTree(NoOwner{}, compositor), handler)
}

// Adopt is NewLayer for a layer from [NewLoose], which keeps its properties. Nothing else may refer to it yet.
func (t *Tree) Adopt(l, parent *Layer) error {
	if old := l.tree; len(l.children) > 0 || len(old.transitions) > 0 || len(l.sourceOf) > 0 ||
		old.focused != nil || len(old.modal) > 0 || l.parent != nil || parent == l {
		return ErrOtherTree
	}
	return t.place(l, parent)
}

func (t *Tree) place(l, parent *Layer) error {
	if parent != nil {
		l.tree = parent.tree
		return l.SetParent(parent)
	}
	if t.primary != nil {
		t = NewTree(NoOwner{}, t.compositor)
	}
	l.tree, l.pos = t, image.Point{}
	l.kind, l.declared, l.neutral, l.hitThreshold = TypeOpaque, TypeOpaque, opaqueWhite, 0
	t.setPrimary(l)
	return nil
}

func (t *Tree) setPrimary(l *Layer) {
	t.primary = l
	l.visible, l.opacity = true, opaque
	t.primaryResized()
}

func (t *Tree) primaryResized() {
	t.damage.Reset(t.primary.size)
	t.owner.PrimaryResized(t.primary.size)
}

// hold makes a slot refer to a layer, or to none, keeping that layer alive meanwhile.
func hold(slot **Layer, l *Layer) {
	old := *slot
	*slot = l
	l.retain()
	old.release()
}

func (l *Layer) retain() {
	if l != nil {
		l.handler.Retain()
	}
}

func (l *Layer) release() {
	if l != nil {
		l.handler.Release()
	}
}

// events returns where the layer's events go: nowhere, once it is destroyed.
func (l *Layer) events() Handler {
	if l.destroyed {
		return DefaultHandler{}
	}
	return l.handler
}
