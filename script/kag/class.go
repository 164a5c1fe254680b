package kag

import "github.com/krkr/krkr/script"

// Options connect KAGParser to its host.
type Options struct {
	// Load returns the scenario in a file. It is called on every change of storage, so it should cache.
	Load func(storage string) (*Scenario, error)
	// Log, if set, receives what debugLevel asks for.
	Log func(line string)
	// Created, if set, is called for each new parser.
	Created func()
	// Reach, if set, is told of each line that a parser begins, so that the host can read ahead.
	Reach func(scenario *Scenario, line int)
	// Progress, if set, is told before a parser reads a character or a tag that no condition excludes.
	Progress func(Position)
	// Extended gives KAGParserEx: taglist, tags over several lines, parameter macros and unescaped emb.
	Extended bool
}

// class is what the parsers of one KAGParser class share.
type class struct {
	vm      *script.VM
	options Options
	caches
}

// Install defines the global class KAGParser and its constants, in place of any earlier one.
func Install(vm *script.VM, options Options) {
	vm.Global().
		Define("tkdlNone", script.Int(debugNone)).
		Define("tkdlSimple", script.Int(debugSimple)).
		Define("tkdlVerbose", script.Int(debugVerbose))
	shared := &class{vm: vm, options: options}
	c := script.NewClass(vm, "KAGParser", func(c *script.Call) (*parser, error) {
		if options.Created != nil {
			options.Created()
		}
		return newParser(shared, c.This), nil
	}).OnInvalidate((*parser).release)
	defineMethods(c)
	defineProperties(c)
	defineEvents(c)
	if options.Extended {
		defineSwitch(c, "multiLineTagEnabled", func(p *parser) *bool { return &p.multiLine })
		c.Property("paramMacros", func(p *parser) script.Value { return p.parameterMacros.Value() }, nil)
	}
}

func defineMethods(class *script.Class[*parser]) {
	class.Method("getNextTag", 0, func(p *parser, _ *script.Call) (script.Value, error) {
		if found, err := p.next(); !found {
			return script.Void(), err
		}
		return p.tag.Value(), nil
	}).Action("loadScenario", 1, func(p *parser, c *script.Call) error {
		return p.load(c.String(0))
	}).Action("goToLabel", 1, func(p *parser, c *script.Call) error {
		return p.goToLabel(c.String(0))
	}).Action("callLabel", 1, func(p *parser, c *script.Call) error {
		if err := p.pushCall(); err != nil {
			return err
		}
		return p.goToLabel(c.String(0))
	}).Action("assign", 1, func(p *parser, c *script.Call) error {
		source, err := class.Of(c.Arg(0))
		if err != nil {
			return err
		}
		return p.assign(source)
	}).Method("store", 0, func(p *parser, _ *script.Call) (script.Value, error) {
		return p.store(), nil
	}).Action("restore", 1, func(p *parser, c *script.Call) error {
		stored, err := c.Arg(0).ToObject()
		if err != nil {
			return err
		}
		return p.restore(record{stored})
	}).Action("popMacroArgs", 0, func(p *parser, _ *script.Call) error {
		return p.fault(p.popMacro())
	})
	simple := func(name string, act func(*parser)) {
		class.Action(name, 0, func(p *parser, _ *script.Call) error {
			act(p)
			return nil
		})
	}
	simple("clear", (*parser).clear)
	simple("clearCallStack", (*parser).clearCalls)
	simple("interrupt", func(p *parser) { p.interrupted = true })
	simple("resetInterrupt", func(p *parser) { p.interrupted = false })
}

func defineProperties(class *script.Class[*parser]) {
	parameters := func(p *parser) script.Value {
		if p.macroDepth == 0 {
			return script.Null()
		}
		return p.innermostMacro().parameters.Value()
	}
	class.Property("macroParams", parameters, nil).
		Property("mp", parameters, nil).
		Property("macros", func(p *parser) script.Value { return p.macros.Value() }, nil).
		Property("callStackDepth", func(p *parser) script.Value { return script.Int(len(p.calls)) }, nil).
		Property("curLabel", func(p *parser) script.Value { return script.String(p.label) }, nil).
		Property("curLine", func(p *parser) script.Value { return script.Int(p.line) }, nil).
		Property("curLineStr", func(p *parser) script.Value { return script.String(p.text) }, nil).
		Property("curPos", func(p *parser) script.Value { return script.Int(unitsBefore(p.text, p.pos)) }, nil).
		Property("curStorage", func(p *parser) script.Value { return script.String(p.storage) },
			func(p *parser, c *script.Call) error { return p.load(c.String(0)) }).
		Property("debugLevel", func(p *parser) script.Value { return script.Int(p.debugLevel) },
			func(p *parser, c *script.Call) error {
				p.debugLevel = c.Int(0)
				return nil
			})
	defineSwitch(class, "ignoreCR", func(p *parser) *bool { return &p.ignoreCR })
	defineSwitch(class, "processSpecialTags", func(p *parser) *bool { return &p.specialTags })
}

func defineSwitch(class *script.Class[*parser], name string, field func(*parser) *bool) {
	class.Property(name, func(p *parser) script.Value { return script.Bool(*field(p)) },
		func(p *parser, c *script.Call) error {
			*field(p) = c.Bool(0)
			return nil
		})
}

// defineEvents gives each event the handler that lets the parser go on.
func defineEvents(class *script.Class[*parser]) {
	for _, event := range []script.Name{nameOnScenarioLoad, nameOnScenarioLoaded, nameOnLabel, nameOnScript, nameOnAfterReturn} {
		class.Action(event.String(), 0, func(*parser, *script.Call) error { return nil })
	}
	for _, event := range []script.Name{nameOnJump, nameOnCall, nameOnReturn} {
		class.Method(event.String(), 0, func(*parser, *script.Call) (script.Value, error) { return script.Bool(true), nil })
	}
}
