package syntax

import (
	"fmt"
	"slices"
)

// parser is a recursive-descent parser. It looks a second token ahead only past
// names, `*` and type keywords, so the lexer stands right after any token whose
// text must be reread: a regular expression's slash, or the edges of an interpolation.
type parser struct {
	lexer
	tok, ahead token
	hasAhead   bool

	depth int
	// chain is the most operators that one path through the current expression has chained.
	chain int
	// inExtends stops a class's body from being read as the block argument of its superclass.
	inExtends bool

	// Lists are gathered on these stacks, and then copied out at their final size.
	stmts   []Stmt
	exprs   []Expr
	args    []Arg
	entries []Entry

	// The commonest nodes are allocated in bulk.
	names     slab[Name]
	members   slab[Member]
	ints      slab[Int]
	strings   slab[String]
	binaries  slab[Binary]
	assigns   slab[Assign]
	calls     slab[Call]
	exprStmts slab[ExprStmt]
}

// slab hands out nodes from chunks that grow, so that a short eval stays cheap.
type slab[T any] struct{ chunk []T }

func (s *slab[T]) put(node T) *T {
	const largestChunk = 128
	if len(s.chunk) == cap(s.chunk) {
		s.chunk = make([]T, 0, min(2*len(s.chunk)+1, largestChunk))
	}
	s.chunk = append(s.chunk, node)
	return &s.chunk[len(s.chunk)-1]
}

// popFrom removes and returns what was pushed on a stack since it had the given length.
func popFrom[T any](stack *[]T, base int) []T {
	if len(*stack) == base {
		return nil
	}
	list := slices.Clone((*stack)[base:])
	*stack = (*stack)[:base]
	return list
}

func (p *parser) next() {
	if p.hasAhead {
		p.tok, p.hasAhead = p.ahead, false
		return
	}
	p.scan(&p.tok)
}

func (p *parser) peek() kind {
	if !p.hasAhead {
		p.scan(&p.ahead)
		p.hasAhead = true
	}
	return p.ahead.kind
}

// got consumes the current token if it is of kind k.
func (p *parser) got(k kind) bool {
	if p.tok.kind != k {
		return false
	}
	p.next()
	return true
}

func (p *parser) isOperator(op Op) bool { return p.tok.kind == tOperator && p.tok.op == op }

func (p *parser) gotOperator(op Op) bool { return p.isOperator(op) && p.got(tOperator) }

func (p *parser) gotEquals() bool { return p.tok.op == OpNone && p.got(tAssign) }

func (p *parser) expect(k kind, what string) {
	if !p.got(k) {
		p.failExpected(what)
	}
}

func (p *parser) semicolon() { p.expect(tSemicolon, `";"`) }

func (p *parser) name() string {
	name := p.tok.text
	p.expect(tName, "a name")
	return name
}

func (p *parser) failExpected(what string) {
	const longestQuote = 24
	t := &p.tok
	atEnd := t.start == len(p.src)
	found := fmt.Sprintf("%.*q", longestQuote, p.src[t.start:t.end])
	switch {
	case atEnd:
		found = "the end of the script"
	case t.kind == tString || t.kind == tInterpolation:
		found = "a string"
	case t.kind >= tReserved:
		found = "the reserved word " + found
	}
	panic(&Error{Line: int(t.line), Message: "expected " + what + ", found " + found, Incomplete: atEnd})
}

// enter starts a nested construct, and leave, given its result, ends it.
func (p *parser) enter() (outerChain int) {
	if p.depth++; p.depth > MaxDepth {
		p.fail("the script nests more than %d levels deep", MaxDepth)
	}
	outerChain, p.chain = p.chain, 0
	return outerChain
}

func (p *parser) leave(outerChain int) {
	p.depth--
	p.chain = max(p.chain, outerChain)
}

// link counts one more operator in a chain that a loop is building.
func (p *parser) link() {
	if p.chain++; p.chain > MaxChain {
		p.fail("more than %d operators are chained", MaxChain)
	}
}
