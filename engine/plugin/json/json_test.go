package json

import (
	"strings"
	"testing"

	"github.com/krkr/krkr/script"
)

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for text, want := range map[string]string{
		"[1,\n nope]":              `line 2 of the JSON text: expected a value, found 'n'`,
		`{"a" 1}`:                  `line 1 of the JSON text: expected ':', found '1'`,
		`["a\`:                     `line 1 of the JSON text: expected the closing quote, found '\\'`,
		"[1":                       `line 1 of the JSON text: expected ',' or ']', found the end`,
		strings.Repeat("[", 1<<20): "line 1 of the JSON text: arrays and dictionaries nest more than 500 levels deep",
	} {
		if _, err := parse(script.New(), text); err == nil || err.Error() != want {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func TestRealsThatAreNoNumbersLoadAgain(t *testing.T) {
	const text = "[\n NaN,\n Infinity,\n -Infinity\n]"
	value, err := parse(script.New(), text)
	if written, _ := spell(value, 1); written != text {
		t.Errorf("got %q, %v", written, err)
	}
}

func TestCycleIsRefused(t *testing.T) {
	d := script.New().NewDictionary()
	d.Put("self", d.Value())
	if _, err := spell(d.Value(), 0); err == nil || !strings.Contains(err.Error(), "contains itself") {
		t.Error(err)
	}
}

// What is read can be written, and what is written can be read.
func FuzzJSON(f *testing.F) {
	f.Add(`{"a":[1,-2.5e3,,true,null],'b'=>"\u96ea\n"} // end`)
	f.Fuzz(func(t *testing.T, text string) {
		vm := script.New()
		value, err := parse(vm, text)
		if err != nil {
			return
		}
		written, err := spell(value, 1)
		if err == nil {
			_, err = parse(vm, written)
		}
		if err != nil {
			t.Errorf("%q: %v", written, err)
		}
	})
}
