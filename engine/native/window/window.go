package window

import (
	"cmp"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

// The scripts' im* and mcs* constants that a window acts on.
const (
	imeDisabled = 0
	imeClosed   = 1

	cursorVisible    = 0
	cursorTempHidden = 1
)

type window struct {
	env     *native.Env
	display *Display
	object  *script.Object
	source  loop.Source
	tree    *layer.Tree

	view    host.Window
	visible bool
	// sized says that a script has set the size. Until then it follows the primary layer's.
	sized bool
	zoom  image.Point // numerator and denominator, as scripts see them

	owned      []script.Value
	menu       *menuItem
	drawDevice script.Ref
	closing    closeQuery
	extras     extras

	focusable, trapKey, useMouseKey bool
	cursorState                     int
	cursor                          host.Cursor
	cursorPos                       image.Point
	imeMode, layerIMEMode           int
	hint                            hint
	touch                           touches
	mouseVelocity                   velocity

	// Remembered for scripts, but with nothing to act on.
	innerSunken, showScrollBars, waitVSync bool
}

func (d *Display) newWindow(c *script.Call) (*window, error) {
	w := &window{
		env: d.env, display: d, object: c.This, zoom: image.Pt(1, 1),
		view: host.Window{
			ID: d.newID(), Bounds: image.Rect(0, 0, 320, 240),
			Zoom: host.Ratio{Numer: 1, Denom: 1}, Border: host.BorderSizeable,
		},
		focusable: true, innerSunken: true, showScrollBars: true, imeMode: imeClosed, layerIMEMode: imeClosed,
		touch: touches{scaleThreshold: defaultGestureThreshold, rotateThreshold: defaultGestureThreshold},
	}
	w.hint = hint{delay: defaultHintDelay, alarm: d.env.Loop.NewAlarm(w.announceHint)}
	w.tree = layer.NewTree(w, d.env.Compositor)
	if len(d.windows) == 0 {
		d.main = w
	}
	d.windows = append(d.windows, w)
	return w, nil
}

// Tree implements [native.LayerOwner].
func (w *window) Tree() *layer.Tree { return w.tree }

func (w *window) changed() { w.display.changed = true }

func (w *window) teardown() {
	d := w.display
	w.setVisible(false)
	w.view.Modal = false
	w.hint.alarm.Stop()
	w.env.Loop.Cancel(&w.source)
	d.windows = slices.DeleteFunc(d.windows, func(other *window) bool { return other == w })
	wasMain := d.main == w
	if wasMain {
		d.main = nil
	}
	owned := w.owned
	w.owned = nil
	if w.menu != nil {
		owned = append(owned, w.menu.object.Value())
	}
	invalidateAll(w.env, owned)
	w.drawDevice.Clear()
	if wasMain && w.env.ExitOnWindowClose {
		w.env.Loop.Stop(native.Exit{})
	}
}

// invalidateAll invalidates and releases retained objects. One finalizer's failure does not spare the rest.
func invalidateAll(env *native.Env, objects []script.Value) {
	for _, value := range objects {
		if err := value.Object().Invalidate(); script.IsAbort(err) {
			env.Loop.Stop(err)
		} else if err != nil {
			env.Log.Print(err.Error())
		}
		value.Release()
	}
}

func (w *window) setVisible(visible bool) {
	if w.visible == visible {
		return
	}
	w.visible = visible
	w.changed()
	d := w.display
	if visible {
		w.tree.Invalidate()
		w.raise()
		return
	}
	if d.pointer.over == w {
		d.pointer.over = nil
	}
	if d.active == w {
		d.active = nil
		for _, other := range d.stack() {
			if other.focusable {
				d.activate(other)
			}
		}
	}
}

func (w *window) raise() {
	d := w.display
	d.windows = append(slices.DeleteFunc(d.windows, func(other *window) bool { return other == w }), w)
	w.changed()
	if w.visible && w.focusable {
		d.activate(w)
	}
}

func (d *Display) activate(w *window) {
	if d.active == w {
		return
	}
	if d.active != nil {
		d.active.post(onDeactivate)
	}
	d.active = w
	w.post(onActivate)
}

func (w *window) post(event native.Event, args ...script.Value) {
	w.env.Post(&w.source, loop.Input, event, w.object, args...)
}

// overrides reports whether the script has its own method for an event.
func (w *window) overrides(event native.Event) bool {
	own, _ := w.object.Raw(event.Name())
	standard, _ := w.display.class.Object().Raw(event.Name())
	return own.Object() != standard.Object()
}

// describe is the window as the host sees it.
func (w *window) describe() host.Window {
	view := w.view
	view.Caption = cmp.Or(view.Caption, w.env.Title)
	view.Cursor, view.CursorImage = w.cursor, w.env.Cursors[w.cursor]
	if w.cursorState != cursorVisible {
		view.Cursor, view.CursorImage = host.CursorNone, nil
	}
	view.TextInput = w.layerIMEMode != imeDisabled && !view.Caret.Empty()
	view.Resizes = (view.Border == host.BorderSizeable || view.Border == host.BorderSizeableTool) && w.overrides(onResize) && !w.extras.fixedSize
	if w.menu != nil && w.menu.visible {
		view.Menu = w.menu.describeChildren()
	}
	return view
}
