package script

import "github.com/krkr/krkr/script/internal/syntax"

// detour does the common cases that are too long for VM.run, and reports
// whether one applied. None of them fails or runs a script.
func (vm *VM) detour(f *frame, r registers, in *instr) bool {
	switch in.op {
	case opAdd:
		return vm.joinInto(r.at(in.a), *r.at(in.b), *r.at(in.c))
	case opAddInt:
		return vm.joinInto(r.at(in.a), *r.at(in.b), integer(int64(in.n)))
	case opUnary:
		return unaryInto(r.at(in.a), in.operator(), *r.at(in.b))
	case opGetIndex:
		return vm.getIndexInto(r.at(in.a), *r.at(in.b), *r.at(in.c))
	case opSetIndex:
		return vm.setIndexTo(r.at(in.b).direct(), *r.at(in.c), *r.at(in.a))
	case opGetEntry:
		if o, ok := r.at(in.b).shaped(vm.dictionaryShape); ok {
			return readEntry(r.at(in.a), o.dictionary().hint(in.site))
		}
	case opGetThisEntry:
		if f.this.shape == vm.dictionaryShape {
			return readEntry(r.at(in.a), f.this.dictionary().hint(in.site))
		}
	case opSetEntry:
		if o, ok := r.at(in.b).shaped(vm.dictionaryShape); ok {
			return o.dictionary().write(o.dictionary().hint(in.site), in.site.name, *r.at(in.a))
		}
	case opAddThisSlot:
		if v := *r.at(in.a); f.this.shape == in.site.shape && v.property() == nil {
			f.this.shape = in.site.other
			f.this.appendSlot(v)
			return true
		}
	}
	if in.site != nil && in.site.next != nil && in.recall(vm.subject(f, r, in)) {
		f.pc = in.plus(-instrSize)
		return true
	}
	return false
}

func (vm *VM) joinInto(result *Value, x, y Value) bool {
	if !x.isString() && !y.isString() {
		return false
	}
	joined, err := vm.join(x, y)
	if err == nil {
		*result = joined
	}
	return err == nil
}

func unaryInto(result *Value, op syntax.Op, x Value) bool {
	v, err := unary(op, x)
	if err == nil {
		*result = v
	}
	return err == nil
}

// readEntry is given a dictionary's entry, or nil if it has none.
func readEntry(result *Value, e *entry) bool {
	switch {
	case e == nil:
		*result = Value{}
	case e.flags&isProperty == 0:
		*result = e.value
	default:
		return false
	}
	return true
}

// write assigns to name, whose entry is e or nil, unless a property is involved.
func (d *dictionary) write(e *entry, name Name, v Value) bool {
	switch {
	case v.property() != nil || e != nil && e.flags&isProperty != 0:
		return false
	case e == nil:
		d.insert(name, v, 0)
	default:
		d.store(&e.value, v)
	}
	return true
}

// lookupName returns the name that a string or an integer spells. An integer's
// is good only for a search.
func (vm *VM) lookupName(key Value) (Name, bool) {
	if key.isInt() {
		key = vm.spell(int64(int32(key.n)))
	} else if !key.isString() || key.length() == 0 {
		return Name{}, false
	}
	return Name{key, key.hash()}, true
}

func (vm *VM) getIndexInto(result *Value, from, key Value) bool {
	switch o := from.direct(); {
	case o == nil:
		if from.isString() && key.isInt() && key.n < uint64(from.length()) {
			*result = from.Slice(int(key.n), int(key.n)+1)
			return true
		}
	case o.shape == vm.dictionaryShape:
		name, ok := vm.lookupName(key)
		return ok && readEntry(result, o.dictionary().entry(name))
	case o.kind == arrayObject && o.Valid() && key.isInt() && int(int32(key.n)) >= o.array().Len():
		*result = Value{}
		return true
	}
	return false
}

func (vm *VM) setIndexTo(o *Object, key, v Value) bool {
	switch {
	case o == nil:
	case o.shape == vm.dictionaryShape:
		if name, ok := vm.lookupName(key); ok {
			e := o.dictionary().entry(name)
			return (e != nil || key.isString()) && o.dictionary().write(e, name, v)
		}
	case o.kind == arrayObject && o.Valid() && key.isInt() && key.n == uint64(o.array().Len()):
		return o.array().Append(v) == nil
	}
	return false
}

// indexed returns o[key] if that is an element or a dictionary's entry, and otherwise void.
func (vm *VM) indexed(o *Object, key Value) (v Value) {
	if o.shape == vm.dictionaryShape {
		vm.getIndexInto(&v, o.self(), key)
	} else if o.kind == arrayObject && key.isInt() && key.n < uint64(o.array().Len()) {
		v = o.array().items[key.n]
	}
	return v
}
