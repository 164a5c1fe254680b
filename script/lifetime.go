package script

// Reference counting is deferred: registers do not count, so the interpreter
// moves values freely. A tracked object whose count is zero is a suspect, and
// sweep finalizes the suspects that no register refers to.

// Retain keeps the object that v refers to, and its context, alive until a
// matching Release. It returns v, and does nothing to other kinds.
func (v Value) Retain() Value {
	v.Object().Retain()
	if v.tag() == tagBinding {
		v.Context().Retain()
	}
	return v
}

// Release undoes one Retain.
func (v Value) Release() {
	v.Object().Release()
	if v.tag() == tagBinding {
		v.Context().Release()
	}
}

// Retain keeps o alive until a matching Release, and returns it. o may be nil.
func (o *Object) Retain() *Object {
	if o != nil {
		o.refs++
	}
	return o
}

// Release undoes one Retain. o may be nil.
func (o *Object) Release() {
	if o == nil {
		return
	}
	if o.refs--; o.refs == 0 && o.flags&tracked != 0 {
		o.suspect()
	}
}

// Ref is a counted reference held by Go. The zero Ref holds void.
type Ref struct{ value Value }

// Get returns the value held.
func (r *Ref) Get() Value { return r.value }

// Set holds v in place of the old value.
func (r *Ref) Set(v Value) {
	v.Retain()
	r.value.Release()
	r.value = v
}

// Clear lets go of the value.
func (r *Ref) Clear() { r.Set(Value{}) }

// adopt counts a reference from o to the object v. A method bound to o itself
// does not keep o alive.
func (o *Object) adopt(v Value) {
	object := v.Object()
	object.refs++
	if object.kind == propertyObject {
		o.flags |= heldProperty
	}
	if v.tag() == tagBinding && v.Context() != o {
		v.Context().refs++
	}
	if o.flags&tracked == 0 {
		o.track()
	}
}

// disown undoes adopt.
func (o *Object) disown(v Value) {
	object := v.Object()
	object.Release()
	if object.kind == classObject {
		o.VM().classEpoch++ // a name that some class extends may have changed
	}
	if v.tag() == tagBinding && v.Context() != o {
		v.Context().Release()
	}
}

// track notes that o's end has an effect.
func (o *Object) track() {
	if o.flags&(tracked|immortal|invalid) == 0 {
		o.flags |= tracked
		if o.refs == 0 {
			o.suspect()
		}
	}
}

func (o *Object) suspect() {
	if o.flags&suspected == 0 {
		o.flags |= suspected
		vm := o.shape.vm
		vm.suspects = append(vm.suspects, o)
	}
}

// hold keeps v alive until the running native returns or the Scope ends.
func (vm *VM) hold(v Value) Value {
	if v.isCounted() {
		vm.held = append(vm.held, v.Retain())
	}
	return v
}

// letGo releases all but the first count held values.
func (vm *VM) letGo(count int) {
	for _, v := range vm.held[count:] {
		v.Release()
	}
	clear(vm.held[count:])
	vm.held = vm.held[:count]
}

// Scope runs fn, then lets go of the objects that Go was given meanwhile, and
// finalizes those that nothing else refers to. It returns fn's error, or else
// the first from a finalizer. An *Error's Thrown object may be among them, so
// handle an exception inside the Scope.
func (vm *VM) Scope(fn func() error) error {
	held := len(vm.held)
	vm.barriers++
	err := fn()
	vm.barriers--
	vm.letGo(held)
	return firstFailure(err, vm.sweep())
}

// hasFinalizer reports whether invalidating o would call anything.
func (o *Object) hasFinalizer() bool {
	s := o.shape
	if s.finalizer == unknown {
		s.finalizer = no
		if e := s.find(nameFinalize); e != nil && e.value.direct() != &s.vm.emptyFinalizer.Object {
			s.finalizer = yes
		}
	}
	return s.finalizer == yes && !o.isCode()
}

// Invalidate is the invalidate operator: it calls finalize, tears down native
// state and removes the members. If finalize fails, the object stays valid.
func (o *Object) Invalidate() error {
	if o.flags&(invalid|invalidating) != 0 {
		return nil
	}
	vm := o.VM()
	held := len(vm.held)
	o.flags |= invalidating
	o.refs++
	var err error
	if o.hasFinalizer() && o.memberAt(o.own(nameFinalize)).value.Object() != nil {
		_, err = o.CallName(nameFinalize)
	}
	if err == nil {
		o.destroy()
		vm.letGo(held)
	}
	o.flags &^= invalidating
	o.Release()
	return err
}

// destroy is the part of invalidation that follows finalize.
func (o *Object) destroy() {
	for n := o.natives; n != nil; n = n.next {
		if n.class.teardown != nil {
			n.class.teardown(n.value)
		}
	}
	o.dropMembers()
	vm := o.VM()
	switch o.kind {
	case arrayObject:
		a := o.array()
		a.disownAll(a.items)
		a.items = nil
	case cellObject:
		o.store(&o.self().cell().value, Value{})
	case blockObject:
		o.block().destroy()
	case functionObject:
		o.function().plain, o.function().native = false, nil
	case classObject:
		vm.classEpoch++
	}
	o.natives, o.shape = nil, vm.invalidShape
	o.flags = o.flags&^tracked | invalid
}

// dropMembers lets go of the values of o's members.
func (o *Object) dropMembers() {
	for _, v := range o.slots {
		if v.isCounted() {
			o.disown(v)
		}
	}
	o.slots = nil
	if o.kind == dictionaryObject {
		d := o.dictionary()
		for i := range d.entries {
			if v := d.entries[i].value; v.isCounted() {
				o.disown(v)
			}
		}
		clear(d.entries)
		d.table, d.taken = table{entries: d.entries[:0]}, 0
	}
}
