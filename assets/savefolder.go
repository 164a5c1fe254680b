package assets

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	saveFolderName = "savedata"
	// redirectedFolder, in the save folder, keeps what a game writes elsewhere in the game folder.
	redirectedFolder = "game-files/"
)

// mountSaves chooses the save folder and sends the game folder's writes there.
func (s *Storage) mountSaves(game *volume, options Options) error {
	usual := s.folders.Game + saveFolderName + "/"
	var saves *volume
	var earlier place // saves that came with a read-only game
	var below string  // where in its volume the save folder is
	var err error
	switch {
	case options.SaveFS != nil:
		saves = s.addVolume(options.SaveFS, "")
	case options.DataPath != "":
		if saves, err = s.addWritableVolume(expandDataPath(options.DataPath, game)); err != nil {
			return fmt.Errorf("cannot keep saves in -datapath=%s: %w", options.DataPath, err)
		}
		usual = nameOfLocalFolder(saves.local)
	case options.savesOnDemand && !s.hasSaveFolder():
		saves, below = game, saveFolderName+"/"
	default:
		if saves, err = s.addSavesBeside(game); err == nil {
			break
		}
		earlier = place{game, saveFolderName + "/"}
		if saves, err = s.addUserSaves(game, options.ConfigDir); err != nil {
			return fmt.Errorf("cannot keep saves in the game folder or the user's: %w", err)
		}
	}
	saves.sweep()
	s.addMount(mount{prefix: s.folders.Game, readOnly: place{volume: game}, writable: place{saves, below + redirectedFolder}})
	// Games spell the usual folder out as often as they ask for System.dataPath, so both names lead here.
	s.folders.Save = usual
	s.addMount(mount{prefix: usual, readOnly: earlier, writable: place{saves, below}})
	if earlier.volume != nil && saves.local != "" {
		s.folders.Save = nameOfLocalFolder(saves.local)
		s.addMount(mount{prefix: s.folders.Save, readOnly: earlier, writable: place{volume: saves}})
	}
	s.folders.Personal = s.folders.Save + "personal/"
	s.folders.AppData = s.folders.Save + "appdata/"
	s.folders.SavedGames = s.folders.Save + "savedgames/"
	return nil
}

func expandDataPath(option string, game *volume) string {
	home, _ := os.UserHomeDir()
	config, _ := os.UserConfigDir()
	return strings.NewReplacer(`\`, "/", "$(exepath)", game.local, "$(personalpath)", home,
		"$(appdatapath)", config, "$(vistapath)", config, "$(savedgamespath)", config).Replace(option)
}

// nameSaveFolder honours a -datapath that came with the game. It changes only the name that scripts are
// given, and only to one in the game's folders, so the usual rules decide where the bytes go.
func (s *Storage) nameSaveFolder(option string) {
	if option == "" {
		return
	}
	f := &s.folders
	full := fullName(f.Game, strings.NewReplacer("$(exepath)", f.Game, "$(personalpath)", f.Personal,
		"$(appdatapath)", f.AppData, "$(vistapath)", f.AppData, "$(savedgamespath)", f.SavedGames).Replace(option)+"/")
	if _, _, err := s.writeTarget(full); err == nil {
		f.Save = full
	}
}

// addWritableVolume makes a folder if need be, and proves that files can be written in it.
func (s *Storage) addWritableVolume(path string) (*volume, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	v, err := s.addLocalVolume(path)
	if err != nil {
		return nil, err
	}
	probe := temporaryName(".")
	if err := v.saves().WriteFile(probe, nil, 0o666); isReadOnly(err) {
		return nil, err
	}
	_ = v.saves().Remove(probe)
	return v, nil
}

// isReadOnly tells a refusal from a full disk, which must not move a player's saves elsewhere.
func isReadOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

func (s *Storage) addSavesBeside(game *volume) (*volume, error) {
	if game.local == "" {
		return nil, fs.ErrPermission
	}
	name := saveFolderName
	if existing, ok := game.root().child(name); ok {
		name = existing.path
	}
	// The game's author chose where a link leads, so it cannot be trusted with writes.
	if info, err := fs.Lstat(game.files, name); err == nil && !info.IsDir() {
		return nil, fs.ErrPermission
	}
	return s.addWritableVolume(filepath.Join(game.local, name))
}

func (s *Storage) addUserSaves(game *volume, configDir string) (*volume, error) {
	var err error
	if configDir == "" {
		configDir, err = os.UserConfigDir()
	}
	_, name := SplitName(strings.TrimSuffix(s.folders.Game, "/"))
	if game.local != "" {
		name = fmt.Sprintf("%s-%.4x", name, sha256.Sum256([]byte(game.local)))
	}
	var saves *volume
	if err == nil {
		saves, err = s.addWritableVolume(filepath.Join(configDir, "krkr", "saves", name))
	}
	if err != nil && game.local == "" {
		return s.addVolume(NewMemoryFS(), ""), nil
	}
	return saves, err
}
