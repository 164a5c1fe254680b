package shell

import (
	"image"
	"strings"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

// formControl is one run of one of a form's controls.
type formControl struct {
	host.Control
	form  *form
	index int
	ui    *widget.UI
	area  image.Rectangle
	font  widget.Font
}

func (c formControl) run() {
	switch c.Kind {
	case host.Label:
		c.runLabel()
	case host.GroupBox:
		heading := widget.CutTop(&c.area, c.font.LineHeight)
		c.write(heading, 0)
		c.ui.Fill(widget.CutTop(&c.area, c.ui.Hairline()), widget.Outline)
	case host.PushButton:
		c.runButton()
	case host.CheckBox, host.RadioButton:
		c.runToggle()
	case host.TextField:
		c.runField(c.area)
	case host.ListBox:
		c.runList()
	case host.DropList:
		c.runDropList()
	case host.Slider, host.ProgressBar:
		c.runBar()
	}
}

func (c formControl) act(action host.FormAction) {
	action.Control = c.index
	c.form.state.Act(action)
}

func (c formControl) hasKeys() bool {
	return c.index == c.form.current && (c.form.focused || c.form.state.Modal)
}

func (c formControl) ink() widget.Color {
	if c.Disabled {
		return widget.DeadInk
	}
	return widget.Ink
}

func (c formControl) write(area image.Rectangle, align int) {
	line := c.font.Fit(c.Text, area.Dx())
	widget.CutLeft(&area, max(area.Dx()-c.font.Width(line), 0)*align/2)
	c.ui.Label(area, c.font, line, c.ink())
}

// well paints a box whose rim shows who has the keyboard.
func (c formControl) well(area image.Rectangle, inside widget.Color) {
	rim := widget.Outline
	if c.hasKeys() {
		rim = widget.HotAccent
	}
	c.ui.Box(area, rim)
	c.ui.Box(area.Inset(c.ui.Hairline()), inside)
}

func (c formControl) pressed() bool { return c.ui.Clicked(c.area) || c.ui.Input.Is(host.KeySpace) }

func (c formControl) runLabel() {
	switch {
	case c.Picture != nil:
		c.ui.Picture(c.area, c.Picture)
	case c.Align == 0 && c.area.Dy() >= 2*c.font.LineHeight:
		editor := &c.form.fields[c.index].editor
		editor.Multiline, editor.Wrap = true, true
		editor.Run(c.ui, c.area, c.font, c.ink(), false)
	default:
		c.write(c.area, c.Align)
	}
}

func (c formControl) runButton() {
	color := widget.Raised
	if c.Default && !c.Disabled {
		color = widget.Accent
	} else if c.ui.Hovering(c.area) && !c.Disabled {
		color = widget.Hovered
	}
	c.well(c.area, color)
	c.write(c.area, 1)
	if c.pressed() {
		c.act(host.FormAction{Kind: host.Press})
	}
}

func (c formControl) runToggle() {
	rest := c.area
	mark := widget.Centered(c.ui.Pt(13, 13), widget.CutLeft(&rest, c.ui.Px(18)))
	c.well(mark, widget.Sunken)
	if c.Checked && c.Kind == host.CheckBox {
		c.ui.Icon(mark, widget.Check, c.ink())
	} else if c.Checked {
		c.ui.Icon(mark, widget.Dot, c.ink())
	}
	c.write(rest, 0)
	if c.pressed() {
		c.act(host.FormAction{Kind: host.Press})
	}
}

func (c formControl) runField(area image.Rectangle) {
	c.well(area, widget.Sunken)
	inside := area.Inset(c.ui.Px(3))
	if !c.Multiline {
		inside = widget.Centered(image.Pt(inside.Dx(), c.font.LineHeight), area)
	}
	if editor := &c.form.fields[c.index].editor; editor.Run(c.ui, inside, c.font, c.ink(), c.hasKeys()) {
		c.act(host.FormAction{Kind: host.Edit, Text: strings.ReplaceAll(editor.Text(), "\n", "\r\n")})
	}
}

func (c formControl) runList() {
	list := &c.form.fields[c.index].list
	selected, opened := list.Run(c.ui, c.area, len(c.Items), func(ui *widget.UI, row image.Rectangle, i int) {
		if c.Multiline { // any number of rows may be chosen
			if mark := widget.CutLeft(&row, ui.Px(18)); c.Items[i].Selected {
				ui.Icon(mark, widget.Check, c.ink())
			}
		}
		ui.Label(row, c.font, c.Items[i].Text, c.ink())
	})
	if opened {
		c.act(host.FormAction{Kind: host.Open})
	} else if selected {
		c.act(host.FormAction{Kind: host.Pick, Value: list.Selected()})
	}
}

func (c formControl) runDropList() {
	field := c.area
	button := widget.CutRight(&field, field.Dy())
	opens := c.ui.Clicked(button) || c.ui.Input.Is(host.KeyDownward)
	if c.ReadOnly {
		c.well(c.area, widget.Raised)
		c.write(field.Inset(c.ui.Px(3)), 0)
		opens = opens || c.pressed()
	} else {
		c.runField(field)
	}
	c.ui.Icon(button, widget.Chevron, c.ink())
	if !opens || len(c.Items) == 0 {
		return
	}
	items := make([]host.MenuItem, len(c.Items))
	for i, item := range c.Items {
		items[i] = host.MenuItem{ID: host.ID(i + 1), Caption: strings.ReplaceAll(item.Text, "&", "&&"), Enabled: true, Checked: i == c.Value}
	}
	s := c.form.shell
	s.menu = &openMenu{
		Menu: widget.NewMenu(s.kit, items, image.Pt(c.area.Min.X, c.area.Max.Y), s.screen, !c.ui.Input.IsPointer()),
		answer: func(answer host.Answer) {
			if answer.Item != 0 {
				c.act(host.FormAction{Kind: host.Pick, Value: int(answer.Item) - 1})
			}
		},
	}
}

func (c formControl) runBar() {
	ui, span := c.ui, max(c.Max-c.Min, 1)
	track := widget.Centered(image.Pt(max(c.area.Dx()-ui.Px(12), 1), min(ui.Px(8), c.area.Dy())), c.area)
	c.well(track, widget.Sunken)
	filled := track
	filled.Max.X = track.Min.X + track.Dx()*(c.Value-c.Min)/span
	ui.Box(filled, widget.Accent)
	if c.Kind != host.Slider {
		return
	}
	ui.Icon(image.Rect(filled.Max.X, track.Min.Y, filled.Max.X, track.Max.Y), widget.Dot, c.ink())
	value := c.Value
	switch {
	case ui.Input.IsPointer() && ui.Holding(c.area):
		value = c.Min + ((ui.Input.At.X-track.Min.X)*span+track.Dx()/2)/track.Dx()
	case ui.Input.Is(host.KeyLeft):
		value--
	case ui.Input.Is(host.KeyRight):
		value++
	}
	if value != c.Value {
		c.act(host.FormAction{Kind: host.Pick, Value: value})
	}
}
