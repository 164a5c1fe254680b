// Package starter writes the small story that an author begins from.
package starter

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/story/demo"
)

//go:embed first.ks
var scenario string

// Write makes a story in a folder that is new, or has only hidden files such as .git. The story takes the folder's name.
func Write(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") }) {
		return fmt.Errorf("%s is not empty; name a new folder", folder)
	}
	whole, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	// A backtick makes the next character of an attribute plain.
	name := strings.NewReplacer("`", "``", `"`, "`\"", "&", "`&", "%", "`%", "\n", " ", "\r", " ").Replace(strings.ToValidUTF8(filepath.Base(whole), "?"))
	files := map[string][]byte{assets.FirstScenario: []byte(strings.Replace(scenario, "My Story", name, 1))}
	for _, file := range []string{"bgimage/dusk.tlg", "bgimage/night.tlg", "fgimage/mina.tlg", "bgm/theme.wav", "bgm/theme.wav.sli"} {
		if files[file], err = fs.ReadFile(demo.Files(), file); err != nil {
			return err
		}
	}
	for file, content := range files {
		path := filepath.Join(folder, filepath.FromSlash(file))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
