package syntax

import (
	"fmt"
	"strings"
)

// Limits that keep the parser, and whatever walks its trees, within Go's stack.
const (
	// MaxDepth is how deeply brackets, blocks and prefix operators may nest.
	MaxDepth = 1000
	// MaxChain is how many operators, or else-if rungs, one path from the root may chain.
	MaxChain = 100_000
)

// Defines holds the preprocessor's values. @set writes to it, so values last
// from one script to the next. A name that is absent reads as 0.
type Defines map[string]int32

// File is a parsed script.
type File struct {
	Body []Stmt
	// Size is the length of the source, or 0 for a tree that has none.
	Size int
	// Preprocessed reports that the source used @set or @if, so that parsing
	// it again may give another tree or change the Defines: do not cache it.
	Preprocessed bool
}

// Error is a syntax error.
type Error struct {
	Line    int
	Message string
	// Incomplete reports that the source ended too early, so more might mend it.
	Incomplete bool
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Parse parses a script. Its error is an *Error.
func Parse(source string, defines Defines) (*File, error) {
	return parse(source, defines, func(p *parser) []Stmt {
		if strings.HasPrefix(source, "#!") {
			p.skipLine()
		}
		p.next()
		return p.statementsUntil(tEOF)
	})
}

// ParseExpression parses the text of an eval whose result is used, as if it
// were `return SOURCE;`: the body starts with a Return, and statements may
// follow a semicolon. Its error is an *Error.
func ParseExpression(source string, defines Defines) (*File, error) {
	return parse(source, defines, func(p *parser) []Stmt {
		p.owesSemicolon = true
		p.next()
		body := []Stmt{p.returnValue(p.tok.line)}
		return append(body, p.statementsUntil(tEOF)...)
	})
}

// ParseStatements parses the text of an eval whose result is dropped, as if it
// were `SOURCE;`. Scenarios rely on this: [eval exp="f.a = 1; f.b = 2"] runs both.
func ParseStatements(source string, defines Defines) (*File, error) {
	return parse(source, defines, func(p *parser) []Stmt {
		p.owesSemicolon = true
		p.next()
		return p.statementsUntil(tEOF)
	})
}

func parse(source string, defines Defines, body func(*parser) []Stmt) (file *File, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *Error:
			err = fault
		default:
			panic(fault)
		}
	}()
	if defines == nil {
		defines = Defines{}
	}
	source, _, _ = strings.Cut(source, "\x00") // padding after a NUL is not script
	p := &parser{lexer: lexer{src: source, line: 1, defines: defines}}
	statements := body(p)
	return &File{Body: statements, Size: len(source), Preprocessed: p.preprocessed}, nil
}
