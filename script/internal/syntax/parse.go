package syntax

import "fmt"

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
	return nil, &Error{Line: 1, Message: "no parser"}
}

// ParseExpression parses the text of an eval as the original does, as if it
// were `return SOURCE;`: the body starts with a Return, and statements may
// follow a semicolon. Its error is an *Error.
func ParseExpression(source string, defines Defines) (*File, error) {
	return Parse("return "+source+";", defines)
}
