package shell

import (
	"image"
	"slices"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/layer/text"
)

// form is a dialog that a game has laid out itself.
type form struct {
	widget.Panel
	shell   *Shell
	state   host.Form
	fields  []formField // one for each control
	focused bool
	current int // the control that has the keyboard, or -1

	// shift is how far the player has dragged the form from the middle of the screen.
	shift, grabbed image.Point
	dragging       bool
}

// formField is what a control remembers between runs.
type formField struct {
	editor widget.Editor
	list   widget.List
}

// ShowForms replaces the forms.
func (s *Shell) ShowForms(states []host.Form) {
	forms := make([]*form, len(states))
	for i, state := range states {
		if old := slices.IndexFunc(s.forms, func(f *form) bool { return f.state.ID == state.ID }); old >= 0 {
			forms[i] = s.forms[old]
		} else {
			forms[i] = &form{shell: s, current: -1, focused: state.Modal}
			forms[i].Floating, forms[i].Content = true, forms[i].run
		}
		forms[i].update(state)
	}
	s.forms = forms
	s.layOut()
}

func (f *form) update(state host.Form) {
	old := f.state
	f.state = state
	isNew := len(f.fields) != len(state.Controls)
	if isNew {
		f.fields = make([]formField, len(state.Controls))
	}
	for i, control := range state.Controls {
		field := &f.fields[i]
		field.editor.ReadOnly = control.ReadOnly || control.Kind == host.Label
		field.editor.Multiline, field.editor.Wrap = control.Multiline, control.Multiline
		if isNew || control.TextVersion != old.Controls[i].TextVersion {
			field.editor.SetText(control.Text)
			if !control.Multiline {
				field.editor.SelectAll()
			}
		}
		if isNew || control.Value != old.Controls[i].Value {
			field.list.Select(control.Value)
		}
	}
	if state.FocusVersion != old.FocusVersion {
		f.current = state.Focus
	} else if isNew {
		f.moveFocus(1)
	}
	f.Invalidate()
}

func (s *Shell) layOutForms() {
	for _, f := range s.forms {
		if f.state.Modal {
			s.addShade(0.5)
		}
		size := s.kit.Pt(max(f.state.Size.X, 120), f.state.Size.Y+titleHeight)
		s.addControls(&f.Panel, widget.Within(widget.Centered(size, s.screen).Min.Add(f.shift), size, s.screen))
	}
}

// moveFocus goes to the next control in a direction that takes keys.
func (f *form) moveFocus(direction int) {
	count := len(f.state.Controls)
	for step := 1; step <= count; step++ {
		i := (f.current + step*direction + 2*count) % count
		if c := f.state.Controls[i]; c.Kind >= host.PushButton && c.Kind != host.ProgressBar && !c.Disabled {
			f.current = i
			return
		}
	}
}

func (f *form) run(ui *widget.UI) {
	area := ui.Bounds
	f.runTitle(ui, widget.CutTop(&area, ui.Px(titleHeight)))
	f.Caret = image.Rectangle{}
	if f.runKeys(ui.Input) {
		return
	}
	font := ui.Font(text.Style{Height: min(f.state.FontHeight, maxPadFontHeight)})
	for i, control := range f.state.Controls {
		corner := control.Bounds.Min
		bounds := image.Rectangle{Max: ui.Pt(control.Bounds.Dx(), control.Bounds.Dy())}.Add(area.Min.Add(ui.Pt(corner.X, corner.Y)))
		if bounds = bounds.Intersect(area); bounds.Empty() {
			continue
		}
		if ui.Pressed(bounds) && control.Kind >= host.PushButton && !control.Disabled {
			f.current = i
		}
		own := ui.Clipped(bounds)
		if control.Disabled || !own.Input.IsPointer() && i != f.current {
			own.Input = widget.Input{}
		}
		formControl{control, f, i, own, bounds, font}.run()
	}
}

func (f *form) runTitle(ui *widget.UI, bar image.Rectangle) {
	if ui.IconButton(widget.CutRight(&bar, bar.Dy()), widget.Cross) {
		f.state.Act(host.FormAction{Kind: host.Cancel})
	}
	switch {
	case ui.Pressed(bar):
		f.grabbed, f.dragging = ui.Input.At.Sub(f.shift), true
	case ui.Input.Kind == widget.Release:
		f.dragging = false
	case ui.Input.Kind == widget.Move && f.dragging:
		f.shift = ui.Input.At.Sub(f.grabbed)
	}
	widget.CutLeft(&bar, ui.Px(12))
	ui.Label(bar, ui.Plain(), f.state.Title, widget.Ink)
}

// runKeys reports whether the input was one of the keys that belong to the whole form.
func (f *form) runKeys(in widget.Input) bool {
	var current host.Control
	if f.current >= 0 && f.current < len(f.state.Controls) {
		current = f.state.Controls[f.current]
	}
	switch {
	case in.Is(host.KeyTab) && in.Modifiers&host.Shift != 0:
		f.moveFocus(-1)
	case in.Is(host.KeyTab):
		f.moveFocus(1)
	case in.Is(host.KeyEscape):
		f.state.Act(host.FormAction{Kind: host.Cancel})
	case in.Is(host.KeyEnter) && !in.Repeat && (current.Kind != host.TextField || !current.Multiline):
		f.state.Act(host.FormAction{Kind: host.Accept, Control: f.current})
	default:
		return false
	}
	return true
}
