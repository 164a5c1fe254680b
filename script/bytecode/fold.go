package bytecode

import (
	"slices"
	"strconv"

	"github.com/krkr/krkr/script/internal/syntax"
)

// maxFoldDepth is how deep an expression may grow before it goes through a variable.
const maxFoldDepth = 32

// folder rebuilds expressions from instructions. It holds back the value of a
// temporary, and if the one instruction that reads it would evaluate it in the
// same order, the value becomes an operand there. Otherwise registers become variables.
type folder struct {
	out []syntax.Stmt
	// pending holds the values that are held back, in the order of their evaluation.
	pending []pendingValue
	// read holds the temporaries whose variables a pending value may read.
	read registerSet
	// depth is that of the deepest operand of the current instruction.
	depth int

	names    map[int]*syntax.Name
	declared []syntax.Variable
}

type pendingValue struct {
	register int
	value    syntax.Expr
	depth    int
	// pure marks a constant or a variable, which can be read at any time and any number of times.
	pure bool
}

// registerName is one that no identifier can have.
func registerName(register int) string { return "%" + strconv.Itoa(register) }

// variable returns the variable that stands for a register.
func (f *folder) variable(register int) *syntax.Name {
	name := f.names[register]
	if name == nil {
		name = &syntax.Name{Name: registerName(register)}
		f.names[register] = name
		f.declared = append(f.declared, syntax.Variable{Name: name.Name})
	}
	return name
}

func (f *folder) find(register int) int {
	return slices.IndexFunc(f.pending, func(p pendingValue) bool { return p.register == register })
}

// flush stores every pending value in its variable.
func (f *folder) flush() {
	for _, p := range f.pending {
		f.out = append(f.out, &syntax.ExprStmt{X: &syntax.Assign{Target: f.variable(p.register), Value: p.value}})
	}
	f.pending, f.read = f.pending[:0], 0
}

func (f *folder) statement(stmt syntax.Stmt) {
	f.flush()
	f.out = append(f.out, stmt)
}

// survives reports whether the value that a register has before an instruction is needed after it.
func survives(in *instruction, register int) bool { return register != in.to && in.keeps(register) }

// canFold reports whether the pending values among the registers, pure ones
// aside, are the latest, in their order, and needed nowhere else.
func (f *folder) canFold(in *instruction, registers []int) bool {
	next := len(f.pending) - 1
	for _, register := range slices.Backward(registers) {
		i := f.find(register)
		if i < 0 || f.pending[i].pure {
			continue
		}
		for next >= 0 && f.pending[next].pure {
			next--
		}
		if i != next || survives(in, register) || f.pending[i].depth >= maxFoldDepth {
			return false
		}
		next--
	}
	return true
}

// take returns the values of the registers, and forgets those that are no longer needed.
func (f *folder) take(in *instruction, registers []int) []syntax.Expr {
	if !f.canFold(in, registers) {
		f.flush()
	}
	f.depth = 0
	values := make([]syntax.Expr, len(registers))
	for n, register := range registers {
		values[n] = f.value(register)
	}
	f.pending = slices.DeleteFunc(f.pending, func(p pendingValue) bool {
		return !survives(in, p.register) && slices.Contains(registers, p.register)
	})
	return values
}

func (f *folder) value(register int) syntax.Expr {
	switch register {
	case regVoid:
		return &syntax.Void{}
	case regThis, regProxy:
		return &syntax.This{}
	}
	if i := f.find(register); i >= 0 {
		f.depth = max(f.depth, f.pending[i].depth)
		return f.pending[i].value
	}
	f.read |= bit(register)
	return f.variable(register)
}

// isVariableOrConstant is false for a bare name, which may run a property's getter.
func isVariableOrConstant(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.Void, *syntax.Null, *syntax.Int, *syntax.Real, *syntax.String, *syntax.Octet, *syntax.This, *syntax.Global:
		return true
	case *syntax.Name:
		return isRegister(x.Name)
	}
	return false
}

func isRegister(name string) bool { return name[0] == '%' }

// define gives the instruction's result to its register.
func (f *folder) define(in *instruction, value syntax.Expr) {
	pure := isVariableOrConstant(value)
	switch {
	case in.to == regVoid || !in.keeps(in.to):
		if !pure {
			f.statement(&syntax.ExprStmt{X: value})
		}
	case bit(in.to) == 0:
		f.statement(&syntax.ExprStmt{X: &syntax.Assign{Target: f.variable(in.to), Value: value}})
	default:
		if read := f.read; read&bit(in.to) != 0 && len(f.pending) > 0 || f.find(in.to) >= 0 {
			f.flush()
			f.read = read
		}
		f.pending = append(f.pending, pendingValue{in.to, value, f.depth + 1, pure})
	}
}

// extendLiteral turns a store into a container that is still pending into one
// more of its elements, which is how the store came to be.
func (f *folder) extendLiteral(in *instruction) bool {
	value, container, key := in.from[0], in.from[1], in.from[2]
	i := f.find(container)
	if i < 0 || !in.keeps(container) || container == value || container == key {
		return false
	}
	operands := []int{key, value}
	if !f.canFold(in, operands) || slices.ContainsFunc(f.pending[i+1:], func(p pendingValue) bool {
		return !p.pure && p.register != key && p.register != value
	}) || slices.ContainsFunc(f.pending[:i], func(p pendingValue) bool {
		return p.register == key || p.register == value
	}) {
		return false
	}
	switch literal := f.pending[i].value.(type) {
	case *syntax.Dict:
		entry := f.take(in, operands)
		literal.Entries = append(literal.Entries, syntax.Entry{Key: entry[0], Value: entry[1]})
	case *syntax.Array:
		if index, ok := f.pendingInt(key); !ok || index != int64(len(literal.Elems)) {
			return false
		}
		literal.Elems = append(literal.Elems, f.take(in, operands)[1])
	default:
		return false
	}
	f.pending[i].depth = max(f.pending[i].depth, f.depth+1)
	return true
}

func (f *folder) pendingInt(register int) (int64, bool) {
	if i := f.find(register); i >= 0 {
		if number, ok := f.pending[i].value.(*syntax.Int); ok {
			return number.Value, true
		}
	}
	return 0, false
}
