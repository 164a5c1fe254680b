package win32dialog

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/script"
)

const comboBoxEx = "comboboxex32"

// control is an open dialog's copy of a template, with what the host shows for it.
type control struct {
	template
	host.Control
}

func (p *plugin) newControl(t template, header *template) *control {
	k := p.k
	if atom, err := strconv.Atoi(t.class); err == nil {
		t.class = k.which(atom, "", "BUTTON EDIT STATIC LISTBOX SCROLLBAR COMBOBOX")
	}
	t.class = strings.ToLower(t.class)
	c := &control{t, host.Control{Bounds: header.rectToPixels(t.bounds), Disabled: k.has(t.style, "WS_DISABLED")}}
	switch t.class {
	case "button":
		c.Kind = buttonKind(k, t.style)
		c.Default = t.style&k["BS_TYPEMASK"] == k["BS_DEFPUSHBUTTON"]
	case "static":
		if c.Kind = host.Label; t.style&k["SS_TYPEMASK"] <= k["SS_RIGHT"] {
			c.Align = t.style & k["SS_TYPEMASK"]
		}
	case "edit":
		c.Kind, c.Multiline, c.ReadOnly = host.TextField, k.has(t.style, "ES_MULTILINE"), k.has(t.style, "ES_READONLY")
	case "listbox":
		c.Kind, c.Value = host.ListBox, -1
		c.Multiline = k.has(t.style, "LBS_MULTIPLESEL") || k.has(t.style, "LBS_EXTENDEDSEL")
	case "combobox", comboBoxEx:
		c.Kind, c.Value, c.ReadOnly = host.DropList, -1, k.has(t.style, "CBS_DROPDOWNLIST")
		// The template's height includes the open list.
		const closedHeight = 13
		c.Bounds.Max.Y = c.Bounds.Min.Y + header.toPixels(image.Pt(0, closedHeight)).Y
	case "scrollbar", "msctls_trackbar32":
		c.Kind, c.Max = host.Slider, 100
	case "msctls_progress32":
		c.Kind, c.Max = host.ProgressBar, 100
	default:
		p.env.Log.Once("win32dialog: controls of the class %q are not shown", t.class)
	}
	c.setText(t.title)
	return c
}

func buttonKind(k constants, style int) host.ControlKind {
	switch k.which(style&k["BS_TYPEMASK"], "BS_", "CHECKBOX AUTOCHECKBOX 3STATE AUTO3STATE RADIOBUTTON AUTORADIOBUTTON GROUPBOX") {
	case "":
		return host.PushButton
	case "GROUPBOX":
		return host.GroupBox
	case "RADIOBUTTON", "AUTORADIOBUTTON":
		return host.RadioButton
	}
	return host.CheckBox
}

func (c *control) setText(text string) {
	c.title, c.Text = text, text
	if c.class == "button" || c.class == "static" { // & marks an access key
		c.Text = strings.NewReplacer("&&", "&", "&", "").Replace(text)
	}
	c.TextVersion++
}

func (c *control) text() string {
	if c.Kind == host.TextField || c.Kind == host.DropList {
		return c.Text
	}
	return c.title
}

func (c *control) moveTo(x, y int) {
	c.Bounds = c.Bounds.Add(image.Pt(int(int16(x)), int(int16(y))).Sub(c.Bounds.Min))
}

func (c *control) resize(width, height int) {
	const largest = 4096
	c.Bounds.Max = c.Bounds.Min.Add(image.Pt(min(max(width, 0), largest), min(max(height, 0), largest)))
}

func (c *control) setValue(value int) { c.Value = max(min(value, c.Max), c.Min) }

func (c *control) holds(index int) bool { return index >= 0 && index < len(c.Items) }

// choose makes an item the only selected one. An index that names none clears the choice.
func (c *control) choose(index int) {
	for i := range c.Items {
		c.Items[i].Selected = i == index
	}
	text := ""
	if c.Value = -1; c.holds(index) {
		c.Value, text = index, c.Items[index].Text
	}
	if c.Kind == host.DropList {
		c.setText(text)
	}
}

func (d *dialog) item(id int) (*control, error) {
	if d.form == nil {
		return nil, errClosed
	}
	if id == 0 {
		return &d.form.frame, nil
	}
	if i := slices.IndexFunc(d.form.controls, func(c *control) bool { return c.id == id }); i >= 0 {
		return d.form.controls[i], nil
	}
	return nil, fmt.Errorf("the dialog has no item %d", id)
}

func defineItems(class *script.Class[*dialog]) {
	method := func(name string, minArgs int, run func(*dialog, *control, *script.Call) (script.Value, error)) {
		class.Method(name, minArgs, func(d *dialog, c *script.Call) (script.Value, error) {
			item, err := d.item(c.Int(0))
			if err != nil {
				return script.Void(), err
			}
			return run(d, item, c)
		})
	}
	get := func(name string, read func(*dialog, *control) script.Value) {
		method(name, 1, func(d *dialog, item *control, _ *script.Call) (script.Value, error) { return read(d, item), nil })
	}
	set := func(name string, minArgs int, write func(*dialog, *control, *script.Call)) {
		method(name, minArgs, func(d *dialog, item *control, c *script.Call) (script.Value, error) {
			write(d, item, c)
			d.changed()
			return script.Void(), nil
		})
	}
	class.Method("isExistentItem", 1, func(d *dialog, c *script.Call) (script.Value, error) {
		_, err := d.item(c.Int(0))
		return script.Bool(err == nil), nil
	})
	class.Method("getItemID", 1, func(d *dialog, c *script.Call) (script.Value, error) {
		if i := c.Int(0) - 1; d.form != nil && i >= 0 && i < len(d.form.controls) {
			return script.Int(d.form.controls[i].id), nil
		}
		return script.Int(0), nil
	})
	get("getItem", func(d *dialog, item *control) script.Value { return script.Int(d.form.handle(item)) })
	get("getItemClassName", func(_ *dialog, item *control) script.Value { return script.String(item.class) })
	get("getItemText", func(_ *dialog, item *control) script.Value { return script.String(item.text()) })
	get("getItemEnabled", func(_ *dialog, item *control) script.Value { return script.Bool(!item.Disabled) })
	get("getItemInt", func(_ *dialog, item *control) script.Value {
		number, _ := strconv.Atoi(strings.TrimSpace(item.text())) // Windows answers 0 for anything else
		return script.Int(number)
	})
	for name, measure := range measures() {
		get("getItem"+strings.ToUpper(name[:1])+name[1:], func(_ *dialog, item *control) script.Value { return script.Int(measure(item.Bounds)) })
	}
	set("setItemText", 2, func(_ *dialog, item *control, c *script.Call) { item.setText(c.String(1)) })
	set("setItemInt", 2, func(_ *dialog, item *control, c *script.Call) { item.setText(strconv.Itoa(c.Int(1))) })
	set("setItemEnabled", 2, func(_ *dialog, item *control, c *script.Call) { item.Disabled = !c.Bool(1) })
	set("setItemPos", 3, func(_ *dialog, item *control, c *script.Call) { item.moveTo(c.Int(1), c.Int(2)) })
	set("setItemSize", 3, func(_ *dialog, item *control, c *script.Call) { item.resize(c.Int(1), c.Int(2)) })
	set("setItemFocus", 1, func(d *dialog, item *control, _ *script.Call) {
		d.form.focus = d.form.handle(item) - 1
		d.form.focusVersion++
	})
	set("setItemLong", 3, func(d *dialog, item *control, c *script.Call) { *d.long(item, c.Int(1)) = c.Int(2) })
	method("getItemLong", 2, func(d *dialog, item *control, c *script.Call) (script.Value, error) {
		return script.Int(*d.long(item, c.Int(1))), nil
	})
	method("setItemBitmap", 2, func(d *dialog, item *control, c *script.Call) (_ script.Value, err error) {
		item.Picture, err = d.picture(c.Arg(1))
		d.changed()
		return script.Void(), err
	})
	method("sendItemMessage", 2, func(d *dialog, item *control, c *script.Call) (script.Value, error) {
		d.changed()
		return script.Int(item.send(d.k, message{c.Int(1), c.Int(2), c.Arg(3)})), nil
	})
}

// long returns the field that GetWindowLong reads, or a spare one.
func (p *plugin) long(c *control, index int) *int {
	switch p.k.which(index, "GWL_", "STYLE EXSTYLE ID") {
	case "STYLE":
		return &c.style
	case "EXSTYLE":
		return &c.exStyle
	case "ID":
		return &c.id
	}
	return new(int)
}
