package window

import (
	"image"
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/script"
)

// Frame is a script's Window as plugins see it. Find it with [script.StateOf].
type Frame interface {
	// View is the window as the host sees it.
	View() host.Window
	// RestoredBounds is where the window is while it is neither maximized nor minimized.
	RestoredBounds() image.Rectangle
	// PictureBounds is the primary layer's rectangle, in its own pixels.
	PictureBounds() image.Rectangle
	SetState(state host.WindowState)
	// SetIcon replaces the icon; nil brings the engine's back.
	SetIcon(icon image.Image)
	// SetFixedSize has the host scale the window, even if the script would lay it out itself.
	SetFixedSize(fixed bool)
	// Cover shows a picture in place of the window's frames, until it is called with nil.
	Cover(picture *image.NRGBA)
	// Restack puts the window in front of the others, or behind them.
	Restack(front bool)

	// CursorPos and SetCursorPos are in the pixels of the primary layer.
	CursorPos() image.Point
	SetCursorPos(at image.Point)
	// PopUp shows a menu at a point of the client area, and returns the chosen item or 0.
	PopUp(items []host.MenuItem, at image.Point) (host.ID, error)
	// Intercept shows the player's every event to a function first, even while the game's events are disabled.
	Intercept(intercept Interceptor)
}

// An Interceptor reports whether it has taken an event, which then goes no further.
type Interceptor func(event host.Event) (taken bool, err error)

// FrameOf returns the window that a script value stands for.
func FrameOf(v script.Value) (Frame, bool) { return script.StateOf[Frame](v.Object()) }

// extras is the state that only plugins change.
type extras struct {
	restored           image.Rectangle
	fixedSize, covered bool
	intercept          Interceptor
}

func (w *window) View() host.Window { return w.view }

func (w *window) RestoredBounds() image.Rectangle {
	if w.view.State == host.Restored {
		return w.view.Bounds
	}
	return w.extras.restored
}

func (w *window) PictureBounds() image.Rectangle {
	if primary := w.tree.Primary(); primary != nil {
		return image.Rectangle{Max: primary.Size()}
	}
	return image.Rectangle{}
}

func (w *window) SetState(state host.WindowState) {
	w.extras.restored, w.view.State = w.RestoredBounds(), state
	w.changed()
}

func (w *window) SetIcon(icon image.Image) {
	w.view.Icon = icon
	w.changed()
}

func (w *window) SetFixedSize(fixed bool) {
	w.extras.fixedSize = fixed
	w.changed()
}

func (w *window) Cover(picture *image.NRGBA) {
	if w.extras.covered = picture != nil; !w.extras.covered {
		w.tree.Invalidate()
	} else if w.visible {
		w.display.publish()
		w.env.Host.Present(w.view.ID, picture, []image.Rectangle{picture.Rect})
	}
}

func (w *window) Restack(front bool) {
	if front {
		w.raise()
		return
	}
	d := w.display
	d.windows = slices.Insert(slices.DeleteFunc(d.windows, func(other *window) bool { return other == w }), 0, w)
	w.changed()
}

func (w *window) PopUp(items []host.MenuItem, at image.Point) (host.ID, error) {
	answer, err := w.env.Ask(host.Dialog{Kind: host.PopUp, Menu: items, Window: w.view.ID, At: w.view.ToLayer(at)})
	return answer.Item, err
}

func (w *window) Intercept(intercept Interceptor) { w.extras.intercept = intercept }

func (d *Display) intercept(event host.Event) (taken bool, err error) {
	// An interceptor runs scripts, which may close any window.
	for _, w := range slices.Clone(d.windows) {
		if w.extras.intercept != nil && w.object.Valid() {
			if taken, err = w.extras.intercept(event); taken || err != nil {
				return taken, err
			}
		}
		if change, ok := event.(host.StateChange); ok && change.Window == w.view.ID {
			w.SetState(change.State)
		}
	}
	return false, nil
}
