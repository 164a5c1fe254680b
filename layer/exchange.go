package layer

import (
	"errors"
	"slices"
)

// rank is a layer's place among its siblings.
type rank struct {
	key      int
	absolute bool
}

func (l *Layer) rank() rank {
	return rank{key: l.Absolute(), absolute: l.parent == nil || l.parent.absoluteOrder}
}

// takeRank moves the layer to a place, provided that its siblings are ordered in the same way.
func (l *Layer) takeRank(r rank) {
	switch {
	case l.parent == nil || l.parent.absoluteOrder != r.absolute:
	case r.absolute:
		l.sortTo(r.key)
	default:
		l.moveTo(r.key)
	}
}

// exchange makes two layers trade their places in the tree, positions and visibility, as a transition ends.
// Their children go with them if withChildren is set, and otherwise stay where they were.
func exchange(a, b *Layer, withChildren bool) error {
	t := a.tree
	var err error
	if a.IsPrimary() || b.IsPrimary() {
		err = errors.Join(t.SetFocus(nil, true), t.withdraw(t.primary))
	}
	wasDestroyed := [2]bool{a.destroyed, b.destroyed}
	err = errors.Join(err, t.withdraw(a), t.withdraw(b))
	if wasDestroyed != [2]bool{a.destroyed, b.destroyed} {
		return err
	}

	// No handler runs until the tree is whole again.
	a.damagePlace()
	b.damagePlace()
	swapPlaces(a, b, withChildren)
	a.pos, b.pos = b.pos, a.pos
	a.visible, b.visible = b.visible, a.visible
	switch t.primary {
	case a:
		t.setPrimary(b)
	case b:
		t.setPrimary(a)
	}
	a.damageWhole()
	b.damageWhole()
	for _, l := range [...]*Layer{a, b} {
		if !l.visible {
			err = errors.Join(err, t.blur(l))
		}
	}
	return err
}

func swapPlaces(a, b *Layer, withChildren bool) {
	if a.within(b) {
		a, b = b, a
	}
	parentA, parentB, rankA, rankB := a.parent, b.parent, a.rank(), b.rank()
	// When b lies under a, the branch that leads to it must end up under b, or the tree would get a loop.
	var branch *Layer
	if i := slices.IndexFunc(a.children, b.within); i >= 0 && a.children[i] != b {
		branch = a.children[i]
		branch.detach()
	}
	if parentB == a {
		parentB = b
	}
	a.detach()
	b.detach()
	var childrenA, childrenB []*Layer
	if !withChildren {
		childrenA, childrenB = a.detachChildren(), b.detachChildren()
	}
	b.attach(parentA)
	a.attach(parentB)
	keepKeys := a.absoluteOrder && b.absoluteOrder
	b.adopt(childrenA, keepKeys)
	a.adopt(childrenB, keepKeys)
	if branch != nil {
		branch.attach(b)
	}

	// Siblings in relative order trade indexes. In every other case each layer keeps its own number.
	first, second := b, a
	if parentA == parentB && !rankA.absolute {
		rankA, rankB = rankB, rankA
	}
	if rankA.key < rankB.key {
		first, second, rankA, rankB = a, b, rankB, rankA
	}
	first.takeRank(rankB)
	second.takeRank(rankA)
}

func (l *Layer) detachChildren() []*Layer {
	children := slices.Clone(l.children)
	for _, child := range children {
		child.detach()
	}
	return children
}

func (l *Layer) adopt(children []*Layer, keepKeys bool) {
	for _, child := range children {
		key := child.absolute
		child.attach(l)
		if keepKeys {
			child.sortTo(key)
		}
	}
}
