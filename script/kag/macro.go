package kag

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/krkr/krkr/script"
)

// macroState is a parser's macros. A macro is text that ends in [macropop], spliced into the line.
type macroState struct {
	macros          *script.Object
	parameterMacros *script.Object

	recording    bool
	recordedName string
	recorded     bytes.Buffer

	// The first macroDepth calls are running; the rest wait to be used again. A jump leaves those above
	// macroBase, which began since the last [call].
	macroCalls []macroCall
	macroDepth int
	macroBase  int
}

type macroCall struct {
	parameters *script.Object
	order      []script.Name // as they were written, for KAGParserEx
}

// appendWritten appends the parameters in order, as they are now, since scripts may change them through mp.
func (c *macroCall) appendWritten(members []member) []member {
	for _, name := range c.order {
		if value, found, _ := c.parameters.Lookup(name); found {
			members = append(members, member{name, value})
		}
	}
	return members
}

// appendTo appends all the parameters, those that scripts have added too.
func (c *macroCall) appendTo(members []member) []member {
	members = c.appendWritten(members)
	for name, value := range c.parameters.Members() {
		if !slices.ContainsFunc(c.order, func(listed script.Name) bool { return sameName(listed, name) }) {
			members = append(members, member{name, value})
		}
	}
	return members
}

func (m *macroState) innermostMacro() *macroCall { return &m.macroCalls[m.macroDepth-1] }

// pushMacro starts a macro call that has these parameters.
func (p *parser) pushMacro(members ...[]member) error {
	if p.macroDepth >= MaxMacroDepth {
		return p.faultf("macros are nested more than %d deep", MaxMacroDepth)
	}
	if p.macroDepth == len(p.macroCalls) {
		p.macroCalls = append(p.macroCalls, macroCall{parameters: p.vm.NewDictionary().Retain()})
	}
	p.macroDepth++
	call := p.innermostMacro()
	call.parameters.Clear()
	call.order = call.order[:0]
	for _, group := range members {
		for _, m := range group {
			call.parameters.PutName(m.name, m.value)
			if p.options.Extended {
				call.order = append(call.order, m.name)
			}
		}
	}
	return nil
}

func (p *parser) popMacro() error {
	if p.macroDepth == 0 {
		return errors.New("there is no macro to leave")
	}
	p.macroDepth--
	return nil
}

// setMacroDepth takes a depth from a call frame, which may have come from a damaged save.
func (m *macroState) setMacroDepth(depth int) { m.macroDepth = max(0, min(depth, len(m.macroCalls))) }

func (p *parser) callMacro(name script.Name, body string, at span) error {
	if p.moves != at.moves {
		return nil
	}
	if err := p.pushMacro([]member{{nameTagName, name.Value()}}, p.members); err != nil {
		return err
	}
	return p.splice(body, at)
}

func (p *parser) macroName() (string, error) {
	name := p.attribute(nameName).String()
	if name == "" {
		return "", fmt.Errorf("[%s] has no name", p.written.Name)
	}
	return name, nil
}

func (p *parser) startRecording() error {
	name, err := p.macroName()
	p.recording, p.recordedName = err == nil, lowerASCII(name)
	p.recorded.Reset()
	return err
}

// record adds a tag to the macro being defined, or ends the definition.
func (p *parser) record(at span) error {
	switch {
	case p.specialTags && p.written.Name == "macro":
		return p.faultf("the macro %s has no [endmacro] before the next [macro]", p.recordedName)
	case p.specialTags && p.written.Name == "endmacro":
		p.recording = false
		p.macros.PutName(p.intern(p.recordedName), script.String(p.recorded.String()+"[macropop]"))
	case at.wholeLine:
		p.recorded.WriteString("[" + p.text[1:] + "]")
	default:
		p.recorded.WriteString(p.text[at.start:at.end])
	}
	p.pass(at)
	return nil
}

func (p *parser) eraseMacro(from *script.Object) error {
	name, err := p.macroName()
	if err == nil && !from.Delete(name) {
		err = fmt.Errorf("there is no macro %s to erase", name)
	}
	return err
}

func (p *parser) defineParameterMacro() error {
	name, err := p.macroName()
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(p.members, func(m member) bool { return sameName(m.name, nameName) })
	p.parameterMacros.Put(name, p.pairs(others))
	return nil
}

// pairs returns an array of each member's name and then its value.
func (p *parser) pairs(members []member) script.Value {
	items := make([]script.Value, 0, 2*len(members))
	for _, m := range members {
		items = append(items, m.name.Value(), m.value)
	}
	return p.vm.NewArray(items...).Value()
}
