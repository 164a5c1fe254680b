// Package win32dialog stands in for win32dialog.dll: dialogs that a script builds from Windows'
// standard controls. The host draws them in its own style.
package win32dialog

import (
	"errors"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/script"
)

var errResource = errors.New("a dialog in a DLL's resources cannot be loaded; only makeTemplate is supported")

type plugin struct {
	env *native.Env
	k   constants

	templates [2]*script.Class[*template] // Header and Items
	bitmaps   *script.Class[*script.Ref]

	opened []*dialog
	lastID host.ID
	stale  bool // the host has yet to hear of a change
}

// Install defines the class WIN32Dialog.
func Install(env *native.Env) {
	p := &plugin{env: env}
	class := script.NewClass(env.VM, "WIN32Dialog", func(c *script.Call) (*dialog, error) {
		d := &dialog{plugin: p, object: c.This}
		if owner := c.Arg(0); owner.Object() != nil && owner.Object() != c.This {
			d.owner.Set(owner)
		}
		return d, nil
	})
	class.OnInvalidate(func(d *dialog) {
		d.close(0)
		d.owner.Clear()
	})
	p.k = defineConstants(class.Object())
	p.defineTemplates(class)
	p.defineHelpers(class.Object())
	defineWindow(class)
	defineItems(class)
	class.Object().Function("messageBox", 4, p.messageBox)
	class.Action("loadResource", 2, func(*dialog, *script.Call) error { return errResource })
}

// changed has the host told once the running handler is over.
func (p *plugin) changed() {
	if p.stale {
		return
	}
	p.stale = true
	p.env.Loop.Send(func() error {
		p.stale = false
		var forms []host.Form
		for _, d := range p.opened {
			if d.form.visible {
				forms = append(forms, d.describe())
			}
		}
		p.env.Host.ShowForms(forms)
		return nil
	})
}

func (p *plugin) forget(d *dialog) {
	p.opened = slices.DeleteFunc(p.opened, func(other *dialog) bool { return other == d })
	p.changed()
}

// blob is a structure for a message. Only its text is ever read, so only that is kept.
type blob struct{ text string }

func (p *plugin) defineHelpers(class *script.Object) {
	p.bitmaps = script.NewClassIn(class, "Bitmap", func(c *script.Call) (*script.Ref, error) {
		layer := new(script.Ref)
		layer.Set(c.Arg(0))
		return layer, nil
	}).OnInvalidate((*script.Ref).Clear)
	// Controls keep the host's colours, so a brush is never asked for.
	script.NewClassIn(class, "SolidBrush", func(*script.Call) (struct{}, error) { return struct{}{}, nil })

	blobs := script.NewClassIn(class, "Blob", func(*script.Call) (*blob, error) { return &blob{}, nil })
	blobs.Action("setText", 2, func(b *blob, c *script.Call) error {
		b.text = c.String(1)
		return nil
	})
	blobs.Accessor("pointer", func(b *blob, _ *script.Call) (script.Value, error) { return script.String(b.text), nil }, nil)
	for _, name := range []string{"setByte", "setWord", "setDWord", "setDWordLong"} {
		blobs.Action(name, 2, func(*blob, *script.Call) error { return nil })
	}
	for _, name := range []string{"initCommonControls", "initCommonControlsEx"} {
		class.Function(name, 0, func(*script.Call) (script.Value, error) { return script.Bool(true), nil })
	}
}

func (p *plugin) picture(bitmap script.Value) (*image.NRGBA, error) {
	layer, err := p.bitmaps.Of(bitmap)
	if err != nil {
		return nil, err
	}
	return graphics.OpaqueCopy(layer.Get())
}

func (p *plugin) messageBox(c *script.Call) (script.Value, error) {
	const buttonsMask = 0xf
	dialog := host.Dialog{Kind: host.Confirm, Text: c.String(1), Title: c.String(2)}
	var agreed, declined string
	switch p.k.which(c.Int(3)&buttonsMask, "MB_", "OKCANCEL YESNO YESNOCANCEL RETRYCANCEL ABORTRETRYIGNORE CANCELTRYCONTINUE") {
	case "OKCANCEL":
		agreed, declined = "IDOK", "IDCANCEL"
	case "YESNO", "YESNOCANCEL":
		agreed, declined = "IDYES", "IDNO"
	case "RETRYCANCEL":
		agreed, declined = "IDRETRY", "IDCANCEL"
	case "ABORTRETRYIGNORE":
		agreed, declined = "IDRETRY", "IDABORT"
	case "CANCELTRYCONTINUE":
		agreed, declined = "IDTRYAGAIN", "IDCANCEL"
	default:
		dialog.Kind, agreed, declined = host.Inform, "IDOK", "IDOK"
	}
	if c.Err() != nil {
		return script.Void(), c.Err()
	}
	answer, err := p.env.Ask(dialog)
	if answer.OK {
		return script.Int(p.k[agreed]), err
	}
	return script.Int(p.k[declined]), err
}
