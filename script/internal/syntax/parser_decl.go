package syntax

// variables parses a var or const list, without its semicolon.
func (p *parser) variables() Stmt {
	decl := &Var{At: p.tok.line}
	p.next()
	for more := true; more; more = p.got(tComma) {
		v := Variable{At: p.tok.line}
		v.Name = p.typedName()
		if p.gotEquals() {
			v.Init = p.assignment()
		}
		decl.Vars = append(decl.Vars, v)
	}
	return decl
}

func (p *parser) typedName() string {
	name := p.name()
	p.skipType()
	return name
}

// skipType drops Kirikiri Z's ": type", which has no effect.
func (p *parser) skipType() {
	if !p.got(tColon) {
		return
	}
	switch p.tok.kind {
	case tName, tVoid, tIntType, tRealType, tStringType, tOctetType:
		p.next()
	default:
		p.failExpected("a type")
	}
}

// function parses from after a function's name.
func (p *parser) function(line At, name string) *Func {
	f := &Func{At: line, Name: name}
	if p.got(tLParen) {
		if p.tok.kind != tRParen {
			p.parameters(f, true)
		}
		p.expect(tRParen, `")"`)
		if p.tok.kind == tName {
			f.BlockParam = p.name()
		}
	}
	return p.functionBody(f)
}

func (p *parser) functionBody(f *Func) *Func {
	p.skipType()
	f.Body = p.braces()
	return f
}

func (p *parser) parameters(f *Func, allowDefaults bool) {
	for more := true; more; more = p.got(tComma) {
		var param Param
		if !p.isOperator(OpMul) {
			param.Name = p.typedName()
		}
		if p.gotOperator(OpMul) {
			f.HasRest, f.Rest = true, param.Name
			return
		}
		if allowDefaults && p.gotEquals() {
			param.Default = p.assignment()
		}
		f.Params = append(f.Params, param)
	}
}

// blockArgument parses `{ |a, b| ... }`, whose parameters may be left out.
func (p *parser) blockArgument() *Func {
	f := &Func{At: p.tok.line}
	p.next()
	if !p.gotOperator(OpOr) && p.gotOperator(OpBitOr) {
		if !p.isOperator(OpBitOr) {
			p.parameters(f, false)
		}
		if !p.gotOperator(OpBitOr) {
			p.failExpected(`"|"`)
		}
	}
	f.Body = p.restOfBraces(f.At)
	return f
}

func (p *parser) property(line At) Stmt {
	decl := &Property{At: line, Name: p.name()}
	p.expect(tLBrace, `"{"`)
	for {
		f := &Func{At: p.tok.line}
		switch {
		case decl.Getter == nil && p.got(tGetter):
			if p.got(tLParen) {
				p.expect(tRParen, `")"`)
			}
			decl.Getter = p.functionBody(f)
		case decl.Setter == nil && p.got(tSetter):
			p.expect(tLParen, `"("`)
			f.Params = []Param{{Name: p.typedName()}}
			p.expect(tRParen, `")"`)
			decl.Setter = p.functionBody(f)
		case decl.Getter == nil && decl.Setter == nil:
			p.failExpected(`"getter" or "setter"`)
		default:
			p.expect(tRBrace, `"}"`)
			return decl
		}
	}
}

func (p *parser) class(line At) Stmt {
	decl := &Class{At: line, Name: p.name()}
	p.inExtends = true
	for more := p.got(tExtends); more; more = p.got(tComma) {
		decl.Extends = append(decl.Extends, p.assignment())
	}
	p.inExtends = false
	decl.Body = p.braces()
	return decl
}
