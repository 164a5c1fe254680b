package library

import (
	"errors"

	"github.com/krkr/krkr/script"
)

var errNotDictionary = errors.New("call this on a Dictionary, as in (Dictionary.clear incontextof d)()")

func (l *library) installDictionary() {
	class := l.vm.DictionaryClass()
	method := func(name string, minArgs int, fn func(*script.Object, *script.Call) (script.Value, error)) {
		class.Function(name, minArgs, func(c *script.Call) (script.Value, error) {
			switch {
			case !c.This.Valid():
				return script.Void(), script.ErrInvalidated
			case !c.This.IsDictionary():
				return script.Void(), errNotDictionary
			}
			return fn(c.This, c)
		})
	}
	action := func(name string, minArgs int, fn func(*script.Object, *script.Call) error) {
		method(name, minArgs, func(d *script.Object, c *script.Call) (script.Value, error) { return script.Void(), fn(d, c) })
	}
	action("assign", 1, assignDictionary)
	action("assignStruct", 1, assignStruct)
	action("clear", 0, func(d *script.Object, _ *script.Call) error {
		d.Clear()
		return nil
	})
	method("saveStruct", 1, l.saveStruct)
	class.Function("loadStruct", 1, func(c *script.Call) (script.Value, error) {
		if c.This.IsDictionary() {
			return l.loadStruct(c.This, c)
		}
		return l.loadStruct(l.vm.NewDictionary(), c)
	})
	// These exist, and do nothing, in the original too.
	for _, name := range []string{"load", "save"} {
		action(name, 0, func(*script.Object, *script.Call) error { return nil })
	}
	if !class.Has("Dictionary") {
		class.Function("Dictionary", 0, func(*script.Call) (script.Value, error) { return script.Void(), nil })
	}
}

// assignDictionary copies an object's members, or an array's pairs of a name and a value.
func assignDictionary(d *script.Object, c *script.Call) error {
	source, err := sourceOf(c)
	if err != nil {
		return err
	}
	if c.BoolOr(1, true) {
		d.Clear()
	}
	pairs := source.Value().Array()
	if pairs == nil {
		d.Reserve(d.Len() + source.Len())
		for name, v := range source.Members() {
			d.PutName(name, v)
		}
		return nil
	}
	d.Reserve(d.Len() + pairs.Len())
	for items := pairs.Items(); len(items) >= 2; items = items[2:] {
		name, err := items[0].ToName()
		if err != nil {
			return err
		}
		d.PutName(name, items[1])
	}
	return nil
}
