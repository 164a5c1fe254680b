package syntax

// statementsUntil parses statements up to the closer or the end of the source.
func (p *parser) statementsUntil(closer kind) []Stmt {
	base := len(p.stmts)
	for p.tok.kind != closer && p.tok.kind != tEOF {
		if !p.got(tSemicolon) {
			stmt := p.statement()
			p.stmts = append(p.stmts, stmt)
		}
	}
	return popFrom(&p.stmts, base)
}

func (p *parser) braces() []Stmt {
	line := p.tok.line
	p.expect(tLBrace, `"{"`)
	return p.restOfBraces(line)
}

// restOfBraces parses from after a brace that opened on the given line.
func (p *parser) restOfBraces(line At) []Stmt {
	inExtends := p.inExtends
	p.inExtends = false
	body := p.statementsUntil(tRBrace)
	p.inExtends = inExtends
	if !p.got(tRBrace) {
		p.failUnclosed(line, `a "{"`)
	}
	return body
}

func (p *parser) statement() Stmt {
	outer := p.enter()
	stmt := p.compoundStatement()
	if stmt == nil {
		stmt = p.simpleStatement()
	}
	p.leave(outer)
	return stmt
}

// compoundStatement parses a statement that holds others, or returns nil.
func (p *parser) compoundStatement() Stmt {
	line := p.tok.line
	switch {
	case p.tok.kind == tName:
		return nil
	case p.tok.kind == tLBrace:
		return &Block{line, p.braces()}
	case p.tok.kind == tIf:
		return p.ifLadder()
	case p.tok.kind == tFunction && p.peek() == tName:
		p.next()
		return &FuncDecl{line, p.function(line, p.name())}
	case p.got(tFor):
		return p.forLoop(line)
	case p.got(tWhile):
		return &While{line, p.condition(), p.statement()}
	case p.got(tDo):
		body := p.statement()
		p.expect(tWhile, `"while"`)
		loop := &DoWhile{line, body, p.condition()}
		p.semicolon()
		return loop
	case p.got(tSwitch):
		return &Switch{line, p.condition(), p.braces()}
	case p.got(tWith):
		return &With{line, p.condition(), p.statement()}
	case p.got(tTry):
		return p.try(line)
	case p.got(tProperty):
		return p.property(line)
	case p.got(tClass):
		return p.class(line)
	}
	return nil
}

func (p *parser) simpleStatement() Stmt {
	line := p.tok.line
	var stmt Stmt
	switch {
	case p.tok.kind == tName && p.peek() == tColon:
		return p.colon(&Label{line, p.name()})
	case p.got(tCase):
		return p.colon(&Case{line, p.expression()})
	case p.got(tDefault):
		return p.colon(&Case{At: line})
	case p.got(tReturn):
		return p.returnValue(line)
	case p.tok.kind == tSemicolon, p.got(tDebugger):
		stmt = &Empty{line}
	case p.got(tBreak):
		stmt = &Break{line}
	case p.got(tContinue):
		stmt = &Continue{line}
	case p.got(tGoto):
		stmt = &Goto{line, p.name()}
	case p.got(tThrow):
		stmt = &Throw{line, p.expression()}
	default:
		stmt = p.variablesOrExpression()
	}
	p.semicolon()
	return stmt
}

func (p *parser) colon(stmt Stmt) Stmt {
	p.expect(tColon, `":"`)
	return stmt
}

func (p *parser) variablesOrExpression() Stmt {
	if p.tok.kind == tVar || p.tok.kind == tConst {
		return p.variables()
	}
	line := p.tok.line
	return p.exprStmts.put(ExprStmt{line, p.expression()})
}

func (p *parser) returnValue(line At) Stmt {
	return &Return{line, p.optionalExpression(tSemicolon, `";"`)}
}

// optionalExpression parses an expression, which may be absent, and the token that closes it.
func (p *parser) optionalExpression(closer kind, spelling string) (x Expr) {
	if p.tok.kind != closer {
		x = p.expression()
	}
	p.expect(closer, spelling)
	return x
}

func (p *parser) condition() Expr {
	p.expect(tLParen, `"("`)
	x := p.expression()
	p.expect(tRParen, `")"`)
	return x
}

// ifLadder loops over else-if rungs, so that a long ladder does not count as nesting.
func (p *parser) ifLadder() Stmt {
	var first Stmt
	for place := &first; ; p.link() {
		rung := &If{At: p.tok.line}
		*place, place = rung, &rung.Else
		p.next()
		rung.Test = p.condition()
		rung.Then = p.statement()
		if !p.got(tElse) {
			return first
		}
		if p.tok.kind != tIf {
			rung.Else = p.statement()
			return first
		}
	}
}

func (p *parser) forLoop(line At) Stmt {
	loop := &For{At: line}
	p.expect(tLParen, `"("`)
	if p.tok.kind != tSemicolon {
		loop.Init = p.variablesOrExpression()
	}
	p.semicolon()
	loop.Test = p.optionalExpression(tSemicolon, `";"`)
	loop.Step = p.optionalExpression(tRParen, `")"`)
	loop.Body = p.statement()
	return loop
}

func (p *parser) try(line At) Stmt {
	stmt := &Try{At: line, Body: p.statement()}
	if p.tok.kind != tFinally {
		p.expect(tCatch, `"catch" or "finally"`)
		if p.got(tLParen) {
			if p.tok.kind != tRParen {
				stmt.CatchName = p.name()
			}
			p.expect(tRParen, `")"`)
		}
		stmt.Catch = p.statement()
	}
	if p.got(tFinally) {
		stmt.Finally = p.statement()
	}
	return stmt
}
