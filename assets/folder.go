package assets

import (
	"errors"
	"path/filepath"
)

// OpenFolder is Open for a folder that need not hold a game, such as that of a single script. The rules are those
// of a bare project folder, but the save folder is not made until something is written.
func OpenFolder(path string, options Options) (*Storage, error) {
	s := newStorage()
	options.savesOnDemand = true
	if err := s.mountFolder(path, options); err != nil {
		return nil, errors.Join(named(path, err), s.Close())
	}
	return s, nil
}

func (s *Storage) mountFolder(path string, options Options) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	game, err := s.addLocalVolume(path)
	if err != nil {
		return err
	}
	name := nameOfLocalFolder(game.local)
	s.folders.Game, s.folders.Project = name, name
	s.addMount(mount{prefix: name, readOnly: place{volume: game}})
	s.mountFoldersBeside(game.local)
	s.program = s.pickProgram(nil)
	return s.configure(game, options)
}

func (s *Storage) hasSaveFolder() bool {
	_, found := s.locateOnVolumes(s.folders.Game + saveFolderName + "/")
	return found
}
