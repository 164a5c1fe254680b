package compiler

import (
	"math"
	"slices"

	"github.com/krkr/krkr/script/internal/syntax"
)

// register returns the register of e if it is a local that lives in one.
func (c *function) register(e syntax.Expr) (Reg, bool) {
	if name, ok := e.(*syntax.Name); ok {
		if l := c.find(name.Name); l != nil && !l.inCell {
			return l.reg, true
		}
	}
	return noReg, false
}

// operand returns a register that holds e: a local's own, or one that it pushes.
func (c *function) operand(e syntax.Expr) Reg {
	if reg, ok := c.register(e); ok {
		return reg
	}
	if step, ok := e.(*syntax.Unary); ok && (step.Op == syntax.OpPreInc || step.Op == syntax.OpPreDec) {
		if reg, ok := c.register(step.X); ok {
			c.effect(e)
			return reg
		}
	}
	return c.temporary(e)
}

// temporary pushes a register that holds e.
func (c *function) temporary(e syntax.Expr) Reg {
	c.into(e, c.top)
	return c.push()
}

func (c *function) move(to, from Reg) {
	if to != from && to != noReg {
		c.emit(Instr{Op: Move, A: to, B: from})
	}
}

// effect compiles an expression whose value is not used.
func (c *function) effect(e syntax.Expr) { c.into(e, noReg) }

// into compiles e, leaving its value in dst, or nowhere if that is noReg. Only
// the last instruction writes dst, so it may be a local that e reads, or the
// first free register.
func (c *function) into(expr syntax.Expr, dst Reg) {
	top, line := c.top, c.line
	c.line = int32(expr.Line())
	c.Registers = max(c.Registers, int(top)+1)
	switch e := expr.(type) {
	case *syntax.Assign:
		c.assign(e, dst)
	case *syntax.Call:
		c.call(e, dst)
	case *syntax.Unary:
		c.unary(e, dst)
	case *syntax.Binary:
		c.binary(e, dst)
	case *syntax.Cond:
		c.branch(e.Test, func() { c.into(e.Then, dst) }, func() { c.into(e.Else, dst) })
	case *syntax.Name, *syntax.Member, *syntax.Index:
		c.load(c.place(e), c.orScratch(dst), 0)
	default:
		c.literal(e, c.orScratch(dst))
	}
	c.top, c.line = top, line
}

func (c *function) orScratch(dst Reg) Reg {
	if dst == noReg {
		return c.top
	}
	return dst
}

func (c *function) literal(expr syntax.Expr, dst Reg) {
	switch e := expr.(type) {
	case *syntax.Void:
		c.emit(Instr{Op: LoadVoid, A: dst})
	case *syntax.This:
		c.emit(Instr{Op: LoadThis, A: dst})
	case *syntax.Global:
		c.emit(Instr{Op: LoadGlobal, A: dst})
	case *syntax.Super:
		if len(c.extends) != 1 || c.kind == classCode || c.inSuper {
			fail(e, "super needs a method of a class that extends exactly one other")
		}
		line := len(c.Code)
		c.inSuper = true
		c.into(c.extends[0], dst)
		c.inSuper = false
		for ; line < len(c.Code); line++ {
			c.Code[line].Line = c.line
		}
	case *syntax.Func:
		c.emit(Instr{Op: LoadConst, A: dst, K: c.constant(c.nested(e, "(anonymous)", c.super()))})
	case *syntax.RegExp:
		class := &syntax.Member{At: e.At, Object: &syntax.Global{At: e.At}, Name: "RegExp"}
		args := []syntax.Arg{{Value: &syntax.String{At: e.At, Value: e.Pattern}}, {Value: &syntax.String{At: e.At, Value: e.Flags}}}
		c.call(&syntax.Call{At: e.At, Callee: class, Args: args, New: true}, dst)
	case *syntax.Array:
		c.container(NewArray, e, e.Const, e.Elems, dst)
	case *syntax.Dict:
		var pairs []syntax.Expr
		for i := 0; i < len(e.Entries) && !e.Const; i++ {
			pairs = append(pairs, e.Entries[i].Key, e.Entries[i].Value)
		}
		c.container(NewDictionary, e, e.Const, pairs, dst)
	default:
		if n, ok := smallInt(e); ok {
			c.emit(Instr{Op: LoadInt, A: dst, N: n})
		} else {
			c.emit(Instr{Op: LoadConst, A: dst, K: c.constant(e)})
		}
	}
}

// container builds an array or dictionary, a batch of registers at a time.
func (c *function) container(op Op, e syntax.Expr, isConst bool, items []syntax.Expr, dst Reg) {
	const batch = 64
	if isConst {
		c.emit(Instr{Op: LoadConst, A: dst, K: c.constant(e)})
		return
	}
	first := c.top
	if len(items) <= batch {
		c.emit(Instr{Op: op, A: dst, C: first, N: c.temporaries(items)})
		return
	}
	c.emit(Instr{Op: op, A: first, C: first})
	for part := range slices.Chunk(items, batch) {
		c.setTop(first + 1)
		c.emit(Instr{Op: Extend, B: first, C: first + 1, N: c.temporaries(part)})
	}
	c.move(dst, first)
}

func (c *function) temporaries(items []syntax.Expr) int32 {
	for _, item := range items {
		c.temporary(item)
	}
	return int32(len(items))
}

// smallInt returns the value of an integer literal that fits in an instruction.
func smallInt(expr syntax.Expr) (int32, bool) {
	sign := int32(1)
	if e, ok := expr.(*syntax.Unary); ok && e.Op == syntax.OpNeg {
		expr, sign = e.X, -1
	}
	if e, ok := expr.(*syntax.Int); ok && e.Value >= -math.MaxInt32 && e.Value <= math.MaxInt32 {
		return sign * int32(e.Value), true
	}
	return 0, false
}

func (c *function) unary(e *syntax.Unary, dst Reg) {
	if isStep(e.Op) {
		c.step(e, dst)
		return
	}
	if e.Op == syntax.OpEval {
		c.emitCall(Instr{Op: Eval, B: c.operand(e.X), C: c.top}, dst)
		return
	}
	dst = c.orScratch(dst)
	n, isSmall := smallInt(e)
	switch {
	case isSmall:
		c.emit(Instr{Op: LoadInt, A: dst, N: n})
	case e.Op == syntax.OpNot:
		c.truthInto(e, dst)
	case e.Op == syntax.OpDelete:
		c.delete(e.X, dst)
	case e.Op == syntax.OpRaw && isPlace(e.X), e.Op == syntax.OpDeref:
		c.load(c.place(e), dst, 0)
	case e.Op == syntax.OpRaw:
		c.into(e.X, dst)
	case e.Op == syntax.OpTypeOf && isMember(e.X):
		c.load(c.place(e.X), dst, Probe)
	default:
		operand := c.operand(e.X)
		c.emit(Instr{Op: Unary, Operator: e.Op, A: dst, B: operand})
	}
}

func (c *function) binary(e *syntax.Binary, dst Reg) {
	if dst != noReg && !hasValue(e) {
		fail(e, "the if and <-> operators have no value")
	}
	switch {
	case e.Op == syntax.OpComma:
		c.effect(e.X)
		c.into(e.Y, dst)
	case e.Op == syntax.OpIf:
		c.branch(e.Y, func() { c.effect(e.X) }, nil)
	case e.Op == syntax.OpSwap:
		x, y := c.temporary(e.X), c.temporary(e.Y)
		c.eachPlace(e.X, func(p place) { c.store(p, y, 0) })
		c.eachPlace(e.Y, func(p place) { c.store(p, x, 0) })
	case isTest(e.Op):
		c.truthInto(e, c.orScratch(dst))
	default:
		dst = c.orScratch(dst)
		if terms := textTerms(e); len(terms) > 2 {
			head := c.temporary(terms[0])
			c.operate(e.Op, dst, head, c.joining(terms[1:]))
			return
		}
		x, y := e.X, e.Y
		if _, ok := smallInt(x); ok && commutes(e.Op) {
			x, y = y, x
		}
		top := c.top
		left := c.operand(x)
		if isLocal := c.top == top; isLocal && mayAssign(y) {
			c.move(top, left)
			left = c.push()
		}
		c.operate(e.Op, dst, left, c.rightOperand(e.Op, y))
	}
}

func commutes(op syntax.Op) bool {
	return op == syntax.OpMul || op >= syntax.OpBitOr && op <= syntax.OpBitAnd
}

// rightOperand returns an instruction that has e as its C or its N.
func (c *function) rightOperand(op syntax.Op, e syntax.Expr) Instr {
	if n, ok := smallInt(e); ok && op < syntax.OpInstanceOf {
		return Instr{Op: Binary, Mode: Immediate, N: n}
	}
	if op == syntax.OpAdd {
		if terms := textTerms(e); terms != nil {
			return c.joining(terms)
		}
	}
	return Instr{Op: Binary, C: c.operand(e)}
}

func (c *function) operate(op syntax.Op, dst, left Reg, in Instr) {
	in.Operator, in.A, in.B = op, dst, left
	c.emit(in)
}
