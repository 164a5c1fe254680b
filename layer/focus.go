package layer

import (
	"errors"
	"image"
	"slices"
)

// Focused returns the layer that has the keyboard focus, or nil.
func (t *Tree) Focused() *Layer { return t.focused }

// SetFocus gives the focus to a layer, or to none. It does nothing for a layer that cannot have the focus.
// The handlers are told whether the focus moved forward along the chain.
func (t *Tree) SetFocus(l *Layer, forward bool) error {
	if l != nil {
		if !t.canFocus(l) {
			return nil
		}
		var err error
		if l, err = l.events().OnBeforeFocus(l, t.focused, forward); err != nil || l != nil && !t.canFocus(l) {
			return err
		}
	}
	if l == t.focused {
		return nil
	}
	if t.changingFocus {
		return ErrFocusBusy
	}
	blurred := t.focused
	blurred.retain()
	defer blurred.release()
	hold(&t.focused, l)

	t.changingFocus = true
	var err error
	if blurred != nil {
		err = blurred.events().OnBlur(l)
	}
	if l != nil && err == nil {
		err = l.events().OnFocus(blurred, forward)
	}
	t.changingFocus = false
	t.announceIMEMode()
	t.announceAttention()
	return err
}

func (t *Tree) canFocus(l *Layer) bool { return l.tree == t && l.NodeFocusable() }

// FocusNext moves the focus forward along the chain, and returns the layer that it chose.
func (t *Tree) FocusNext() (*Layer, error) { return t.stepFocus((*Layer).NextFocusable, true) }

// FocusPrev moves the focus backward along the chain, and returns the layer that it chose.
func (t *Tree) FocusPrev() (*Layer, error) { return t.stepFocus((*Layer).PrevFocusable, false) }

func (t *Tree) stepFocus(search func(*Layer) (*Layer, error), forward bool) (l *Layer, err error) {
	if t.focused == nil {
		l = t.primary.first((*Layer).inFocusChain)
	} else {
		l, err = search(t.focused)
	}
	if l == nil || err != nil {
		return nil, err
	}
	return l, t.SetFocus(l, forward)
}

// blur takes the focus, the pointer and modes from a subtree that can no longer have them.
func (t *Tree) blur(root *Layer) error {
	err := t.removeModes(func(l *Layer) bool { return l.within(root) })
	if t.hovered.within(root) {
		err = errors.Join(err, t.leave())
	}
	if !t.focused.within(root) {
		return err
	}
	next, searchErr := root.NextFocusable()
	if next == t.focused {
		next = nil
	}
	err = errors.Join(err, searchErr, t.SetFocus(next, true))
	if t.focused != nil && t.focused.destroyed {
		hold(&t.focused, nil)
	}
	return err
}

// Focus gives the layer the focus, if it can have it.
func (l *Layer) Focus(forward bool) error { return l.tree.SetFocus(l, forward) }

// Focused reports whether the layer has the focus.
func (l *Layer) Focused() bool { return l.tree.focused == l }

// Focusable reports whether the layer accepts the focus.
func (l *Layer) Focusable() bool { return l.focusable }

// SetFocusable says whether the layer accepts the focus. If it loses the focus, the next in the chain gets it.
func (l *Layer) SetFocusable(focusable bool) error {
	l.focusable = focusable
	if focusable || !l.Focused() {
		return nil
	}
	return l.passFocusOn()
}

func (l *Layer) passFocusOn() error {
	next, err := l.NextFocusable()
	if err != nil {
		return err
	}
	return l.tree.SetFocus(next, true)
}

// NodeFocusable reports whether the layer can have the focus now.
func (l *Layer) NodeFocusable() bool {
	return l.focusable && !l.destroyed && l.NodeVisible() && l.NodeEnabled()
}

// JoinFocusChain reports whether Tab and the arrow keys stop at the layer.
func (l *Layer) JoinFocusChain() bool { return l.joinFocusChain }

// SetJoinFocusChain says whether Tab and the arrow keys stop at the layer.
func (l *Layer) SetJoinFocusChain(join bool) { l.joinFocusChain = join }

func (l *Layer) inFocusChain() bool { return l.joinFocusChain && l.NodeFocusable() }

// NextFocusable returns the next layer of the focus chain, which runs in drawing order and wraps round.
func (l *Layer) NextFocusable() (*Layer, error) {
	return l.events().OnSearchNextFocusable(l.searchChain(true))
}

// PrevFocusable returns the previous layer of the focus chain.
func (l *Layer) PrevFocusable() (*Layer, error) {
	return l.events().OnSearchPrevFocusable(l.searchChain(false))
}

func (l *Layer) searchChain(forward bool) *Layer {
	all := slices.Collect(l.tree.primary.subtree())
	if !forward {
		slices.Reverse(all)
	}
	start := slices.Index(all, l) + 1
	for i := range all {
		if candidate := all[(start+i)%len(all)]; candidate.inFocusChain() {
			return candidate
		}
	}
	return nil
}

// first returns the first layer of the subtree that passes a test, or nil.
func (l *Layer) first(test func(*Layer) bool) *Layer {
	for candidate := range l.subtree() {
		if test(candidate) {
			return candidate
		}
	}
	return nil
}

// IMEMode returns the input method's mode while the layer has the focus.
func (l *Layer) IMEMode() int { return l.imeMode }

// SetIMEMode sets the input method's mode while the layer has the focus.
func (l *Layer) SetIMEMode(mode int) {
	l.imeMode = mode
	if l.Focused() {
		l.tree.announceIMEMode()
	}
}

func (t *Tree) announceIMEMode() {
	if t.focused == nil {
		t.owner.ResetIMEMode()
	} else {
		t.owner.SetIMEMode(t.focused.imeMode)
	}
}

// Attention returns the point where the layer takes text input.
func (l *Layer) Attention() image.Point { return l.attention }

// SetAttention sets the point where the layer takes text input.
func (l *Layer) SetAttention(at image.Point) {
	l.attention = at
	l.attentionChanged()
}

// UseAttention reports whether the layer's own attention point counts, rather than an ancestor's.
func (l *Layer) UseAttention() bool { return l.useAttention }

// SetUseAttention says whether the layer's own attention point counts.
func (l *Layer) SetUseAttention(use bool) {
	l.useAttention = use
	l.attentionChanged()
}

func (l *Layer) attentionChanged() {
	if l.tree.focused.within(l) {
		l.tree.announceAttention()
	}
}

func (t *Tree) announceAttention() {
	for l := t.focused; l != nil; l = l.parent {
		if l.useAttention {
			t.owner.SetAttention(t.focused, l.attention.Add(l.Origin()))
			return
		}
	}
	t.owner.SetAttention(nil, image.Point{})
}
