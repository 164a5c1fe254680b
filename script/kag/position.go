package kag

import (
	"fmt"
	"strings"
)

// Position is a view of a running parser. It moves on as the parser does.
type Position struct{ p *parser }

// Storage is the scenario's name, as the game gave it.
func (at Position) Storage() string { return at.p.storage }

// Line counts from 0.
func (at Position) Line() int { return at.p.line }

// Callers spells the places that calls will return to. Equal stacks have equal texts.
func (at Position) Callers() string {
	var text strings.Builder
	for _, f := range at.p.calls {
		fmt.Fprintf(&text, "%s%s+%d:%d ", f.storage, f.label, f.line, f.pos)
	}
	return text.String()
}
