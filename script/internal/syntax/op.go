package syntax

// Op is the operator of a Unary, a Binary or an Assign.
type Op uint8

// The operators.
const (
	OpNone Op = iota // plain assignment

	OpNot        // !x
	OpBitNot     // ~x
	OpPlus       // +x
	OpNeg        // -x
	OpPreInc     // ++x
	OpPreDec     // --x
	OpPostInc    // x++
	OpPostDec    // x--
	OpInvalidate // invalidate x
	OpIsValid    // isvalid x, x isvalid
	OpDelete     // delete x
	OpTypeOf     // typeof x
	OpCharCode   // #x
	OpChar       // $x
	OpRaw        // &x: the property object itself, without calling its handlers
	OpDeref      // *x: calls the handlers of the property object x
	OpInt        // int x, (int)x
	OpReal       // real x, (real)x
	OpString     // string x, (string)x
	OpEval       // x!

	OpComma       // x, y
	OpIf          // x if y
	OpSwap        // x <-> y
	OpOr          // ||
	OpAnd         // &&
	OpBitOr       // |
	OpBitXor      // ^
	OpBitAnd      // &
	OpEq          // ==
	OpNe          // !=
	OpStrictEq    // ===
	OpStrictNe    // !==
	OpLt          // <
	OpGt          // >
	OpLe          // <=
	OpGe          // >=
	OpShl         // <<
	OpShr         // >>
	OpShrUnsigned // >>>
	OpAdd         // +
	OpSub         // -
	OpMul         // *
	OpDiv         // /
	OpIntDiv      // \
	OpMod         // %
	OpInstanceOf  // instanceof
	OpInContextOf // incontextof
)
