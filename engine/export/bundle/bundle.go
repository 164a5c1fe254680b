// Package bundle describes an exported game, and lets the program in it find that game: beside the
// executable, or on the web page that loaded it.
package bundle

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
)

const (
	// ManifestName is the file that marks a folder as an export.
	ManifestName = "krkr-export.json"
	// Version is that of the manifest's format.
	Version = 1
)

// Manifest says what an export holds.
type Manifest struct {
	Version int `json:"version"`
	// Game is the slashed path of the game's folder, in the export or in a page's archive. It is empty for the demo.
	Game string `json:"game"`
	// Arguments are the original engine's options that the game is started with.
	Arguments []string `json:"arguments,omitempty"`
	// Edition is what --edition would be.
	Edition string `json:"edition,omitempty"`
	// Files gives the size of each file that was exported. Whatever else is in the folder is the player's.
	Files map[string]int64 `json:"files"`
}

// Bundle is the game that a program was exported with.
type Bundle struct {
	Manifest
	// Path is the game's folder, or "" for the demo. It is in Folders if that is set, and otherwise on the disk.
	Path    string
	Folders fs.FS
	// Saves, if set, holds the game's saves.
	Saves assets.SaveFS
}

// CheckArguments refuses the option that only a player may give: a manifest comes with a download,
// and must not say where on the disk to write.
func CheckArguments(original []string) error {
	arguments := native.Arguments{}
	arguments.Add(original...)
	if _, given := arguments["-datapath"]; given {
		return errors.New("an export cannot carry -datapath, which is for each player to choose")
	}
	return nil
}

func parseManifest(data []byte) (m Manifest, err error) {
	text, err := assets.DecodeText(data, assets.Encoding{})
	if err == nil {
		err = json.Unmarshal([]byte(text), &m)
	}
	if m.Version > Version {
		err = errors.New("it was written by a newer krkr")
	} else if err == nil && (m.Version < 1 || m.Game != "" && !filepath.IsLocal(m.Game)) {
		err = errors.New("it does not describe an export")
	}
	if err = cmp.Or(err, CheckArguments(m.Arguments)); err != nil {
		return Manifest{}, fmt.Errorf("%s: %w", ManifestName, err)
	}
	return m, nil
}

// ReadManifest returns the manifest of the export in a folder. If there is none, the error is [fs.ErrNotExist].
func ReadManifest(folder string) (Manifest, error) {
	data, err := os.ReadFile(filepath.Join(folder, ManifestName))
	if err != nil {
		return Manifest{}, err
	}
	return parseManifest(data)
}
