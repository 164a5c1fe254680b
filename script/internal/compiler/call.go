package compiler

import (
	"slices"

	"github.com/krkr/krkr/script/internal/syntax"
)

// call evaluates the arguments, and then the callee.
func (c *function) call(e *syntax.Call, dst Reg) {
	in := Instr{C: c.top}
	var late []Instr
	switch {
	case e.Forward:
		in.Mode, c.KeepsArguments = Forward, true
	case slices.ContainsFunc(e.Args, func(arg syntax.Arg) bool { return arg.Spread }):
		in.Mode, in.N = Spreading, 1
		c.gather(e.Args)
	default:
		in.N, late = int32(len(e.Args)), c.arguments(e.Args)
	}
	var after *label
	if e.Block != nil {
		in.Mode |= WithBlock
		after = &label{}
		c.block(e.Block, after, dst)
	}
	c.callee(e, &in)
	for _, move := range late {
		c.emit(move)
	}
	c.emitCall(in, dst)
	if after != nil {
		c.bind(after)
	}
}

func (c *function) emitCall(in Instr, dst Reg) {
	if in.A = dst; dst == noReg {
		in.A = in.C
		in.Mode |= Discard
	}
	c.emit(in)
}

// arguments pushes the arguments. A local is read when the call is made, so if
// another argument may change it, that is left to the moves returned.
func (c *function) arguments(args []syntax.Arg) (late []Instr) {
	assigns := len(args) > 1 && slices.ContainsFunc(args[1:], func(arg syntax.Arg) bool { return mayAssign(arg.Value) })
	for _, arg := range args {
		slot := c.top
		if !assigns {
			c.temporary(arg.Value)
		} else if reg := c.operand(arg.Value); c.top == slot {
			late = append(late, Instr{Op: Move, A: c.push(), B: reg})
			c.move(slot, reg)
		}
	}
	return late
}

// gather pushes an array of the arguments.
func (c *function) gather(args []syntax.Arg) {
	c.emit(Instr{Op: NewArray, A: c.top, C: c.top})
	list := c.push()
	for _, arg := range args {
		switch rest := (&syntax.Name{At: syntax.At(c.line), Name: restName}); {
		case !arg.Spread:
			c.emit(Instr{Op: Extend, B: list, C: c.temporary(arg.Value), N: 1})
		case arg.Value != nil:
			c.emit(Instr{Op: Spread, B: list, C: c.operand(arg.Value)})
		case c.find(restName) != nil:
			c.emit(Instr{Op: Spread, B: list, C: c.operand(rest)})
		default: // without a * parameter, * is every argument
			c.KeepsArguments = true
			c.emit(Instr{Op: Rest, A: c.top})
			c.emit(Instr{Op: Spread, B: list, C: c.push()})
		}
		c.top = list + 1
	}
}

// callee completes a call instruction.
func (c *function) callee(e *syntax.Call, in *Instr) {
	if e.New {
		in.Op, in.B = New, c.operand(e.Callee)
		return
	}
	switch callee := e.Callee.(type) {
	case *syntax.Name:
		if c.find(callee.Name) == nil && !c.inSuper {
			in.Op, in.K = CallName, c.constant(callee.Name)
			return
		}
	case *syntax.Member:
		in.Op, in.B = CallMember, c.operand(c.objectOf(callee))
		in.K = c.constant(callee.Name)
		return
	case *syntax.Index:
		in.Op, in.B = CallIndex, c.temporary(callee.Object)
		c.temporary(callee.Key)
		return
	case *syntax.Binary:
		if callee.Op == syntax.OpInContextOf {
			in.Op, in.B = CallOn, c.temporary(callee.X)
			c.temporary(callee.Y)
			return
		}
	}
	in.Op, in.B = Call, c.operand(e.Callee)
}
