package replay

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/krkr/krkr/engine/host"
)

// longestWait keeps a replay's clock far from overflowing.
const longestWait = 365 * 24 * time.Hour

// A Step is one line of a replay.
type Step struct {
	place string // file:line
	play  func(*player) error
}

// Parse reads the steps of a replay file. Errors start with its name and the line.
func Parse(name, text string) ([]Step, error) {
	var steps []Step
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		place := fmt.Sprintf("%s:%d", name, i+1)
		verb, rest := line, ""
		if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
			verb, rest = line[:end], strings.TrimSpace(line[end:])
		}
		play, err := parseStep(strings.ToLower(verb), rest)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
		steps = append(steps, Step{place, play})
	}
	return steps, nil
}

func parseStep(verb, rest string) (func(*player) error, error) {
	// # is text to type and a TJS operator, so these two run to the end of the line.
	if verb != "type" && verb != "eval" {
		rest = withoutComment(rest)
	}
	switch verb {
	case "wait":
		ms, err := strconv.ParseFloat(rest, 64)
		if inRange := ms >= 0 && ms <= float64(longestWait.Milliseconds()); err != nil || !inRange {
			return nil, fmt.Errorf("wait takes a number of milliseconds, not %q", rest)
		}
		return always(func(p *player) { p.wait(time.Duration(ms * float64(time.Millisecond))) }), nil
	case "move", "click", "rclick":
		return parseMouse(verb, rest)
	case "wheel":
		notches, err := strconv.ParseInt(rest, 10, 16)
		if err != nil {
			return nil, fmt.Errorf("wheel takes a number of notches, not %q", rest)
		}
		return always(func(p *player) { p.wheel(int(notches)) }), nil
	case "key":
		shortcut, ok := host.ParseShortcut(rest)
		if !ok {
			return nil, fmt.Errorf("%q is not a key; keys are named like Enter, Space, Escape, Up, F5, A or Shift+F11", rest)
		}
		return always(func(p *player) { p.key(shortcut) }), nil
	case "type":
		return always(func(p *player) { p.typeText(rest) }), nil
	case "shot":
		if !strings.EqualFold(filepath.Ext(rest), ".png") {
			return nil, fmt.Errorf("shot takes the name of a .png file, not %q", rest)
		}
		return func(p *player) error { return p.shot(rest) }, nil
	case "eval":
		if rest == "" {
			return nil, errors.New("eval takes an expression")
		}
		return func(p *player) error { return p.eval(rest) }, nil
	}
	return nil, fmt.Errorf("unknown step %q; the steps are wait, move, click, rclick, wheel, key, type, shot and eval", verb)
}

func parseMouse(verb, rest string) (func(*player) error, error) {
	var at image.Point
	if _, err := fmt.Sscanf(rest+"\n", "%d %d\n", &at.X, &at.Y); err != nil {
		return nil, fmt.Errorf("%s takes X and Y in whole pixels, not %q", verb, rest)
	}
	return always(func(p *player) {
		p.move(at)
		switch verb {
		case "click":
			p.click(host.LeftButton)
		case "rclick":
			p.click(host.RightButton)
		}
	}), nil
}

func withoutComment(text string) string {
	for _, mark := range []string{" #", "\t#"} {
		text, _, _ = strings.Cut(text, mark)
	}
	return strings.TrimSpace(text)
}

func always(play func(*player)) func(*player) error {
	return func(p *player) error {
		play(p)
		return nil
	}
}
