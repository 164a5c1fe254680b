// Package varfile stands in for varfile.dll, which makes variables into files: "var://./a/b" is the octet in global.a.b.
package varfile

import (
	"strconv"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Install adds the medium var.
func Install(env *native.Env) { env.Storage.AddMedium("var", variables{env.VM.Global()}) }

// variables reads members as they are: a getter would run a script in the middle of a file operation.
type variables struct{ global *script.Object }

func (v variables) find(path string) script.Value {
	found := v.global.Value()
	for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		if array, i := elementOf(found, name); array != nil {
			found = array.Items()[i]
		} else if o := found.Object(); o != nil {
			found, _ = o.Own(script.NewName(name))
		} else {
			return script.Void()
		}
	}
	return found
}

func elementOf(container script.Value, name string) (*script.Array, int) {
	if array := container.Array(); array != nil {
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < array.Len() {
			return array, i
		}
	}
	return nil, 0
}

func (v variables) ReadFile(path string) ([]byte, bool) {
	file := v.find(path)
	return file.Bytes(), file.Kind() == script.KindOctet
}

func (v variables) WriteFile(path string, data []byte) error {
	folder, name := assets.SplitName(path)
	container := v.find(folder)
	if array, i := elementOf(container, name); array != nil {
		array.Set(i, script.Octet(data))
		return nil
	}
	if o := container.Object(); o != nil && o.Valid() && name != "" {
		o.Put(name, script.Octet(data))
		return nil
	}
	return assets.ErrNotFound
}
