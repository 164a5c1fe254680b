package syntax

// kind is the kind of a token.
type kind uint8

const (
	tEOF kind = iota
	tName
	tInt
	tReal
	tString
	tOctet
	tInterpolation // @" or @', whose text the parser asks for piece by piece
	tOperator      // a binary operator that has no other use
	tAssign        // = and its compound forms

	tLParen
	tRParen
	tLBracket
	tRBracket
	tLBrace
	tRBrace
	tComma
	tSemicolon
	tColon
	tQuestion
	tDot
	tEllipsis
	tSwap
	tBang
	tTilde
	tSharp
	tDollar
	tInc
	tDec

	// Keywords come last, so that isWord is one comparison.
	tReserved
	tBreak
	tCase
	tCatch
	tClass
	tConst
	tContinue
	tDebugger
	tDefault
	tDelete
	tDo
	tElse
	tExtends
	tFalse
	tFinally
	tFor
	tFunction
	tGetter
	tGlobal
	tGoto
	tIf
	tInContextOf
	tInfinity
	tInstanceOf
	tIntType
	tInvalidate
	tIsValid
	tNaN
	tNew
	tNull
	tOctetType
	tProperty
	tRealType
	tReturn
	tSetter
	tStringType
	tSuper
	tSwitch
	tThis
	tThrow
	tTrue
	tTry
	tTypeOf
	tVar
	tVoid
	tWhile
	tWith
)

func (k kind) isWord() bool { return k == tName || k >= tReserved }

// token is one token of the source.
type token struct {
	kind kind
	op   Op // of a tOperator or tAssign
	line At
	// start and end are the token's offsets in the source.
	start, end int
	// text is a word's spelling, or the content of a string or an octet.
	text string
	// bits is an integer, or the bits of a real.
	bits uint64
}

// keyword returns the kind of a word.
func keyword(word string) kind {
	switch word {
	case "break":
		return tBreak
	case "case":
		return tCase
	case "catch":
		return tCatch
	case "class":
		return tClass
	case "const":
		return tConst
	case "continue":
		return tContinue
	case "debugger":
		return tDebugger
	case "default":
		return tDefault
	case "delete":
		return tDelete
	case "do":
		return tDo
	case "else":
		return tElse
	case "extends":
		return tExtends
	case "false":
		return tFalse
	case "finally":
		return tFinally
	case "for":
		return tFor
	case "function":
		return tFunction
	case "getter":
		return tGetter
	case "global":
		return tGlobal
	case "goto":
		return tGoto
	case "if":
		return tIf
	case "incontextof":
		return tInContextOf
	case "Infinity":
		return tInfinity
	case "instanceof":
		return tInstanceOf
	case "int":
		return tIntType
	case "invalidate":
		return tInvalidate
	case "isvalid":
		return tIsValid
	case "NaN":
		return tNaN
	case "new":
		return tNew
	case "null":
		return tNull
	case "octet":
		return tOctetType
	case "property":
		return tProperty
	case "real":
		return tRealType
	case "return":
		return tReturn
	case "setter":
		return tSetter
	case "string":
		return tStringType
	case "super":
		return tSuper
	case "switch":
		return tSwitch
	case "this":
		return tThis
	case "throw":
		return tThrow
	case "true":
		return tTrue
	case "try":
		return tTry
	case "typeof":
		return tTypeOf
	case "var":
		return tVar
	case "void":
		return tVoid
	case "while":
		return tWhile
	case "with":
		return tWith
	case "enum", "export", "import", "in", "private", "protected", "public", "static", "synchronized":
		return tReserved
	}
	return tName
}
