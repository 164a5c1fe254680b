package syntax

// Stmt is a statement.
type Stmt interface {
	Node
	stmtNode()
}

// Simple statements.
type (
	// Empty is `;` or `debugger;`.
	Empty struct{ At }
	// ExprStmt is `X;`.
	ExprStmt struct {
		At
		X Expr
	}
	// Var is `var a = 1, b;`, and `const` too, which means the same.
	Var struct {
		At
		Vars []Variable
	}
	// Return is `return X;`. X may be nil.
	Return struct {
		At
		X Expr
	}
	// Throw is `throw X;`.
	Throw struct {
		At
		X Expr
	}
	// Break is `break;`. The parser does not check where it, Continue, Case and Goto stand.
	Break struct{ At }
	// Continue is `continue;`.
	Continue struct{ At }
	// Goto is `goto Label;`.
	Goto struct {
		At
		Label string
	}
	// Label is `Name:`, a statement in its own right.
	Label struct {
		At
		Name string
	}
	// Case is `case Value:`, or `default:` when Value is nil. Like Label it is a
	// statement in its own right, and may stand in a block nested in its Switch.
	Case struct {
		At
		Value Expr
	}
)

// Variable is one name of a Var. Init may be nil.
type Variable struct {
	At
	Name string
	Init Expr
}

// Compound statements. A body that is not a Block opens no scope.
type (
	// Block is `{ Body }`.
	Block struct {
		At
		Body []Stmt
	}
	// If is `if (Test) Then else Else`. Else may be nil.
	If struct {
		At
		Test       Expr
		Then, Else Stmt
	}
	// While is `while (Test) Body`.
	While struct {
		At
		Test Expr
		Body Stmt
	}
	// DoWhile is `do Body while (Test);`.
	DoWhile struct {
		At
		Body Stmt
		Test Expr
	}
	// For is `for (Init; Test; Step) Body`. Init is a Var or an ExprStmt, and
	// each of the three clauses may be nil.
	For struct {
		At
		Init       Stmt
		Test, Step Expr
		Body       Stmt
	}
	// Switch is `switch (Value) { Body }`.
	Switch struct {
		At
		Value Expr
		Body  []Stmt
	}
	// With is `with (Object) Body`.
	With struct {
		At
		Object Expr
		Body   Stmt
	}
	// Try is `try Body catch (CatchName) Catch finally Finally`. One of Catch and
	// Finally may be nil, and CatchName may be empty.
	Try struct {
		At
		Body      Stmt
		CatchName string
		Catch     Stmt
		Finally   Stmt
	}
)

// Declarations.
type (
	// FuncDecl is `function name() { }`.
	FuncDecl struct {
		At
		Func *Func
	}
	// Property is `property Name { getter { } setter (v) { } }`. One handler may be nil.
	Property struct {
		At
		Name           string
		Getter, Setter *Func
	}
	// Class is `class Name extends A, B { Body }`.
	Class struct {
		At
		Name    string
		Extends []Expr
		Body    []Stmt
	}
)

func (*Empty) stmtNode()    {}
func (*ExprStmt) stmtNode() {}
func (*Var) stmtNode()      {}
func (*Return) stmtNode()   {}
func (*Throw) stmtNode()    {}
func (*Break) stmtNode()    {}
func (*Continue) stmtNode() {}
func (*Goto) stmtNode()     {}
func (*Label) stmtNode()    {}
func (*Case) stmtNode()     {}
func (*Block) stmtNode()    {}
func (*If) stmtNode()       {}
func (*While) stmtNode()    {}
func (*DoWhile) stmtNode()  {}
func (*For) stmtNode()      {}
func (*Switch) stmtNode()   {}
func (*With) stmtNode()     {}
func (*Try) stmtNode()      {}
func (*FuncDecl) stmtNode() {}
func (*Property) stmtNode() {}
func (*Class) stmtNode()    {}
