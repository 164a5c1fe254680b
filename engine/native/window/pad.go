package window

import (
	"image"
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

type pad struct {
	display               *Display
	view                  host.Pad
	visible               bool
	at, size              image.Point
	background, textColor int

	// Remembered for scripts, but with nothing to act on.
	fileName           string
	border, scrollBars int
}

func (d *Display) newPad(*script.Call) (*pad, error) {
	const bothScrollBars = 3
	p := &pad{
		display: d,
		view:    host.Pad{ID: d.newID(), Title: "Pad", Opacity: 255, Face: "ＭＳ 明朝", FontHeight: 13, ShowStatus: true},
		size:    image.Pt(538, 352), background: 0x000080, textColor: 0xffffff,
		border: int(host.BorderSizeable), scrollBars: bothScrollBars,
	}
	d.pads = append(d.pads, p)
	return p, nil
}

func (d *Display) definePad() {
	class := script.NewClass(d.env.VM, "Pad", d.newPad).OnInvalidate(func(p *pad) {
		d.pads = slices.DeleteFunc(d.pads, func(other *pad) bool { return other == p })
		p.changed()
	})
	padFields(class, map[string]func(*pad) *string{
		"title":      func(p *pad) *string { return &p.view.Title },
		"text":       func(p *pad) *string { return &p.view.Text },
		"statusText": func(p *pad) *string { return &p.view.Status },
		"fontFace":   func(p *pad) *string { return &p.view.Face },
		"fileName":   func(p *pad) *string { return &p.fileName },
	})
	padFields(class, map[string]func(*pad) *int{
		"left":           func(p *pad) *int { return &p.at.X },
		"top":            func(p *pad) *int { return &p.at.Y },
		"width":          func(p *pad) *int { return &p.size.X },
		"height":         func(p *pad) *int { return &p.size.Y },
		"color":          func(p *pad) *int { return &p.background },
		"fontColor":      func(p *pad) *int { return &p.textColor },
		"fontHeight":     func(p *pad) *int { return &p.view.FontHeight },
		"opacity":        func(p *pad) *int { return &p.view.Opacity },
		"borderStyle":    func(p *pad) *int { return &p.border },
		"showScrollBars": func(p *pad) *int { return &p.scrollBars },
	})
	padFields(class, map[string]func(*pad) *bool{
		"visible":       func(p *pad) *bool { return &p.visible },
		"readOnly":      func(p *pad) *bool { return &p.view.ReadOnly },
		"wordWrap":      func(p *pad) *bool { return &p.view.WordWrap },
		"showStatusBar": func(p *pad) *bool { return &p.view.ShowStatus },
		"fontBold":      func(p *pad) *bool { return &p.view.Bold },
		"fontItalic":    func(p *pad) *bool { return &p.view.Italic },
		"fontUnderline": func(p *pad) *bool { return &p.view.Underline },
		"fontStrikeOut": func(p *pad) *bool { return &p.view.StrikeOut },
	})
	// A point is four thirds of a pixel.
	class.Property("fontSize", func(p *pad) script.Value { return script.Int((p.view.FontHeight*3 + 2) / 4) },
		func(p *pad, c *script.Call) error {
			p.view.FontHeight = (c.Int(0)*4 + 1) / 3
			p.changed()
			return nil
		})
}

func padFields[V native.Plain](class *script.Class[*pad], fields map[string]func(*pad) *V) {
	for name, field := range fields {
		native.WatchedField(class, name, field, (*pad).changed)
	}
}

func (p *pad) changed() { p.display.changed = true }

func (p *pad) describe() host.Pad {
	view := p.view
	view.Bounds = image.Rectangle{Min: p.at, Max: p.at.Add(p.size)}
	view.Background, view.TextColor = native.ActualColor(uint32(p.background)), native.ActualColor(uint32(p.textColor))
	return view
}

func (d *Display) toPad(id host.ID, act func(*pad)) {
	for _, p := range d.pads {
		if p.view.ID == id {
			act(p)
			p.changed()
		}
	}
}
