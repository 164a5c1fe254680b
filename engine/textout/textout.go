// Package textout sends a game's dialogue and choices out of its window, for screen readers,
// dictionary tools and speech programs.
package textout

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/krkr/krkr/engine/logbook"
)

// Target is somewhere that text can go.
type Target string

// The targets.
const (
	Stdout    Target = "stdout"
	Clipboard Target = "clipboard"
	Speech    Target = "speech"
)

// ParseTargets reads the names of targets. One that is named twice counts once.
func ParseTargets(names []string) (targets []Target, err error) {
	for _, name := range names {
		target := Target(name)
		if target != Stdout && target != Clipboard && target != Speech {
			return nil, fmt.Errorf("--text-out is %q, but must be stdout, clipboard or speech", name)
		}
		if !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	return targets, nil
}

// Options say where text goes. The zero value sends it nowhere.
type Options struct {
	Targets []Target
	// Stdout takes the text of that target.
	Stdout io.Writer
}

// Surroundings are the parts of the running game that text needs on its way.
type Surroundings struct {
	Log          *logbook.Log
	SetClipboard func(text string)
	// Patient makes the game wait for each passage to be spoken, as one on a virtual clock must.
	Patient bool
}

// Out takes one game's text, on the game's goroutine. A nil one drops it.
type Out struct {
	stdout       io.Writer
	setClipboard func(string)
	narrator     *narrator
}

// Open returns nil if the options name no target.
func Open(options Options, game Surroundings) (*Out, error) {
	if len(options.Targets) == 0 {
		return nil, nil
	}
	o := new(Out)
	if slices.Contains(options.Targets, Stdout) {
		o.stdout = options.Stdout
	}
	if slices.Contains(options.Targets, Clipboard) {
		o.setClipboard = game.SetClipboard
	}
	if slices.Contains(options.Targets, Speech) {
		program, err := findSpeechProgram()
		if err != nil {
			return nil, err
		}
		o.narrator = newNarrator(program, game.Log, game.Patient)
	}
	return o, nil
}

// Close ends any speech.
func (o *Out) Close() {
	if o != nil && o.narrator != nil {
		o.narrator.close()
	}
}

// Line sends a finished piece of dialogue, which may have several rows. The speaker may be "".
func (o *Out) Line(speaker, text string) {
	if speaker != "" && strings.TrimSpace(text) != "" {
		text = speaker + ": " + strings.TrimSpace(text)
	}
	o.send(text, nil)
}

// Choices sends what the player is to choose from.
func (o *Out) Choices(choices []string) { o.send("", choices) }

func (o *Out) send(dialogue string, choices []string) {
	if o == nil {
		return
	}
	var rows []string
	for row := range strings.Lines(dialogue) {
		if row = strings.TrimSpace(row); row != "" {
			rows = append(rows, row)
		}
	}
	hasDialogue := len(rows) > 0
	for i, choice := range choices {
		rows = append(rows, fmt.Sprintf("%d. %s", i+1, strings.Join(strings.Fields(choice), " ")))
	}
	if len(rows) == 0 {
		return
	}
	text := logbook.Printable(strings.Join(rows, "\n"))
	if o.stdout != nil {
		_, _ = fmt.Fprintln(o.stdout, text) // a game goes on when nobody reads its text
	}
	if o.setClipboard != nil {
		o.setClipboard(text)
	}
	if o.narrator != nil {
		// Choices wait for the question that leads to them.
		o.narrator.say(text, hasDialogue)
	}
}
