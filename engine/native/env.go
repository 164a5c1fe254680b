// Package native holds what the classes that scripts see have in common: the parts of the running
// game, and the conventions for events. Each package below it installs a family of classes with a
// function Install(*native.Env).
package native

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/logbook"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/overlay"
	"github.com/krkr/krkr/engine/textout"
	"github.com/krkr/krkr/engine/trace"
	"github.com/krkr/krkr/layer/compose"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
	"github.com/krkr/krkr/layer/transition"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/kag"
)

// Env is one running game, as its native classes and plugins see it. It belongs to the game's goroutine.
type Env struct {
	VM        *script.VM
	Loop      *loop.Loop
	Host      host.Host
	Log       *logbook.Log
	Trace     *trace.Recorder
	Arguments Arguments
	// Entropy is the source of chance, which a replay makes the same every time.
	Entropy *rand.ChaCha8
	// Edition is the generation of Kirikiri that scripts are told they run on.
	Edition Edition
	// Title is the game's name.
	Title string
	// ExitOnWindowClose ends the game with its main window, and ExitOnNoWindow when start-up leaves none.
	ExitOnWindowClose, ExitOnNoWindow bool
	// ConsoleOpen says whether the log and the script prompt are on display.
	ConsoleOpen bool

	Storage    *assets.Storage
	Images     *images.Loader
	Fonts      *text.Library
	Pool       *pixel.Pool
	Painter    *pixel.Painter
	Compositor *compose.Compositor
	Monitor    *overlay.Monitor
	// Transitions are the effects that Layer.beginTransition knows. They are set with the graphics classes; plugins add more.
	Transitions map[string]transition.Provider
	// Progress, if set, follows the scenarios as they are read.
	Progress func(kag.Position)
	// GameFonts is Fonts with the font files that the game ships. It is set with the graphics classes.
	GameFonts interface {
		Font(style text.Style) *text.Font
	}
	// Mixer is set when the sound classes are installed.
	Mixer *audio.Mixer
	// TextOut takes dialogue and choices. It is nil, and still usable, unless the player asked for them.
	TextOut *textout.Out

	// Cursors are the pointer shapes loaded from files, by the numbers that layers hold.
	Cursors map[host.Cursor]*host.CursorImage
	// HotKeys are the engine's own keys, which scripts do not see.
	HotKeys map[host.Shortcut]func() error
	// Keys says which keys and buttons are down.
	Keys Keys

	closers []func()
}

// OnClose adds something to do when the game ends, such as stopping a goroutine. No script runs by then.
func (e *Env) OnClose(closer func()) { e.closers = append(e.closers, closer) }

// Close runs what OnClose added, latest first.
func (e *Env) Close() {
	for _, closer := range slices.Backward(e.closers) {
		closer()
	}
	e.closers = nil
}

// Ask logs a dialog, shows it and waits for the answer. Other events are delivered meanwhile.
func (e *Env) Ask(dialog host.Dialog) (host.Answer, error) {
	if dialog.Text != "" {
		e.Log.Print(dialog.Text)
	}
	return e.AskUnlogged(dialog)
}

// AskUnlogged is Ask for a text that reaches the log in another way.
func (e *Env) AskUnlogged(dialog host.Dialog) (host.Answer, error) {
	answers := make(chan host.Answer, 1)
	e.Host.Ask(dialog, func(answer host.Answer) {
		answers <- answer
		e.Loop.Send(func() error { return nil })
	})
	if err := e.Wait(func() bool { return len(answers) > 0 }); err != nil {
		return host.Answer{}, err
	}
	return <-answers, nil
}

// Wait delivers events until done reports true. If the game ends first, the error unwinds every script.
func (e *Env) Wait(done func() bool) error {
	if err := e.Loop.Run(done); err != nil {
		return script.Abort(err)
	}
	return nil
}

// Exit is the end of a game that asked for it. Code is the script's own, and 0 means success.
type Exit struct{ Code int }

func (e Exit) Error() string { return fmt.Sprintf("the game exited with code %d", e.Code) }

// Class returns a global class, such as Storages, for a plugin to add to. If a script has taken the
// name for something that is no object, the additions go to an object that nobody sees.
func (e *Env) Class(name string) *script.Object {
	if class, _ := e.VM.Global().Raw(name); class.Object() != nil {
		return class.Object()
	}
	return e.VM.NewObject()
}

// SystemHandler returns what a script has put in a member of System, such as exceptionHandler.
func (e *Env) SystemHandler(name string) (script.Value, error) {
	system, found := e.VM.Global().Raw("System")
	if !found || system.Object() == nil {
		return script.Null(), nil
	}
	handler, _, err := system.Object().Lookup(script.NewName(name))
	return handler, err
}
