package script

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/krkr/krkr/script/internal/compiler"
	"github.com/krkr/krkr/script/internal/syntax"
)

// Source is script text to run.
type Source struct {
	Text string
	// Name is the file that errors name, and LineOffset is added to their lines.
	Name       string
	LineOffset int
	// Context is the script's `this`. nil means global.
	Context *Object
	// Discarded tells Eval that the result is not wanted, so the text may be
	// any statements. Scripts.eval passes on its Call.Discarded.
	Discarded bool
}

func (s *Source) file() string { return cmp.Or(s.Name, "(script)") }

// Scenarios evaluate the same short texts over and over, so their code is kept.
const (
	maxCachedText  = 2048
	maxCachedTexts = 4096
)

// grammar is a way to parse a text, with the code that it has given before.
type grammar struct {
	parse func(string, syntax.Defines) (*syntax.File, error)
	cache map[string]*function
}

// Exec runs a script, and returns the value of its return statement.
func (vm *VM) Exec(source Source) (Value, error) { return vm.runText(&source, &vm.scripts) }

// Eval returns the value of an expression.
func (vm *VM) Eval(source Source) (Value, error) {
	if source.Discarded {
		return vm.runText(&source, &vm.statements)
	}
	return vm.runText(&source, &vm.expressions)
}

// ExecTree is Exec for a script that is already parsed. It ignores source.Text.
func (vm *VM) ExecTree(source Source, file *syntax.File) (Value, error) {
	code, err := compiler.Compile(file)
	if err != nil {
		return Value{}, sourceError(&source, err)
	}
	return vm.runScript(&source, vm.newFunction(code, &unit{}))
}

func (vm *VM) runText(source *Source, g *grammar) (Value, error) {
	if fn := g.cache[source.Text]; fn != nil {
		return vm.runScript(source, fn)
	}
	text, short := source.Text, len(source.Text) <= maxCachedText
	if short {
		text = strings.Clone(text)
	}
	file, err := g.parse(text, vm.defines)
	if err != nil {
		return Value{}, sourceError(source, err)
	}
	code, err := compiler.Compile(file)
	if err != nil {
		return Value{}, sourceError(source, err)
	}
	fn := vm.newFunction(code, &unit{})
	if short && !file.Preprocessed && !slices.ContainsFunc(code.Constants, hasIdentity) {
		if g.cache == nil || len(g.cache) >= maxCachedTexts {
			g.cache = map[string]*function{}
		}
		g.cache[text] = fn
	}
	return vm.runScript(source, fn)
}

// hasIdentity reports whether each compilation must make the constant anew.
func hasIdentity(k compiler.Constant) bool {
	switch k.(type) {
	case *syntax.Array, *syntax.Dict, *compiler.Function, *compiler.Property, *compiler.Class:
		return true
	default:
		return false
	}
}

func (vm *VM) runScript(source *Source, fn *function) (Value, error) {
	u := fn.unit
	file, lineOffset := u.file, u.lineOffset
	u.file, u.lineOffset = source.file(), source.LineOffset
	v, err := vm.invoke(&fn.Object, cmp.Or(source.Context, vm.global), nil)
	if file != "" { // cached code may be running further out, from another place
		u.file, u.lineOffset = file, lineOffset
	}
	return v, err
}

func sourceError(source *Source, err error) error {
	fault, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err
	}
	return &Error{Message: fault.Message, File: source.file(), Line: fault.Line + source.LineOffset, Cause: syntaxFault{fault}}
}

// syntaxFault is a parser's error that also matches ErrSyntax.
type syntaxFault struct{ cause *syntax.Error }

func (f syntaxFault) Error() string { return f.cause.Error() }

func (f syntaxFault) Unwrap() []error {
	if f.cause.Incomplete {
		return []error{f.cause, ErrSyntax, ErrIncomplete}
	}
	return []error{f.cause, ErrSyntax}
}
