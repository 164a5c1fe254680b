package story

import (
	"errors"
	"math/rand/v2"

	"golang.org/x/text/width"

	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

// variables are KAG's three dictionaries: for the game, for all games, and for this run.
type variables struct{ f, sf, tf *script.Object }

// defineGlobals gives scripts f, sf, tf and mp, and the window as kag, with the best known of KAG's members.
func (p *Player) defineGlobals() {
	vm, kag := p.env.VM, p.window
	for name, dictionary := range map[string]**script.Object{"f": &p.f, "sf": &p.sf, "tf": &p.tf} {
		*dictionary = vm.NewDictionary().Retain()
		vm.Global().Put(name, (*dictionary).Value())
	}
	vm.Global().Put("kag", kag.Value())
	vm.Global().Property("mp", func(*script.Call) (script.Value, error) { return p.reader.Object().Get("macroParams") }, nil)
	p.defineHelpers()
	kag.Put("flags", p.f.Value())
	kag.Put("sflags", p.sf.Value())
	kag.Put("tflags", p.tf.Value())
	kag.Put("conductor", p.reader.Object().Value())
	kag.Put("scWidth", script.Int(p.config.size.X))
	kag.Put("scHeight", script.Int(p.config.size.Y))
	for name, get := range map[string]func() script.Value{
		"currentLabel":    func() script.Value { return script.String(p.reader.Location().Label) },
		"currentPageName": func() script.Value { return script.String(p.Chapter) },
		"inStable":        func() script.Value { return script.Bool(p.stable()) },
		"autoMode":        func() script.Value { return script.Bool(p.auto) },
		"skipMode":        func() script.Value { return script.Bool(p.skips()) },
	} {
		kag.Property(name, func(*script.Call) (script.Value, error) { return get(), nil }, nil)
	}
	kag.Function("getBookMarkPageName", 1, func(c *script.Call) (script.Value, error) {
		return script.String(p.slot(c.Int(0)).Chapter), nil
	}).Function("getBookMarkDate", 1, func(c *script.Call) (script.Value, error) {
		if slot := p.slot(c.Int(0)); slot.Used {
			return script.String(slot.Time.Format("2006/01/02 15:04")), nil
		}
		return script.String(""), nil
	})
	// These may be called in the middle of a tag, so they take effect once it is done.
	for name, prepare := range map[string]func(*script.Call) func() error{
		"process": func(c *script.Call) func() error {
			storage, label := c.StringOr(0, ""), c.StringOr(1, "")
			return func() error { return p.jump(storage, label) }
		},
		"trigger": func(c *script.Call) func() error {
			name := c.StringOr(0, "")
			return always(func() {
				if p.trigger == name {
					p.trigger = ""
				}
			})
		},
		"saveBookMark": func(c *script.Call) func() error {
			n := c.IntOr(0, 0)
			return func() error { return p.saveForPlayer(n) }
		},
		"loadBookMark": func(c *script.Call) func() error {
			n := c.IntOr(0, 0)
			return func() error { return p.loadForPlayer(n) }
		},
		"close":         func(*script.Call) func() error { return p.quit },
		"shutdown":      func(*script.Call) func() error { return p.quit },
		"goToStart":     func(*script.Call) func() error { return p.goToStart },
		"goBackHistory": func(*script.Call) func() error { return p.rollBack },
	} {
		kag.Function(name, 0, func(c *script.Call) (script.Value, error) {
			p.asked = append(p.asked, prepare(c))
			p.wake()
			return script.Void(), c.Err()
		})
	}
}

// defineHelpers adds the functions that KAG3's manual has scenarios call.
func (p *Player) defineHelpers() {
	global := p.env.VM.Global()
	message, _ := p.env.Class("Debug").Raw("message")
	global.Put("dm", message)
	global.Function("intrandom", 0, func(c *script.Call) (script.Value, error) {
		a, b := int64(int32(c.IntOr(0, 0))), int64(int32(c.IntOr(1, 0)))
		return script.Int(min(a, b) + rand.New(p.env.Entropy).Int64N(max(a-b, b-a)+1)), nil
	}).Function("str2num", 1, func(c *script.Call) (script.Value, error) {
		return script.String(width.Fold.String(c.String(0))).ToNumber()
	})
}

func (p *Player) source(text string) script.Source {
	at := p.reader.Location()
	return script.Source{Text: text, Name: at.Storage, LineOffset: max(at.Line-1, 0)}
}

func (p *Player) eval(expression string) (script.Value, error) {
	return p.env.VM.Eval(p.source(expression))
}

// exec runs an expression or statements.
func (p *Player) exec(text string) error {
	if text == "" {
		return nil
	}
	source := p.source(text)
	source.Discarded = true
	_, err := p.env.VM.Eval(source)
	return err
}

// assign stores a value in what an expression names.
func (p *Player) assign(expression string, value script.Value) error {
	setter, err := p.eval("function(__value) { (" + expression + ") = __value; } incontextof global")
	if err == nil {
		_, err = p.env.VM.Call(setter, value)
	}
	return err
}

func (p *Player) runScript(source, storage string, line int) error {
	_, err := p.env.VM.Exec(script.Source{Text: source, Name: storage, LineOffset: line})
	return err
}

func (p *Player) passLabel(_, page string, hasPage bool) {
	if hasPage {
		p.NoSave, p.NoLoad = false, false
	}
	if page != "" {
		p.Chapter = page
		if page[0] == '&' {
			name, _ := p.eval(page[1:]) // a save's caption is not worth stopping the story for
			p.Chapter = name.String()
		}
	}
}

func encode(dictionary *script.Object) ([]byte, error) {
	return library.EncodeBinaryStruct(dictionary.Value())
}

// decode returns the dictionary that encode was given, or an empty one for no data.
func (p *Player) decode(data []byte) (*script.Object, error) {
	if len(data) == 0 {
		return p.env.VM.NewDictionary(), nil
	}
	value, err := library.DecodeBinaryStruct(p.env.VM, "variables", data)
	if err == nil && (value.Object() == nil || !value.Object().IsDictionary()) {
		err = errors.New("the variables are not a dictionary")
	}
	return value.Object(), err
}

// refill gives a dictionary the members of another. Functions and other objects, which no save holds, stay.
func refill(dictionary, from *script.Object) {
	kept := map[string]script.Value{}
	for name, v := range dictionary.Members() {
		if v.Object() != nil && !v.Object().IsDictionary() && v.Array() == nil {
			kept[name.String()] = v.Retain()
			defer v.Release()
		}
	}
	dictionary.Clear()
	for name, value := range from.Members() {
		if object, isKept := kept[name.String()]; isKept && value.IsNull() {
			value = object
		}
		dictionary.PutName(name, value)
	}
}
