package graphics

import (
	"image"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

var (
	onPaint               = native.NewEvent("onPaint")
	onTransitionCompleted = native.NewEvent("onTransitionCompleted", "dest", "src")

	onHitTest     = native.NewEvent("onHitTest", "x", "y", "hit")
	onMouseEnter  = native.NewEvent("onMouseEnter")
	onMouseLeave  = native.NewEvent("onMouseLeave")
	onMouseMove   = native.NewEvent("onMouseMove", "x", "y", "shift")
	onMouseDown   = native.NewEvent("onMouseDown", "x", "y", "button", "shift")
	onMouseUp     = native.NewEvent("onMouseUp", "x", "y", "button", "shift")
	onMouseWheel  = native.NewEvent("onMouseWheel", "shift", "delta", "x", "y")
	onClick       = native.NewEvent("onClick", "x", "y")
	onDoubleClick = native.NewEvent("onDoubleClick", "x", "y")

	onTouchDown    = native.NewEvent("onTouchDown", "x", "y", "cx", "cy", "id")
	onTouchMove    = native.NewEvent("onTouchMove", "x", "y", "cx", "cy", "id")
	onTouchUp      = native.NewEvent("onTouchUp", "x", "y", "cx", "cy", "id")
	onTouchScaling = native.NewEvent("onTouchScaling", "startdistance", "currentdistance", "cx", "cy", "flag")
	onTouchRotate  = native.NewEvent("onTouchRotate", "startangle", "currentangle", "distance", "cx", "cy", "flag")
	onMultiTouch   = native.NewEvent("onMultiTouch")

	onKeyDown  = native.NewEvent("onKeyDown", "key", "shift", "process")
	onKeyUp    = native.NewEvent("onKeyUp", "key", "shift", "process")
	onKeyPress = native.NewEvent("onKeyPress", "key", "process")

	onBeforeFocus         = native.NewEvent("onBeforeFocus", "layer", "blurred", "direction")
	onFocus               = native.NewEvent("onFocus", "blurred", "direction")
	onBlur                = native.NewEvent("onBlur", "focused")
	onSearchNextFocusable = native.NewEvent("onSearchNextFocusable", "layer")
	onSearchPrevFocusable = native.NewEvent("onSearchPrevFocusable", "layer")
	onNodeEnabled         = native.NewEvent("onNodeEnabled")
	onNodeDisabled        = native.NewEvent("onNodeDisabled")
)

// defineLayerEvents adds the methods that run when a script does not override an event, or calls super.
func defineLayerEvents(class *layerClass) {
	native.DefineEvents(class, func(l *Layer) *native.Action { return &l.action },
		onPaint, onTransitionCompleted, onMouseEnter, onMouseLeave, onMouseMove, onMouseDown, onMouseUp,
		onMouseWheel, onClick, onDoubleClick, onTouchDown, onTouchMove, onTouchUp, onTouchScaling,
		onTouchRotate, onMultiTouch, onBlur, onNodeEnabled, onNodeDisabled)
	class.Action(onHitTest.Name(), 3, func(l *Layer, c *script.Call) error {
		l.hit = c.Bool(2)
		return nil
	})

	forwardThen := func(event native.Event, minArgs int, then func(*Layer, *script.Call) error) {
		class.Method(event.Name(), minArgs, func(l *Layer, c *script.Call) (script.Value, error) {
			result, err := l.action.Forward(event, c)
			if err != nil {
				return result, err
			}
			return result, then(l, c)
		})
	}
	forwardThen(onFocus, 1, func(*Layer, *script.Call) error { return nil })

	propose := func(l *Layer, c *script.Call) (err error) {
		l.proposal, err = native.LayerOf(c.Arg(0))
		return err
	}
	forwardThen(onBeforeFocus, 3, propose)
	forwardThen(onSearchNextFocusable, 1, propose)
	forwardThen(onSearchPrevFocusable, 1, propose)

	keyEvent := func(event native.Event, process int, handle func(*Layer, *script.Call) error) {
		forwardThen(event, process, func(l *Layer, c *script.Call) error {
			if len(c.Args) > process && !c.Bool(process) {
				return nil
			}
			return handle(l, c)
		})
	}
	keyEvent(onKeyDown, 2, func(l *Layer, c *script.Call) error { return l.DefaultKeyDown(c.Int(0), shiftAt(c, 1)) })
	keyEvent(onKeyUp, 2, func(l *Layer, c *script.Call) error { return l.DefaultKeyUp(c.Int(0), shiftAt(c, 1)) })
	keyEvent(onKeyPress, 1, func(l *Layer, c *script.Call) error {
		char, _ := utf8.DecodeRuneInString(c.String(0))
		return l.DefaultKeyPress(char)
	})
}

// handler passes a layer's events to its script object.
type handler struct{ layer *Layer }

func (h handler) Object() *script.Object { return h.layer.object }
func (h handler) Retain()                { h.layer.object.Retain() }
func (h handler) Release()               { h.layer.object.Release() }

func (h handler) OnPaint() error        { return onPaint.Fire(h.Object()) }
func (h handler) OnMouseEnter() error   { return onMouseEnter.Fire(h.Object()) }
func (h handler) OnMouseLeave() error   { return onMouseLeave.Fire(h.Object()) }
func (h handler) OnMultiTouch() error   { return onMultiTouch.Fire(h.Object()) }
func (h handler) OnNodeEnabled() error  { return onNodeEnabled.Fire(h.Object()) }
func (h handler) OnNodeDisabled() error { return onNodeDisabled.Fire(h.Object()) }

func (h handler) OnTransitionCompleted(dest, source *layer.Layer) error {
	return onTransitionCompleted.Fire(h.Object(), native.LayerValue(dest), native.LayerValue(source))
}

func (h handler) OnHitTest(at image.Point) (bool, error) {
	h.layer.hit = true
	err := onHitTest.Fire(h.Object(), script.Int(at.X), script.Int(at.Y), script.Bool(true))
	return h.layer.hit, err
}

func (h handler) OnMouseMove(at image.Point, shift layer.Shift) error {
	return onMouseMove.Fire(h.Object(), script.Int(at.X), script.Int(at.Y), script.Int(shift))
}

func (h handler) OnMouseDown(at image.Point, button layer.Button, shift layer.Shift) error {
	return onMouseDown.Fire(h.Object(), script.Int(at.X), script.Int(at.Y), script.Int(button), script.Int(shift))
}

func (h handler) OnMouseUp(at image.Point, button layer.Button, shift layer.Shift) error {
	return onMouseUp.Fire(h.Object(), script.Int(at.X), script.Int(at.Y), script.Int(button), script.Int(shift))
}

func (h handler) OnClick(at image.Point) error {
	return onClick.Fire(h.Object(), script.Int(at.X), script.Int(at.Y))
}

func (h handler) OnDoubleClick(at image.Point) error {
	return onDoubleClick.Fire(h.Object(), script.Int(at.X), script.Int(at.Y))
}

func (h handler) OnMouseWheel(at image.Point, delta int, shift layer.Shift) error {
	return onMouseWheel.Fire(h.Object(), script.Int(shift), script.Int(delta), script.Int(at.X), script.Int(at.Y))
}

func (h handler) OnTouchDown(touch layer.Touch) error { return h.touch(onTouchDown, touch) }
func (h handler) OnTouchMove(touch layer.Touch) error { return h.touch(onTouchMove, touch) }
func (h handler) OnTouchUp(touch layer.Touch) error   { return h.touch(onTouchUp, touch) }

func (h handler) touch(event native.Event, t layer.Touch) error {
	return event.Fire(h.Object(), script.Real(t.X), script.Real(t.Y), script.Real(t.Width), script.Real(t.Height), script.Int(t.ID))
}

func (h handler) OnTouchScaling(g layer.Gesture) error {
	return onTouchScaling.Fire(h.Object(), script.Real(g.StartDistance), script.Real(g.Distance),
		script.Real(g.CenterX), script.Real(g.CenterY), script.Int(g.Flags))
}

func (h handler) OnTouchRotate(g layer.Gesture) error {
	return onTouchRotate.Fire(h.Object(), script.Real(g.StartAngle), script.Real(g.Angle), script.Real(g.Distance),
		script.Real(g.CenterX), script.Real(g.CenterY), script.Int(g.Flags))
}

func (h handler) OnKeyDown(key int, shift layer.Shift) error {
	return onKeyDown.Fire(h.Object(), script.Int(key), script.Int(shift), script.Bool(true))
}

func (h handler) OnKeyUp(key int, shift layer.Shift) error {
	return onKeyUp.Fire(h.Object(), script.Int(key), script.Int(shift), script.Bool(true))
}

func (h handler) OnKeyPress(char rune) error {
	return onKeyPress.Fire(h.Object(), script.UTF16(utf16.AppendRune(nil, char)), script.Bool(true))
}

func (h handler) OnFocus(blurred *layer.Layer, forward bool) error {
	return onFocus.Fire(h.Object(), native.LayerValue(blurred), script.Bool(forward))
}

func (h handler) OnBlur(focused *layer.Layer) error {
	return onBlur.Fire(h.Object(), native.LayerValue(focused))
}

func (h handler) OnBeforeFocus(self, blurred *layer.Layer, forward bool) (*layer.Layer, error) {
	return h.offer(onBeforeFocus, self, native.LayerValue(blurred), script.Bool(forward))
}

func (h handler) OnSearchNextFocusable(found *layer.Layer) (*layer.Layer, error) {
	return h.offer(onSearchNextFocusable, found)
}

func (h handler) OnSearchPrevFocusable(found *layer.Layer) (*layer.Layer, error) {
	return h.offer(onSearchPrevFocusable, found)
}

// offer fires an event whose first argument the script may replace by passing another to super.
func (h handler) offer(event native.Event, proposal *layer.Layer, rest ...script.Value) (*layer.Layer, error) {
	h.layer.proposal = proposal
	err := event.Fire(h.Object(), append([]script.Value{native.LayerValue(proposal)}, rest...)...)
	return h.layer.proposal, err
}
