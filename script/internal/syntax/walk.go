package syntax

// Visitor is told of each node before its children, and says whether to enter
// it. Functions, properties and classes are never entered; blocks are.
type Visitor func(Node) bool

func (visit Visitor) all(nodes ...Node) {
	for _, n := range nodes {
		visit.Walk(n)
	}
}

// Statements visits each statement of a body.
func (visit Visitor) Statements(body []Stmt) {
	for _, s := range body {
		visit.Walk(s)
	}
}

// Function visits the defaults and the body of a function.
func (visit Visitor) Function(f *Func) {
	for _, p := range f.Params {
		visit.Walk(p.Default)
	}
	visit.Statements(f.Body)
}

// Walk visits a node, which may be nil.
func (visit Visitor) Walk(node Node) {
	if node == nil || !visit(node) {
		return
	}
	switch n := node.(type) {
	case *Member:
		visit.Walk(n.Object)
	case *Index:
		visit.all(n.Object, n.Key)
	case *Unary:
		visit.Walk(n.X)
	case *Binary:
		visit.all(n.X, n.Y)
	case *Assign:
		visit.all(n.Target, n.Value)
	case *Cond:
		visit.all(n.Test, n.Then, n.Else)
	case *Call:
		visit.Walk(n.Callee)
		for _, arg := range n.Args {
			visit.Walk(arg.Value)
		}
		if n.Block != nil {
			visit.Function(n.Block)
		}
	case *Array:
		for _, e := range n.Elems {
			visit.Walk(e)
		}
	case *Dict:
		for _, e := range n.Entries {
			visit.all(e.Key, e.Value)
		}
	default:
		visit.statement(node)
	}
}

func (visit Visitor) statement(node Node) {
	switch n := node.(type) {
	case *ExprStmt:
		visit.Walk(n.X)
	case *Var:
		for _, v := range n.Vars {
			visit.Walk(v.Init)
		}
	case *Return:
		visit.Walk(n.X)
	case *Throw:
		visit.Walk(n.X)
	case *Case:
		visit.Walk(n.Value)
	case *Block:
		visit.Statements(n.Body)
	case *If:
		visit.all(n.Test, n.Then, n.Else)
	case *While:
		visit.all(n.Test, n.Body)
	case *DoWhile:
		visit.all(n.Body, n.Test)
	case *For:
		visit.all(n.Init, n.Test, n.Step, n.Body)
	case *Switch:
		visit.Walk(n.Value)
		visit.Statements(n.Body)
	case *With:
		visit.all(n.Object, n.Body)
	case *Try:
		visit.all(n.Body, n.Catch, n.Finally)
	}
}
