// Package json stands in for json.dll, which adds JSON to Scripts. It reads a looser language than
// encoding/json does, and keeps the difference between integers and reals.
package json

import (
	"cmp"
	"fmt"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Install adds evalJSON, evalJSONStorage, toJSONString and saveJSON to Scripts.
func Install(env *native.Env) {
	scripts := env.Class("Scripts")
	scripts.Function("evalJSON", 1, func(c *script.Call) (script.Value, error) { return parse(env.VM, c.String(0)) })
	scripts.Function("evalJSONStorage", 1, func(c *script.Call) (script.Value, error) {
		text, err := env.Storage.ReadText(c.String(0), "")
		if err != nil {
			return script.Void(), err
		}
		value, err := parse(env.VM, text)
		if err != nil {
			err = env.Storage.Diagnose(c.String(0), fmt.Errorf("%s: %w", c.String(0), err))
		}
		return value, err
	})
	scripts.Function("toJSONString", 1, func(c *script.Call) (script.Value, error) {
		text, err := spell(c.Arg(0), c.Int(1))
		return script.String(text), err
	})
	native.Procedure(scripts, "saveJSON", 2, func(c *script.Call) error {
		name := c.String(0)
		text, err := spell(c.Arg(1), c.Int(3))
		if err = cmp.Or(c.Err(), err); err != nil {
			return err
		}
		return env.Storage.WriteNarrowText(name, text, c.Bool(2))
	})
}
