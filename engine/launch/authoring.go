package launch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/replay"
	"github.com/krkr/krkr/engine/story/watch"
	"github.com/krkr/krkr/script"
)

// Authoring is what helps an author to work on a game.
type Authoring struct {
	// Watch reloads a story when its files change.
	Watch bool
	// At is the FILE:LABEL to start at. Either part may be left out.
	At string
	// Record names a file that takes the player's steps.
	Record string
}

func (a Authoring) place() (file, label string) {
	file, label, _ = strings.Cut(a.At, ":")
	if label != "" {
		label = "*" + strings.TrimPrefix(label, "*")
	}
	return file, label
}

// CheckAt reports an At that names no place.
func (a Authoring) CheckAt() error {
	if file, label := a.place(); a.At != "" && label == "" && filepath.Ext(file) == "" {
		return fmt.Errorf("--at takes FILE:LABEL, such as first.ks:start, not %q", a.At)
	}
	return nil
}

func (a Authoring) authorsOptions(options engine.Options) engine.Options {
	options.Story.File, options.Story.Label = a.place()
	options.Story.Lenient, options.SameChance = a.Watch, a.Record != ""
	return options
}

func (a Authoring) attach(game *engine.Game, path string) error {
	if a.At != "" && game.Story() == nil {
		a.jumpInKAG(game)
	}
	if a.Watch {
		if err := watchStory(game, path); err != nil {
			return err
		}
	}
	if a.Record == "" {
		return nil
	}
	return replay.Record(game, a.Record)
}

func watchStory(game *engine.Game, path string) error {
	if info, err := os.Stat(path); err != nil || !info.IsDir() || game.Story() == nil {
		return errors.New("--watch needs a story's folder, which has first.ks and no startup.tjs; krkr new makes one")
	}
	env := game.Env()
	saves, _ := env.Storage.LocalName(env.Storage.Folders().Save) // saves that are not on the disk need no passing over
	stop, err := watch.Folder(path, saves, func() { env.Loop.Send(game.Story().Reload) })
	if err == nil {
		env.OnClose(stop)
	}
	return err
}

// jumpInKAG waits until a KAG3 game first wants the player, by when it has defined its macros, and sends it on.
func (a Authoring) jumpInKAG(game *engine.Game) {
	const interval = 50 * time.Millisecond
	env := game.Env()
	var try func() error
	alarm := env.Loop.NewAlarm(func() error { return try() })
	try = func() error {
		window, _ := env.VM.Global().Raw("kag")
		if window.Object() == nil {
			return script.Abort(errors.New("--at needs a story or a KAG3 game, and this has no KAG window in global.kag"))
		}
		stable, err := window.Object().Get("inStable")
		if err != nil || !stable.Truth() {
			alarm.Set(env.Loop.Now() + interval)
			return err
		}
		file, label := a.place()
		_, err = window.Object().Call("process", script.String(file), script.String(label))
		return err
	}
	alarm.Set(interval)
}
