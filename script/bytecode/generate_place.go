package bytecode

import "github.com/krkr/krkr/script/internal/syntax"

// place is something that can be read and assigned, with its object and key evaluated.
type place struct {
	form     placeForm
	operands []int
	// raw bypasses the handlers of a property.
	raw bool
}

// namedPlace evaluates a variable, a member or an element. For any other x it emits nothing.
func (u *unit) namedPlace(x syntax.Expr) (place, bool) {
	member := func(object int, name string) (place, bool) {
		return place{form: formMember, operands: []int{object, u.nameConstant(name)}}, true
	}
	switch x := x.(type) {
	case *syntax.Name:
		if u.inSuper {
			return member(u.result(opGlobal), x.Name)
		}
		if register, ok := u.lookUp(x.Name); ok {
			return place{form: formRegister, operands: []int{register}}, true
		}
		return member(regProxy, x.Name)
	case *syntax.Member:
		switch {
		case x.Object != nil:
			return member(u.expr(x.Object), x.Name)
		case u.withObject != regVoid:
			return member(u.withObject, x.Name)
		}
		return member(u.result(opGlobal), x.Name)
	case *syntax.Index:
		return place{form: formIndex, operands: []int{u.expr(x.Object), u.expr(x.Key)}}, true
	}
	return place{}, false
}

func (u *unit) place(x syntax.Expr) place {
	switch x := x.(type) {
	case *syntax.Unary:
		if x.Op == syntax.OpDeref {
			return place{form: formDeref, operands: []int{u.expr(x.X)}}
		}
		if x.Op == syntax.OpRaw {
			p := u.place(x.X)
			p.raw = true
			return p
		}
	case *syntax.Binary:
		if x.Op == syntax.OpComma {
			u.effect(x.X)
			return u.place(x.Y)
		}
	}
	p, ok := u.namedPlace(x)
	if !ok {
		reject(x, "this expression cannot be assigned to")
	}
	return p
}

// atPlace generates act for the place that x names, or for each that a ?: may choose, and returns its result.
func (u *unit) atPlace(x syntax.Expr, act func(place) int) int {
	choice, ok := x.(*syntax.Cond)
	if !ok {
		return act(u.place(x))
	}
	to := u.temporary()
	u.branch(choice.Test,
		func() { u.emit(opCopy, to, u.atPlace(choice.Then, act)) },
		func() { u.emit(opCopy, to, u.atPlace(choice.Else, act)) })
	return to
}

// assign stores a register in x, with an operator or OpNone, and returns the register of the new value.
func (u *unit) assign(op syntax.Op, x syntax.Expr, value int) int {
	return u.atPlace(x, func(p place) int {
		if op != syntax.OpNone {
			return u.update(op, p, value)
		}
		u.store(p, value)
		return value
	})
}

func (u *unit) fetch(p place) int {
	if p.form == formRegister {
		return p.operands[0]
	}
	codes := [formCount]opcode{formMember: opGetMember, formIndex: opGetIndex, formDeref: opGetDeref}
	if p.raw {
		codes[formMember], codes[formIndex] = opGetMemberRaw, opGetIndexRaw
	}
	return u.result(codes[p.form], p.operands...)
}

func (u *unit) store(p place, value int) {
	codes := [formCount]opcode{opCopy, opSetMember, opSetIndex, opSetDeref}
	if p.raw {
		codes[formMember], codes[formIndex] = opSetMemberRaw, opSetIndexRaw
	} else if p.operands[0] == regProxy {
		codes[formMember] = opSetExisting
	}
	u.emit(codes[p.form], append(p.operands, value)...)
}

// update applies an operator to a place, and returns the register of the new value.
func (u *unit) update(op syntax.Op, p place, value ...int) int {
	code, operands := opcodeFor(op)+p.form, append(p.operands, value...)
	if p.form == formRegister {
		u.emit(code, operands...)
		return operands[0]
	}
	return u.result(code, operands...)
}
