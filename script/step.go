package script

import (
	"errors"

	"github.com/krkr/krkr/script/internal/compiler"
	"github.com/krkr/krkr/script/internal/syntax"
)

// errReturned says that the frame marked returnsToGo has ended.
var errReturned = errors.New("returned")

// step does one instruction of the innermost call, in any of its cases. It may
// leave another frame innermost.
func (vm *VM) step(f *frame, in *instr) (err error) {
	switch in.general {
	case compiler.Binary:
		right := integer(int64(in.n))
		if !in.has(compiler.Immediate) {
			right = *vm.reg(in.c)
		}
		v, err := vm.binary(in.operator(), *vm.reg(in.b), right)
		if err == nil {
			vm.set(in.a, v)
		}
		return err
	case compiler.Join:
		return vm.deliver(in)(vm.joinAll(*vm.reg(in.b), vm.values(f.base+int(in.c), int(in.n))))
	case compiler.JumpIf, compiler.JumpLess, compiler.JumpLessInt, compiler.JumpMoreInt,
		compiler.JumpEqual, compiler.JumpEqualInt, compiler.JumpEqualText:
		return vm.branch(f, in)
	case compiler.Return:
		return vm.finish(*vm.reg(in.b))
	case compiler.ReturnVoid:
		return vm.finish(Value{})
	}
	// What the rest obtain from nested calls is in a register by their end.
	held := len(vm.held)
	switch op := in.general; {
	case op >= compiler.GetName && op <= compiler.DeleteIndex:
		err = vm.stepAccess(f, in)
	case op >= compiler.Call && op <= compiler.New:
		err = vm.stepCall(f, in)
	case op >= compiler.NewArray && op <= compiler.Rest:
		err = vm.stepContainer(f, in)
	case op >= compiler.GetCell && op <= compiler.MakeBlock:
		vm.stepCell(f, in)
	default:
		err = vm.stepOther(f, in)
	}
	if len(vm.held) > held {
		vm.letGo(held)
	}
	return err
}

func (vm *VM) stepOther(f *frame, in *instr) error {
	switch in.general {
	case compiler.Clear:
		clear(vm.values(f.base+int(in.a), int(in.n)))
	case compiler.Unary:
		return vm.deliver(in)(unary(in.operator(), *vm.reg(in.b)))
	case compiler.Eval:
		text, err := vm.reg(in.b).ToString()
		if err != nil {
			return err
		}
		return vm.deliver(in)(vm.Eval(Source{Text: text.String(), Context: f.this, Discarded: in.has(compiler.Discard)}))
	case compiler.BeginClass, compiler.AddMembers:
		if !f.this.Valid() {
			return ErrInvalidated
		} else if in.general == compiler.BeginClass {
			f.fn.class.addName(f.this)
		} else {
			f.fn.class.addMembers(f.this)
		}
	case compiler.Throw:
		return vm.throw(*vm.reg(in.b))
	case compiler.Leave:
		return vm.leave(f, in.n, *vm.reg(in.b))
	case compiler.Escape:
		return vm.escape(vm.reg(in.c).Object(), in.n, *vm.reg(in.b))
	case compiler.EndFinally:
		return vm.reg(in.b).interruption()
	case compiler.Collect:
		vm.unpin()
	}
	return nil
}

// deliver returns a function that puts a result in the instruction's register.
func (vm *VM) deliver(in *instr) func(Value, error) error {
	return func(v Value, err error) error {
		if err == nil {
			vm.set(in.a, v)
		}
		return err
	}
}

func (vm *VM) branch(f *frame, in *instr) (err error) {
	x, y := *vm.reg(in.b), integer(int64(in.n))
	switch in.general {
	case compiler.JumpLess, compiler.JumpEqual:
		y = *vm.reg(in.c)
	case compiler.JumpEqualText:
		y = in.site.value
	}
	var truth bool
	switch op := in.general; {
	case op == compiler.JumpIf:
		truth = x.Truth()
	case op == compiler.JumpMoreInt:
		truth, err = y.Less(x)
	case op == compiler.JumpLess || op == compiler.JumpLessInt:
		truth, err = x.Less(y)
	case in.has(compiler.Strict):
		truth = x.Identical(y)
	default:
		truth = x.Equal(y)
	}
	if err == nil && truth == in.has(compiler.Expected) {
		if err = vm.Interrupted(); err == nil {
			f.pc = in.plus(int(in.arg))
		}
	}
	return err
}

// finish returns from the innermost call.
func (vm *VM) finish(v Value) error {
	f := vm.frame
	if f.flags&constructs != 0 {
		v = f.this.self()
		if c := f.fn.class; c != nil {
			c.slotHint = min(len(f.this.slots), maxSharedFields)
		}
	}
	*vm.at(f.result) = v
	vm.pop()
	if f.flags&returnsToGo != 0 {
		return errReturned
	}
	return nil
}

func (vm *VM) stepContainer(f *frame, in *instr) error {
	if in.general == compiler.Rest {
		args := vm.keptArguments(f)
		vm.set(in.a, vm.newArray(args[min(int(in.n), len(args)):]).self())
		return nil
	}
	items := vm.values(f.base+int(in.c), int(in.n))
	switch in.general {
	case compiler.NewArray:
		vm.set(in.a, vm.newArray(items).self())
	case compiler.NewDictionary:
		d := vm.newDictionary(len(items) / 2)
		return vm.deliver(in)(d.self(), d.putPairs(items))
	case compiler.Extend:
		o := vm.reg(in.b).Object()
		if o.kind == dictionaryObject {
			return o.putPairs(items)
		}
		return o.array().Append(items...)
	case compiler.Spread:
		source := vm.reg(in.c).Array()
		if source == nil {
			return conversionError(*vm.reg(in.c), "an array of arguments")
		}
		return vm.reg(in.b).Object().array().Append(source.items...)
	}
	return nil
}

func (o *Object) putPairs(pairs []Value) error {
	for i := 0; i < len(pairs); i += 2 {
		name, err := pairs[i].ToName()
		if err != nil {
			return err
		}
		o.put(name, pairs[i+1], 0)
	}
	return nil
}

// binary applies an arithmetic operator, instanceof or incontextof.
func (vm *VM) binary(op syntax.Op, x, y Value) (Value, error) {
	switch op {
	case syntax.OpAdd:
		if x.isString() || y.isString() {
			return vm.join(x, y)
		}
		return add(x, y)
	case syntax.OpSub, syntax.OpMul, syntax.OpDiv:
		return arithmetic(op, x, y)
	case syntax.OpOr:
		return Bool(x.Truth() || y.Truth()), nil
	case syntax.OpAnd:
		return Bool(x.Truth() && y.Truth()), nil
	case syntax.OpInstanceOf:
		return instanceOf(x, y)
	case syntax.OpInContextOf:
		if err := checkBinding(x, y); err != nil {
			return Value{}, err
		}
		return x.Bind(y.Object()), nil
	default:
		return integerArithmetic(op, x, y)
	}
}
