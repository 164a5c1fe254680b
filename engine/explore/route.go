package explore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strings"
	"time"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/replay"
	"github.com/krkr/krkr/script/kag"
)

const (
	// stuckAfter is the real time after which a script that has not returned is taken never to.
	stuckAfter = 10 * time.Second
	// A game is over when it has stood still for longestStop, as timers may yet move it on, or has read
	// no new line for longestWait or in mostLaps steps that did read some.
	longestStop = 30 * time.Second
	longestWait = 10 * time.Minute
	mostLaps    = 200
	// A wait that clicks do not end within timedChoice is there for the links that it shows.
	timedChoice = time.Second
	// lastFrames is time for the last page to be drawn.
	lastFrames = 200 * time.Millisecond

	readOn = "key Enter\nwait 100\n"
)

var errOutOfTime = errors.New("the budget is spent")

// route is one game, played from its start.
type route struct {
	*explorer
	game    *engine.Game
	watcher watcher
	trail

	// picks has the options to take, of which made have been taken.
	picks     []int
	made      int
	pickTexts []string
	last      *Option
	steps     strings.Builder
	// picture is the last page that the player saw, at picturePlace.
	picture      *image.NRGBA
	picturePlace Place
	firstChoice  *Node
	ended        bool
	// declined is when the choice was left unanswered, as the time of the line that it stands on.
	declined *time.Duration
}

// play plays the route that starts with these picks, to its end or to a state that has been seen.
func (e *explorer) play(ctx context.Context, picks []int) error {
	start, _ := e.node(nodeKey{kind: Start})
	r := &route{explorer: e, picks: picks, last: start.option("")}
	files, err := engine.OpenWithoutSaves(e.path, e.Game)
	if err != nil {
		return err
	}
	options := replay.Options(e.Game)
	options.Progress, options.Caught = func(at kag.Position) { r.follow(at, r.game.Env().Loop.Now()) }, r.fail
	if r.game, err = engine.New(files, options); err != nil {
		return err
	}
	r.watcher, r.trail = newWatcher(r.game), newTrail(files, e.byStorage)

	defer context.AfterFunc(ctx, r.game.Quit)()
	watchdog := time.AfterFunc(stuckAfter, r.game.Quit)
	err = replay.Improvise(r.game, func() ([]replay.Step, error) {
		watchdog.Reset(stuckAfter)
		text, err := r.nextSteps()
		if err != nil {
			return nil, err
		}
		r.steps.WriteString(text)
		return replay.Parse("steps", text)
	})
	switch stuck := !watchdog.Stop(); {
	case r.ended:
	case errors.Is(err, errNotKAG):
		return err
	case err != nil:
		r.fail(err)
	case ctx.Err() != nil:
		return errOutOfTime
	case stuck:
		r.fail(fmt.Errorf("the game has been stuck in a loop for %s", stuckAfter))
	default:
		r.end(Ending, r.place, "the game closes")
	}
	return nil
}

// nextSteps looks at the game as a player would, and returns what to do, or "" to stop.
func (r *route) nextSteps() (string, error) {
	if r.ended {
		return "", nil
	}
	view, err := r.watcher()
	if err != nil {
		return "", err
	}
	now := r.game.Env().Loop.Now()
	declined := r.declined != nil && *r.declined == r.movedAt
	if declined {
		view.options = nil
	}
	laps := r.lap()
	switch {
	case view.restartedAt != nil:
		if scenario := r.scenario(view.restartedAt.File); scenario != nil {
			r.place = scenario.place(view.restartedAt.Line)
		}
		r.end(Ending, r.place, "the story goes back to its start")
	case view.state == over && now-r.movedAt < lastFrames:
		return "wait 200\n", nil
	case view.state == over:
		r.look()
		r.end(Ending, r.place, "the story ends")
	case len(view.options) > 0 && (view.state == stopped || view.state == busy && now-r.movedAt >= timedChoice):
		return r.choose(view)
	case view.state == stopped && now-r.movedAt >= longestStop && (!view.timed || now-r.movedAt > longestWait):
		r.look()
		r.end(Ending, r.place, "the game stops")
	case view.state == stopped && declined:
		return "wait 1000\n", nil
	case view.state == stopped:
		return "key Enter\nwait 1000\n", nil
	case laps > mostLaps || now-r.foundAt > longestWait:
		r.look()
		r.end(Ending, r.lastFound, "the game goes on with nothing new")
	default:
		if view.state == reading {
			r.look()
		}
		return readOn, nil
	}
	return "", nil
}

func (r *route) choose(view view) (string, error) {
	if view.state == busy || view.timed {
		view.options = append(view.options, offer{text: "(no answer)"})
	}
	node, _ := r.node(nodeKey{kind: Choice, place: r.place})
	options := make([]*Option, len(view.options))
	for i, text := range distinctTexts(view.options) {
		options[i] = node.option(text)
	}
	if r.made == len(r.picks) {
		pick, ok := r.decide(stateOf(r.game.Env().VM, r.place, r.callers(), view.options), options, r.picks)
		if node == r.firstChoice && r.picture != nil && r.picturePlace != node.Place {
			r.last = r.end(Return, r.picturePlace, "the game returns to its first choice").option("")
		}
		r.last.leadTo(node)
		if r.ended = !ok; r.ended {
			return "", nil
		}
		r.picks = append(r.picks, pick)
	}
	pick := r.picks[r.made]
	if pick >= len(options) {
		return "", errors.New("the game did not offer the same choice again after the same steps")
	}
	if r.made++; r.made == len(r.picks) {
		options[pick].taken++
	}
	if r.firstChoice == nil {
		r.firstChoice = node
	}
	r.last, r.pickTexts, r.picture = options[pick], append(r.pickTexts, options[pick].Text), nil
	r.forget(r.game.Env().Loop.Now())
	at := view.options[pick].at
	if at == nil {
		r.declined = new(r.movedAt)
		return "wait 100\n", nil
	}
	r.look()
	// KAG takes no click until the pointer has moved.
	return fmt.Sprintf("move %d %d\nclick %d %d\nwait 100\n", at.X+8, at.Y, at.X, at.Y), nil
}

// look keeps the picture of the window, since that may be gone when the route ends.
func (r *route) look() {
	if r.made == len(r.picks) {
		if picture, err := r.game.Display().LastPicture(); err == nil {
			r.picture, r.picturePlace = picture, r.place
		}
	}
}

func (r *route) fail(err error) {
	if !r.ended {
		place, text := r.describe(err)
		r.end(Failure, place, text)
	}
}

func (r *route) end(kind Kind, place Place, text string) *Node {
	r.ended = true
	node, isNew := r.node(nodeKey{kind, place, text})
	if r.last.leadTo(node); !isNew {
		return node
	}
	node.Picks, node.Steps = r.pickTexts, r.steps.String()
	var encoded bytes.Buffer
	if r.picture != nil && (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, r.picture) == nil {
		node.Picture = encoded.Bytes()
	}
	return node
}
