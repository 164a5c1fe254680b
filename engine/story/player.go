// Package story is the built-in scenario player. It plays a project that has first.ks and no startup.tjs,
// with KAG3's tags, on the same parser, layers and transitions as any other game.
//
// All that a scenario has set is plain data. A copy of it is taken wherever the story waits for the player,
// and rollback, saves and reloading all go back to such a copy.
package story

import (
	"errors"
	"maps"
	"path"
	"strings"
	"time"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/story/menu"
	"github.com/krkr/krkr/engine/story/sounds"
	"github.com/krkr/krkr/engine/story/stage"
	"github.com/krkr/krkr/engine/story/tags"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/kag"
)

// Options say how to play a story. The zero value plays it as a player would.
type Options struct {
	// File and Label, if either is set, are where to go once first.ks has done its setting up.
	File, Label string
	// Lenient shows a mistake in the window, where it would end the game.
	Lenient bool
	// Hurry shows text at once, and cuts short every wait that a click could.
	Hurry bool
}

// Player plays one story. It belongs to the game's goroutine.
type Player struct {
	env     *native.Env
	options Options
	config  config

	window   *script.Object
	primary  *layer.Layer
	reader   *kag.Reader
	stage    *stage.Stage
	deck     *sounds.Deck
	screens  *menu.Screens
	handlers map[string]handler
	movies   movies

	flow
	conductor
	controls
	variables
	profile
	timeline
	slots map[int]menu.Slot
	// before is set from a reload until it has succeeded.
	before *place
}

// New returns a player that has yet to start.
func New(env *native.Env, options Options) *Player {
	p := &Player{env: env, options: options, slots: map[int]menu.Slot{}, handlers: map[string]handler{}}
	for _, family := range []map[string]handler{p.textTags(), p.linkTags(), p.layerTags(), p.soundTags(), p.videoTags(), p.waitTags(), p.systemTags()} {
		maps.Copy(p.handlers, family)
	}
	p.alarm = env.Loop.NewAlarm(func() error { return p.act(nil) })
	return p
}

// Start opens the window and begins the story.
func (p *Player) Start() error {
	files := p.env.Storage
	for _, folder := range tags.Folders() {
		if err := files.AddAutoPath(folder); err != nil {
			return err
		}
	}
	var err error
	if p.config, err = readConfig(files); err != nil {
		return err
	}
	if p.config.title == "" {
		p.config.title = path.Base(strings.TrimRight(files.Folders().Game, "/>"))
	}
	if err := p.assemble(); err != nil {
		return err
	}
	p.readProfile()
	return p.act(p.beginAsAsked)
}

func (p *Player) assemble() (err error) {
	if err := p.openWindow(); err != nil {
		return err
	}
	if p.stage, err = stage.New(p.env, p.primary, p.wake); err != nil {
		return err
	}
	if p.screens, err = menu.New(p.env, p.primary, menuGame{p}); err != nil {
		return err
	}
	p.deck = sounds.New(p.env, p.heard)
	if p.reader, err = kag.NewReader(p.env.VM, p.config.lineEnds, kag.ReaderEvents{Label: p.passLabel, Script: p.runScript}); err != nil {
		return err
	}
	p.defineGlobals()
	return errors.Join(p.link("extrans.dll"), p.resetStage())
}

func (p *Player) openWindow() error {
	class, _ := p.env.VM.Global().Raw("Window")
	window, err := p.env.VM.New(class)
	if err != nil {
		return err
	}
	p.window = window.Object().Retain()
	owner, ok := script.StateOf[native.LayerOwner](p.window)
	if !ok {
		return errors.New("the class Window is not the built-in one")
	}
	if p.primary, err = owner.Tree().NewLayer(nil, input{Player: p}); err != nil {
		return err
	}
	size := p.config.size
	_, err = p.window.Call("setInnerSize", script.Int(size.X), script.Int(size.Y))
	return errors.Join(err, p.primary.SetSize(size), p.primary.Draw(blacken(p.env)), p.primary.SetFocusable(true), p.primary.Focus(true),
		p.window.Set("visible", script.Bool(true)))
}

func (p *Player) link(plugin string) error {
	_, err := p.env.Class("Plugins").Call("link", script.String(plugin))
	return err
}

func (p *Player) resetStage() error {
	const pictures, messages = 3, 2
	var fresh stage.State
	for i := range fresh {
		fresh[i].Base = stage.Picture{Art: stage.Art{Backdrop: true}}
	}
	p.stage.State = fresh
	return p.stage.State.SetCounts(pictures, messages, stage.StyledMessage(p.config.size))
}

// begin starts the story afresh at the top of first.ks.
func (p *Player) begin() error {
	err := errors.Join(p.interrupt(), p.deck.Restore(nil), p.resetStage())
	p.flow, p.timeline = newFlow(), timeline{}
	p.f.Clear()
	p.reader.Reset()
	return errors.Join(err, p.showTitleName(), p.reader.Jump(assets.FirstScenario, ""))
}

func (p *Player) beginAsAsked() error {
	if p.options.File == "" && p.options.Label == "" {
		return p.begin()
	}
	if err := p.setUp(); err != nil {
		return err
	}
	return p.reader.Jump(p.options.File, p.options.Label)
}

// restart goes back to the title screen, which a story that opens with none of its own also gets.
func (p *Player) restart() error {
	title := p.Title
	if err := p.begin(); err != nil || title.Menu {
		return err
	}
	p.Title = title
	return errors.Join(p.showTitleName(), p.openTitle())
}

func (p *Player) now() time.Duration { return p.env.Loop.Now() }

// menuGame is the player as its menus see it.
type menuGame struct{ *Player }

func (g menuGame) Resume()                     { g.resumeTimers() }
func (g menuGame) Slot(number int) menu.Slot   { return g.slot(number) }
func (g menuGame) Save(slot int) error         { return g.saveForPlayer(slot) }
func (g menuGame) Load(slot int) error         { return g.loadForPlayer(slot) }
func (g menuGame) Backlog() []menu.Line        { return g.backlog() }
func (g menuGame) Recall(line menu.Line) error { return g.exec(line.Action) }
func (g menuGame) Restart() error              { return g.goToStart() }
func (g menuGame) Quit() error                 { return g.quit() }

func (g menuGame) Preferences() *menu.Preferences {
	fullScreen, _ := g.window.Get("fullScreen") // a plain field
	g.preferences.FullScreen = fullScreen.Truth()
	return &g.preferences
}

func (g menuGame) ApplyPreferences() error {
	g.applyLevels()
	return g.window.Set("fullScreen", script.Bool(g.preferences.FullScreen))
}

func (p *Player) quit() error { return script.Abort(native.Exit{}) }
