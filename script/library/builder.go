package library

import (
	"fmt"
	"slices"

	"github.com/krkr/krkr/script"
)

var errTooLong = fmt.Errorf("the result is too long: the limit is %d characters or bytes", script.MaxStringLength)

// builder assembles a string, as ASCII for as long as it can.
type builder struct {
	ascii []byte
	// units is used instead once it is not nil.
	units []uint16
	err   error
}

func (b *builder) fits(extra int) bool {
	if len(b.ascii)+len(b.units)+extra > script.MaxStringLength {
		b.err = errTooLong
	}
	return b.err == nil
}

func (b *builder) addASCII(text string) {
	switch {
	case !b.fits(len(text)):
	case b.units == nil:
		b.ascii = append(b.ascii, text...)
	default:
		b.units = appendWidened(b.units, text)
	}
}

func appendWidened[Text string | []byte](units []uint16, ascii Text) []uint16 {
	units = slices.Grow(units, len(ascii))
	for i := range len(ascii) {
		units = append(units, uint16(ascii[i]))
	}
	return units
}

// add appends a value as the string operator spells it.
func (b *builder) add(v script.Value) {
	text, err := v.ToString()
	if ascii, ok := text.ASCII(); err != nil {
		b.err = err
	} else if ok {
		b.addASCII(ascii)
	} else if b.fits(text.Len()) {
		if b.units == nil {
			b.units, b.ascii = appendWidened(make([]uint16, 0, 2*(len(b.ascii)+text.Len())), b.ascii), nil
		}
		b.units = append(b.units, text.Units()...)
	}
}

func (b *builder) result() (script.Value, error) {
	if b.units != nil {
		return script.UTF16(b.units), b.err
	}
	return script.StringFromBytes(b.ascii), b.err
}
