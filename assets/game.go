package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/krkr/krkr/assets/xp3"
)

// ErrNoGame reports a path that holds no game.
var ErrNoGame = errors.New("no Kirikiri game here")

// Options are the player's own choices, which are trusted. The zero value gives the defaults.
type Options struct {
	// DataPath is the -datapath option: the save folder, in which $(exepath) stands for the game folder.
	DataPath string
	// ReadEncoding is the -readencoding option.
	ReadEncoding string
	// SaveFS, if set, holds the saves in place of any folder.
	SaveFS SaveFS
	// ConfigDir replaces os.UserConfigDir as the home of saves for read-only games.
	ConfigDir string

	// savesOnDemand leaves the save folder unmade until something is written.
	savesOnDemand bool
}

// Open locates the game at path: a project folder, an archive, a game's .exe, or a folder that holds
// content-data/, data.xp3, an .exe with a bound archive or data/.
func Open(path string, options Options) (*Storage, error) {
	s := newStorage()
	game, err := s.locateLocal(path)
	if err == nil {
		err = s.configure(game, options)
	}
	if err != nil {
		return nil, errors.Join(named(path, err), s.Close())
	}
	return s, nil
}

// OpenFS locates the game in files as Open does in a folder. name identifies the game: its saves go to a
// folder of that name under os.UserConfigDir, or to memory where there is none.
func OpenFS(files fs.FS, name string, options Options) (*Storage, error) {
	s := newStorage()
	game := s.addVolume(files, "")
	err := s.findProject(game, nameOfLocalFolder("/"+name), "")
	if err == nil {
		err = s.configure(game, options)
	}
	if err != nil {
		return nil, errors.Join(named(name, err), s.Close())
	}
	return s, nil
}

// OpenAmong is OpenFS for the game in one of several folders, of which a bare project may read the others.
func OpenAmong(folders fs.FS, name string, options Options) (*Storage, error) {
	files, err := fs.Sub(folders, name)
	if err != nil {
		return nil, err
	}
	s, err := OpenFS(files, name, options)
	if err == nil && s.folders.Project == s.folders.Game {
		s.addMount(mount{prefix: nameOfLocalFolder("/"), readOnly: place{volume: s.addVolume(folders, "")}, foldersOnly: true})
	}
	return s, err
}

// RealPath gives a path of this machine one spelling, however it is reached. An empty one stays empty.
func RealPath(path string) string {
	absolute, err := filepath.Abs(path)
	if path == "" || err != nil {
		return path
	}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	return absolute
}

// locateLocal finds the project at a path of this machine, and returns the game folder.
func (s *Storage) locateLocal(path string) (*volume, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	folder, given := filepath.Dir(path), fold(filepath.Base(path))
	switch {
	case given == FirstScenario && !info.IsDir() && fold(filepath.Base(folder)) == "scenario":
		return s.locateLocal(filepath.Dir(folder))
	case (given == StartupScript || given == FirstScenario) && !info.IsDir():
		return s.locateLocal(folder)
	case !info.IsDir():
		given += archiveDelimiter
	case (given == "data" || given == "content-data") && holdsStartupScript(path):
		given += "/"
	default:
		folder, given = path, ""
	}
	game, err := s.addLocalVolume(folder)
	if err != nil {
		return nil, err
	}
	if err := s.findProject(game, nameOfLocalFolder(folder), given); err != nil {
		return nil, err
	}
	if s.folders.Project == s.folders.Game {
		s.mountFoldersBeside(folder)
	}
	return game, nil
}

func (s *Storage) mountFoldersBeside(folder string) {
	// The folders beside one at the top of the file system are the system's.
	if parent := filepath.Dir(folder); parent != filepath.Dir(parent) {
		if beside, err := s.addLocalVolume(parent); err == nil {
			s.addMount(mount{prefix: nameOfLocalFolder(parent), readOnly: place{volume: beside}, foldersOnly: true})
		}
	}
}

func holdsStartupScript(folder string) bool {
	entries, _ := os.ReadDir(folder)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return fold(entry.Name()) == StartupScript })
}

// findProject mounts the game folder and picks its project: the given folder or archive if there is one,
// and otherwise the first in Kirikiri's order.
func (s *Storage) findProject(game *volume, folder, given string) error {
	s.folders.Game = folder
	s.addMount(mount{prefix: folder, readOnly: place{volume: game}})
	programs := s.namesWithExt(folder, ".exe")
	candidates := []string{"", "content-data/", "data.xp3>", "data.exe>"}
	for _, program := range programs {
		candidates = append(candidates, program+archiveDelimiter)
	}
	candidates = append(candidates, "data/")
	if strings.HasSuffix(given, ".exe>") {
		programs = []string{strings.TrimSuffix(given, archiveDelimiter)}
		candidates = slices.Insert(candidates, 0, given)
	} else if given != "" {
		candidates = []string{given}
	}
	// A stray scenario beside an installed game does not hide it.
	if !s.hasFile(folder, StartupScript) && s.holdsStory(folder) && given == "" {
		candidates = append(candidates[1:], "")
	}
	for _, candidate := range candidates {
		if ok, err := s.isProject(folder + candidate); err != nil {
			return err
		} else if ok {
			s.folders.Project = folder + candidate
			s.program = s.pickProgram(programs)
			return nil
		}
	}
	return fmt.Errorf("%w: found no %s, %s, data folder, data.xp3 or .exe with an archive", ErrNoGame, StartupScript, FirstScenario)
}

// isProject reports whether a folder or archive holds the start-up script. An archive that exists and is
// of no use is an error, but a program need not carry a project.
func (s *Storage) isProject(full string) (bool, error) {
	file, isArchive := strings.CutSuffix(full, archiveDelimiter)
	if _, exists := s.locateOnVolumes(file); !exists {
		return false, nil
	}
	_, err := s.locateFile(full + StartupScript)
	isMissing := errors.Is(err, ErrNotFound)
	switch {
	case err == nil, isMissing && s.holdsStory(full):
		return true, nil
	case !isArchive, Ext(file) == ".exe" && (isMissing || errors.Is(err, xp3.ErrNotArchive)):
		return false, nil
	case isMissing:
		_, base := SplitName(file)
		return false, fmt.Errorf("%w: %s holds no %s", ErrNoGame, base, StartupScript)
	}
	return false, err
}

// pickProgram chooses the .exe that the game was started by, since its options are named after it.
func (s *Storage) pickProgram(programs []string) string {
	if bound, ok := strings.CutSuffix(s.folders.Project, ".exe>"); ok && !strings.HasSuffix(bound, "/data") {
		return bound + ".exe"
	}
	configs := s.namesWithExt(s.folders.Game, ".cf")
	for _, program := range programs {
		if slices.Contains(configs, ChopExt(program)+".cf") {
			return s.folders.Game + program
		}
	}
	return s.folders.Game + ChopExt(slices.Concat(configs, programs, []string{"krkr"})[0]) + ".exe"
}

func (s *Storage) namesWithExt(folder, ext string) []string {
	children := s.childrenOnVolumes(folder)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(children)), func(name string) bool {
		return Ext(name) != ext || children[name].isDir()
	})
}
