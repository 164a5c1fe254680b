package script

import (
	"errors"
	"slices"

	"github.com/krkr/krkr/script/internal/compiler"
)

var (
	errNotFunction = errors.New("the object is not a function")
	errNotClass    = errors.New("new needs a class")
)

// stepCall does the instructions that call and construct.
func (vm *VM) stepCall(f *frame, in *instr) error {
	callee, this, err := vm.callee(f, in)
	if err != nil {
		return err
	}
	base, result := f.base+int(in.c), f.base+int(in.a)
	args := vm.values(base, int(in.n))
	switch {
	case in.has(compiler.Spreading):
		args = args[0].Object().array().items
	case in.has(compiler.Forward):
		args = vm.keptArguments(f)
	}
	var block Value
	if in.has(compiler.WithBlock) {
		// What declares no block parameter gets the block as its last argument.
		if block = *vm.at(base + int(in.n)*valueSize); !takesBlock(callee) {
			args, block = append(slices.Clip(args), block), Value{}
		}
	}
	if in.general == compiler.New {
		err = vm.construct(callee, args, base, result)
	} else {
		err = vm.start(callee, this, args, base, result, in.has(compiler.Discard))
	}
	if called := f.next; err == nil && !block.IsVoid() && vm.frame != f && called.fn.code.TakesBlock {
		*vm.at(called.base + called.fn.params) = block
	}
	return err
}

func takesBlock(callee *Object) bool {
	if callee.kind == classObject {
		e := callee.own(callee.class().constructor)
		if e == nil {
			return false
		}
		callee = callee.memberAt(e).value.Object()
	}
	return callee != nil && callee.kind == functionObject && callee.function().code != nil && callee.function().code.TakesBlock
}

// callee returns what a call instruction calls, and on what.
func (vm *VM) callee(f *frame, in *instr) (callee, this *Object, err error) {
	switch target := *vm.reg(in.b); in.general {
	case compiler.CallName:
		m, err := vm.resolve(f, in)
		if err != nil {
			return nil, nil, err
		}
		return vm.callable(m, f.this)
	case compiler.CallMember:
		return vm.method(in, target, in.site.name)
	case compiler.CallIndex:
		key := *vm.reg(in.b + int32(valueSize))
		if i, ok := target.Object().element(key); ok {
			if items := target.Object().array().items; i >= 0 && i < len(items) {
				return vm.callable(member{value: items[i]}, target.Object())
			}
			return nil, nil, ErrOutOfRange
		}
		name, err := key.ToName()
		if err != nil {
			return nil, nil, err
		}
		return vm.method(in, target, name)
	case compiler.CallOn:
		context := *vm.reg(in.b + int32(valueSize))
		if err := checkBinding(target, context); err != nil {
			return nil, nil, err
		}
		return vm.callable(member{target.Bind(nil), context.Object()}, f.this)
	default:
		return vm.callable(member{value: target}, f.this)
	}
}

func (vm *VM) method(in *instr, target Value, name Name) (callee, this *Object, err error) {
	if target.isText() {
		methods := &vm.stringMethods
		if !target.isString() {
			methods = &vm.octetMethods
		}
		i := methods.find(name)
		if i < 0 {
			return nil, nil, noMember(name)
		}
		vm.receiver, callee = target, methods.entries[i].value.Object()
		if in.site != nil && target.isString() && !in.has(unusual) {
			in.learn(vm.stringShape, opGeneral, opCallStringMethod).fn = callee.function()
		}
		return callee, vm.frame.this, nil
	}
	o := target.Object()
	if o == nil {
		return nil, nil, notAnObject(target, name)
	}
	m, found, err := in.find(o, name)
	if err != nil {
		return nil, nil, err
	} else if !found {
		return nil, nil, noMember(name)
	}
	return vm.callable(m, target.contextOr(vm.frame.this))
}

// start begins a call whose value goes to result. Script code gets a frame,
// with registers from base up; a native has finished on return.
func (vm *VM) start(callee, this *Object, args []Value, base, result int, discarded bool) error {
	if err := vm.Interrupted(); err != nil {
		return err
	}
	var v Value
	switch {
	case !callee.Valid():
		return ErrInvalidated
	case callee.kind == functionObject && callee.function().code != nil:
		return vm.push(callee.function(), this, args, base, result)
	case callee.kind == blockObject:
		return vm.pushBlock(callee.block(), args, base, result)
	case callee.kind == classObject && callee.class().body != nil:
		return vm.push(callee.class().body, this, nil, base, result)
	case callee.kind == classObject:
		if !this.Valid() {
			return ErrInvalidated
		}
		callee.class().initialise(this)
	case callee.kind == functionObject:
		var err error
		if v, err = vm.callHolding(callee.function(), this, args, discarded); err != nil {
			return vm.noteYield(err, result)
		}
	default:
		return errNotFunction
	}
	*vm.at(result) = v
	return nil
}

// callHolding calls a native with a this and arguments that no register need hold.
func (vm *VM) callHolding(fn *function, this *Object, args []Value, discarded bool) (Value, error) {
	held := len(vm.held)
	vm.held = append(append(vm.held, args...), this.self())
	for _, v := range vm.held[held:] {
		v.Retain()
	}
	v, err := vm.callNative(fn, this, vm.held[held:len(vm.held)-1:len(vm.held)-1], discarded)
	vm.letGo(held)
	return v, err
}

// callNativeInPlace calls a native with the instruction's registers.
func (vm *VM) callNativeInPlace(fn *function, this *Object, in *instr, result int32) error {
	args := vm.values(vm.frame.base+int(in.c), int(in.n))
	if fn.unary != nil && len(args) > 0 && args[0].isNumber() {
		vm.reg(result).setReal(fn.unary(args[0].float()))
		return nil
	}
	v, err := vm.callNative(fn, this, args, in.has(compiler.Discard))
	if err != nil {
		return vm.noteYield(err, vm.frame.base+int(result))
	}
	vm.set(result, v)
	return nil
}

// construct is start for new.
func (vm *VM) construct(callee *Object, args []Value, base, result int) error {
	if callee.kind != classObject {
		return errNotClass
	}
	c := callee.class()
	m, hasConstructor, err := c.lookup(c.constructor)
	constructor := m.value.Object()
	var o *Object
	switch {
	case err != nil:
		return err
	case c == vm.arrayClass && len(args) == 0:
		o = vm.newArray(nil)
	case c == vm.dictionaryClass:
		o = vm.newDictionary(0)
	case c.body != nil && !hasConstructor:
		return vm.pushConstructor(c.body, c.allocate(), nil, base, result)
	case c.body != nil && constructor != nil && constructor.kind == functionObject && constructor.function().code != nil:
		// The body runs first, on top of the constructor's frame.
		caller, o := vm.frame, c.allocate()
		if err = vm.pushConstructor(constructor.function(), o, args, base, result); err == nil {
			if err = vm.push(c.body, o, nil, vm.top(), vm.top()); err != nil {
				vm.frame = caller
			}
		}
		return err
	default:
		o = vm.hold(c.allocate().self()).Object()
		if _, err = vm.invoke(callee, o, nil); err == nil && hasConstructor {
			if constructor, _, err = vm.callable(m, o); err == nil {
				_, err = vm.invoke(constructor, o, args)
			}
		}
	}
	if err == nil {
		*vm.at(result) = o.self()
	}
	return err
}

func (vm *VM) pushConstructor(fn *function, o *Object, args []Value, base, result int) error {
	err := vm.push(fn, o, args, base, result)
	if err == nil {
		vm.frame.flags = constructs
	}
	return err
}

// New is `new class(args)`.
func (vm *VM) New(class Value, args ...Value) (Value, error) {
	callee, err := class.ToObject()
	if err != nil {
		return Value{}, err
	}
	return vm.fromGo(func(top int) error { return vm.construct(callee, args, top, top) })
}

// invoke calls something from Go, and holds its value.
func (vm *VM) invoke(callee, this *Object, args []Value) (Value, error) {
	return vm.fromGo(func(top int) error { return vm.start(callee, this, args, top, top, false) })
}

// fromGo runs to its end the call that begin starts at the top of the stack.
func (vm *VM) fromGo(begin func(top int) error) (Value, error) {
	caller, top := vm.frame, vm.top()
	if vm.goDepth >= maxNativeDepth {
		return Value{}, errStackOverflow
	}
	vm.goDepth++
	err := begin(top)
	if err == nil && vm.frame != caller {
		caller.next.flags |= returnsToGo
		err = vm.run()
	}
	var v Value
	if err == nil {
		v = vm.hold(*vm.at(top))
	} else {
		vm.hold(carried(err))
	}
	if len(vm.suspects) > 0 && (err == nil || !IsAbort(err)) {
		err = firstFailure(err, vm.sweep())
	}
	if vm.goDepth--; vm.goDepth == 0 {
		vm.dismissWorkers()
	}
	return v, err
}
