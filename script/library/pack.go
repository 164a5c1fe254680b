package library

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/krkr/krkr/script"
)

// field is one letter of a pack template, with its count.
type field struct {
	letter byte
	// count is allLeft for a star.
	count int
}

const allLeft = -1

func (f field) countOr(all int) int {
	if f.count == allLeft {
		return all
	}
	return f.count
}

func parseTemplate(template string) (fields []field, err error) {
	for template != "" {
		f := field{template[0], 1}
		if !strings.Contains("aAbBhHmxX@", template[:1]) && f.numberSize() == 0 {
			return nil, fmt.Errorf("%q cannot stand in a pack template", []rune(template)[0])
		}
		rest := strings.TrimLeft(template[1:], "0123456789")
		if digits := template[1 : len(template)-len(rest)]; digits != "" {
			if f.count = number(digits); f.count > script.MaxStringLength {
				return nil, errTooLong
			}
		} else if strings.HasPrefix(rest, "*") {
			f.count, rest = allLeft, rest[1:]
		}
		fields, template = append(fields, f), rest
	}
	return fields, nil
}

// numberSize is the bytes that one of the field's numbers takes, or 0 if it has none.
func (f field) numberSize() int {
	switch f.letter {
	case 'c', 'C':
		return 1
	case 's', 'S', 'n', 'v':
		return 2
	case 'i', 'I', 'l', 'L', 'N', 'V', 'f':
		return 4
	case 'd':
		return 8
	}
	return 0
}

// orderBytes turns a number's bytes between little-endian and the field's order.
func (f field) orderBytes(number []byte) {
	if f.letter == 'n' || f.letter == 'N' {
		slices.Reverse(number)
	}
}

// digitBits is the size of a digit of a bit or hexadecimal string.
func (f field) digitBits() int {
	if f.letter|0x20 == 'b' {
		return 1
	}
	return 4
}

// digitPlace returns where digit i of such a string lies. Capitals put the high end of a byte first.
func (f field) digitPlace(i int) (index, shift int) {
	index, shift = i*f.digitBits()/8, i*f.digitBits()%8
	if f.letter < 'a' {
		shift = 8 - f.digitBits() - shift
	}
	return index, shift
}

// pack stops when the values run out, even if the template has more.
func pack(a *script.Array, c *script.Call) (script.Value, error) {
	fields, err := parseTemplate(c.String(0))
	var data []byte
	for values := a.Items(); err == nil && len(fields) > 0 && len(values) > 0; {
		f, used := fields[0], 1
		switch f.letter {
		case 'x':
			data, used = append(data, make([]byte, f.countOr(0))...), 0
		case 'X':
			data, used = data[:max(len(data)-f.countOr(0), 0)], 0
		case '@':
			data, used = append(data, make([]byte, max(f.count-len(data), 0))...), 0
		case 'a', 'A', 'b', 'B', 'h', 'H', 'm':
			data, err = f.packText(data, values[0])
		default:
			used = min(f.countOr(len(values)), len(values))
			data, err = f.packNumbers(data, values[:used])
		}
		// A star repeats a text field over all the values.
		if values = values[used:]; f.count != allLeft || used == 0 {
			fields = fields[1:]
		}
		if len(data) > script.MaxStringLength {
			err = errTooLong
		}
	}
	return script.Octet(data), err
}

func (f field) packNumbers(data []byte, values []script.Value) ([]byte, error) {
	for _, v := range values {
		n, err := v.ToInt()
		if err != nil {
			return nil, err
		}
		bits := uint64(n)
		switch real, _ := v.ToReal(); f.letter {
		case 'f':
			bits = uint64(math.Float32bits(float32(real)))
		case 'd':
			bits = math.Float64bits(real)
		}
		data = appendLittleEndian(data, bits, f.numberSize())
		f.orderBytes(data[len(data)-f.numberSize():])
	}
	return data, nil
}

func (f field) packText(data []byte, v script.Value) ([]byte, error) {
	text, err := v.ToString()
	if err != nil {
		return nil, err
	}
	count := f.countOr(text.Len())
	present := min(count, text.Len())
	switch f.letter {
	case 'm':
		return base64.RawStdEncoding.AppendDecode(data, []byte(strings.TrimRight(text.String(), "=\r\n")))
	case 'a', 'A':
		for i := range present {
			data = append(data, byte(text.At(i)))
		}
		padding := []byte{0}
		if f.letter == 'A' {
			padding[0] = ' '
		}
		return append(data, bytes.Repeat(padding, count-present)...), nil
	}
	packed := make([]byte, (present*f.digitBits()+7)/8)
	for i := range present {
		digit, err := strconv.ParseUint(string(rune(text.At(i))), 1<<f.digitBits(), 8)
		if err != nil {
			return nil, fmt.Errorf("%q is not a digit that %c can pack", rune(text.At(i)), f.letter)
		}
		index, shift := f.digitPlace(i)
		packed[index] |= byte(digit) << shift
	}
	return append(data, packed...), nil
}

// unpack stops when the bytes run out, even if the template has more.
func unpack(octet script.Value, c *script.Call) (script.Value, error) {
	fields, err := parseTemplate(c.String(0))
	data, pos, values := octet.Bytes(), 0, c.VM.NewArray()
	for ; err == nil && len(fields) > 0 && pos < len(data); fields = fields[1:] {
		switch f, rest := fields[0], data[pos:]; f.letter {
		case 'x':
			pos += f.countOr(len(rest))
		case 'X':
			pos = max(pos-f.countOr(pos), 0)
		case '@':
			pos = f.countOr(len(data))
		case 'a', 'A', 'b', 'B', 'h', 'H', 'm':
			text, used := f.unpackText(rest)
			pos, err = pos+used, values.Append(script.String(text))
		default:
			size := f.numberSize()
			for n := min(f.countOr(len(rest)), len(rest)/size); n > 0 && err == nil; n-- {
				pos, err = pos+size, values.Append(f.unpackNumber(data[pos:pos+size]))
			}
		}
	}
	return values.Value(), err
}

func (f field) unpackNumber(stored []byte) script.Value {
	var room [8]byte
	number := append(room[:0], stored...)
	f.orderBytes(number)
	switch bits := littleEndian(number); f.letter {
	case 'f':
		return script.Real(float64(math.Float32frombits(uint32(bits))))
	case 'd':
		return script.Real(math.Float64frombits(bits))
	case 'c', 's', 'i', 'l':
		return script.Int(signExtend(bits, len(number)))
	default:
		return script.Int(bits)
	}
}

func (f field) unpackText(data []byte) (text string, used int) {
	switch f.letter {
	case 'm':
		return base64.StdEncoding.EncodeToString(data), len(data)
	case 'a', 'A':
		used = min(f.countOr(len(data)), len(data))
		return strings.ReplaceAll(string(data[:used]), "\x00", ""), used
	}
	available := len(data) * 8 / f.digitBits()
	digits := make([]byte, min(f.countOr(available), available))
	for i := range digits {
		index, shift := f.digitPlace(i)
		digits[i] = "0123456789ABCDEF"[data[index]>>shift&(1<<f.digitBits()-1)]
	}
	return string(digits), (len(digits)*f.digitBits() + 7) / 8
}
