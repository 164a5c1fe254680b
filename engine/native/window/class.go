package window

import (
	"errors"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

var errNoLayer = errors.New("the window has no layer")

func (d *Display) defineWindow() {
	class := script.NewClass(d.env.VM, "Window", d.newWindow).OnInvalidate((*window).teardown)
	d.class = class
	// Scripts read this from the class and from instances alike.
	class.Object().Put("mainWindow", d.env.VM.NewProperty(func(*script.Call) (script.Value, error) {
		if d.main == nil {
			return script.Null(), nil
		}
		return d.main.object.Value(), nil
	}, nil))
	defineEvents(class)
	defineClosing(class)
	defineAppearance(class)
	defineGeometry(class)
	defineContents(class)
	defineKeys(class)
	definePointer(class)
	defineTouch(class)
	defineHardware(class)
}

// shownField adds a property that the host must hear of.
func shownField[V native.Plain](class *script.Class[*window], name string, field func(*window) *V) {
	native.WatchedField(class, name, field, (*window).changed)
}

func defineAppearance(class *script.Class[*window]) {
	class.Property("visible", func(w *window) script.Value { return script.Bool(w.visible) },
		func(w *window, c *script.Call) error {
			w.setVisible(c.Bool(0))
			return nil
		})
	class.Action("bringToFront", 0, func(w *window, _ *script.Call) error {
		w.raise()
		return nil
	})
	shownField(class, "caption", func(w *window) *string { return &w.view.Caption })
	shownField(class, "borderStyle", func(w *window) *int { return (*int)(&w.view.Border) })
	shownField(class, "stayOnTop", func(w *window) *bool { return &w.view.StayOnTop })
	shownField(class, "fullScreen", func(w *window) *bool { return &w.view.FullScreen })
	native.Field(class, "focusable", func(w *window) *bool { return &w.focusable })
	native.Field(class, "innerSunken", func(w *window) *bool { return &w.innerSunken })
	native.Field(class, "showScrollBars", func(w *window) *bool { return &w.showScrollBars })
	native.Field(class, "waitVSync", func(w *window) *bool { return &w.waitVSync })
	native.Field(class, "hintDelay", func(w *window) *int { return &w.hint.delay })
	class.Action("setMaskRegion", 0, func(w *window, c *script.Call) error { return w.setShape(c.IntOr(0, 1)) })
	class.Action("removeMaskRegion", 0, func(w *window, _ *script.Call) error {
		w.view.Shape = nil
		w.changed()
		return nil
	})
}

func (w *window) setShape(threshold int) error {
	primary := w.tree.Primary()
	if primary == nil {
		return errNoLayer
	}
	bitmap, err := primary.Image()
	if err != nil {
		return err
	}
	shape := image.NewAlpha(bitmap.Bounds())
	for y := range bitmap.Height() {
		for x, pixel := range bitmap.Row(y) {
			if int(pixel>>24) >= threshold {
				shape.Pix[y*shape.Stride+x] = 0xff
			}
		}
	}
	w.view.Shape = shape
	w.changed()
	return nil
}

func defineContents(class *script.Class[*window]) {
	class.Accessor("primaryLayer", func(w *window, _ *script.Call) (script.Value, error) {
		if w.tree.Primary() == nil {
			return script.Void(), errNoLayer
		}
		return native.LayerValue(w.tree.Primary()), nil
	}, nil)
	class.Property("focusedLayer", func(w *window) script.Value { return native.LayerValue(w.tree.Focused()) },
		func(w *window, c *script.Call) error {
			target, err := native.LayerOf(c.Arg(0))
			if err != nil {
				return err
			}
			return w.tree.SetFocus(target, true)
		})
	class.Property("menu", func(w *window) script.Value { return w.rootMenu().object.Value() }, nil)
	class.Action("update", 0, func(w *window, _ *script.Call) error {
		w.tree.Invalidate()
		return nil
	})
	class.Action("add", 1, func(w *window, c *script.Call) error {
		if c.Object(0) != nil && w.indexOfOwned(c.Object(0)) < 0 {
			w.owned = append(w.owned, c.Arg(0).Retain())
		}
		return nil
	})
	class.Action("remove", 1, func(w *window, c *script.Call) error {
		if i := w.indexOfOwned(c.Object(0)); i >= 0 {
			w.owned[i].Release()
			w.owned = slices.Delete(w.owned, i, i+1)
		}
		return nil
	})
}

func (w *window) indexOfOwned(object *script.Object) int {
	return slices.IndexFunc(w.owned, func(v script.Value) bool { return v.Object() == object })
}

// defineHardware adds the members about Windows' handles and drawing devices. There is one way
// to draw here, so a device only remembers its settings.
func defineHardware(class *script.Class[*window]) {
	const landscape = 2
	native.Fixed(class, "HWND", 0)
	native.Fixed(class, "displayOrientation", landscape)
	native.Fixed(class, "displayRotate", 0)
	class.Property("layerTreeOwnerInterface", func(w *window) script.Value { return script.Int(w.view.ID) }, nil)
	class.Action("registerMessageReceiver", 3, func(*window, *script.Call) error { return nil })
	class.Action("findFullScreenCandidates", 5, func(w *window, _ *script.Call) error {
		w.env.Log.Printf("Full screen scales the game to the desktop's %v.", w.env.Host.Screen())
		return nil
	})

	defineDrawDevice(class, "BasicDrawDevice")
	// KAG3 sets preferredDrawer on whatever device a window has.
	passThrough := defineDrawDevice(class, "PassThroughDrawDevice")
	native.Field(passThrough, "preferredDrawer", func(d *drawDevice) *int { return &d.preferredDrawer })
	native.Fixed(passThrough, "drawer", 0)
	for value, name := range []string{"dtNone", "dtDrawDib", "dtDBGDI", "dtDBDD", "dtDBD3D"} {
		passThrough.Object().Put(name, script.Int(value))
	}
	class.Property("drawDevice", func(w *window) script.Value {
		if w.drawDevice.Get().IsVoid() {
			w.drawDevice.Set(passThrough.Wrap(&drawDevice{}).Value())
		}
		return w.drawDevice.Get()
	}, func(w *window, c *script.Call) error {
		old := w.drawDevice.Get().Object()
		w.drawDevice.Set(c.Arg(0))
		if old == nil || old == c.Arg(0).Object() {
			return nil
		}
		return old.Invalidate()
	})
}

type drawDevice struct{ preferredDrawer int }

func defineDrawDevice(class *script.Class[*window], name string) *script.Class[*drawDevice] {
	device := script.NewClassIn(class.Object(), name, func(*script.Call) (*drawDevice, error) { return &drawDevice{}, nil })
	native.Fixed(device, "interface", 0)
	return device.Action("recreate", 0, func(*drawDevice, *script.Call) error { return nil })
}

func (d *Display) setFullScreen(event host.FullScreen) {
	if stack := d.stack(); len(stack) > 0 {
		stack[0].view.FullScreen = event.On
		d.changed = true
	}
}
