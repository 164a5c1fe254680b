package savestruct

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/krkr/krkr/engine/plugin/internal/textout"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

type options int

const (
	indented options = 1 << iota
	constant
	sorted
	withHidden
)

type writer struct {
	textout.Writer
	options
}

func (o options) has(option options) bool { return o&option != 0 }

func spell(v script.Value, newline int, chosen options) (string, error) {
	w := writer{textout.NewWriter(newline), chosen}
	err := w.value(v)
	return string(w.Text), err
}

func (w *writer) value(v script.Value) error {
	switch v.Kind() {
	case script.KindVoid:
		w.Write("void")
	case script.KindInteger:
		n, _ := v.ToInt()
		w.cast("int ")
		w.Text = strconv.AppendInt(w.Text, n, 10)
	case script.KindReal:
		w.cast("real ")
		w.Text = library.AppendExactReal(w.Text, v)
	case script.KindString:
		w.quoted(v.String())
	case script.KindOctet:
		w.Text = fmt.Appendf(w.Text, "<%% % x %%>", v.Bytes())
	default:
		if o := v.Object(); o != nil && !w.IsCycle(o) {
			return w.container(o)
		}
		w.Write("null")
	}
	return w.CheckLength()
}

// cast writes an operator, except in a (const) container, which takes none.
func (w *writer) cast(operator string) {
	if !w.has(constant) {
		w.Write(operator)
	}
}

func (w *writer) quoted(text string) {
	w.Write(`"`)
	for i := range len(text) {
		if text[i] == '"' || text[i] == '\\' {
			w.Write(`\`)
		}
		w.Text = append(w.Text, text[i])
	}
	w.Write(`"`)
}

// container writes an array, or any other object as a dictionary of its members.
func (w *writer) container(o *script.Object) error {
	members, isArray := textout.Contents(o, w.has(withHidden))
	if err := w.Enter(o, len(members)); err != nil {
		return err
	}
	if w.has(constant) {
		w.Write("(const)")
	}
	if !isArray {
		w.Write("%")
		if w.has(sorted) {
			slices.SortFunc(members, func(a, b textout.Member) int { return strings.Compare(a.Name, b.Name) })
		}
	}
	w.Write("[")
	for i, member := range members {
		if i > 0 {
			w.Write(",")
		}
		if w.has(indented) {
			w.Break("\t")
		} else if i > 0 && !isArray {
			w.Write(w.Newline)
		}
		if !isArray {
			w.quoted(member.Name)
			w.Write("=>")
		}
		if err := w.value(member.Value); err != nil {
			return err
		}
	}
	w.Leave()
	if w.has(indented) && len(members) > 0 {
		w.Break("\t")
	}
	w.Write("]")
	return w.CheckLength()
}
