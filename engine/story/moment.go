package story

import (
	"cmp"
	"errors"
	"slices"

	"github.com/krkr/krkr/engine/story/menu"
	"github.com/krkr/krkr/engine/story/sounds"
	"github.com/krkr/krkr/engine/story/stage"
	"github.com/krkr/krkr/script/kag"
)

const (
	rollbackLength = 500
	backlogLength  = 2000
	// playersDelay leaves the speed of text to the player's setting.
	playersDelay = -1
)

// flow is what tags have set, but for layers, sounds and variables. Its maps are replaced, never changed.
type flow struct {
	Title   title  `json:"title,omitzero"`
	Chapter string `json:"chapter,omitempty"`

	Current  stage.Ref `json:"current"`
	WithBack bool      `json:"withBack,omitempty"`
	// Delay is in milliseconds for each character, and while Pausing, Pauses add so many times that after some.
	Delay   int            `json:"delay"`
	NoWait  bool           `json:"noWait,omitempty"`
	Pausing bool           `json:"pausing,omitempty"`
	Pauses  map[string]int `json:"pauses,omitempty"`

	// Said is the text since the last click, and WrittenFrom the line of the scenario that the latest came from.
	Said        string `json:"said,omitempty"`
	WrittenFrom string `json:"writtenFrom,omitempty"`
	// Line is the backlog's unfinished line, Logged counts the finished ones, and Action is that of [hact].
	Line   menu.Line `json:"line,omitzero"`
	Logged int       `json:"logged,omitempty"`
	Action string    `json:"action,omitempty"`

	NoLog       bool `json:"noLog,omitempty"`
	NoBacklog   bool `json:"noBacklog,omitempty"`
	NoClickSkip bool `json:"noClickSkip,omitempty"`
	NoSkip      bool `json:"noSkip,omitempty"`
	// NoStore is that of [store]. NoSave and NoLoad, of [disablestore], last until a label that has a caption.
	NoStore bool `json:"noStore,omitempty"`
	NoSave  bool `json:"noSave,omitempty"`
	NoLoad  bool `json:"noLoad,omitempty"`

	RightClick rightClick `json:"rightClick,omitzero"`
	// Cues are what happens at the labels of the music.
	Cues map[string]stage.Link `json:"cues,omitempty"`
}

type rightClick struct {
	Disabled bool       `json:"disabled,omitempty"`
	Call     bool       `json:"call,omitempty"`
	Jump     bool       `json:"jump,omitempty"`
	To       stage.Link `json:"to,omitzero"`
}

func newFlow() flow { return flow{Current: stage.Ref{Kind: stage.MessageLayer}, Delay: playersDelay} }

// moment is all that it takes to go on from a point of the story.
type moment struct {
	Mark kag.Mark `json:"mark"`
	// Tag, if set, runs before the scenario is read on.
	Tag    *tag         `json:"tag,omitempty"`
	Flow   flow         `json:"flow"`
	Layers stage.State  `json:"layers"`
	Sounds sounds.State `json:"sounds,omitempty"`
	F      []byte       `json:"f"`

	// These are not saved.
	tf     []byte
	macros map[string]string
	line   int
	// chosen is the link by which the story went on, if it was one.
	chosen *stage.Link
}

// timeline is the past of the game being played.
type timeline struct {
	// moments are the waits so far, the present or latest one last.
	moments []*moment
	lines   []menu.Line
	// anchor is that of [startanchor].
	anchor *moment
	scenes map[int]scene
	// aside is set while the routine of a right click runs, which is no part of the story.
	aside *aside
	// seeking is set while the story runs back to where it was before an edit.
	seeking *seek
}

type aside struct{ callDepth int }

func (p *Player) latest() *moment {
	if len(p.moments) == 0 {
		return nil
	}
	return p.moments[len(p.moments)-1]
}

func (p *Player) capture(again *tag) (*moment, error) {
	m := &moment{Tag: again, Flow: p.flow, Layers: p.stage.AtRest(), Sounds: p.deck.State(), line: p.reader.Location().Line}
	if latest := p.latest(); latest != nil {
		m.macros = latest.macros
	}
	m.macros = p.reader.Macros(m.macros)
	var errs [3]error
	m.Mark, errs[0] = p.reader.Mark()
	m.F, errs[1] = encode(p.f)
	m.tf, errs[2] = encode(p.tf)
	if latest := p.latest(); latest != nil {
		m.F, m.tf = shared(latest.F, m.F), shared(latest.tf, m.tf)
	}
	return m, errors.Join(errs[:]...)
}

// shared keeps one copy of variables that have not changed.
func shared(before, now []byte) []byte {
	if slices.Equal(before, now) {
		return before
	}
	return now
}

// remember adds the present to the moments.
func (p *Player) remember(again *tag) error {
	if p.aside != nil {
		if p.reader.CallDepth() <= p.aside.callDepth {
			p.aside, p.moments = nil, p.moments[:max(len(p.moments)-1, 0)]
		} else {
			return nil
		}
	}
	m, err := p.capture(again)
	if err == nil {
		p.moments = append(p.moments[max(len(p.moments)+1-rollbackLength, 0):], m)
	}
	return err
}

func (p *Player) noteChoice(link stage.Link) {
	if m := p.latest(); m != nil && p.aside == nil && leads(link) {
		m.chosen = &link
	}
}

var errDamaged = errors.New("the save is damaged")

// check reports a moment that could not have been captured.
func (m *moment) check() error {
	if m == nil {
		return errDamaged
	}
	if err := m.Layers.Check(); err != nil {
		return err
	}
	if m.Flow.Current.Kind != stage.MessageLayer || !m.Layers.Has(m.Flow.Current) {
		return errDamaged
	}
	return nil
}

// restore goes to a moment. If its place in the scenario or one of its pictures has gone, nothing changes.
func (p *Player) restore(m *moment) error {
	f, fErr := p.decode(m.F)
	tf, tfErr := p.decode(m.tf)
	if err := cmp.Or(fErr, tfErr); err != nil {
		return err
	}
	if err := p.stage.Try(m.Layers); err != nil {
		return err
	}
	if err := p.reader.Resume(m.Mark); err != nil {
		return err
	}
	err := p.interrupt()
	if refill(p.f, f); m.tf != nil {
		refill(p.tf, tf)
	}
	p.lines = p.linesAt(m)
	p.flow, p.stage.State = m.Flow, m.Layers.Clone()
	if m.Tag != nil {
		p.pending = &tag{Name: m.Tag.Name, Attributes: m.Tag.Attributes}
	}
	// A missing sound is no reason to lose the place.
	if soundErr := p.deck.Restore(m.Sounds); soundErr != nil {
		p.env.Log.Print(soundErr.Error())
	}
	return errors.Join(err, p.showTitleName())
}

// linesAt returns the backlog as it was at an earlier moment.
func (p *Player) linesAt(m *moment) []menu.Line {
	return slices.Clip(p.lines[:min(max(len(p.lines)-(p.Logged-m.Flow.Logged), 0), len(p.lines))])
}

// revisit goes to one of the moments, which its wait then adds again.
func (p *Player) revisit(index int) error {
	moments := p.moments
	if err := p.restore(moments[index]); err != nil {
		return err
	}
	p.moments = slices.Clip(moments[:index])
	return nil
}

// rollBack goes to the line before the one on show.
func (p *Player) rollBack() error {
	index := len(p.moments) - 1
	if p.stable() {
		index--
	}
	if index < 0 || p.aside != nil {
		return nil
	}
	return p.tell("The story cannot go back any further", p.revisit(index))
}
