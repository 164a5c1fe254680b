// Package textout is what the plugins that spell a structure as text have in common.
package textout

import (
	"fmt"

	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

// Writer gathers the text of one structure.
type Writer struct {
	library.Walk
	Text    []byte
	Newline string
}

// NewWriter reads the line end from an argument: 1 is LF, and anything else CRLF.
func NewWriter(newline int) Writer {
	if newline == 1 {
		return Writer{Newline: "\n"}
	}
	return Writer{Newline: "\r\n"}
}

// Write adds text as it is.
func (w *Writer) Write(text string) { w.Text = append(w.Text, text...) }

// Break starts a line, with an indent for each container that the walk is inside.
func (w *Writer) Break(indent string) {
	w.Write(w.Newline)
	for range w.Depth() {
		w.Write(indent)
	}
}

// IsFull reports whether the text is longer than a string may be.
func (w *Writer) IsFull() bool { return len(w.Text) > script.MaxStringLength }

// CheckLength fails if the writer is full.
func (w *Writer) CheckLength() error {
	if w.IsFull() {
		return fmt.Errorf("the text is longer than %d bytes", script.MaxStringLength)
	}
	return nil
}

// Member is a name and its value.
type Member struct {
	Name  string
	Value script.Value
}

// Contents lists an array's elements, which have no names, or another object's members.
func Contents(o *script.Object, withHidden bool) (members []Member, isArray bool) {
	if array := o.Value().Array(); array != nil {
		members = make([]Member, array.Len())
		for i, v := range array.Items() {
			members[i].Value = v
		}
		return members, true
	}
	list := o.Members()
	if withHidden {
		list = o.AllMembers()
	}
	members = make([]Member, 0, o.Len())
	for name, v := range list {
		members = append(members, Member{name.String(), v})
	}
	return members, false
}
