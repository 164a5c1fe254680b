package syntax

import "math"

func (p *parser) primary() Expr {
	t := &p.tok
	line := t.line
	var x Expr
	switch {
	case t.kind == tName:
		x = p.names.put(Name{line, t.text})
	case t.kind == tThis:
		x = &This{line}
	case t.kind == tSuper:
		x = &Super{line}
	case t.kind == tGlobal:
		x = &Global{line}
	case t.kind == tDot:
		return p.member(nil)
	case t.kind == tInterpolation:
		x = p.interpolation()
	case t.op == OpDiv:
		x = p.regExp(t)
	case p.got(tLParen):
		return p.parenthesized()
	case p.got(tLBracket):
		return p.array(line, false)
	case p.gotOperator(OpMod):
		return p.dictionary(line, false)
	case p.got(tFunction):
		return p.function(line, "")
	default:
		return p.literal("an expression")
	}
	p.next()
	return x
}

// literal parses a constant of one token.
func (p *parser) literal(expected string) Expr {
	t := &p.tok
	var x Expr
	switch t.kind {
	case tInt:
		x = p.ints.put(Int{t.line, int64(t.bits)})
	case tString:
		x = p.strings.put(String{t.line, t.text})
	case tReal:
		x = &Real{t.line, math.Float64frombits(t.bits)}
	case tOctet:
		x = &Octet{t.line, []byte(t.text)}
	case tTrue:
		x = p.ints.put(Int{t.line, 1})
	case tFalse:
		x = p.ints.put(Int{t.line, 0})
	case tNaN:
		x = &Real{t.line, math.NaN()}
	case tInfinity:
		x = &Real{t.line, math.Inf(1)}
	case tVoid:
		x = &Void{t.line}
	case tNull:
		x = &Null{t.line}
	default:
		p.failExpected(expected)
	}
	p.next()
	return x
}

// parenthesized parses from after an opening parenthesis.
func (p *parser) parenthesized() Expr {
	if p.tok.kind == tConst {
		return p.constContainer()
	}
	x := p.expression()
	p.expect(tRParen, `")"`)
	return x
}

// constContainer parses from the word in "(const)".
func (p *parser) constContainer() Expr {
	line := p.tok.line
	p.expect(tConst, `"const"`)
	p.expect(tRParen, `")"`)
	if p.gotOperator(OpMod) {
		return p.dictionary(line, true)
	}
	p.expect(tLBracket, `"[" or "%["`)
	return p.array(line, true)
}

// constant parses an element of a (const) container.
func (p *parser) constant() Expr {
	switch {
	case p.got(tLParen):
		return p.nested(p.constContainer)
	case p.gotOperator(OpSub):
		return p.signed(-1)
	case p.gotOperator(OpAdd):
		return p.signed(1)
	}
	return p.literal("a constant")
}

func (p *parser) signed(sign int64) Expr {
	x := p.literal("a number")
	switch number := x.(type) {
	case *Int:
		number.Value *= sign
	case *Real:
		number.Value *= float64(sign)
	default:
		p.fail("only a number can have a sign in a (const) container")
	}
	return x
}

// array parses from after the opening bracket.
func (p *parser) array(line At, isConst bool) Expr {
	base := len(p.exprs)
	for more := p.tok.kind != tRBracket; more; more = p.got(tComma) {
		var x Expr
		if isConst {
			x = p.constant()
		} else {
			x = p.element(tRBracket)
		}
		p.exprs = append(p.exprs, x)
	}
	p.expect(tRBracket, `"," or "]"`)
	return &Array{line, popFrom(&p.exprs, base), isConst}
}

// dictionary parses from after the percent sign.
func (p *parser) dictionary(line At, isConst bool) Expr {
	p.expect(tLBracket, `"["`)
	base := len(p.entries)
	p.got(tComma)
	for more := p.tok.kind != tRBracket; more; {
		entry := p.entry(isConst)
		p.entries = append(p.entries, entry)
		more = p.got(tComma) && (isConst || p.tok.kind != tRBracket)
	}
	p.expect(tRBracket, `"," or "]"`)
	return &Dict{line, popFrom(&p.entries, base), isConst}
}

func (p *parser) entry(isConst bool) Entry {
	if isConst {
		key := p.literal("a constant key")
		p.expect(tComma, `"=>"`)
		return Entry{key, p.constant()}
	}
	if p.tok.kind == tName && p.peek() == tColon {
		key := p.strings.put(String{p.tok.line, p.tok.text})
		p.next()
		p.next()
		return Entry{key, p.assignment()}
	}
	key := p.assignment()
	p.expect(tComma, `"=>"`)
	return Entry{key, p.assignment()}
}

// interpolation parses an @"..." string, and leaves the lexer after its closing quote.
func (p *parser) interpolation() Expr {
	line, quote := p.tok.line, byte(p.tok.bits)
	var sum Expr
	add := func(x Expr) {
		if sum != nil {
			p.link()
			x = p.binaries.put(Binary{line, OpAdd, sum, x})
		}
		sum = x
	}
	for {
		text, closer := p.stringText(quote, true)
		if text != "" || closer == tEOF && sum == nil {
			add(p.strings.put(String{line, text}))
		}
		if closer == tEOF {
			return sum
		}
		p.next()
		add(&Unary{p.tok.line, OpString, p.expression()})
		if p.tok.kind != closer {
			p.failExpected(`the ";" or "}" that ends an expression inside a string`)
		}
	}
}
