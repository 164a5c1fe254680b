// Package launch starts a game in the way that the command line asks: in a window, headless or from a replay.
package launch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/replay"
	"github.com/krkr/krkr/engine/trace"
)

// shutdownPatience is how long a game may take to shut itself down after a signal.
const shutdownPatience = 3 * time.Second

// Request says what to play, and how.
type Request struct {
	// Game is the game's path, or "" for the demo.
	Game    string
	Options engine.Options
	// Settings are those given for this run. In a window they are added to those remembered for the game,
	// or with Forget replace them.
	Settings Settings
	Forget   bool
	// Pick asks the player for a game.
	Pick bool
	// Headless runs it with no window and no sound device.
	Headless bool
	// Replay names a file of steps to play, and Out takes what they print.
	Replay string
	Out    io.Writer
	// Trace names a file that takes a trace of every frame.
	Trace string
}

// Play runs a game to its end. It must be called on the main goroutine.
func Play(request Request) (err error) {
	if request.Trace != "" {
		if request.Options.Trace, err = trace.Create(request.Trace); err != nil {
			return err
		}
		defer func() { err = errors.Join(request.Options.Trace.Close(), err) }()
	}
	switch {
	case request.Replay != "":
		return playSteps(request)
	case request.Headless:
		return request.run(request.Options, (*engine.Game).Run)
	}
	return playInWindow(request)
}

func playSteps(request Request) error {
	data, err := os.ReadFile(request.Replay)
	if err != nil {
		return err
	}
	text, err := assets.DecodeText(data, assets.Encoding{})
	if err != nil {
		return fmt.Errorf("%s: %w", request.Replay, err)
	}
	steps, err := replay.Parse(request.Replay, text)
	if err != nil {
		return err
	}
	return request.run(replay.Options(request.Options), func(game *engine.Game) error {
		return replay.Run(game, steps, request.Out)
	})
}

// run opens the game and plays it.
func (r Request) run(options engine.Options, play func(*engine.Game) error) error {
	game, err := r.open(options)
	if err != nil {
		return err
	}
	return untilSignal(game, play)
}

// open opens the game with its settings.
func (r Request) open(options engine.Options) (*engine.Game, error) {
	game, err := engine.Open(r.Game, r.Settings.options(options))
	if err != nil {
		return nil, err
	}
	if err := useFont(game.Env().Fonts, r.Settings.Font); err != nil {
		return nil, errors.Join(err, game.Close())
	}
	return game, nil
}

// isGame reports whether there is a game at a path, and leaves nothing there.
func isGame(path string) bool {
	files, err := assets.Open(path, assets.Options{SaveFS: assets.NewMemoryFS()})
	return err == nil && files.Close() == nil
}

// untilSignal plays a game, shutting it down if a signal comes.
func untilSignal(game *engine.Game, play func(*engine.Game) error) error {
	signals, ended := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)
	defer close(ended)
	go shutDownOnSignal(game, signals, ended)
	return play(game)
}

func shutDownOnSignal(game *engine.Game, signals <-chan os.Signal, ended <-chan struct{}) {
	select {
	case <-signals:
		game.Shutdown()
	case <-ended:
		return
	}
	select {
	case <-signals:
	case <-time.After(shutdownPatience):
	case <-ended:
	}
	game.Quit()
}
