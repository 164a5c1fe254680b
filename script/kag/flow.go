package kag

import (
	"errors"
	"fmt"

	"github.com/krkr/krkr/script"
)

// frame is where a [call] returns to. Its line counts from a label, so that it outlives edits elsewhere.
type frame struct {
	storage string
	label   string
	place
	original string // the line's text, which must not have changed
	conditions
	macroBase, macroDepth int
}

// text returns what the frame's pos is an offset in.
func (f *frame) text() string {
	if f.expanded {
		return f.buffer
	}
	return f.original
}

// moveTo starts reading a line, outside any condition and any macro begun since the last call.
func (p *parser) moveTo(line int) {
	p.line, p.pos, p.expanded, p.expansionWork = line, 0, false, 0
	p.text = p.lineText()
	p.moves++
	p.recording = false
	p.excludeLevel, p.open = notExcluded, p.open[:0]
	p.setMacroDepth(p.macroBase)
}

// lineText returns the scenario's text of the current line, or "" beyond its end.
func (p *parser) lineText() string {
	if p.scenario == nil || p.line >= len(p.scenario.Lines) {
		return ""
	}
	return p.scenario.Lines[p.line]
}

func (p *parser) clear() {
	p.storage, p.scenario, p.text = "", nil, ""
	p.moves++
	p.recording = false
	p.conditions = noConditions()
	p.clearCalls()
}

func (p *parser) clearCalls() { p.calls, p.macroBase, p.macroDepth = nil, 0, 0 }

func (p *parser) load(storage string) error {
	if storage != p.storage || p.scenario == nil {
		scenario, err := p.fetch(storage)
		if err != nil {
			return err
		}
		p.storage, p.scenario = storage, scenario
	}
	if p.moveTo(0); p.logs(debugSimple) {
		p.options.Log("Scenario loaded: " + storage)
	}
	_, err := p.owner.CallName(nameOnScenarioLoaded, script.String(storage))
	return err
}

// fetch gets a scenario from the onScenarioLoad event, or else from its file.
func (p *parser) fetch(storage string) (*Scenario, error) {
	text, err := p.owner.CallName(nameOnScenarioLoad, script.String(storage))
	if err != nil {
		return nil, err
	}
	var scenario *Scenario
	if text.Kind() == script.KindString {
		scenario = p.scenarioOf(storage, text)
	} else if scenario, err = p.options.Load(storage); err != nil {
		return nil, p.fault(err)
	}
	if scenario.tooLong {
		return nil, p.faultf("the scenario %s has more than %d lines", storage, MaxLines)
	}
	if len(scenario.Lines) == 0 {
		return nil, p.faultf("the scenario %s is empty", storage)
	}
	return scenario, nil
}

func (p *parser) goToLabel(label string) error {
	if label == "" {
		return nil
	}
	if p.scenario == nil {
		return fmt.Errorf("no scenario is loaded to find %s in", label)
	}
	line, err := p.scenario.FindLabel(label)
	if err != nil {
		return missingLabel{err, p.storage}
	}
	p.label = label
	if p.moveTo(line); p.logs(debugSimple) {
		p.log("jumped to " + label)
	}
	return nil
}

// goTo moves to a label, the top of a storage, or a label in a storage.
func (p *parser) goTo(storage, label string) error {
	if storage != "" {
		if err := p.load(storage); err != nil {
			return err
		}
	}
	return p.goToLabel(label)
}

// transfer acts on jump, call or return, if its event allows.
func (p *parser) transfer(event script.Name, at span) error {
	tag, from, line := p.written.Name, p.storage, p.line+1
	storage, target := p.attribute(nameStorage).String(), p.attribute(nameTarget).String()
	p.emit(p.intern(tag), p.members...)
	if p.options.Extended {
		p.tag.DeleteName(nameTagList) // only getNextTag gives one
	}
	allowed, err := p.owner.CallName(event, p.tag.Value())
	if err != nil {
		return err
	}
	if err := p.vm.Interrupted(); err != nil {
		return err
	}
	if !allowed.Truth() {
		p.pass(at)
		return nil
	}
	switch {
	case tag == "return":
		return lostAt(from, line, p.returnTo(storage, target))
	case tag == "call":
		p.pass(at)
		if err := p.pushCall(); err != nil {
			return err
		}
	case storage == "" && target == "":
		p.pass(at)
	}
	return lostAt(from, line, p.goTo(storage, target))
}

// lostAt blames the tag that named a label or a file that is not there, which the parser may have passed by now.
func lostAt(storage string, line int, err error) error {
	switch lost := err.(type) { //nolint:errorlint // what a script's handler threw has its own place
	case missingLabel:
		return &placedError{storage, line, fmt.Errorf("%w in %s", lost.error, lost.storage)}
	case *placedError:
		return &placedError{storage, line, lost.err}
	}
	return err
}

type missingLabel struct {
	error
	storage string
}

func (m missingLabel) Error() string { return m.storage + ": " + m.error.Error() }

func (p *parser) pushCall() error {
	if p.scenario == nil {
		return errors.New("no scenario is loaded to call from")
	}
	if len(p.calls) >= MaxCallDepth {
		return p.faultf("calls are nested more than %d deep", MaxCallDepth)
	}
	label := p.scenario.LabelBefore(p.line)
	f := frame{
		storage: p.storage, label: label.Name, place: p.place, original: p.lineText(),
		conditions: p.cloneConditions(), macroBase: p.macroBase, macroDepth: p.macroDepth,
	}
	f.line -= label.Line
	p.calls, p.macroBase = append(p.calls, f), p.macroDepth
	return nil
}

// returnTo ends a call, at the given storage and label if there are any.
func (p *parser) returnTo(storage, label string) error {
	if len(p.calls) == 0 {
		return p.fault(errors.New("[return] has no [call]"))
	}
	f := p.calls[len(p.calls)-1]
	p.macroBase = f.macroDepth
	var err error
	if storage != "" || label != "" {
		err = p.goTo(storage, label)
	} else {
		err = p.resume(f)
	}
	if err != nil {
		return err
	}
	// A handler of the load may have cleared the stack.
	p.macroBase, p.calls = f.macroBase, p.calls[:max(0, len(p.calls)-1)]
	if p.logs(debugSimple) {
		p.log("returned here")
	}
	_, err = p.owner.CallName(nameOnAfterReturn)
	return err
}

func (p *parser) resume(f frame) error {
	if err := p.goTo(f.storage, f.label); err != nil {
		return err
	}
	f.line += p.line
	if p.scenario == nil || f.line > len(p.scenario.Lines) ||
		f.line < len(p.scenario.Lines) && p.scenario.Lines[f.line] != f.original {
		return fmt.Errorf("%s: cannot return, because the scenario has changed since the call", f.storage)
	}
	p.place, p.text, p.conditions = f.place, f.text(), f.cloneConditions()
	return nil
}
