package menu

import (
	"errors"
	"image"
	"math"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/engine/story/stage"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
)

// control is something on a page that the player can choose. Its area is in the units of the layout.
type control struct {
	area image.Rectangle
	draw func(pen *look.Pen, lit bool)
	act  func() error
	// slide, if set, makes it a slider: it takes a share of its width. step takes -1 or 1.
	slide func(share float64) error
	step  func(direction int) error
}

// page is one screen, as it is now.
type page struct {
	ground   func(pen *look.Pen)
	controls []control
	// scroll, if set, takes the wheel, and the arrow keys that lead to no control.
	scroll func(lines int) error
	// back, if set, is what Escape does in place of closing the page.
	back func() error
}

// panel is a layer that shows a page.
type panel struct {
	*layer.Layer
	env *native.Env
	fit look.Fit
	page
	lit int // among the controls, or none
}

const none = -1

func newPanel(env *native.Env, parent *layer.Layer, area image.Rectangle, fit look.Fit) (*panel, error) {
	l, err := stage.NewLayer(parent, layer.TypeAlpha)
	if err != nil {
		return nil, err
	}
	return &panel{Layer: l, env: env, fit: fit, lit: none}, l.SetBounds(area.Min, area.Size())
}

func (p *panel) show(next page) error {
	if p.page = next; p.lit >= len(p.controls) {
		p.lit = len(p.controls) - 1
	}
	return errors.Join(p.SetVisible(true), p.Draw(func(canvas pixel.Canvas) (image.Rectangle, error) {
		pen := look.NewPen(p.env, canvas)
		pen.Fit = look.Fit{Scale: p.fit.Scale, Origin: p.fit.Origin.Sub(p.Pos())}
		if pen.Clear(); p.ground != nil {
			p.ground(pen)
		}
		for i, c := range p.controls {
			c.draw(pen, i == p.lit)
		}
		return pen.Touched, pen.Err
	}))
}

func (p *panel) hide() error {
	p.page, p.lit = page{}, none
	return p.SetVisible(false)
}

func (p *panel) light(index int) error {
	if index == p.lit {
		return nil
	}
	p.lit = index
	return p.show(p.page)
}

func (p *panel) controlAt(at image.Point) int {
	for i, c := range p.controls {
		if at.In(p.fit.Rect(c.area)) {
			return i
		}
	}
	return none
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// neighbour returns the nearest control in a direction from the lit one, or none.
func (p *panel) neighbour(direction image.Point) int {
	if p.lit == none {
		return min(len(p.controls)-1, 0)
	}
	const sidewaysCost = 2
	nearest, least := none, math.MaxInt
	for i, c := range p.controls {
		d := middle(c.area).Sub(middle(p.controls[p.lit].area))
		along, across := d.X*direction.X+d.Y*direction.Y, d.X*direction.Y+d.Y*direction.X
		if cost := along + sidewaysCost*max(across, -across); along > 0 && cost < least {
			nearest, least = i, cost
		}
	}
	return nearest
}

func button(label string, area image.Rectangle, align look.Align, act func() error) control {
	return control{area: area, act: act, draw: func(pen *look.Pen, lit bool) {
		text := look.Type{Size: 24, Color: look.Paper, Align: align}
		if plate(pen, area, lit); lit {
			text.Color = look.Accent
		}
		pen.Text(label, inside(area, 22), text)
	}}
}

func plate(pen *look.Pen, area image.Rectangle, lit bool) {
	const radius = 10
	if pen.Panel(area, radius, look.Slate, 190); lit {
		pen.Panel(area, radius, look.Accent, 36)
		pen.Outline(area, radius, look.Accent, 230)
	} else {
		pen.Outline(area, radius, look.White, 36)
	}
}

func inside(area image.Rectangle, margin int) image.Rectangle {
	return image.Rect(area.Min.X+margin, area.Min.Y, area.Max.X-margin, area.Max.Y)
}
