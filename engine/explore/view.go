package explore

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"image"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/story"
	"github.com/krkr/krkr/script"
)

// gameState is what a game waits for.
type gameState string

const (
	busy    gameState = "busy"    // time, or nothing
	reading gameState = "reading" // a click
	stopped gameState = "stopped" // a choice, if it shows one
	over    gameState = "over"
)

// view is what a player sees.
type view struct {
	state   gameState
	options []offer
	// timed says that the game goes on if no option is taken.
	timed bool
	// restartedAt is set if the story is over and has gone back to its start, from a line of this file.
	restartedAt *Place
}

// offer is an option on the screen. Without a point to click, it is taken by waiting.
type offer struct {
	text string
	at   *image.Point
}

// distinctTexts numbers the options that read the same.
func distinctTexts(options []offer) []string {
	texts, uses := make([]string, len(options)), map[string]int{}
	for i, option := range options {
		if texts[i] = option.text; uses[option.text] > 0 {
			texts[i] = fmt.Sprintf("%s (%d)", option.text, uses[option.text]+1)
		}
		uses[option.text]++
	}
	return texts
}

// watcher looks at a running game, and changes nothing in it.
type watcher func() (view, error)

func newWatcher(game *engine.Game) watcher {
	if player := game.Story(); player != nil {
		return func() (view, error) { return viewOfStory(player.Status()), nil }
	}
	return (&kagWatcher{vm: game.Env().VM}).view
}

func viewOfStory(status story.Status) view {
	states := map[story.State]gameState{story.Busy: busy, story.Reading: reading, story.Choosing: stopped, story.Ended: over}
	v := view{state: states[status.State], timed: status.Timed}
	if status.Restarted {
		v.restartedAt = &Place{File: status.File, Line: status.Line}
	}
	for _, choice := range status.Choices {
		v.options = append(v.options, offer{cmp.Or(choice.Text, choice.Target, choice.Storage), &choice.Point})
	}
	return v
}

var errNotKAG = errors.New("only a story or a KAG3 game can be explored, and this has no KAG window in global.kag")

//go:embed view.tjs
var kagViewSource string

type kagWatcher struct {
	vm   *script.VM
	look script.Ref
}

func (w *kagWatcher) view() (view, error) {
	window, found := w.vm.Global().Raw("kag")
	if !found {
		return view{}, errNotKAG
	}
	if w.look.Get().IsVoid() {
		look, err := w.vm.Eval(script.Source{Text: kagViewSource, Name: "explore"})
		if err != nil {
			return view{}, err
		}
		w.look.Set(look)
	}
	result, err := w.vm.Call(w.look.Get(), window)
	if script.IsAbort(err) {
		return view{}, err
	} else if err != nil {
		return view{}, fmt.Errorf("%w: %w", errNotKAG, err)
	}
	items := result.Array().Items()
	v := view{state: gameState(items[0].String()), timed: items[1].Truth()}
	for items = items[2:]; len(items) > 0; items = items[3:] {
		// The script has made both integers.
		x, _ := items[1].ToInt()
		y, _ := items[2].ToInt()
		v.options = append(v.options, offer{items[0].String(), &image.Point{int(x), int(y)}})
	}
	return v, nil
}
