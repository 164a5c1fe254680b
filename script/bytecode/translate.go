package bytecode

import (
	"slices"

	"github.com/krkr/krkr/script/internal/syntax"
)

// Limits on what a file may unfold into. Objects refer to each other freely, so
// a small file could otherwise describe a huge or an endless tree.
const (
	maxNesting = 200
	maxParams  = 255
	// maxUnfolding is how many times over a file's code may be translated.
	maxUnfolding = 8
)

// translator turns a file's objects into the syntax tree of an equivalent script.
type translator struct {
	file *file
	// members holds the objects that are members of each class or function.
	members map[*object][]*object
	depth   int
	budget  int
}

func translate(f *file) *syntax.File {
	t := &translator{file: f, members: map[*object][]*object{}}
	for _, o := range f.objects {
		t.budget += maxUnfolding * (len(o.code) + 1)
		for _, member := range o.members {
			parent := at(f.objects, o.parent, "object")
			t.members[parent] = append(t.members[parent], t.objectAt(member[1], kindFunction, kindProperty, kindClass))
		}
	}
	if f.top == none {
		return &syntax.File{}
	}
	return &syntax.File{Body: t.topLevel(t.objectAt(f.top, kindTopLevel))}
}

func (t *translator) spend(words int) {
	if t.budget -= words + 1; t.budget < 0 {
		fail("objects are used too many times")
	}
}

// nest counts one more level until its result is called.
func (t *translator) nest() func() {
	if t.depth++; t.depth > maxNesting {
		fail("objects and try blocks nest more than %d levels deep", maxNesting)
	}
	return func() { t.depth-- }
}

func (t *translator) objectAt(index int, kinds ...objectKind) *object {
	o := at(t.file.objects, index, "object")
	if !slices.Contains(kinds, o.kind) {
		fail("object %d is of the wrong kind", index)
	}
	return o
}

// identifier returns a name that cannot be taken for a register's.
func (t *translator) identifier(index int) string {
	name := at(t.file.strings, index, "string")
	if name == "" || isRegister(name) {
		fail("%q is not a name", name)
	}
	return name
}

func (t *translator) literal(c constant) syntax.Expr {
	switch {
	case c.kind == constNull:
		return &syntax.Null{}
	case c.kind == constString:
		return &syntax.String{Value: at(t.file.strings, c.index, "string")}
	case c.kind == constOctet:
		return &syntax.Octet{Value: []byte(at(t.file.octets, c.index, "octet"))}
	case c.kind == constReal:
		return &syntax.Real{Value: at(t.file.reals, c.index, "real")}
	case c.kind >= constInt8 && c.kind <= constInt64:
		return &syntax.Int{Value: at(t.file.integers[c.kind-constInt8], c.index, "integer")}
	}
	return &syntax.Void{}
}

// topLevel reads the declarations from the prologue that stores each of them in this.
func (t *translator) topLevel(o *object) []syntax.Stmt {
	r := t.routine(o)
	var body []syntax.Stmt
	next := 0
	for r.list[next].code == opConst {
		c := at(o.constants, r.list[next].constant, "constant")
		if c.kind != constObject || at(t.file.objects, c.index, "object").kind == kindAnonymous {
			break
		}
		if next++; r.list[next].code == opBind {
			next++
		}
		if r.list[next].code != opSetMemberRaw {
			fail("a declaration is not stored")
		}
		next++
		body = append(body, t.declaration(t.objectAt(c.index, kindFunction, kindProperty, kindClass)))
	}
	return append(body, r.body(next))
}

func (t *translator) declaration(o *object) syntax.Stmt {
	switch o.kind {
	case kindClass:
		return t.class(o)
	case kindProperty:
		t.spend(0)
		return &syntax.Property{Name: t.identifier(o.name), Getter: t.handler(o.getter, kindGetter), Setter: t.handler(o.setter, kindSetter)}
	}
	return &syntax.FuncDecl{Func: t.function(o)}
}

func (t *translator) handler(index int, kind objectKind) *syntax.Func {
	if index == none {
		return nil
	}
	return t.function(t.objectAt(index, kind))
}

func (t *translator) function(o *object) *syntax.Func {
	defer t.nest()()
	f := &syntax.Func{}
	if o.kind == kindFunction {
		f.Name = t.identifier(o.name)
	}
	if o.params > maxParams {
		fail("a function has too many parameters")
	}
	r := t.routine(o)
	parameter := func(i int) string {
		r.names[regFirstLocal-i] = &syntax.Name{Name: registerName(regFirstLocal - i)}
		return registerName(regFirstLocal - i)
	}
	for i := range o.params {
		f.Params = append(f.Params, syntax.Param{Name: parameter(i)})
	}
	if o.namedRest >= 0 {
		f.Rest = parameter(len(f.Params))
	}
	f.HasRest = o.namedRest >= 0 || o.unnamedRest > 0
	for _, member := range t.members[o] {
		// Functions are declared where the code loads them.
		if member.kind != kindFunction {
			f.Body = append(f.Body, t.declaration(member))
		}
	}
	f.Body = append(f.Body, r.body(0))
	return f
}

// class skips the prologue that runs the superclasses and copies the members, which a class statement implies.
func (t *translator) class(o *object) syntax.Stmt {
	defer t.nest()()
	class := &syntax.Class{Name: t.identifier(o.name)}
	if o.superclasses != none {
		superclasses := t.objectAt(o.superclasses, kindSuperclasses)
		for i := range superclasses.entries {
			class.Extends = append(class.Extends, t.superclass(superclasses, i))
		}
	}
	for _, member := range t.members[o] {
		class.Body = append(class.Body, t.declaration(member))
	}
	r := t.routine(o)
	prologueEnd := slices.IndexFunc(r.list, func(in instruction) bool { return in.code == opAddMembers })
	if prologueEnd < 0 {
		fail("class %s has no prologue", class.Name)
	}
	class.Body = append(class.Body, initializers(r.body(prologueEnd+1))...)
	return class
}

func (t *translator) superclass(o *object, n int) syntax.Expr {
	end := len(o.code)
	if n+1 < len(o.entries) {
		end = o.entries[n+1]
	}
	if o.entries[n] < 0 || o.entries[n] > end || end > len(o.code) {
		fail("a superclass lies outside its code")
	}
	body := t.routine(&object{code: o.code[o.entries[n]:end], constants: o.constants}).body(0).Body
	if only, ok := body[0].(*syntax.Return); ok {
		return only.X
	}
	return &syntax.Call{Callee: &syntax.Func{Body: body}}
}

// initializers gives a class's code back its var statements if it has nothing
// else, as the VM builds instances of such a class fastest.
func initializers(code *syntax.Block) []syntax.Stmt {
	fields := &syntax.Var{}
	for _, stmt := range code.Body {
		if _, ok := stmt.(*syntax.Return); ok {
			return []syntax.Stmt{fields}
		}
		field, ok := fieldOf(stmt)
		if !ok {
			break
		}
		fields.Vars = append(fields.Vars, field)
	}
	return []syntax.Stmt{code}
}

// fieldOf recognises `&this.name = value;`.
func fieldOf(stmt syntax.Stmt) (field syntax.Variable, ok bool) {
	expr, ok := stmt.(*syntax.ExprStmt)
	if !ok {
		return field, false
	}
	store, ok := expr.X.(*syntax.Assign)
	if !ok {
		return field, false
	}
	raw, ok := store.Target.(*syntax.Unary)
	if !ok || raw.Op != syntax.OpRaw {
		return field, false
	}
	member, ok := raw.X.(*syntax.Member)
	if !ok {
		return field, false
	}
	_, ok = member.Object.(*syntax.This)
	return syntax.Variable{Name: member.Name, Init: store.Value}, ok
}
