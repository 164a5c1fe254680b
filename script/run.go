package script

import (
	"unsafe"

	"github.com/krkr/krkr/script/internal/compiler"
)

// registers is the address of a call's first register.
type registers struct{ p unsafe.Pointer }

func (r registers) at(offset int32) *Value { return (*Value)(unsafe.Add(r.p, offset)) }

// setInt seldom writes the pointer, and so seldom meets the write barrier.
func (v *Value) setInt(i int64) {
	if v.n = uint64(i); !v.isInt() {
		v.p = unsafe.Pointer(&integerTag)
	}
}

func (v *Value) setReal(f float64) {
	if *(*float64)(unsafe.Pointer(&v.n)) = f; !v.isReal() {
		v.p = unsafe.Pointer(&realTag)
	}
}

func (v Value) isNumber() bool { return v.isReal() || v.isInt() }

// isReference reports whether v is null or points straight at an object.
func (v Value) isReference() bool { return v.IsNull() || v.direct() != nil }

// slot returns a slot that the object's shape is known to have.
func (o *Object) slot(i int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(o.slots)), i*valueSize))
}

// selfOr is contextOr for a value that points straight at an object.
func (v *Value) selfOr(fallback *Object) *Object {
	if v.n == boundToSelf {
		return (*Object)(v.p)
	}
	return fallback
}

// shaped returns the object that v points straight at if it has the shape s.
func (v *Value) shaped(s *shape) (*Object, bool) {
	return (*Object)(v.p), v.p != nil && *(*Kind)(v.p) == tagObject && (*Object)(v.p).shape == s
}

// run executes until the frame marked returnsToGo ends, or its thread yields.
//
// Each case is a shortcut. It continues if it applies, and otherwise falls out
// of the switch to VM.detour and then VM.step, which can do everything. It is one
// function because a Go call costs as much as an instruction.
//
//nolint:gocyclo,gocognit,cyclop,funlen,maintidx // see above
func (vm *VM) run() error {
	var (
		fn     *function // what is being called,
		this   *Object   // on what,
		result int32     // and the register for its value
		place  *Value    // what is being assigned, in this
		value  Value
		err    error
	)
resume:
	f := vm.frame
	r := registers{vm.pointer(f.base)}
	for in := f.pc.plus(instrSize); ; in = in.plus(instrSize) {
		switch in.op {
		case opMove:
			*r.at(in.a) = *r.at(in.b)
			continue
		case opLoadVoid:
			*r.at(in.a) = Value{}
			continue
		case opLoadInt:
			r.at(in.a).setInt(int64(in.n))
			continue
		case opLoadConst:
			*r.at(in.a) = in.site.value
			continue
		case opLoadThis:
			*r.at(in.a) = f.this.self()
			continue
		case opLoadGlobal:
			*r.at(in.a) = vm.global.unbound()
			continue

		case opAdd:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				r.at(in.a).setInt(x.int() + y.int())
				continue
			} else if x.isNumber() && y.isNumber() {
				r.at(in.a).setReal(x.float() + y.float())
				continue
			}
		case opSub:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				r.at(in.a).setInt(x.int() - y.int())
				continue
			} else if x.isNumber() && y.isNumber() {
				r.at(in.a).setReal(x.float() - y.float())
				continue
			}
		case opMul:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				r.at(in.a).setInt(x.int() * y.int())
				continue
			} else if x.isNumber() && y.isNumber() {
				r.at(in.a).setReal(x.float() * y.float())
				continue
			}
		case opDiv:
			if x, y := r.at(in.b), r.at(in.c); x.isNumber() && y.isNumber() {
				r.at(in.a).setReal(x.float() / y.float())
				continue
			}
		case opIntDiv:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() && y.int() > 0 {
				r.at(in.a).setInt(x.int() / y.int())
				continue
			}
		case opMod:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() && y.int() > 0 {
				r.at(in.a).setInt(x.int() % y.int())
				continue
			}
		case opAnd:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				r.at(in.a).setInt(x.int() & y.int())
				continue
			}
		case opOr:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				r.at(in.a).setInt(x.int() | y.int())
				continue
			}
		case opXor:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				r.at(in.a).setInt(x.int() ^ y.int())
				continue
			}
		case opShl:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				r.at(in.a).setInt(x.int() << (y.n & shiftMask))
				continue
			}
		case opShr:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				r.at(in.a).setInt(x.int() >> (y.n & shiftMask))
				continue
			}
		case opShrUnsigned:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				r.at(in.a).setInt(int64(x.n >> (y.n & shiftMask)))
				continue
			}
		case opAddInt:
			if x := r.at(in.b); x.isInt() {
				r.at(in.a).setInt(x.int() + int64(in.n))
				continue
			} else if x.isReal() {
				r.at(in.a).setReal(x.real() + float64(in.n))
				continue
			}
		case opSubInt:
			if x := r.at(in.b); x.isInt() {
				r.at(in.a).setInt(x.int() - int64(in.n))
				continue
			} else if x.isReal() {
				r.at(in.a).setReal(x.real() - float64(in.n))
				continue
			}
		case opMulInt:
			if x := r.at(in.b); x.isInt() {
				r.at(in.a).setInt(x.int() * int64(in.n))
				continue
			} else if x.isReal() {
				r.at(in.a).setReal(x.real() * float64(in.n))
				continue
			}
		case opDivInt:
			if x := r.at(in.b); x.isNumber() {
				r.at(in.a).setReal(x.float() / float64(in.n))
				continue
			}
		case opIntDivInt:
			if x := r.at(in.b); x.isInt() && in.n > 0 {
				r.at(in.a).setInt(x.int() / int64(in.n))
				continue
			}
		case opModInt:
			if x := r.at(in.b); x.isInt() && in.n > 0 {
				r.at(in.a).setInt(x.int() % int64(in.n))
				continue
			}
		case opAndInt:
			if x := r.at(in.b); x.isInt() {
				r.at(in.a).setInt(x.int() & int64(in.n))
				continue
			}
		case opOrInt:
			if x := r.at(in.b); x.isInt() {
				r.at(in.a).setInt(x.int() | int64(in.n))
				continue
			}
		case opXorInt:
			if x := r.at(in.b); x.isInt() {
				r.at(in.a).setInt(x.int() ^ int64(in.n))
				continue
			}
		case opShrUnsignedInt:
			if x := r.at(in.b); x.isInt() {
				r.at(in.a).setInt(int64(x.n >> (in.n & shiftMask)))
				continue
			}
		case opShlInt:
			if x := r.at(in.b); x.isInt() {
				r.at(in.a).setInt(x.int() << (in.n & shiftMask))
				continue
			}
		case opShrInt:
			if x := r.at(in.b); x.isInt() {
				r.at(in.a).setInt(x.int() >> (in.n & shiftMask))
				continue
			}

		case opJump:
			goto jump
		case opJumpIf:
			if x := r.at(in.b); x.isInt() {
				if (x.n != 0) == in.has(compiler.Expected) {
					goto jump
				}
				continue
			} else if x.IsVoid() || x.isCounted() {
				if x.IsVoid() != in.has(compiler.Expected) {
					goto jump
				}
				continue
			}
		case opJumpVoid:
			if r.at(in.b).IsVoid() == in.has(compiler.Expected) {
				goto jump
			}
			continue
		case opJumpLess:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				if (x.int() < y.int()) == in.has(compiler.Expected) {
					goto jump
				}
				continue
			} else if x.isNumber() && y.isNumber() {
				if (x.float() < y.float()) == in.has(compiler.Expected) {
					goto jump
				}
				continue
			}
		case opJumpLessInt:
			if x := r.at(in.b); x.isInt() {
				if (x.int() < int64(in.n)) == in.has(compiler.Expected) {
					goto jump
				}
				continue
			}
		case opJumpMoreInt:
			if x := r.at(in.b); x.isInt() {
				if (x.int() > int64(in.n)) == in.has(compiler.Expected) {
					goto jump
				}
				continue
			}
		case opJumpEqual:
			if x, y := r.at(in.b), r.at(in.c); x.isInt() && y.isInt() {
				if (x.n == y.n) == in.has(compiler.Expected) {
					goto jump
				}
				continue
			} else if x.isReference() && y.isReference() && (x.p != y.p || x.n == y.n) {
				if (x.p == y.p) == in.has(compiler.Expected) {
					goto jump
				}
				continue
			}
		case opJumpEqualInt:
			if x := r.at(in.b); x.isInt() {
				if (x.int() == int64(in.n)) == in.has(compiler.Expected) {
					goto jump
				}
				continue
			}
		case opJumpEqualText:
			if x, k := r.at(in.b), &in.site.value; x.isString() && x.p == k.p && x.n == k.n {
				if in.has(compiler.Expected) {
					goto jump
				}
				continue
			} else if x.isString() && (x.length() != k.length() || x.length() > 0 && x.firstUnit() != k.firstUnit()) {
				if !in.has(compiler.Expected) {
					goto jump
				}
				continue
			}

		case opGetIndex:
			if o, key := r.at(in.b).direct(), r.at(in.c); o != nil && o.kind == arrayObject && key.isInt() {
				if items := o.array().items; key.n < uint64(len(items)) && o.flags&heldProperty == 0 {
					*r.at(in.a) = items[key.n]
					continue
				}
			}
		case opSetIndex:
			if o, key := r.at(in.b).direct(), r.at(in.c); o != nil && o.kind == arrayObject && key.isInt() {
				if items := o.array().items; key.n < uint64(len(items)) && o.flags&heldProperty == 0 {
					this, place = o, &items[key.n]
					goto assign
				}
			}

		case opGetThisSlot:
			if s := in.site; f.this.shape == s.shape {
				*r.at(in.a) = *f.this.slot(s.slot)
				continue
			}
		case opGetGlobalSlot:
			if s := in.site; f.this.shape == s.shape && vm.global.shape == s.other {
				*r.at(in.a) = *vm.global.slot(s.slot)
				continue
			}
		case opGetSuperSlot:
			if s := in.site; vm.global.shape == s.other {
				*r.at(in.a) = *vm.global.slot(s.slot)
				continue
			}
		case opGetSlot:
			if o, ok := r.at(in.b).shaped(in.site.shape); ok {
				*r.at(in.a) = *o.slot(in.site.slot)
				continue
			}
		case opGetEntry:
			if o, ok := r.at(in.b).shaped(in.site.shape); ok {
				if e := o.dictionary().hinted(in.site); e != nil {
					*r.at(in.a) = e.value
					continue
				}
			}
		case opGetCount:
			if o, ok := r.at(in.b).shaped(in.site.shape); ok && o.kind == arrayObject {
				r.at(in.a).setInt(int64(len(o.array().items)))
				continue
			}
		case opGetLength:
			if x := r.at(in.b); x.isString() {
				r.at(in.a).setInt(int64(x.length()))
				continue
			}

		case opSetThisSlot:
			if this = f.this; this.shape == in.site.shape {
				place = this.slot(in.site.slot)
				goto assign
			}
		case opSetGlobalSlot:
			if s := in.site; f.this.shape == s.shape && vm.global.shape == s.other {
				this, place = vm.global, vm.global.slot(s.slot)
				goto assign
			}
		case opSetSlot:
			if o, ok := r.at(in.b).shaped(in.site.shape); ok {
				this, place = o, o.slot(in.site.slot)
				goto assign
			}
		case opSetEntry:
			if o, ok := r.at(in.b).shaped(in.site.shape); ok {
				if e := o.dictionary().hinted(in.site); e != nil {
					this, place = o, &e.value
					goto assign
				}
			}
		case opAddThisSlot:
			if o, v := f.this, r.at(in.a); o.shape == in.site.shape && len(o.slots) < cap(o.slots) && !v.isCounted() {
				o.shape, o.slots = in.site.other, o.slots[:len(o.slots)+1]
				*o.slot(len(o.slots) - 1) = *v
				continue
			}
		case opSetThisProperty:
			if this = f.this; this.shape == in.site.shape {
				*r.at(in.c), fn, result = *r.at(in.a), in.site.fn, in.c
				goto call
			}
		case opSetProperty:
			if o, ok := r.at(in.b).shaped(in.site.shape); ok {
				*r.at(in.c), fn, this, result = *r.at(in.a), in.site.fn, o, in.c
				goto call
			}

		case opCallThisMethod:
			if this = f.this; this.shape == in.site.shape {
				fn, result = in.site.fn, in.a
				goto call
			}
		case opCallMethod:
			if o, ok := r.at(in.b).shaped(in.site.shape); ok {
				fn, this, result = in.site.fn, o, in.a
				goto call
			}
		case opCallClassMethod:
			if x, s := r.at(in.b), in.site; x.n != boundToSelf && s.epoch == vm.classEpoch {
				if _, ok := x.shaped(s.shape); ok {
					fn, this, result = s.fn, f.this, in.a
					goto call
				}
			}
		case opCallStringMethod:
			if x := r.at(in.b); x.isString() {
				vm.receiver, fn, this, result = *x, in.site.fn, f.this, in.a
				goto call
			}
		case opCallThisSlot:
			if s := in.site; f.this.shape == s.shape {
				value, this = *f.this.slot(s.slot), f.this
				goto callValue
			}
		case opCallGlobalSlot:
			if s := in.site; f.this.shape == s.shape && vm.global.shape == s.other {
				value, this = *vm.global.slot(s.slot), f.this
				goto callValue
			}
		case opCallValue:
			value, this = *r.at(in.b), f.this
			goto callValue
		case opCallSlot:
			if o, ok := r.at(in.b).shaped(in.site.shape); ok {
				value, this = *o.slot(in.site.slot), r.at(in.b).selfOr(f.this)
				goto callValue
			}
		case opCallEntry:
			if o, ok := r.at(in.b).shaped(in.site.shape); ok {
				if e := o.dictionary().hinted(in.site); e != nil {
					value, this = e.value, r.at(in.b).selfOr(f.this)
					goto callValue
				}
			}
		case opCallIndex:
			if o := r.at(in.b).direct(); o != nil && r.at(in.b).n == boundToSelf {
				value, this = vm.indexed(o, *r.at(in.b + int32(valueSize))), o
				r = registers{vm.pointer(f.base)} // cheaper than keeping it across the call
				goto callValue
			}
		case opCallOn:
			if o, on := r.at(in.b).direct(), r.at(in.b+int32(valueSize)).direct(); o != nil && o.kind == functionObject && on != nil {
				fn, this, result = o.function(), on, in.a
				goto call
			}

		case opReturn:
			if f.flags == 0 {
				*vm.at(f.result) = *r.at(in.b)
				goto leave
			}
			if f.flags == returnsToGo {
				*vm.at(f.result), vm.frame = *r.at(in.b), f.prev
				return nil
			}
		case opReturnVoid:
			if f.flags == 0 {
				*vm.at(f.result) = Value{}
				goto leave
			}
		}

	general:
		f.pc, vm.frame = in, f
		if err = nil; !vm.detour(f, r, in) {
			err = vm.step(f, in)
		}
		goto stopped

	jump:
		if vm.interrupt.Load() != nil {
			goto interrupted
		}
		in = in.plus(int(in.arg))
		continue

	assign:
		if v := r.at(in.a); v.isInt() && place.isInt() {
			place.n = v.n
			continue
		} else if !v.isCounted() && !place.isCounted() {
			*place = *v
			continue
		} else if v.property() != nil {
			goto general
		}
		f.pc, vm.frame, err = in, f, nil
		this.store(place, *r.at(in.a))
		goto stopped

	callValue:
		if value.tag() == tagBinding {
			fn, this = (*binding)(value.p).object.function(), (*binding)(value.p).this
		} else if value.tag() == tagObject && value.n != boundToSelf {
			fn = (*function)(value.p)
		} else {
			goto general
		}
		if result = in.a; fn.kind != functionObject || !fn.plain {
			goto general
		}

	call:
		f.pc = in
		if callee, base := f.next, f.base+int(in.c); fn.plain && callee != nil && base+fn.size < len(vm.stack)*valueSize {
			if vm.interrupt.Load() != nil {
				goto interrupted
			}
			callee.base, callee.result, callee.flags, callee.kept = base, f.base+int(result), 0, 0
			callee.fn, callee.this = fn, this
			r = registers{unsafe.Pointer(r.at(in.c))}
			for absent := in.n * int32(valueSize); int(absent) < fn.params; absent += int32(valueSize) {
				*r.at(absent) = Value{}
			}
			f, in = callee, fn.start
			continue
		}
		if fn.native == nil {
			goto general
		}
		vm.frame = f
		err = vm.callNativeInPlace(fn, this, in, result)
		goto stopped

	leave:
		f = f.prev
		r, in = registers{vm.pointer(f.base)}, f.pc
		continue

	interrupted:
		f.pc, vm.frame, err = in, f, vm.Interrupted()

	stopped:
		if err != nil || len(vm.suspects) > 0 {
			if done, err := vm.recover(err); done {
				return err
			}
		}
		goto resume
	}
}
