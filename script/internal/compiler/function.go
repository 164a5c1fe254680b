package compiler

import (
	"fmt"
	"slices"

	"github.com/krkr/krkr/script/internal/syntax"
)

const (
	// maxRegisters keeps one call from filling the VM's stack.
	maxRegisters = 1 << 16
	// maxLocals is lower, because each use of a name searches the locals.
	maxLocals = 1 << 14
	// Some expressions are compiled twice, so nesting them would make any amount
	// of code from a short text. These bound a whole script's instructions.
	maxInstructions, maxPerByte, maxForFree = 1 << 23, 16, 1 << 14
)

// Compile compiles a script. Its error is a *syntax.Error.
func Compile(file *syntax.File) (script *Function, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *syntax.Error:
			err = fault
		default:
			panic(fault)
		}
	}()
	w := &workspace{budget: maxInstructions}
	if file.Size > 0 {
		w.budget = min(w.budget, maxForFree+maxPerByte*min(file.Size, maxInstructions))
	}
	c := newFunction(scriptCode, "", nil, w)
	c.begin(&syntax.Func{Body: file.Body})
	// A script's declarations take effect before its first statement, but are
	// only known after its last.
	declarations, start := &label{}, &label{}
	declares := slices.ContainsFunc(file.Body, hasDeclaration)
	if declares {
		c.jump(Instr{Op: Jump}, declarations)
	}
	c.bind(start)
	c.statements(file.Body)
	c.emit(Instr{Op: ReturnVoid})
	if declares {
		c.bind(declarations)
		c.defineMembers()
		c.jump(Instr{Op: Jump}, start)
	}
	return c.finish(), nil
}

func fail(at syntax.Node, format string, args ...any) {
	panic(&syntax.Error{Line: at.Line(), Message: fmt.Sprintf(format, args...)})
}

type codeKind uint8

const (
	scriptCode codeKind = iota
	classCode
	functionCode
	blockCode
)

// workspace lends buffers to the functions of one script, each of which keeps
// a copy of the exact size.
type workspace struct {
	spare [][]Instr
	// budget is how many more instructions the script may have.
	budget int
}

// function is the state of one function's compilation.
type function struct {
	*Function
	kind      codeKind
	workspace *workspace
	// parent is the code that a block is written in.
	parent *function
	// extends is what the class that this belongs to extends.
	extends []syntax.Expr
	// inSuper: names are those of global.
	inSuper bool

	line int32
	// top is the first free register, and result is one more than a register that
	// the last instruction has filled.
	top, result Reg
	// fixed counts the registers that a call fills. The reserved registers come
	// next. Their number is known only at the end, so until then they are
	// numbered from -2 down, and the rest leave no room for them.
	fixed, reserved Reg

	locals []local
	// scope is where the innermost scope starts in locals, and depth counts scopes.
	scope, depth int
	// skippable: a declaration here may be passed by while its name is in scope.
	skippable bool
	captured  map[string]bool

	labels     map[string]*label
	exitLabels []*label
	gotos      []arrival
	// clause is the innermost that a goto may not enter, or nil.
	clause *span
	loop   loop
	// finallyDepth counts the try statements with finally clauses around this code.
	finallyDepth int
	returnExit   *label
	// callExit is where break takes a block.
	callExit *label
}

type local struct {
	name   string
	reg    Reg
	inCell bool
}

const noReg Reg = -1

func newFunction(kind codeKind, name string, extends []syntax.Expr, w *workspace) *function {
	c := &function{Function: &Function{Name: name, Home: noReg}, kind: kind, extends: extends, workspace: w}
	if last := len(w.spare) - 1; last >= 0 {
		c.Code, w.spare = w.spare[last], w.spare[:last]
	} else {
		c.Code = make([]Instr, 0, 12)
	}
	return c
}

// begin compiles everything before the first statement. A block is given the
// names of its cells.
func (c *function) begin(f *syntax.Func, cells ...string) {
	c.line = int32(f.Line())
	c.survey(f)
	c.Params, c.TakesBlock = len(f.Params), f.BlockParam != ""
	c.fixed = Reg(c.Params + len(cells))
	if c.TakesBlock {
		c.fixed++
	}
	for i, name := range cells {
		c.locals = append(c.locals, local{name, Reg(c.Params + i), true})
	}
	c.scope = len(c.locals)
	c.setTop(c.fixed)
	c.emit(Instr{Op: Nop})
	c.emit(Instr{Op: Clear, A: -2})
	for i, p := range f.Params {
		if p.Default != nil {
			given := &label{}
			c.jump(Instr{Op: JumpVoid, B: Reg(i)}, given)
			c.into(p.Default, Reg(i))
			c.bind(given)
		}
		c.name(p.Name, Reg(i))
	}
	if c.TakesBlock {
		c.name(f.BlockParam, Reg(c.Params))
	}
	if f.HasRest {
		c.KeepsArguments = true
		c.emit(Instr{Op: Rest, A: c.top, N: int32(c.Params)})
		if rest := c.push(); f.Rest == "" {
			c.name(restName, rest)
		} else {
			c.name(f.Rest, rest)
		}
	}
}

// nested compiles a function that is written in this one.
func (c *function) nested(f *syntax.Func, name string, extends []syntax.Expr) *Function {
	if f == nil {
		return nil
	}
	inner := newFunction(functionCode, name, extends, c.workspace)
	inner.begin(f)
	inner.statements(f.Body)
	inner.emit(Instr{Op: ReturnVoid})
	return inner.finish()
}

// finish gives the reserved registers their place, and returns the result.
func (c *function) finish() *Function {
	c.checkGotos()
	if c.returnExit != nil {
		c.setTop(c.fixed + 1)
		c.bind(c.returnExit)
		c.emit(Instr{Op: Return, B: c.fixed})
	}
	for i, l := range c.exitLabels {
		c.Exits[i].Target = l.target
	}
	c.Entry = 2
	if c.reserved > 0 {
		c.placeReserved()
	}
	c.Registers += int(c.reserved) + 1 // a property's argument goes above the rest
	if c.Registers > maxRegisters {
		fail(syntax.At(c.line), "the function has too many variables or arguments")
	}
	c.workspace.spare = append(c.workspace.spare, c.Code[:0])
	c.Code = slices.Clone(c.Code)
	return c.Function
}

func (c *function) placeReserved() {
	place := func(regs ...*Reg) {
		for _, r := range regs {
			if *r < noReg {
				*r = c.fixed - 2 - *r
			} else if *r >= c.fixed {
				*r += c.reserved
			}
		}
	}
	c.Entry, c.Code[1].N = 1, int32(c.reserved)
	for i := 1; i < len(c.Code); i++ {
		in := &c.Code[i]
		place(&in.A, &in.B, &in.C, &in.Live)
	}
	for i := range c.Handlers {
		place(&c.Handlers[i].Reg)
	}
	for i := range c.Exits {
		place(&c.Exits[i].Reg)
	}
	place(&c.Home)
}

func (c *function) emit(in Instr) {
	if c.workspace.budget--; c.workspace.budget < 0 {
		fail(syntax.At(c.line), "the script is too large")
	}
	in.Line, in.Live = c.line, max(c.top, c.result)
	c.result = 0
	if in.A == c.top && in.Mode&Discard == 0 && in.Op.fillsA() {
		c.result = in.A + 1
		c.Registers = max(c.Registers, int(c.result))
	}
	c.Code = append(c.Code, in)
}

// fillsA reports whether the operation may put an object in A and then have
// finalizers run.
func (op Op) fillsA() bool {
	return op == Unary || op == Binary || op >= GetName && op <= Rest && op != Return && op != ReturnVoid || op == MakeBlock
}

func (c *function) here() int32 { return int32(len(c.Code)) }

func (c *function) constant(k Constant) int32 {
	c.Constants = append(c.Constants, k)
	return int32(len(c.Constants))
}

func (c *function) setTop(top Reg) {
	c.top = top
	c.Registers = max(c.Registers, int(top))
}

// push claims the first free register.
func (c *function) push() Reg {
	c.setTop(c.top + 1)
	return c.top - 1
}

// reserve claims a register that starts void and serves nothing else.
func (c *function) reserve() Reg {
	c.reserved++
	return noReg - c.reserved
}

// label is a place to jump to.
type label struct {
	// target is 0 until it is known. Until then, the jumps to the label form a
	// list through their own Targets, from lastJump.
	target, lastJump int32
	// exit indexes Function.Exits, from 1.
	exit int32
	// clause is the function's, where a goto's label stands.
	clause *span
}

func (c *function) jump(in Instr, to *label) {
	if in.Target = to.target; to.target == 0 {
		in.Target, to.lastJump = to.lastJump, c.here()
	}
	c.emit(in)
}

func (c *function) bind(l *label) {
	l.target = c.here()
	for at := l.lastJump; at != 0; {
		in := &c.Code[at]
		at, in.Target = in.Target, l.target
	}
}

// exit returns the number of the Exit that leads to l.
func (c *function) exit(l *label, e Exit) int32 {
	if l.exit == 0 {
		c.Exits, c.exitLabels = append(c.Exits, e), append(c.exitLabels, l)
		l.exit = int32(len(c.Exits))
	}
	return l.exit - 1
}

// inScope compiles body in a scope of its own.
func (c *function) inScope(body func()) {
	scope, top, skippable := c.scope, c.top, c.skippable
	c.scope, c.skippable = len(c.locals), false
	c.depth++
	body()
	c.depth--
	c.locals = c.locals[:c.scope]
	c.scope, c.top, c.skippable = scope, top, skippable
}

// find returns the innermost local of that name, or nil.
func (c *function) find(name string) *local {
	for i := len(c.locals) - 1; i >= 0 && !c.inSuper; i-- {
		if c.locals[i].name == name {
			return &c.locals[i]
		}
	}
	return nil
}

// name makes a register that holds a value into a local.
func (c *function) name(name string, reg Reg) {
	if len(c.locals) >= maxLocals {
		fail(syntax.At(c.line), "the function has too many variables")
	}
	l := local{name, reg, c.captured[name]}
	c.locals = append(c.locals, l)
	if l.inCell {
		value := c.push()
		c.emit(Instr{Op: Move, A: value, B: reg})
		c.emit(Instr{Op: LoadVoid, A: reg})
		c.emit(Instr{Op: SetCell, A: value, B: reg})
		c.top--
	}
}

// declare makes a local, whose first value fill puts in the register given.
func (c *function) declare(name string, fill func(Reg)) {
	for _, l := range c.locals[c.scope:] {
		if l.name == name && !l.inCell {
			fill(l.reg)
			return
		} else if l.name == name {
			fill(c.top)
			c.emit(Instr{Op: SetCell, A: c.push(), B: l.reg})
			c.top--
			return
		}
	}
	if c.skippable || c.labels != nil {
		reg := c.reserve()
		fill(reg)
		c.name(name, reg)
		return
	}
	fill(c.top)
	c.name(name, c.push())
}
