// Package addfont stands in for addFont.dll, with which a game makes a font file of its own known by its face name.
package addfont

import (
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Install adds System.addFont, which returns the number of faces added, or void if there is no such file.
func Install(env *native.Env) {
	added := map[string]int{}
	env.Class("System").Function("addFont", 1, func(c *script.Call) (script.Value, error) {
		file, err := env.Storage.Find(c.String(0))
		if file == "" {
			return script.Void(), err
		}
		if added[file] == 0 {
			data, err := env.Storage.ReadFile(file)
			if err != nil {
				return script.Void(), err
			}
			faces, err := env.Fonts.Add(data)
			if err != nil {
				env.Log.Once("the font %s is not used: %v", c.String(0), err)
			}
			added[file] = len(faces)
		}
		return script.Int(added[file]), nil
	})
}
