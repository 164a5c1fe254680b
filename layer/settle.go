package layer

import (
	"errors"
	"slices"
)

// SetTick tells the tree the time in milliseconds, which drives transitions that have no clock of their own.
// [Tree.Settle] does so too; call this before a [Layer.PiledCopy] that should see a later time.
func (t *Tree) SetTick(tick int64) { t.tick = tick }

// Animating reports whether a transition needs [Tree.Settle] to be called for every frame.
func (t *Tree) Animating() bool {
	return slices.ContainsFunc(t.transitions, func(l *Layer) bool { return !l.transition.SelfUpdate })
}

// NeedsFrame reports whether [Tree.Settle] and [Tree.Compose] have anything to do.
func (t *Tree) NeedsFrame() bool {
	return t.primary != nil && (t.paintWanted || !t.damage.Empty()) || t.Animating()
}

// Settle runs everything that can change the tree before a frame: onPaint handlers, parents first, and the
// clocks of transitions, which it completes when their time is up or their layer is hidden.
// An owner that shows nothing must still call it while the tree is [Tree.Animating].
func (t *Tree) Settle(tick int64) error {
	t.tick = tick
	err := t.settlePrimary(true)
	for _, l := range t.transitions {
		// Settling never reaches a layer outside the tree, so its transition would otherwise last for ever.
		if run := l.transition; !run.SelfUpdate && (!l.NodeVisible() || !l.within(t.primary)) {
			run.over = true
		}
	}
	err = errors.Join(err, t.completeTransitions())
	if t.completed {
		err = errors.Join(err, t.settlePrimary(false))
	}
	return err
}

func (t *Tree) settlePrimary(clocks bool) error {
	t.paintWanted, t.completed = false, false
	if t.primary == nil {
		return nil
	}
	t.pass++
	return t.primary.settle(t.pass, clocks)
}

// settle paints a subtree, with the sources of its transitions, and moves those transitions on if clocks is set.
// After an error it still goes on, so that one faulty handler does not freeze the rest.
func (l *Layer) settle(pass uint64, clocks bool) (err error) {
	if l.settledIn == pass || l.settling {
		return nil
	}
	l.settledIn, l.settling = pass, true
	if l.callOnPaint {
		l.callOnPaint = false
		err = l.events().OnPaint()
	}
	if l.transition != nil && clocks {
		err = errors.Join(err, l.advanceTransition())
	}

	t := l.tree
	start := len(t.walk)
	t.walk = append(t.walk, l.children...)
	if l.transition != nil {
		t.walk = append(t.walk, l.transition.Source)
	}
	for i, end := start, len(t.walk); i < end; i++ {
		if next := t.walk[i]; next.callOnPaint || next.transition != nil || len(next.children) > 0 {
			err = errors.Join(err, next.settle(pass, clocks))
		}
	}
	clear(t.walk[start:])
	t.walk = t.walk[:start]
	l.settling = false
	return err
}

// completeTransitions stops the transitions that are over.
func (t *Tree) completeTransitions() (err error) {
	for {
		i := slices.IndexFunc(t.transitions, func(l *Layer) bool { return l.transition.over })
		if i < 0 {
			return err
		}
		t.completed = true
		err = errors.Join(err, t.transitions[i].StopTransition())
	}
}
