package syntax

import (
	"math"
	"math/bits"
	"strconv"
)

// Number is the value of a numeric literal.
type Number struct {
	IsReal bool
	Int    int64
	Real   float64
}

// ScanNumber reads the unsigned numeric literal that starts text: decimal, 0x
// hexadecimal, 0b binary or 0 octal, each with an optional point and exponent.
// It returns the literal's length, which is 0 if there is none. Integers wrap.
func ScanNumber(text string) (Number, int) {
	base, start := 10, 0
	if len(text) > 1 && text[0] == '0' {
		switch text[1] {
		case 'x', 'X':
			base, start = 16, 2
		case 'b', 'B':
			base, start = 2, 2
		case 'p', 'P':
			return Number{}, 0
		case '.', 'e', 'E':
		default:
			base = 8
		}
	}
	var value int64
	end := start
	for ; end < len(text) && digitValue(text[end]) < base; end++ {
		value = value*int64(base) + int64(digitValue(text[end]))
	}
	whole := end
	if end < len(text) && text[end] == '.' {
		end = skipDigits(text, end+1, base)
	}
	mantissa := text[start:end]
	exponent, length := scanExponent(text[end:], base)
	end += length
	switch {
	case end == start:
		return Number{}, 0
	case end == whole:
		return Number{Int: value}, end
	case base != 10:
		return Number{IsReal: true, Real: binaryReal(mantissa, base, exponent)}, end
	}
	if exponent != 0 {
		mantissa += "e" + strconv.Itoa(exponent)
	}
	real, _ := strconv.ParseFloat(mantissa, 64) // overflow gives infinity, and a lone point 0
	return Number{IsReal: true, Real: real}, end
}

// notDigit is beyond every base.
const notDigit = 16

func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case (c|0x20)-'a' < 6:
		return int(c|0x20-'a') + 10
	}
	return notDigit
}

func skipDigits(text string, i, base int) int {
	for i < len(text) && digitValue(text[i]) < base {
		i++
	}
	return i
}

func skipSpaces(text string, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

// scanExponent reads "e-12", or "p-12" outside base 10. The exponent is
// decimal, but may only use digits that its number's base has.
func scanExponent(text string, base int) (exponent, length int) {
	const beyondAnyReal = 1 << 24
	mark := byte('p')
	if base == 10 {
		mark = 'e'
	}
	if text == "" || text[0]|0x20 != mark {
		return 0, 0
	}
	i, sign := skipSpaces(text, 1), 1
	if i < len(text) && (text[i] == '+' || text[i] == '-') {
		if text[i] == '-' {
			sign = -1
		}
		i = skipSpaces(text, i+1)
	}
	for end := skipDigits(text, i, min(base, 10)); i < end; i++ {
		exponent = min(exponent*10+digitValue(text[i]), beyondAnyReal)
	}
	return sign * exponent, i
}

// binaryReal evaluates digits, with an optional point, in a base that is a
// power of two. Bits beyond a real's precision are cut, not rounded.
func binaryReal(digits string, base, exponent int) float64 {
	const precision = 53
	width := bits.TrailingZeros(uint(base))
	var mantissa uint64
	pastPoint := false
	for i := range len(digits) {
		if digits[i] == '.' {
			pastPoint = true
			continue
		}
		if bits.Len64(mantissa) < precision {
			mantissa = mantissa<<width | uint64(digitValue(digits[i]))
		} else {
			exponent += width
		}
		if pastPoint {
			exponent -= width
		}
	}
	excess := max(bits.Len64(mantissa)-precision, 0)
	return math.Ldexp(float64(mantissa>>excess), exponent+excess)
}
