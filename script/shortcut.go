package script

import (
	"github.com/krkr/krkr/script/internal/compiler"
	"github.com/krkr/krkr/script/internal/syntax"
)

// opcode is a shortcut: the common case of an operation, which VM.run does inline.
type opcode uint8

const (
	opGeneral opcode = iota
	opMove
	opLoadVoid
	opLoadInt
	opLoadConst
	opLoadThis
	opLoadGlobal

	opAdd
	opSub
	opMul
	opDiv
	opIntDiv
	opMod
	opAnd
	opOr
	opXor
	opAddInt
	opSubInt
	opMulInt
	opDivInt
	opIntDivInt
	opModInt
	opAndInt
	opOrInt
	opShlInt
	opShrInt

	opJump
	opJumpIf
	opJumpVoid
	opJumpLess
	opJumpLessInt
	opJumpMoreInt
	opJumpEqual
	opJumpEqualInt
	opJumpEqualText

	opGetIndex
	opSetIndex
	opCallValue
	opReturn
	opReturnVoid

	// The rest are learnt. Each applies to one shape, of this or of register b.
	opGetThisSlot
	opGetGlobalSlot // a bare name that this lacks
	opGetSuperSlot  // a member of global, whatever this is
	opSetThisSlot
	opAddThisSlot
	opSetThisProperty
	opCallThisMethod // or getter
	opCallThisSlot
	opCallGlobalSlot
	opGetSlot
	opGetEntry
	opGetCount
	opGetLength
	opSetSlot
	opSetEntry
	opSetProperty
	opCallMethod // or getter
	opCallClassMethod
	opCallStringMethod
)

var (
	plainShortcuts = [compiler.OpCount]opcode{
		compiler.Move: opMove, compiler.LoadVoid: opLoadVoid, compiler.LoadInt: opLoadInt,
		compiler.LoadConst: opLoadConst, compiler.LoadThis: opLoadThis, compiler.LoadGlobal: opLoadGlobal,
		compiler.Jump: opJump, compiler.JumpIf: opJumpIf, compiler.JumpVoid: opJumpVoid,
		compiler.JumpLess: opJumpLess, compiler.JumpLessInt: opJumpLessInt, compiler.JumpMoreInt: opJumpMoreInt,
		compiler.JumpEqual: opJumpEqual, compiler.JumpEqualInt: opJumpEqualInt, compiler.JumpEqualText: opJumpEqualText,
		compiler.GetIndex: opGetIndex, compiler.SetIndex: opSetIndex, compiler.Call: opCallValue,
		compiler.Return: opReturn, compiler.ReturnVoid: opReturnVoid,
	}
	binaryShortcuts = [syntax.OpInContextOf + 1]struct{ registers, immediate opcode }{
		syntax.OpAdd: {opAdd, opAddInt}, syntax.OpSub: {opSub, opSubInt}, syntax.OpMul: {opMul, opMulInt},
		syntax.OpDiv: {opDiv, opDivInt}, syntax.OpIntDiv: {opIntDiv, opIntDivInt}, syntax.OpMod: {opMod, opModInt},
		syntax.OpBitAnd: {opAnd, opAndInt}, syntax.OpBitOr: {opOr, opOrInt}, syntax.OpBitXor: {opXor, opGeneral},
		syntax.OpShl: {opGeneral, opShlInt}, syntax.OpShr: {opGeneral, opShrInt},
	}
)

// unusual are the modes that shortcuts leave to VM.step.
const unusual = compiler.Raw | compiler.Probe | compiler.Spreading | compiler.Forward | compiler.WithBlock

func shortcutFor(in *compiler.Instr) opcode {
	switch {
	case in.Mode&unusual != 0:
		return opGeneral
	case in.Op != compiler.Binary:
		return plainShortcuts[in.Op]
	case in.Mode&compiler.Immediate != 0:
		return binaryShortcuts[in.Operator].immediate
	default:
		return binaryShortcuts[in.Operator].registers
	}
}

// learn gives the instruction a shortcut for objects of o's shape. The
// shortcut depends on where o is: it is this for a bare name or this.name.
func (in *instr) learn(o *Object, onThis, onRegister opcode) *site {
	switch in.general {
	case compiler.GetMember, compiler.SetMember, compiler.CallMember:
		in.op = onRegister
	default:
		in.op = onThis
	}
	in.site.shape = o.shape
	return in.site
}

// accessors returns the property that the shape itself holds in e, or an empty one.
func (e *entry) accessors() (getter, setter *function) {
	if p := e.value.property(); p != nil && e.flags&inSlot == 0 {
		return p.getter, p.setter
	}
	return nil, nil
}

// learnRead is given what a get or a call found in o itself.
func (in *instr) learnRead(o *Object, e *entry) {
	isCall := in.general >= compiler.Call
	switch {
	case in.has(unusual):
	case o.kind == dictionaryObject && !isCall && o.Valid():
		in.learn(o, opGeneral, opGetEntry)
	case e == nil || o.shape.uncacheable:
	case e.flags&(inSlot|isProperty) == inSlot && isCall:
		in.learn(o, opCallThisSlot, opGeneral).slot = e.slot()
	case e.flags&(inSlot|isProperty) == inSlot:
		in.learn(o, opGetThisSlot, opGetSlot).slot = e.slot()
	case o.kind == arrayObject && !isCall && o.VM().isCountProperty(e.value):
		in.learn(o, opGeneral, opGetCount)
	default:
		in.learnShared(o, e)
	}
}

// learnShared is given a member that o's shape holds, or that the class o inherits.
func (in *instr) learnShared(o *Object, e *entry) {
	fn, _ := e.accessors()
	if in.general >= compiler.Call {
		fn = nil
		if code := e.value.direct(); code != nil && code.kind == functionObject {
			fn = code.function()
		}
	}
	switch {
	case fn == nil || in.has(unusual) || o.shape.uncacheable:
	case e.flags&bindsOwner != 0:
		in.learn(o, opCallThisMethod, opCallMethod).fn = fn
	case e.value.Context() == nil:
		s := in.learn(o, opGeneral, opCallClassMethod)
		s.fn, s.epoch = fn, o.VM().classEpoch
	}
}

// learnGlobal is given what a bare name found in global, after this lacked it.
func (in *instr) learnGlobal(this, global *Object, e *entry) {
	if in.has(unusual) || e == nil || e.flags&(inSlot|isProperty) != inSlot || this.shape.uncacheable || this.isCode() {
		return
	}
	op := opGetGlobalSlot
	switch in.general {
	case compiler.CallName:
		op = opCallGlobalSlot
	case compiler.GetGlobal:
		op = opGetSuperSlot
	}
	s := in.learn(this, op, opGeneral)
	s.other, s.slot = global.shape, e.slot()
}

// learnWrite is given what an assignment is about to find in o itself.
func (in *instr) learnWrite(o *Object, e *entry) {
	switch {
	case o.kind == dictionaryObject && !in.has(unusual) && o.Valid():
		in.learn(o, opGeneral, opSetEntry)
	case o.shape.uncacheable:
	case e == nil:
		if in.general == compiler.SetThis && !in.site.name.is(nameFinalize) && !o.isCode() {
			if next := o.shape.withField(in.site.name); next != nil {
				in.learn(o, opAddThisSlot, opGeneral).other = next
			}
		}
	case e.flags&(inSlot|isProperty) == inSlot:
		in.learn(o, opSetThisSlot, opSetSlot).slot = e.slot()
	case e.flags&bindsOwner != 0 && !in.has(unusual):
		if _, setter := e.accessors(); setter != nil {
			in.learn(o, opSetThisProperty, opSetProperty).fn = setter
		}
	}
}
