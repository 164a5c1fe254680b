package win32dialog

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/krkr/krkr/script"
)

//go:embed constants.txt
var constantsText string

// constants holds Windows' numbers by name, so that the code can speak of them as scripts do.
type constants map[string]int

// defineConstants gives the class its constants, and returns those that are numbers.
func defineConstants(class *script.Object) constants {
	numbers := constants{}
	for word := range strings.FieldsSeq(constantsText) {
		name, text, isConstant := strings.Cut(word, "=")
		if !isConstant {
			continue
		}
		if number, err := strconv.ParseInt(text, 0, 64); err == nil {
			numbers[name] = int(number)
			class.Put(name, script.Int(number))
		} else {
			class.Put(name, script.String(text))
		}
	}
	return numbers
}

// has reports whether a style has the named bits.
func (k constants) has(style int, name string) bool { return style&k[name] == k[name] }

// which returns the first of the names that stands for a number when it has the prefix, or "".
func (k constants) which(number int, prefix, names string) string {
	for name := range strings.FieldsSeq(names) {
		if value, known := k[prefix+name]; known && value == number {
			return name
		}
	}
	return ""
}
