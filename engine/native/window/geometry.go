package window

import (
	"image"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/script"
)

// maxWindowSide is the greatest width or height that a host is asked to show.
const maxWindowSide = 16384

// pair is two numbers that scripts set one by one or together, such as left and top.
type pair struct {
	x, y, setter string
	get          func(*window) image.Point
	set          func(*window, image.Point) error
}

func defineGeometry(class *script.Class[*window]) {
	size := func(w *window) image.Point { return w.view.Bounds.Size() }
	for _, p := range []pair{
		{"left", "top", "setPos", func(w *window) image.Point { return w.view.Bounds.Min }, (*window).move},
		{"width", "height", "setSize", size, (*window).resize},
		{"innerWidth", "innerHeight", "setInnerSize", size, (*window).resize},
		{"zoomNumer", "zoomDenom", "setZoom", func(w *window) image.Point { return w.zoom }, (*window).setZoom},
		storedPair("minWidth", "minHeight", "setMinSize", func(w *window) *image.Point { return &w.view.MinSize }),
		storedPair("maxWidth", "maxHeight", "setMaxSize", func(w *window) *image.Point { return &w.view.MaxSize }),
		storedPair("layerLeft", "layerTop", "setLayerPos", func(w *window) *image.Point { return &w.view.Offset }),
	} {
		p.define(class)
	}
}

func storedPair(x, y, setter string, field func(*window) *image.Point) pair {
	return pair{x, y, setter, func(w *window) image.Point { return *field(w) }, func(w *window, to image.Point) error {
		*field(w) = to
		return nil
	}}
}

func (p pair) define(class *script.Class[*window]) {
	set := func(w *window, c *script.Call, x, y int) error {
		if c.Err() != nil {
			return c.Err()
		}
		w.changed()
		return p.set(w, image.Pt(x, y))
	}
	class.Action(p.setter, 2, func(w *window, c *script.Call) error { return set(w, c, c.Int(0), c.Int(1)) })
	class.Property(p.x, func(w *window) script.Value { return script.Int(p.get(w).X) },
		func(w *window, c *script.Call) error { return set(w, c, c.Int(0), p.get(w).Y) })
	class.Property(p.y, func(w *window) script.Value { return script.Int(p.get(w).Y) },
		func(w *window, c *script.Call) error { return set(w, c, p.get(w).X, c.Int(0)) })
}

func (w *window) move(to image.Point) error {
	w.view.Bounds = w.view.Bounds.Add(to.Sub(w.view.Bounds.Min))
	return nil
}

func (w *window) resize(size image.Point) error {
	limit := func(side, least, most int) int {
		if most > 0 {
			side = min(side, most)
		}
		return min(max(side, least, 1), maxWindowSide)
	}
	size = image.Pt(limit(size.X, w.view.MinSize.X, w.view.MaxSize.X), limit(size.Y, w.view.MinSize.Y, w.view.MaxSize.Y))
	if w.visible && size != w.view.Bounds.Size() {
		w.post(onResize)
	}
	w.sized = true
	w.view.Bounds.Max = w.view.Bounds.Min.Add(size)
	return nil
}

// setZoom remembers any ratio, as the original does, but shows only one that has a size.
func (w *window) setZoom(ratio image.Point) error {
	divisor := ratio.X
	for rest := ratio.Y; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	if w.zoom = ratio.Div(max(divisor, -divisor, 1)); w.zoom.X > 0 && w.zoom.Y > 0 {
		w.view.Zoom = host.Ratio{Numer: w.zoom.X, Denom: w.zoom.Y}
	}
	return nil
}
