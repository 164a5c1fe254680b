package story

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/story/tags"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/kag"
)

// tagsPerTurn lets frames and input through while a scenario runs on without waiting.
const tagsPerTurn = 20_000

// conductor is how far the scenario has got.
type conductor struct {
	alarm *loop.Alarm
	// pending has been read, and runs once the text before it has appeared.
	pending *tag
	waiting *wait
	// asked is what scripts have asked of the object kag, and trigger what [waittrig] waits for.
	asked   []func() error
	trigger string
	// finished says that the story has gone back to its start from an ending.
	finished bool
	ending   kag.Location
	// writtenLine is the line of the latest text, or 0 if that is from before a load.
	writtenLine int
	// halted says that a mistake is on show.
	halted bool
	// rushing says that a click has asked for the rest of the line.
	rushing bool
	// settingUp says that first.ks is being run only for what it defines.
	settingUp bool
	// textDue is when the next character appears, and waitOrigin is the time of [resetwait].
	textDue, waitOrigin time.Duration
}

type waitKind int

const (
	forEffect waitKind = iota // time, a transition, a sound
	forClick
	forChoice // at [s], or the end of the scenario
	forTitle
)

// wait is what holds the scenario up.
type wait struct {
	kind waitKind
	// tag is the one that waits, if running it again would wait again.
	tag *tag
	// over, if set, ends the wait once it reports true. So does the deadline, unless it is zero.
	over     func() bool
	deadline time.Duration
	// cut, if set, lets a click end the wait, and brings what was waited for to its end.
	cut func() error
	// then, if set, runs when the wait has ended.
	then func() error
}

func (p *Player) wake() { p.alarm.Set(p.now()) }

// act is the way in for every event: it does something, lets the scenario go on, and shows the result.
func (p *Player) act(action func() error) error {
	err := p.stage.Settle()
	if err == nil && action != nil {
		err = action()
	}
	if err == nil {
		err = p.run()
	}
	if err == nil {
		err = p.show()
	}
	if err == nil || script.IsAbort(err) || !p.options.Lenient {
		return err
	}
	return p.showMistake(err)
}

func (p *Player) run() error {
	for range tagsPerTurn {
		if p.halted || p.screens.Open() {
			return nil
		}
		if goesOn, err := p.step(); !goesOn || err != nil {
			return err
		}
	}
	p.alarm.Set(p.now() + p.env.Loop.FrameInterval)
	return nil
}

// step does one thing, and reports whether there is more to do now.
func (p *Player) step() (bool, error) {
	if len(p.asked) > 0 {
		request := p.asked[0]
		p.asked = p.asked[1:]
		return true, request()
	}
	if p.waiting != nil {
		return p.checkWait()
	}
	if p.pending == nil {
		name, attributes, err := p.reader.Next()
		if err != nil {
			return false, err
		}
		p.pending = &tag{Name: name, Attributes: attributes}
	}
	if p.message().Unseen > 0 && !p.joinsText(p.pending) {
		return p.reveal()
	}
	t := p.pending
	p.pending = nil
	return true, p.perform(t)
}

func (p *Player) perform(t *tag) error {
	if t.Name == "" {
		return p.stop(t)
	}
	at := p.reader.Location()
	err := p.dispatch(t)
	if err == nil || script.IsAbort(err) {
		return err
	}
	return placed(at.Storage, at.Line, err)
}

// placed puts a line of the scenario before an error, unless it is a script's that has the same already.
func placed(file string, line int, err error) error {
	place := fmt.Sprintf("%s:%d:", file, line)
	if strings.HasPrefix(err.Error(), place) {
		return err
	}
	return fmt.Errorf("%s %w", place, err)
}

func (p *Player) dispatch(t *tag) error {
	known, ok := tags.Lookup(t.Name)
	handle := p.handlers[t.Name]
	switch {
	case ok && known.LeftOut != "":
		p.env.Log.Once("[%s] is passed over: %s.", t.Name, known.LeftOut)
		return nil
	case t.Name == "iscript" || t.Name == "endscript":
		return errors.New("[iscript] and [endscript] come as a pair, each alone on its line with no space around it")
	case handle == nil:
		return tags.Unknown(t.Name, maps.Keys(p.reader.Macros(nil)))
	}
	for _, attribute := range known.Attributes {
		if _, given := t.Attributes[attribute.Name]; attribute.Required && !given {
			return fmt.Errorf("[%s] needs the attribute %s", t.Name, attribute.Name)
		}
	}
	err := handle(t)
	if _, fromScript := errors.AsType[*script.Error](err); fromScript || script.IsAbort(err) {
		return err
	}
	if err = cmp.Or(t.err, err); err != nil {
		return fmt.Errorf("[%s]: %w", t.Name, err)
	}
	return nil
}

func (p *Player) checkWait() (bool, error) {
	w := p.waiting
	switch {
	case w.cut != nil && p.hurrying():
		return true, p.cutWait()
	case w.over != nil && w.over(), w.deadline != 0 && p.now() >= w.deadline:
		return true, p.endWait()
	case w.deadline != 0:
		p.alarm.Set(w.deadline)
	}
	return false, nil
}

func (p *Player) endWait() error {
	w := p.waiting
	if p.waiting = nil; w.then != nil {
		return w.then()
	}
	return nil
}

func (p *Player) cutWait() error {
	cut := p.waiting.cut
	return errors.Join(p.endWait(), cut())
}

func (p *Player) waitsFor(kind waitKind) bool { return p.waiting != nil && p.waiting.kind == kind }

// stable reports whether the story waits for the player.
func (p *Player) stable() bool { return p.waitsFor(forClick) || p.waitsFor(forChoice) }

// hurrying reports whether text appears at once, and waits are cut short.
func (p *Player) hurrying() bool {
	return p.rushing || p.skips() || p.options.Hurry || p.settingUp || p.seeking != nil
}

// leave drops whatever the scenario was waiting for, before it goes on somewhere else.
func (p *Player) leave() {
	if p.waitsFor(forClick) {
		p.message().Prompt = ""
	}
	p.waiting, p.pending, p.Said = nil, nil, ""
	p.wake()
}

// interrupt stops all that runs, before the whole state is replaced.
func (p *Player) interrupt() error {
	p.waiting, p.pending, p.rushing, p.halted = nil, nil, false, false
	p.skipping, p.auto, p.aside, p.seeking = false, false, nil, nil
	p.byKeys, p.finished, p.writtenLine = false, false, 0
	p.stage.HideMessages(false)
	return errors.Join(p.stage.Stop(), p.movies.stop(), p.screens.Close(), p.screens.DropNotice())
}

// show brings the window up to date.
func (p *Player) show() error {
	if p.halted {
		return nil
	}
	if p.WithBack {
		current := p.message()
		other := p.stage.State.Message(p.Current.On(1 - p.Current.Page))
		other.Items, other.Unseen, other.Links = current.Items, current.Unseen, current.Links
	}
	if err := p.stage.Sync(); err != nil {
		at := p.reader.Location()
		return placed(at.Storage, at.Line, err)
	}
	return errors.Join(p.showLit(), p.screens.ShowBar(p.barButtons()))
}
