package win32dialog

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

var (
	errNoTemplate = errors.New("the dialog has no template")
	errOpen       = errors.New("the dialog is already open")
	errClosed     = errors.New("the dialog is not open")
)

// Windows' numbers for the messages that scripts are handed.
const wmSize, wmInitDialog, wmCommand, wmHScroll, wmVScroll = 0x05, 0x110, 0x111, 0x114, 0x115

type dialog struct {
	*plugin
	object    *script.Object
	owner     script.Ref // gets the events, if it is set
	templates []template // the header, then the controls
	modeless  bool
	form      *form // nil while closed
}

// form is one opening of a dialog.
type form struct {
	id host.ID
	// frame stands for the dialog itself, which scripts address as item 0.
	frame               control
	header              template
	controls            []*control
	visible, modal      bool
	focus, focusVersion int
	result              int
}

func defineWindow(class *script.Class[*dialog]) {
	native.Field(class, "modeless", func(d *dialog) *bool { return &d.modeless })
	class.Property("isValid", func(d *dialog) script.Value { return script.Bool(d.form != nil) }, nil)
	native.Fixed(class, "HWND", 0)
	class.Method("open", 0, (*dialog).open)
	class.Action("close", 1, func(d *dialog, c *script.Call) error {
		d.close(c.Int(0))
		return nil
	})
	for _, event := range []string{"onInit", "onCommand", "onSize", "onHScroll", "onVScroll", "onNotify"} {
		class.Method(event, 0, func(*dialog, *script.Call) (script.Value, error) { return script.Bool(false), nil })
	}
	// The host repaints whatever has changed, once for each handler.
	for _, name := range []string{"invalidateRect", "invalidateAll", "lockItemUpdate", "unlockItemUpdate"} {
		class.Method(name, 0, func(*dialog, *script.Call) (script.Value, error) { return script.Bool(true), nil })
	}
	for name, measure := range measures() {
		class.Property(name, func(d *dialog) script.Value {
			if d.form == nil {
				return script.Int(0)
			}
			return script.Int(measure(d.form.frame.Bounds))
		}, nil)
	}
	whileOpen := func(name string, minArgs int, run func(*dialog, *script.Call) error) {
		class.Action(name, minArgs, func(d *dialog, c *script.Call) error {
			if d.form == nil {
				return errClosed
			}
			d.changed()
			return run(d, c)
		})
	}
	whileOpen("setPos", 2, func(d *dialog, c *script.Call) error {
		d.form.frame.moveTo(c.Int(0), c.Int(1))
		return nil
	})
	whileOpen("setSize", 2, func(d *dialog, c *script.Call) error {
		d.form.frame.resize(c.Int(0), c.Int(1))
		size := d.form.frame.Bounds.Size()
		return d.tell("onSize", wmSize, 0, size.Y<<16|size.X)
	})
	whileOpen("show", 1, func(d *dialog, c *script.Call) error {
		d.form.visible = d.form.modal || c.Int(0) != d.k["SW_HIDE"]
		return nil
	})
	whileOpen("bringToFront", 0, func(d *dialog, _ *script.Call) error {
		d.forget(d)
		d.opened = append(d.opened, d)
		return nil
	})
	class.Method("getBaseUnits", 0, func(_ *dialog, c *script.Call) (script.Value, error) {
		unit := (&template{pointSize: defaultPointSize}).toPixels(image.Pt(4, 8))
		units := c.VM.NewDictionary()
		units.Put("h", script.Int(unit.X))
		units.Put("v", script.Int(unit.Y))
		return units.Value(), nil
	})
	class.Method("mapRect", 1, (*dialog).mapRect)
}

func measures() map[string]func(image.Rectangle) int {
	return map[string]func(image.Rectangle) int{
		"left": func(r image.Rectangle) int { return r.Min.X }, "width": image.Rectangle.Dx,
		"top": func(r image.Rectangle) int { return r.Min.Y }, "height": image.Rectangle.Dy,
	}
}

func (d *dialog) mapRect(c *script.Call) (script.Value, error) {
	source := c.Object(0)
	if d.form == nil || source == nil {
		return script.Void(), nil
	}
	mapped := c.VM.NewDictionary()
	for i, side := range []string{"left", "right", "top", "bottom"} {
		value, _, err := source.Lookup(script.NewName(side))
		units, notNumber := value.ToInt()
		if err = cmp.Or(err, notNumber); err != nil || d.form == nil {
			return script.Void(), err
		}
		pixels := d.form.header.toPixels(image.Pt(int(int16(units)), int(int16(units))))
		mapped.Put(side, script.Int([]int{pixels.X, pixels.Y}[i/2]))
	}
	return mapped.Value(), nil
}

func (d *dialog) open(*script.Call) (script.Value, error) {
	if d.form != nil {
		return script.Void(), errOpen
	}
	if len(d.templates) == 0 {
		return script.Void(), errNoTemplate
	}
	d.lastID++
	header := d.templates[0]
	f := &form{id: d.lastID, header: header, modal: !d.modeless, visible: !d.modeless || d.k.has(header.style, "WS_VISIBLE")}
	f.frame = control{template: header, Control: host.Control{Text: header.title, Bounds: header.rectToPixels(header.bounds)}}
	for _, part := range d.templates[1:] {
		f.controls = append(f.controls, d.newControl(part, &header))
	}
	d.form, d.opened = f, append(d.opened, d)
	d.changed()
	err := d.tell("onInit", wmInitDialog, 0, 0)
	if err == nil && f.modal {
		err = d.env.Wait(func() bool { return d.form != f })
	}
	if err != nil && d.form == f {
		d.close(0)
	}
	return script.Int(f.result), err
}

func (d *dialog) close(result int) {
	if d.form != nil {
		d.form.result, d.form = result, nil
		d.forget(d)
	}
}

// tell calls an event's method with numbers.
func (d *dialog) tell(event string, numbers ...int) error {
	args := make([]script.Value, len(numbers))
	for i, number := range numbers {
		args[i] = script.Int(number)
	}
	return d.fire(event, args...)
}

func (d *dialog) fire(event string, args ...script.Value) error {
	target := cmp.Or(d.owner.Get().Object(), d.object)
	if !target.Valid() || !target.Has(event) {
		return nil
	}
	return native.NewEvent(event).Fire(target, args...)
}

func (d *dialog) describe() host.Form {
	f := d.form
	described := host.Form{
		ID: f.id, Title: f.frame.Text, Size: f.frame.Bounds.Size(), FontHeight: f.header.fontHeight(),
		Modal: f.modal, Focus: f.focus, FocusVersion: f.focusVersion,
		Act: func(action host.FormAction) {
			d.env.Loop.Send(func() error {
				if d.form != f {
					return nil
				}
				d.changed()
				return d.act(f, action)
			})
		},
	}
	for _, c := range f.controls {
		shown := c.Control
		shown.Items = slices.Clone(c.Items)
		if !d.k.has(c.style, "WS_VISIBLE") {
			shown.Kind = host.Hidden
		}
		described.Controls = append(described.Controls, shown)
	}
	return described
}
