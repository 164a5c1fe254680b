package script

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unsafe"

	"github.com/krkr/krkr/script/internal/syntax"
)

// conversionError says that v cannot become the named type.
func conversionError(v Value, to string) error {
	return fmt.Errorf("cannot convert %s to %s", v.describe(), to)
}

// describe spells a value for an error message.
func (v Value) describe() string {
	const longest = 40
	switch kind := v.Kind(); {
	case kind == KindVoid:
		return "void"
	case v.IsNull():
		return "null"
	case kind == KindObject:
		return "an object"
	case kind == KindOctet:
		return "an octet"
	case kind == KindString:
		return "the string " + strconv.Quote(v.Slice(0, min(v.length(), longest)).String())
	default:
		return "the number " + v.String()
	}
}

// Truth reports whether v counts as true. A string goes by its integer value.
func (v Value) Truth() bool {
	switch v.tag() {
	case KindVoid, KindObject:
		return false
	case KindInteger:
		return v.n != 0
	case KindReal:
		return v.real() != 0
	case KindString:
		return v.parseNumber().truncate() != 0
	case KindOctet:
		return v.length() != 0
	default:
		return true
	}
}

// parseNumber reads the number that a string starts with, or gives 0.
func (v Value) parseNumber() Value {
	text, negative := v.String(), false
	if text != "" && (text[0] == '+' || text[0] == '-') {
		text, negative = strings.TrimLeft(text[1:], " \t\r\n"), text[0] == '-'
	}
	number := integer(0)
	switch {
	case text == "":
	case text[0] <= '9':
		if scanned, _ := syntax.ScanNumber(text); scanned.IsReal {
			number = Real(scanned.Real)
		} else {
			number = integer(scanned.Int)
		}
	case strings.HasPrefix(text, "true"):
		number = integer(1)
	case strings.HasPrefix(text, "NaN"):
		number = Real(math.NaN())
	case strings.HasPrefix(text, "Infinity"):
		number = Real(math.Inf(1))
	}
	if negative {
		return number.negated()
	}
	return number
}

// negated returns minus a number.
func (v Value) negated() Value {
	if v.isInt() {
		return integer(-v.int())
	}
	return Real(-v.real())
}

// truncate converts a number to an integer. What does not fit becomes the most
// negative integer, as on x86, whatever the machine.
func (v Value) truncate() int64 {
	if v.isInt() {
		return v.int()
	}
	if f := v.real(); f >= math.MinInt64 && f < math.MaxInt64 {
		return int64(f)
	}
	return math.MinInt64
}

// float converts a number to a real.
func (v Value) float() float64 {
	if v.isInt() {
		return float64(v.int())
	}
	return v.real()
}

// ToNumber is unary +: an Integer or a Real. Objects and octets do not convert.
func (v Value) ToNumber() (Value, error) {
	switch v.Kind() {
	case KindVoid:
		return integer(0), nil
	case KindInteger, KindReal:
		return v, nil
	case KindString:
		return v.parseNumber(), nil
	default:
		return integer(0), conversionError(v, "a number")
	}
}

// ToInt is the int operator.
func (v Value) ToInt() (int64, error) {
	if v.isInt() {
		return v.int(), nil
	}
	number, err := v.ToNumber()
	return number.truncate(), err
}

// ToReal is the real operator.
func (v Value) ToReal() (float64, error) {
	if v.isReal() {
		return v.real(), nil
	}
	number, err := v.ToNumber()
	return number.float(), err
}

// ToString is the string operator: a String value. Octets do not convert.
func (v Value) ToString() (Value, error) {
	switch v.Kind() {
	case KindString:
		return v, nil
	case KindVoid:
		return emptyString, nil
	case KindOctet:
		return emptyString, conversionError(v, "a string")
	case KindInteger:
		var room [len("-9223372036854775808")]byte
		return StringFromBytes(strconv.AppendInt(room[:0], v.int(), 10)), nil
	default:
		return String(v.String()), nil
	}
}

// ToName converts v to a member's name, as object[v] does.
func (v Value) ToName() (Name, error) {
	if v.isInt() {
		v = integer(int64(int32(v.n)))
	}
	key, err := v.ToString()
	if err == nil && key.length() == 0 {
		err = errEmptyName
	}
	return key.name(), err
}

// ToObject returns the object that v refers to. It is an error if there is none.
func (v Value) ToObject() (*Object, error) {
	if o := v.Object(); o != nil {
		return o, nil
	}
	return nil, conversionError(v, "an object")
}

// String returns the text that the string operator gives, as WTF-8, and for an
// octet its literal. ASCII is not copied.
func (v Value) String() string {
	switch v.Kind() {
	case KindVoid:
		return ""
	case KindInteger:
		return strconv.FormatInt(v.int(), 10)
	case KindReal:
		return formatReal(v.real())
	case KindString:
		if v.text().wide {
			return encodeWTF8(v.wideUnits())
		}
		return v.narrow()
	case KindOctet:
		return fmt.Sprintf("<%% % x %%>", v.Bytes())
	default:
		return fmt.Sprintf("(object 0x%08X:0x%08X)", uintptr(unsafe.Pointer(v.Object())), uintptr(unsafe.Pointer(v.Context())))
	}
}

func formatReal(f float64) string {
	sign := "+"
	if math.Signbit(f) {
		sign = "-"
	}
	switch {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 0):
		return sign + "Infinity"
	case f == 0:
		return sign + "0.0"
	default:
		return strconv.FormatFloat(f, 'g', 15, 64)
	}
}
