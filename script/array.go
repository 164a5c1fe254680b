package script

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"
)

// MaxArrayLength is the most elements that an Array can have.
const MaxArrayLength = 1 << 24

var (
	errArrayLength    = fmt.Errorf("an array must have between 0 and %d elements", MaxArrayLength)
	errArrayArguments = errors.New("an array's constructor takes no arguments")
)

// Array holds the elements of an Array object, or of an instance of a class
// that extends Array. Indexes must be in range, as for a Go slice.
type Array struct {
	owner *Object
	items []Value
}

// array is an object that takes indexes.
type array struct {
	Object
	Array
}

func (o *Object) array() *Array { return &(*array)(unsafe.Pointer(o)).Array }

// NewArray returns an Array that holds a copy of items.
func (vm *VM) NewArray(items ...Value) *Array {
	o := vm.newArray(items)
	vm.hold(o.self())
	return o.array()
}

func (vm *VM) newArray(items []Value) *Object {
	if vm.arrayPlanFor != vm.arrayClass.shape {
		vm.arrayPlanFor, vm.arrayPlan = vm.arrayClass.shape, vm.arrayClass.plan(vm.newShape("Array"))
	}
	a := &array{Object: vm.newObject(arrayObject, vm.arrayPlan.to)}
	a.owner = &a.Object
	vm.arrayClass.copyMembers(a.owner, vm.arrayPlan.copies)
	if len(items) > 0 {
		a.items = slices.Clone(items)
		a.adoptAll(items)
	}
	return a.owner
}

// Array returns the elements of v, or nil if it is not a valid Array.
func (v Value) Array() *Array {
	a, _ := StateOf[*Array](v.Object())
	return a
}

// Object returns the object that the elements belong to.
func (a *Array) Object() *Object { return a.owner }

// Value returns a reference to the array.
func (a *Array) Value() Value { return a.owner.self() }

// Len returns the number of elements.
func (a *Array) Len() int { return len(a.items) }

// Items returns the array's own storage, good until the array next changes.
// The caller may reorder it, but must make other changes through the methods.
// Code that runs scripts meanwhile works on a copy made with VM.NewArray.
func (a *Array) Items() []Value { return a.items }

// Set overwrites element i.
func (a *Array) Set(i int, v Value) { a.owner.store(&a.items[i], v) }

// Append adds elements at the end.
func (a *Array) Append(items ...Value) error {
	if len(a.items)+len(items) > MaxArrayLength {
		return errArrayLength
	}
	a.reserve(len(a.items) + len(items))
	for _, v := range items { // mostly one, for which a bulk copy costs more
		if a.items = append(a.items, v); v.isCounted() {
			a.owner.adopt(v)
		}
	}
	return nil
}

// reserve makes room for length elements. It doubles, where append would copy a
// long array five times over.
func (a *Array) reserve(length int) {
	const least = 4
	if length > cap(a.items) {
		a.items = append(make([]Value, 0, min(max(length, 2*len(a.items), least), MaxArrayLength)), a.items...)
	}
}

// Insert adds elements before element i.
func (a *Array) Insert(i int, items ...Value) error { return a.Replace(i, i, items...) }

// Delete removes the elements from start up to end.
func (a *Array) Delete(start, end int) {
	a.disownAll(a.items[start:end])
	switch length := len(a.items); {
	case start == length-1 && end == length:
		a.items[start] = Value{}
		a.items = a.items[:start]
	case start == 0 && end < length:
		clear(a.items[:end]) // a queue's shift must not move the rest
		a.items = a.items[end:]
	default:
		a.items = slices.Delete(a.items, start, end)
	}
}

// Replace puts items in the place of the elements from start up to end.
func (a *Array) Replace(start, end int, items ...Value) error {
	if len(a.items)-(end-start)+len(items) > MaxArrayLength {
		return errArrayLength
	}
	a.adoptAll(items)
	a.disownAll(a.items[start:end])
	a.items = slices.Replace(a.items, start, end, items...)
	return nil
}

// Resize drops elements from the end, or adds void ones.
func (a *Array) Resize(length int64) error {
	switch count := len(a.items); {
	case length < 0 || length > MaxArrayLength:
		return errArrayLength
	case int(length) < count:
		a.Delete(int(length), count)
	default:
		a.reserve(int(length))
		a.items = a.items[:length]
		clear(a.items[count:])
	}
	return nil
}

func (a *Array) adoptAll(items []Value) {
	for _, v := range items {
		if v.isCounted() {
			a.owner.adopt(v)
		}
	}
}

func (a *Array) disownAll(items []Value) {
	for _, v := range items {
		if v.isCounted() {
			a.owner.disown(v)
		}
	}
}

// ArrayClass returns the class Array, for a library to give it its methods.
// It has count and length already.
func (vm *VM) ArrayClass() *Class[*Array] { return &Class[*Array]{&vm.arrayClass.Object} }

// DictionaryClass returns the class Dictionary, for a library to give it its
// methods. They must be static: a dictionary has no members to begin with.
func (vm *VM) DictionaryClass() *Object { return &vm.dictionaryClass.Object }

func (vm *VM) defineContainers() {
	// An instance has its elements before any constructor runs.
	arrays := NewClass[*Array](vm, "Array", nil).Action("Array", 0, func(_ *Array, c *Call) error {
		if len(c.Args) > 0 {
			return errArrayArguments
		}
		return nil
	})
	arrays.OnInvalidate(func(a *Array) { a.Delete(0, a.Len()) })
	for i, name := range []string{"count", "length"} {
		arrays.Property(name, func(a *Array) Value { return Int(a.Len()) },
			func(a *Array, c *Call) error { return a.Resize(c.Int64(0)) })
		property, _ := arrays.Object().Raw(name)
		vm.countProperties[i] = property.Object()
	}
	vm.arrayClass = arrays.Object().class()
	vm.dictionaryClass = vm.newNativeClass("Dictionary")
	vm.dictionaryShape = vm.newShape("Dictionary")
	vm.dictionaryShape.uncacheable = true
	vm.global.Put("Dictionary", vm.dictionaryClass.Value())
}

func (vm *VM) isCountProperty(v Value) bool {
	return slices.Contains(vm.countProperties[:], v.Object())
}
