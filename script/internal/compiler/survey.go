package compiler

import "github.com/krkr/krkr/script/internal/syntax"

// Names for the locals that have none in the source.
const (
	withName = "."
	restName = "*"
	homeName = "^"
)

// survey finds what must be known of a function before any of it is compiled:
// its labels, and the names that its blocks use.
func (c *function) survey(f *syntax.Func) {
	var outsideBlocks syntax.Visitor
	outsideBlocks = func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Label:
			if c.labels == nil {
				c.labels = map[string]*label{}
			}
			if c.labels[n.Name] != nil {
				fail(n, "the label %s is defined twice", n.Name)
			}
			c.labels[n.Name] = &label{}
		case *syntax.Call:
			if n.Block != nil {
				if c.captured == nil {
					c.captured = map[string]bool{}
				}
				namesUsed(n.Block, func(name string) { c.captured[name] = true })
				outsideBlocks.Walk(&syntax.Call{Callee: n.Callee, Args: n.Args})
				return false
			}
		}
		return true
	}
	outsideBlocks.Function(f)
}

// namesUsed reports each name in a block that might be an outer local.
func namesUsed(block *syntax.Func, use func(name string)) {
	syntax.Visitor(func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Name:
			use(n.Name)
		case *syntax.Member:
			if n.Object == nil {
				use(withName)
			}
		case *syntax.Call:
			for _, arg := range n.Args {
				if arg.Value == nil {
					use(restName)
				}
			}
		}
		return true
	}).Function(block)
}

// mayAssign reports whether evaluating e could change a local.
func mayAssign(e syntax.Expr) (found bool) {
	syntax.Visitor(func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Assign:
			found = true
		case *syntax.Unary:
			found = found || isStep(n.Op)
		case *syntax.Binary:
			found = found || n.Op == syntax.OpSwap
		}
		return !found
	}).Walk(e)
	return found
}

func isStep(op syntax.Op) bool { return op >= syntax.OpPreInc && op <= syntax.OpPostDec }
