// Package savestruct stands in for saveStruct.dll, which spells arrays and dictionaries as TJS text,
// for a string or for a file that is not UTF-16.
package savestruct

import (
	"cmp"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/textout"
	"github.com/krkr/krkr/script"
)

// Install adds save2, saveStruct2 and toStructString, and the constants of their options.
func Install(env *native.Env) {
	for name, option := range map[string]options{"ssoIndent": indented, "ssoConst": constant, "ssoSort": sorted, "ssoHidden": withHidden} {
		env.VM.Global().Put(name, script.Int(option))
	}
	toString := func(c *script.Call) (script.Value, error) {
		text, err := spell(c.This.Value(), c.Int(0), options(c.Int(1)))
		return script.String(text), err
	}
	save := func(c *script.Call) (script.Value, error) {
		name := c.String(0)
		text, err := spell(c.This.Value(), c.Int(2), options(c.Int(3)))
		if err = cmp.Or(c.Err(), err); err == nil {
			err = env.Storage.WriteNarrowText(name, text, c.Bool(1))
		}
		return script.Void(), err
	}
	env.VM.DictionaryClass().Function("toStructString", 0, toString).Function("saveStruct2", 1, save)
	env.VM.ArrayClass().
		Method("toStructString", 0, func(_ *script.Array, c *script.Call) (script.Value, error) { return toString(c) }).
		Method("saveStruct2", 1, func(_ *script.Array, c *script.Call) (script.Value, error) { return save(c) }).
		Action("save2", 1, func(a *script.Array, c *script.Call) error {
			name := c.String(0)
			text, err := lines(a, c.Int(2))
			if err = cmp.Or(c.Err(), err); err != nil {
				return err
			}
			return env.Storage.WriteNarrowText(name, text, c.Bool(1))
		})
	env.Class("Scripts").Function("toStructString", 1, func(c *script.Call) (script.Value, error) {
		text, err := spell(c.Arg(0), c.IntOr(1, 1), options(c.IntOr(2, int(indented|sorted))))
		return script.String(text), err
	})
}

func lines(a *script.Array, newline int) (string, error) {
	w := textout.NewWriter(newline)
	for _, v := range a.Items() {
		line, err := v.ToString()
		if err = cmp.Or(err, w.CheckLength()); err != nil {
			return "", err
		}
		w.Write(line.String())
		w.Write(w.Newline)
	}
	return string(w.Text), nil
}
