package compiler

import "github.com/krkr/krkr/script/internal/syntax"

// loop says where break and continue go.
type loop struct{ onBreak, onContinue *label }

func (c *function) statements(body []syntax.Stmt) {
	for _, s := range body {
		c.statement(s)
	}
}

// body compiles a statement that may not run. It opens no scope.
func (c *function) body(s syntax.Stmt) {
	was := c.skippable
	c.skippable = true
	c.statement(s)
	c.skippable = was
}

func (c *function) statement(statement syntax.Stmt) {
	if statement == nil {
		return
	}
	c.line = int32(statement.Line())
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		c.effect(s.X)
	case *syntax.Var:
		c.variables(s)
	case *syntax.Block:
		c.inScope(func() { c.statements(s.Body) })
	case *syntax.If:
		c.branch(s.Test, func() { c.body(s.Then) }, optional(s.Else != nil, func() { c.body(s.Else) }))
	case *syntax.While:
		c.repeat(s.Test, true, s.Body, nil)
	case *syntax.DoWhile:
		c.repeat(s.Test, false, s.Body, nil)
	case *syntax.For:
		c.forStatement(s)
	case *syntax.Switch:
		c.inScope(func() { c.switchStatement(s) })
	case *syntax.Case:
		fail(s, "case and default belong directly in a switch")
	case *syntax.With:
		c.with(s)
	case *syntax.Try:
		c.try(s)
	case *syntax.Throw:
		top := c.top
		c.emit(Instr{Op: Throw, B: c.operand(s.X)})
		c.top = top
	case *syntax.Return:
		c.returnStatement(s.X)
	case *syntax.Break:
		c.breakStatement(s)
	case *syntax.Continue:
		c.continueStatement(s)
	case *syntax.Goto:
		c.gotoStatement(s)
	case *syntax.Label:
		c.bind(c.labels[s.Name])
		c.labels[s.Name].clause = c.clause
	case *syntax.FuncDecl:
		c.functionDeclaration(s.Func)
	case *syntax.Property:
		c.property(s)
	case *syntax.Class:
		c.class(s)
	}
}

func optional(wanted bool, f func()) func() {
	if wanted {
		return f
	}
	return nil
}

// branch compiles a choice. otherwise may be nil.
func (c *function) branch(test syntax.Expr, then, otherwise func()) {
	var skip, end label
	c.test(test, false, &skip)
	then()
	if otherwise == nil {
		c.bind(&skip)
		return
	}
	c.jump(Instr{Op: Jump}, &end)
	c.bind(&skip)
	otherwise()
	c.bind(&end)
}

func (c *function) forStatement(s *syntax.For) {
	compile := func() {
		c.statement(s.Init)
		c.repeat(s.Test, true, s.Body, s.Step)
	}
	if _, declares := s.Init.(*syntax.Var); declares {
		c.inScope(compile)
	} else {
		compile()
	}
}

// repeat compiles a loop, with its test at the bottom so that a round takes
// one jump. test and step may be nil.
func (c *function) repeat(test syntax.Expr, testFirst bool, body syntax.Stmt, step syntax.Expr) {
	outer, known := c.loop, len(c.locals)
	c.loop = loop{&label{}, &label{}}
	var start, bottom label
	if test != nil && testFirst {
		c.jump(Instr{Op: Jump}, &bottom)
	}
	c.bind(&start)
	c.body(body)
	c.bind(c.loop.onContinue)
	locals := c.locals
	if testFirst {
		c.locals = locals[:known:known] // the clauses stand before the body's variables
	}
	if step != nil {
		c.effect(step)
	}
	c.bind(&bottom)
	if test != nil {
		c.test(test, true, &start)
	} else {
		c.jump(Instr{Op: Jump}, &start)
	}
	c.bind(c.loop.onBreak)
	c.loop, c.locals = outer, locals
}

// switchStatement tests each case where it stands. What precedes the first
// always runs, and default waits until every test has failed.
func (c *function) switchStatement(s *syntax.Switch) {
	value := c.temporary(s.Value)
	outer := c.loop
	end := &label{}
	c.loop.onBreak, c.skippable = end, true
	var nextTest *label
	otherwise := end
	for _, statement := range s.Body {
		clause, isCase := statement.(*syntax.Case)
		if !isCase {
			c.statement(statement)
			continue
		}
		c.line = int32(clause.Line())
		body := &label{}
		if clause.Value == nil {
			if otherwise = body; nextTest == nil {
				nextTest = &label{}
				c.jump(Instr{Op: Jump}, nextTest)
			}
		} else {
			if nextTest != nil {
				c.jump(Instr{Op: Jump}, body)
				c.bind(nextTest)
			}
			nextTest = &label{}
			c.equality(value, clause.Value, 0, nextTest)
		}
		c.bind(body)
	}
	if nextTest != nil {
		c.jump(Instr{Op: Jump}, end)
		c.bind(nextTest)
		c.jump(Instr{Op: Jump}, otherwise)
	}
	c.bind(end)
	c.loop = outer
}

func (c *function) with(s *syntax.With) {
	top, at := c.top, len(c.locals)
	c.name(withName, c.temporary(s.Object))
	c.sealed(func() { c.body(s.Body) })
	c.locals[at].name, c.top = "", top
}

func (c *function) try(s *syntax.Try) {
	if s.Finally == nil {
		c.tryCatch(s)
		return
	}
	// The Nop keeps a label just before the statement outside its range.
	c.emit(Instr{Op: Nop})
	start, interrupted := c.here(), c.top
	c.finallyDepth++
	c.tryCatch(s)
	c.finallyDepth--
	c.emit(Instr{Op: LoadVoid, A: interrupted})
	c.Handlers = append(c.Handlers, Handler{start, c.here(), c.here(), interrupted, true})
	c.push()
	c.sealed(func() { c.body(s.Finally) })
	c.emit(Instr{Op: EndFinally, B: interrupted})
	c.top = interrupted
}

func (c *function) tryCatch(s *syntax.Try) {
	start := c.here()
	c.body(s.Body)
	if s.Catch == nil {
		return
	}
	var end label
	handler := Handler{Start: start, End: c.here(), Reg: c.top}
	c.jump(Instr{Op: Jump}, &end)
	handler.Target = c.here()
	c.Handlers = append(c.Handlers, handler)
	if s.CatchName == "" {
		c.setTop(c.push()) // the exception needs room, but not to be kept
		c.sealed(func() { c.body(s.Catch) })
	} else {
		c.inScope(func() {
			c.name(s.CatchName, c.push())
			c.sealed(func() { c.statement(s.Catch) })
		})
	}
	c.bind(&end)
}
