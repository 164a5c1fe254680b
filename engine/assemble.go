package engine

import (
	"cmp"
	cryptorand "crypto/rand"
	"errors"
	"io"
	"math/rand/v2"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/logbook"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/engine/native/sound"
	"github.com/krkr/krkr/engine/native/storage"
	"github.com/krkr/krkr/engine/native/system"
	"github.com/krkr/krkr/engine/native/task"
	"github.com/krkr/krkr/engine/native/timer"
	"github.com/krkr/krkr/engine/native/video"
	"github.com/krkr/krkr/engine/native/window"
	"github.com/krkr/krkr/engine/plugin"
	"github.com/krkr/krkr/engine/plugin/kagparser"
	"github.com/krkr/krkr/engine/plugin/xp3filter"
	"github.com/krkr/krkr/engine/story"
	"github.com/krkr/krkr/engine/textout"
	"github.com/krkr/krkr/layer/compose"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

// New makes a game on files that are already open, and takes them over.
func New(files *assets.Storage, options Options) (*Game, error) {
	env, err := newEnv(files, options)
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	g := &Game{env: env, strict: options.Strict, caught: options.Caught, unresponsive: options.Unresponsive}
	if files.IsStory() {
		g.story = story.New(env, options.Story)
	}
	env.Loop.Guard = g.guard
	env.Host.Attach(g)
	err = env.VM.Scope(func() error {
		g.install(options)
		return xp3filter.Load(files, env.Log.Print)
	})
	if err != nil {
		return nil, errors.Join(err, g.Close())
	}
	return g, nil
}

func newEnv(files *assets.Storage, options Options) (*native.Env, error) {
	kernels, err := pixel.Detect()
	if err != nil {
		return nil, err
	}
	var clock loop.Clock = &loop.VirtualClock{}
	var seed [32]byte
	if !options.Repeatable {
		clock = loop.NewRealClock()
	}
	if !options.Repeatable && !options.SameChance {
		_, _ = cryptorand.Read(seed[:]) // it never fails
	}
	env := &native.Env{
		VM:        script.New(),
		Loop:      loop.New(clock),
		Host:      cmp.Or(options.Host, host.Host(&host.Headless{})),
		Log:       logbook.New(cmp.Or(options.Log, io.Discard)),
		Arguments: native.Arguments{},
		Entropy:   rand.NewChaCha8(seed),
		Progress:  options.Progress,
		Edition:   options.Edition,
		Title:     "krkr",

		ExitOnWindowClose: true,
		ExitOnNoWindow:    true,

		Storage: files,
		Images:  images.NewLoader(files, images.Options{Kernels: kernels, Observe: traceDecodes(options.Trace)}),
		Fonts:   text.NewLibrary(text.SystemFolders),
		Pool:    pixel.NewPool(1),
		Cursors: map[host.Cursor]*host.CursorImage{},
		HotKeys: map[host.Shortcut]func() error{},
	}
	env.Painter = pixel.NewPainter(kernels, env.Pool)
	env.Compositor = compose.New(env.Painter)
	instrument(env, options.Trace)
	env.SetDrawThreads(0)
	env.Arguments.Add(files.DefaultOptions()...)
	env.Arguments.Add(options.Arguments...)
	for name := range env.Arguments {
		if err := env.ApplyArgument(name); err != nil {
			return nil, err
		}
	}
	env.TextOut, err = textout.Open(options.TextOut, textout.Surroundings{
		Log: env.Log, SetClipboard: env.Host.SetClipboard, Patient: options.Repeatable,
	})
	env.OnClose(env.TextOut.Close)
	return env, err
}

// install defines everything that scripts see.
func (g *Game) install(options Options) {
	env := g.env
	if env.Edition == native.KirikiriZ {
		env.VM.Define("kirikiriz", 1)
	}
	library.Install(env.VM, library.Options{Files: env.Storage, Now: env.Loop.Date, Random: env.Entropy})
	system.Install(env)
	storage.Install(env)
	timer.Install(env)
	g.tasks = task.Install(env)
	sound.Install(env)
	video.Install(env)
	kagparser.Install(env)
	graphics.Install(env)
	g.display = window.Install(env)
	g.plugins = plugin.Install(env, append(builtInPlugins(), options.Plugins...))

	env.HotKeys[host.Shortcut{Key: host.FunctionKey(12), Modifiers: host.Shift}] = g.display.DumpLayers
	env.HotKeys[host.Shortcut{Key: host.FunctionKey(4), Modifiers: host.Shift}] = func() error {
		env.ConsoleOpen = !env.ConsoleOpen
		return nil
	}
}
