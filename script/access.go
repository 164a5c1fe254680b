package script

import (
	"errors"
	"strconv"
	"strings"

	"github.com/krkr/krkr/script/internal/compiler"
)

var (
	nameLength        = NewName("length")
	errNotProperty    = errors.New("* needs a property object")
	errPrimitiveWrite = errors.New("strings and octets cannot be changed")
)

// stepAccess does the instructions that read, write and delete members.
func (vm *VM) stepAccess(f *frame, in *instr) error {
	switch in.general {
	case compiler.GetName, compiler.GetGlobal:
		m, err := vm.resolve(f, in)
		if err != nil {
			return err
		}
		return vm.load(in, m, f.this)
	case compiler.GetThis:
		return vm.get(in, f.this.self(), in.site.name)
	case compiler.GetMember:
		return vm.get(in, *vm.reg(in.b), in.site.name)
	case compiler.GetIndex:
		return vm.getIndex(in, *vm.reg(in.b), *vm.reg(in.c))
	case compiler.SetName:
		return vm.setName(f, in)
	case compiler.SetThis:
		return vm.setMember(in, f.this.self(), in.site.name)
	case compiler.SetMember:
		return vm.setMember(in, *vm.reg(in.b), in.site.name)
	case compiler.SetIndex:
		return vm.setIndex(in, *vm.reg(in.b), *vm.reg(in.c))
	case compiler.DeleteName:
		vm.set(in.a, Bool(f.this.DeleteName(in.site.name) || vm.global.DeleteName(in.site.name)))
		return nil
	case compiler.DeleteIndex:
		return vm.deliver(in)(deleteIndex(*vm.reg(in.b), *vm.reg(in.c)))
	}
	m := member{value: *vm.reg(in.b)}
	switch {
	case m.value.property() == nil:
		return errNotProperty
	case in.general == compiler.GetProperty:
		return vm.load(in, m, f.this)
	default:
		return vm.callSetter(in, m, f.this)
	}
}

// find is Object.lookup, and teaches a named instruction what it finds.
func (in *instr) find(o *Object, name Name) (m member, found bool, err error) {
	e := o.own(name)
	if in.site != nil {
		in.learnRead(o, e)
	}
	switch {
	case e != nil:
		return o.memberAt(e), true, nil
	case o.kind != classObject || o.shape.uncacheable:
		return o.lookupElsewhere(name)
	}
	base, err := o.class().inherit(name, 0)
	if base == nil {
		return member{}, false, err
	}
	if e = base.own(name); in.site != nil && base.kind == classObject {
		in.learnShared(o, e)
	}
	return base.memberAt(e), true, nil
}

// resolve finds a bare name. With a dictionary as this, only calls reach global.
func (vm *VM) resolve(f *frame, in *instr) (member, error) {
	name := in.site.name
	if in.general != compiler.GetGlobal {
		m, found, err := in.find(f.this, name)
		if found || err != nil || f.this.kind == dictionaryObject && in.general == compiler.GetName {
			return m, err
		}
	}
	if e := vm.global.own(name); e != nil {
		in.learnGlobal(f.this, vm.global, e)
		return vm.global.memberAt(e), nil
	}
	m, found, err := vm.global.lookupElsewhere(name)
	if !found && err == nil {
		err = noMember(name)
	}
	return m, err
}

// load completes a read: it gives register a the member's value, or starts the
// getter that will.
func (vm *VM) load(in *instr, m member, through *Object) error {
	p := m.value.property()
	switch {
	case in.has(compiler.Probe):
		v, err := vm.read(m, through)
		return vm.deliver(in)(typeNames[v.Kind()], err)
	case p == nil || in.has(compiler.Raw):
		vm.set(in.a, m.escape())
		return nil
	case p.getter == nil:
		return errWriteOnly
	default:
		return vm.start(&p.getter.Object, m.this(through), nil, vm.top(), vm.frame.base+int(in.a), false)
	}
}

func (vm *VM) callSetter(in *instr, m member, through *Object) error {
	setter := m.value.property().setter
	if setter == nil {
		return ErrReadOnly
	}
	return vm.start(&setter.Object, m.this(through), vm.values(vm.frame.base+int(in.a), 1), vm.top(), vm.top(), true)
}

// absent completes a read of a member that is void by being absent.
func (vm *VM) absent(in *instr) error {
	if in.has(compiler.Probe) {
		vm.set(in.a, undefinedType)
	} else {
		vm.set(in.a, Value{})
	}
	return nil
}

func (v Value) isText() bool { return v.tag() == KindString || v.tag() == KindOctet }

// notAnObject is the error for a member of something that has none.
func notAnObject(v Value, name Name) error {
	return errors.New("cannot use member " + strconv.Quote(name.String()) + " of " + v.describe())
}

func (vm *VM) get(in *instr, from Value, name Name) error {
	o := from.Object()
	if o == nil {
		if !from.isText() {
			return notAnObject(from, name)
		} else if !name.is(nameLength) {
			return noMember(name)
		} else if in.site != nil && !in.has(unusual) {
			in.learn(vm.stringShape, opGeneral, opGetLength)
		}
		return vm.load(in, member{value: Int(from.length())}, nil)
	}
	m, found, err := in.find(o, name)
	switch {
	case err != nil:
		return err
	case found:
		return vm.load(in, m, from.contextOr(vm.frame.this))
	case o.kind == dictionaryObject || in.has(compiler.Probe):
		return vm.absent(in)
	default:
		return noMember(name)
	}
}

// index returns the position that a key stands for, if it is a number or spells one.
func (v Value) index() (int, bool) {
	if v.isNumber() {
		return int(int32(v.truncate())), true
	}
	if !v.isString() || v.length() == 0 || v.At(0) > '9' {
		return 0, false
	}
	whole, fraction, _ := strings.Cut(strings.TrimSpace(v.String()), ".")
	i, err := strconv.ParseInt(whole, 10, 32)
	return int(i), err == nil && strings.Trim(fraction, "0123456789") == ""
}

// element returns the position that key stands for in o, counted from the end
// if it is negative. It may be out of range.
func (o *Object) element(key Value) (int, bool) {
	if o == nil || o.kind != arrayObject || !o.Valid() {
		return 0, false
	}
	i, ok := key.index()
	if i < 0 {
		i += o.array().Len()
	}
	return i, ok
}

func (vm *VM) getIndex(in *instr, from, key Value) error {
	o := from.Object()
	if i, ok := o.element(key); ok {
		if i < 0 || i >= o.array().Len() {
			return vm.absent(in)
		}
		return vm.load(in, member{value: o.array().items[i]}, o)
	}
	if from.isText() {
		if i, ok := key.index(); ok || key.IsVoid() {
			v, err := from.unitAt(i)
			if err != nil {
				return err
			}
			return vm.load(in, member{value: v}, nil)
		}
	}
	name, err := key.ToName()
	if err != nil {
		return err
	}
	return vm.get(in, from, name)
}

// unitAt is v[i] for a string or an octet.
func (v Value) unitAt(i int) (Value, error) {
	switch {
	case v.isString() && i >= 0 && i <= v.length():
		return v.Slice(i, min(i+1, v.length())), nil
	case i >= 0 && i < v.length():
		return Int(v.At(i)), nil
	default:
		return Value{}, ErrOutOfRange
	}
}

// assignIn writes register a to a member of o, and reports whether it could.
func (vm *VM) assignIn(in *instr, o, through *Object, name Name, mode assignMode) (found bool, err error) {
	if in.has(compiler.Raw) {
		mode |= raw
	}
	e := o.own(name)
	if in.site != nil && (in.general != compiler.SetName || o == vm.frame.this) {
		in.learnWrite(o, e)
	}
	property, found, err := o.assign(e, name, *vm.reg(in.a), mode)
	if property.exists() {
		err = vm.callSetter(in, property, through)
	}
	return found, err
}

func (vm *VM) setName(f *frame, in *instr) error {
	var mode assignMode
	if f.this.kind == dictionaryObject && in.has(compiler.Update) {
		mode = create
	}
	found, err := vm.assignIn(in, f.this, f.this, in.site.name, mode)
	if !found && err == nil {
		in.learnGlobal(f.this, vm.global, vm.global.own(in.site.name))
		found, err = vm.assignIn(in, vm.global, f.this, in.site.name, 0)
	}
	if !found && err == nil {
		err = noMember(in.site.name)
	}
	return err
}

func (vm *VM) setMember(in *instr, target Value, name Name) error {
	o := target.Object()
	if target.isText() {
		return errPrimitiveWrite
	} else if o == nil {
		return notAnObject(target, name)
	}
	_, err := vm.assignIn(in, o, target.contextOr(vm.frame.this), name, create)
	return err
}

func (vm *VM) setIndex(in *instr, target, key Value) error {
	o := target.Object()
	i, isElement := o.element(key)
	if !isElement {
		name, err := key.ToName()
		if err != nil {
			return err
		}
		return vm.setMember(in, target, name)
	}
	a := o.array()
	if i < 0 {
		return ErrOutOfRange
	} else if i >= a.Len() {
		if err := a.Resize(int64(i) + 1); err != nil {
			return err
		}
	}
	if a.items[i].property() != nil && !in.has(compiler.Raw) {
		return vm.callSetter(in, member{value: a.items[i]}, o)
	}
	a.Set(i, *vm.reg(in.a))
	return nil
}

func deleteIndex(from, key Value) (Value, error) {
	o, err := from.ToObject()
	if err != nil {
		return Value{}, err
	}
	if i, ok := o.element(key); ok {
		inRange := i >= 0 && i < o.array().Len()
		if inRange {
			o.array().Delete(i, i+1)
		}
		return Bool(inRange), nil
	}
	name, err := key.ToName()
	return Bool(err == nil && o.DeleteName(name)), nil
}

// SetProperty is `*p = v`.
func (vm *VM) SetProperty(p, v Value) error {
	if p.property() == nil {
		return errNotProperty
	}
	return vm.write(member{value: p}, vm.global, v)
}
