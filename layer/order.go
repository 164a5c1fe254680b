package layer

import "slices"

// Order returns the layer's index among its siblings, counted from the back.
func (l *Layer) Order() int {
	if l.parent == nil {
		return 0
	}
	return slices.Index(l.parent.children, l)
}

// SetOrder moves the layer to an index among its siblings, which return to relative order.
func (l *Layer) SetOrder(order int) error {
	if l.parent == nil {
		return ErrNoParent
	}
	l.parent.absoluteOrder = false
	l.moveTo(order)
	return nil
}

// Absolute returns the layer's sorting key if its siblings are in absolute order, and otherwise its index.
func (l *Layer) Absolute() int {
	if l.parent != nil && l.parent.absoluteOrder {
		return l.absolute
	}
	return l.Order()
}

// SetAbsolute puts the siblings in absolute order, and the layer behind the first whose key is no lower.
func (l *Layer) SetAbsolute(key int) error {
	if l.parent == nil {
		return ErrNoParent
	}
	l.parent.SetAbsoluteOrderMode(true)
	l.sortTo(key)
	return nil
}

// AbsoluteOrderMode reports whether the layer's children are ordered by key.
func (l *Layer) AbsoluteOrderMode() bool { return l.absoluteOrder }

// SetAbsoluteOrderMode chooses how the layer's children are ordered. Their keys start as their indexes.
func (l *Layer) SetAbsoluteOrderMode(absolute bool) {
	if absolute && !l.absoluteOrder {
		for i, child := range l.children {
			child.absolute = i
		}
	}
	l.absoluteOrder = absolute
}

// BringToFront moves the layer in front of its siblings.
func (l *Layer) BringToFront() error {
	if l.parent == nil {
		return ErrNoParent
	}
	return l.SetOrder(len(l.parent.children))
}

// BringToBack moves the layer behind its siblings.
func (l *Layer) BringToBack() error { return l.SetOrder(0) }

// MoveBefore moves the layer just in front of a sibling.
func (l *Layer) MoveBefore(sibling *Layer) error { return l.moveBeside(sibling, 1) }

// MoveBehind moves the layer just behind a sibling.
func (l *Layer) MoveBehind(sibling *Layer) error { return l.moveBeside(sibling, 0) }

func (l *Layer) moveBeside(sibling *Layer, side int) error {
	if l.parent == nil {
		return ErrNoParent
	}
	l.parent.absoluteOrder = false
	if sibling == nil || sibling == l || sibling.parent != l.parent {
		return ErrNotSibling
	}
	l.moveToGap(sibling.Order() + side)
	return nil
}

func (l *Layer) sortTo(key int) {
	siblings := l.parent.children
	gap := slices.IndexFunc(siblings, func(s *Layer) bool { return s.absolute >= key })
	if gap < 0 {
		gap = len(siblings)
	}
	l.absolute = key
	l.moveToGap(gap)
}

// moveToGap moves the layer to just behind the sibling that now has the given index.
func (l *Layer) moveToGap(gap int) {
	if l.Order() < gap {
		gap--
	}
	l.moveTo(gap)
}

func (l *Layer) moveTo(order int) {
	from, siblings := l.Order(), l.parent.children
	order = min(max(order, 0), len(siblings)-1)
	if order == from {
		return
	}
	l.parent.children = slices.Insert(slices.Delete(siblings, from, from+1), order, l)
	l.parent.childrenVersion++
	l.damagePlace()
}
