package kag

import (
	"errors"
	"maps"

	"github.com/krkr/krkr/script"
)

// Reader is a KAGParser for Go code. Unlike store and restore, its [Mark] holds a place inside a line.
type Reader struct{ p *parser }

// ReaderEvents are what a Reader reports besides tags.
type ReaderEvents struct {
	// Label is a label passed. It has a page name, which may be empty, if the line has a |.
	Label func(name, page string, hasPage bool)
	// Script is an [iscript] block whose text starts below a line, counted from 1.
	Script func(source, storage string, line int) error
}

// NewReader makes an instance of the class KAGParser that [Install] defined. Line ends are ignored unless lineEnds is set.
func NewReader(vm *script.VM, lineEnds bool, events ReaderEvents) (*Reader, error) {
	class, _ := vm.Global().Raw("KAGParser")
	instance, err := vm.New(class)
	if err != nil {
		return nil, err
	}
	p, ok := script.StateOf[*parser](instance.Object())
	if !ok {
		return nil, errors.New("KAGParser is not the built-in class")
	}
	p.ignoreCR, p.debugLevel = !lineEnds, debugNone
	p.owner.Retain().Function(nameOnLabel.String(), 0, func(c *script.Call) (script.Value, error) {
		events.Label(c.String(0), c.String(1), c.Has(1))
		return script.Void(), nil
	}).Function(nameOnScript.String(), 0, func(c *script.Call) (script.Value, error) {
		return script.Void(), events.Script(c.String(0), p.storage, c.Int(2))
	})
	return &Reader{p}, nil
}

// Object is the KAGParser itself.
func (r *Reader) Object() *script.Object { return r.p.owner }

// Next returns the name and attributes of the next tag, or "" at the end of the scenario. A character is the tag ch.
func (r *Reader) Next() (name string, attributes map[string]string, err error) {
	if found, err := r.p.next(); !found || err != nil {
		return "", nil, err
	}
	attributes = textsOf(r.p.tag)
	name = attributes[nameTagName.String()]
	delete(attributes, nameTagName.String())
	return name, attributes, nil
}

func textsOf(dictionary *script.Object) map[string]string {
	texts := make(map[string]string, dictionary.Len())
	for name, value := range dictionary.Members() {
		if !value.IsVoid() && value.Kind() != script.KindObject {
			texts[name.String()] = value.String()
		}
	}
	return texts
}

// Location is a line of a scenario.
type Location struct {
	Storage string
	Line    int // from 1
	Label   string
	Text    string
}

// Location is the line of the tag that Next returned last.
func (r *Reader) Location() Location {
	p := r.p
	if p.scenario == nil {
		return Location{}
	}
	line, _ := lastRead(p.place)
	return Location{p.storage, line + 1, p.scenario.LabelBefore(line + 1).Name, p.scenario.line(line)}
}

// lastRead returns the line in which reading stopped, and whether all of it has been read.
func lastRead(at place) (line int, finished bool) {
	if at.pos == 0 && !at.expanded && at.line > 0 {
		return at.line - 1, true
	}
	return at.line, false
}

// AtLineEnd reports whether the line has nothing more to read.
func (r *Reader) AtLineEnd() bool { return r.p.pos == 0 || r.p.pos >= len(r.p.text) }

// CallDepth is the number of calls that wait for their return.
func (r *Reader) CallDepth() int { return len(r.p.calls) }

// Jump moves to a label, the top of a storage, or a label in a storage.
func (r *Reader) Jump(storage, label string) error { return r.p.goTo(storage, label) }

// Interrupt makes Next return the tag interrupt before anything else.
func (r *Reader) Interrupt() { r.p.interrupted = true }

// Call is Jump, from which [return] comes back to the start of a tag that is given as text.
func (r *Reader) Call(storage, label, thenRead string) error {
	p := r.p
	line, finished := lastRead(p.place)
	if finished {
		p.line, p.text, p.pos = line, `\`, 0
		if p.ignoreCR {
			p.text = ""
		}
	}
	p.buffer, p.expanded = p.text[:p.pos]+thenRead+p.text[p.pos:], true
	p.text = p.buffer
	if err := p.pushCall(); err != nil {
		return err
	}
	return p.goTo(storage, label)
}

// Reset forgets the scenario, so that it is read afresh, and all calls and macros.
func (r *Reader) Reset() {
	r.p.clear()
	r.p.macros.Clear()
	r.p.interrupted = false
}

// Macros returns the text of each macro. It returns previous itself if that is still true.
func (r *Reader) Macros(previous map[string]string) map[string]string {
	if macros := textsOf(r.p.macros); !maps.Equal(macros, previous) {
		return macros
	}
	return previous
}

// DefineMacros adds macros that [Reader.Macros] returned.
func (r *Reader) DefineMacros(macros map[string]string) {
	for name, body := range macros {
		r.p.macros.PutName(r.p.intern(name), script.String(body))
	}
}

// Scenario returns the scenario in a file, as it is now.
func (r *Reader) Scenario(storage string) (*Scenario, error) { return r.p.options.Load(storage) }
