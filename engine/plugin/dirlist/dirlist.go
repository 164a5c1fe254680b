// Package dirlist stands in for dirlist.dll, which lists a folder. Package fstat shares the work.
package dirlist

import (
	"fmt"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Install defines the global function getDirList.
func Install(env *native.Env) { env.VM.Global().Function("getDirList", 1, Names(env.Storage)) }

// CheckFolderName refuses a name that does not end in a slash, as the plugins do.
func CheckFolderName(name string) error {
	if !strings.HasSuffix(name, "/") {
		return fmt.Errorf("%s: a folder's name must end in /", name)
	}
	return nil
}

// Entries returns what a folder holds, after "." and "..", as Windows lists it.
func Entries(files *assets.Storage, folder string) ([]assets.Info, error) {
	if err := CheckFolderName(folder); err != nil {
		return nil, err
	}
	entries, err := files.List(folder)
	if err != nil {
		return nil, err
	}
	self, err := files.Stat(folder)
	parent := self
	self.Name, parent.Name = ".", ".."
	return append([]assets.Info{self, parent}, entries...), err
}

// Names returns a function for scripts that lists a folder's names, with a slash after each folder's.
func Names(files *assets.Storage) script.Func {
	return func(c *script.Call) (script.Value, error) {
		entries, err := Entries(files, c.String(0))
		names := make([]script.Value, len(entries))
		for i, entry := range entries {
			if entry.IsDir {
				entry.Name += "/"
			}
			names[i] = script.String(entry.Name)
		}
		return c.VM.NewArray(names...).Value(), err
	}
}
