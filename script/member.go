package script

// member is what a name leads to. A shared method stays apart from its owner,
// so that calling it allocates nothing.
type member struct {
	value Value
	owner *Object
}

func (m member) exists() bool { return !m.value.IsVoid() }

// escape returns the member as a value that can be kept.
func (m member) escape() Value {
	if m.owner != nil {
		return m.value.Bind(m.owner)
	}
	return m.value
}

// this returns what the member runs on when it is reached through fallback.
func (m member) this(fallback *Object) *Object {
	if m.owner != nil {
		return m.owner
	}
	return m.value.contextOr(fallback)
}

// property returns the property that v refers to, or nil.
func (v Value) property() *property {
	if o := v.Object(); o != nil && o.kind == propertyObject && o.Valid() {
		return o.property()
	}
	return nil
}

func (o *Object) memberAt(e *entry) member {
	switch {
	case e.flags&inSlot != 0:
		return member{value: o.slots[e.slot()]}
	case e.flags&bindsOwner != 0:
		return member{e.value, o}
	default:
		return member{value: e.value}
	}
}

// own returns the entry of one of o's own members, or nil.
func (o *Object) own(name Name) *entry {
	if o.kind == dictionaryObject {
		return o.dictionary().entry(name)
	}
	return o.shape.find(name)
}

// lookup finds a member: in o, through its missing handler, or in its bases.
func (o *Object) lookup(name Name) (m member, found bool, err error) {
	if e := o.own(name); e != nil {
		return o.memberAt(e), true, nil
	}
	return o.lookupElsewhere(name)
}

func (o *Object) lookupElsewhere(name Name) (m member, found bool, err error) {
	if !o.Valid() {
		return member{}, false, ErrInvalidated
	}
	if o.flags&callsMissing != 0 {
		if m.value, found, err = o.askMissing(false, name, Value{}); found || err != nil {
			return m, found, err
		}
	}
	if o.kind == classObject {
		base, err := o.class().inherit(name, 0)
		if base == nil {
			return member{}, false, err
		}
		return base.memberAt(base.own(name)), true, nil
	}
	return member{}, false, nil
}

// assignMode says how far an assignment may go.
type assignMode uint8

const (
	// create adds the member if it is absent.
	create assignMode = 1 << iota
	// raw replaces a property instead of calling it.
	raw
)

// assign stores v, unless the member is a property, which it returns for the
// caller to call. e is o.own(name). found is false if there was no member and none was created.
func (o *Object) assign(e *entry, name Name, v Value, mode assignMode) (property member, found bool, err error) {
	if !o.Valid() {
		return member{}, false, ErrInvalidated
	}
	if e == nil && o.flags&callsMissing != 0 {
		if _, found, err = o.askMissing(true, name, v); found || err != nil || !o.Valid() {
			return member{}, found, err
		}
	}
	if e == nil && o.kind == classObject {
		base, err := o.class().inherit(name, 0)
		if err != nil {
			return member{}, false, err
		} else if base != nil {
			o, e = base, base.own(name)
		}
	}
	if e == nil && mode&create == 0 {
		return member{}, false, nil
	}
	if e != nil && e.flags&isProperty != 0 && mode&raw == 0 {
		if m := o.memberAt(e); m.value.property() != nil {
			return m, true, nil
		}
	}
	if e != nil && o.kind == dictionaryObject {
		o.dictionary().overwrite(e, v, propertyFlag(v))
	} else {
		o.put(name, v, 0)
	}
	return member{}, true, nil
}

func propertyFlag(v Value) memberFlags {
	if v.property() != nil {
		return isProperty
	}
	return 0
}

// put makes v the value of one of o's own members.
func (o *Object) put(name Name, v Value, flags memberFlags) {
	flags |= propertyFlag(v)
	if o.kind == dictionaryObject {
		o.dictionary().put(name, v, flags)
		return
	}
	e := o.shape.find(name)
	switch code := v.direct(); {
	case e != nil && e.flags&inSlot != 0:
		o.store(&o.slots[e.slot()], v)
		if e.flags&isProperty != flags&isProperty {
			o.edit().find(name).flags ^= isProperty
		}
		return
	case o.kind == classObject && code != nil && code.isCode():
		o.edit().define(name, v, flags)
		return
	}
	var next *shape
	if flags == 0 {
		next = o.shape.withField(name)
	}
	if next != nil {
		o.shape = next
	} else {
		o.edit().defineSlot(name, flags)
	}
	o.appendSlot(v)
	if name.is(nameFinalize) {
		o.track()
	}
}

func (o *Object) appendSlot(v Value) {
	o.slots = append(o.slots, v)
	if v.isCounted() {
		o.adopt(v)
	}
}

// store overwrites one of o's slots or elements.
func (o *Object) store(place *Value, v Value) {
	old := *place
	*place = v
	if v.isCounted() {
		o.adopt(v)
	}
	if old.isCounted() {
		o.disown(old)
	}
}

// DeleteName is Delete with a prepared name.
func (o *Object) DeleteName(name Name) bool {
	if o.kind == dictionaryObject {
		return o.dictionary().delete(name)
	}
	if o.shape.find(name) == nil {
		return false
	}
	s := o.edit()
	i := s.table.find(name)
	gone := s.table.entries[i]
	s.table.remove(i)
	s.count--
	if gone.flags&inSlot != 0 {
		o.store(&o.slots[gone.slot()], Value{})
		o.reclaimSlots()
	}
	return true
}

// reclaimSlots renumbers the slots of a private shape once most are unused.
func (o *Object) reclaimSlots() {
	s := o.shape
	if s.slotCount <= 2*s.count+smallTable {
		return
	}
	var slots []Value
	for i := range s.entries() {
		if e := &s.table.entries[i]; e.flags&inSlot != 0 {
			slots = append(slots, o.slots[e.slot()])
			e.value = Int(len(slots) - 1)
		}
	}
	o.slots, s.slotCount = slots, len(slots)
}

// askMissing offers an access to o's missing method, which passes the value
// through a property.
func (o *Object) askMissing(isSet bool, name Name, v Value) (result Value, handled bool, err error) {
	if o.flags&inMissing != 0 || o.own(nameMissing) == nil {
		return Value{}, false, nil
	}
	o.flags |= inMissing
	defer func() { o.flags &^= inMissing }()
	vm := o.VM()
	box := vm.NewProperty(
		func(*Call) (Value, error) { return v, nil },
		func(c *Call) error { v = c.Arg(0); return nil })
	answer, err := o.CallName(nameMissing, Bool(isSet), name.key, box)
	return v, err == nil && answer.Truth(), err
}

// read returns a member's value, calling its getter if it is a property.
func (vm *VM) read(m member, through *Object) (Value, error) {
	p := m.value.property()
	switch {
	case p == nil:
		return m.escape(), nil
	case p.getter == nil:
		return Value{}, errWriteOnly
	default:
		return vm.invoke(&p.getter.Object, m.this(through), nil)
	}
}

// write calls the setter of a member that is a property.
func (vm *VM) write(m member, through *Object, v Value) error {
	setter := m.value.property().setter
	if setter == nil {
		return ErrReadOnly
	}
	_, err := vm.invoke(&setter.Object, m.this(through), []Value{v})
	return err
}

// callable returns what calling a member calls, and on what.
func (vm *VM) callable(m member, through *Object) (callee, this *Object, err error) {
	if m.value.property() != nil {
		v, err := vm.read(m, through)
		if err != nil {
			return nil, nil, err
		}
		m = member{value: v}
	}
	if callee = m.value.Object(); callee == nil {
		return nil, nil, conversionError(m.value, "a function")
	}
	return callee, m.this(through), nil
}
