package layer

import (
	"errors"
	"slices"
)

// Modal returns the layer outside which everything is disabled, or nil.
func (t *Tree) Modal() *Layer {
	if len(t.modal) == 0 {
		return nil
	}
	return t.modal[len(t.modal)-1]
}

// Enabled reports whether the layer accepts input.
func (l *Layer) Enabled() bool { return l.enabled }

// SetEnabled says whether the layer and its descendants accept input.
func (l *Layer) SetEnabled(enabled bool) error {
	if l.enabled == enabled {
		return nil
	}
	return l.tree.watchEnabled(func() error {
		l.enabled = enabled
		if enabled {
			return nil
		}
		return l.tree.blur(l)
	})
}

// NodeEnabled reports whether the layer and its ancestors are enabled, and no modal layer shuts it out.
func (l *Layer) NodeEnabled() bool {
	for a := l; a != nil; a = a.parent {
		if !a.enabled {
			return false
		}
	}
	modal := l.tree.Modal()
	return modal == nil || l.within(modal)
}

// SetMode shows the layer, moves the focus into it and disables every layer outside it. Modes stack.
func (l *Layer) SetMode() error {
	t := l.tree
	return t.watchEnabled(func() error {
		if modal := t.Modal(); modal != nil && l.within(modal) {
			return ErrCannotBeModal
		}
		if err := l.SetVisible(true); err != nil {
			return err
		}
		if !l.enabled || !l.NodeVisible() {
			return ErrCannotBeModal
		}
		if err := t.SetFocus(l.first((*Layer).NodeFocusable), true); err != nil || l.destroyed {
			return err
		}
		l.retain()
		t.modal = append(t.modal, l)
		return nil
	})
}

// RemoveMode undoes [Layer.SetMode].
func (l *Layer) RemoveMode() error {
	return l.tree.removeModes(func(modal *Layer) bool { return modal == l })
}

func (t *Tree) removeModes(match func(*Layer) bool) error {
	if !slices.ContainsFunc(t.modal, match) {
		return nil
	}
	return t.watchEnabled(func() (err error) {
		for _, l := range slices.Clone(t.modal) {
			if !match(l) {
				continue
			}
			err = errors.Join(err, l.passFocusOn())
			if i := slices.Index(t.modal, l); i >= 0 {
				t.modal = slices.Delete(t.modal, i, i+1)
				l.release()
			}
		}
		return err
	})
}

// watchEnabled makes a change and then tells each layer that it enabled or disabled, in drawing order.
func (t *Tree) watchEnabled(change func() error) error {
	if t.watchingEnabled {
		return change()
	}
	layers := slices.Collect(t.primary.subtree())
	before := make([]bool, len(layers))
	for i, l := range layers {
		before[i] = l.NodeEnabled()
	}
	t.watchingEnabled = true
	err := change()
	t.watchingEnabled = false
	for i, l := range layers {
		switch now := l.NodeEnabled(); {
		case now == before[i]:
		case now:
			err = errors.Join(err, l.events().OnNodeEnabled())
		default:
			err = errors.Join(err, l.events().OnNodeDisabled())
		}
	}
	return err
}
