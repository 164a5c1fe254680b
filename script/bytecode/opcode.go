package bytecode

import "github.com/krkr/krkr/script/internal/syntax"

// Registers. Temporaries count up from 1, and parameters and locals down from regFirstLocal.
const (
	regVoid       = 0
	regThis       = -1
	regProxy      = -2 // finds a name in this, and then in global
	regFirstLocal = -3
)

// opcode is the first word of an instruction. The comments give its operands.
type opcode int16

const (
	opNop        opcode = iota
	opConst             // to, constant
	opCopy              // to, from
	opClear             // to
	opClearRange        // first, count
	opTestTrue          // x; this and the next five set the flag
	opTestFalse         // x
	opEqual             // x, y
	opIdentical         // x, y
	opLess              // x, y
	opGreater           // x, y
	opSetFlag           // to
	opSetNotFlag        // to
	opNot               // x, in place
	opInvertFlag
	opJumpIf    // distance
	opJumpIfNot // distance
	opJump      // distance
	// opUpdate starts sixteen operators, as listed by updateOperators, each in the four placeForms.
	opUpdate
)

const (
	opBitNot        = opUpdate + 16*formCount + iota // x, in place
	opTypeOf                                         // x, in place
	opTypeOfMember                                   // to, object, name
	opTypeOfIndex                                    // to, object, key
	opEval                                           // x, in place
	opEvalStatement                                  // x
	opInstanceOf                                     // x, class name; in place
	opCharCode                                       // x, in place, as are the next nine
	opChar
	opNumber
	opNegate
	opInvalidate
	opIsValid
	opToInt
	opToReal
	opToString
	opToOctet
	opCall         // to, callee, arguments
	opCallMember   // to, object, name, arguments
	opCallIndex    // to, object, key, arguments
	opNew          // to, callee, arguments
	opGetMember    // to, object, name
	opSetExisting  // object, name, x
	opSetMember    // object, name, x
	opSetHidden    // object, name, x
	opGetIndex     // to, object, key
	opSetIndexOld  // object, key, x
	opSetIndex     // object, key, x
	opGetMemberRaw // to, object, name
	opSetMemberRaw // object, name, x
	opGetIndexRaw  // to, object, key
	opSetIndexRaw  // object, key, x
	opSetDeref     // property, x
	opGetDeref     // to, property
	opDeleteMember // to, object, name
	opDeleteIndex  // to, object, key
	opSetResult    // x
	opReturn
	opEnterTry // distance to the handler, register for the exception
	opLeaveTry
	opThrow      // x
	opBind       // x, this; in place
	opGlobal     // to
	opMarkClass  // object, class name
	opAddMembers // copies a class's methods to this
	opDebugger
)

// placeForm is how an instruction names what it reads or changes.
type placeForm = opcode

const (
	formRegister placeForm = iota // x
	formMember                    // object, name
	formIndex                     // object, key
	formDeref                     // property
	formCount
)

// Argument counts that mean something else, and the kinds of a listed argument.
const (
	argsForwarded = -1
	argsListed    = -2 // a count follows, and then pairs of a kind and a register

	argPlain   = 0
	argSpread  = 1
	argUnnamed = 2
)

// updateOperators lists the operators from opUpdate on.
func updateOperators() [16]syntax.Op {
	return [...]syntax.Op{syntax.OpPreInc, syntax.OpPreDec, syntax.OpOr, syntax.OpAnd, syntax.OpBitOr, syntax.OpBitXor,
		syntax.OpBitAnd, syntax.OpShr, syntax.OpShl, syntax.OpShrUnsigned, syntax.OpAdd, syntax.OpSub, syntax.OpMod,
		syntax.OpDiv, syntax.OpIntDiv, syntax.OpMul}
}

// simpleOperator pairs an operator with the one instruction that does it.
type simpleOperator struct {
	code opcode
	op   syntax.Op
}

// simpleOperators lists the comparisons and the operators that work only in place.
func simpleOperators() [19]simpleOperator {
	return [...]simpleOperator{
		{opEqual, syntax.OpEq}, {opIdentical, syntax.OpStrictEq}, {opLess, syntax.OpLt}, {opGreater, syntax.OpGt},
		{opInstanceOf, syntax.OpInstanceOf}, {opBind, syntax.OpInContextOf},
		{opNot, syntax.OpNot}, {opBitNot, syntax.OpBitNot}, {opTypeOf, syntax.OpTypeOf}, {opEval, syntax.OpEval},
		{opCharCode, syntax.OpCharCode}, {opChar, syntax.OpChar}, {opNumber, syntax.OpPlus}, {opNegate, syntax.OpNeg},
		{opInvalidate, syntax.OpInvalidate}, {opIsValid, syntax.OpIsValid},
		{opToInt, syntax.OpInt}, {opToReal, syntax.OpReal}, {opToString, syntax.OpString},
	}
}

// operator returns what a simple operator's or an update's instruction does, or OpNone.
func (code opcode) operator() syntax.Op {
	if code >= opUpdate && code < opBitNot {
		return updateOperators()[(code-opUpdate)/formCount]
	}
	for _, simple := range simpleOperators() {
		if simple.code == code {
			return simple.op
		}
	}
	return syntax.OpNone
}

// opcodeFor is the inverse of operator. An update is in its register form.
func opcodeFor(op syntax.Op) opcode {
	for i, update := range updateOperators() {
		if update == op {
			return opUpdate + opcode(i)*formCount
		}
	}
	for _, simple := range simpleOperators() {
		if simple.op == op {
			return simple.code
		}
	}
	return opNop
}
