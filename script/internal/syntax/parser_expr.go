package syntax

// precedence is how tightly a binary operator's token binds, from 1.
func precedence(op Op) int {
	switch op {
	case OpOr:
		return 1
	case OpAnd:
		return 2
	case OpBitOr:
		return 3
	case OpBitXor:
		return 4
	case OpBitAnd:
		return 5
	case OpEq, OpNe, OpStrictEq, OpStrictNe:
		return 6
	case OpLt, OpGt, OpLe, OpGe:
		return 7
	case OpShl, OpShr, OpShrUnsigned:
		return 8
	case OpAdd, OpSub:
		return 9
	}
	return 10
}

// expression parses a whole expression, with commas and the postfix if.
func (p *parser) expression() Expr {
	x := p.assignment()
	for p.tok.kind == tComma {
		p.link()
		x = p.infix(OpComma, x, p.assignment)
	}
	if p.tok.kind == tIf {
		return p.infix(OpIf, x, p.expression)
	}
	return x
}

// infix consumes an operator and the right side that it applies to x.
func (p *parser) infix(op Op, x Expr, right func() Expr) Expr {
	line := p.tok.line
	p.next()
	return p.binaries.put(Binary{line, op, x, p.nested(right)})
}

// nested parses a part that makes the tree one level deeper.
func (p *parser) nested(part func() Expr) Expr {
	outer := p.enter()
	x := part()
	p.leave(outer)
	return x
}

// assignment parses an expression without commas.
func (p *parser) assignment() Expr {
	outer := p.enter()
	x := p.conditional()
	switch p.tok.kind {
	case tAssign:
		line, op := p.tok.line, p.tok.op
		p.next()
		x = p.assigns.put(Assign{line, op, x, p.assignment()})
	case tSwap:
		x = p.infix(OpSwap, x, p.assignment)
	}
	p.leave(outer)
	return x
}

func (p *parser) conditional() Expr {
	x := p.binary(1)
	line := p.tok.line
	if !p.got(tQuestion) {
		return x
	}
	then := p.nested(p.conditional)
	p.expect(tColon, `":"`)
	return &Cond{line, x, then, p.nested(p.conditional)}
}

func (p *parser) binary(lowest int) Expr {
	x := p.unary()
	for p.tok.kind == tOperator && precedence(p.tok.op) >= lowest && !p.atSpread() {
		line, op := p.tok.line, p.tok.op
		p.link()
		p.next()
		x = p.binaries.put(Binary{line, op, x, p.binary(precedence(op) + 1)})
	}
	return x
}

// atSpread tells the `*` that ends an argument from a multiplication.
func (p *parser) atSpread() bool {
	return p.isOperator(OpMul) && (p.peek() == tRParen || p.peek() == tComma)
}

// prefixOperator is what the current token means before an operand, or OpNone.
func (p *parser) prefixOperator() Op {
	switch p.tok.kind {
	case tBang:
		return OpNot
	case tTilde:
		return OpBitNot
	case tInc:
		return OpPreInc
	case tDec:
		return OpPreDec
	case tSharp:
		return OpCharCode
	case tDollar:
		return OpChar
	case tInvalidate:
		return OpInvalidate
	case tIsValid:
		return OpIsValid
	case tDelete:
		return OpDelete
	case tTypeOf:
		return OpTypeOf
	case tIntType:
		return OpInt
	case tRealType:
		return OpReal
	case tStringType:
		return OpString
	case tOperator:
		switch p.tok.op {
		case OpAdd:
			return OpPlus
		case OpSub:
			return OpNeg
		case OpBitAnd:
			return OpRaw
		case OpMul:
			return OpDeref
		}
	}
	return OpNone
}

func (p *parser) unary() Expr {
	line := p.tok.line
	if op := p.prefixOperator(); op == OpRaw {
		p.next()
		return raw(line, p.nested(p.unary))
	} else if op != OpNone {
		p.next()
		return &Unary{line, op, p.nested(p.unary)}
	}
	var x Expr
	switch {
	case p.got(tNew):
		return p.construction()
	case p.got(tLParen):
		if op := p.prefixOperator(); (op == OpInt || op == OpReal || op == OpString) && p.peek() == tRParen {
			p.next()
			p.next()
			return &Unary{line, op, p.nested(p.unary)}
		}
		x = p.parenthesized()
	default:
		x = p.primary()
	}
	x = p.inContext(x)
	switch p.tok.kind {
	case tInstanceOf:
		return p.infix(OpInstanceOf, x, p.unary)
	case tIsValid:
		p.next()
		return &Unary{line, OpIsValid, x}
	}
	return x
}

// raw applies &, which reaches through to the member that an expression yields: &a.b incontextof c binds the property.
func raw(line At, x Expr) Expr {
	switch e := x.(type) {
	case *Cond:
		e.Then, e.Else = raw(line, e.Then), raw(line, e.Else)
		return e
	case *Binary:
		switch e.Op {
		case OpInContextOf:
			e.X = raw(line, e.X)
			return e
		case OpComma:
			e.Y = raw(line, e.Y)
			return e
		}
	}
	return &Unary{line, OpRaw, x}
}

// construction parses what follows `new`. The last call of the chain constructs.
func (p *parser) construction() Expr {
	callee := p.primary()
	x := p.postfix(callee)
	call, ok := x.(*Call)
	if !ok || x == callee {
		p.failExpected(`the arguments of "new"`)
	}
	call.New = true
	return call
}

// inContext parses the postfix operators and any incontextof that follow x.
func (p *parser) inContext(x Expr) Expr {
	x = p.postfix(x)
	if p.tok.kind == tInContextOf {
		return p.infix(OpInContextOf, x, func() Expr { return p.inContext(p.primary()) })
	}
	return x
}

func (p *parser) postfix(x Expr) Expr {
	for {
		line := p.tok.line
		switch {
		case p.tok.kind == tDot:
			x = p.member(x)
		case p.got(tLParen):
			x = p.call(line, x)
		case p.got(tLBracket):
			x = &Index{line, x, p.expression()}
			p.expect(tRBracket, `"]"`)
		case p.got(tInc):
			x = &Unary{line, OpPostInc, x}
		case p.got(tDec):
			x = &Unary{line, OpPostDec, x}
		case p.got(tBang):
			x = &Unary{line, OpEval, x}
		default:
			return x
		}
		p.link()
	}
}

// member parses a dot and a name, which may be a reserved word.
func (p *parser) member(object Expr) Expr {
	p.next()
	if !p.tok.kind.isWord() {
		p.failExpected("a member's name")
	}
	x := p.members.put(Member{p.tok.line, object, p.tok.text})
	p.next()
	return x
}

// call parses from after the opening parenthesis.
func (p *parser) call(line At, callee Expr) Expr {
	call := p.calls.put(Call{At: line, Callee: callee, Forward: p.got(tEllipsis)})
	base := len(p.args)
	for more := !call.Forward && p.tok.kind != tRParen; more; more = p.got(tComma) {
		arg := p.argument()
		p.args = append(p.args, arg)
	}
	call.Args = popFrom(&p.args, base)
	p.expect(tRParen, `")"`)
	if p.tok.kind == tLBrace && !p.inExtends {
		call.Block = p.blockArgument()
	}
	return call
}

func (p *parser) argument() Arg {
	var arg Arg
	if !p.atSpread() {
		arg.Value = p.element(tRParen)
	}
	arg.Spread = p.gotOperator(OpMul)
	return arg
}

// element parses one item of a list in which a gap is void.
func (p *parser) element(closer kind) Expr {
	if p.tok.kind == tComma || p.tok.kind == closer {
		return &Void{p.tok.line}
	}
	return p.assignment()
}
