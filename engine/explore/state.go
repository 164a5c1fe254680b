package explore

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/krkr/krkr/script"
)

// stateKey stands for all that decides how a game goes on from a choice.
type stateKey [sha256.Size]byte

func stateOf(vm *script.VM, place Place, callers string, options []offer) (key stateKey) {
	hash := sha256.New()
	d := digest{to: hash, seen: map[*script.Object]bool{}}
	d.write(place.String(), callers)
	for _, option := range options {
		d.write(option.text)
	}
	for _, name := range []string{"f", "sf", "tf"} {
		variables, _ := vm.Global().Get(name) // a game that has none has no state in them
		d.add(variables, 0)
	}
	hash.Sum(key[:0])
	return key
}

// deepestVariable bounds the recursion on data that scripts have nested without end.
const deepestVariable = 32

type digest struct {
	to   io.Writer
	seen map[*script.Object]bool
}

func (d digest) write(texts ...string) { _, _ = fmt.Fprintf(d.to, "%q", texts) } // a hash takes everything

func (d digest) add(v script.Value, depth int) {
	object := v.Object()
	if object == nil {
		d.write(v.Kind().String(), v.String())
		return
	}
	if d.seen[object] || depth > deepestVariable {
		return
	}
	d.seen[object] = true
	if array := v.Array(); array != nil {
		for _, item := range array.Items() {
			d.add(item, depth+1)
		}
	} else if object.IsDictionary() {
		d.addMembers(object, depth)
	}
	d.write()
}

func (d digest) addMembers(dictionary *script.Object, depth int) {
	var names []string
	for name, value := range dictionary.Members() {
		// KAG counts in trail_ how often each label has been read.
		if !value.IsVoid() && !strings.HasPrefix(name.String(), "trail_") {
			names = append(names, name.String())
		}
	}
	slices.Sort(names)
	for _, name := range names {
		value, _ := dictionary.Raw(name)
		d.write(name)
		d.add(value, depth+1)
	}
}
