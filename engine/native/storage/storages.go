// Package storage gives scripts the classes Storages and Scripts.
package storage

import (
	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Install defines Storages and Scripts.
func Install(env *native.Env) {
	installStorages(env)
	installScripts(env)
}

func installStorages(env *native.Env) {
	files, class := env.Storage, env.VM.NewNamespace("Storages")
	textFunction := func(name string, convert func(string) (string, error)) {
		class.Function(name, 1, func(c *script.Call) (script.Value, error) {
			text, err := convert(c.String(0))
			return script.String(text), err
		})
	}
	for name, convert := range map[string]func(string) string{
		"getFullPath":       files.FullPath,
		"chopStorageExt":    assets.ChopExt,
		"extractStorageExt": assets.Ext,
		"extractStorageName": func(name string) string {
			_, base := assets.SplitName(name)
			return base
		},
		"extractStoragePath": func(name string) string {
			folder, _ := assets.SplitName(name)
			return folder
		},
		// A game sees no drives, so it finds no disc.
		"searchCD": func(string) string { return "" },
	} {
		textFunction(name, func(text string) (string, error) { return convert(text), nil })
	}
	textFunction("getPlacedPath", files.Find)
	textFunction("getLocalName", files.LocalName)
	class.Function("isExistentStorage", 1, func(c *script.Call) (script.Value, error) {
		full, err := files.Find(c.String(0))
		return script.Bool(full != ""), err
	})
	class.Function("selectFile", 1, func(c *script.Call) (script.Value, error) {
		parameters, err := c.Arg(0).ToObject()
		if err != nil {
			return script.Void(), err
		}
		picked, err := selectFile(env, parameters)
		return script.Bool(picked), err
	})
	native.Procedure(class, "addAutoPath", 1, func(c *script.Call) error { return files.AddAutoPath(c.String(0)) })
	native.Procedure(class, "removeAutoPath", 1, func(c *script.Call) error { return files.RemoveAutoPath(c.String(0)) })
	native.Procedure(class, "clearArchiveCache", 0, func(*script.Call) error {
		files.ClearCaches()
		return nil
	})
}
