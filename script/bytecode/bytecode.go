// Package bytecode reads and writes TJS2100 files, the compiled scripts that
// many released games ship in place of source.
//
// A file is never run as it stands. It is checked, and turned back into a
// syntax tree whose variables are its registers and whose gotos are its jumps.
// The VM compiles that tree like any other.
package bytecode

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/internal/syntax"
)

// Is reports whether data is a compiled script.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(signature)) }

// Exec runs a compiled script, and returns its result. It ignores source.Text.
// Nothing runs unless the whole file is sound.
func Exec(vm *script.VM, source script.Source, data []byte) (script.Value, error) {
	tree, err := load(data)
	if err != nil {
		return script.Void(), fmt.Errorf("%s: damaged bytecode: %w", source.Name, err)
	}
	return vm.ExecTree(source, tree)
}

func load(data []byte) (tree *syntax.File, err error) {
	defer recoverFailure(&err)
	return translate(readFile(data)), nil
}

// Compile turns a script into a file that Exec, and Kirikiri Z, can run. The
// format cannot hold finally or blocks. An error is a *script.Error.
func Compile(vm *script.VM, source script.Source) ([]byte, error) {
	return compile(vm, source, syntax.Parse)
}

// CompileExpression is Compile for text that VM.Eval would take.
func CompileExpression(vm *script.VM, source script.Source) ([]byte, error) {
	if source.Discarded {
		return compile(vm, source, syntax.ParseStatements)
	}
	return compile(vm, source, syntax.ParseExpression)
}

func compile(vm *script.VM, source script.Source, parse func(string, syntax.Defines) (*syntax.File, error)) (data []byte, err error) {
	tree, err := parse(source.Text, vm.Defines())
	if err == nil {
		data, err = encode(tree)
	}
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, &script.Error{Message: fault.Message, File: source.Name, Line: source.LineOffset + fault.Line, Cause: fault}
	}
	return data, err
}

func encode(tree *syntax.File) (data []byte, err error) {
	defer recoverFailure(&err)
	return generate(tree).bytes(), nil
}

// failure is the panic that carries an error out of the reader, the translator and the generator.
type failure struct{ err error }

func fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func recoverFailure(err *error) {
	switch cause := recover().(type) {
	case nil:
	case failure:
		*err = cause.err
	default:
		panic(cause)
	}
}
