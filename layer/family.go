package layer

import (
	"errors"
	"iter"
	"slices"
)

// MaxDepth is how deeply layers may nest.
const MaxDepth = 256

// Parent returns the layer's parent: nil for a primary layer, and for one whose parent was destroyed.
func (l *Layer) Parent() *Layer { return l.parent }

// Children returns the layer's children, back to front. The slice is the layer's own: do not keep or change it.
func (l *Layer) Children() []*Layer { return l.children }

// ChildrenVersion changes whenever the result of [Layer.Children] does.
func (l *Layer) ChildrenVersion() uint64 { return l.childrenVersion }

// IsPrimary reports whether the layer is the root of its tree.
func (l *Layer) IsPrimary() bool { return l.tree.primary == l }

// SetParent moves the layer in front of parent's other children.
func (l *Layer) SetParent(parent *Layer) error {
	if err := l.checkParent(parent); err != nil {
		return err
	}
	if l.parent != nil {
		// Handlers run here, and can undo what was just checked.
		if err := errors.Join(l.tree.withdraw(l), l.checkParent(parent)); err != nil {
			return err
		}
	}
	l.detach()
	l.attach(parent)
	return nil
}

func (l *Layer) checkParent(parent *Layer) error {
	switch {
	case parent == nil:
		return ErrNoParent
	case l.destroyed || parent.destroyed:
		return ErrDestroyed
	case parent.tree != l.tree:
		return ErrOtherTree
	case parent.within(l):
		return ErrOwnAncestor
	case l.IsPrimary():
		return ErrPrimaryFixed
	case parent.depth()+l.height() > MaxDepth:
		return ErrTooDeep
	}
	return nil
}

// Destroy ends the layer's transitions, takes it out of the tree, orphans its children and frees its images.
// It gets no more events.
func (l *Layer) Destroy() error {
	if l.destroyed {
		return nil
	}
	l.destroyed = true
	err := l.StopTransition()
	for len(l.sourceOf) > 0 {
		err = errors.Join(err, l.sourceOf[0].StopTransition())
	}
	if l.IsPrimary() {
		err = errors.Join(err, l.tree.SetFocus(nil, true))
	}
	err = errors.Join(err, l.tree.withdraw(l))
	if l.IsPrimary() {
		l.tree.primary = nil
	}
	l.detach()
	for _, child := range l.children {
		child.parent = nil
	}
	l.children = nil
	l.dropImages()
	return err
}

// withdraw takes the focus, the pointer, captures and modes from a subtree that is leaving its place.
func (t *Tree) withdraw(root *Layer) error {
	err := t.blur(root)
	if t.captured.within(root) {
		hold(&t.captured, nil)
	}
	for id, l := range t.touches {
		if l.within(root) {
			t.ReleaseTouchCapture(id)
		}
	}
	return err
}

func (l *Layer) attach(parent *Layer) {
	if parent == nil {
		return
	}
	if n := len(parent.children); n > 0 && parent.absoluteOrder {
		l.absolute = parent.children[n-1].absolute + 1
	}
	l.parent = parent
	parent.children = append(parent.children, l)
	parent.childrenVersion++
	l.damagePlace()
	l.tree.paintWanted = l.tree.paintWanted || l.callOnPaint || len(l.children) > 0
}

func (l *Layer) detach() {
	if l.parent == nil {
		return
	}
	l.damagePlace()
	order := l.Order()
	l.parent.children = slices.Delete(l.parent.children, order, order+1)
	l.parent.childrenVersion++
	l.parent = nil
}

// within reports whether the layer, which may be nil, is root or one of its descendants.
func (l *Layer) within(root *Layer) bool {
	for ; l != nil; l = l.parent {
		if l == root {
			return true
		}
	}
	return false
}

// depth counts the layer and its ancestors.
func (l *Layer) depth() int {
	n := 0
	for ; l != nil; l = l.parent {
		n++
	}
	return n
}

// height counts the generations from the layer down.
func (l *Layer) height() int {
	n := 0
	for _, child := range l.children {
		n = max(n, child.height())
	}
	return n + 1
}

// subtree yields the layer, which may be nil, and its descendants in drawing order.
func (l *Layer) subtree() iter.Seq[*Layer] {
	return func(yield func(*Layer) bool) {
		if l != nil {
			l.visit(yield)
		}
	}
}

func (l *Layer) visit(yield func(*Layer) bool) bool {
	if !yield(l) {
		return false
	}
	for _, child := range l.children {
		if !child.visit(yield) {
			return false
		}
	}
	return true
}
