// Package outline reads TJS2 without running it, and lists the constants that tools look for.
package outline

import (
	"errors"
	"strings"

	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/internal/compiler"
	"github.com/krkr/krkr/script/internal/syntax"
)

// Outline is what a source spells out.
type Outline struct {
	// Strings are its string constants.
	Strings []string
	// Prefixes are the constants that it builds longer strings from, by + or sprintf.
	Prefixes []string
	// Calls are its calls of methods that have an argument.
	Calls []Call
	// Handlers are the names under which it stores a function in a dictionary or a member.
	Handlers []string
	// Assigned are the members that it assigns to, each as "owner.name".
	Assigned []string
}

// Call is owner.method(argument, ...).
type Call struct {
	Line   int
	Method string // as "owner.method"
	// Tail is the string constant that the first argument is or ends in. Head is what is added
	// before it: "" for nothing, "owner.name" for a member, and [Computed] for anything else.
	Head, Tail string
	// InTry says that a try encloses the call, and Conditional that a condition or a function does.
	InTry, Conditional bool
}

// Computed stands for an expression that is neither a constant nor a name.
const Computed = "?"

// Reader reads the sources of one game, which share the preprocessor's values.
type Reader struct{ defines syntax.Defines }

// NewReader returns a reader that starts with these preprocessor values.
func NewReader(defines map[string]int32) *Reader { return &Reader{defines} }

// Script outlines statements, of which the last needs no semicolon. Its error is a [*script.Error] with no file.
func (r *Reader) Script(source string) (Outline, error) {
	return r.read(syntax.ParseStatements, source)
}

// Expression is Script for a source that is evaluated.
func (r *Reader) Expression(source string) (Outline, error) {
	return r.read(syntax.ParseExpression, source)
}

func (r *Reader) read(parse func(string, syntax.Defines) (*syntax.File, error), source string) (Outline, error) {
	file, err := parse(source, r.defines)
	if err == nil {
		_, err = compiler.Compile(file)
	}
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		err = &script.Error{Message: fault.Message, Line: fault.Line, Cause: script.ErrSyntax}
	}
	var o Outline
	if err == nil {
		o.visitor(Call{}).Statements(file.Body)
	}
	return o, err
}

// visitor adds nodes to o. Calls among them inherit the guards of within.
func (o *Outline) visitor(within Call) syntax.Visitor {
	return func(node syntax.Node) bool {
		o.note(node, within)
		inner := Call{InTry: within.InTry, Conditional: true}
		switch n := node.(type) {
		case *syntax.Func:
			o.functions(n)
		case *syntax.FuncDecl:
			o.functions(n.Func)
		case *syntax.Property:
			o.functions(n.Getter, n.Setter)
		case *syntax.Class:
			o.visitor(inner).Statements(n.Body)
		case *syntax.Try:
			inner.InTry = true
		case *syntax.Binary:
			inner.Conditional = within.Conditional || n.Op == syntax.OpIf || n.Op == syntax.OpAnd || n.Op == syntax.OpOr
		case *syntax.If, *syntax.Switch, *syntax.Cond:
		default:
			return true
		}
		if inner == within {
			return true
		}
		visit := o.visitor(inner)
		syntax.Visitor(func(child syntax.Node) bool { return child == node || visit(child) }).Walk(node)
		return false
	}
}

func (o *Outline) functions(functions ...*syntax.Func) {
	for _, f := range functions {
		if f != nil {
			o.visitor(Call{Conditional: true}).Function(f)
		}
	}
}

func (o *Outline) note(node syntax.Node, call Call) {
	switch n := node.(type) {
	case *syntax.String:
		o.Strings = append(o.Strings, n.Value)
	case *syntax.Binary:
		if text, ok := n.X.(*syntax.String); ok && n.Op == syntax.OpAdd {
			o.Prefixes = append(o.Prefixes, text.Value)
		}
	case *syntax.Member:
		if format, ok := n.Object.(*syntax.String); ok && n.Name == "sprintf" {
			prefix, _, _ := strings.Cut(format.Value, "%")
			o.Prefixes = append(o.Prefixes, prefix)
		}
	case *syntax.Dict:
		for _, entry := range n.Entries {
			if key, ok := entry.Key.(*syntax.String); ok && isFunction(entry.Value) {
				o.Handlers = append(o.Handlers, key.Value)
			}
		}
	case *syntax.Assign:
		if owner, name, ok := member(n.Target); ok {
			o.Assigned = append(o.Assigned, owner+"."+name)
			if isFunction(n.Value) {
				o.Handlers = append(o.Handlers, name)
			}
		}
	case *syntax.Call:
		if owner, name, ok := member(n.Callee); ok && len(n.Args) > 0 {
			call.Line, call.Method = n.Line(), owner+"."+name
			call.Head, call.Tail = split(n.Args[0].Value)
			o.Calls = append(o.Calls, call)
		}
	}
}

func isFunction(e syntax.Expr) bool {
	if bound, ok := e.(*syntax.Binary); ok {
		return bound.Op == syntax.OpInContextOf
	}
	_, ok := e.(*syntax.Func)
	return ok
}

// member splits a.b.name and a.b["name"] into b and name.
func member(e syntax.Expr) (owner, name string, ok bool) {
	var object syntax.Expr
	switch n := e.(type) {
	case *syntax.Member:
		object, name = n.Object, n.Name
	case *syntax.Index:
		key, ok := n.Key.(*syntax.String)
		if !ok {
			return "", "", false
		}
		object, name = n.Object, key.Value
	default:
		return "", "", false
	}
	switch n := object.(type) {
	case *syntax.Name:
		return n.Name, name, true
	case *syntax.Member:
		return n.Name, name, true
	}
	return Computed, name, true
}

func split(e syntax.Expr) (head, tail string) {
	if text, ok := e.(*syntax.String); ok {
		return "", text.Value
	}
	sum, ok := e.(*syntax.Binary)
	if !ok || sum.Op != syntax.OpAdd {
		return Computed, ""
	}
	text, ok := sum.Y.(*syntax.String)
	if !ok {
		return Computed, ""
	}
	if owner, name, ok := member(sum.X); ok {
		return owner + "." + name, text.Value
	}
	return Computed, text.Value
}
