package script

import (
	"cmp"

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
	opShl
	opShr
	opShrUnsigned
	opAddInt
	opSubInt
	opMulInt
	opDivInt
	opIntDivInt
	opModInt
	opAndInt
	opOrInt
	opXorInt
	opShlInt
	opShrInt
	opShrUnsignedInt
	opUnary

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
	opCallOn
	opCallIndex
	opReturn
	opReturnVoid

	// The rest are learnt. Each applies to one shape, of this or of register b.
	opGetThisSlot
	opGetGlobalSlot // a bare name that this lacks
	opGetSuperSlot  // a member of global, whatever this is
	opGetThisEntry
	opSetThisSlot
	opSetGlobalSlot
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
	opCallSlot
	opCallEntry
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
		compiler.CallOn: opCallOn, compiler.CallIndex: opCallIndex, compiler.Unary: opUnary,
		compiler.Return: opReturn, compiler.ReturnVoid: opReturnVoid,
	}
	binaryShortcuts = [syntax.OpInContextOf + 1]struct{ registers, immediate opcode }{
		syntax.OpAdd: {opAdd, opAddInt}, syntax.OpSub: {opSub, opSubInt}, syntax.OpMul: {opMul, opMulInt},
		syntax.OpDiv: {opDiv, opDivInt}, syntax.OpIntDiv: {opIntDiv, opIntDivInt}, syntax.OpMod: {opMod, opModInt},
		syntax.OpBitAnd: {opAnd, opAndInt}, syntax.OpBitOr: {opOr, opOrInt}, syntax.OpBitXor: {opXor, opXorInt},
		syntax.OpShl: {opShl, opShlInt}, syntax.OpShr: {opShr, opShrInt}, syntax.OpShrUnsigned: {opShrUnsigned, opShrUnsignedInt},
	}
)

// unusual are the modes that shortcuts leave to VM.step.
const unusual = compiler.Raw | compiler.Probe | compiler.Spreading | compiler.Forward | compiler.WithBlock

func shortcutFor(in *compiler.Instr) opcode {
	switch {
	case in.Mode&unusual != 0, in.Op == compiler.Unary && in.Operator == syntax.OpInvalidate:
		return opGeneral
	case in.Op != compiler.Binary:
		return plainShortcuts[in.Op]
	case in.Mode&compiler.Immediate != 0:
		return binaryShortcuts[in.Operator].immediate
	default:
		return binaryShortcuts[in.Operator].registers
	}
}

// maxSites is how many shapes one instruction remembers.
const maxSites = 8

// onRegister reports whether the instruction names a member of register b, and not of this.
func (in *instr) onRegister() bool {
	return in.general == compiler.GetMember || in.general == compiler.SetMember || in.general == compiler.CallMember
}

// subject returns the shape of what a named instruction acts on, or nil.
func (vm *VM) subject(f *frame, r registers, in *instr) *shape {
	if !in.onRegister() {
		return f.this.shape
	}
	if o := r.at(in.b).direct(); o != nil {
		return o.shape
	} else if r.at(in.b).isString() {
		return vm.stringShape
	}
	return nil
}

// recall goes back to the shortcut for s, if the instruction has one that it has not just tried.
func (in *instr) recall(s *shape) bool {
	for other := in.site.next; other != nil && other != in.site; other = other.next {
		if other.shape == s {
			in.op, in.site = other.op, other
			return true
		}
	}
	return false
}

// learn gives the instruction a shortcut for objects of shape s. The shortcut
// depends on where the object is: it is this for a bare name or this.name.
func (in *instr) learn(s *shape, onThis, onRegister opcode) *site {
	if old := in.site; old.shape != nil && old.shape != s && !in.recall(s) {
		if in.arg < maxSites-1 {
			old.next = &site{name: old.name, next: cmp.Or(old.next, old)}
			in.arg++
		}
		in.site = old.next
	}
	if in.op = onThis; in.onRegister() {
		in.op = onRegister
	}
	in.site.shape, in.site.op = s, in.op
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
	case o.kind == dictionaryObject && isCall && o.Valid():
		in.learn(o.shape, opGeneral, opCallEntry)
		o.dictionary().hint(in.site)
	case o.kind == dictionaryObject && o.Valid():
		in.learn(o.shape, opGetThisEntry, opGetEntry)
	case e == nil || o.shape.uncacheable:
	case e.flags&(inSlot|isProperty) == inSlot && isCall:
		in.learn(o.shape, opCallThisSlot, opCallSlot).slot = e.slot()
	case e.flags&(inSlot|isProperty) == inSlot:
		in.learn(o.shape, opGetThisSlot, opGetSlot).slot = e.slot()
	case o.kind == arrayObject && !isCall && o.VM().isCountProperty(e.value):
		in.learn(o.shape, opGeneral, opGetCount)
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
		in.learn(o.shape, opCallThisMethod, opCallMethod).fn = fn
	case e.value.Context() == nil:
		s := in.learn(o.shape, opGeneral, opCallClassMethod)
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
	case compiler.SetName:
		op = opSetGlobalSlot
	}
	s := in.learn(this.shape, op, opGeneral)
	s.other, s.slot = global.shape, e.slot()
}

// learnWrite is given what an assignment is about to find in o itself.
func (in *instr) learnWrite(o *Object, e *entry) {
	switch {
	case o.kind == dictionaryObject && !in.has(unusual) && o.Valid():
		in.learn(o.shape, opGeneral, opSetEntry)
	case o.shape.uncacheable:
	case e == nil:
		if in.general == compiler.SetThis && !in.site.name.is(nameFinalize) && !o.isCode() {
			if next := o.shape.withField(in.site.name); next != nil {
				in.learn(o.shape, opAddThisSlot, opGeneral).other = next
			}
		}
	case e.flags&(inSlot|isProperty) == inSlot:
		in.learn(o.shape, opSetThisSlot, opSetSlot).slot = e.slot()
	case e.flags&bindsOwner != 0 && !in.has(unusual):
		if _, setter := e.accessors(); setter != nil {
			in.learn(o.shape, opSetThisProperty, opSetProperty).fn = setter
		}
	}
}
