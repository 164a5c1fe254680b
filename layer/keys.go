package layer

// The virtual key codes that have a default meaning.
const (
	keyTab    = 0x09
	keyReturn = 0x0d
	keyEscape = 0x1b
	keyLeft   = 0x25
	keyUp     = 0x26
	keyRight  = 0x27
	keyDown   = 0x28
)

// KeyDown sends a virtual key code to the focused layer. With no focus, the key gets the default handling.
func (t *Tree) KeyDown(key int, shift Shift) error {
	switch {
	case t.focused != nil:
		return t.focused.events().OnKeyDown(key, shift)
	case t.primary != nil:
		return t.primary.DefaultKeyDown(key, shift)
	}
	return nil
}

// KeyUp sends the release of a key to the focused layer.
func (t *Tree) KeyUp(key int, shift Shift) error { return t.focusEvents().OnKeyUp(key, shift) }

// KeyPress sends a typed character to the focused layer.
func (t *Tree) KeyPress(char rune) error { return t.focusEvents().OnKeyPress(char) }

func (t *Tree) focusEvents() Handler {
	if t.focused == nil {
		return DefaultHandler{}
	}
	return t.focused.events()
}

// DefaultKeyDown moves the focus on Tab and the arrow keys, and passes Enter and Escape to the parent.
func (l *Layer) DefaultKeyDown(key int, shift Shift) (err error) {
	modifiers := shift & modifierKeys
	switch {
	case modifiers == 0 && (key == keyTab || key == keyRight || key == keyDown):
		_, err = l.tree.FocusNext()
	case modifiers == ShiftKey && key == keyTab, key == keyLeft, key == keyUp:
		_, err = l.tree.FocusPrev()
	case l.passesUp(key, shift):
		err = l.parent.events().OnKeyDown(key, shift)
	}
	return err
}

// DefaultKeyUp passes Enter and Escape to the parent.
func (l *Layer) DefaultKeyUp(key int, shift Shift) error {
	if !l.passesUp(key, shift) {
		return nil
	}
	return l.parent.events().OnKeyUp(key, shift)
}

// DefaultKeyPress passes Enter and Escape to the parent.
func (l *Layer) DefaultKeyPress(char rune) error {
	if !l.passesUp(int(char), 0) {
		return nil
	}
	return l.parent.events().OnKeyPress(char)
}

func (l *Layer) passesUp(key int, shift Shift) bool {
	return (key == keyReturn || key == keyEscape) && shift&modifierKeys == 0 && l.parent != nil && l.parent.NodeEnabled()
}
