package script

import (
	"errors"

	"github.com/krkr/krkr/script/internal/syntax"
)

var errNoInterpreter = errors.New("the interpreter is not built yet")

// Exec runs a script, and returns the value of its return statement.
func (vm *VM) Exec(source Source) (Value, error) { return Value{}, errNoInterpreter }

// Eval returns the value of an expression.
func (vm *VM) Eval(source Source) (Value, error) { return Value{}, errNoInterpreter }

// ExecTree is Exec for a script that is already parsed. It ignores source.Text.
func (vm *VM) ExecTree(source Source, file *syntax.File) (Value, error) {
	return Value{}, errNoInterpreter
}

// New is `new class(args)`.
func (vm *VM) New(class Value, args ...Value) (Value, error) { return Value{}, errNoInterpreter }

// Stack lists up to limit of the running calls, innermost first; 0 lists all.
func (vm *VM) Stack(limit int) []Position { return nil }

func (vm *VM) sweep() error { return nil }

func (vm *VM) invoke(callee, this *Object, args []Value) (Value, error) {
	v, err := vm.callNative(callee.function(), this, args, false)
	return vm.hold(v), err
}
