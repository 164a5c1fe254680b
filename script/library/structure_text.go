package library

import (
	"fmt"
	"math"
	"strconv"

	"github.com/krkr/krkr/script"
)

const newline = "\r\n"

// textWriter spells a structure as a TJS expression, byte for byte as the original does.
type textWriter struct {
	Walk
	text []byte
}

func (w *textWriter) write(text string) { w.text = append(w.text, text...) }

func (w *textWriter) quoted(text string) {
	w.text = append(appendEscaped(append(w.text, '"'), text), '"')
}

func (w *textWriter) value(v script.Value) error {
	switch v.Kind() {
	case script.KindVoid:
		w.write("void")
	case script.KindInteger:
		n, _ := v.ToInt()
		w.text = strconv.AppendInt(w.text, n, 10)
	case script.KindReal:
		w.text = AppendExactReal(w.text, v)
	case script.KindString:
		w.quoted(v.String())
	case script.KindOctet:
		w.text = fmt.Appendf(w.text, "<%% % X %%>", v.Bytes())
	default:
		if err := w.object(savedObject(v)); err != nil {
			return err
		}
	}
	if len(w.text) > maxFileSize {
		return errTooLong
	}
	return nil
}

// AppendExactReal spells a real exactly, in hexadecimal, and then readably in a comment.
func AppendExactReal(text []byte, v script.Value) []byte {
	const fractionBits, bias = 52, 1023
	readable := v.String()
	if f, _ := v.ToReal(); f == 0 || math.IsInf(f, 0) || math.IsNaN(f) {
		text = append(text, readable...)
	} else {
		if f < 0 {
			text = append(text, '-')
		}
		bits := math.Float64bits(math.Abs(f))
		exponent := int(bits >> fractionBits) // 0 for a subnormal, which has no leading 1
		text = fmt.Appendf(text, "0x%d.%013Xp%d", min(exponent, 1), bits&(1<<fractionBits-1), max(exponent, 1)-bias)
	}
	return append(append(append(text, " /* "...), readable...), " */"...)
}

func (w *textWriter) object(o *script.Object) error {
	switch {
	case o == nil:
		w.write("null")
	case w.IsCycle(o):
		w.write("null /* object recursion detected */")
	case !isContainer(o):
		w.write("null /* (object) ")
		w.quoted(o.Value().String())
		w.write(" */")
	default:
		err := w.container(o)
		w.Leave()
		w.startLine(false)
		w.write("]")
		return err
	}
	return nil
}

func (w *textWriter) startLine(afterComma bool) {
	if afterComma {
		w.write(",")
	}
	w.write(newline)
	for range w.ancestors {
		w.write(" ")
	}
}

func (w *textWriter) container(o *script.Object) error {
	if err := w.Enter(o, sizeOf(o)); err != nil {
		return err
	}
	if a := o.Value().Array(); a != nil {
		w.write("(const) [")
		for i, v := range a.Items() {
			w.startLine(i > 0)
			if err := w.value(v); err != nil {
				return err
			}
		}
		return nil
	}
	w.write("(const) %[")
	later := false
	for name, v := range o.Members() {
		w.startLine(later)
		later = true
		w.quoted(name.String())
		w.write(" => ")
		if err := w.value(v); err != nil {
			return err
		}
	}
	return nil
}

// appendEscaped spells text as the inside of a string literal. It gives up once out is over maxFileSize.
func appendEscaped(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	// A hexadecimal digit right after a \x escape would be read as part of it.
	afterHex := false
	for i := 0; i < len(text) && len(out) <= maxFileSize; i++ {
		c := text[i]
		wasAfterHex := afterHex
		afterHex = false
		switch {
		case c >= '\a' && c <= '\r':
			out = append(out, '\\', "abtnvfr"[c-'\a'])
		case c == '\\' || c == '\'' || c == '"':
			out = append(out, '\\', c)
		case c < ' ' || wasAfterHex && (c-'0' < 10 || (c|0x20)-'a' < 6):
			out, afterHex = append(out, '\\', 'x', hex[c>>4], hex[c&15]), true
		default:
			out = append(out, c)
		}
	}
	return out
}
