package graphics

import (
	"cmp"
	"errors"
	"image"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

var errNeedOwner = errors.New("a Window is needed")

// Layer is the state of a script's Layer.
type Layer struct {
	*node
	module *module
	object *script.Object // not retained
	action native.Action

	font            fontSettings
	fontObject      script.Ref
	children        script.Ref
	childrenVersion uint64

	// What a script last passed to the default method of an event that asks a question.
	hit      bool
	proposal *layer.Layer

	cursorX                     int // waits for cursorY to be set
	imageHandle, provinceHandle int
}

// node names the embedded layer, which leaves the name Layer to the method.
type node = layer.Layer

// Layer returns the layer in the tree.
func (l *Layer) Layer() *layer.Layer { return l.node }

type layerClass = script.Class[*Layer]

func (m *module) defineLayer() {
	class := script.NewClass(m.env.VM, "Layer", m.newLayer).OnInvalidate((*Layer).tearDown).BeforeConstruction(m.looseLayer)
	defineFamily(class)
	defineGeometry(class)
	defineAppearance(class)
	defineInput(class)
	defineFocus(class)
	defineLayerEvents(class)
	definePixels(class)
	defineDrawing(class)
	defineTransfers(class)
	defineLayerFiles(class)
	defineTransitions(class)
}

func (m *module) newLayer(c *script.Call) (*Layer, error) {
	if len(c.Args) < 2 {
		return nil, script.ErrTooFewArguments
	}
	owner, err := stateOf[native.LayerOwner](c.Arg(0), errNeedOwner)
	if err != nil {
		return nil, err
	}
	parent, err := native.LayerOf(c.Arg(1))
	if err != nil {
		return nil, err
	}
	l, usedEarly := script.StateOf[*Layer](c.This)
	if usedEarly {
		err = owner.Tree().Adopt(l.node, parent)
	} else {
		l = m.layerState(c.This)
		l.node, err = owner.Tree().NewLayer(parent, handler{l})
	}
	if err != nil {
		return nil, err
	}
	l.action.Set(c.Arg(0))
	return l, nil
}

func (m *module) layerState(object *script.Object) *Layer {
	return &Layer{module: m, object: object, font: defaultFont(), imageHandle: m.newHandle(), provinceHandle: m.newHandle()}
}

// looseLayer serves a script that sets properties before it calls Layer's constructor, as KAGEX does.
func (m *module) looseLayer(object *script.Object) (l *Layer, err error) {
	l = m.layerState(object)
	l.node, err = layer.NewLoose(m.env.Compositor, handler{l})
	return l, err
}

func (l *Layer) tearDown() {
	err := l.Destroy()
	if font := l.fontObject.Get().Object(); font != nil {
		err = errors.Join(err, font.Invalidate())
	}
	l.fontObject.Clear()
	l.children.Clear()
	l.action.Clear()
	report(l.module.env, err)
}

func (l *Layer) painter() *pixel.Painter { return l.module.env.Painter }

// property adds a property from a getter of package layer and a setter that can refuse. set may be nil.
func property[V native.Plain](class *layerClass, name string, get func(*layer.Layer) V, set func(*layer.Layer, V) error) {
	var assign func(*Layer, *script.Call) error
	if set != nil {
		assign = func(l *Layer, c *script.Call) error {
			var value V
			if err := native.Assign(&value, c); err != nil {
				return err
			}
			return set(l.node, value)
		}
	}
	class.Property(name, func(l *Layer) script.Value { return native.ValueOf(get(l.node)) }, assign)
}

// setting is property for a setter that accepts every value.
func setting[V native.Plain](class *layerClass, name string, get func(*layer.Layer) V, set func(*layer.Layer, V)) {
	property(class, name, get, func(l *layer.Layer, value V) error {
		set(l, value)
		return nil
	})
}

// coordinates adds two properties that are the x and y of one point.
func coordinates(class *layerClass, x, y string, get func(*layer.Layer) (image.Point, error), set func(*layer.Layer, image.Point) error) {
	for axis, name := range [...]string{x, y} {
		class.Accessor(name, func(l *Layer, _ *script.Call) (script.Value, error) {
			p, err := get(l.node)
			return script.Int([...]int{p.X, p.Y}[axis]), err
		}, func(l *Layer, c *script.Call) error {
			p, err := get(l.node)
			parts := [...]int{p.X, p.Y}
			parts[axis] = c.Int(0)
			if err = cmp.Or(err, c.Err()); err != nil {
				return err
			}
			return set(l.node, image.Pt(parts[0], parts[1]))
		})
	}
}

// always adapts a getter that cannot fail for coordinates.
func always(get func(*layer.Layer) image.Point) func(*layer.Layer) (image.Point, error) {
	return func(l *layer.Layer) (image.Point, error) { return get(l), nil }
}

// command adds a method that takes no arguments.
func command(class *layerClass, name string, run func(*layer.Layer) error) {
	class.Action(name, 0, func(l *Layer, _ *script.Call) error { return run(l.node) })
}

// withPoint adds a method that takes x and y.
func withPoint(class *layerClass, name string, run func(*layer.Layer, image.Point) error) {
	class.Action(name, 2, func(l *Layer, c *script.Call) error {
		p := pointAt(c, 0)
		if c.Err() != nil {
			return c.Err()
		}
		return run(l.node, p)
	})
}

// withLayer returns the body of a member that takes another layer.
func withLayer(run func(l, other *layer.Layer) error) func(*Layer, *script.Call) error {
	return func(l *Layer, c *script.Call) error {
		other, err := LayerOf(c.Arg(0))
		if err != nil {
			return err
		}
		return run(l.node, other)
	}
}

// finding returns the body of a member that answers with a layer or null.
func finding(find func(*layer.Layer) (*layer.Layer, error)) func(*Layer, *script.Call) (script.Value, error) {
	return func(l *Layer, _ *script.Call) (script.Value, error) {
		found, err := find(l.node)
		return native.LayerValue(found), err
	}
}
