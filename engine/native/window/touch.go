package window

import (
	"image"
	"math"
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

const (
	// defaultGestureThreshold is how many pixels two fingers move before it counts as a pinch or a turn.
	defaultGestureThreshold = 5
	// gestureBegins flags the first event of a pinch or a turn.
	gestureBegins = 1
)

type finger struct {
	id             int
	startX, startY float64
	x, y           float64
	velocity       velocity
}

type touches struct {
	enabled                         bool
	scaleThreshold, rotateThreshold float64
	fingers                         []*finger
	scaling, rotating               bool
}

func defineTouch(class *script.Class[*window]) {
	native.Field(class, "enableTouch", func(w *window) *bool { return &w.touch.enabled })
	native.Field(class, "touchScaleThreshold", func(w *window) *float64 { return &w.touch.scaleThreshold })
	native.Field(class, "touchRotateThreshold", func(w *window) *float64 { return &w.touch.rotateThreshold })
	class.Property("touchPointCount", func(w *window) script.Value { return script.Int(len(w.touch.fingers)) }, nil)
	class.Method("getTouchPoint", 1, func(w *window, c *script.Call) (script.Value, error) {
		i := c.Int(0)
		if i < 0 || i >= len(w.touch.fingers) {
			return script.Void(), script.ErrOutOfRange
		}
		f, point := w.touch.fingers[i], c.VM.NewDictionary()
		point.Put("startX", script.Real(f.startX))
		point.Put("startY", script.Real(f.startY))
		point.Put("x", script.Real(f.x))
		point.Put("y", script.Real(f.y))
		point.Put("ID", script.Int(f.id))
		return point.Value(), nil
	})
	class.Method("getTouchVelocity", 4, func(w *window, c *script.Call) (script.Value, error) {
		if i := w.touch.index(c.Int(0)); i >= 0 {
			return w.touch.fingers[i].velocity.report(c, 1, w.env.Loop.Now())
		}
		return script.Bool(false), nil
	})
}

func (t *touches) index(id int) int {
	return slices.IndexFunc(t.fingers, func(f *finger) bool { return f.id == id })
}

func (w *window) touched(e host.Touch) error {
	t := &w.touch
	if t.index(e.Finger) < 0 {
		if e.Phase != host.TouchDown {
			return nil
		}
		t.fingers = append(t.fingers, &finger{id: e.Finger, startX: e.X, startY: e.Y})
	}
	i := t.index(e.Finger)
	f := t.fingers[i]
	f.x, f.y = e.X, e.Y
	f.velocity.add(e.X, e.Y, w.env.Loop.Now())
	if e.Phase == host.TouchUp {
		defer func() {
			t.fingers = slices.DeleteFunc(t.fingers, func(other *finger) bool { return other == f })
			t.scaling, t.rotating = false, false
		}()
	}
	if !t.enabled {
		return w.touchAsMouse(e, i)
	}
	event := [...]native.Event{onTouchDown, onTouchMove, onTouchUp}[e.Phase]
	toLayers := [...]func(layer.Touch) error{w.tree.TouchDown, w.tree.TouchMove, w.tree.TouchUp}[e.Phase]
	touch := layer.Touch{X: e.X, Y: e.Y, Width: 1, Height: 1, ID: e.Finger}
	err := w.deliver(event, func() error { return toLayers(touch) },
		script.Real(touch.X), script.Real(touch.Y), script.Real(touch.Width), script.Real(touch.Height), script.Int(touch.ID))
	if err != nil || len(t.fingers) < 2 {
		return err
	}
	if err := w.gesture(t.fingers[0], t.fingers[1]); err != nil {
		return err
	}
	return w.deliver(onMultiTouch, w.tree.MultiTouch)
}

// touchAsMouse makes the first finger the left button.
func (w *window) touchAsMouse(e host.Touch, index int) error {
	at := image.Pt(int(e.X), int(e.Y))
	if index > 0 {
		return nil
	}
	err := w.mouseMove(at)
	switch {
	case err != nil || e.Phase == host.TouchMove:
		return err
	case e.Phase == host.TouchDown:
		return w.display.dispatch(host.MouseDown{Window: e.Window, At: at})
	}
	return w.display.dispatch(host.MouseUp{Window: e.Window, At: at})
}

func (w *window) gesture(a, b *finger) error {
	t := &w.touch
	g := layer.Gesture{
		StartDistance: math.Hypot(b.startX-a.startX, b.startY-a.startY), Distance: math.Hypot(b.x-a.x, b.y-a.y),
		StartAngle: math.Atan2(b.startY-a.startY, b.startX-a.startX), Angle: math.Atan2(b.y-a.y, b.x-a.x),
		CenterX: (a.x + b.x) / 2, CenterY: (a.y + b.y) / 2,
	}
	// underway reports whether a gesture has passed its threshold, and flags its first event.
	underway := func(begun *bool, moved, threshold float64) bool {
		if g.Flags = 0; !*begun && math.Abs(moved) > threshold {
			*begun, g.Flags = true, gestureBegins
		}
		return *begun
	}
	if underway(&t.scaling, g.Distance-g.StartDistance, t.scaleThreshold) {
		err := w.deliver(onTouchScaling, func() error { return w.tree.TouchScaling(g) },
			script.Real(g.StartDistance), script.Real(g.Distance), script.Real(g.CenterX), script.Real(g.CenterY), script.Int(g.Flags))
		if err != nil {
			return err
		}
	}
	if !underway(&t.rotating, math.Remainder(g.Angle-g.StartAngle, 2*math.Pi)*g.Distance, t.rotateThreshold) {
		return nil
	}
	return w.deliver(onTouchRotate, func() error { return w.tree.TouchRotate(g) }, script.Real(g.StartAngle),
		script.Real(g.Angle), script.Real(g.Distance), script.Real(g.CenterX), script.Real(g.CenterY), script.Int(g.Flags))
}
