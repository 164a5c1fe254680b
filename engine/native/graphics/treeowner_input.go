package graphics

import (
	"image"

	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

// pointer reads where the pointer now is.
func (o *treeOwner) pointer(c *script.Call, i int) image.Point {
	o.cursor = pointAt(c, i)
	return o.cursor
}

func shiftAt(c *script.Call, i int) layer.Shift { return layer.Shift(c.Int(i)) }

func defineTreeOwnerMouse(class *script.Class[*treeOwner]) {
	class.Action("fireClick", 2, func(o *treeOwner, c *script.Call) error { return o.tree.Click(o.pointer(c, 0)) })
	class.Action("fireDoubleClick", 2, func(o *treeOwner, c *script.Call) error { return o.tree.DoubleClick(o.pointer(c, 0)) })
	class.Action("fireMouseDown", 4, func(o *treeOwner, c *script.Call) error {
		return o.tree.MouseDown(o.pointer(c, 0), layer.Button(c.Int(2)), shiftAt(c, 3))
	})
	class.Action("fireMouseUp", 4, func(o *treeOwner, c *script.Call) error {
		return o.tree.MouseUp(o.pointer(c, 0), layer.Button(c.Int(2)), shiftAt(c, 3))
	})
	class.Action("fireMouseMove", 3, func(o *treeOwner, c *script.Call) error { return o.tree.MouseMove(o.pointer(c, 0), shiftAt(c, 2)) })
	class.Action("fireMouseWheel", 4, func(o *treeOwner, c *script.Call) error {
		return o.tree.MouseWheel(o.pointer(c, 2), c.Int(1), shiftAt(c, 0))
	})
	class.Action("fireMouseOutOfWindow", 0, func(o *treeOwner, _ *script.Call) error { return o.tree.MouseLeave() })
	class.Action("fireRecheckInputState", 0, func(o *treeOwner, _ *script.Call) error { return o.tree.RecheckMouse() })
	class.Action("fireReleaseCapture", 0, func(o *treeOwner, _ *script.Call) error {
		o.tree.ReleaseCapture()
		return nil
	})
}

func defineTreeOwnerKeysAndTouches(class *script.Class[*treeOwner]) {
	class.Action("fireKeyDown", 2, func(o *treeOwner, c *script.Call) error { return o.tree.KeyDown(c.Int(0), shiftAt(c, 1)) })
	class.Action("fireKeyUp", 2, func(o *treeOwner, c *script.Call) error { return o.tree.KeyUp(c.Int(0), shiftAt(c, 1)) })
	class.Action("fireKeyPress", 1, func(o *treeOwner, c *script.Call) error { return o.tree.KeyPress(rune(c.Int(0))) })

	touch := func(name string, send func(*layer.Tree, layer.Touch) error) {
		class.Action(name, 5, func(o *treeOwner, c *script.Call) error {
			return send(o.tree, layer.Touch{X: c.Real(0), Y: c.Real(1), Width: c.Real(2), Height: c.Real(3), ID: c.Int(4)})
		})
	}
	touch("fireTouchDown", (*layer.Tree).TouchDown)
	touch("fireTouchMove", (*layer.Tree).TouchMove)
	touch("fireTouchUp", (*layer.Tree).TouchUp)
	class.Action("fireTouchScaling", 5, func(o *treeOwner, c *script.Call) error {
		return o.tree.TouchScaling(layer.Gesture{
			StartDistance: c.Real(0), Distance: c.Real(1), CenterX: c.Real(2), CenterY: c.Real(3), Flags: c.Int(4),
		})
	})
	class.Action("fireTouchRotate", 6, func(o *treeOwner, c *script.Call) error {
		return o.tree.TouchRotate(layer.Gesture{
			StartAngle: c.Real(0), Angle: c.Real(1), Distance: c.Real(2), CenterX: c.Real(3), CenterY: c.Real(4), Flags: c.Int(5),
		})
	})
	class.Action("fireMultiTouch", 0, func(o *treeOwner, _ *script.Call) error { return o.tree.MultiTouch() })
	// Layers have no event for this, in the original either.
	class.Action("fireDisplayRotate", 5, func(*treeOwner, *script.Call) error { return nil })
}
