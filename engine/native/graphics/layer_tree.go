package graphics

import (
	"image"
	"strings"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

func defineFamily(class *layerClass) {
	class.Property("window", func(l *Layer) script.Value { return l.action.Owner().Object().Value() }, nil)
	class.Property("parent", func(l *Layer) script.Value { return native.LayerValue(l.Parent()) }, withLayer((*layer.Layer).SetParent))
	class.Accessor("children", (*Layer).childrenArray, nil)
	property(class, "isPrimary", (*layer.Layer).IsPrimary, nil)
	property(class, "order", (*layer.Layer).Order, (*layer.Layer).SetOrder)
	property(class, "absolute", (*layer.Layer).Absolute, (*layer.Layer).SetAbsolute)
	setting(class, "absoluteOrderMode", (*layer.Layer).AbsoluteOrderMode, (*layer.Layer).SetAbsoluteOrderMode)
	setting(class, "name", (*layer.Layer).Name, (*layer.Layer).SetName)
	class.Action("moveBefore", 1, withLayer((*layer.Layer).MoveBefore))
	class.Action("moveBehind", 1, withLayer((*layer.Layer).MoveBehind))
	command(class, "bringToBack", (*layer.Layer).BringToBack)
	command(class, "bringToFront", (*layer.Layer).BringToFront)
	class.Action("dump", 0, func(l *Layer, _ *script.Call) error {
		l.module.env.Log.Print(strings.TrimSuffix(l.Dump(), "\n"))
		return nil
	})
}

// childrenArray returns the same Array each time, refilled if the children have changed since.
func (l *Layer) childrenArray(c *script.Call) (script.Value, error) {
	array := l.children.Get().Array()
	if array != nil && l.childrenVersion == l.ChildrenVersion() {
		return array.Value(), nil
	}
	if array == nil {
		array = c.VM.NewArray()
		l.children.Set(array.Value())
	}
	l.childrenVersion = l.ChildrenVersion()
	children := make([]script.Value, len(l.Children()))
	for i, child := range l.Children() {
		children[i] = native.LayerValue(child)
	}
	return array.Value(), array.Replace(0, array.Len(), children...)
}

func defineGeometry(class *layerClass) {
	coordinates(class, "left", "top", always((*layer.Layer).Pos), (*layer.Layer).SetPos)
	coordinates(class, "width", "height", always((*layer.Layer).Size), setSize)
	coordinates(class, "imageLeft", "imageTop", (*layer.Layer).ImagePos, (*layer.Layer).SetImagePos)
	coordinates(class, "imageWidth", "imageHeight", (*layer.Layer).ImageSize, (*layer.Layer).SetImageSize)
	withPoint(class, "setSize", setSize)
	withPoint(class, "setImagePos", (*layer.Layer).SetImagePos)
	withPoint(class, "setImageSize", (*layer.Layer).SetImageSize)
	command(class, "setSizeToImageSize", (*layer.Layer).SetSizeToImageSize)
	class.Action("setPos", 2, func(l *Layer, c *script.Call) error {
		if len(c.Args) == 4 && c.Has(2) && c.Has(3) {
			return l.SetBounds(pointAt(c, 0), pointAt(c, 2))
		}
		return l.SetPos(pointAt(c, 0))
	})

	coordinates(class, "clipLeft", "clipTop",
		func(l *layer.Layer) (image.Point, error) { return l.Clip().Min, nil },
		func(l *layer.Layer, corner image.Point) error {
			return l.SetClip(l.Clip().Add(corner.Sub(l.Clip().Min)))
		})
	coordinates(class, "clipWidth", "clipHeight",
		func(l *layer.Layer) (image.Point, error) { return l.Clip().Size(), nil },
		func(l *layer.Layer, size image.Point) error {
			return l.SetClip(image.Rectangle{Max: size}.Add(l.Clip().Min))
		})
	class.Action("setClip", 0, func(l *Layer, c *script.Call) error {
		switch {
		case len(c.Args) == 0:
			return l.ResetClip()
		case len(c.Args) < 4:
			return script.ErrTooFewArguments
		}
		return l.SetClip(areaAt(c, 0))
	})
}

func defineAppearance(class *layerClass) {
	property(class, "visible", (*layer.Layer).Visible, (*layer.Layer).SetVisible)
	property(class, "nodeVisible", (*layer.Layer).NodeVisible, nil)
	property(class, "opacity", (*layer.Layer).Opacity, (*layer.Layer).SetOpacity)
	property(class, "hasImage", (*layer.Layer).HasImage, (*layer.Layer).SetHasImage)
	property(class, "type", func(l *layer.Layer) int { return int(l.Type()) },
		func(l *layer.Layer, kind int) error { return l.SetType(layer.Type(kind)) })
	setting(class, "face", func(l *layer.Layer) int { return int(l.Face()) },
		func(l *layer.Layer, face int) { l.SetFace(pixel.Face(face)) })
	setting(class, "holdAlpha", (*layer.Layer).HoldAlpha, (*layer.Layer).SetHoldAlpha)
	setting(class, "cached", (*layer.Layer).Cached, (*layer.Layer).SetCached)
	setting(class, "imageModified", (*layer.Layer).ImageModified, (*layer.Layer).SetImageModified)
	setting(class, "callOnPaint", (*layer.Layer).CallOnPaint, (*layer.Layer).SetCallOnPaint)
	class.Property("neutralColor", func(l *Layer) script.Value { return script.Int(pixel.ToARGB(l.NeutralColor())) },
		func(l *Layer, c *script.Call) error {
			l.SetNeutralColor(pixel.FromARGB(uint32(c.Int(0))))
			return nil
		})
	class.Property("font", func(l *Layer) script.Value {
		if l.fontObject.Get().IsVoid() {
			l.fontObject.Set(l.module.fontClass.Wrap(&l.font).Value())
		}
		return l.fontObject.Get()
	}, nil)
	class.Action("update", 0, func(l *Layer, c *script.Call) error {
		switch {
		case len(c.Args) == 0:
			l.UpdateAll()
		case len(c.Args) < 4:
			return script.ErrTooFewArguments
		default:
			l.Update(areaAt(c, 0))
		}
		return nil
	})
}

// setSize takes a negative side for an empty one, since the original lets a script set it.
func setSize(l *layer.Layer, size image.Point) error {
	return l.SetSize(image.Pt(max(size.X, 0), max(size.Y, 0)))
}
