package compiler

import "github.com/krkr/krkr/script/internal/syntax"

// place is something that can be read and assigned, with its object and key
// already evaluated.
type place struct {
	// get is the operation that reads it: Move for a local.
	get         Op
	mode        Mode
	object, key Reg
	name        string
}

func isMember(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Member, *syntax.Index:
		return true
	default:
		return false
	}
}

func isPlace(e syntax.Expr) bool {
	_, isName := e.(*syntax.Name)
	return isName || isMember(e)
}

func (c *function) place(expr syntax.Expr) place {
	switch e := expr.(type) {
	case *syntax.Name:
		switch l := c.find(e.Name); {
		case c.inSuper:
			return place{get: GetGlobal, name: e.Name}
		case l == nil:
			return place{get: GetName, name: e.Name}
		case l.inCell:
			return place{get: GetCell, object: l.reg}
		default:
			return place{get: Move, object: l.reg}
		}
	case *syntax.Member:
		if _, ok := e.Object.(*syntax.This); ok {
			return place{get: GetThis, name: e.Name}
		}
		return place{get: GetMember, object: c.operand(c.objectOf(e)), name: e.Name}
	case *syntax.Index:
		object := c.operand(e.Object)
		return place{get: GetIndex, object: object, key: c.operand(e.Key)}
	case *syntax.Unary:
		switch e.Op {
		case syntax.OpDeref:
			return place{get: GetProperty, object: c.operand(e.X)}
		case syntax.OpRaw:
			p := c.place(e.X)
			p.mode |= Raw
			return p
		}
	}
	fail(expr, "this cannot be assigned to")
	return place{}
}

// objectOf supplies the object that a leading dot stands for.
func (c *function) objectOf(e *syntax.Member) syntax.Expr {
	switch {
	case e.Object != nil:
		return e.Object
	case c.find(withName) != nil:
		return &syntax.Name{At: e.At, Name: withName}
	default:
		return &syntax.Global{At: e.At}
	}
}

// eachPlace compiles use for each place that target may turn out to be.
func (c *function) eachPlace(target syntax.Expr, use func(place)) {
	top := c.top
	if e, ok := target.(*syntax.Cond); ok {
		c.branch(e.Test, func() { c.eachPlace(e.Then, use) }, func() { c.eachPlace(e.Else, use) })
	} else if e, ok := target.(*syntax.Binary); ok && e.Op == syntax.OpComma {
		c.effect(e.X)
		c.eachPlace(e.Y, use)
	} else {
		use(c.place(target))
	}
	c.top = top
}

func (c *function) access(op Op, p place, value Reg, mode Mode) {
	in := Instr{Op: op, Mode: p.mode | mode, A: value, B: p.object, C: p.key}
	if op >= GetName && op <= SetMember {
		in.C, in.K = c.top, c.constant(p.name)
	}
	c.emit(in)
}

func (c *function) load(p place, dst Reg, mode Mode) {
	if p.get == Move {
		c.move(dst, p.object)
	} else {
		c.access(p.get, p, dst, mode)
	}
}

func (c *function) store(p place, value Reg, mode Mode) {
	setters := [OpCount]Op{
		GetCell: SetCell, GetName: SetName, GetGlobal: SetName, GetThis: SetThis, GetMember: SetMember,
		GetIndex: SetIndex, GetProperty: SetProperty,
	}
	if p.get == Move {
		c.move(p.object, value)
	} else {
		c.access(setters[p.get], p, value, mode)
	}
}

func (c *function) assign(e *syntax.Assign, dst Reg) {
	if e.Op != syntax.OpNone {
		c.update(e.Target, e.Op, c.rightOperand(e.Op, e.Value), dst)
		return
	}
	if reg, ok := c.register(e.Target); ok {
		c.into(e.Value, reg)
		switch e.Value.(type) {
		case *syntax.Void, *syntax.Null:
			c.emit(Instr{Op: Collect})
		}
		c.move(dst, reg)
		return
	}
	value := c.operand(e.Value)
	c.eachPlace(e.Target, func(p place) { c.store(p, value, 0) })
	c.move(dst, value)
}

// update compiles `target op= right`.
func (c *function) update(target syntax.Expr, op syntax.Op, right Instr, dst Reg) {
	c.eachPlace(target, func(p place) { c.move(dst, c.updatePlace(p, op, right)) })
}

func (c *function) updatePlace(p place, op syntax.Op, right Instr) (result Reg) {
	if result = p.object; p.get != Move {
		c.load(p, c.top, 0)
		result = c.push()
	}
	c.operate(op, result, result, right)
	c.store(p, result, Update)
	return result
}

// step compiles ++ and --. Both subtract, because + would join strings.
func (c *function) step(e *syntax.Unary, dst Reg) {
	amount := Instr{Op: Binary, Mode: Immediate, N: 1}
	if e.Op == syntax.OpPreInc || e.Op == syntax.OpPostInc {
		amount.N = -1
	}
	if dst == noReg || e.Op == syntax.OpPreInc || e.Op == syntax.OpPreDec {
		c.update(e.X, syntax.OpSub, amount, dst)
		return
	}
	c.eachPlace(e.X, func(p place) {
		c.load(p, c.top, 0)
		before := c.push()
		c.updatePlace(p, syntax.OpSub, amount)
		c.move(dst, before)
	})
}

func (c *function) delete(target syntax.Expr, dst Reg) {
	switch e := target.(type) {
	case *syntax.Name:
		if l := c.find(e.Name); l != nil {
			l.name = "" // from here on the name means what it would without the local
			c.emit(Instr{Op: LoadInt, A: dst, N: 1})
		} else {
			c.emit(Instr{Op: DeleteName, A: dst, K: c.constant(e.Name)})
		}
	case *syntax.Member:
		c.delete(&syntax.Index{At: e.At, Object: c.objectOf(e), Key: &syntax.String{At: e.At, Value: e.Name}}, dst)
	case *syntax.Index:
		c.access(DeleteIndex, c.place(e), dst, 0)
	default:
		fail(target, "this cannot be deleted")
	}
}
