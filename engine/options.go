package engine

import (
	"io"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin"
	"github.com/krkr/krkr/engine/story"
	"github.com/krkr/krkr/engine/textout"
	"github.com/krkr/krkr/engine/trace"
	"github.com/krkr/krkr/script/kag"
)

// Options say how to run a game. The zero value runs it headless and unlogged, on the real clock.
type Options struct {
	// Arguments are the original engine's options, each as "-name=value".
	Arguments []string
	// Edition is the generation of Kirikiri that scripts are told they run on.
	Edition native.Edition
	// Host shows the game.
	Host host.Host
	// Log receives the game's log and the text of its dialogs.
	Log io.Writer
	// Repeatable puts the game on a virtual clock and fixes its random numbers, so that every run is the same.
	Repeatable bool
	// SameChance fixes the random numbers as Repeatable does, on the real clock.
	SameChance bool
	// Strict makes Run fail if any exception reached the top, even one that the game's handler took.
	Strict bool
	// Caught, if set, is told of each exception that the game's own handler took.
	Caught func(error)
	// Unresponsive, if set, is called on another goroutine when a game is still inside one native call
	// some seconds after Quit. Ending the process there harms no save.
	Unresponsive func()
	// Progress, if set, follows the scenarios as they are read.
	Progress func(kag.Position)
	// Plugins are offered to scripts beside the built-in ones, and replace those of the same name.
	Plugins []plugin.Plugin
	// TextOut says where dialogue and choices go besides the screen.
	TextOut textout.Options
	// Story is for a project that the built-in player plays.
	Story story.Options
	// Trace, if set, records where the time goes. The caller closes it after the game.
	Trace *trace.Recorder
}

// StorageOptions picks out the arguments that decide where files are and how they are read.
func (o Options) StorageOptions() assets.Options {
	arguments := native.Arguments{}
	arguments.Add(o.Arguments...)
	return assets.Options{DataPath: arguments["-datapath"], ReadEncoding: arguments["-readencoding"]}
}
