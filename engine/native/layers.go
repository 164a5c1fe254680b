package native

import (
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
