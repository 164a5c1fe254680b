package kag

import (
	"errors"
	"slices"
	"strings"

	"github.com/krkr/krkr/script"
)

// maxParameterMacroUses bounds what the parameter macros of one tag may expand to.
const maxParameterMacroUses = 1000

// member is an attribute with its final value.
type member struct {
	name  script.Name
	value script.Value
}

func sameName(a, b script.Name) bool { return a.Value().Identical(b.Value()) }

// attribute returns the value of one of the evaluated attributes, or void.
func (p *parser) attribute(name script.Name) script.Value {
	for _, m := range slices.Backward(p.members) {
		if sameName(m.name, name) {
			return m.value
		}
	}
	return script.Void()
}

func (p *parser) evaluate(expression string) (script.Value, error) {
	if expression == "" {
		return script.Void(), nil
	}
	return p.vm.Eval(script.Source{Text: expression, Name: shortName(p.storage), LineOffset: p.line, Context: p.owner})
}

// evaluation is the work on one tag's attributes.
type evaluation struct {
	*parser
	ignoresCond bool
	wanted      bool
	macroUses   int
}

// evaluateAttributes turns p.written into p.members, and reports whether the tag's cond holds.
func (p *parser) evaluateAttributes() (wanted bool, err error) {
	p.members = p.members[:0]
	if len(p.written.Attributes) == 0 {
		return true, nil
	}
	e := evaluation{parser: p, wanted: true, ignoresCond: p.specialTags && isConditional(p.written.Name)}
	for _, attribute := range p.written.Attributes {
		if err := e.add(attribute); err != nil {
			return false, err
		}
	}
	return e.wanted, nil
}

func (e *evaluation) add(attribute Attribute) error {
	if attribute.Kind == AllParameters {
		e.addParameters()
		return nil
	}
	name := e.intern(attribute.Name)
	if e.options.Extended {
		if list, _, err := e.parameterMacros.Lookup(name); err != nil || list.Array() != nil {
			return errors.Join(err, e.addParameterMacro(list.Array()))
		}
	}
	value, err := e.valueOf(attribute)
	if err != nil {
		return err
	}
	if attribute.Name != "cond" {
		e.members = append(e.members, member{name, value})
	} else if !e.ignoresCond {
		value, err = e.evaluate(value.String())
		e.wanted = value.Truth()
	}
	return err
}

func (e *evaluation) valueOf(attribute Attribute) (script.Value, error) {
	switch {
	case attribute.Kind == Expression:
		value, err := e.evaluate(attribute.Value)
		if err != nil || value.IsVoid() {
			return value, err
		}
		return value.ToString()
	case attribute.Kind == Parameter && e.macroDepth > 0:
		name, fallback, hasFallback := strings.Cut(attribute.Value, "|")
		value, _, err := e.innermostMacro().parameters.Lookup(e.intern(name))
		if value.IsVoid() && hasFallback {
			value = script.String(fallback)
		}
		return value, err
	}
	return script.String(attribute.Value), nil
}

// addParameters is *. KAGParser drops the attributes before it. KAGParserEx keeps them, and passes on
// no parameter that a script has added.
func (e *evaluation) addParameters() {
	if e.macroDepth == 0 {
		return
	}
	if e.options.Extended {
		e.members = e.innermostMacro().appendWritten(e.members)
	} else {
		e.members = e.innermostMacro().appendTo(e.members[:0])
	}
	e.members = slices.DeleteFunc(e.members, func(m member) bool { return sameName(m.name, nameTagName) })
}

// addParameterMacro adds a list of names and values as if they had been written in the tag.
func (e *evaluation) addParameterMacro(list *script.Array) error {
	for i := 0; list != nil && i < list.Len(); i += 2 {
		if e.macroUses++; e.macroUses > maxParameterMacroUses {
			return e.fault(errors.New("a parameter macro expands without end"))
		}
		attribute := Attribute{Name: list.Items()[i].String()}
		if i+1 < list.Len() {
			s := tagScanner{line: list.Items()[i+1].String()}
			attribute.Kind = s.prefix()
			attribute.Value = s.line[s.at:]
		}
		if err := e.add(attribute); err != nil {
			return err
		}
	}
	return nil
}
