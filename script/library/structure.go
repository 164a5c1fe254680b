package library

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/internal/syntax"
)

// Limits on a structure of arrays and dictionaries. A container that is shared
// is copied each time it is met, so a small structure can unfold into a huge one.
const (
	maxStructureDepth  = 500
	maxStructureValues = 1 << 23
	// A container costs far more to make than another value.
	maxStructureContainers = 1 << 21
	// Text of this many bytes is within the limit for reading it back, also when it is compressed.
	maxFileSize = script.MaxStringLength
)

var (
	errStructureDepth = fmt.Errorf("arrays and dictionaries nest more than %d levels deep", maxStructureDepth)
	errStructureSize  = fmt.Errorf("the structure has more than %d values, or %d arrays and dictionaries", maxStructureValues, maxStructureContainers)
	errOtherContainer = errors.New("an array needs an array's structure, and a dictionary a dictionary's")
)

// Walk tracks a descent through a structure, and holds it to the limits on depth and size.
type Walk struct {
	ancestors          []*script.Object
	values, containers int
}

// Enter steps into a container of count values. The caller must Leave it.
func (w *Walk) Enter(container *script.Object, count int) error {
	w.ancestors = append(w.ancestors, container)
	if len(w.ancestors) > maxStructureDepth {
		return errStructureDepth
	}
	w.containers++
	return w.Count(count)
}

// Count takes note of more values, for a container whose size was not known on entering it.
func (w *Walk) Count(values int) error {
	if w.values += values; w.values > maxStructureValues || w.containers > maxStructureContainers {
		return errStructureSize
	}
	return nil
}

// Leave steps out of the container entered last.
func (w *Walk) Leave() { w.ancestors = w.ancestors[:len(w.ancestors)-1] }

// Depth counts the containers that the walk is inside.
func (w *Walk) Depth() int { return len(w.ancestors) }

// IsCycle reports whether the walk is inside o already.
func (w *Walk) IsCycle(o *script.Object) bool { return slices.Contains(w.ancestors, o) }

func isContainer(o *script.Object) bool {
	return o != nil && (o.IsDictionary() || o.Value().Array() != nil)
}

// sizeOf counts a container's elements or members.
func sizeOf(container *script.Object) int {
	if a := container.Value().Array(); a != nil {
		return a.Len()
	}
	return container.Len()
}

func assignStruct(to *script.Object, c *script.Call) error {
	from, err := sourceOf(c)
	if err != nil {
		return err
	}
	var w Walk
	return refill(to, from, func(v script.Value) (script.Value, error) { return w.copy(v, from) })
}

// refill gives a container the converted contents of another of its kind.
func refill(to, from *script.Object, convert func(script.Value) (script.Value, error)) (err error) {
	if !isContainer(from) || to.IsDictionary() != from.IsDictionary() {
		return errOtherContainer
	}
	if a := to.Value().Array(); a != nil {
		items := slices.Clone(from.Value().Array().Items())
		for i := range items {
			if items[i], err = convert(items[i]); err != nil {
				return err
			}
		}
		return a.Replace(0, a.Len(), items...)
	}
	to.Clear()
	to.Reserve(from.Len())
	for name, v := range from.Members() {
		if v, err = convert(v); err != nil {
			return err
		}
		to.PutName(name, v)
	}
	return nil
}

// copy copies a value that lies within root. A cycle is cut with null.
func (w *Walk) copy(v script.Value, root *script.Object) (script.Value, error) {
	from := v.Object()
	if !isContainer(from) {
		return v, nil
	}
	if from == root || w.IsCycle(from) {
		return script.Null(), nil
	}
	defer w.Leave()
	if err := w.Enter(from, sizeOf(from)); err != nil {
		return v, err
	}
	var to *script.Object
	if from.IsDictionary() {
		to = from.VM().NewDictionary()
	} else {
		to = from.VM().NewArray().Object()
	}
	return to.Value(), refill(to, from, func(v script.Value) (script.Value, error) { return w.copy(v, root) })
}

func (l *library) saveStruct(container *script.Object, c *script.Call) (script.Value, error) {
	name, mode, err := fileArguments(c)
	if err != nil {
		return script.Void(), err
	}
	if strings.Contains(mode, "b") {
		data, err := EncodeBinaryStruct(container.Value())
		if err != nil {
			return script.Void(), err
		}
		return container.Value(), l.files.WriteBinary(name, mode, data)
	}
	var w textWriter
	if err := w.value(container.Value()); err != nil {
		return script.Void(), err
	}
	return container.Value(), l.files.WriteText(name, mode, string(w.text))
}

// loadStruct fills a container from a file of either form.
func (l *library) loadStruct(container *script.Object, c *script.Call) (script.Value, error) {
	name, mode, err := fileArguments(c)
	if err != nil {
		return script.Void(), err
	}
	loaded, err := l.readStruct(name, mode)
	if err != nil {
		return script.Void(), err
	}
	if !container.Valid() {
		return script.Void(), script.ErrInvalidated
	}
	return container.Value(), refill(container, loaded.Object(), func(v script.Value) (script.Value, error) { return v, nil })
}

func (l *library) readStruct(name, mode string) (script.Value, error) {
	data, err := l.files.ReadBinary(name, mode)
	if err != nil {
		return script.Void(), err
	}
	if IsBinaryStruct(data) {
		return DecodeBinaryStruct(l.vm, name, data)
	}
	text, err := l.files.ReadText(name, mode)
	if err != nil {
		return script.Void(), err
	}
	return l.vm.Eval(script.Source{Name: name, Text: text})
}

// savedObject is the object that stands for v in a file: its `this`, if it has one.
func savedObject(v script.Value) *script.Object {
	if this := v.Context(); this != nil {
		return this
	}
	return v.Object()
}

// EvalConstant returns the value of text that is a literal or a (const) container, and runs nothing else.
func EvalConstant(vm *script.VM, file, text string) (script.Value, error) {
	source := script.Source{Name: file, Text: "(const)[" + text + "\n]"}
	tree, err := syntax.ParseExpression(source.Text, vm.Defines())
	if err != nil {
		return script.Void(), fmt.Errorf("%s: not a constant: %w", file, err)
	}
	if result, ok := tree.Body[0].(*syntax.Return); ok && len(tree.Body) == 1 {
		if list, ok := result.X.(*syntax.Array); ok && list.Const && len(list.Elems) == 1 {
			result.X = list.Elems[0]
			return vm.ExecTree(source, tree)
		}
	}
	return script.Void(), fmt.Errorf("%s: not one constant", file)
}
