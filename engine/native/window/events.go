package window

import (
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

var (
	onActivate      = native.NewEvent("onActivate")
	onDeactivate    = native.NewEvent("onDeactivate")
	onResize        = native.NewEvent("onResize")
	onPopupHide     = native.NewEvent("onPopupHide")
	onCloseQuery    = native.NewEvent("onCloseQuery", "canClose")
	onFileDrop      = native.NewEvent("onFileDrop", "files")
	onHintChanged   = native.NewEvent("onHintChanged", "text", "x", "y", "isshow")
	onDisplayRotate = native.NewEvent("onDisplayRotate", "orientation", "angle", "bpp", "width", "height")

	onMouseEnter  = native.NewEvent("onMouseEnter")
	onMouseLeave  = native.NewEvent("onMouseLeave")
	onMouseMove   = native.NewEvent("onMouseMove", "x", "y", "shift")
	onMouseDown   = native.NewEvent("onMouseDown", "x", "y", "button", "shift")
	onMouseUp     = native.NewEvent("onMouseUp", "x", "y", "button", "shift")
	onClick       = native.NewEvent("onClick", "x", "y")
	onDoubleClick = native.NewEvent("onDoubleClick", "x", "y")
	onMouseWheel  = native.NewEvent("onMouseWheel", "shift", "delta", "x", "y")

	onKeyDown  = native.NewEvent("onKeyDown", "key", "shift")
	onKeyUp    = native.NewEvent("onKeyUp", "key", "shift")
	onKeyPress = native.NewEvent("onKeyPress", "key")

	onTouchDown    = native.NewEvent("onTouchDown", "x", "y", "cx", "cy", "id")
	onTouchMove    = native.NewEvent("onTouchMove", "x", "y", "cx", "cy", "id")
	onTouchUp      = native.NewEvent("onTouchUp", "x", "y", "cx", "cy", "id")
	onTouchScaling = native.NewEvent("onTouchScaling", "startdistance", "currentdistance", "cx", "cy", "flag")
	onTouchRotate  = native.NewEvent("onTouchRotate", "startangle", "currentangle", "distance", "cx", "cy", "flag")
	onMultiTouch   = native.NewEvent("onMultiTouch")
)

func defineEvents(class *script.Class[*window]) {
	for _, event := range []native.Event{
		onActivate, onDeactivate, onResize, onPopupHide, onFileDrop, onHintChanged, onDisplayRotate,
		onMouseEnter, onMouseLeave, onMouseMove, onMouseDown, onMouseUp, onClick, onDoubleClick, onMouseWheel,
		onKeyDown, onKeyUp, onKeyPress,
		onTouchDown, onTouchMove, onTouchUp, onTouchScaling, onTouchRotate, onMultiTouch,
	} {
		class.Method(event.Name(), 0, func(_ *window, c *script.Call) (script.Value, error) {
			return native.ForwardToSelf(event, c)
		})
	}
}

// deliver sends an input event to the window, and then to its layers unless that closed it.
func (w *window) deliver(event native.Event, toLayers func() error, args ...script.Value) error {
	defer w.object.Retain().Release()
	if err := event.Fire(w.object, args...); err != nil || !w.object.Valid() {
		return err
	}
	return toLayers()
}
