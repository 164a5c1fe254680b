package layer

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/krkr/krkr/layer/transition"
)

// Transition describes a change from a layer's picture to another's. At its end the two trade places in the tree.
type Transition struct {
	Provider transition.Provider
	Options  transition.Options
	// Source is the layer that shows at the end. It is normally hidden.
	Source *Layer
	// WithChildren includes both layers' descendants. Otherwise only the two images take part.
	WithChildren bool
	// SelfUpdate makes the transition move only in frames that something else asks for.
	SelfUpdate bool
	// Clock, if set, gives the milliseconds since the start for each frame, in place of the tree's time.
	// It may change the tree.
	Clock func() (int64, error)
	// Ended, if set, is called once when a transition that began has ended in any way, before any event.
	Ended func()
}

// run is a transition in progress.
type run struct {
	Transition
	effect transition.Effect
	size   image.Point

	started        bool
	start, elapsed int64
	over           bool
	// stale is set once a change in the source has damaged the layer, until the next frame.
	stale bool
	// planning is set while the source is being planned, which may lead back to this transition.
	planning bool
}

// InTransition reports whether a transition of this layer is running.
func (l *Layer) InTransition() bool { return l.transition != nil }

// BeginTransition starts a transition. Its time runs from the first frame that shows it.
func (l *Layer) BeginTransition(t Transition) error {
	size, err := l.checkTransition(t)
	if err != nil {
		return err
	}
	effect, err := t.Provider(transition.Setup{Size: size, Dest: l.dest(), Kernels: l.tree.compositor.Kernels, Options: t.Options})
	if err != nil {
		return err
	}
	// Reading the options can run a script.
	if _, err := l.checkTransition(t); err != nil {
		return err
	}
	effect.SetTime(0)
	l.retain()
	t.Source.retain()
	l.transition = &run{Transition: t, effect: effect, size: size}
	t.Source.sourceOf = append(t.Source.sourceOf, l)
	l.tree.transitions = append(l.tree.transitions, l)
	l.damageWhole()
	return nil
}

// checkTransition returns the size of a transition's pictures, if it may begin.
func (l *Layer) checkTransition(t Transition) (image.Point, error) {
	var err error
	switch source := t.Source; {
	case l.transition != nil:
		err = ErrInTransition
	case source == nil || source == l:
		err = ErrNoSource
	case l.destroyed || source.destroyed:
		err = ErrDestroyed
	case source.tree != l.tree:
		err = ErrOtherTree
	case source.transition != nil && source.transition.Source == l:
		err = ErrMutualTransition
	case !t.WithChildren && (l.image == nil || source.image == nil):
		err = ErrNoImage
	}
	if err != nil {
		return image.Point{}, err
	}
	old, next := l.sideSize(t.WithChildren), t.Source.sideSize(t.WithChildren)
	if old != next {
		return old, fmt.Errorf("%w: %dx%d and %dx%d", ErrTransitionSize, old.X, old.Y, next.X, next.Y)
	}
	return old, nil
}

// sideSize returns the size of the picture with which the layer takes part in a transition.
func (l *Layer) sideSize(withChildren bool) image.Point {
	switch {
	case withChildren:
		return l.size
	case l.image != nil:
		return l.imageSize()
	}
	return image.Point{}
}

// StopTransition ends the layer's transition, if it has one, as though its time were up.
func (l *Layer) StopTransition() error {
	r := l.transition
	if r == nil {
		return nil
	}
	source := r.Source
	defer l.release()
	defer source.release()

	isThis := func(other *Layer) bool { return other == l }
	l.transition = nil
	source.sourceOf = slices.DeleteFunc(source.sourceOf, isThis)
	l.tree.transitions = slices.DeleteFunc(l.tree.transitions, isThis)
	if len(l.tree.transitions) == 0 {
		l.tree.planner.dropSides()
	}
	l.damageWhole()
	if r.Ended != nil {
		r.Ended()
	}
	err := exchange(l, source, r.WithChildren)
	if source.destroyed {
		return err
	}
	return errors.Join(err, l.events().OnTransitionCompleted(l, source))
}

func (l *Layer) advanceTransition() error {
	r := l.transition
	if !r.started {
		r.started, r.start = true, l.tree.tick
	}
	elapsed := l.tree.tick - r.start
	if r.Clock != nil {
		var err error
		if elapsed, err = r.Clock(); err != nil {
			return err
		}
	}
	if elapsed = max(elapsed, 0); elapsed != r.elapsed {
		r.elapsed, r.over = elapsed, r.effect.SetTime(elapsed)
		l.damageWhole()
	}
	return nil
}
