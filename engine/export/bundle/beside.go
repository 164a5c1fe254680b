//go:build !js

package bundle

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Find returns the game beside the running program, or nil if the program was not exported.
func Find() (*Bundle, error) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return nil, nil //nolint:nilerr // a program that cannot find itself has nothing beside it
	}
	manifest, err := ReadManifest(filepath.Dir(program))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	found := &Bundle{Manifest: manifest}
	if manifest.Game != "" {
		found.Path = filepath.Join(filepath.Dir(program), manifest.Game)
	}
	return found, nil
}
