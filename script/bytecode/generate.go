package bytecode

import (
	"fmt"
	"math"

	"github.com/krkr/krkr/script/internal/syntax"
)

// generator builds a file from a syntax tree.
type generator struct {
	file
	// pooled finds a constant that is already in its pool.
	pooled map[pooledValue]constant
}

type pooledValue struct {
	kind constantKind
	bits int64
	text string
}

func generate(tree *syntax.File) *file {
	g := &generator{pooled: map[pooledValue]constant{}}
	top := g.unit(nil, kindTopLevel, "global")
	top.statements(tree.Body)
	top.finish()
	return &g.file
}

// reject stops the generator at something that the format cannot hold.
func reject(node syntax.Node, format string, args ...any) {
	panic(failure{&syntax.Error{Line: node.Line(), Message: fmt.Sprintf(format, args...)}})
}

func pool[T any](g *generator, key pooledValue, list *[]T, value T) constant {
	c, ok := g.pooled[key]
	if !ok {
		c = constant{key.kind, len(*list)}
		g.pooled[key], *list = c, append(*list, value)
	}
	return c
}

func (g *generator) text(s string) constant {
	return pool(g, pooledValue{kind: constString, text: s}, &g.strings, s)
}

func (g *generator) integer(n int64) constant {
	width := 0
	for unused := 56; n<<unused>>unused != n; unused = 64 - 8<<width {
		width++
	}
	return pool(g, pooledValue{kind: constInt8 + constantKind(width), bits: n}, &g.integers[width], n)
}

// unit generates the code of one object.
type unit struct {
	*generator
	*object
	index int
	outer *unit
	// node is the statement being generated, for messages.
	node syntax.Node

	constantIndex map[constant]int
	// variables holds the locals in scope, by register from regFirstLocal down.
	variables []string
	// scopes is the number of open blocks. With none, a variable is a member of this.
	scopes        int
	nextTemporary int
	withObject    int

	// declarations are stored in this before the top level's code runs.
	declarations []*unit
	superclass   syntax.Expr
	// inSuper is set while the extends clause is generated again for a super.
	inSuper bool
	control
}

func (g *generator) unit(outer *unit, kind objectKind, name string) *unit {
	o := &object{parent: none, name: g.text(name).index, kind: kind, namedRest: none, setter: none, getter: none, superclasses: none}
	u := &unit{generator: g, object: o, index: len(g.objects), outer: outer, node: syntax.At(1),
		constantIndex: map[constant]int{}, nextTemporary: 1}
	if kind != kindProperty {
		o.reserved, o.temporaries = -regProxy, 1
	}
	if outer != nil {
		o.parent, u.node = outer.index, outer.node
	}
	g.objects = append(g.objects, o)
	return u
}

// word checks that an operand fits.
func (u *unit) word(operand int) int16 {
	if operand < math.MinInt16 || operand > math.MaxInt16 {
		reject(u.node, "the script is too large for bytecode, whose jumps and constants are numbered in 16 bits")
	}
	return int16(operand)
}

func (u *unit) emit(code opcode, operands ...int) {
	u.code = append(u.code, int16(code))
	for _, operand := range operands {
		u.code = append(u.code, u.word(operand))
	}
}

func (u *unit) constant(c constant) int {
	index, ok := u.constantIndex[c]
	if !ok {
		u.word(c.index)
		index = len(u.constants)
		u.constantIndex[c], u.constants = index, append(u.constants, c)
	}
	return index
}

func (u *unit) nameConstant(name string) int { return u.constant(u.text(name)) }

func (u *unit) temporary() int {
	u.temporaries = max(u.temporaries, u.nextTemporary)
	u.nextTemporary++
	return u.nextTemporary - 1
}

// result emits an instruction whose first operand is a new temporary.
func (u *unit) result(code opcode, operands ...int) int {
	to := u.temporary()
	u.emit(code, append([]int{to}, operands...)...)
	return to
}

func (u *unit) load(c constant) int { return u.result(opConst, u.constant(c)) }

// declare adds a local. One with an empty name is hidden.
func (u *unit) declare(name string) int {
	u.variables = append(u.variables, name)
	u.locals = max(u.locals, len(u.variables))
	return regFirstLocal - (len(u.variables) - 1)
}

func (u *unit) lookUp(name string) (register int, ok bool) {
	for i := len(u.variables) - 1; i >= 0; i-- {
		if u.variables[i] == name {
			return regFirstLocal - i, true
		}
	}
	return 0, false
}

func (u *unit) scoped(body func()) {
	count := len(u.variables)
	u.scopes++
	body()
	u.scopes--
	u.variables = u.variables[:count]
}

func (u *unit) finish() {
	u.emit(opSetResult, regVoid)
	u.emit(opReturn)
	u.resolveGotos()
	body := u.code
	u.code = nil
	for _, decl := range u.declarations {
		u.emit(opConst, 1, u.constant(constant{constObject, decl.index}))
		if decl.kind != kindClass {
			u.emit(opBind, 1, regThis)
		}
		u.emit(opSetMemberRaw, regThis, u.constant(constant{constString, decl.name}), 1)
	}
	u.code = append(u.code, body...)
}

func (u *unit) function(kind objectKind, name string, f *syntax.Func) *unit {
	if f.BlockParam != "" {
		reject(f, "bytecode cannot hold a block parameter")
	}
	inner := u.unit(u, kind, name)
	inner.scopes, inner.params = 1, len(f.Params)
	for _, param := range f.Params {
		register := inner.declare(param.Name)
		if param.Default != nil {
			inner.emit(opIdentical, register, regVoid)
			given := inner.jump(opJumpIfNot)
			inner.emit(opCopy, register, inner.expr(param.Default))
			inner.land(given)
		}
	}
	if f.Rest != "" {
		inner.namedRest = inner.params
		inner.declare(f.Rest)
	} else if f.HasRest {
		inner.unnamedRest = inner.params
	}
	inner.statements(f.Body)
	inner.finish()
	return inner
}

// adopt makes a declared object a member of what encloses it.
func (u *unit) adopt(inner *unit) {
	if u.kind == kindTopLevel {
		u.declarations = append(u.declarations, inner)
		return
	}
	if u.kind == kindClass || u.kind == kindFunction {
		inner.members = [][2]int{{inner.name, inner.index}}
	}
	if u.kind != kindClass && inner.kind == kindFunction {
		u.emit(opConst, u.declare(u.strings[inner.name]), u.constant(constant{constObject, inner.index}))
	}
}

func (u *unit) property(decl *syntax.Property) *unit {
	inner := u.unit(u, kindProperty, decl.Name)
	if decl.Getter != nil {
		inner.getter = inner.function(kindGetter, "(getter)", decl.Getter).index
	}
	if decl.Setter != nil {
		inner.setter = inner.function(kindSetter, "(setter)", decl.Setter).index
	}
	return inner
}

func (u *unit) class(decl *syntax.Class) *unit {
	inner := u.unit(u, kindClass, decl.Name)
	inner.emit(opMarkClass, regThis, inner.load(u.text(decl.Name)))
	if len(decl.Extends) > 0 {
		finder := u.unit(inner, kindSuperclasses, decl.Name)
		inner.superclasses = finder.index
		for _, superclass := range decl.Extends {
			class := inner.owned(inner.expr(superclass))
			inner.emit(opBind, class, regThis)
			inner.emit(opCall, regVoid, class, 0)
			finder.entries = append(finder.entries, len(finder.code))
			finder.emit(opSetResult, finder.expr(superclass))
			finder.emit(opReturn)
		}
	}
	if len(decl.Extends) == 1 {
		inner.superclass = decl.Extends[0]
	}
	inner.emit(opAddMembers)
	inner.statements(decl.Body)
	inner.finish()
	return inner
}
