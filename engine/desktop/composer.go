package desktop

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/krkr/krkr/engine/desktop/shell"
)

// composer reads typed text, through the system's input method wherever there is a caret.
type composer struct {
	method      textinput.Composer
	composition string
	// broken is set when the input method fails; plain typing goes on without it.
	broken bool
}

// read returns the text typed since the last call, and whether the input method took the keys for itself.
func (c *composer) read(from *shell.Shell) (typed string, composing bool) {
	caret, wanted := from.Caret()
	was, plain := c.composition, string(ebiten.AppendInputChars(nil))
	if wanted && !c.broken {
		c.method.OnNewSession = func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: caret} }
		c.method.OnComposition = func(composition *textinput.Composition) { c.composition = composition.Text() }
		c.method.OnCommit = func(commit *textinput.Commit) {
			// A line break comes as the Enter key too.
			typed += strings.TrimRight(commit.Text(), "\r\n")
		}
		_, err := c.method.Update()
		c.broken = err != nil
		startInputMethod()
	} else {
		c.method.Cancel()
		c.composition, typed = "", plain
	}
	if c.composition != was {
		from.SetComposition(c.composition)
	}
	return typed, was != "" || c.composition != ""
}
