package scriptsex

import (
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

// comparison compares arrays and dictionaries by their contents.
type comparison struct {
	library.Walk
	// loose compares integers with reals by value, and takes an absent member for a void one.
	loose bool
}

func isNumber(v script.Value) bool {
	return v.Kind() == script.KindInteger || v.Kind() == script.KindReal
}

func (c *comparison) equal(a, b script.Value) (bool, error) {
	x, y := a.Object(), b.Object()
	switch {
	case c.loose && isNumber(a) && isNumber(b):
		return a.Equal(b), nil
	case x == nil || y == nil:
		return a.Identical(b), nil
	case x == y:
		return true, nil
	case a.Array() != nil && b.Array() != nil:
		return c.equalArrays(a.Array(), b.Array())
	case x.IsDictionary() && y.IsDictionary():
		return c.equalDictionaries(x, y)
	}
	return false, nil
}

func (c *comparison) equalArrays(a, b *script.Array) (bool, error) {
	defer c.Leave()
	if err := c.Enter(a.Object(), a.Len()); err != nil || a.Len() != b.Len() {
		return false, err
	}
	for i, v := range a.Items() {
		if same, err := c.equal(v, b.Items()[i]); !same {
			return false, err
		}
	}
	return true, nil
}

func (c *comparison) equalDictionaries(a, b *script.Object) (bool, error) {
	defer c.Leave()
	if err := c.Enter(a, a.Len()); err != nil || a.Len() != b.Len() {
		return false, err
	}
	for name, v := range a.Members() {
		other, found := b.Own(name)
		if same, err := c.equal(v, other); !same || !found && !c.loose {
			return false, err
		}
	}
	return true, nil
}

// clone copies arrays and dictionaries deeply, and asks other objects for their own clone.
func clone(walk *library.Walk, v script.Value) (_ script.Value, err error) {
	o := v.Object()
	switch {
	case o == nil:
		return v, nil
	case v.Array() != nil:
		// A clone method may change the original meanwhile.
		copied := o.VM().NewArray(v.Array().Items()...)
		defer walk.Leave()
		err = walk.Enter(o, copied.Len())
		for i := 0; i < copied.Len() && err == nil; i++ {
			v, err = clone(walk, copied.Items()[i])
			copied.Set(i, v)
		}
		return copied.Value(), err
	case o.IsDictionary():
		copied := o.VM().NewDictionary()
		defer walk.Leave()
		err = walk.Enter(o, o.Len())
		for name, member := range o.Members() {
			if err != nil {
				break
			}
			member, err = clone(walk, member)
			copied.PutName(name, member)
		}
		return copied.Value(), err
	case o.Has("clone"):
		return o.Call("clone")
	}
	return v, nil
}
