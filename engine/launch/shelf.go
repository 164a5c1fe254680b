package launch

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/output"
)

const (
	recordVersion = 1
	maxRecent     = 6
)

// shelf is a folder with a record of each game that was played in a window. One file for each
// keeps two running games out of each other's way. With no folder, nothing is remembered.
type shelf struct{ folder string }

type record struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	// GameBytes is the path when it is not UTF-8, as after unpacking a Japanese ZIP file, since JSON could not hold it.
	GameBytes []byte    `json:"gameBytes,omitempty"`
	Played    time.Time `json:"played"`
	Settings  Settings  `json:"settings"`
}

func usersShelf() shelf {
	config, err := os.UserConfigDir()
	if err != nil {
		return shelf{}
	}
	return shelf{filepath.Join(config, "krkr", "games")}
}

func (s shelf) file(game string) string {
	return filepath.Join(s.folder, fmt.Sprintf("%.8x.json", sha256.Sum256([]byte(assets.RealPath(game)))))
}

func readRecord(file string) (r record, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return r, err
	}
	text, err := assets.DecodeText(data, assets.Encoding{})
	if err == nil {
		err = json.Unmarshal([]byte(text), &r)
	}
	if r.Version > recordVersion {
		err = errors.New("it was written by a newer krkr")
	}
	if err = cmp.Or(err, r.Settings.Check()); err != nil {
		return record{}, fmt.Errorf("%s: %w", file, err)
	}
	r.Game = cmp.Or(string(r.GameBytes), r.Game)
	return r, nil
}

// recall returns the settings that are remembered for a game.
func (s shelf) recall(game string) (Settings, error) {
	if s.folder == "" {
		return Settings{}, nil
	}
	r, err := readRecord(s.file(game))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return r.Settings, err
}

// remember replaces a game's record, whole or not at all.
func (s shelf) remember(game string, settings Settings, played time.Time) error {
	if s.folder == "" {
		return nil
	}
	r := record{Version: recordVersion, Game: assets.RealPath(game), Played: played, Settings: settings}
	if !utf8.ValidString(r.Game) {
		r.GameBytes = []byte(r.Game)
	}
	return output.Write(s.file(game), func(file *os.File) error {
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", "\t")
		return errors.Join(encoder.Encode(r), file.Sync())
	})
}

// recent lists the games that were played last and are still there, latest first.
func (s shelf) recent() (games []string) {
	entries, _ := os.ReadDir(s.folder) // there is none before the first game
	var records []record
	for _, entry := range entries {
		if r, err := readRecord(filepath.Join(s.folder, entry.Name())); err == nil {
			records = append(records, r)
		}
	}
	slices.SortFunc(records, func(a, b record) int { return b.Played.Compare(a.Played) })
	for _, r := range records {
		if _, err := os.Stat(r.Game); err == nil && len(games) < maxRecent {
			games = append(games, r.Game)
		}
	}
	return games
}
