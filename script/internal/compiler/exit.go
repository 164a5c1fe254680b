package compiler

import "github.com/krkr/krkr/script/internal/syntax"

// leave jumps to a label of this function, by way of any finally clauses.
func (c *function) leave(to *label) {
	if c.finallyDepth == 0 {
		c.jump(Instr{Op: Jump}, to)
	} else {
		c.emit(Instr{Op: Leave, N: c.exit(to, Exit{Reg: noReg})})
	}
}

// takeExit goes to an exit of owner, which is this function or one that this
// block is written in.
func (c *function) takeExit(owner *function, exit int32, value syntax.Expr) {
	top := c.top
	if value == nil {
		value = &syntax.Void{At: syntax.At(c.line)}
	}
	in := Instr{Op: Leave, N: exit, B: c.operand(value)}
	if owner != c {
		in.Op, in.C = Escape, c.find(owner.homeName()).reg
	}
	c.emit(in)
	c.top = top
}

// homeName names the cell that identifies a call of this function to its blocks.
func (c *function) homeName() string {
	if c.parent == nil {
		return homeName
	}
	return c.parent.homeName() + homeName
}

func (c *function) returnStatement(value syntax.Expr) {
	owner := c
	for owner.parent != nil {
		owner = owner.parent
	}
	c.returnFrom(owner, value)
}

func (c *function) returnFrom(owner *function, value syntax.Expr) {
	choice, isChoice := value.(*syntax.Cond)
	switch {
	case owner != c || c.finallyDepth > 0:
		if owner.returnExit == nil {
			owner.returnExit = &label{}
		}
		c.takeExit(owner, owner.exit(owner.returnExit, Exit{Reg: owner.fixed}), value)
	case value == nil:
		c.emit(Instr{Op: ReturnVoid})
	case isChoice:
		var otherwise label
		c.test(choice.Test, false, &otherwise)
		c.returnFrom(owner, choice.Then)
		c.bind(&otherwise)
		c.returnFrom(owner, choice.Else)
	default:
		top := c.top
		c.emit(Instr{Op: Return, B: c.operand(value)})
		c.top = top
	}
}

func (c *function) breakStatement(s *syntax.Break) {
	switch {
	case c.loop.onBreak != nil:
		c.leave(c.loop.onBreak)
	case c.kind == blockCode:
		c.takeExit(c.parent, c.callExit.exit-1, nil)
	default:
		fail(s, "break is outside any loop, switch or block")
	}
}

func (c *function) continueStatement(s *syntax.Continue) {
	switch {
	case c.loop.onContinue != nil:
		c.leave(c.loop.onContinue)
	case c.kind == blockCode:
		c.returnFrom(c, nil)
	default:
		fail(s, "continue is outside any loop or block")
	}
}

// span is the instructions from start up to end.
type span struct{ start, end int32 }

// arrival is a goto, written at an instruction of the function that has its label.
type arrival struct {
	statement *syntax.Goto
	from      int32
}

// sealed compiles a clause that only its own statement may enter, because that
// fills a register for it.
func (c *function) sealed(body func()) {
	outer, clause := c.clause, &span{start: c.here()}
	c.clause = clause
	body()
	clause.end, c.clause = c.here(), outer
}

func (c *function) checkGotos() {
	for _, g := range c.gotos {
		if in := c.labels[g.statement.Label].clause; in != nil && (g.from < in.start || g.from >= in.end) {
			fail(g.statement, "goto cannot enter catch, finally or with")
		}
	}
}

func (c *function) gotoStatement(s *syntax.Goto) {
	for owner := c; owner != nil; owner = owner.parent {
		to := owner.labels[s.Label]
		if to == nil {
			continue
		}
		owner.gotos = append(owner.gotos, arrival{s, owner.here()})
		if owner == c {
			c.leave(to)
		} else {
			c.takeExit(owner, owner.exit(to, Exit{Reg: noReg}), nil)
		}
		return
	}
	fail(s, "there is no label %s", s.Label)
}

// block pushes the block of a call that ends at after and fills result.
func (c *function) block(f *syntax.Func, after *label, result Reg) {
	c.exit(after, Exit{Reg: result, DuringCall: true})
	if c.Home == noReg {
		c.Home = c.reserve()
	}
	first := c.top
	names := []string{c.homeName()}
	c.emit(Instr{Op: Capture, A: c.push(), B: c.Home})
	seen := map[string]bool{}
	capture := func(name string) {
		if l := c.find(name); l != nil && !seen[name] {
			seen[name], names = true, append(names, name)
			c.emit(Instr{Op: Capture, A: c.push(), B: l.reg})
		}
	}
	for outer := c.parent; outer != nil; outer = outer.parent {
		capture(outer.homeName())
	}
	namesUsed(f, capture)

	extends := c.extends
	if c.kind == classCode {
		extends = nil
	}
	inner := newFunction(blockCode, c.Name, extends, c.workspace)
	inner.parent, inner.callExit = c, after
	inner.begin(f, names...)
	body, value := splitValue(f.Body)
	inner.statements(body)
	inner.returnFrom(inner, value)
	c.emit(Instr{Op: MakeBlock, A: first, C: first, N: int32(len(names)), K: c.constant(inner.finish())})
	c.top = first + 1
}

// splitValue separates the expression that ends a block, and is its value.
func splitValue(body []syntax.Stmt) ([]syntax.Stmt, syntax.Expr) {
	if len(body) > 0 {
		if last, ok := body[len(body)-1].(*syntax.ExprStmt); ok && hasValue(last.X) {
			return body[:len(body)-1], last.X
		}
	}
	return body, nil
}

func hasValue(e syntax.Expr) bool {
	b, ok := e.(*syntax.Binary)
	return !ok || b.Op != syntax.OpIf && b.Op != syntax.OpSwap && (b.Op != syntax.OpComma || hasValue(b.Y))
}
