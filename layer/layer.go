package layer

import (
	"image"

	"github.com/krkr/krkr/layer/pixel"
)

// Type is how a layer lands on its parent: any [pixel.Mode], or one of the three types that have no image.
type Type = pixel.Mode

// The types that the tree treats specially, as scripts number them.
const (
	// TypeBinder only moves, clips and hides its children, which blend straight onto the layer behind it.
	TypeBinder Type = 0
	TypeOpaque      = pixel.Opaque
	TypeAlpha       = pixel.Alpha
	// TypeEffect and TypeFilter act as TypeBinder does.
	TypeEffect Type = 6
	TypeFilter Type = 7
)

// FaceAuto is the face that follows the layer's type.
const FaceAuto pixel.Face = 128

const (
	opaque              = 255
	opaqueWhite         = 0xffffffff
	defaultSide         = 32
	defaultHitThreshold = 16
)

// Layer is a rectangle with an image and children. Its display coordinates start at its own top left corner,
// and its image coordinates at the image's.
type Layer struct {
	tree     *Tree
	parent   *Layer
	children []*Layer

	pos, size   image.Point
	kind        Type
	opacity     int
	visible     bool
	callOnPaint bool
	image       *pixel.Bitmap
	imagePos    image.Point

	transition *run
	// sourceOf lists the layers that are in a transition towards this one.
	sourceOf  []*Layer
	settledIn uint64
	settling  bool

	handler Handler
	name    string
	// declared is the type last set. It differs from kind only if it is unknown.
	declared        Type
	destroyed       bool
	childrenVersion uint64
	absolute        int
	absoluteOrder   bool

	province *pixel.Plane
	// provinceShared is set when something else may hold the same plane.
	provinceShared bool
	clip           image.Rectangle
	face           pixel.Face
	neutral        uint32
	holdAlpha      bool
	imageModified  bool
	cached         bool

	hitType           HitType
	hitThreshold      int
	enabled           bool
	focusable         bool
	joinFocusChain    bool
	cursor            int
	hint              string
	showParentHint    bool
	ignoreHintSensing bool
	imeMode           int
	attention         image.Point
	useAttention      bool
}

func newLayer(tree *Tree, handler Handler) (*Layer, error) {
	if handler == nil {
		handler = DefaultHandler{}
	}
	l := &Layer{
		tree: tree, handler: handler, size: image.Pt(defaultSide, defaultSide),
		kind: TypeAlpha, declared: TypeAlpha, opacity: opaque, face: FaceAuto, neutral: TypeAlpha.Neutral(),
		hitThreshold: defaultHitThreshold, enabled: true, joinFocusChain: true, showParentHint: true,
	}
	return l, l.SetHasImage(true)
}

// Tree returns the tree that the layer was made in.
func (l *Layer) Tree() *Tree { return l.tree }

// Handler returns the receiver of the layer's events.
func (l *Layer) Handler() Handler { return l.handler }

// Destroyed reports whether [Layer.Destroy] has been called.
func (l *Layer) Destroyed() bool { return l.destroyed }

// Name returns the layer's name, which only the dump uses.
func (l *Layer) Name() string { return l.name }

// SetName names the layer.
func (l *Layer) SetName(name string) { l.name = name }

// Visible reports whether the layer is shown when its parent is.
func (l *Layer) Visible() bool { return l.visible }

// NodeVisible reports whether the layer and all its ancestors are visible.
func (l *Layer) NodeVisible() bool {
	for ; l != nil; l = l.parent {
		if !l.visible {
			return false
		}
	}
	return true
}

// SetVisible shows or hides the layer. Hidden layers lose the focus, the pointer and their modes.
func (l *Layer) SetVisible(visible bool) error {
	if visible == l.visible {
		return nil
	}
	if l.IsPrimary() {
		return ErrPrimaryFixed
	}
	l.damagePlace()
	l.visible = visible
	l.damagePlace()
	if visible {
		return nil
	}
	return l.tree.blur(l)
}

// Opacity returns how strongly the layer and its children show, from 0 to 255.
func (l *Layer) Opacity() int { return l.opacity }

// SetOpacity sets how strongly the layer shows. A value beyond 0 to 255 is kept, and shows as the nearer of those.
func (l *Layer) SetOpacity(opacity int) error {
	if opacity == l.opacity {
		return nil
	}
	if l.IsPrimary() {
		return ErrPrimaryFixed
	}
	l.damagePlace()
	l.opacity = opacity
	l.damagePlace()
	return nil
}

// Type returns how the layer lands on its parent.
func (l *Layer) Type() Type { return l.declared }

// SetType changes how the layer lands on its parent. That resets its neutral colour,
// and gives it an image or takes its image away as the type requires. An unknown type is only remembered.
func (l *Layer) SetType(kind Type) error {
	if kind == l.declared {
		return nil
	}
	l.declared = kind
	neutral := pixel.ColorMask
	if kind.Valid() {
		neutral = kind.Neutral()
	} else if kind != TypeBinder && kind != TypeEffect && kind != TypeFilter {
		return nil
	}
	l.kind, l.neutral = kind, neutral
	return l.SetHasImage(kind.Valid())
}

// NeutralColor returns the pixel that fills new parts of the image, and an opaque layer that has none.
func (l *Layer) NeutralColor() uint32 { return l.neutral }

// SetNeutralColor sets the neutral colour, in the byte order of package pixel.
func (l *Layer) SetNeutralColor(color uint32) {
	l.neutral = color
	if l.image == nil {
		l.damageWhole()
	}
}

// Cached reports what [Layer.SetCached] was told.
func (l *Layer) Cached() bool { return l.cached }

// SetCached is only remembered: composing a group in stripes needs no cache, and gives the same picture.
func (l *Layer) SetCached(cached bool) { l.cached = cached }

// dest says what the alpha of the layer's picture means.
func (l *Layer) dest() pixel.Dest {
	switch {
	case l.kind == pixel.AddAlpha:
		return pixel.DestAddAlpha
	case l.kind == TypeAlpha || l.kind >= pixel.PsNormal || !l.kind.Valid():
		return pixel.DestAlpha
	}
	return pixel.DestOpaque
}
