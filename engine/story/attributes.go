package story

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/layer/pixel"
)

// tag is one tag of the scenario. Reading an attribute that makes no sense gives the fallback, and sets err.
type tag struct {
	// Name is "" at the end of the scenario.
	Name       string            `json:"name"`
	Attributes map[string]string `json:"attributes,omitempty"`
	err        error
}

type handler func(t *tag) error

// does makes a handler that cannot fail but for its attributes.
func does(act func(t *tag)) handler {
	return func(t *tag) error {
		act(t)
		return nil
	}
}

func (t *tag) text(name string) string { return t.Attributes[name] }

func (t *tag) has(name string) bool { return t.Attributes[name] != "" }

func (t *tag) reject(name, wanted string) {
	t.err = cmp.Or(t.err, fmt.Errorf("%s must be %s, not %q", name, wanted, t.text(name)))
}

// parseNumber reads what TJS would: a decimal, 0x and hexadecimal digits, true or false.
func parseNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
		n, err := strconv.ParseUint(digits, 16, 32)
		return float64(n), err == nil
	}
	if text == "true" || text == "false" {
		return map[string]float64{"true": 1}[text], true
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && math.Abs(n) <= math.MaxInt32
}

func (t *tag) real(name string, fallback float64) float64 {
	if !t.has(name) {
		return fallback
	}
	n, ok := parseNumber(t.text(name))
	if !ok {
		t.reject(name, "a number")
		return fallback
	}
	return n
}

func (t *tag) number(name string, fallback int) int { return int(t.real(name, float64(fallback))) }

func (t *tag) within(name string, fallback, least, most int) int {
	n := t.number(name, fallback)
	if t.has(name) && (n < least || n > most) {
		t.reject(name, fmt.Sprintf("from %d to %d", least, most))
		return fallback
	}
	return n
}

func (t *tag) duration(name string) time.Duration {
	return time.Duration(max(t.number(name, 0), 0)) * time.Millisecond
}

func (t *tag) flag(name string, fallback bool) bool {
	n, ok := parseNumber(t.text(name))
	if !ok && t.has(name) {
		t.reject(name, "true or false")
	}
	return ok && n != 0 || !ok && fallback
}

func (t *tag) color(name string, fallback uint32) uint32 {
	n, ok := parseNumber(strings.Replace(t.text(name), "#", "0x", 1))
	if ok && n >= 0 {
		return uint32(n) & pixel.ColorMask
	}
	if t.has(name) {
		t.reject(name, "a colour such as 0xff8800")
	}
	return fallback
}

// key reads a colour key in the form that [stage.Stage.Load] takes.
func (t *tag) key(name string) uint32 {
	switch value := t.text(name); {
	case value == "":
		return 0
	case value == "adapt":
		return uint32(images.AdaptiveKey) + 1
	case len(value) < len("0xRRGGB") && !strings.HasPrefix(value, "#"):
		return uint32(images.PaletteKey) + uint32(t.within(name, 0, 0, 255)) + 1
	}
	return t.color(name, 0) + 1
}

func (t *tag) mode(name string, fallback pixel.Mode) pixel.Mode {
	value := t.text(name)
	older := map[string]string{"transp": "alpha", "pile": "alpha", "rect": "opaque", "copy": "opaque"}
	mode, ok := graphics.ModeNamed(cmp.Or(older[value], value))
	if !ok && value != "" {
		t.reject(name, "a blend mode such as alpha, opaque or psmul")
	}
	return cmp.Or(mode, fallback)
}

func oneOf[T any](t *tag, name string, fallback T, meanings map[string]T) T {
	meaning, ok := meanings[t.text(name)]
	if ok {
		return meaning
	}
	if t.has(name) {
		t.reject(name, "one of "+strings.Join(slices.Sorted(maps.Keys(meanings)), ", "))
	}
	return fallback
}
