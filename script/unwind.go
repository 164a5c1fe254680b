package script

import (
	"errors"

	"github.com/krkr/krkr/script/internal/compiler"
)

// maxTrace is how many calls an Error records.
const maxTrace = 64

var errBlockOutlived = errors.New("the call that this block would leave has already ended")

// departure is a return, break, continue or goto on its way to an exit of some
// call. It travels as an error, so that natives pass it on, but only finally
// clauses see it.
type departure struct {
	frame *frame
	exit  compiler.Exit
	value Value
}

func (*departure) Error() string { return "a block was left" }

// carried returns the value that travels with an error.
func carried(err error) Value {
	if d, ok := errors.AsType[*departure](err); ok {
		return d.value
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e.thrown
	}
	return Value{}
}

// recover deals with an instruction's error and its suspects. If done, VM.run
// must return; otherwise it goes on with the innermost frame.
func (vm *VM) recover(err error) (done bool, _ error) {
	for {
		//nolint:errorlint // these two are never wrapped
		switch err {
		case nil:
		case errReturned:
			return true, nil
		case errYielded:
			return true, err
		default:
			if err = vm.unwind(err); err != nil {
				return true, err
			}
		}
		if len(vm.suspects) == 0 {
			return false, nil
		}
		err = vm.settle()
	}
}

// unwind pops frames until one handles err, and otherwise returns it for Go.
func (vm *VM) unwind(err error) error {
	leaving, _ := errors.AsType[*departure](err)
	if leaving == nil {
		err = vm.locate(err)
	}
	aborting := IsAbort(err)
	for {
		f := vm.frame
		arrived := leaving != nil && leaving.frame == f
		h := f.handler(func(h *compiler.Handler) bool {
			return !aborting && (leaving == nil || h.Finally) && (!arrived || !covers(h, leaving.exit.Target))
		})
		switch {
		case h != nil:
			vm.set(offsetOf(h.Reg), vm.intercept(h, err))
			f.jumpTo(h.Target)
			return nil
		case arrived:
			if leaving.exit.Reg >= 0 {
				vm.set(offsetOf(leaving.exit.Reg), leaving.value)
			}
			f.jumpTo(leaving.exit.Target)
			return nil
		}
		vm.pop()
		if f.flags&returnsToGo != 0 {
			return err
		}
	}
}

// locate makes sure that err says where it happened.
func (vm *VM) locate(err error) error {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		e = &Error{Message: err.Error(), Cause: err}
		err = e
	}
	if e.Stack == nil {
		if e.Stack = vm.Stack(maxTrace); e.File == "" {
			e.File, e.Line = e.Stack[0].File, e.Stack[0].Line
		}
	}
	return err
}

// intercept returns what a handler receives for err.
func (vm *VM) intercept(h *compiler.Handler, err error) Value {
	if h.Finally {
		pending := vm.newCell()
		pending.interruption = err
		pending.store(&pending.value, carried(err))
		return pending.self()
	}
	held := len(vm.held)
	thrown := vm.Thrown(err)
	vm.letGo(held)
	vm.lastCaught, _ = errors.AsType[*Error](err)
	return thrown
}

// interruption returns what a finally clause has put off, or nil.
func (v Value) interruption() error {
	if c := v.cell(); c != nil {
		return c.interruption
	}
	return nil
}

// throw is the throw statement. Throwing the object just caught keeps the
// place where it was first thrown.
func (vm *VM) throw(v Value) error {
	e := thrownError(v)
	if last := vm.lastCaught; last != nil && v.Object() != nil && last.thrown.Object() == v.Object() {
		e.File, e.Line, e.Stack, e.Cause = last.File, last.Line, last.Stack, last.Cause
	}
	return e
}

func (vm *VM) leave(f *frame, exit int32, v Value) error {
	if err := vm.Interrupted(); err != nil {
		return err
	}
	return &departure{f, f.fn.code.Exits[exit], v}
}

// escape leaves a block for an exit of the call that made the cell home.
func (vm *VM) escape(home *Object, exit int32, v Value) error {
	for t := range vm.threads {
		for f := t.frame; f.prev != nil; f = f.prev {
			code := f.fn.code
			if code.Home < 0 || f.index() < code.Entry || t.at(f.base+int(offsetOf(code.Home))).Object() != home {
				continue
			}
			if e := code.Exits[exit]; !e.DuringCall || f.index() == int(e.Target)-1 {
				return vm.leave(f, exit, v)
			}
		}
	}
	return errBlockOutlived
}
