package compiler

import "github.com/krkr/krkr/script/internal/syntax"

// visitor is told of each node before its children, and says whether to enter
// it. Functions, properties and classes are never entered; blocks are.
type visitor func(syntax.Node) bool

func (visit visitor) all(nodes ...syntax.Node) {
	for _, n := range nodes {
		visit.walk(n)
	}
}

func (visit visitor) statements(body []syntax.Stmt) {
	for _, s := range body {
		visit.walk(s)
	}
}

func (visit visitor) function(f *syntax.Func) {
	for _, p := range f.Params {
		visit.walk(p.Default)
	}
	visit.statements(f.Body)
}

func (visit visitor) walk(node syntax.Node) {
	if node == nil || !visit(node) {
		return
	}
	switch n := node.(type) {
	case *syntax.Member:
		visit.walk(n.Object)
	case *syntax.Index:
		visit.all(n.Object, n.Key)
	case *syntax.Unary:
		visit.walk(n.X)
	case *syntax.Binary:
		visit.all(n.X, n.Y)
	case *syntax.Assign:
		visit.all(n.Target, n.Value)
	case *syntax.Cond:
		visit.all(n.Test, n.Then, n.Else)
	case *syntax.Call:
		visit.walk(n.Callee)
		for _, arg := range n.Args {
			visit.walk(arg.Value)
		}
		if n.Block != nil {
			visit.function(n.Block)
		}
	case *syntax.Array:
		for _, e := range n.Elems {
			visit.walk(e)
		}
	case *syntax.Dict:
		for _, e := range n.Entries {
			visit.all(e.Key, e.Value)
		}
	default:
		visit.statement(node)
	}
}

func (visit visitor) statement(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.ExprStmt:
		visit.walk(n.X)
	case *syntax.Var:
		for _, v := range n.Vars {
			visit.walk(v.Init)
		}
	case *syntax.Return:
		visit.walk(n.X)
	case *syntax.Throw:
		visit.walk(n.X)
	case *syntax.Case:
		visit.walk(n.Value)
	case *syntax.Block:
		visit.statements(n.Body)
	case *syntax.If:
		visit.all(n.Test, n.Then, n.Else)
	case *syntax.While:
		visit.all(n.Test, n.Body)
	case *syntax.DoWhile:
		visit.all(n.Body, n.Test)
	case *syntax.For:
		visit.all(n.Init, n.Test, n.Step, n.Body)
	case *syntax.Switch:
		visit.walk(n.Value)
		visit.statements(n.Body)
	case *syntax.With:
		visit.all(n.Object, n.Body)
	case *syntax.Try:
		visit.all(n.Body, n.Catch, n.Finally)
	}
}

// Names for the locals that have none in the source.
const (
	withName = "."
	restName = "*"
	homeName = "^"
)

// survey finds what must be known of a function before any of it is compiled:
// its labels, and the names that its blocks use.
func (c *function) survey(f *syntax.Func) {
	var outsideBlocks visitor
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
				outsideBlocks.walk(&syntax.Call{Callee: n.Callee, Args: n.Args})
				return false
			}
		}
		return true
	}
	outsideBlocks.function(f)
}

// namesUsed reports each name in a block that might be an outer local.
func namesUsed(block *syntax.Func, use func(name string)) {
	visitor(func(node syntax.Node) bool {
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
	}).function(block)
}

// mayAssign reports whether evaluating e could change a local.
func mayAssign(e syntax.Expr) (found bool) {
	visitor(func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Assign:
			found = true
		case *syntax.Unary:
			found = found || isStep(n.Op)
		case *syntax.Binary:
			found = found || n.Op == syntax.OpSwap
		}
		return !found
	}).walk(e)
	return found
}

func isStep(op syntax.Op) bool { return op >= syntax.OpPreInc && op <= syntax.OpPostDec }
