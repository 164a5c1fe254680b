package launch

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/desktop"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/layer/text"
)

// theatre plays games in the window: the one that was asked for, and then any that the player drops on it.
type theatre struct {
	screen desktop.Desktop
	shelf  shelf
}

// showing is a game that is open for the window.
type showing struct {
	request Request
	game    *engine.Game
	// remembers is false if the game's record could not be read, and so must not be written over.
	remembers bool
	// next is the game to play after this one.
	next atomic.Pointer[string]
}

func playInWindow(request Request) error {
	t := &theatre{shelf: usersShelf()}
	request.Options.Host = &t.screen
	var first *showing
	if !request.Pick {
		// A wrong path is reported as such even where there is no display.
		var err error
		if first, err = t.open(request); err != nil {
			if request.bundled != nil {
				// An export is started by a double click, with no terminal to read.
				_ = t.screen.Run(func() error {
					t.tell(err)
					return nil
				})
			}
			return err
		}
		// Opening a window is mostly waiting, which is time enough to read the font that most games start with.
		fonts := first.game.Env().Fonts
		go func() { fonts.Font(text.Style{Face: text.DefaultFace}).Width("あ") }()
	}
	err := t.screen.Run(func() error {
		if request.Pick {
			first = t.pick(request, request.Game)
		}
		return t.playFrom(first)
	})
	if errors.Is(err, desktop.ErrNoDisplay) {
		err = fmt.Errorf("%w; use --headless to run without one", err)
		if first != nil {
			err = errors.Join(err, first.game.Close())
		}
	}
	return err
}

func (t *theatre) open(request Request) (*showing, error) {
	var remembered Settings
	var unreadable error
	if !request.Forget {
		remembered, unreadable = t.shelf.recall(request.Game)
	}
	given := request.Settings.lasting(request.Options.Arguments)
	request.Settings = given.over(remembered)
	game, err := request.open(request.Options)
	switch flags := remembered.flagsBeyond(given); {
	case err != nil && flags != "":
		return nil, fmt.Errorf("%w (remembered for this game: %s; --forget drops them)", err, flags)
	case err != nil:
		return nil, err
	case unreadable != nil:
		game.Env().Log.Printf("The options remembered for this game are not used (--forget replaces them): %v", unreadable)
	case flags != "":
		game.Env().Log.Printf("Remembered for this game (--forget drops them): %s", flags)
	}
	return &showing{request: request, game: game, remembers: unreadable == nil}, nil
}

// pick asks for a game, starting in a folder, until one opens. It returns nil if the player gives up.
func (t *theatre) pick(request Request, folder string) *showing {
	for {
		recent := t.shelf.recent()
		if folder == "" && len(recent) > 0 {
			folder = filepath.Dir(recent[0])
		}
		here, _ := os.Getwd()
		var chosen bool
		if request.Game, chosen = t.screen.PickGame(cmp.Or(folder, here), recent, isGame); !chosen {
			return nil
		}
		if s := t.openOrTell(request); s != nil {
			return s
		}
		folder = filepath.Dir(request.Game)
	}
}

// openOrTell is open for a player who may have no terminal to read an error in.
func (t *theatre) openOrTell(request Request) *showing {
	s, err := t.open(request)
	if err != nil {
		t.tell(err)
	}
	return s
}

// tell shows why a game cannot be started, until the player has read it.
func (t *theatre) tell(err error) {
	told := make(chan struct{})
	t.screen.Ask(host.Dialog{Title: "This game cannot be started", Text: engine.Describe(err)}, func(host.Answer) { close(told) })
	<-told
}

func (t *theatre) playFrom(s *showing) error {
	for s != nil {
		err, next := t.play(s), s.next.Load()
		if err != nil || next == nil {
			return err
		}
		// What was asked for one game, such as the folder for its saves, must not reach another.
		options := s.request.Options
		request := Request{Game: *next, Options: engine.Options{
			Host: options.Host, Log: options.Log, Trace: options.Trace, TextOut: options.TextOut, Unresponsive: options.Unresponsive,
		}}
		if s = t.openOrTell(request); s == nil {
			s = t.pick(request, filepath.Dir(*next))
		}
	}
	return nil
}

func (t *theatre) play(s *showing) error {
	settings := s.request.Settings
	t.screen.Begin(desktop.Session{
		Log: s.game.Env().Log, Trace: s.request.Options.Trace, View: settings.view(),
		TakeDrop: func(path string) bool { return t.offerToSwitch(s, path) },
	})
	t.remember(s, settings)
	err := untilSignal(s.game, (*engine.Game).Run)
	view := t.screen.View()
	settings.Zoom, settings.FullScreen = view.Zoom, &view.FullScreen
	t.remember(s, settings)
	return err
}

func (t *theatre) remember(s *showing, settings Settings) {
	if !s.remembers {
		return
	}
	if err := t.shelf.remember(s.request.Game, settings, time.Now()); err != nil {
		s.game.Env().Log.Once("This game's options cannot be remembered: %v", err)
	}
}

// offerToSwitch ends a game in favour of the one at a path, and reports whether there is one.
// It asks first, unless only the demo would be lost.
func (t *theatre) offerToSwitch(s *showing, path string) bool {
	if !isGame(path) {
		return false
	}
	answer := func(answer host.Answer) {
		if answer.OK {
			s.next.Store(&path)
			s.game.Shutdown()
		}
	}
	if s.request.Game == "" {
		answer(host.Answer{OK: true})
	} else {
		text := fmt.Sprintf("Close this game and start %s? Whatever you have not saved will be lost.", filepath.Base(path))
		t.screen.Ask(host.Dialog{Kind: host.Confirm, Text: text}, answer)
	}
	return true
}
