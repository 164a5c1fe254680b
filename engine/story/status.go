package story

import (
	"image"

	"github.com/krkr/krkr/engine/story/stage"
)

// State is what a story is doing.
type State int

// The states.
const (
	// Busy needs only time: text is appearing, or an effect or a wait is running.
	Busy State = iota
	// Reading waits for a click. So does the title screen, for one on Start.
	Reading
	// Choosing waits for one of the Choices.
	Choosing
	// Ended has stopped with nothing to choose, or has gone back to its start.
	Ended
)

// Status says what a story waits for, to a program that plays it.
type Status struct {
	// Restarted says that the story ended by going back to its start, so that its last page is gone.
	Restarted bool

	State State
	// Point is where to click while Reading.
	Point image.Point
	// Choices are the links, buttons and map regions that can be clicked, and a [click] that is in force.
	Choices []Choice
	// Timed says that a [timeout] will go on if nothing is chosen.
	Timed bool
	// File, Line and Label are the place in the scenario.
	File  string
	Line  int
	Label string
}

// Choice is something to click.
type Choice struct {
	// Text is that of a link, the picture's name of a button, or the hint of a region.
	Text  string
	Point image.Point
	// File and Line are where it was written. Storage and Target are its attributes of those names.
	File            string
	Line            int
	Storage, Target string
}

// Status says what the story waits for. Call it between events, once the game has started.
func (p *Player) Status() Status {
	if p.reader == nil {
		return Status{}
	}
	at := p.reader.Location()
	if p.finished {
		at = p.ending
	}
	status := Status{File: at.Storage, Line: at.Line, Label: at.Label, Restarted: p.finished}
	switch {
	case p.finished || p.halted || p.atDeadEnd():
		status.State = Ended
	case p.screens.Open():
		status.State, status.Point = Reading, p.screens.First()
	case p.stage.MessagesHidden() || p.waitsFor(forClick):
		status.State, status.Point = Reading, p.freePoint()
	case p.waitsFor(forChoice) && p.stage.Transitions()+p.stage.Moves() == 0:
		if status.Choices, status.Timed = p.choices(), p.waiting.deadline != 0; len(status.Choices) > 0 {
			status.State = Choosing
		}
	}
	return status
}

// atDeadEnd reports whether the scenario has stopped with no way on.
func (p *Player) atDeadEnd() bool {
	return p.waitsFor(forChoice) && p.waiting.deadline == 0 && p.stage.Transitions() == 0 && len(p.asked) == 0 && !p.stage.MessagesHidden() &&
		len(p.stage.Targets()) == 0 && p.clickHook() == nil && len(p.Cues) == 0 && p.aside == nil
}

func (p *Player) choices() (choices []Choice) {
	add := func(link stage.Link, text string, at image.Point) {
		choices = append(choices, Choice{text, at, link.File, link.Line, link.Attributes["storage"], link.Attributes["target"]})
	}
	for _, target := range p.stage.Targets() {
		link := p.stage.Link(target)
		if at, ok := p.stage.PointOf(target); ok && link.Tag != "edit" && link.Tag != "checkbox" {
			add(link, p.stage.TextOf(target), at)
		}
	}
	if hook := p.clickHook(); hook != nil {
		add(*hook, "click", p.freePoint())
	}
	return choices
}

// freePoint returns a point that is on no link, if there is one.
func (p *Player) freePoint() image.Point {
	const step = 16
	for y := step; y < p.config.size.Y*3/4; y += step {
		for x := step; x < p.config.size.X; x += step {
			if at := image.Pt(x, y); p.stage.TargetAt(at).Number == 0 {
				return at
			}
		}
	}
	return image.Point{}
}
