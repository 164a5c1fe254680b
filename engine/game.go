// Package engine runs one Kirikiri game: it puts the script VM, the files, the compositor and the
// native classes together around an event loop. Any number of games can run in one process.
package engine

import (
	"errors"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/storage"
	"github.com/krkr/krkr/engine/native/task"
	"github.com/krkr/krkr/engine/native/window"
	"github.com/krkr/krkr/engine/plugin"
	"github.com/krkr/krkr/engine/story"
	"github.com/krkr/krkr/engine/story/demo"
	"github.com/krkr/krkr/script"
)

// Game is one game. Send, Eval, Quit and Shutdown are safe on any goroutine; the rest belongs
// to the one that calls Run.
type Game struct {
	env     *native.Env
	display *window.Display
	plugins *plugin.Linker
	tasks   *task.Scheduler
	story   *story.Player

	overhear func(host.Event) error

	strict bool
	caught func(error)

	unresponsive func()
	closing      atomic.Bool

	// handled counts the exceptions that the game's own handler took.
	handled int
	fatal   error
}

// Open finds the game at path: a project folder, an archive, or the folder that a game is installed in.
func Open(path string, options Options) (*Game, error) {
	files, err := OpenFiles(path, options.StorageOptions())
	if err != nil {
		return nil, err
	}
	return New(files, options)
}

// OpenFiles opens the files of the game at path, or for "" those of the demo.
func OpenFiles(path string, options assets.Options) (*assets.Storage, error) {
	if path == "" {
		return assets.OpenFS(demo.Files(), demo.Name, options)
	}
	return assets.Open(path, options)
}

// OpenWithoutSaves is OpenFiles for a tool, which must neither see the player's saves nor leave any.
func OpenWithoutSaves(path string, options Options) (*assets.Storage, error) {
	storageOptions := options.StorageOptions()
	storageOptions.SaveFS = assets.NewMemoryFS()
	return OpenFiles(path, storageOptions)
}

// OpenFS is Open for a game in a file system, such as an embedded one. The name tells its saves from other games'.
func OpenFS(fsys fs.FS, name string, options Options) (*Game, error) {
	files, err := assets.OpenFS(fsys, name, options.StorageOptions())
	if err != nil {
		return nil, err
	}
	return New(files, options)
}

// Env is the game as native classes see it.
func (g *Game) Env() *native.Env { return g.env }

// Display is the game's windows.
func (g *Game) Display() *window.Display { return g.display }

// Story is the built-in player, or nil for a game that has its own startup.tjs.
func (g *Game) Story() *story.Player { return g.story }

// HasTasks reports whether anything that System.spawn started has yet to end.
func (g *Game) HasTasks() bool { return g.tasks.Busy() }

// Run plays the game to its end, and closes it. A script's error comes back as a [*script.Error],
// and an exit code other than 0 as a [native.Exit].
func (g *Game) Run() error {
	if g.story != nil {
		return g.RunWith(g.story.Start)
	}
	return g.RunWith(func() error { return storage.Exec(g.env, assets.StartupScript) })
}

// RunWith is Run with another start-up than the game's startup.tjs.
func (g *Game) RunWith(startUp func() error) error {
	events := g.env.Loop
	events.Do(startUp)
	if g.env.ExitOnNoWindow && !g.display.HasWindows() {
		events.Stop(native.Exit{})
	}
	err := g.verdict(events.Run(func() bool { return false }))
	return errors.Join(err, g.Close())
}

// Close releases a game that is not running.
func (g *Game) Close() error {
	g.closing.Store(true)
	g.env.Close()
	g.env.Images.Close()
	return g.env.Storage.Close()
}

// Send implements [host.Game].
func (g *Game) Send(event host.Event) {
	if g.overhear != nil {
		g.env.Loop.Send(func() error { return g.overhear(event) })
	}
	g.display.Send(event)
}

// Overhear has a function told of all that the player does, on the game's goroutine. Call it before Run.
func (g *Game) Overhear(hear func(host.Event) error) { g.overhear = hear }

// Eval implements [host.Game].
func (g *Game) Eval(expression string, reply func(value string, err error)) {
	g.env.Loop.Send(func() error {
		value, err := g.env.VM.Eval(script.Source{Text: expression, Name: "console"})
		if script.IsAbort(err) {
			return err
		}
		reply(value.String(), err)
		return nil
	})
}

// quitPatience is how long a native call may delay Quit.
const quitPatience = 3 * time.Second

// Quit implements [host.Game].
func (g *Game) Quit() {
	if g.unresponsive != nil {
		time.AfterFunc(quitPatience, func() {
			if !g.closing.Load() {
				g.unresponsive()
			}
		})
	}
	g.env.VM.Interrupt(errCutShort)
	g.env.Loop.Send(func() error { return script.Abort(native.Exit{}) })
}

// Shutdown ends the game as politely as it can without the player: the main window hears a request
// to close, on which games save their settings, and the game ends even if it then asks or refuses.
func (g *Game) Shutdown() {
	g.env.Loop.Send(func() error {
		g.env.Loop.Post(loop.Event{Priority: loop.Input, Deliver: g.display.CloseMain})
		g.env.Loop.NewAlarm(func() error { return script.Abort(native.Exit{}) }).Set(g.env.Loop.Now() + g.env.Loop.FrameInterval)
		return nil
	})
}
