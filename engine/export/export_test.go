package export_test

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/export"
	"github.com/krkr/krkr/engine/export/bundle"
)

func request(game, output string) export.Request {
	return export.Request{
		Game: game, Output: output, Target: export.Host(),
		Say: func(string) {}, Progress: func(int64) io.Writer { return io.Discard },
	}
}

// gameFiles exports a game, and lists what was shipped of it.
func gameFiles(t *testing.T, game, output string) []string {
	t.Helper()
	if _, err := export.Export(t.Context(), request(game, output)); err != nil {
		t.Fatal(err)
	}
	manifest, err := bundle.ReadManifest(output)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(manifest.Files)) {
		if _, inside, ok := strings.Cut(name, "-files/"); ok {
			names = append(names, inside)
		}
	}
	return names
}

func TestOnlyTheGameIsShipped(t *testing.T) {
	for name, c := range map[string]struct {
		files       []string
		given, want string
	}{
		"a project, without saves and hidden files": {
			[]string{"startup.tjs", "Art/A.png", "savedata/data0.kdt", ".git/config", ".env"}, ".", "game/Art/A.png game/startup.tjs",
		},
		"a story":             {[]string{"first.ks", "a.png"}, ".", "game/a.png game/first.ks"},
		"an installed folder": {[]string{"data/startup.tjs", "game.cf"}, ".", "game/data/startup.tjs game/game.cf"},
		"a data folder alone": {[]string{"data/startup.tjs", "diary.txt"}, "data", "game/data/startup.tjs"},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{}
			for _, file := range c.files {
				files[file] = ""
			}
			got := gameFiles(t, filepath.Join(enginetest.Project(t, files), c.given), t.TempDir())
			if strings.Join(got, " ") != c.want {
				t.Errorf("shipped %q, want %s", got, c.want)
			}
		})
	}
}

func TestExportInsideTheProjectReplacesItself(t *testing.T) {
	game := enginetest.Project(t, map[string]string{"first.ks": "", "old/a.png": ""})
	output := filepath.Join(game, "release")
	gameFiles(t, game, output)
	if err := os.RemoveAll(filepath.Join(game, "old")); err != nil {
		t.Fatal(err)
	}
	if got := gameFiles(t, game, output); !slices.Equal(got, []string{"game/first.ks"}) {
		t.Errorf("shipped %q", got)
	}
	if _, err := os.Stat(filepath.Join(output, "game-files", "game", "old")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the folder that the game no longer has: %v", err)
	}
}

func TestInterruptedExportCanBeRunAgain(t *testing.T) {
	game, output := enginetest.Project(t, map[string]string{"first.ks": ""}), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := export.Export(ctx, request(game, output)); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the interruption", err)
	}
	if got := gameFiles(t, game, output); len(got) != 1 {
		t.Errorf("shipped %q", got)
	}
}

func TestOnlyOtherTargetsNeedGo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	r := request(enginetest.Project(t, map[string]string{"first.ks": ""}), t.TempDir())
	gameFiles(t, r.Game, r.Output)
	r.Target = export.Web
	if _, err := export.Export(t.Context(), r); err == nil || !strings.Contains(err.Error(), "no go on PATH") {
		t.Errorf("got %v, want an error that asks for Go", err)
	}
}

func TestManifestsThatCannotBeFollowed(t *testing.T) {
	for manifest, want := range map[string]string{
		`{"version": 2}`:                                "newer krkr",
		`{"version": 1, "game": "../other"}`:            "does not describe",
		`{"version": 1, "arguments": ["-datapath=/x"]}`: "-datapath",
		`{"version": 1`:                                 bundle.ManifestName,
	} {
		_, err := bundle.ReadManifest(enginetest.Project(t, map[string]string{bundle.ManifestName: manifest}))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want an error with %q", manifest, err, want)
		}
	}
}
