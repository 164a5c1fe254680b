// Package enginetest helps tests to play games.
package enginetest

import (
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/replay"
)

// CheckoutsVariable names the folder that holds checkouts of public games, each under its repository's name.
const CheckoutsVariable = "KRKR_CHECKOUTS"

// Checkout returns a path below the folder of checkouts, and skips the test if none is named.
func Checkout(t testing.TB, path string) string {
	t.Helper()
	root := os.Getenv(CheckoutsVariable)
	if root == "" {
		t.Skipf("set %s to a folder that holds %s", CheckoutsVariable, path)
	}
	return filepath.Join(root, filepath.FromSlash(path))
}

// Project writes files into a new project folder, and returns its path.
func Project(t testing.TB, files map[string]string) string {
	t.Helper()
	return AddFiles(t, filepath.Join(t.TempDir(), "game"), files)
}

// AddFiles writes files into a project folder, and returns its path.
func AddFiles(t testing.TB, folder string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// Result is what a replay left behind.
type Result struct {
	// Out has a line for each eval step.
	Out string
	Log string
	Err error
}

// Try replays steps on the game at path. Saves go to a new folder, unless arguments name one.
func Try(t testing.TB, path, steps string, arguments ...string) Result {
	t.Helper()
	return TryPrepared(t, path, steps, func(*engine.Game) {}, arguments...)
}

// TryPrepared is Try with something done to the game before it starts.
func TryPrepared(t testing.TB, path, steps string, prepare func(*engine.Game), arguments ...string) Result {
	t.Helper()
	parsed, err := replay.Parse("steps", steps)
	if err != nil {
		t.Fatal(err)
	}
	var out, log strings.Builder
	arguments = append([]string{"-datapath=" + t.TempDir()}, arguments...)
	game, err := engine.Open(path, replay.Options(engine.Options{Arguments: arguments, Log: &log}))
	if err == nil {
		prepare(game)
		err = replay.Run(game, parsed, &out)
	}
	return Result{Out: out.String(), Log: log.String(), Err: err}
}

// Play is Try for a replay that must succeed. It returns what the eval steps printed.
func Play(t testing.TB, path, steps string, arguments ...string) string {
	t.Helper()
	result := Try(t, path, steps, arguments...)
	if result.Err != nil {
		t.Fatalf("%s\nlog:\n%sprinted:\n%s", engine.Describe(result.Err), result.Log, result.Out)
	}
	return result.Out
}

// Expect plays steps on a game that is one start-up script, and checks the lines that its eval steps print.
func Expect(t testing.TB, startup, steps string, want ...string) {
	t.Helper()
	got := Play(t, Project(t, map[string]string{"startup.tjs": startup}), steps)
	if wanted := strings.Join(append(want, ""), "\n"); got != wanted {
		t.Errorf("printed:\n%swant:\n%s", got, wanted)
	}
}

// ReadPNG reads a picture, such as one from a shot step.
func ReadPNG(t testing.TB, path string) *image.NRGBA {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	decoded, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if picture, ok := decoded.(*image.NRGBA); ok {
		return picture
	}
	picture := image.NewNRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}
