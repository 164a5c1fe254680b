package compiler

import (
	"cmp"
	"slices"

	"github.com/krkr/krkr/script/internal/syntax"
)

// textTerms returns the terms of a sum from its first certain string on, where
// + only joins, after one for what precedes that. It returns nil if there is no such string.
func textTerms(e syntax.Expr) []syntax.Expr {
	var room [16]syntax.Expr
	var first syntax.Expr
	joined := 0
	for i := range room {
		sum, ok := e.(*syntax.Binary)
		if !ok || sum.Op != syntax.OpAdd {
			break
		}
		if room[i], e = sum.Y, sum.X; isString(sum.X) || isString(sum.Y) || stringOperand(sum.X) != nil {
			first, joined = sum.X, i+1
		}
	}
	if joined == 0 {
		return nil
	}
	terms := append(append(make([]syntax.Expr, 0, joined+1), room[:joined]...), first)
	slices.Reverse(terms)
	for i, term := range terms {
		terms[i] = cmp.Or(stringOperand(term), term) // Join converts anyway
	}
	return terms
}

func isString(e syntax.Expr) bool {
	_, ok := e.(*syntax.String)
	return ok
}

// stringOperand returns x for `string x`, which is what an interpolation is made of, and otherwise nil.
func stringOperand(e syntax.Expr) syntax.Expr {
	if u, ok := e.(*syntax.Unary); ok && u.Op == syntax.OpString {
		return u.X
	}
	return nil
}

// joining pushes terms, and returns an instruction that lacks its A and B.
func (c *function) joining(terms []syntax.Expr) Instr {
	first := c.top
	return Instr{Op: Join, C: first, N: c.temporaries(terms)}
}
