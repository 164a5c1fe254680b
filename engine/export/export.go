// Package export makes a folder that plays one game with nothing installed, for the command krkr export.
//
// The program in the folder is krkr itself, which finds its game through package bundle.
package export

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/export/bundle"
)

//go:generate go run ./gennotices NOTICES.txt

//go:embed NOTICES.txt
var notices []byte

// demoName names the export of the built-in demo.
const demoName = "krkr-demo"

// Request says what to export.
type Request struct {
	// Game is the game's path, or "" for the demo.
	Game   string
	Target Target
	Output string
	// Arguments and Edition are the options that the exported game starts with.
	Arguments []string
	Edition   string
	// Source is a clone of krkr, for other targets than the host. By default it is the one that this program was built from.
	Source string
	// Say is told of steps that take long, and of what a game's author might not expect.
	Say func(string)
	// Progress is told the number of bytes to come, and returns a writer that is given them.
	Progress func(total int64) io.Writer
}

// Summary is what has been exported.
type Summary struct {
	// Start is the file that a player opens.
	Start string
	Files int
	Size  int64
}

// Export writes the folder. An earlier export there is replaced, and its saves are kept.
func Export(ctx context.Context, r Request) (Summary, error) {
	earlier, err := earlierFiles(r.Output)
	if err = errors.Join(r.Target.Check(), bundle.CheckArguments(r.Arguments), err); err != nil {
		return Summary{}, err
	}
	if r.Game == "" {
		return r.write(ctx, &game{name: demoName}, earlier)
	}
	options := engine.Options{Arguments: r.Arguments}.StorageOptions()
	options.SaveFS = assets.NewMemoryFS() // which hides the author's saves, and makes no folder for them
	storage, err := assets.Open(r.Game, options)
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = storage.Close() }() // it was only read
	at := assets.RealPath(r.Game)
	if inside, err := filepath.Rel(assets.RealPath(r.Output), at); err == nil && filepath.IsLocal(inside) {
		return Summary{}, fmt.Errorf("%s cannot be exported into %s, which holds it", r.Game, r.Output)
	}
	g, err := gather(storage, at)
	if err != nil {
		return Summary{}, err
	}
	for _, name := range g.neighbours {
		r.Say(fmt.Sprintf("Including the folder ../%s, which the game's scripts name", name))
	}
	return r.write(ctx, g, earlier)
}

func (r Request) write(ctx context.Context, g *game, earlier map[string]int64) (Summary, error) {
	files, err := r.engineFiles(ctx, r.Target.program(g.name))
	if err != nil {
		return Summary{}, err
	}
	files = append(files, fileOf("NOTICES.txt", notices))
	summary, folder := Summary{Start: files[0].name}, ""
	if r.Target == Web {
		summary.Start, files = "index.html", append(files, pageFiles(g.name, g.files)...)
	} else {
		folder = g.name + "-files"
		for _, f := range g.files {
			f.name = path.Join(folder, f.name)
			files = append(files, f)
		}
	}
	manifest := bundle.Manifest{Version: bundle.Version, Arguments: r.Arguments, Edition: r.Edition}
	if r.Game != "" {
		manifest.Game = path.Join(folder, g.name)
	}
	for _, f := range files {
		summary.Files, summary.Size = summary.Files+1, summary.Size+f.size
	}
	if err := os.MkdirAll(r.Output, 0o777); err != nil {
		return Summary{}, err
	}
	root, err := os.OpenRoot(r.Output)
	if err != nil {
		return Summary{}, err
	}
	err = destination{root, r.Progress(summary.Size)}.replace(ctx, earlier, &manifest, files)
	return summary, errors.Join(err, root.Close())
}

// engineFiles returns krkr for the target, under a name, followed by what it needs.
func (r Request) engineFiles(ctx context.Context, name string) ([]file, error) {
	if r.Target == Host() && r.Source == "" {
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		program, err := readFile(self, name, true)
		return []file{program}, err
	}
	tools, err := findToolchain(r.Target, r.Source)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "krkr-export-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	r.Say(fmt.Sprintf("Building krkr for %s from %s; the first time takes a minute or two", r.Target, tools.source))
	built := filepath.Join(scratch, "krkr")
	if err := tools.build(ctx, built); err != nil {
		return nil, err
	}
	program, err := readFile(built, name, r.Target != Web)
	if err != nil || r.Target != Web {
		return []file{program}, err
	}
	supportPath, err := tools.wasmSupport(ctx)
	if err != nil {
		return nil, err
	}
	support, err := readFile(supportPath, filepath.Base(supportPath), false)
	return []file{program, support}, err
}

func readFile(from, name string, executable bool) (file, error) {
	data, err := os.ReadFile(from)
	f := fileOf(name, data)
	f.executable = executable
	return f, err
}
