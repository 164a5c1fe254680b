package win32dialog

import (
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/script"
)

// act does what the player did, and tells the script as Windows would.
func (d *dialog) act(f *form, action host.FormAction) error {
	target := &control{}
	if action.Control >= 0 && action.Control < len(f.controls) {
		target = f.controls[action.Control]
	}
	switch action.Kind {
	case host.Press:
		return d.press(f, target)
	case host.Edit:
		if target.Text = action.Text; target.Kind == host.DropList {
			return d.notify(f, target, "CBN_EDITCHANGE")
		}
		return d.notify(f, target, "EN_CHANGE")
	case host.Pick:
		return d.pick(f, target, action.Value)
	case host.Open:
		return d.notify(f, target, "LBN_DBLCLK")
	case host.Accept:
		return d.accept(f, target)
	case host.Cancel:
		return d.tell("onCommand", wmCommand, d.k["IDCANCEL"], 0)
	}
	// With nobody there the default button is pressed, and a dialog that stays open is cancelled.
	err := d.accept(f, &control{})
	if d.form == f {
		d.close(d.k["IDCANCEL"])
	}
	return err
}

// handle is what scripts get in place of a control's HWND.
func (f *form) handle(c *control) int { return slices.Index(f.controls, c) + 1 }

func (d *dialog) notify(f *form, c *control, code string) error {
	return d.tell("onCommand", wmCommand, d.k[code]<<16|int(uint16(c.id)), f.handle(c))
}

func (d *dialog) press(f *form, c *control) error {
	switch d.k.which(c.style&d.k["BS_TYPEMASK"], "BS_AUTO", "CHECKBOX 3STATE RADIOBUTTON") {
	case "CHECKBOX", "3STATE":
		c.Checked = !c.Checked
	case "RADIOBUTTON":
		for _, other := range d.groupOf(f, c) {
			if other.Kind == host.RadioButton {
				other.Checked = other == c
			}
		}
	}
	return d.notify(f, c, "BN_CLICKED")
}

// groupOf returns the controls from the last with WS_GROUP up to the next.
func (d *dialog) groupOf(f *form, c *control) []*control {
	start := slices.Index(f.controls, c)
	end := start + 1
	for start > 0 && !d.k.has(f.controls[start].style, "WS_GROUP") {
		start--
	}
	for end < len(f.controls) && !d.k.has(f.controls[end].style, "WS_GROUP") {
		end++
	}
	return f.controls[start:end]
}

func (d *dialog) pick(f *form, c *control, value int) error {
	switch c.Kind {
	case host.Slider:
		c.setValue(value)
		event, message := "onHScroll", wmHScroll
		if c.Bounds.Dy() > c.Bounds.Dx() {
			event, message = "onVScroll", wmVScroll
		}
		return d.tell(event, message, int(uint16(c.Value))<<16|d.k["SB_THUMBPOSITION"], f.handle(c))
	case host.DropList:
		c.choose(value)
		return d.notify(f, c, "CBN_SELCHANGE")
	}
	if c.Multiline && c.holds(value) {
		c.Value, c.Items[value].Selected = value, !c.Items[value].Selected
	} else {
		c.choose(value)
	}
	return d.notify(f, c, "LBN_SELCHANGE")
}

func (d *dialog) accept(f *form, current *control) error {
	switch {
	case current.Kind == host.PushButton:
		return d.press(f, current)
	case current.class == comboBoxEx:
		return d.endEdit(current)
	}
	if i := slices.IndexFunc(f.controls, func(c *control) bool { return c.Default && !c.Disabled }); i >= 0 {
		return d.press(f, f.controls[i])
	}
	return d.tell("onCommand", wmCommand, d.k["IDOK"], 0)
}

// endEdit sends CBEN_ENDEDITW, whose structure ends with the reason, after 260 characters of text.
func (d *dialog) endEdit(c *control) error {
	const code, textBytes, returnKey = 1<<32 - 806, 520, 2
	notice := d.env.VM.NewDictionary()
	notice.Put("code", script.Int(int64(code)))
	notice.Put("idFrom", script.Int(c.id))
	notice.Function("getDWord", 1, func(call *script.Call) (script.Value, error) {
		if call.Int(0) > textBytes {
			return script.Int(returnKey), nil
		}
		return script.Int(0), nil
	})
	return d.fire("onNotify", script.Int(c.id), notice.Value())
}
