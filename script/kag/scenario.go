// Package kag parses KAG scenarios.
//
// Scenario and ScanTag are the syntax alone, for tools that read a scenario without running it. Parser
// runs one, with its macros, conditions and calls, and Install gives it to scripts as KAGParser.
package kag

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxLines is the most lines that a scenario may have. A longer one has none, and a parser refuses it.
const MaxLines = 1 << 22

// Scenario is the text of one scenario, split into lines. It never changes, so goroutines may share it.
type Scenario struct {
	// Lines have lost their line ends and leading tabs.
	Lines []string
	// Labels are in the order of their lines.
	Labels []Label

	labelByName map[string]int
	labelError  error // reported on the first use of any label
	tooLong     bool
}

// Label is a line such as "*start|Opening".
type Label struct {
	// Name has its asterisk. A repeated or omitted name has ":2", ":3" and so on added.
	Name string
	Line int
}

// NewScenario splits text at CR, LF and CR LF, and finds its labels.
func NewScenario(text string) *Scenario {
	lineEnds := max(strings.Count(text, "\n"), strings.Count(text, "\r"))
	if lineEnds > MaxLines {
		return &Scenario{tooLong: true}
	}
	s := &Scenario{Lines: make([]string, 0, lineEnds+1), labelByName: map[string]int{}}
	for piece := range strings.Lines(text) {
		piece, ended := strings.CutSuffix(piece, "\n")
		piece, hadCR := strings.CutSuffix(piece, "\r")
		for {
			line, rest, more := strings.Cut(piece, "\r")
			if line = strings.TrimLeft(line, "\t"); line != "" || more || ended || hadCR {
				s.Lines = append(s.Lines, line)
			}
			if piece = rest; !more {
				break
			}
		}
	}
	s.findLabels()
	return s
}

func (s *Scenario) findLabels() {
	uses, previous := map[string]int{}, ""
	for i, line := range s.Lines {
		if len(line) < 2 || line[0] != '*' {
			continue
		}
		name, _, _ := strings.Cut(line, "|")
		if name == "*" {
			if name = previous; name == "" {
				s.labelError = fmt.Errorf("the first label, on line %d, has no name", i+1)
				continue
			}
		}
		previous = name
		if uses[name]++; uses[name] > 1 {
			name += ":" + strconv.Itoa(uses[name])
		}
		s.labelByName[name] = i
		s.Labels = append(s.Labels, Label{name, i})
	}
}

// FindLabel returns the line of the label with this name, which includes its asterisk.
func (s *Scenario) FindLabel(name string) (int, error) {
	line, ok := s.labelByName[name]
	if !ok {
		// Spaces at the end of a label cannot be seen, and a tag's target does not have them.
		if i := slices.IndexFunc(s.Labels, func(l Label) bool { return trimEnd(l.Name) == name }); i >= 0 {
			line, ok = s.Labels[i].Line, true
		}
	}
	if s.labelError == nil && !ok {
		return 0, fmt.Errorf("there is no label %s", name)
	}
	return line, s.labelError
}

func trimEnd(text string) string { return strings.TrimRight(text, " \t") }

// LabelBefore returns the last label above a line, or the zero Label.
func (s *Scenario) LabelBefore(line int) Label {
	after, _ := slices.BinarySearchFunc(s.Labels, line, func(l Label, line int) int { return l.Line - line })
	if after == 0 {
		return Label{}
	}
	return s.Labels[after-1]
}

// LineKind says how a line is read.
type LineKind uint8

// The kinds of line.
const (
	TextLine    LineKind = iota // characters and [tags]
	TagLine                     // @tag
	CommentLine                 // ;comment
	LabelLine                   // *label|page name
	ScriptLine                  // the [iscript] that opens a block of TJS
)

// KindOf classifies one of a Scenario's lines.
func KindOf(line string) LineKind {
	switch {
	case line == "":
		return TextLine
	case line[0] == ';':
		return CommentLine
	case line[0] == '*':
		return LabelLine
	case line == "[iscript]", line == `[iscript]\`, line == "@iscript":
		return ScriptLine
	case line[0] == '@':
		return TagLine
	}
	return TextLine
}

// Script returns the TJS that follows the ScriptLine at start, and the line that closes the block.
func (s *Scenario) Script(start int) (source string, end int, err error) {
	var text strings.Builder
	for end = start + 1; end < len(s.Lines); end++ {
		line := s.Lines[end]
		if tag := trimEnd(line); tag == "[endscript]" || tag == `[endscript]\` || tag == "@endscript" {
			return text.String(), end, nil
		}
		text.WriteString(line)
		text.WriteString("\r\n")
	}
	return "", end, errors.New("[iscript] has no [endscript] on a line of its own")
}
