package kag

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/krkr/krkr/script"
)

// The dictionaries made and read here are Kirikiri's, so that saves move between the engines.

// unitsBefore converts a byte offset to one in UTF-16 units, which is what scripts and saves count in.
func unitsBefore(text string, pos int) int {
	if pos > len(text) {
		return pos
	}
	return script.String(text[:pos]).Len()
}

func bytesBefore(text string, units int) int {
	value := script.String(text)
	return min(len(text), len(value.Slice(0, max(0, min(units, value.Len()))).String()))
}

func copyMembers(to, from *script.Object) *script.Object {
	if to != from {
		to.Clear()
		to.Reserve(from.Len())
		for name, value := range from.Members() {
			to.PutName(name, value)
		}
	}
	return to
}

func (p *parser) store() script.Value {
	copyOf := func(o *script.Object) script.Value { return copyMembers(p.vm.NewDictionary(), o).Value() }
	arguments := make([]script.Value, p.macroDepth)
	for i, call := range p.macroCalls[:p.macroDepth] {
		if p.options.Extended {
			arguments[i] = p.pairs(call.appendTo(nil))
		} else {
			arguments[i] = copyOf(call.parameters)
		}
	}
	calls := make([]script.Value, len(p.calls))
	for i, f := range p.calls {
		calls[i] = p.storeFrame(f).
			Define("storage", script.String(f.storage)).
			Define("label", script.String(f.label)).
			Define("offset", script.Int(f.line)).
			Define("orgLineStr", script.String(f.original)).
			Define("pos", script.Int(unitsBefore(f.text(), f.pos))).Value()
	}
	stored := p.storeFrame(frame{place: p.place, conditions: p.conditions, macroBase: p.macroBase, macroDepth: p.macroDepth}).
		Define("macros", copyOf(p.macros)).
		Define("macroArgs", p.vm.NewArray(arguments...).Value()).
		Define("callStack", p.vm.NewArray(calls...).Value()).
		Define("storageName", script.String(p.storage)).
		Define("storageShortName", script.String(shortName(p.storage))).
		Define("curLabel", script.String(p.label)).
		Define("curLine", script.Int(p.line)).
		Define("curPos", script.Int(unitsBefore(p.text, p.pos)))
	if p.options.Extended {
		stored.Define("paramMacros", copyOf(p.parameterMacros))
	}
	return stored.Value()
}

// storeFrame stores the members that a call frame and the parser itself have in common.
func (p *parser) storeFrame(f frame) *script.Object {
	var levels, taken strings.Builder
	for _, open := range f.open {
		fmt.Fprintf(&levels, "%08x", uint32(open.outerExcludeLevel))
		taken.WriteString(script.Bool(open.taken).String())
	}
	return p.vm.NewDictionary().
		Define("lineBuffer", script.String(f.buffer)).
		Define("lineBufferUsing", script.Bool(f.expanded)).
		Define("macroArgStackBase", script.Int(f.macroBase)).
		Define("macroArgStackDepth", script.Int(f.macroDepth)).
		Define("ExcludeLevel", script.Int(f.excludeLevel)).
		Define("IfLevel", script.Int(len(f.open))).
		Define("ExcludeLevelStack", script.String(levels.String())).
		Define("IfLevelExecutedStack", script.String(taken.String()))
}

// record is a stored dictionary being read. What is absent, or of the wrong type, reads as void.
type record struct{ *script.Object }

func (r record) value(name string) script.Value {
	value, _ := r.Raw(name)
	return value
}

func (r record) text(name string) string { return r.value(name).String() }

func (r record) number(name string, fallback int) int {
	number, err := r.value(name).ToInt()
	if err != nil || r.value(name).IsVoid() {
		return fallback
	}
	return int(int32(number))
}

func (r record) conditions() conditions {
	c := conditions{excludeLevel: r.number("ExcludeLevel", notExcluded)}
	const digits = 8
	levels, taken := r.text("ExcludeLevelStack"), r.text("IfLevelExecutedStack")
	for i := range min(len(levels)/digits, len(taken)) {
		level, _ := strconv.ParseUint(levels[i*digits:][:digits], 16, 32)
		c.open = append(c.open, openCondition{int(int32(level)), taken[i] == '1'})
	}
	return c
}

func (r record) frame() frame {
	f := frame{
		storage: r.text("storage"), label: r.text("label"), original: r.text("orgLineStr"), conditions: r.conditions(),
		place:     place{line: max(0, r.number("offset", 0)), buffer: r.text("lineBuffer"), expanded: r.value("lineBufferUsing").Truth()},
		macroBase: r.number("macroArgStackBase", 0), macroDepth: r.number("macroArgStackDepth", 0),
	}
	f.pos = bytesBefore(f.text(), r.number("pos", 0))
	return f
}

var errDamagedState = errors.New("the stored state of the scenario is damaged")

// restore goes back to the start of the stored label, with the stored macros, calls and conditions.
func (p *parser) restore(stored record) error {
	if macros := stored.value("macros").Object(); macros != nil {
		copyMembers(p.macros, macros)
	}
	if macros := stored.value("paramMacros").Object(); macros != nil {
		copyMembers(p.parameterMacros, macros)
	}
	if err := errors.Join(p.restoreMacroCalls(stored.value("macroArgs").Array()), p.restoreCalls(stored.value("callStack").Array())); err != nil {
		return err
	}
	storage, label := p.storage, p.label
	if stored.Has("storageName") {
		storage = stored.text("storageName")
	}
	if stored.Has("curLabel") {
		label = stored.text("curLabel")
	}
	p.storage, p.scenario, p.label, p.macroBase = "", nil, label, p.macroDepth
	if err := p.load(storage); err != nil {
		return err
	}
	if err := p.goToLabel(label); err != nil {
		return err
	}
	p.conditions, p.macroBase = stored.conditions(), stored.number("macroArgStackBase", p.macroBase)
	return nil
}

// restoreMacroCalls takes either parser's form: dictionaries, or arrays of names and values.
func (p *parser) restoreMacroCalls(calls *script.Array) error {
	if calls == nil {
		return nil
	}
	p.macroDepth = 0
	for _, call := range calls.Items() {
		var members []member
		switch {
		case call.Array() != nil:
			for pair := range slices.Chunk(call.Array().Items(), 2) {
				members = append(members, member{p.intern(pair[0].String()), pair[len(pair)-1]})
			}
		case call.Object() != nil:
			members = (&macroCall{parameters: call.Object()}).appendTo(nil)
		default:
			return errDamagedState
		}
		if err := p.pushMacro(members); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) restoreCalls(calls *script.Array) error {
	if calls == nil {
		return nil
	}
	p.calls = nil
	for _, call := range calls.Items() {
		if call.Object() == nil || len(p.calls) == MaxCallDepth {
			return errDamagedState
		}
		p.calls = append(p.calls, record{call.Object()}.frame())
	}
	return nil
}

// assign makes p go on from exactly where source is.
func (p *parser) assign(source *parser) error {
	if p == source {
		return nil
	}
	copyMembers(p.macros, source.macros)
	copyMembers(p.parameterMacros, source.parameterMacros)
	p.macroDepth, p.macroBase = 0, source.macroBase
	for _, call := range source.macroCalls[:source.macroDepth] {
		if err := p.pushMacro(call.appendTo(nil)); err != nil {
			return err
		}
	}
	p.recording, p.recordedName = source.recording, source.recordedName
	p.recorded.Reset()
	p.recorded.Write(source.recorded.Bytes())
	p.storage, p.scenario, p.label, p.place, p.text = source.storage, source.scenario, source.label, source.place, source.text
	p.conditions, p.calls = source.cloneConditions(), slices.Clone(source.calls)
	p.ignoreCR, p.debugLevel = source.ignoreCR, source.debugLevel
	p.moves++
	return nil
}
