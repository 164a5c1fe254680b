package story

import (
	"errors"
	"slices"

	"github.com/krkr/krkr/engine/story/menu"
)

// replayedLines is how many lines back an edit still shows after a reload.
const replayedLines = 50

// seek is the wait that the story runs back to after an edit.
type seek struct {
	file string
	line int
	// earlier counts the waits before it on its line, and patience those left before giving up.
	earlier, patience int
}

// place is where the story was when its files changed.
type place struct {
	moments []*moment
	lines   []menu.Line
	logged  int
}

// setUp runs first.ks up to its first text or wait for the player, for the macros and variables that it defines.
func (p *Player) setUp() error {
	if err := p.begin(); err != nil {
		return err
	}
	p.settingUp = true
	defer func() { p.settingUp, p.waiting, p.pending = false, nil, nil }()
	for range 50 * tagsPerTurn {
		if p.waiting != nil && p.waiting.cut != nil {
			if err := p.cutWait(); err != nil {
				return err
			}
		}
		name, attributes, err := p.reader.Next()
		if err != nil || slices.Contains([]string{"", "ch", "l", "p", "s", "waitclick", "link", "button", "input", "close", "load"}, name) {
			return err
		}
		if err := p.perform(&tag{Name: name, Attributes: attributes}); err != nil {
			return err
		}
	}
	return errors.New("first.ks goes on without ever waiting for the player")
}

// Reload takes in edits to the scenario and its art, and comes back to the line on show.
func (p *Player) Reload() error {
	return p.act(func() error {
		p.env.Storage.ClearCaches()
		p.env.Images.ClearCache()
		p.stage.Forget()
		if p.waitsFor(forTitle) {
			return p.restart()
		}
		// After a reload that failed, the place to come back to is still the one before it.
		if p.before == nil || !p.halted {
			p.before = &place{slices.Clone(p.moments), slices.Clone(p.lines), p.Logged}
		}
		if err := p.replay(p.before); err != nil {
			return err
		}
		for p.seeking != nil {
			if goesOn, err := p.step(); err != nil {
				return err
			} else if !goesOn {
				p.seeking = nil
			}
		}
		if err := p.show(); err != nil {
			return err
		}
		p.before = nil
		return nil
	})
}

// replay goes back some lines, and starts to run forward again in the scenario as it is now.
func (p *Player) replay(from *place) error {
	moments := from.moments
	if len(moments) == 0 {
		return p.beginAsAsked()
	}
	last := len(moments) - 1
	at := moments[last].Mark.At
	scenario, err := p.reader.Scenario(at.Storage)
	if err != nil {
		return err
	}
	line, _, err := scenario.Find(at.Anchor)
	if err != nil {
		return p.beginAsAsked()
	}
	target := &seek{file: at.Storage, line: line + 1, patience: 4 * replayedLines}
	// The replay starts after the latest wait from which the story did not simply read on down this file.
	start := last - 1
	for ; start >= 0 && last-start < replayedLines; start-- {
		m := moments[start]
		if m.chosen != nil || m.Mark.At.Storage != at.Storage || m.line > moments[start+1].line || m.Tag == nil || m.Tag.Name == "s" {
			break
		}
		if m.line == moments[last].line {
			target.earlier++
		}
	}
	if start < 0 && moments[0].tf != nil && len(moments) < rollbackLength {
		err := p.beginAsAsked()
		p.seeking = target
		return err
	}
	start = max(start, 0)
	anchor := p.anchor
	if err := p.setUp(); err != nil {
		return err
	}
	fresh := p.reader.Macros(nil)
	p.reader.DefineMacros(moments[last].macros)
	p.reader.DefineMacros(fresh)
	p.moments, p.lines, p.Logged, p.anchor = moments, from.lines, from.logged, anchor
	chosen := moments[start].chosen
	if err := p.revisit(start); err != nil || start == last {
		return err
	}
	for p.waiting == nil {
		if _, err := p.step(); err != nil {
			return err
		}
	}
	if p.seeking = target; chosen != nil {
		p.lockLinks(true)
		return p.follow(*chosen, "", "exp")
	}
	if p.waitsFor(forClick) {
		return p.endWait()
	}
	return nil
}

// arrived reports whether the wait that is beginning is the one sought, and if so ends the search.
func (p *Player) arrived() bool {
	at, s := p.reader.Location(), p.seeking
	if at.Storage == s.file && at.Line == s.line {
		s.earlier--
	}
	if s.patience--; s.patience < 0 || s.earlier < 0 || at.Storage == s.file && at.Line > s.line {
		p.seeking = nil
	}
	return p.seeking == nil
}

// showMistake halts the story on a screen that says what is wrong, until the next reload.
func (p *Player) showMistake(mistake error) error {
	p.env.Log.Print(mistake.Error())
	p.halted, p.seeking, p.asked = true, nil, nil
	if err := p.screens.Close(); err != nil {
		return err
	}
	const advice = "\n \nSave the file again to go on."
	return p.screens.Tell("There is a mistake in the story", mistake.Error()+advice, func() error {
		p.env.Loop.Send(p.Reload)
		return nil
	})
}
