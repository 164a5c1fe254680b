package native

import (
	"errors"

	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

// LayerOwner is the native state of what `new Layer` takes as its window. Find it with [script.StateOf].
type LayerOwner interface {
	Tree() *layer.Tree
}

// Scripted is a layer's handler that stands for a script object.
type Scripted interface {
	Object() *script.Object
}

// LayerValue is the script object of a layer, or null.
func LayerValue(l *layer.Layer) script.Value {
	if l != nil {
		if scripted, ok := l.Handler().(Scripted); ok {
			return scripted.Object().Value()
		}
	}
	return script.Null()
}

// HasLayer is the native state of a script's Layer. Find it with [script.StateOf].
type HasLayer interface {
	Layer() *layer.Layer
}

// LayerOf returns the layer that a script value stands for, or nil for null or void.
func LayerOf(v script.Value) (*layer.Layer, error) {
	if v.IsNull() || v.IsVoid() {
		return nil, nil
	}
	if state, ok := script.StateOf[HasLayer](v.Object()); ok {
		return state.Layer(), nil
	}
	return nil, errors.New("an object of class Layer is needed")
}
