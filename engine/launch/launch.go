// Package launch starts a game in the way that the command line asks: in a window, headless or from a replay.
package launch

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/export/bundle"
	"github.com/krkr/krkr/engine/replay"
	"github.com/krkr/krkr/engine/trace"
)

// Request says what to play, and how.
type Request struct {
	// Game is the game's path, or "" for the game that the program was exported with, or else the demo.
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
	Authoring

	// bundled is the game that the program was exported with, if that is the one to play.
	bundled *bundle.Bundle
}

// Play runs a game to its end. It must be called on the main goroutine.
func Play(request Request) (err error) {
	if request.Game == "" && !request.Pick {
		if err := request.findBundled(); err != nil {
			return err
		}
	}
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
