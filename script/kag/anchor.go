package kag

import (
	"errors"
	"hash/crc32"
	"strings"
)

const (
	// anchorReach is how many neighbours on each side an Anchor remembers.
	anchorReach = 4
	// anchorSearch is how many lines away they may be.
	anchorSearch = 64
)

// Anchor describes a line well enough to find it in an edited scenario.
type Anchor struct {
	Label string `json:"label,omitempty"`
	// Offset counts lines from the label, or from the top without one.
	Offset int    `json:"offset"`
	Text   string `json:"text"`
	// Above and Below are checksums of the nearest lines that are neither blank nor comments, nearest first.
	Above []uint32 `json:"above,omitempty"`
	Below []uint32 `json:"below,omitempty"`
}

func (s *Scenario) line(i int) string {
	if i < 0 || i >= len(s.Lines) {
		return ""
	}
	return s.Lines[i]
}

func isFiller(line string) bool { return strings.TrimSpace(line) == "" || KindOf(line) == CommentLine }

func (s *Scenario) neighbours(line, step int) (sums []uint32) {
	for i := 1; i <= anchorSearch && len(sums) < anchorReach; i++ {
		if text := s.line(line + i*step); !isFiller(text) {
			sums = append(sums, crc32.ChecksumIEEE([]byte(text)))
		}
	}
	return sums
}

// Anchor describes a line.
func (s *Scenario) Anchor(line int) Anchor {
	label := s.LabelBefore(line + 1)
	return Anchor{label.Name, line - label.Line, s.line(line), s.neighbours(line, -1), s.neighbours(line, 1)}
}

// likeness weighs the neighbours that two lines share on one side. Near ones, and those at the same distance, count most.
func likeness(then, now []uint32) (score int) {
	for i, sum := range then {
		best := 0
		for j, other := range now {
			if sum == other {
				best = max(best, 2*anchorReach-max(i, j)-max(i-j, j-i))
			}
		}
		score += best
	}
	return score
}

// Find returns the line that an anchor describes, or what that line has been reworded to. If the line is gone,
// exact is false and line is the first that came after it, or failing that its label.
func (s *Scenario) Find(a Anchor) (line int, exact bool, err error) {
	labelLine, hasLabel := s.labelByName[a.Label]
	hasLabel = hasLabel || a.Label == ""
	expected := labelLine + a.Offset
	if now := s.Anchor(expected); hasLabel && now.Label == a.Label && now.Text == a.Text && expected >= 0 && expected <= len(s.Lines) &&
		likeness(a.Above, now.Above) == likeness(a.Above, a.Above) && likeness(a.Below, now.Below) == likeness(a.Below, a.Below) {
		return expected, true, nil
	}
	// Text counts for more than any neighbours unless it is as common as "@p", and so does being under the label.
	const telling = 4 * anchorReach * anchorReach
	copies := 0
	for _, text := range s.Lines {
		if text == a.Text {
			copies++
		}
	}
	best, bestScore := -1, 0
	for i, text := range s.Lines {
		if isFiller(text) && text != a.Text {
			continue
		}
		now := s.Anchor(i)
		score := likeness(a.Above, now.Above) + likeness(a.Below, now.Below)
		underLabel := hasLabel && now.Label == a.Label
		switch {
		case text == a.Text && (underLabel || !hasLabel || score > 0):
			score += 1 + telling/copies
		case score < anchorReach || hasLabel && !underLabel && !a.precedes(text):
			continue
		}
		if underLabel {
			score += anchorReach
		}
		if score > bestScore || score == bestScore && distance(i, expected) < distance(best, expected) {
			best, bestScore = i, score
		}
	}
	switch {
	case best >= 0:
		line, exact = s.settle(a, best)
		return line, exact, nil
	case hasLabel:
		return labelLine, false, nil
	}
	return 0, false, errors.New("neither the line nor its label " + a.Label + " is there any more")
}

// settle tells a line that was reworded from a neighbour of one that was deleted.
func (s *Scenario) settle(a Anchor, found int) (line int, exact bool) {
	text := s.Lines[found]
	switch {
	case text == a.Text:
		return found, true
	case a.precedes(text), KindOf(text) == ScriptLine:
		return found, false
	case len(a.Above) > 0 && a.Above[0] == crc32.ChecksumIEEE([]byte(text)):
		return found + 1, false
	}
	return found, true
}

// precedes reports whether text is the line that came after the anchor's.
func (a Anchor) precedes(text string) bool {
	return len(a.Below) > 0 && a.Below[0] == crc32.ChecksumIEEE([]byte(text))
}

func distance(a, b int) int { return max(a-b, b-a) }
