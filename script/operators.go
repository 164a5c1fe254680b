package script

import (
	"errors"
	"unicode/utf8"

	"github.com/krkr/krkr/script/internal/syntax"
)

// shiftMask keeps the bits of a shift count that x86 does.
const shiftMask = 63

var errDivideByZero = errors.New("division by zero")

var (
	typeNames = func() (names [KindObject + 1]Value) {
		for kind := range names {
			names[kind] = constantString(Kind(kind).String())
		}
		return names
	}()
	asciiTable = func() Value {
		var table [utf8.RuneSelf]byte
		for i := range table {
			table[i] = byte(i)
		}
		return constantString(string(table[:]))
	}()
	undefinedType = constantString("undefined")
)

// add is + when neither side is a string.
func add(x, y Value) (Value, error) {
	switch {
	case x.Kind() == KindOctet && y.Kind() == KindOctet:
		return concat(x, y)
	case x.IsVoid() && y.IsVoid():
		return Real(0), nil
	default:
		return arithmetic(syntax.OpAdd, x, y)
	}
}

func arithmetic(op syntax.Op, x, y Value) (Value, error) {
	x, y, err := bothNumbers(x, y)
	switch {
	case op == syntax.OpDiv:
		return Real(x.float() / y.float()), err
	case x.isInt() && y.isInt():
		return integer(combine(op, x.int(), y.int())), err
	default:
		return Real(combine(op, x.float(), y.float())), err
	}
}

func combine[T int64 | float64](op syntax.Op, x, y T) T {
	switch op {
	case syntax.OpAdd:
		return x + y
	case syntax.OpSub:
		return x - y
	default:
		return x * y
	}
}

func integerArithmetic(op syntax.Op, x, y Value) (Value, error) {
	x, y, err := bothNumbers(x, y)
	if err != nil {
		return Value{}, err
	}
	switch a, b := x.truncate(), y.truncate(); op {
	case syntax.OpBitAnd:
		return integer(a & b), nil
	case syntax.OpBitOr:
		return integer(a | b), nil
	case syntax.OpBitXor:
		return integer(a ^ b), nil
	case syntax.OpShl:
		return integer(a << (b & shiftMask)), nil
	case syntax.OpShr:
		return integer(a >> (b & shiftMask)), nil
	case syntax.OpShrUnsigned:
		return Int(uint64(a) >> (b & shiftMask)), nil
	default:
		if b == 0 {
			return Value{}, errDivideByZero
		} else if op == syntax.OpMod {
			return integer(a % b), nil
		}
		return integer(a / b), nil
	}
}

func instanceOf(x, class Value) (Value, error) {
	class, err := class.ToString()
	if err != nil {
		return Value{}, err
	}
	switch name, o, kind := class.String(), x.Object(), x.Kind(); {
	case kind == KindVoid:
		return Bool(false), nil
	case name == "Object":
		return Bool(true), nil
	case o != nil && !o.Valid():
		return Value{}, ErrInvalidated
	case o != nil:
		return Bool(o.InstanceOf(name)), nil
	case x.isNumber():
		return Bool(name == "Number"), nil
	default:
		return Bool(name == kind.String()), nil
	}
}

// checkBinding checks the operands of incontextof. Either may be null.
func checkBinding(object, this Value) error {
	for _, v := range [...]Value{object, this} {
		if v.Kind() != KindObject {
			return conversionError(v, "an object")
		}
	}
	return nil
}

func unary(op syntax.Op, x Value) (Value, error) {
	switch op {
	case syntax.OpPlus:
		return x.ToNumber()
	case syntax.OpNeg:
		number, err := x.ToNumber()
		return number.negated(), err
	case syntax.OpBitNot:
		i, err := x.ToInt()
		return integer(^i), err
	case syntax.OpInt:
		i, err := x.ToInt()
		return integer(i), err
	case syntax.OpReal:
		f, err := x.ToReal()
		return Real(f), err
	case syntax.OpString:
		return x.ToString()
	case syntax.OpTypeOf:
		return typeNames[x.Kind()], nil
	case syntax.OpCharCode:
		s, err := x.ToString()
		if s.length() == 0 {
			return integer(0), err
		}
		return Int(s.At(0)), nil
	case syntax.OpChar:
		code, err := x.ToInt()
		return character(uint16(code)), err
	default:
		return validity(op, x)
	}
}

func character(unit uint16) Value {
	switch {
	case unit == 0:
		return emptyString
	case unit < utf8.RuneSelf:
		return asciiTable.text().view(int(unit), 1)
	default:
		return UTF16([]uint16{unit})
	}
}

// validity is isvalid and invalidate.
func validity(op syntax.Op, x Value) (Value, error) {
	if x.Kind() != KindObject {
		return Bool(op == syntax.OpIsValid), nil
	}
	o, err := x.ToObject()
	if err != nil {
		return Value{}, err
	}
	wasValid := Bool(o.Valid())
	if op == syntax.OpInvalidate {
		err = o.Invalidate()
	}
	return wasValid, err
}
