package script

import (
	"iter"
	"slices"
	"unsafe"
)

// Object is a TJS2 object: an instance, array, dictionary, function, class or
// property. Its methods act as the same operations in a script would, so they
// may run getters and setters.
type Object struct {
	tag   Kind // tagObject
	kind  objectKind
	flags objectFlags
	// refs counts references from members, elements and Go, but not registers.
	refs  int32
	shape *shape
	slots []Value
	// natives holds the Go state of each native class that it is made from.
	natives *nativeState
}

// objectKind says which larger struct, if any, starts with this Object.
type objectKind uint8

const (
	plainObject objectKind = iota
	arrayObject
	dictionaryObject
	cellObject
	blockObject
	// Objects of the remaining kinds are code, and live as long as the VM.
	functionObject
	classObject
	propertyObject
)

type objectFlags uint16

const (
	// tracked: its end has an effect, because it has a finalizer or native state
	// or has held other objects. The rest are left to Go's collector.
	tracked objectFlags = 1 << iota
	// suspected: it is in VM.suspects.
	suspected
	// pinned: it is in VM.pins.
	pinned
	// immortal: it is never finalized for want of references.
	immortal
	invalid
	invalidating
	callsMissing
	inMissing
	// heldProperty: an element may be a property object.
	heldProperty
)

func (o *Object) self() Value    { return Value{p: unsafe.Pointer(o), n: boundToSelf} }
func (o *Object) unbound() Value { return Value{p: unsafe.Pointer(o)} }
func (o *Object) isCode() bool   { return o.kind >= functionObject }

// Value returns a reference to o, or null if o is nil.
func (o *Object) Value() Value {
	switch {
	case o == nil:
		return Null()
	case o.flags&immortal != 0:
		return o.unbound()
	default:
		return o.self()
	}
}

// VM returns the machine that o belongs to.
func (o *Object) VM() *VM { return o.shape.vm }

// Valid reports whether o has not been invalidated.
func (o *Object) Valid() bool { return o.flags&invalid == 0 }

// IsDictionary reports whether o is a Dictionary.
func (o *Object) IsDictionary() bool { return o.kind == dictionaryObject }

// InstanceOf is the instanceof operator.
func (o *Object) InstanceOf(class string) bool {
	return class == "Object" || slices.Contains(o.shape.classNames, class)
}

// ClassNames lists the classes of o, most derived first.
func (o *Object) ClassNames() []string { return slices.Clone(o.shape.classNames) }

// Get is o.name. An absent member is void in a dictionary, and elsewhere an
// error that matches ErrNoMember.
func (o *Object) Get(name string) (Value, error) { return o.GetName(o.VM().intern(name)) }

// GetName is Get with a prepared name.
func (o *Object) GetName(name Name) (Value, error) {
	v, found, err := o.Lookup(name)
	if !found && err == nil && o.kind != dictionaryObject {
		err = noMember(name)
	}
	return v, err
}

// Lookup is GetName, but reports an absent member instead of failing.
func (o *Object) Lookup(name Name) (v Value, found bool, err error) {
	m, found, err := o.lookup(name)
	if !found || err != nil {
		return Value{}, false, err
	}
	v, err = o.VM().read(m, o)
	return o.VM().hold(v), true, err
}

// Has reports whether o has the member, without running a getter.
func (o *Object) Has(name string) bool {
	_, found, err := o.lookup(o.VM().intern(name))
	return found && err == nil
}

// Raw is &o.name: the member itself, even if it is a property.
func (o *Object) Raw(name string) (v Value, found bool) {
	m, found, err := o.lookup(o.VM().intern(name))
	return o.VM().hold(m.escape()), found && err == nil
}

// Set is o.name = v.
func (o *Object) Set(name string, v Value) error { return o.SetName(o.VM().intern(name), v) }

// SetName is Set with a prepared name.
func (o *Object) SetName(name Name, v Value) error {
	property, _, err := o.assign(o.own(name), name, v, create)
	if property.exists() {
		return o.VM().write(property, o, v)
	}
	return err
}

// Put is &o.name = v: it makes v the member, and calls no setter. It does
// nothing to an invalid object.
func (o *Object) Put(name string, v Value) { o.PutName(o.VM().intern(name), v) }

// PutName is Put with a prepared name.
func (o *Object) PutName(name Name, v Value) {
	if o.Valid() {
		o.put(name, v, 0)
	}
}

// Delete removes a member, and reports whether there was one.
func (o *Object) Delete(name string) bool { return o.DeleteName(o.VM().intern(name)) }

// Call is o.name(args).
func (o *Object) Call(name string, args ...Value) (Value, error) {
	return o.CallName(o.VM().intern(name), args...)
}

// CallName is Call with a prepared name.
func (o *Object) CallName(name Name, args ...Value) (Value, error) {
	vm := o.VM()
	m, found, err := o.lookup(name)
	if err != nil {
		return Value{}, err
	} else if !found {
		return Value{}, noMember(name)
	}
	callee, this, err := vm.callable(m, o)
	if err != nil {
		return Value{}, err
	}
	return vm.invoke(callee, this, args)
}

// Len returns the number of o's own members.
func (o *Object) Len() int { return len(o.ownEntries()) }

func (o *Object) ownEntries() []entry {
	if o.kind == dictionaryObject {
		return o.dictionary().entries
	}
	return o.shape.entries()
}

// Members lists o's own members in Kirikiri's hash order, as they were when the
// loop began. Names are String values. Properties are listed, not called.
func (o *Object) Members() iter.Seq2[Name, Value] { return o.membersWithout(isHidden) }

// AllMembers is Members with the hidden ones too.
func (o *Object) AllMembers() iter.Seq2[Name, Value] { return o.membersWithout(0) }

// Hide keeps one of o's own members out of Members, and so out of copies and saved files.
func (o *Object) Hide(name Name) {
	if o.own(name) == nil {
		return
	}
	if o.kind != dictionaryObject {
		o.edit()
	}
	o.own(name).flags |= isHidden
}

// Own returns one of o's own members as it is. No script runs.
func (o *Object) Own(name Name) (v Value, found bool) {
	e := o.own(name)
	if e == nil {
		return Value{}, false
	}
	return o.VM().hold(o.memberAt(e).escape()), true
}

func (o *Object) membersWithout(unwanted memberFlags) iter.Seq2[Name, Value] {
	return func(yield func(Name, Value) bool) {
		listBits := uint8(defaultListBits)
		if o.kind == dictionaryObject {
			listBits = o.dictionary().listBits
		}
		members := listed(o.ownEntries(), listBits)
		for i := range members {
			members[i].value = o.VM().hold(o.memberAt(&members[i]).escape())
		}
		for _, e := range members {
			if e.flags&unwanted == 0 && !yield(e.name(), e.value) {
				return
			}
		}
	}
}

// Clear removes all of o's members.
func (o *Object) Clear() {
	if o.Valid() {
		o.dropMembers()
		if o.kind != dictionaryObject {
			s := o.edit()
			s.table, s.count, s.slotCount = &table{}, 0, 0
		}
	}
}

// CallMissing makes o ask its `missing` method for members that it lacks.
func (o *Object) CallMissing() {
	if o.Valid() && o.kind != dictionaryObject {
		o.flags |= callsMissing
		o.edit().uncacheable = true
	}
}
