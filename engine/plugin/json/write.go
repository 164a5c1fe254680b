package json

import (
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"github.com/krkr/krkr/engine/plugin/internal/textout"
	"github.com/krkr/krkr/script"
)

type writer struct{ textout.Writer }

func spell(v script.Value, newline int) (string, error) {
	w := writer{textout.NewWriter(newline)}
	err := w.value(v)
	return string(w.Text), err
}

func (w *writer) value(v script.Value) error {
	switch kind := v.Kind(); {
	case kind == script.KindInteger:
		n, _ := v.ToInt()
		w.Text = strconv.AppendInt(w.Text, n, 10)
	case kind == script.KindReal:
		w.Write(strings.TrimPrefix(v.String(), "+"))
	case kind == script.KindString:
		w.quoted(v.String())
	case v.Object() != nil:
		return w.container(v.Object())
	default:
		w.Write("null")
	}
	return w.CheckLength()
}

func (w *writer) quoted(text string) {
	w.Write(`"`)
	for i := 0; i < len(text) && !w.IsFull(); i++ {
		switch c := text[i]; {
		case c == '"' || c == '\\':
			w.Text = append(w.Text, '\\', c)
		case c >= ' ':
			w.Text = append(w.Text, c)
		case strings.IndexByte(controls, c) >= 0:
			w.Text = append(w.Text, '\\', controlLetters[strings.IndexByte(controls, c)])
		default:
			w.Text = hex.AppendEncode(append(w.Text, `\u00`...), []byte{c})
		}
	}
	w.Write(`"`)
}

// container writes an array, or any other object as a dictionary of its members.
func (w *writer) container(o *script.Object) error {
	if w.IsCycle(o) {
		return errors.New("JSON cannot hold an object that contains itself")
	}
	members, isArray := textout.Contents(o, false)
	if err := w.Enter(o, len(members)); err != nil {
		return err
	}
	brackets := "{}"
	if isArray {
		brackets = "[]"
	}
	w.Write(brackets[:1])
	w.Break(" ")
	for i, member := range members {
		if i > 0 {
			w.Write(",")
			w.Break(" ")
		}
		if !isArray {
			w.quoted(member.Name)
			w.Write(":")
		}
		if err := w.value(member.Value); err != nil {
			return err
		}
	}
	w.Leave()
	w.Break(" ")
	w.Write(brackets[1:])
	return w.CheckLength()
}
