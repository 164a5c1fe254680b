package library

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/krkr/krkr/script"
)

// maxNumberWidth is the original's limit on the width plus the precision of a number.
const maxNumberWidth = 900

var errFormat = errors.New("invalid format string")

// conversion is one %[flag][0][width][.precision]verb. It takes at most one of the flags - + #.
type conversion struct {
	flag, verb uint16
	zeroPad    bool
	width      int
	// precision is negative if there is none.
	precision int
}

// formatter works through a format and its arguments.
type formatter struct {
	builder
	format script.Value
	pos    int
	// unit is the one at pos, or 0 at the end.
	unit    uint16
	call    *script.Call
	nextArg int
}

func sprintf(format script.Value, c *script.Call) (script.Value, error) {
	f := formatter{format: format, call: c, builder: builder{ascii: make([]byte, 0, format.Len()+32)}}
	for f.seek(0); f.pos < format.Len() && f.err == nil; {
		start := f.pos
		for f.pos < format.Len() && f.unit != '%' {
			f.seek(f.pos + 1)
		}
		if f.pos > start {
			f.add(format.Slice(start, f.pos))
		}
		if f.accept('%') {
			f.convert(f.conversion())
		}
	}
	return f.result()
}

func (f *formatter) seek(pos int) {
	if f.pos, f.unit = pos, 0; pos < f.format.Len() {
		f.unit = f.format.At(pos)
	}
}

func (f *formatter) accept(unit uint16) bool {
	if f.unit != unit {
		return false
	}
	f.seek(f.pos + 1)
	return true
}

// argument returns the index of the next argument.
func (f *formatter) argument() int {
	if f.nextArg == len(f.call.Args) {
		f.err = script.ErrTooFewArguments
	}
	f.nextArg++
	return f.nextArg - 1
}

// size reads digits, or takes an argument for a star.
func (f *formatter) size() (n int) {
	if f.accept('*') {
		if n = f.call.Int(f.argument()); n < 0 {
			f.err = errFormat
		}
		return min(max(n, 0), script.MaxStringLength)
	}
	for ; f.unit-'0' < 10; f.seek(f.pos + 1) {
		n = min(n*10+int(f.unit-'0'), script.MaxStringLength)
	}
	return n
}

func (f *formatter) conversion() conversion {
	spec := conversion{precision: -1}
	if flag := f.unit; flag == '-' || flag == '+' || flag == '#' {
		spec.flag = flag
		f.seek(f.pos + 1)
	}
	spec.zeroPad = f.accept('0')
	spec.width = f.size()
	if f.accept('.') {
		if f.unit != '*' && f.unit-'0' >= 10 {
			f.err = errFormat
		}
		spec.precision = f.size()
	}
	spec.verb = f.unit
	return spec
}

func (f *formatter) convert(spec conversion) {
	var room [40]byte
	switch spec.verb {
	case 0:
		f.err = errFormat
	case '%':
		f.addASCII("%")
	case 's', 'c':
		f.text(spec)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		prefix, digits := formatInteger(room[:0], spec, f.call.Int64(f.argument()))
		spec.zeroPad = spec.zeroPad && spec.precision < 0
		f.number(spec, prefix, spec.precision-len(digits), digits)
	case 'f', 'e', 'E', 'g', 'G':
		spec.precision = min(spec.precision, maxNumberWidth+1)
		prefix, digits := formatReal(room[:0], spec, f.call.Real(f.argument()))
		f.number(spec, prefix, 0, digits)
	default:
		return // the verb is ordinary text
	}
	f.seek(f.pos + 1)
}

func (f *formatter) fill(unit string, count int) {
	for ; count > 0 && f.err == nil; count-- {
		f.addASCII(unit)
	}
}

// padded writes content of the given length in the conversion's width.
func (f *formatter) padded(spec conversion, length int, content func()) {
	if spec.flag != '-' {
		f.fill(" ", spec.width-length)
	}
	content()
	if spec.flag == '-' {
		f.fill(" ", spec.width-length)
	}
}

// text does not pad an empty string, nor heed a precision of 0, as in the original.
func (f *formatter) text(spec conversion) {
	text := f.call.Text(f.argument())
	if spec.verb == 'c' {
		spec.precision = 1
	}
	if spec.precision > 0 {
		text = part(text, 0, spec.precision)
	}
	if text.Len() > 0 {
		f.padded(spec, text.Len(), func() { f.add(text) })
	}
}

func (f *formatter) number(spec conversion, prefix string, zeros int, digits []byte) {
	if spec.width+spec.precision > maxNumberWidth {
		f.err = errFormat
	}
	if spec.zeroPad && spec.flag != '-' {
		zeros = spec.width - len(prefix) - len(digits)
	}
	if spec.verb == 'X' || spec.verb == 'E' || spec.verb == 'G' {
		flipLetters(digits, 'a')
	}
	f.padded(spec, len(prefix)+max(zeros, 0)+len(digits), func() {
		f.addASCII(prefix)
		f.fill("0", zeros)
		f.addASCII(string(digits))
	})
}

func sign(spec conversion, negative bool) string {
	switch {
	case negative:
		return "-"
	case spec.flag == '+':
		return "+"
	}
	return ""
}

func formatInteger(room []byte, spec conversion, n int64) (prefix string, digits []byte) {
	base, alternate := 10, ""
	switch spec.verb {
	case 'd', 'i':
		prefix, n = sign(spec, n < 0), max(n, -n)
	case 'o':
		base, alternate = 8, "0"
	case 'x':
		base, alternate = 16, "0x"
	case 'X':
		base, alternate = 16, "0X"
	}
	if spec.flag == '#' && n != 0 {
		prefix += alternate
	}
	if n == 0 && spec.precision == 0 {
		return prefix, nil
	}
	return prefix, strconv.AppendUint(room, uint64(n), base)
}

func formatReal(room []byte, spec conversion, x float64) (prefix string, digits []byte) {
	const defaultPrecision = 6
	precision, verb := spec.precision, byte(spec.verb|0x20)
	if precision < 0 {
		precision = defaultPrecision
	}
	if verb == 'g' {
		precision = max(precision, 1)
	}
	prefix = sign(spec, math.Signbit(x))
	switch {
	case math.IsNaN(x):
		return "+", append(room, "NAN"...)
	case math.IsInf(x, 0):
		return sign(conversion{flag: '+'}, x < 0), append(room, "INF"...)
	case spec.flag == '#':
		return prefix, fmt.Appendf(nil, "%#.*"+string(verb), precision, math.Abs(x))
	}
	return prefix, strconv.AppendFloat(room, math.Abs(x), verb, precision, 64)
}
