package story

import (
	"errors"
	"hash/fnv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/krkr/krkr/engine/story/stage"
)

// skipPace is how long each line shows while text is being skipped.
const skipPace = 30 * time.Millisecond

func (p *Player) waitTags() map[string]handler {
	return map[string]handler{
		"l":         func(t *tag) error { return p.waitForClick(t, stage.LinePrompt, nil) },
		"p":         func(t *tag) error { return p.waitForClick(t, stage.PagePrompt, p.endLogLine) },
		"waitclick": func(t *tag) error { return p.waitForClick(t, "", nil) },
		"s":         p.stop,
		"hidemessage": does(func(*tag) {
			p.stage.HideMessages(true)
			p.waiting = &wait{over: func() bool { return !p.stage.MessagesHidden() }}
		}),
		"resetwait": does(func(*tag) { p.waitOrigin = p.now() }),
		"wait": does(func(t *tag) {
			from := oneOf(t, "mode", p.now(), map[string]time.Duration{"normal": p.now(), "until": p.waitOrigin})
			p.waitUntil(from+t.duration("time"), t.flag("canskip", true))
		}),
		"wc": does(func(t *tag) {
			p.waitUntil(p.now()+time.Duration(t.within("time", 0, 0, 1<<20))*p.characterTime(), true)
		}),
		"waittrig": does(func(t *tag) {
			name := t.text("name")
			p.trigger = name
			p.waitWhile(t, false, func() bool { return p.trigger == name }, func() error { return p.exec(t.text("onskip")) })
		}),
		"wt": does(func(t *tag) {
			running := p.stage.Transitions()
			p.waitWhile(t, true, func() bool { return running > 0 && p.stage.Transitions() >= running }, p.stage.StopTransitions)
		}),
		"wm": does(func(t *tag) {
			running := p.stage.Moves()
			p.waitWhile(t, true, func() bool { return running > 0 && p.stage.Moves() >= running }, always(p.stage.StopMoves))
		}),
		"wq":             does(func(t *tag) { p.waitWhile(t, false, p.stage.Quaking, p.stage.StopQuake) }),
		"clickskip":      does(func(t *tag) { p.NoClickSkip = !t.flag("enabled", true) }),
		"nextskip":       does(func(t *tag) { p.NoSkip = !t.flag("enabled", true) }),
		"cancelskip":     does(func(*tag) { p.skipping, p.rushing = false, false }),
		"cancelautomode": does(func(*tag) { p.auto = false }),
	}
}

func always(act func()) func() error {
	return func() error {
		act()
		return nil
	}
}

func (p *Player) waitUntil(deadline time.Duration, canSkip bool) {
	if deadline <= p.now() {
		return
	}
	if p.waiting = (&wait{deadline: deadline}); p.mayCut(canSkip) {
		p.waiting.cut = always(func() {})
	}
}

// waitWhile waits for something to end. canSkip is the default of the tag's attribute.
func (p *Player) waitWhile(t *tag, canSkip bool, running func() bool, cut func() error) {
	if !running() {
		return
	}
	if p.waiting = (&wait{over: func() bool { return !running() }}); p.mayCut(t.flag("canskip", canSkip)) {
		p.waiting.cut = cut
	}
}

func (p *Player) mayCut(canSkip bool) bool {
	return canSkip && !p.NoClickSkip || p.settingUp || p.seeking != nil
}

// waitForClick waits at the end of a line. again is the tag to run after going back to this moment.
func (p *Player) waitForClick(again *tag, prompt stage.Prompt, then func()) error {
	p.message().Prompt, p.rushing = prompt, false
	if err := p.remember(again); err != nil {
		return err
	}
	key := p.saidKey()
	p.sendText()
	if !p.read[key] && p.Said != "" && !p.preferences.SkipUnread || prompt == "" {
		p.skipping = false
	}
	p.waiting = &wait{kind: forClick, then: always(func() {
		p.markRead(key)
		if p.message().Prompt = ""; then != nil {
			then()
		}
	})}
	if again != nil && p.message().Unseen == 0 {
		p.waiting.tag = again
	}
	if p.seeking != nil && !p.arrived() {
		return p.endWait()
	}
	p.resumeTimers()
	return nil
}

// saidKey stands for the text since the last click. It outlasts edits to other lines.
func (p *Player) saidKey() uint64 {
	at, sum := p.reader.Location(), fnv.New64a()
	_, _ = sum.Write([]byte(at.Storage + "\n" + at.Label + "\n" + p.Said)) // a hash never fails
	return sum.Sum64()
}

func (p *Player) markRead(key uint64) {
	if p.Said != "" && p.seeking == nil {
		p.read[key] = true
	}
	p.Said = ""
	p.writeProfileSoon()
}

// resumeTimers starts the clock of a wait that ends by itself: in auto mode, while skipping, or at a [timeout].
func (p *Player) resumeTimers() {
	p.wake()
	if !p.stable() {
		return
	}
	w := p.waiting
	switch timeout := p.hook(func(m *stage.Message) *stage.Link { return m.OnTimeout }); {
	case w.kind == forChoice && timeout != nil:
		w.deadline = p.now() + max((&tag{Attributes: timeout.Attributes}).duration("time"), 1)
		w.then = func() error { return p.followHook(*timeout) }
	case w.kind == forChoice:
	case p.skips():
		w.deadline, w.over = p.now()+skipPace, nil
	case p.auto && p.deck.Speaking():
		w.deadline, w.over = 0, func() bool {
			if !p.deck.Speaking() {
				w.deadline, w.over = p.now()+p.preferences.ReadingTime(0), nil
			}
			return false
		}
	case p.auto:
		w.deadline, w.over = p.now()+p.preferences.ReadingTime(utf8.RuneCountInString(p.Said)), nil
	default:
		w.deadline, w.over = 0, nil
	}
}

// stop is [s], and the end of the scenario.
func (p *Player) stop(t *tag) error {
	p.rushing, p.skipping, p.seeking = false, false, nil
	err := p.remember(t)
	p.waiting = &wait{kind: forChoice, tag: t}
	p.resumeTimers()
	if err := errors.Join(err, p.stage.Sync()); err != nil {
		return err
	}
	p.sendText()
	var choices []string
	for _, target := range p.stage.Targets() {
		choices = append(choices, p.stage.TextOf(target))
	}
	if len(choices) > 0 {
		p.env.TextOut.Choices(choices)
	}
	return nil
}

// sendText hands what has been said to screen readers and the like.
func (p *Player) sendText() {
	if said := strings.TrimSpace(p.Said); said != "" && p.seeking == nil {
		p.env.TextOut.Line("", said)
	}
}
