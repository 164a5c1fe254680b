package bytecode

import "github.com/krkr/krkr/script/internal/syntax"

// control is what a unit knows of the statements around the current one.
type control struct {
	// tries is the number of try bodies that are open.
	tries             int
	breaks, continues *exit
	choice            *choice
	labels            map[string]position
	gotos             []pendingGoto
}

// exit gathers the jumps that leave for one place.
type exit struct {
	jumps []int
	tries int
}

// choice is an open switch. Each case tests its value where it stands.
type choice struct {
	value int
	// miss is the jump taken when no case so far has matched.
	miss           int
	defaultAddress int
}

type position struct{ address, tries int }

// pendingGoto is a jump with room before it to leave every open try.
type pendingGoto struct {
	*syntax.Goto
	position
}

// jump emits a jump whose target land or aim will set.
func (u *unit) jump(code opcode) (address int) {
	u.emit(code, 0)
	return len(u.code) - 2
}

func (u *unit) aim(jump, target int) { u.code[jump+1] = u.word(target - jump) }

func (u *unit) land(jumps ...int) {
	for _, jump := range jumps {
		u.aim(jump, len(u.code))
	}
}

func (u *unit) statements(list []syntax.Stmt) {
	for _, stmt := range list {
		u.statement(stmt)
	}
}

func (u *unit) statement(stmt syntax.Stmt) {
	if stmt == nil {
		return
	}
	u.node, u.nextTemporary = stmt, 1
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		u.effect(s.X)
	case *syntax.Var:
		u.variableList(s)
	case *syntax.Return:
		u.emit(opSetResult, u.expr(s.X))
		u.emit(opReturn)
	case *syntax.Throw:
		u.emit(opThrow, u.expr(s.X))
	case *syntax.Break:
		u.leave(u.breaks, "break")
	case *syntax.Continue:
		u.leave(u.continues, "continue")
	case *syntax.Goto:
		u.code = append(u.code, make([]int16, u.tries)...)
		u.gotos = append(u.gotos, pendingGoto{s, position{u.jump(opJump), u.tries}})
	case *syntax.Label:
		u.label(s)
	case *syntax.Case:
		u.caseLabel(s)
	case *syntax.Block:
		u.scoped(func() { u.statements(s.Body) })
	case *syntax.If:
		u.branch(s.Test, func() { u.statement(s.Then) }, func() { u.statement(s.Else) })
	case *syntax.While:
		u.loop(&syntax.For{Test: s.Test, Body: s.Body}, nil)
	case *syntax.DoWhile:
		u.loop(&syntax.For{Body: s.Body}, s.Test)
	case *syntax.For:
		if _, declares := s.Init.(*syntax.Var); declares {
			u.scoped(func() { u.loop(s, nil) })
		} else {
			u.loop(s, nil)
		}
	case *syntax.Switch:
		u.scoped(func() { u.switchBody(s) })
	case *syntax.With:
		outer := u.withObject
		u.withObject = u.hold(s.Object)
		u.statement(s.Body)
		u.withObject = outer
	case *syntax.Try:
		u.try(s)
	case *syntax.FuncDecl:
		u.adopt(u.function(kindFunction, s.Func.Name, s.Func))
	case *syntax.Property:
		u.adopt(u.property(s))
	case *syntax.Class:
		u.adopt(u.class(s))
	}
}

func (u *unit) variableList(decl *syntax.Var) {
	for _, v := range decl.Vars {
		u.nextTemporary = 1
		value := u.expr(v.Init)
		if u.scopes == 0 {
			u.emit(opSetMemberRaw, regThis, u.nameConstant(v.Name), value)
		} else {
			u.emit(opCopy, u.declare(v.Name), value)
		}
	}
}

// hold evaluates x into a hidden local.
func (u *unit) hold(x syntax.Expr) int {
	value, local := u.expr(x), u.declare("")
	u.emit(opCopy, local, value)
	return local
}

func (u *unit) branch(test syntax.Expr, then, otherwise func()) {
	skip := u.jumpWhen(test, false)
	then()
	end := u.jump(opJump)
	u.land(skip...)
	if otherwise(); len(u.code) > end+2 {
		u.land(end)
		return
	}
	u.land(end) // there is no other arm, and this jump goes nowhere
	u.code[end], u.code[end+1] = int16(opNop), int16(opNop)
}

// loop generates a for loop, with the test of a do-while loop after its body.
func (u *unit) loop(s *syntax.For, lateTest syntax.Expr) {
	u.statement(s.Init)
	outerBreaks, outerContinues := u.breaks, u.continues
	u.breaks, u.continues = &exit{tries: u.tries}, &exit{tries: u.tries}
	top := len(u.code)
	if s.Test != nil {
		u.breaks.jumps = u.jumpWhen(s.Test, false)
	}
	u.statement(s.Body)
	u.land(u.continues.jumps...)
	if s.Step != nil {
		u.effect(s.Step)
	}
	if lateTest != nil {
		u.breaks.jumps = append(u.breaks.jumps, u.jumpWhen(lateTest, false)...)
	}
	u.aim(u.jump(opJump), top)
	u.land(u.breaks.jumps...)
	u.breaks, u.continues = outerBreaks, outerContinues
}

func (u *unit) leave(to *exit, keyword string) {
	if to == nil {
		reject(u.node, "%s has nothing to leave", keyword)
	}
	for range u.tries - to.tries {
		u.emit(opLeaveTry)
	}
	to.jumps = append(to.jumps, u.jump(opJump))
}

func (u *unit) switchBody(s *syntax.Switch) {
	outerBreaks, outerChoice := u.breaks, u.choice
	u.breaks = &exit{tries: u.tries}
	u.choice = &choice{value: u.hold(s.Value), miss: u.jump(opJump), defaultAddress: none}
	u.statements(s.Body)
	u.land(u.choice.miss)
	if u.choice.defaultAddress != none {
		u.aim(u.choice.miss, u.choice.defaultAddress)
	}
	u.land(u.breaks.jumps...)
	u.breaks, u.choice = outerBreaks, outerChoice
}

func (u *unit) caseLabel(s *syntax.Case) {
	switch {
	case u.choice == nil:
		reject(s, "case and default belong in a switch")
	case s.Value == nil:
		u.choice.defaultAddress = len(u.code)
	default:
		fallThrough := u.jump(opJump)
		u.land(u.choice.miss)
		u.emit(opEqual, u.choice.value, u.expr(s.Value))
		u.choice.miss = u.jump(opJumpIfNot)
		u.land(fallThrough)
	}
}

func (u *unit) try(s *syntax.Try) {
	if s.Finally != nil {
		reject(s, "bytecode cannot hold finally")
	}
	enter, exception := len(u.code), u.temporary()
	u.emit(opEnterTry, 0, exception)
	u.tries++
	u.statement(s.Body)
	u.tries--
	u.emit(opLeaveTry)
	end := u.jump(opJump)
	u.land(enter)
	if s.CatchName == "" {
		u.statement(s.Catch)
	} else {
		u.scoped(func() {
			u.emit(opCopy, u.declare(s.CatchName), exception)
			u.statement(s.Catch)
		})
	}
	u.land(end)
}

func (u *unit) label(s *syntax.Label) {
	if _, taken := u.labels[s.Name]; taken {
		reject(s, "there are two labels named %s", s.Name)
	}
	if u.labels == nil {
		u.labels = map[string]position{}
	}
	u.labels[s.Name] = position{len(u.code), u.tries}
}

func (u *unit) resolveGotos() {
	for _, jump := range u.gotos {
		target, ok := u.labels[jump.Label]
		if !ok {
			reject(jump, "there is no label named %s", jump.Label)
		}
		for i := range jump.tries - target.tries {
			u.code[jump.address-1-i] = int16(opLeaveTry)
		}
		u.aim(jump.address, target.address)
	}
}
