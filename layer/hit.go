package layer

import "image"

// HitType says which of a layer's images decides where it takes the mouse.
type HitType int

// The hit types, as scripts see them.
const (
	HitMask     HitType = iota // where alpha reaches the hit threshold
	HitProvince                // where the province is not 0
)

// HitType returns which image decides where the layer takes the mouse.
func (l *Layer) HitType() HitType { return l.hitType }

// SetHitType chooses which image decides where the layer takes the mouse.
func (l *Layer) SetHitType(hitType HitType) { l.hitType = hitType }

// HitThreshold returns the least alpha at which the layer takes the mouse.
func (l *Layer) HitThreshold() int { return l.hitThreshold }

// SetHitThreshold sets the least alpha at which the layer takes the mouse: 0 is everywhere, 256 nowhere.
func (l *Layer) SetHitThreshold(threshold int) { l.hitThreshold = threshold }

// LayerAt returns the frontmost layer that takes the mouse at a point of the primary layer, passing over
// except. A disabled layer hides those behind it, and gives nil unless getDisabled is set.
func (t *Tree) LayerAt(at image.Point, except *Layer, getDisabled bool) (*Layer, error) {
	if t.primary == nil {
		return nil, nil
	}
	l, err := t.primary.frontmost(at, except)
	if l == nil || err != nil || l.destroyed || !getDisabled && !l.NodeEnabled() {
		return nil, err
	}
	return l, nil
}

// LayerAt is [Tree.LayerAt] for a point in this layer's coordinates. It searches the whole tree.
func (l *Layer) LayerAt(at image.Point, excludeSelf, getDisabled bool) (*Layer, error) {
	var except *Layer
	if excludeSelf {
		except = l
	}
	return l.tree.LayerAt(at.Add(l.Origin()), except, getDisabled)
}

func (l *Layer) frontmost(at image.Point, except *Layer) (*Layer, error) {
	if !l.visible || !at.In(l.area()) {
		return nil, nil
	}
	// A handler may remove children meanwhile.
	for i := len(l.children) - 1; i >= 0; i = min(i, len(l.children)) - 1 {
		child := l.children[i]
		if found, err := child.frontmost(at.Sub(child.pos), except); found != nil || err != nil {
			return found, err
		}
	}
	if l == except || !l.solidAt(at.Sub(l.imagePos)) {
		return nil, nil
	}
	if hit, err := l.events().OnHitTest(at); !hit || err != nil {
		return nil, err
	}
	return l, nil
}
