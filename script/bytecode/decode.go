package bytecode

import "github.com/krkr/krkr/script/internal/syntax"

// Pseudo-registers, beyond the reach of an operand.
const (
	regFlag   = 1 << 16 // the result of the last test
	regResult = regFlag + 1
)

// instruction is a decoded instruction, with its operands sorted by role.
type instruction struct {
	code opcode
	// address is where it starts in the code.
	address int
	// to is the register that it writes, or regVoid.
	to int
	// from are the registers that it reads, in the order in which source code
	// evaluates them: arguments or an assigned value, then an object, then a key.
	from []int
	// form says whether from ends in a member's object, an object and a key, or a property.
	form placeForm
	// constant indexes the object's table: a value, or a member's name.
	constant int
	// target is the instruction that a jump goes to, or a try's handler.
	target int
	// argKinds has one entry for each argument. forwards marks `f(...)`.
	argKinds []int16
	forwards bool

	reachable, isTarget bool
	// try is the innermost opEnterTry in force, or none. That one's last is the end of its body.
	try, last int
	// live holds the temporaries that may be read after it.
	live registerSet
}

func (in *instruction) jumps() bool {
	return in.code == opJump || in.code == opJumpIf || in.code == opJumpIfNot
}

func (in *instruction) fallsThrough() bool {
	return in.code != opJump && in.code != opReturn && in.code != opThrow
}

// decoder reads an object's instructions, and checks each operand.
type decoder struct {
	*object
	pos int
	// registers backs every instruction's from.
	registers []int
}

func (d *decoder) word() int {
	d.pos++
	return int(at(d.code, d.pos-1, "code word"))
}

func (d *decoder) read(registers ...int) { d.registers = append(d.registers, registers...) }

func (d *decoder) destination() int {
	r := d.word()
	if r == regThis || r == regProxy {
		fail("an instruction overwrites this")
	}
	return r
}

// decode returns an object's instructions, with the addresses of jumps turned into indexes.
func decode(o *object) []instruction {
	d := &decoder{object: o}
	list := make([]instruction, 0, len(o.code)/3+1)
	for d.pos < len(o.code) {
		in := instruction{address: d.pos, target: none}
		in.code = opcode(d.word())
		first := len(d.registers)
		d.operands(&in)
		in.from = d.registers[first:]
		list = append(list, in)
	}
	// Nothing can run off the end.
	list = append(list, instruction{address: d.pos, code: opReturn, from: []int{regResult}, target: none})
	for i := range list {
		if in := &list[i]; in.jumps() || in.code == opEnterTry {
			in.target = indexAt(list, in.target)
		}
	}
	return list
}

func (d *decoder) operands(in *instruction) {
	switch code := in.code; code {
	case opNop, opDebugger, opLeaveTry, opAddMembers:
	case opConst:
		in.to, in.constant = d.destination(), d.word()
	case opCopy:
		in.to = d.destination()
		d.read(d.word())
	case opClear, opGlobal:
		in.to = d.destination()
	case opClearRange:
		// Compilers stopped writing it before there were bytecode files.
		fail("the instruction ccl is not supported")
	case opTestTrue, opTestFalse:
		in.to = regFlag
		d.read(d.word())
	case opEqual, opIdentical, opLess, opGreater:
		in.to = regFlag
		d.read(d.word(), d.word())
	case opSetFlag, opSetNotFlag:
		in.to = d.destination()
		d.read(regFlag)
	case opInvertFlag:
		in.to = regFlag
		d.read(regFlag)
	case opJumpIf, opJumpIfNot:
		d.read(regFlag)
		fallthrough
	case opJump:
		in.target = in.address + d.word()
	case opEnterTry:
		in.target, in.to = in.address+d.word(), d.destination()
	case opSetResult:
		in.to = regResult
		d.read(d.word())
	case opReturn:
		d.read(regResult)
	case opThrow, opEvalStatement:
		d.read(d.word())
	case opMarkClass:
		d.read(d.word(), d.word())
	case opInstanceOf, opBind:
		in.to = d.destination()
		d.read(in.to, d.word())
	case opCall, opNew, opCallMember, opCallIndex:
		in.to = d.destination()
		d.placeThen(in, func() { d.arguments(in) })
	case opGetMember, opGetMemberRaw, opTypeOfMember, opDeleteMember,
		opGetIndex, opGetIndexRaw, opTypeOfIndex, opDeleteIndex, opGetDeref:
		in.to = d.destination()
		d.placeThen(in, func() {})
	case opSetExisting, opSetMember, opSetHidden, opSetMemberRaw, opSetIndexOld, opSetIndex, opSetIndexRaw, opSetDeref:
		d.placeThen(in, func() { d.read(d.word()) })
	default:
		d.operator(in)
	}
}

// operator decodes an update, or a unary operator that works in place.
func (d *decoder) operator(in *instruction) {
	op := in.code.operator()
	if op == syntax.OpNone {
		fail("unknown instruction %d", in.code)
	}
	value := func() {
		if op >= syntax.OpComma {
			d.read(d.word())
		}
	}
	in.to = d.destination()
	if in.code.form() != formRegister {
		d.placeThen(in, value)
		return
	}
	d.read(in.to)
	value()
}

func (code opcode) form() placeForm {
	switch code {
	case opCallMember, opGetMember, opGetMemberRaw, opTypeOfMember, opDeleteMember,
		opSetExisting, opSetMember, opSetHidden, opSetMemberRaw:
		return formMember
	case opCallIndex, opGetIndex, opGetIndexRaw, opTypeOfIndex, opDeleteIndex, opSetIndexOld, opSetIndex, opSetIndexRaw:
		return formIndex
	case opGetDeref, opSetDeref:
		return formDeref
	}
	if code >= opUpdate && code < opBitNot {
		return (code - opUpdate) % formCount
	}
	return formRegister
}

// placeThen decodes a place, and the operands that follow it but are evaluated before it.
func (d *decoder) placeThen(in *instruction, rest func()) {
	in.form = in.code.form()
	object, key := d.word(), 0
	if in.form == formMember || in.form == formIndex {
		key = d.word()
	}
	rest()
	d.read(object)
	if in.form == formIndex {
		d.read(key)
	} else {
		in.constant = key
	}
}

func (d *decoder) arguments(in *instruction) {
	count := d.word()
	in.forwards = count == argsForwarded
	listed := count == argsListed
	if listed {
		count = d.word()
	}
	for range count {
		kind := argPlain
		if listed {
			kind = d.word()
		}
		register := d.word()
		if kind == argUnnamed {
			register = regVoid
		} else if kind != argPlain && kind != argSpread {
			fail("unknown kind of argument %d", kind)
		}
		in.argKinds = append(in.argKinds, int16(kind))
		d.read(register)
	}
}
