package bytecode

import (
	"math"

	"github.com/krkr/krkr/script/internal/syntax"
)

// effect evaluates x for its side effects. Calls and evals can tell that their result is dropped.
func (u *unit) effect(x syntax.Expr) {
	switch x := x.(type) {
	case *syntax.Call:
		u.call(x, regVoid)
		return
	case *syntax.Unary:
		if x.Op == syntax.OpEval {
			u.emit(opEvalStatement, u.expr(x.X))
			return
		}
	case *syntax.Cond:
		u.branch(x.Test, func() { u.effect(x.Then) }, func() { u.effect(x.Else) })
		return
	case *syntax.Binary:
		switch x.Op {
		case syntax.OpComma:
			u.effect(x.X)
			u.effect(x.Y)
			return
		case syntax.OpIf:
			u.branch(x.Y, func() { u.effect(x.X) }, func() {})
			return
		case syntax.OpSwap:
			left, right := u.owned(u.expr(x.X)), u.owned(u.expr(x.Y))
			u.assign(syntax.OpNone, x.X, right)
			u.assign(syntax.OpNone, x.Y, left)
			return
		}
	}
	u.expr(x)
}

// expr returns the register that holds x, which for a local is its own. A nil x is void.
func (u *unit) expr(x syntax.Expr) int {
	switch x := x.(type) {
	case nil, *syntax.Void:
		return regVoid
	case *syntax.This:
		return regThis
	case *syntax.Global:
		return u.result(opGlobal)
	case *syntax.Super:
		return u.super(x)
	case *syntax.Null:
		return u.load(constant{kind: constNull})
	case *syntax.Int:
		return u.load(u.integer(x.Value))
	case *syntax.Real:
		return u.load(pool(u.generator, pooledValue{kind: constReal, bits: int64(math.Float64bits(x.Value))}, &u.reals, x.Value))
	case *syntax.String:
		return u.load(u.text(x.Value))
	case *syntax.Octet:
		return u.load(pool(u.generator, pooledValue{kind: constOctet, text: string(x.Value)}, &u.octets, string(x.Value)))
	case *syntax.Func:
		return u.load(constant{constObject, u.function(kindAnonymous, "(anonymous)", x).index})
	case *syntax.RegExp:
		return u.construct("RegExp", &syntax.String{Value: x.Pattern}, &syntax.String{Value: x.Flags})
	case *syntax.Array:
		return u.array(x)
	case *syntax.Dict:
		return u.dictionary(x)
	case *syntax.Call:
		return u.call(x, u.temporary())
	case *syntax.Cond:
		to := u.temporary()
		u.branch(x.Test, func() { u.emit(opCopy, to, u.expr(x.Then)) }, func() { u.emit(opCopy, to, u.expr(x.Else)) })
		return to
	case *syntax.Assign:
		return u.assign(x.Op, x.Target, u.expr(x.Value))
	case *syntax.Unary:
		return u.unary(x)
	case *syntax.Binary:
		return u.binary(x)
	}
	return u.fetch(u.place(x))
}

// owned returns a temporary that holds a register's value, and may be changed in place.
func (u *unit) owned(register int) int {
	if register > 0 {
		return register
	}
	return u.result(opCopy, register)
}

// super evaluates the extends clause of the enclosing class, as seen from global.
func (u *unit) super(x *syntax.Super) int {
	class := u.outer
	if class != nil && class.kind == kindProperty {
		class = class.outer
	}
	if class == nil || class.superclass == nil || u.inSuper {
		reject(x, "super needs a method of a class with one superclass")
	}
	u.inSuper = true
	defer func() { u.inSuper = false }()
	return u.expr(class.superclass)
}

func (u *unit) construct(class string, args ...syntax.Expr) int {
	call := &syntax.Call{Callee: &syntax.Member{Object: &syntax.Global{}, Name: class}, New: true}
	for _, arg := range args {
		call.Args = append(call.Args, syntax.Arg{Value: arg})
	}
	return u.expr(call)
}

// array, like dictionary, builds a (const) container afresh each time: the format has no constant for one.
func (u *unit) array(x *syntax.Array) int {
	array, index := u.construct("Array"), u.load(u.integer(0))
	for _, elem := range x.Elems {
		u.emit(opSetIndexRaw, array, index, u.expr(elem))
		u.emit(opcodeFor(syntax.OpPreInc), index)
		u.nextTemporary = index + 1
	}
	u.nextTemporary = array + 1
	return array
}

func (u *unit) dictionary(x *syntax.Dict) int {
	dictionary := u.construct("Dictionary")
	for _, entry := range x.Entries {
		u.emit(opSetIndexRaw, dictionary, u.expr(entry.Key), u.expr(entry.Value))
		u.nextTemporary = dictionary + 1
	}
	return dictionary
}

func (u *unit) call(x *syntax.Call, to int) int {
	if x.Block != nil {
		reject(x, "bytecode cannot hold a block argument")
	}
	first := u.nextTemporary
	args := u.arguments(x)
	code, callee := opCall, []int{0}
	if x.New {
		code, callee[0] = opNew, u.expr(x.Callee)
	} else if p, ok := u.namedPlace(x.Callee); !ok {
		callee[0] = u.expr(x.Callee)
	} else {
		code, callee = [...]opcode{opCall, opCallMember, opCallIndex}[p.form], p.operands
	}
	u.emit(code, append(append([]int{to}, callee...), args...)...)
	u.nextTemporary = first
	return to
}

// arguments evaluates a call's arguments, and returns the operands that list them.
func (u *unit) arguments(x *syntax.Call) []int {
	if x.Forward {
		return []int{argsForwarded}
	}
	plain, listed, spreads := []int{len(x.Args)}, []int{argsListed, len(x.Args)}, false
	for _, arg := range x.Args {
		kind, register := argPlain, u.expr(arg.Value)
		if arg.Spread {
			kind, spreads = argSpread, true
		}
		if arg.Value == nil {
			kind = argUnnamed
		}
		plain, listed = append(plain, register), append(listed, kind, register)
	}
	if spreads {
		return listed
	}
	return plain
}

func (u *unit) unary(x *syntax.Unary) int {
	switch x.Op {
	case syntax.OpRaw, syntax.OpDeref:
		return u.fetch(u.place(x))
	case syntax.OpPreInc, syntax.OpPreDec:
		return u.atPlace(x.X, func(p place) int { return u.update(x.Op, p) })
	case syntax.OpPostInc, syntax.OpPostDec:
		return u.atPlace(x.X, func(p place) int {
			old := u.owned(u.fetch(p))
			u.update(x.Op-syntax.OpPostInc+syntax.OpPreInc, p)
			return old
		})
	case syntax.OpDelete:
		return u.delete(x)
	case syntax.OpTypeOf:
		if _, bare := x.X.(*syntax.Name); bare {
			break
		}
		if p, ok := u.namedPlace(x.X); ok {
			return u.result(opTypeOfMember+p.form-formMember, p.operands...)
		}
	}
	register := u.owned(u.expr(x.X))
	u.emit(opcodeFor(x.Op), register)
	return register
}

// delete forgets a local's name from here on, or deletes a member.
func (u *unit) delete(x *syntax.Unary) int {
	p, ok := u.namedPlace(x.X)
	if !ok {
		reject(x, "only a variable or a member can be deleted")
	}
	if p.form == formRegister {
		u.variables[regFirstLocal-p.operands[0]] = ""
		return u.load(u.integer(1))
	}
	return u.result(opDeleteMember+p.form-formMember, p.operands...)
}

func (u *unit) binary(x *syntax.Binary) int {
	switch {
	case x.Op == syntax.OpComma:
		u.effect(x.X)
		return u.expr(x.Y)
	case x.Op == syntax.OpIf || x.Op == syntax.OpSwap:
		reject(x, "this operator has no value")
	case x.Op == syntax.OpOr || x.Op == syntax.OpAnd:
		return u.expr(&syntax.Cond{Test: x, Then: &syntax.Int{Value: 1}, Else: &syntax.Int{}})
	case isComparison(x):
		if u.compare(x) {
			return u.result(opSetFlag)
		}
		return u.result(opSetNotFlag)
	}
	left := u.owned(u.expr(x.X))
	u.emit(opcodeFor(x.Op), left, u.expr(x.Y))
	u.nextTemporary = left + 1
	return left
}

func isComparison(x *syntax.Binary) bool { return x.Op >= syntax.OpEq && x.Op <= syntax.OpGe }

// compare sets the flag, and returns the value that it has when x holds.
func (u *unit) compare(x *syntax.Binary) (holds bool) {
	opposite := map[syntax.Op]opcode{syntax.OpNe: opEqual, syntax.OpStrictNe: opIdentical, syntax.OpLe: opGreater, syntax.OpGe: opLess}
	code, negated := opposite[x.Op]
	if !negated {
		code = opcodeFor(x.Op)
	}
	first := u.nextTemporary
	u.emit(code, u.owned(u.expr(x.X)), u.expr(x.Y))
	u.nextTemporary = first
	return !negated
}

// jumpWhen emits jumps that are taken when the truth of x is as given.
func (u *unit) jumpWhen(x syntax.Expr, truth bool) (jumps []int) {
	holds := true
	switch b, ok := x.(*syntax.Binary); {
	case ok && (b.Op == syntax.OpOr || b.Op == syntax.OpAnd):
		decisive := b.Op == syntax.OpOr
		early, late := u.jumpWhen(b.X, decisive), u.jumpWhen(b.Y, truth)
		if decisive == truth {
			return append(early, late...)
		}
		u.land(early...)
		return late
	case ok && isComparison(b):
		holds = u.compare(b)
	default:
		u.emit(opTestTrue, u.expr(x))
	}
	if holds == truth {
		return []int{u.jump(opJumpIf)}
	}
	return []int{u.jump(opJumpIfNot)}
}
