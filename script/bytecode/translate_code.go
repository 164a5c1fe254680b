package bytecode

import (
	"strconv"

	"github.com/krkr/krkr/script/internal/syntax"
)

// routine translates the code of one object.
type routine struct {
	folder
	*translator
	object *object
	list   []instruction
}

func (t *translator) routine(o *object) *routine {
	t.spend(len(o.code))
	return &routine{folder: folder{names: map[int]*syntax.Name{}}, translator: t, object: o, list: decode(o)}
}

// body translates the code that runs from the given instruction, as one block with its own variables.
func (r *routine) body(first int) *syntax.Block {
	analyze(r.list, first)
	for i := range first {
		if r.list[i].reachable {
			fail("a jump leads into a prologue")
		}
	}
	stmts := r.statements(first, len(r.list)-1)
	if len(r.declared) > 0 {
		stmts = append([]syntax.Stmt{&syntax.Var{Vars: r.declared}}, stmts...)
	}
	return &syntax.Block{Body: stmts}
}

func label(index int) string { return "%" + strconv.Itoa(index) }

func (r *routine) statements(first, last int) []syntax.Stmt {
	outer := r.out
	r.out = nil
	for i := first; i <= last; i++ {
		in := &r.list[i]
		if !in.reachable {
			continue
		}
		if in.isTarget {
			r.statement(&syntax.Label{Name: label(i)})
		}
		if in.code == opEnterTry {
			r.try(i)
			i = in.last
		} else {
			r.instruction(in)
		}
	}
	r.flush()
	stmts := r.out
	r.out = outer
	return stmts
}

func (r *routine) try(index int) {
	const exception = "%exception"
	defer r.nest()()
	in := &r.list[index]
	r.flush()
	body := r.statements(index+1, in.last)
	handler := []syntax.Stmt{&syntax.Goto{Label: label(in.target)}}
	if in.to != regVoid {
		store := &syntax.Assign{Target: r.variable(in.to), Value: &syntax.Name{Name: exception}}
		handler = append([]syntax.Stmt{&syntax.ExprStmt{X: store}}, handler...)
	}
	r.statement(&syntax.Try{Body: &syntax.Block{Body: body}, CatchName: exception, Catch: &syntax.Block{Body: handler}})
}

func (r *routine) instruction(in *instruction) {
	if in.code == opSetIndexRaw && r.extendLiteral(in) {
		return
	}
	x := r.take(in, in.from)
	switch in.code {
	case opNop, opDebugger, opLeaveTry:
	case opJump:
		r.statement(&syntax.Goto{Label: label(in.target)})
	case opJumpIf:
		r.statement(&syntax.If{Test: x[0], Then: &syntax.Goto{Label: label(in.target)}})
	case opJumpIfNot:
		r.statement(&syntax.If{Test: not(x[0]), Then: &syntax.Goto{Label: label(in.target)}})
	case opReturn:
		r.statement(&syntax.Return{X: x[0]})
	case opThrow:
		r.statement(&syntax.Throw{X: x[0]})
	case opConst:
		r.constant(in)
	default:
		r.define(in, r.expression(in, x))
	}
}

// constant loads a constant. A named function becomes a declaration, which also makes it a member of its parent.
func (r *routine) constant(in *instruction) {
	c := at(r.object.constants, in.constant, "constant")
	if c.kind != constObject {
		r.define(in, r.literal(c))
		return
	}
	o := r.objectAt(c.index, kindAnonymous, kindFunction)
	f := r.function(o)
	if o.kind == kindAnonymous {
		r.define(in, f)
		return
	}
	store := &syntax.Assign{Target: r.variable(in.to), Value: &syntax.Name{Name: f.Name}}
	r.statement(&syntax.Block{Body: []syntax.Stmt{&syntax.FuncDecl{Func: f}, &syntax.ExprStmt{X: store}}})
}

func unary(op syntax.Op, x syntax.Expr) syntax.Expr { return &syntax.Unary{Op: op, X: x} }

// not negates a value that is only tested.
func not(x syntax.Expr) syntax.Expr {
	if negation, ok := x.(*syntax.Unary); ok && negation.Op == syntax.OpNot {
		return negation.X
	}
	return unary(syntax.OpNot, x)
}

// boolean turns a value that was tested into 0 or 1.
func boolean(x syntax.Expr) syntax.Expr {
	if comparison, ok := x.(*syntax.Binary); ok && comparison.Op >= syntax.OpEq && comparison.Op <= syntax.OpGe {
		return x
	}
	return unary(syntax.OpNot, not(x))
}

// detached stops a call or a typeof from treating a value as the member that it was read from.
func detached(x syntax.Expr) syntax.Expr {
	switch x.(type) {
	case *syntax.Member, *syntax.Index:
		return &syntax.Binary{Op: syntax.OpComma, X: &syntax.Void{}, Y: x}
	}
	return x
}

// expression returns what an instruction computes from its operands x.
func (r *routine) expression(in *instruction, x []syntax.Expr) syntax.Expr {
	if in.form != formRegister {
		return r.onPlace(in, x)
	}
	switch in.code {
	case opClear:
		return &syntax.Void{}
	case opGlobal:
		return &syntax.Global{}
	case opCopy, opTestTrue, opSetResult:
		return x[0]
	case opTestFalse, opInvertFlag:
		return not(x[0])
	case opSetFlag:
		return boolean(x[0])
	case opSetNotFlag:
		return unary(syntax.OpNot, x[0])
	case opTypeOf:
		return unary(syntax.OpTypeOf, detached(x[0]))
	case opEvalStatement:
		return unary(syntax.OpEval, x[0])
	case opCall:
		return call(in, detached(x[len(x)-1]), x)
	case opNew:
		return construction(in, x)
	case opMarkClass, opAddMembers:
		fail("a class's prologue is out of place")
	}
	return operation(in.code.operator(), x)
}

// operation applies an operator to the values of one or two registers.
func operation(op syntax.Op, x []syntax.Expr) syntax.Expr {
	switch op {
	case syntax.OpPreInc, syntax.OpPreDec:
		step := int64(1)
		if op == syntax.OpPreDec {
			step = -1
		}
		if number, ok := x[0].(*syntax.Int); ok {
			return &syntax.Int{Value: number.Value + step}
		}
		// Subtraction converts a string as ++ does, where addition would join.
		return &syntax.Binary{Op: syntax.OpSub, X: x[0], Y: &syntax.Int{Value: -step}}
	case syntax.OpOr:
		return &syntax.Binary{Op: syntax.OpBitOr, X: boolean(x[0]), Y: boolean(x[1])}
	case syntax.OpAnd:
		return &syntax.Binary{Op: syntax.OpBitAnd, X: boolean(x[0]), Y: boolean(x[1])}
	}
	if len(x) == 1 {
		return unary(op, x[0])
	}
	return &syntax.Binary{Op: op, X: x[0], Y: x[1]}
}

// place returns the member, element or property that the last operands name.
func (r *routine) place(in *instruction, x []syntax.Expr) syntax.Expr {
	last := len(x) - 1
	switch in.form {
	case formIndex:
		return &syntax.Index{Object: x[last-1], Key: x[last]}
	case formDeref:
		return unary(syntax.OpDeref, x[last])
	}
	c := at(r.object.constants, in.constant, "constant")
	if c.kind != constString {
		fail("a member's name is not a string")
	}
	if in.from[last] == regProxy {
		return &syntax.Name{Name: r.identifier(c.index)}
	}
	return &syntax.Member{Object: x[last], Name: at(r.file.strings, c.index, "string")}
}

func (r *routine) onPlace(in *instruction, x []syntax.Expr) syntax.Expr {
	place := r.place(in, x)
	switch in.code {
	case opGetMember, opGetIndex, opGetDeref:
		return place
	case opGetMemberRaw, opGetIndexRaw:
		return unary(syntax.OpRaw, place)
	case opTypeOfMember, opTypeOfIndex:
		return unary(syntax.OpTypeOf, place)
	case opDeleteMember, opDeleteIndex:
		return unary(syntax.OpDelete, place)
	case opCallMember, opCallIndex:
		return call(in, place, x)
	case opSetMemberRaw, opSetIndexRaw:
		place = unary(syntax.OpRaw, place)
	}
	op := in.code.operator()
	if op == syntax.OpPreInc || op == syntax.OpPreDec {
		return unary(op, place)
	}
	return &syntax.Assign{Op: op, Target: place, Value: x[0]}
}

func call(in *instruction, callee syntax.Expr, x []syntax.Expr) *syntax.Call {
	c := &syntax.Call{Callee: callee, Forward: in.forwards, New: in.code == opNew, Args: make([]syntax.Arg, len(in.argKinds))}
	for i, kind := range in.argKinds {
		c.Args[i].Spread = kind != argPlain
		if kind != argUnnamed {
			c.Args[i].Value = x[i]
		}
	}
	return c
}

// construction recognises the `new global.Array()` that starts a literal.
func construction(in *instruction, x []syntax.Expr) syntax.Expr {
	if class, ok := x[0].(*syntax.Member); ok && len(x) == 1 && !in.forwards {
		if _, ok := class.Object.(*syntax.Global); ok {
			switch class.Name {
			case "Array":
				return &syntax.Array{}
			case "Dictionary":
				return &syntax.Dict{}
			}
		}
	}
	return call(in, x[len(x)-1], x)
}
