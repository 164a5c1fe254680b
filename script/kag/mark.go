package kag

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/krkr/krkr/script"
)

// Mark is exactly where a [Reader] is. It is plain data, and still finds its place after the scenario is edited.
type Mark struct {
	At    MarkedPlace   `json:"at"`
	Calls []MarkedPlace `json:"calls,omitempty"`
	// Arguments are those of the running macros, outermost first.
	Arguments []map[string]string `json:"arguments,omitempty"`
}

// MarkedPlace is the reader's own place, or one that a call returns to.
type MarkedPlace struct {
	Storage string `json:"storage"`
	Anchor  Anchor `json:"anchor"`
	// Finished says that reading goes on at the next line. Otherwise it goes on at Offset in
	// Expanded, which is the line with its macros spliced in.
	Finished bool   `json:"finished,omitempty"`
	Expanded string `json:"expanded,omitempty"`
	Offset   int    `json:"offset,omitempty"`
	// Taken says, for each open [if], whether one of its branches has run.
	Taken      []bool `json:"taken,omitempty"`
	MacroBase  int    `json:"macroBase,omitempty"`
	MacroDepth int    `json:"macroDepth,omitempty"`
}

// Mark records where the reader is. It must have just returned a tag, so that no condition is false.
func (r *Reader) Mark() (Mark, error) {
	p := r.p
	if p.scenario == nil {
		return Mark{}, errors.New("no scenario is being read")
	}
	here := frame{storage: p.storage, place: p.place, original: p.lineText(), conditions: p.conditions, macroBase: p.macroBase, macroDepth: p.macroDepth}
	mark := Mark{At: here.marked(p.scenario)}
	for _, f := range p.calls {
		scenario, err := p.options.Load(f.storage)
		if err != nil {
			return Mark{}, err
		}
		labelLine, _ := scenario.FindLabel(f.label) // above the first label, lines count from the top
		f.line += labelLine
		mark.Calls = append(mark.Calls, f.marked(scenario))
	}
	for _, call := range p.macroCalls[:p.macroDepth] {
		mark.Arguments = append(mark.Arguments, textsOf(call.parameters))
	}
	return mark, nil
}

// marked describes a frame whose line counts from the top of the scenario.
func (f frame) marked(scenario *Scenario) MarkedPlace {
	line, finished := lastRead(f.place)
	m := MarkedPlace{Storage: f.storage, Anchor: scenario.Anchor(line), Finished: finished, MacroBase: f.macroBase, MacroDepth: f.macroDepth}
	if !finished {
		m.Expanded, m.Offset = f.text(), f.pos
	}
	for _, open := range f.open {
		m.Taken = append(m.Taken, open.taken)
	}
	return m
}

// find is the reverse of marked.
func (p *parser) find(m MarkedPlace) (frame, *Scenario, error) {
	scenario, err := p.options.Load(m.Storage)
	if err != nil {
		return frame{}, nil, err
	}
	line, exact, err := scenario.Find(m.Anchor)
	if err != nil {
		return frame{}, nil, fmt.Errorf("%s: %w", m.Storage, err)
	}
	if m.Offset < 0 || m.Offset > len(m.Expanded) {
		return frame{}, nil, errDamagedState
	}
	f := frame{storage: m.Storage, place: place{line: line}, conditions: noConditions(), macroBase: m.MacroBase, macroDepth: m.MacroDepth}
	switch {
	case !exact:
	case m.Finished:
		f.line++
	default:
		f.buffer, f.pos, f.expanded = m.Expanded, m.Offset, true
	}
	if !f.expanded {
		f.macroDepth = f.macroBase
	}
	f.original = scenario.line(f.line)
	for _, taken := range m.Taken {
		f.open = append(f.open, openCondition{notExcluded, taken})
	}
	return f, scenario, nil
}

// Resume moves the reader to a mark, in the scenarios as they are now. After an error it has not moved.
func (r *Reader) Resume(mark Mark) error {
	p := r.p
	if len(mark.Calls) > MaxCallDepth || len(mark.Arguments) > MaxMacroDepth {
		return errDamagedState
	}
	var calls []frame
	for _, call := range mark.Calls {
		f, scenario, err := p.find(call)
		if err != nil {
			return err
		}
		label := scenario.LabelBefore(f.line)
		f.label, f.line = label.Name, f.line-label.Line
		calls = append(calls, f)
	}
	f, scenario, err := p.find(mark.At)
	if err != nil {
		return err
	}
	p.clear()
	for _, arguments := range mark.Arguments {
		var members []member
		for _, name := range slices.Sorted(maps.Keys(arguments)) {
			members = append(members, member{p.intern(name), script.String(arguments[name])})
		}
		_ = p.pushMacro(members) // the depth is checked above
	}
	p.setMacroDepth(f.macroDepth)
	p.storage, p.scenario, p.label = f.storage, scenario, scenario.LabelBefore(f.line).Name
	p.place, p.text, p.conditions = f.place, f.text(), f.conditions
	p.calls, p.macroBase, p.interrupted = calls, f.macroBase, false
	return nil
}
