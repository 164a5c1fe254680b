package textout

import "github.com/krkr/krkr/script"

// What a KAG tag handler returns to have its tag run again.
const (
	againAfterWaiting = -3
	againAtOnce       = -5
)

// watcher follows the parsers of one KAGParser class.
type watcher struct {
	out *Out
	// conductors are the parsers that run their tags through onTag, as those of KAG and KAGEX do.
	conductors map[*script.Object]*transcript
	// plain is for a game that has none. In one that has, other parsers only search scenarios.
	plain transcript
}

// WatchKAG makes the class KAGParser, as it is now, send out the text that its scenarios show.
func (o *Out) WatchKAG(vm *script.VM) {
	class, _ := vm.Global().Raw("KAGParser")
	if o == nil || class.Object() == nil {
		return
	}
	w := &watcher{out: o, conductors: map[*script.Object]*transcript{}, plain: transcript{out: o}}
	intercept(class.Object(), "getNextTag", func(c *script.Call, proceed func() (script.Value, error)) (script.Value, error) {
		next, err := proceed()
		if err == nil {
			w.parsed(c.This, next)
		}
		return next, err
	})
}

func (w *watcher) parsed(parser *script.Object, next script.Value) {
	t := w.conductors[parser]
	if t == nil {
		if handler, _ := parser.Raw("onTag"); handler.Object() != nil {
			t = w.adopt(parser)
		} else if len(w.conductors) > 0 {
			return
		} else if t = &w.plain; !next.IsVoid() {
			t.follow(tagOf(next))
		}
	}
	if next.IsVoid() {
		t.finish()
	}
}

// adopt follows a conductor's tags as they run, since KAGEX reads far ahead and adds tags of its own.
func (w *watcher) adopt(conductor *script.Object) *transcript {
	t := &transcript{out: w.out}
	w.conductors[conductor] = t
	intercept(conductor, "onTag", func(c *script.Call, proceed func() (script.Value, error)) (script.Value, error) {
		tag := tagOf(c.Arg(0))
		result, err := proceed()
		switch step, _ := result.ToInt(); {
		case err != nil, step == againAtOnce:
		case step != againAfterWaiting:
			t.follow(tag)
		case tag.name == "ch" || tag.name == "r" || tag.name == "hch" || tag.name == "graph": // the page is full
			t.finish()
		}
		return result, err
	})
	return t
}

// intercept puts around in the place of a method.
func intercept(owner *script.Object, name string, around func(c *script.Call, proceed func() (script.Value, error)) (script.Value, error)) {
	vm := owner.VM()
	method, _ := owner.Raw(name)
	method.Object().Retain()
	context := method.Context()
	owner.Put(name, vm.NewFunction(0, func(c *script.Call) (script.Value, error) {
		return around(c, func() (script.Value, error) { return vm.Call(method.Bind(c.This), c.Args...) })
	}).Bind(context))
}

func tagOf(dictionary script.Value) tag {
	attributes := map[string]string{}
	if dictionary.Object() != nil {
		for name, value := range dictionary.Object().Members() {
			if value.Kind() != script.KindObject {
				attributes[name.String()] = value.String()
			}
		}
	}
	return tag{attributes["tagname"], attributes}
}
