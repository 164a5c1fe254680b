package scriptsex

import (
	"cmp"
	"fmt"

	"github.com/krkr/krkr/script"
)

// flags say how propGet and propSet reach a member.
type flags int

const (
	ensure         flags = 0x200
	mustExist      flags = 0x400
	ignoreProperty flags = 0x800
	hidden         flags = 0x1000
	static         flags = 0x10000
)

func (f flags) has(flag flags) bool { return f&flag != 0 }

// element returns the array and the index that the first two arguments name, if they do.
func element(c *script.Call) (array *script.Array, index int) {
	if array = c.Arg(0).Array(); array == nil || c.Arg(1).Kind() != script.KindInteger {
		return nil, 0
	}
	if index = c.Int(1); index < 0 {
		index += array.Len()
	}
	return array, index
}

func noMember(name script.Name) error { return fmt.Errorf("member %q %w", name, script.ErrNoMember) }

func get(o *script.Object, c *script.Call) (v script.Value, err error) {
	how := flags(c.IntOr(2, int(mustExist)))
	if array, i := element(c); array != nil {
		if i >= 0 && i < array.Len() {
			v = array.Items()[i]
		} else if how.has(mustExist) {
			err = script.ErrOutOfRange
		}
		return v, err
	}
	name, err := c.Arg(1).ToName()
	if err != nil {
		return v, err
	}
	var found bool
	if how.has(ignoreProperty) {
		v, found = o.Raw(name.String())
	} else {
		v, found, err = o.Lookup(name)
	}
	if !found && err == nil && (how.has(mustExist) || !o.IsDictionary()) {
		err = noMember(name)
	}
	return v, err
}

func set(o *script.Object, c *script.Call) error {
	v, how := c.Arg(2), flags(c.IntOr(3, int(ensure)))
	if array, i := element(c); array != nil {
		if i < 0 {
			return script.ErrOutOfRange
		}
		if err := array.Resize(int64(max(i+1, array.Len()))); err != nil {
			return err
		}
		array.Set(i, v)
		return nil
	}
	name, err := c.Arg(1).ToName()
	switch err = cmp.Or(err, c.Err()); {
	case err != nil:
		return err
	case !o.Valid():
		return script.ErrInvalidated
	case !how.has(ensure) && !o.Has(name.String()):
		return noMember(name)
	case how.has(static):
		o.Define(name.String(), v)
	case how.has(ignoreProperty):
		o.PutName(name, v)
	default:
		err = o.SetName(name, v)
	}
	if how.has(hidden) {
		o.Hide(name)
	}
	return err
}
