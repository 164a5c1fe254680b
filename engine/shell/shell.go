// Package shell runs TJS2 outside a game, for the command krkr tjs: a single file, or a prompt.
package shell

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/logbook"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/storage"
	"github.com/krkr/krkr/script"
)

// RunFile runs the script at path, with its folder as the project, until it and the tasks that it spawns have ended.
// print writes to out.
func RunFile(path string, out io.Writer, options engine.Options) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	game, err := open(filepath.Dir(path), out, options)
	if err != nil {
		return err
	}
	return game.RunWith(func() error {
		if err := storage.ExecData(game.Env(), path, data); err != nil {
			return err
		}
		return finish(game)
	})
}

// finish ends the run once no task is left.
func finish(game *engine.Game) error {
	if err := game.Env().Wait(func() bool { return !game.HasTasks() }); err != nil {
		return err
	}
	return script.Abort(native.Exit{})
}

func open(folder string, out io.Writer, options engine.Options) (*engine.Game, error) {
	files, err := assets.OpenFolder(folder, options.StorageOptions())
	if err != nil {
		return nil, err
	}
	game, err := engine.New(files, options)
	if err != nil {
		return nil, err
	}
	native.Procedure(game.Env().VM.Global(), "print", 0, func(c *script.Call) error {
		parts := make([]string, len(c.Args))
		for i, value := range c.Args {
			parts[i] = value.String()
		}
		return printLine(out, strings.Join(parts, " "))
	})
	return game, nil
}

func printLine(out io.Writer, text string) error {
	_, err := fmt.Fprintln(out, logbook.Printable(text))
	return err
}
