package window

import (
	"image"
	"time"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

// recheckDelay is how soon a resting pointer notices that the layers under it have changed.
const recheckDelay = 100 * time.Millisecond

type pointer struct {
	over *window
	// clicking is the window in which the left button went down, at clickAt.
	clicking *window
	clickAt  image.Point
	recheck  *loop.Alarm
}

func definePointer(class *script.Class[*window]) {
	shownField(class, "mouseCursorState", func(w *window) *int { return &w.cursorState })
	class.Action("hideMouseCursor", 0, func(w *window, _ *script.Call) error {
		w.cursorState = cursorTempHidden
		w.changed()
		return nil
	})
	class.Action("beginMove", 0, func(w *window, _ *script.Call) error {
		w.view.Dragged = w.env.Keys.Modifiers()&host.LeftHeld != 0
		w.changed()
		return nil
	})
	class.Method("getMouseVelocity", 3, func(w *window, c *script.Call) (script.Value, error) {
		return w.mouseVelocity.report(c, 0, w.env.Loop.Now())
	})
	class.Action("resetMouseVelocity", 0, func(w *window, _ *script.Call) error {
		w.mouseVelocity = velocity{}
		return nil
	})
}

func (p *pointer) recheckSoon(now time.Duration) {
	if p.over != nil && !p.recheck.IsSet() {
		p.recheck.Set(now + recheckDelay)
	}
}

func (d *Display) recheckPointer() error {
	if d.pointer.over == nil || d.env.Loop.Disabled() {
		return nil
	}
	return d.pointer.over.tree.RecheckMouse()
}

// enter moves the pointer into a window, or with nil out of all.
func (d *Display) enter(w *window) error {
	left := d.pointer.over
	if left == w {
		return nil
	}
	d.pointer.over = w
	if left != nil {
		if err := left.deliver(onMouseLeave, left.tree.MouseLeave); err != nil {
			return err
		}
	}
	if w == nil {
		return nil
	}
	return onMouseEnter.Fire(w.object)
}

// releasePointer ends a press whose release the window will not get, since a modal one is opening.
func (d *Display) releasePointer() error {
	for _, w := range d.windows {
		w.tree.ReleaseCapture()
	}
	d.pointer.clicking = nil
	return d.enter(nil)
}

// deliverAt is deliver for an event whose first two arguments are a point, which the window sees zoomed.
func (w *window) deliverAt(event native.Event, at image.Point, toLayers func() error, more ...script.Value) error {
	zoomed := w.view.Zoom.Scale(at)
	return w.deliver(event, toLayers, append([]script.Value{script.Int(zoomed.X), script.Int(zoomed.Y)}, more...)...)
}

func (w *window) pointAt(at image.Point) error {
	if at != w.cursorPos && w.cursorState == cursorTempHidden {
		w.cursorState = cursorVisible
		w.changed()
	}
	w.cursorPos = at
	w.mouseVelocity.add(float64(at.X), float64(at.Y), w.env.Loop.Now())
	return w.display.enter(w)
}

func (w *window) mouseMove(at image.Point) error {
	if err := w.pointAt(at); err != nil {
		return err
	}
	held := w.env.Keys.Modifiers()
	return w.deliverAt(onMouseMove, at, func() error { return w.tree.MouseMove(at, layer.Shift(held)) }, script.Int(held))
}

func (w *window) mouseDown(e host.MouseDown) error {
	d, held := w.display, w.env.Keys.Modifiers()
	d.hidePopups(w)
	if w != d.active && w.focusable {
		w.raise()
	}
	err := w.pointAt(e.At)
	switch {
	case err != nil:
	case e.Button == host.LeftButton && e.Double:
		held |= host.Doubled
		err = w.deliverAt(onDoubleClick, e.At, func() error { return w.tree.DoubleClick(e.At) })
	case e.Button == host.LeftButton:
		d.pointer.clicking, d.pointer.clickAt = w, e.At
	}
	if err != nil {
		return err
	}
	return w.deliverAt(onMouseDown, e.At, func() error {
		return w.tree.MouseDown(e.At, layer.Button(e.Button), layer.Shift(held))
	}, script.Int(e.Button), script.Int(held))
}

func (w *window) mouseUp(e host.MouseUp) error {
	p, held := &w.display.pointer, w.env.Keys.Modifiers()
	if w.view.Dragged {
		w.view.Dragged = false
		w.changed()
	}
	if e.Button == host.LeftButton && p.clicking == w {
		p.clicking = nil
		at := p.clickAt
		if err := w.deliverAt(onClick, at, func() error { return w.tree.Click(at) }); err != nil {
			return err
		}
	}
	return w.deliverAt(onMouseUp, e.At, func() error {
		return w.tree.MouseUp(e.At, layer.Button(e.Button), layer.Shift(held))
	}, script.Int(e.Button), script.Int(held))
}

func (w *window) wheel(e host.Wheel) error {
	held, zoomed := w.env.Keys.Modifiers(), w.view.Zoom.Scale(e.At)
	return w.deliver(onMouseWheel, func() error { return w.tree.MouseWheel(e.At, e.Delta, layer.Shift(held)) },
		script.Int(held), script.Int(e.Delta), script.Int(zoomed.X), script.Int(zoomed.Y))
}
