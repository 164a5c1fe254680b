package compiler

import "github.com/krkr/krkr/script/internal/syntax"

func isTest(op syntax.Op) bool {
	return op == syntax.OpOr || op == syntax.OpAnd || op >= syntax.OpEq && op <= syntax.OpGe
}

// truthInto gives dst 1 or 0.
func (c *function) truthInto(e syntax.Expr, dst Reg) {
	c.branch(e, func() { c.emit(Instr{Op: LoadInt, A: dst, N: 1}) }, func() { c.emit(Instr{Op: LoadInt, A: dst}) })
}

func expecting(truth bool) Mode {
	if truth {
		return Expected
	}
	return 0
}

// test jumps if the truth of e is when.
func (c *function) test(expr syntax.Expr, when bool, to *label) {
	top, line := c.top, c.line
	c.line = int32(expr.Line())
	not, _ := expr.(*syntax.Unary)
	e, _ := expr.(*syntax.Binary)
	n, isConstant := smallInt(expr)
	switch {
	case isConstant:
		if (n != 0) == when {
			c.jump(Instr{Op: Jump}, to)
		}
	case not != nil && not.Op == syntax.OpNot:
		c.test(not.X, !when, to)
	case e == nil || !isTest(e.Op):
		c.jump(Instr{Op: JumpIf, Mode: expecting(when), B: c.operand(expr)}, to)
	case e.Op == syntax.OpAnd || e.Op == syntax.OpOr:
		var settled label
		if decisive := e.Op == syntax.OpOr; decisive == when {
			c.test(e.X, decisive, to)
		} else {
			c.test(e.X, decisive, &settled)
		}
		c.test(e.Y, when, to)
		c.bind(&settled)
	default:
		c.comparison(e, when, to)
	}
	c.top, c.line = top, line
}

func (c *function) comparison(e *syntax.Binary, when bool, to *label) {
	left := c.operand(e.X)
	switch e.Op {
	case syntax.OpEq, syntax.OpNe:
		c.equality(left, e.Y, expecting(when == (e.Op == syntax.OpEq)), to)
		return
	case syntax.OpStrictEq, syntax.OpStrictNe:
		c.equality(left, e.Y, Strict|expecting(when == (e.Op == syntax.OpStrictEq)), to)
		return
	}
	// a >= b is !(a < b) and a <= b is !(a > b), even for NaN.
	less := e.Op == syntax.OpLt || e.Op == syntax.OpGe
	in := Instr{Op: JumpLess, Mode: expecting(when == (e.Op == syntax.OpLt || e.Op == syntax.OpGt)), B: left}
	n, isSmall := smallInt(e.Y)
	switch {
	case isSmall && less:
		in.Op, in.N = JumpLessInt, n
	case isSmall:
		in.Op, in.N = JumpMoreInt, n
	case less:
		in.C = c.operand(e.Y)
	default:
		in.B, in.C = c.operand(e.Y), left
	}
	c.jump(in, to)
}

func (c *function) equality(left Reg, right syntax.Expr, mode Mode, to *label) {
	top := c.top
	in := Instr{Op: JumpEqual, Mode: mode, B: left}
	_, isVoid := right.(*syntax.Void)
	n, isSmall := smallInt(right)
	switch {
	case isVoid && mode&Strict != 0:
		in.Op = JumpVoid
	case isString(right):
		in.Op, in.K = JumpEqualText, c.constant(right)
	case isSmall:
		in.Op, in.N = JumpEqualInt, n
	default:
		in.C = c.operand(right)
	}
	c.jump(in, to)
	c.top = top
}
