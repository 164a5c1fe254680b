package storage

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// selectFile asks the player for a file, and lets the game use that one file.
func selectFile(env *native.Env, parameters *script.Object) (picked bool, err error) {
	option := func(name string) script.Value {
		value, _, failure := parameters.Lookup(script.NewName(name))
		err = errors.Join(err, failure)
		return value
	}
	dialog := host.Dialog{Kind: host.OpenFile, Title: option("title").String(), Filters: filters(option("filter"))}
	if option("save").Truth() {
		dialog.Kind = host.SaveFile
	}
	folder, name := assets.SplitName(option("name").String())
	if folder == "" {
		folder = option("initialDir").String()
	}
	if folder == "" {
		folder = env.Storage.Folders().Game
	}
	dialog.Initial = name
	dialog.Folder, _ = env.Storage.LocalName(folder) // the host has a default for what is no local folder
	extension := option("defaultExt").String()
	if err != nil {
		return false, err
	}
	answer, err := env.Ask(dialog)
	if err != nil || !answer.OK {
		return false, err
	}
	path := answer.Text
	// The extension is the script's, so it must not be able to steer the path.
	if extension != "" && filepath.Ext(path) == "" && !strings.ContainsAny(extension, `/\:`) {
		path += "." + extension
	}
	full, err := env.Storage.Grant(path, dialog.Kind == host.SaveFile)
	if err != nil {
		return false, err
	}
	return true, errors.Join(parameters.Set("name", script.String(full)),
		parameters.Set("filterIndex", script.Int(filterIndex(dialog.Filters, path))))
}

// filters takes one filter or an array of them.
func filters(option script.Value) []string {
	if option.Kind() == script.KindString {
		return []string{option.String()}
	}
	var texts []string
	if array := option.Array(); array != nil {
		for _, item := range array.Items() {
			texts = append(texts, item.String())
		}
	}
	return texts
}

// filterIndex returns the first filter that admits a path, counting from 1.
func filterIndex(filters []string, path string) int {
	for i, filter := range filters {
		patterns := filter[strings.IndexByte(filter, '|')+1:]
		for pattern := range strings.SplitSeq(strings.ToLower(patterns), ";") {
			if matches, _ := filepath.Match(pattern, strings.ToLower(filepath.Base(path))); matches {
				return i + 1
			}
		}
	}
	return 1
}
