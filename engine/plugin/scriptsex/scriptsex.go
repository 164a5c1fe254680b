// Package scriptsex stands in for scriptsEx.dll, which gives Scripts ways to list, compare, copy and walk objects.
package scriptsex

import (
	"crypto/md5"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

// Install adds the plugin's members to Scripts.
func Install(env *native.Env) {
	scripts := env.Class("Scripts")
	onObject := func(name string, minArgs int, fn func(*script.Object, *script.Call) (script.Value, error)) {
		scripts.Function(name, minArgs, func(c *script.Call) (script.Value, error) {
			object, err := c.Arg(0).ToObject()
			if err != nil {
				return script.Void(), err
			}
			return fn(object, c)
		})
	}
	onObject("getObjectKeys", 1, keys)
	onObject("getObjectCount", 1, func(o *script.Object, _ *script.Call) (script.Value, error) { return script.Int(o.Len()), nil })
	onObject("foreach", 2, forEach)
	onObject("propGet", 2, get)
	onObject("propSet", 3, func(o *script.Object, c *script.Call) (script.Value, error) { return script.Void(), set(o, c) })
	for name, flag := range map[string]flags{
		"pfMemberEnsure": ensure, "pfMemberMustExist": mustExist, "pfIgnoreProp": ignoreProperty, "pfHiddenMember": hidden, "pfStaticMember": static,
	} {
		scripts.Define(name, script.Int(flag))
	}
	scripts.Function("getObjectContext", 1, func(c *script.Call) (script.Value, error) { return contextOf(c).Value(), nil })
	scripts.Function("isNullContext", 1, func(c *script.Call) (script.Value, error) { return script.Bool(contextOf(c) == nil), nil })
	for name, loose := range map[string]bool{"equalStruct": false, "equalStructNumericLoose": true} {
		scripts.Function(name, 2, func(c *script.Call) (script.Value, error) {
			equal, err := (&comparison{loose: loose}).equal(c.Arg(0), c.Arg(1))
			return script.Bool(equal), err
		})
	}
	scripts.Function("clone", 1, func(c *script.Call) (script.Value, error) { return clone(&library.Walk{}, c.Arg(0)) })
	scripts.Function("getMD5HashString", 1, func(c *script.Call) (script.Value, error) {
		if c.Arg(0).Kind() != script.KindOctet {
			return script.Void(), errors.New("getMD5HashString needs an octet")
		}
		sum := md5.Sum(c.Arg(0).Bytes())
		return script.String(hex.EncodeToString(sum[:])), nil
	})
	// It asks for hash tables to be resized, which here they are as they grow.
	native.Procedure(scripts, "rehash", 0, func(*script.Call) error { return nil })
	scripts.Function("safeEvalStorage", 1, func(c *script.Call) (script.Value, error) {
		text, err := env.Storage.ReadText(c.String(0), c.String(1))
		if err != nil {
			return script.Void(), err
		}
		_, name := assets.SplitName(c.String(0))
		return library.EvalConstant(env.VM, name, text)
	})
}

// contextOf returns the `this` of the first argument, which must be an object or null.
func contextOf(c *script.Call) *script.Object {
	c.Object(0)
	return c.Arg(0).Context()
}

func keys(o *script.Object, c *script.Call) (script.Value, error) {
	var names []script.Value
	if o.Value().Array() == nil {
		names = make([]script.Value, 0, o.Len())
		for name := range o.Members() {
			names = append(names, name.Value())
		}
	}
	slices.SortFunc(names, func(a, b script.Value) int {
		if less, _ := a.Less(b); less { // strings always compare, and no two names are equal
			return -1
		}
		return 1
	})
	return c.VM.NewArray(names...).Value(), nil
}

// forEach calls a function with each key and value, until it returns something.
func forEach(o *script.Object, c *script.Call) (script.Value, error) {
	function := c.Arg(1)
	if function.Context() == nil {
		function = function.Bind(c.This)
	}
	// The VM may reuse c.Args for the calls below.
	args := slices.Clone(c.Args)
	visit := func(key, value script.Value) (script.Value, error) {
		args[0], args[1] = key, value
		return c.VM.Call(function, args...)
	}
	if array := o.Value().Array(); array != nil {
		for i := range array.Len() {
			var item script.Value
			if i < array.Len() {
				item = array.Items()[i]
			}
			if result, err := visit(script.Int(i), item); err != nil || !result.IsVoid() {
				return result, err
			}
		}
		return script.Void(), nil
	}
	for name, v := range o.Members() {
		if result, err := visit(name.Value(), v); err != nil || !result.IsVoid() {
			return result, err
		}
	}
	return script.Void(), nil
}
