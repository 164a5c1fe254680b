package story_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/replay"
	"github.com/krkr/krkr/engine/story"
	"github.com/krkr/krkr/engine/story/demo"
	"github.com/krkr/krkr/script"
)

// next is a click, and time for what follows it.
const next = "key Enter\nwait 3000\n"

// game is a story with the demo's pictures and sounds, and a folder for its saves.
type game struct {
	*testing.T
	folder, saves string
	options       story.Options
}

func newGame(t *testing.T, scenario string) *game {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(demo.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = fs.ReadFile(demo.Files(), name)
			files[name] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	files["first.ks"] = scenario
	return &game{T: t, folder: enginetest.Project(t, files), saves: t.TempDir()}
}

func (g *game) write(name, content string) {
	enginetest.AddFiles(g, g.folder, map[string]string{name: content})
}

// try plays steps after three seconds. Their evals can call text(), waits(), music(), frame() and edit(old, new).
func (g *game) try(steps string) (lines []string, err error) {
	g.Helper()
	parsed, err := replay.Parse("steps", "wait 3000\n"+steps)
	if err != nil {
		g.Fatal(err)
	}
	running, err := engine.Open(g.folder, replay.Options(engine.Options{Arguments: []string{"-datapath=" + g.saves}, Story: g.options}))
	if err != nil {
		g.Fatal(err)
	}
	g.defineProbes(running)
	var out bytes.Buffer
	err = replay.Run(running, parsed, &out)
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n"), err
}

func (g *game) defineProbes(running *engine.Game) {
	env, player := running.Env(), running.Story()
	probe := func(name string, read func(c *script.Call) (string, error)) {
		env.VM.Global().Function(name, 0, func(c *script.Call) (script.Value, error) {
			text, err := read(c)
			return script.String(text), err
		})
	}
	probe("text", func(*script.Call) (string, error) { return player.ShownText(), nil })
	probe("music", func(*script.Call) (string, error) { return player.Music(), nil })
	probe("waits", func(*script.Call) (string, error) {
		status := player.Status()
		said := fmt.Sprintf("%s at %d", [...]string{"busy", "reading", "choosing", "ended"}[status.State], status.Line)
		for _, choice := range status.Choices {
			said += " " + choice.Text
		}
		return said, nil
	})
	probe("frame", func(*script.Call) (string, error) {
		picture, err := running.Display().Snapshot()
		if err != nil {
			return "", err
		}
		return checksum(picture), nil
	})
	probe("edit", func(c *script.Call) (string, error) {
		scenario, err := env.Storage.ReadText("first.ks", "")
		g.write("first.ks", strings.Replace(scenario, c.String(0), c.String(1), 1))
		env.Loop.Send(player.Reload)
		return "edited", err
	})
}

func checksum(picture *image.NRGBA) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(picture.Pix))
}

func (g *game) play(steps string) []string {
	g.Helper()
	lines, err := g.try(steps)
	if err != nil {
		g.Fatalf("%v\nprinted: %q", err, lines)
	}
	return lines
}

func (g *game) expect(steps string, want ...string) {
	g.Helper()
	if got := g.play(steps); !slices.Equal(got, want) {
		g.Errorf("printed %q\nwant    %q", got, want)
	}
}

// shot returns the frame after some steps.
func (g *game) shot(steps string) *image.NRGBA {
	g.Helper()
	path := filepath.Join(g.TempDir(), "shot.png")
	g.play(steps + "\nshot " + path)
	return enginetest.ReadPNG(g, path)
}
