// Package bytecode reads and writes TJS2100 files, the compiled scripts that
// many released games ship in place of source.
//
// A file is never run as it stands. It is checked, and turned back into a
// syntax tree whose variables are its registers and whose gotos are its jumps.
// The VM compiles that tree like any other.
package bytecode

import (
	"bytes"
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

func compile(tree *syntax.File) (data []byte, err error) {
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
