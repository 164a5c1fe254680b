package syntax

import "math"

// directive obeys an @set, @if or @endif if one comes next.
func (l *lexer) directive() bool {
	switch {
	case l.acceptText("@set"):
		l.evaluate(l.directiveArgument())
	case l.acceptText("@if"):
		if l.evaluate(l.directiveArgument()) != 0 {
			l.openIfs++
		} else {
			l.skipToEndif()
		}
	case l.acceptText("@endif"):
		if l.openIfs == 0 {
			l.fail("@endif without @if")
		}
		l.openIfs--
	default:
		return false
	}
	l.preprocessed = true
	return true
}

// directiveArgument returns the text between a directive's parentheses.
func (l *lexer) directiveArgument() string {
	l.skipSpace()
	if !l.accept('(') {
		l.fail("@set and @if need an expression in parentheses")
	}
	line, start := l.line, l.pos
	for depth := 1; l.pos < len(l.src); {
		switch l.take() {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return l.src[start : l.pos-1]
			}
		}
	}
	l.failUnclosed(line, "the parenthesis of an @set or @if")
	return ""
}

// skipToEndif drops the text of a false @if. Comments hide directives there; strings do not.
func (l *lexer) skipToEndif() {
	line := l.line
	for depth := 1; l.pos < len(l.src); {
		switch {
		case l.skipComment():
		case l.take() != '@':
		case l.acceptText("if"):
			depth++
		case l.acceptText("endif"):
			if depth--; depth == 0 {
				return
			}
		}
	}
	l.failUnclosed(line, "an @if")
}

// calculator evaluates the 32-bit integer expression of a directive.
type calculator struct {
	lexer
	tok   token
	depth int
}

func (l *lexer) evaluate(expression string) int32 {
	c := calculator{lexer: lexer{src: expression, line: l.line, defines: l.defines}}
	c.next()
	value := c.sequence()
	if c.tok.kind != tEOF {
		c.failMalformed()
	}
	return value
}

func (c *calculator) failMalformed() { c.fail("malformed expression in @set or @if") }

// next does not go through scan, so that directives cannot nest inside one another.
func (c *calculator) next() {
	c.skipSpace()
	c.tok.op = OpNone
	c.tok.kind = c.scanKind(&c.tok)
}

func (c *calculator) sequence() int32 {
	value := c.binary(1)
	for c.tok.kind == tComma {
		c.next()
		value = c.binary(1)
	}
	return value
}

func (c *calculator) binary(lowest int) int32 {
	x := c.operand()
	for c.tok.kind == tOperator && precedence(c.tok.op) >= lowest {
		op := c.tok.op
		c.next()
		x = c.apply(op, x, c.binary(precedence(op)+1))
	}
	return x
}

func (c *calculator) operand() int32 {
	if c.depth++; c.depth > MaxDepth {
		c.fail("the expression of an @set or @if nests too deeply")
	}
	defer func() { c.depth-- }()
	t := c.tok
	c.next()
	switch {
	case t.kind == tInt:
		return int32(t.bits)
	case t.kind == tReal:
		return int32(int64(math.Float64frombits(t.bits)))
	case t.kind == tBang:
		return truth(c.operand() == 0)
	case t.kind == tOperator && t.op == OpAdd:
		return c.operand()
	case t.kind == tOperator && t.op == OpSub:
		return -c.operand()
	case t.kind == tLParen:
		value := c.sequence()
		if c.tok.kind != tRParen {
			c.failMalformed()
		}
		c.next()
		return value
	case !t.kind.isWord():
		c.failMalformed()
	case c.tok.kind == tAssign && c.tok.op == OpNone:
		// Here assignment binds more tightly than the bitwise and logical operators.
		c.next()
		value := c.binary(precedence(OpEq))
		c.defines[t.text] = value
		return value
	}
	return c.defines[t.text]
}

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

func (c *calculator) apply(op Op, x, y int32) int32 {
	if y == 0 && (op == OpDiv || op == OpMod) {
		c.fail("division by zero in @set or @if")
	}
	switch op {
	case OpOr:
		return truth(x != 0 || y != 0)
	case OpAnd:
		return truth(x != 0 && y != 0)
	case OpBitOr:
		return x | y
	case OpBitXor:
		return x ^ y
	case OpBitAnd:
		return x & y
	case OpEq:
		return truth(x == y)
	case OpNe:
		return truth(x != y)
	case OpLt:
		return truth(x < y)
	case OpGt:
		return truth(x > y)
	case OpLe:
		return truth(x <= y)
	case OpGe:
		return truth(x >= y)
	case OpAdd:
		return x + y
	case OpSub:
		return x - y
	case OpMul:
		return x * y
	case OpDiv:
		return x / y
	case OpMod:
		return x % y
	}
	c.failMalformed()
	return 0
}
