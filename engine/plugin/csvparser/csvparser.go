// Package csvparser stands in for csvParser.dll: the class CSVParser, which reads a table row by row.
package csvparser

import (
	"cmp"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

type parser struct {
	reader
	files  *assets.Storage
	target script.Ref
}

// Install defines CSVParser.
func Install(env *native.Env) {
	class := script.NewClass(env.VM, "CSVParser", func(c *script.Call) (*parser, error) {
		p := &parser{files: env.Storage}
		p.separator, p.newline = string(rune(uint16(c.IntOr(1, ',')))), c.StringOr(2, "\r\n")
		target := c.Object(0)
		if c.Err() == nil && target != nil {
			p.target.Set(c.Arg(0))
		}
		return p, c.Err()
	})
	class.OnInvalidate(func(p *parser) { p.target.Clear() }).
		Action("init", 1, (*parser).startText).
		Action("initStorage", 1, (*parser).startFile).
		Method("getNextLine", 0, (*parser).nextLine).
		Property("currentLineNumber", func(p *parser) script.Value { return script.Int(p.rows) }, nil)
	for name, start := range map[string]func(*parser, *script.Call) error{"parse": (*parser).startText, "parseStorage": (*parser).startFile} {
		class.Action(name, 0, func(p *parser, c *script.Call) error {
			if len(c.Args) > 0 {
				if err := start(p, c); err != nil {
					return err
				}
			}
			return p.deliver(c)
		})
	}
}

func (p *parser) startText(c *script.Call) error {
	p.start(c.String(0))
	return nil
}

// startFile takes a mode string, or a flag for UTF-8, which the text rule has no need of.
func (p *parser) startFile(c *script.Call) error {
	var mode string
	if c.Arg(1).Kind() == script.KindString {
		mode = c.String(1)
	}
	text, err := p.files.ReadText(c.String(0), mode)
	p.start(text)
	return err
}

func (p *parser) nextLine(c *script.Call) (script.Value, error) {
	if p.rest == "" {
		return script.Void(), nil
	}
	fields, err := p.row()
	if err != nil {
		return script.Void(), err
	}
	return c.VM.NewArray(fields...).Value(), nil
}

// deliver gives the remaining rows to doLine, if there is one.
func (p *parser) deliver(c *script.Call) error {
	target, doLine := cmp.Or(p.target.Get().Object(), c.This), script.NewName("doLine")
	for p.rest != "" && target.Has(doLine.String()) {
		// Each row has a scope of its own, so that a large table is not kept whole.
		err := c.VM.Scope(func() error {
			row, err := p.nextLine(c)
			if err == nil {
				_, err = target.CallName(doLine, row, script.Int(p.rows))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
