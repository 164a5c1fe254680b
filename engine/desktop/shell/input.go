package shell

import (
	"image"
	"slices"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

// The cursors that the shell itself uses, numbered as the scripts' cr* constants.
const cursorText host.Cursor = -4

// routing is who has the pointer and the keys.
type routing struct {
	pointer image.Point
	under   element // what the pointer is over, or what it was pressed on while buttons is not 0
	buttons int
	// barRevealed shows the menu bar in full screen.
	barRevealed bool
	// gameKeys are the keys that the game has seen go down. It alone sees them come up.
	gameKeys [host.KeyCount]bool
	// keyTaken says that the last key press was not the game's, so its character is not either.
	keyTaken bool
	fingers  map[int]*view // nil for a finger that stands in for the mouse
}

// Handle acts on something that the player did.
func (s *Shell) Handle(in widget.Input) {
	s.disturbed = s.now
	if in.IsPointer() {
		s.handlePointer(in)
	} else {
		s.handleKey(in)
	}
	s.layOut()
}

func (s *Shell) elementAt(at image.Point) element {
	for _, e := range slices.Backward(s.elements) {
		if e.handle != nil && at.In(e.area) && (e.view == nil || e.view.covers(at)) {
			return e
		}
	}
	return element{}
}

func (s *Shell) hover(e element) {
	if s.under.panel != nil && s.under.panel != e.panel {
		s.under.panel.Leave()
	}
	if s.under.view != nil && e.view == nil {
		s.game.Send(host.MouseLeave{})
	}
	s.under = e
}

func (s *Shell) handlePointer(in widget.Input) {
	s.pointer = in.At
	if s.buttons == 0 {
		reach := 2
		if s.barRevealed {
			reach = widget.RowHeight
		}
		s.barRevealed = in.At.Y < s.kit.Px(reach)
		if s.menu != nil {
			s.hover(element{})
			s.handleMenu(in)
			return
		}
		s.hover(s.elementAt(in.At))
	}
	switch button := 1 << in.Button; in.Kind {
	case widget.Press:
		s.buttons |= button
		s.notes.dismissHint()
		if len(s.dialogs) == 0 {
			s.focus(s.under.panel)
		}
	case widget.Release:
		if s.buttons&button == 0 {
			return
		}
		s.buttons &^= button
	}
	if s.under.handle != nil {
		s.under.handle(in)
	}
}

// focus gives the keyboard to the form, pad or console that has a panel, or else to the game.
func (s *Shell) focus(panel *widget.Panel) {
	s.console.focused = panel == &s.console.Panel
	s.console.Invalidate()
	for _, f := range s.forms {
		f.focused = panel == &f.Panel
		f.Invalidate()
	}
	for _, p := range s.pads {
		p.focused = panel == &p.Panel
		p.Invalidate()
	}
}

// focusedPanel returns the panel that has the keyboard, or nil if the game does.
func (s *Shell) focusedPanel() *widget.Panel {
	if len(s.dialogs) > 0 {
		return &s.dialogs[len(s.dialogs)-1].Panel
	}
	if s.console.focused {
		return &s.console.Panel
	}
	for _, f := range slices.Backward(s.forms) {
		if f.focused || f.state.Modal {
			return &f.Panel
		}
	}
	if i := slices.IndexFunc(s.pads, func(p *pad) bool { return p.focused }); i >= 0 {
		return &s.pads[i].Panel
	}
	return nil
}

// activeView returns the game's window that has its keyboard, or nil.
func (s *Shell) activeView() *view {
	if len(s.views) == 0 {
		return nil
	}
	return s.views[len(s.views)-1]
}

func (s *Shell) handleKey(in widget.Input) {
	panel := s.focusedPanel()
	// The engine's hot keys are Shift and a function key, and work wherever the focus is.
	isHotKey := in.Key == host.KeyShift || in.Key >= host.KeyF1 && in.Key <= host.FunctionKey(24) && in.Modifiers&host.Shift != 0
	if in.Kind == widget.KeyPress {
		s.keyTaken = s.menu != nil
	}
	switch {
	case in.Kind == widget.KeyRelease:
		if s.gameKeys[in.Key] {
			s.gameKeys[in.Key] = false
			s.game.Send(host.KeyUp{Key: in.Key})
		}
	case in.Kind == widget.Type && s.keyTaken:
		s.keyTaken = false
	case s.menu != nil:
		s.handleMenu(padAsKeyboard(in))
	case panel != nil && !isHotKey:
		panel.Handle(s.kit, padAsKeyboard(in))
	case in.Kind == widget.Type:
		s.game.Send(host.Text{Text: in.Text})
	case in.Repeat && !s.gameKeys[in.Key]: // held since it closed a menu or a dialog
	case s.handleOwnKey(in):
		s.keyTaken = true
	default:
		s.gameKeys[in.Key] = true
		s.game.Send(host.KeyDown{Key: in.Key, Repeat: in.Repeat})
	}
}

// padAsKeyboard lets a game pad work menus and dialogs.
func padAsKeyboard(in widget.Input) widget.Input {
	switch {
	case in.Key >= host.KeyPadLeft && in.Key <= host.KeyPadDown:
		in.Key += host.KeyLeft - host.KeyPadLeft
	case in.Key == host.KeyPad1:
		in.Key = host.KeyEnter
	case in.Key == host.KeyPad1+1:
		in.Key = host.KeyEscape
	}
	return in
}

// handleOwnKey acts on the keys that work on every window, unless its menu has taken them.
func (s *Shell) handleOwnKey(in widget.Input) bool {
	v, keys := s.activeView(), host.Shortcut{Key: in.Key, Modifiers: in.Modifiers}
	if v == nil || in.Repeat || hasShortcut(v.window.Menu, keys) {
		return false
	}
	index := -1
	switch {
	case keys == host.Shortcut{Key: host.KeyEnter, Modifiers: host.Alt}:
		s.game.Send(host.FullScreen{On: !s.views[0].window.FullScreen})
		return true
	case keys == host.Shortcut{Key: host.FunctionKey(10)}:
		index = widget.NextUsable(v.bar.Items, -1, 1)
	case in.Modifiers == host.Alt:
		index = widget.AccessIndex(v.bar.Items, in.Key)
	}
	if index >= 0 {
		s.openBarItem(v.bar, index, true)
	}
	return index >= 0
}

func hasShortcut(items []host.MenuItem, keys host.Shortcut) bool {
	return slices.ContainsFunc(items, func(item host.MenuItem) bool {
		return item.Shortcut == keys || hasShortcut(item.Children, keys)
	})
}

// Touch acts on a finger. On a game's window it is the game's, and elsewhere it stands in for the mouse.
func (s *Shell) Touch(finger int, phase host.TouchPhase, at image.Point) {
	if phase == host.TouchDown && s.menu == nil {
		if s.fingers == nil {
			s.fingers = map[int]*view{}
		}
		s.fingers[finger] = s.elementAt(at).view
	}
	if v := s.fingers[finger]; v != nil {
		x, y := float64(at.X-v.origin.X)/v.scale, float64(at.Y-v.origin.Y)/v.scale
		s.game.Send(host.Touch{Window: v.window.ID, Phase: phase, Finger: finger, X: x, Y: y})
	} else {
		kinds := [...]widget.InputKind{host.TouchDown: widget.Press, host.TouchMove: widget.Move, host.TouchUp: widget.Release}
		s.Handle(widget.Input{Kind: kinds[phase], At: at})
	}
	if phase == host.TouchUp {
		delete(s.fingers, finger)
	}
}

// SetActive says whether the program has the keyboard.
func (s *Shell) SetActive(active bool) {
	if !active {
		s.closeMenu(0)
		s.notes.dismissHint()
		s.layOut()
	}
	s.game.Send(host.Focus{Active: active})
}

// Drop acts on files that the player dropped on the screen.
func (s *Shell) Drop(paths []string) {
	if len(s.dialogs) > 0 {
		s.dialogs[len(s.dialogs)-1].drop(paths[0])
		s.layOut()
	} else if v := s.elementAt(s.pointer).view; v != nil || len(s.views) > 0 {
		if v == nil {
			v = s.activeView()
		}
		s.game.Send(host.FileDrop{Window: v.window.ID, Paths: paths})
	}
}

// RequestClose acts on the close button of the system's window. It cancels what is being asked, and
// then asks the first window to close, or the modal one that keeps it from answering.
func (s *Shell) RequestClose() {
	s.closeMenu(0)
	for len(s.dialogs) > 0 {
		s.dialogs[len(s.dialogs)-1].finish(host.Answer{})
	}
	for _, f := range s.forms {
		if f.state.Modal {
			f.state.Act(host.FormAction{Kind: host.Cancel})
		}
	}
	s.layOut()
	for i, v := range slices.Backward(s.views) {
		if i == 0 || v.window.Modal {
			s.game.Send(host.CloseRequest{ID: v.window.ID})
			return
		}
	}
}

// Cursor returns the pointer's shape. If there is a picture, it replaces the shape.
func (s *Shell) Cursor() (host.Cursor, *host.CursorImage) {
	switch e := s.under; {
	case e.view != nil && len(s.dialogs) == 0:
		return e.view.window.Cursor, e.view.window.CursorImage
	case e.panel != nil && !e.panel.Caret.Empty() && s.pointer.Y >= e.panel.Caret.Min.Y && s.pointer.Y < e.panel.Caret.Max.Y:
		return cursorText, nil
	}
	return host.CursorDefault, nil
}

// Caret returns where text is wanted from an input method, or false if none is.
func (s *Shell) Caret() (image.Rectangle, bool) {
	if s.menu != nil {
		return image.Rectangle{}, false
	}
	if panel := s.focusedPanel(); panel != nil {
		return panel.Caret, !panel.Caret.Empty()
	}
	v := s.activeView()
	if v == nil || !v.window.TextInput {
		return image.Rectangle{}, false
	}
	caret := image.Rectangle{Min: v.toScreen(v.window.Caret.Min), Max: v.toScreen(v.window.Caret.Max)}
	caret.Max = image.Pt(max(caret.Max.X, caret.Min.X+1), max(caret.Max.Y, caret.Min.Y+1))
	return caret, true
}

// PlacePointer says that the game has moved the pointer, and so knows of it.
func (s *Shell) PlacePointer(at image.Point) {
	if s.pointer = at; s.buttons == 0 && s.menu == nil {
		s.hover(s.elementAt(at))
	}
}
