package compiler

import "github.com/krkr/krkr/script/internal/syntax"

func hasDeclaration(s syntax.Stmt) (found bool) {
	syntax.Visitor(func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.FuncDecl, *syntax.Property, *syntax.Class:
			found = true
		case syntax.Expr:
			return false
		}
		return !found
	}).Walk(s)
	return found
}

// variables compiles var. Outside any scope of a script or class, it makes
// members of this.
func (c *function) variables(s *syntax.Var) {
	for _, v := range s.Vars {
		c.line = int32(v.Line())
		init := v.Init
		if init == nil {
			init = &syntax.Void{At: v.At}
		}
		if c.kind <= classCode && c.depth == 0 {
			c.define(v.Name, c.temporary(init))
			c.top--
		} else {
			c.declare(v.Name, func(reg Reg) { c.into(init, reg) })
		}
	}
}

func (c *function) define(name string, value Reg) {
	c.emit(Instr{Op: SetThis, Mode: Raw, A: value, C: c.top, K: c.constant(name)})
}

// defineMembers makes a script's declarations members of this.
func (c *function) defineMembers() {
	for _, m := range c.Members {
		value := c.push()
		c.emit(Instr{Op: LoadConst, A: value, K: c.constant(m.Value)})
		if _, isClass := m.Value.(*Class); !isClass {
			c.emit(Instr{Op: LoadThis, A: c.push()})
			c.emit(Instr{Op: Binary, Operator: syntax.OpInContextOf, A: value, B: value, C: value + 1})
		}
		c.define(m.Name, value)
		c.top = value
	}
	c.Members = nil
}

// memberName is how stack traces name something declared here.
func (c *function) memberName(name string) string {
	if c.kind == classCode {
		return c.Name + "." + name
	}
	return name
}

// super is what a function written here extends: only a class's own have a super.
func (c *function) super() []syntax.Expr {
	if c.kind == classCode {
		return c.extends
	}
	return nil
}

func (c *function) functionDeclaration(f *syntax.Func) {
	compiled := c.nested(f, c.memberName(f.Name), c.super())
	c.Members = append(c.Members, Member{f.Name, compiled})
	if c.kind >= functionCode {
		c.declare(f.Name, func(reg Reg) { c.emit(Instr{Op: LoadConst, A: reg, K: c.constant(compiled)}) })
	}
}

func (c *function) property(p *syntax.Property) {
	name := c.memberName(p.Name)
	c.Members = append(c.Members, Member{p.Name, &Property{c.nested(p.Getter, name, c.super()), c.nested(p.Setter, name, c.super())}})
}

func (c *function) class(s *syntax.Class) {
	class := &Class{}
	body := newFunction(classCode, s.Name, s.Extends, c.workspace)
	body.begin(&syntax.Func{At: s.At, Body: s.Body})
	body.emit(Instr{Op: BeginClass})
	for _, base := range s.Extends {
		callee := body.temporary(base)
		body.emit(Instr{Op: LoadThis, A: body.push()})
		body.emit(Instr{Op: CallOn, Mode: Discard, A: callee, B: callee, C: callee})
		body.top = callee
		getter := &syntax.Func{At: s.At, Body: []syntax.Stmt{&syntax.Return{At: s.At, X: base}}}
		class.Bases = append(class.Bases, c.nested(getter, s.Name, nil))
	}
	body.emit(Instr{Op: AddMembers})
	body.statements(s.Body)
	body.emit(Instr{Op: ReturnVoid})
	class.Body = body.finish()
	c.Members = append(c.Members, Member{s.Name, class})
}
