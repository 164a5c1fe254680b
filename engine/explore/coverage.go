package explore

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/krkr/krkr/engine/check"
	"github.com/krkr/krkr/script/kag"
)

// Count is a number of lines that do something: text and tags, but not comments, labels or a lone [endif].
type Count struct{ Reached, All int }

// String spells the count with its percentage, which is rounded down.
func (c Count) String() string {
	return fmt.Sprintf("%d of %d lines (%d%%)", c.Reached, c.All, 100*max(c.Reached, 1-c.All)/max(c.All, 1))
}

// Coverage says which lines of a scenario were played.
type Coverage struct {
	check.Scenario
	Count
	states []lineState
}

type lineState uint8

const (
	inert lineState = iota
	missed
	reached
)

// A branch's own tags are read while their condition is false, so they would seem never to be reached.
var onlyBranchTag = regexp.MustCompile(`(?i)^(@(else|elsif|endif|endignore)\b.*|(\[(else|elsif|endif|endignore)\b[^\]]*\])+)$`)

func newCoverage(s check.Scenario) *Coverage {
	c := &Coverage{Scenario: s, states: make([]lineState, len(s.Lines))}
	for i := 0; i < len(s.Lines); i++ {
		kind, text := kag.KindOf(s.Lines[i]), strings.Trim(s.Lines[i], ` \`)
		if kind == kag.CommentLine || kind == kag.LabelLine || text == "" || onlyBranchTag.MatchString(text) {
			continue
		}
		c.states[i] = missed
		c.All++
		if kind == kag.ScriptLine {
			_, i, _ = s.Script(i) // one that has no end takes the rest
		}
	}
	return c
}

func (c *Coverage) reach(line int) {
	if line < len(c.states) && c.states[line] == missed {
		c.states[line] = reached
		c.Reached++
	}
}

func (c *Coverage) place(line int) Place { return Place{c.File, line, c.LabelBefore(line).Name} }

// Gap is a run of lines that no route reached, counted from 1.
type Gap struct {
	First, Last int
	Label, Text string
}

// Gaps lists what was missed.
func (c *Coverage) Gaps() (gaps []Gap) {
	inGap := false
	for i, state := range c.states {
		switch {
		case state == reached:
			inGap = false
		case state == missed && inGap:
			gaps[len(gaps)-1].Last = i + 1
		case state == missed:
			gaps, inGap = append(gaps, Gap{i + 1, i + 1, c.LabelBefore(i).Name, c.Lines[i]}), true
		}
	}
	return gaps
}
