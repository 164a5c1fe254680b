package graphics

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

var errNoPrimary = errors.New("there is no primary layer")

var (
	onSetMouseCursor        = native.NewEvent("onSetMouseCursor")
	onGetCursorPos          = native.NewEvent("onGetCursorPos")
	onSetCursorPos          = native.NewEvent("onSetCursorPos")
	onReleaseMouseCapture   = native.NewEvent("onReleaseMouseCapture")
	onSetHintText           = native.NewEvent("onSetHintText")
	onResizeLayer           = native.NewEvent("onResizeLayer")
	onChangeLayerImage      = native.NewEvent("onChangeLayerImage")
	onSetAttentionPoint     = native.NewEvent("onSetAttentionPoint")
	onDisableAttentionPoint = native.NewEvent("onDisableAttentionPoint")
	onSetImeMode            = native.NewEvent("onSetImeMode")
	onResetImeMode          = native.NewEvent("onResetImeMode")
)

// treeOwner is the state of a BitmapLayerTreeOwner: a layer tree that is drawn into a Bitmap
// instead of a window, and gets its input from a script.
type treeOwner struct {
	env    *native.Env
	object *script.Object // not retained
	tree   *layer.Tree
	bitmap *script.Object
	handle int

	// surface receives the picture, since a tree's own frame has no alpha.
	surface *layer.Layer
	cursor  image.Point
	drawing bool
	changed bool // since the last onChangeLayerImage
}

// treeOwners animates the live owners.
type treeOwners []*treeOwner

func (all *treeOwners) WantsFrame() bool {
	return slices.ContainsFunc(*all, func(o *treeOwner) bool { return o.changed || o.stale() })
}

func (all *treeOwners) Frame(time.Duration) error {
	for _, o := range slices.Clone(*all) {
		err := o.draw()
		if o.changed {
			o.changed = false
			err = cmp.Or(err, onChangeLayerImage.Fire(o.object))
		}
		report(o.env, err)
	}
	return nil
}

func (o *treeOwner) stale() bool {
	return o.object.Valid() && o.tree.Primary() != nil && o.tree.NeedsFrame()
}

// draw brings the bitmap up to date.
func (o *treeOwner) draw() error {
	if o.drawing || !o.stale() {
		return nil
	}
	o.drawing = true
	defer func() { o.drawing = false }()
	settleErr := o.tree.Settle(o.env.Loop.Ticks())
	damage, err := o.tree.Compose()
	primary := o.tree.Primary()
	bitmap, alive := script.StateOf[*Bitmap](o.bitmap)
	if err = cmp.Or(settleErr, err); err != nil || len(damage) == 0 || primary == nil || !alive {
		return err
	}
	if err := o.surface.SetImageSize(primary.Size()); err != nil {
		return err
	}
	for _, area := range slices.Clone(damage) {
		if err := o.surface.PiledCopy(area.Min, primary, area); err != nil {
			return err
		}
	}
	picture, err := o.surface.Image()
	if err == nil {
		bitmap.pixels.Assign(picture)
		o.changed = true
	}
	return err
}

func (o *treeOwner) Tree() *layer.Tree { return o.tree }

func (o *treeOwner) tell(event native.Event, args ...script.Value) {
	report(o.env, event.Fire(o.object, args...))
}

func (o *treeOwner) SetCursor(cursor int) { o.tell(onSetMouseCursor, script.Int(cursor)) }
func (o *treeOwner) SetIMEMode(mode int)  { o.tell(onSetImeMode, script.Int(mode)) }
func (o *treeOwner) ResetIMEMode()        { o.tell(onResetImeMode) }

func (o *treeOwner) CursorPos() image.Point {
	o.tell(onGetCursorPos, script.Int(o.cursor.X), script.Int(o.cursor.Y))
	return o.cursor
}

func (o *treeOwner) SetCursorPos(at image.Point) {
	o.cursor = at
	o.tell(onSetCursorPos, script.Int(at.X), script.Int(at.Y))
}

func (o *treeOwner) SetHint(sender *layer.Layer, hint string) {
	o.tell(onSetHintText, native.LayerValue(sender), script.String(hint))
}

func (o *treeOwner) SetAttention(l *layer.Layer, at image.Point) {
	if l == nil {
		o.tell(onDisableAttentionPoint)
	} else {
		o.tell(onSetAttentionPoint, native.LayerValue(l), script.Int(at.X), script.Int(at.Y))
	}
}

func (o *treeOwner) PrimaryResized(size image.Point) {
	// Scripts do not hear of the size that a layer is born with.
	if _, err := LayerOf(native.LayerValue(o.tree.Primary())); err == nil {
		o.tell(onResizeLayer, script.Int(size.X), script.Int(size.Y))
	}
}

func (o *treeOwner) size() image.Point {
	if primary := o.tree.Primary(); primary != nil {
		return primary.Size()
	}
	return image.Point{}
}

func (m *module) newTreeOwner(c *script.Call) (*treeOwner, error) {
	bitmap, bitmapErr := m.newBitmap()
	surface, err := layer.NewTree(layer.NoOwner{}, m.env.Compositor).NewLayer(nil, nil)
	if err = cmp.Or(bitmapErr, err); err != nil {
		return nil, err
	}
	o := &treeOwner{env: m.env, object: c.This, surface: surface, bitmap: m.bitmapClass.Wrap(bitmap).Retain(), handle: m.newHandle()}
	o.tree = layer.NewTree(o, m.env.Compositor)
	m.treeOwners = append(m.treeOwners, o)
	return o, nil
}

func (m *module) defineTreeOwner() {
	m.env.Loop.AddAnimator(loop.Paint, &m.treeOwners)
	class := script.NewClass(m.env.VM, "BitmapLayerTreeOwner", m.newTreeOwner).OnInvalidate(func(o *treeOwner) {
		m.treeOwners = slices.DeleteFunc(m.treeOwners, func(other *treeOwner) bool { return other == o })
		report(m.env, o.bitmap.Invalidate())
		o.bitmap.Release()
	})
	for _, event := range []native.Event{
		onSetMouseCursor, onGetCursorPos, onSetCursorPos, onReleaseMouseCapture, onSetHintText, onResizeLayer,
		onChangeLayerImage, onSetAttentionPoint, onDisableAttentionPoint, onSetImeMode, onResetImeMode,
	} {
		class.Action(event.Name(), 0, func(*treeOwner, *script.Call) error { return nil })
	}

	class.Property("width", func(o *treeOwner) script.Value { return script.Int(o.size().X) }, nil)
	class.Property("height", func(o *treeOwner) script.Value { return script.Int(o.size().Y) }, nil)
	class.Property("layerTreeOwnerInterface", func(o *treeOwner) script.Value { return script.Int(o.handle) }, nil)
	class.Accessor("bitmap", func(o *treeOwner, _ *script.Call) (script.Value, error) { return o.bitmap.Value(), o.draw() }, nil)
	class.Accessor("primaryLayer", func(o *treeOwner, _ *script.Call) (script.Value, error) {
		if o.tree.Primary() == nil {
			return script.Value{}, errNoPrimary
		}
		return native.LayerValue(o.tree.Primary()), nil
	}, nil)
	class.Property("focusedLayer", func(o *treeOwner) script.Value { return native.LayerValue(o.tree.Focused()) },
		func(o *treeOwner, c *script.Call) error {
			l, err := native.LayerOf(c.Arg(0))
			if err != nil {
				return err
			}
			return o.tree.SetFocus(l, true)
		})
	defineTreeOwnerMouse(class)
	defineTreeOwnerKeysAndTouches(class)
}
