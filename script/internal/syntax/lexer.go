package syntax

import (
	"fmt"
	"math"
	"strings"
)

// lexer cuts source into tokens, applying the preprocessor on the way.
// It reports a fault by panicking with an *Error, which parse recovers.
type lexer struct {
	src  string
	pos  int
	line At

	defines      Defines
	openIfs      int
	preprocessed bool
	// owesSemicolon makes the end of the source read as ";" once.
	owesSemicolon bool
}

func (l *lexer) fail(format string, args ...any) {
	panic(&Error{Line: int(l.line), Message: fmt.Sprintf(format, args...)})
}

// failUnclosed reports something that opened on the given line and runs to the end.
func (l *lexer) failUnclosed(line At, what string) {
	panic(&Error{Line: int(line), Message: what + " is never closed", Incomplete: true})
}

// at returns the byte that lies ahead by the given distance, or 0 past the end.
func (l *lexer) at(ahead int) byte {
	if i := l.pos + ahead; i < len(l.src) {
		return l.src[i]
	}
	return 0
}

// accept consumes c if it comes next.
func (l *lexer) accept(c byte) bool {
	if l.at(0) != c {
		return false
	}
	l.pos++
	return true
}

func (l *lexer) acceptText(text string) bool {
	if !strings.HasPrefix(l.src[l.pos:], text) {
		return false
	}
	l.pos += len(text)
	return true
}

// take consumes one character's byte, counting lines. CR and CR LF read as LF.
func (l *lexer) take() byte {
	c := l.src[l.pos]
	l.pos++
	if c == '\r' {
		l.accept('\n')
		c = '\n'
	}
	if c == '\n' {
		l.line++
	}
	return c
}

func isSpace(c byte) bool { return c == ' ' || c-'\t' <= '\r'-'\t' }
func isDigit(c byte) bool { return c-'0' < 10 }

// isWordByte accepts all of non-ASCII, as the original does: even a full-width space is a letter.
func isWordByte(c byte) bool { return (c|0x20)-'a' < 26 || isDigit(c) || c == '_' || c >= 0x80 }

func (l *lexer) skipSpace() {
	for l.pos < len(l.src) {
		switch c := l.src[l.pos]; {
		case c == ' ' || c == '\t':
			l.pos++
		case isSpace(c):
			l.take()
		default:
			return
		}
	}
}

// skipComment consumes a comment if one comes next.
func (l *lexer) skipComment() bool {
	if l.at(0) != '/' {
		return false
	}
	switch l.at(1) {
	case '/':
		l.skipLine()
	case '*':
		l.skipBlockComment()
	default:
		return false
	}
	return true
}

func (l *lexer) skipLine() {
	src, i := l.src, l.pos
	for i < len(src) && src[i] != '\n' && src[i] != '\r' {
		i++
	}
	l.pos = i
}

// skipBlockComment steps one byte at a time, so that the star of "/*/" inside
// a comment both opens and closes a nested one, as scripts expect.
func (l *lexer) skipBlockComment() {
	line := l.line
	l.pos += 2
	for depth := 1; l.pos < len(l.src); {
		switch c := l.take(); {
		case c == '/' && l.at(0) == '*':
			depth++
		case c == '*' && l.at(0) == '/':
			if depth--; depth == 0 {
				l.pos++
				return
			}
		}
	}
	l.failUnclosed(line, "a comment")
}

func (l *lexer) word() string {
	src, start, i := l.src, l.pos, l.pos
	for i < len(src) && isWordByte(src[i]) {
		i++
	}
	l.pos = i
	return src[start:i]
}

// scan reads the next token into t.
func (l *lexer) scan(t *token) {
	for {
		l.skipSpace()
		if c := l.at(0); c == '/' && l.skipComment() || c == '@' && l.directive() {
			continue
		}
		t.line, t.start, t.op = l.line, l.pos, OpNone
		t.kind = l.scanKind(t)
		t.end = l.pos
		return
	}
}

func (l *lexer) scanKind(t *token) kind {
	if l.pos == len(l.src) {
		return l.end()
	}
	c := l.src[l.pos]
	if isDigit(c) || c == '.' && isDigit(l.at(1)) {
		return l.number(t)
	}
	if isWordByte(c) {
		t.text = l.word()
		return keyword(t.text)
	}
	l.pos++
	switch c {
	case '"', '\'':
		t.text, _ = l.stringText(c, false)
		return tString
	case '@':
		l.skipSpace()
		if quote := l.at(0); quote == '"' || quote == '\'' {
			t.bits = uint64(l.take())
			return tInterpolation
		}
		l.fail("@ must be followed by set, if, endif or a string")
	case '<':
		if l.accept('%') {
			t.text = l.octet()
			return tOctet
		}
	}
	return l.punctuation(c, t)
}

func (l *lexer) end() kind {
	if l.openIfs > 0 {
		l.failUnclosed(l.line, "an @if")
	}
	if l.owesSemicolon {
		l.owesSemicolon = false
		return tSemicolon
	}
	return tEOF
}

func (l *lexer) number(t *token) kind {
	number, length := ScanNumber(l.src[l.pos:])
	if length == 0 {
		l.fail("malformed number")
	}
	for end := l.pos + length; l.pos < end; {
		l.take() // an exponent may hold line breaks
	}
	if number.IsReal {
		t.bits = math.Float64bits(number.Real)
		return tReal
	}
	t.bits = uint64(number.Int)
	return tInt
}

// punctuation reads the rest of the token that starts with c.
func (l *lexer) punctuation(c byte, t *token) kind {
	switch c {
	case '(':
		return tLParen
	case ')':
		return tRParen
	case '[':
		return tLBracket
	case ']':
		return tRBracket
	case '{':
		return tLBrace
	case '}':
		return tRBrace
	case ',':
		return tComma
	case ';':
		return tSemicolon
	case ':':
		return tColon
	case '?':
		return tQuestion
	case '~':
		return tTilde
	case '#':
		return tSharp
	case '$':
		return tDollar
	case '.':
		if l.acceptText("..") {
			return tEllipsis
		}
		return tDot
	case '=':
		switch {
		case l.accept('>'):
			return tComma
		case l.accept('='):
			return l.comparison(t, OpEq, OpStrictEq)
		}
		return tAssign
	case '!':
		if l.accept('=') {
			return l.comparison(t, OpNe, OpStrictNe)
		}
		return tBang
	case '<':
		switch {
		case l.acceptText("->"):
			return tSwap
		case l.accept('<'):
			return l.operator(t, OpShl)
		}
		return l.comparison(t, OpLt, OpLe)
	case '>':
		switch {
		case l.acceptText(">>"):
			return l.operator(t, OpShrUnsigned)
		case l.accept('>'):
			return l.operator(t, OpShr)
		}
		return l.comparison(t, OpGt, OpGe)
	case '&':
		if l.accept('&') {
			return l.operator(t, OpAnd)
		}
		return l.operator(t, OpBitAnd)
	case '|':
		if l.accept('|') {
			return l.operator(t, OpOr)
		}
		return l.operator(t, OpBitOr)
	case '+':
		if l.accept('+') {
			return tInc
		}
		return l.operator(t, OpAdd)
	case '-':
		if l.accept('-') {
			return tDec
		}
		return l.operator(t, OpSub)
	case '*':
		return l.operator(t, OpMul)
	case '/':
		return l.operator(t, OpDiv)
	case '\\':
		return l.operator(t, OpIntDiv)
	case '%':
		return l.operator(t, OpMod)
	case '^':
		return l.operator(t, OpBitXor)
	}
	l.fail("unexpected character %q", c)
	return tEOF
}

// operator finishes an operator that "=" turns into an assignment.
func (l *lexer) operator(t *token, op Op) kind {
	t.op = op
	if l.accept('=') {
		return tAssign
	}
	return tOperator
}

// comparison finishes an operator that "=" turns into another.
func (l *lexer) comparison(t *token, plain, withEquals Op) kind {
	t.op = plain
	if l.accept('=') {
		t.op = withEquals
	}
	return tOperator
}
