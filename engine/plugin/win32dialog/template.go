package win32dialog

import (
	"cmp"
	"errors"
	"image"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

const (
	maxControls                    = 1024
	defaultPointSize, maxPointSize = 9, 72
)

var errTooManyControls = errors.New("the dialog has too many controls")

// template describes a dialog or one of its controls. Its measures are in dialog units.
type template struct {
	id, style, exStyle, pointSize int
	bounds                        image.Rectangle
	class, title                  string
	count                         int
}

func (p *plugin) defineTemplates(class *script.Class[*dialog]) {
	for i, name := range []string{"Header", "Items"} {
		p.templates[i] = script.NewClassIn(class.Object(), name, func(*script.Call) (*template, error) { return &template{}, nil })
		p.templates[i].Action("store", 1, (*template).store)
	}
	native.Field(p.templates[0], "dlgItems", func(t *template) *int { return &t.count })
	class.Action("makeTemplate", 1, func(d *dialog, c *script.Call) error {
		if len(c.Args) > 1+maxControls {
			return errTooManyControls
		}
		parts := make([]template, len(c.Args))
		for i := range parts {
			part, err := p.templates[min(i, 1)].Of(c.Arg(i))
			if err != nil {
				return err
			}
			parts[i] = *part
		}
		d.templates = parts
		return nil
	})
}

func (t *template) store(c *script.Call) (err error) {
	source := c.Object(0)
	if source == nil {
		return c.Err()
	}
	member := func(name string) script.Value {
		value, _, failure := source.Lookup(script.NewName(name))
		err = cmp.Or(err, failure)
		return value
	}
	number := func(name string) int {
		value, failure := member(name).ToInt()
		err = cmp.Or(err, failure)
		return int(int32(value))
	}
	measure := func(name string) int { return int(int16(number(name))) }
	t.id, t.style, t.exStyle = number("id"), number("style"), number("exStyle")
	t.pointSize = min(max(cmp.Or(number("pointSize"), defaultPointSize), 1), maxPointSize)
	t.bounds = image.Rect(0, 0, max(measure("cx"), 0), max(measure("cy"), 0)).Add(image.Pt(measure("x"), measure("y")))
	t.class, t.title = member("windowClass").String(), member("title").String()
	return err
}

// fontHeight is in pixels, at 96 to the inch.
func (t *template) fontHeight() int { return t.pointSize * 96 / 72 }

// toPixels converts dialog units, which are a quarter of a character's width and an eighth of a line.
func (t *template) toPixels(p image.Point) image.Point {
	height := t.fontHeight()
	return image.Pt(p.X*(height/2+1)/4, p.Y*(height*5/4)/8)
}

func (t *template) rectToPixels(r image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: t.toPixels(r.Min), Max: t.toPixels(r.Max)}
}
