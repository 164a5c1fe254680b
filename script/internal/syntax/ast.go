// Package syntax turns TJS2 source into a syntax tree. It holds the lexer, the
// @set/@if preprocessor and the parser, and knows nothing of values or the VM.
//
// Source text, names and string constants are WTF-8: UTF-8 in which a lone
// UTF-16 surrogate, such as "\xd800", takes three bytes like any other unit.
//
// No tree is deeper than MaxDepth, except down the left side of a chain such as
// a+b+c, a.b.c or a,b,c, and down else-if ladders, where the limit is MaxChain.
package syntax

// Node is any part of the tree.
type Node interface {
	// Line is the node's line in the source, from 1.
	Line() int
}

// Expr is an expression.
type Expr interface {
	Node
	exprNode()
}

// At is the line of a node. Every node embeds it.
type At int32

// Line implements Node.
func (a At) Line() int { return int(a) }

// Literals. true and false are Int 1 and 0; NaN and Infinity are Real. A sign
// is a Unary, except inside a (const) container, where it is already applied.
type (
	// Void is `void`, and also a gap in an array literal or an argument list.
	Void struct{ At }
	// Null is `null`.
	Null struct{ At }
	// Int is an integer constant.
	Int struct {
		At
		Value int64
	}
	// Real is a floating-point constant.
	Real struct {
		At
		Value float64
	}
	// String is a string constant. An interpolated string has no node of its
	// own: @"a&x;b" is parsed as ("a" + string(x) + "b").
	String struct {
		At
		Value string
	}
	// Octet is `<% 01 02 %>`.
	Octet struct {
		At
		Value []byte
	}
	// RegExp is `/Pattern/Flags`. Each evaluation is `new global.RegExp(Pattern, Flags)`.
	RegExp struct {
		At
		Pattern, Flags string
	}
	// Array is `[a, b]`. With Const it is `(const) [a, b]`: one object, built
	// once per compilation, that holds only constants and Const containers.
	Array struct {
		At
		Elems []Expr
		Const bool
	}
	// Dict is `%[a: 1, "b" => 2]`. Const is as for Array.
	Dict struct {
		At
		Entries []Entry
		Const   bool
	}
)

// Entry is one member of a Dict. The key of `name: value` is a String.
type Entry struct{ Key, Value Expr }

// Names and members.
type (
	// Name is a bare identifier.
	Name struct {
		At
		Name string
	}
	// This is `this`.
	This struct{ At }
	// Super is `super`.
	Super struct{ At }
	// Global is `global`.
	Global struct{ At }
	// Member is `Object.Name`. Object is nil for `.Name`, which names a member
	// of the innermost `with` object, or of global outside any.
	Member struct {
		At
		Object Expr
		Name   string
	}
	// Index is `Object[Key]`.
	Index struct {
		At
		Object, Key Expr
	}
)

// Operations. Parentheses leave no node.
type (
	// Unary is a prefix or postfix operator, from OpNot to OpEval.
	Unary struct {
		At
		Op Op
		X  Expr
	}
	// Binary is `X Op Y`, from OpComma to OpInContextOf.
	Binary struct {
		At
		Op   Op
		X, Y Expr
	}
	// Assign is `Target = Value` when Op is OpNone, and otherwise
	// `Target Op= Value`. The parser does not check that Target can be assigned.
	Assign struct {
		At
		Op            Op
		Target, Value Expr
	}
	// Cond is `Test ? Then : Else`.
	Cond struct {
		At
		Test, Then, Else Expr
	}
	// Call is `Callee(Args)`, or with New `new Callee(Args)`.
	Call struct {
		At
		Callee Expr
		Args   []Arg
		New    bool
		// Forward marks `Callee(...)`, which passes on the caller's own arguments.
		Forward bool
		// Block is the block argument of `Callee(Args) { |i| ... }`, or nil.
		Block *Func
	}
)

// Arg is one argument. Spread marks `Value*`. A bare `*`, which passes on the
// caller's unnamed rest parameter, has Spread set and a nil Value.
type Arg struct {
	Value  Expr
	Spread bool
}

// Func is a function's parameters and body. As an Expr it is an anonymous
// function. It also serves declarations, property handlers and block arguments.
type Func struct {
	At
	// Name is empty unless the function is declared with one.
	Name   string
	Params []Param
	// HasRest marks a last parameter `Rest*`, or `*` when Rest is empty.
	HasRest bool
	Rest    string
	// BlockParam is `body` in `function times(n) body { }`, or empty.
	BlockParam string
	Body       []Stmt
}

// Param is a parameter with its default, which may be nil.
type Param struct {
	Name    string
	Default Expr
}

func (*Void) exprNode()   {}
func (*Null) exprNode()   {}
func (*Int) exprNode()    {}
func (*Real) exprNode()   {}
func (*String) exprNode() {}
func (*Octet) exprNode()  {}
func (*RegExp) exprNode() {}
func (*Array) exprNode()  {}
func (*Dict) exprNode()   {}
func (*Name) exprNode()   {}
func (*This) exprNode()   {}
func (*Super) exprNode()  {}
func (*Global) exprNode() {}
func (*Member) exprNode() {}
func (*Index) exprNode()  {}
func (*Unary) exprNode()  {}
func (*Binary) exprNode() {}
func (*Assign) exprNode() {}
func (*Cond) exprNode()   {}
func (*Call) exprNode()   {}
func (*Func) exprNode()   {}
