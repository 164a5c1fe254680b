package shell_test

import (
	"image"
	"io"
	"reflect"
	"testing"

	"github.com/krkr/krkr/engine/desktop/shell"
	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/logbook"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
)

// player works a shell, and stands in for the game behind it.
type player struct {
	*shell.Shell
	clipboard host.Headless
	t         testing.TB
	events    []host.Event
	evaluated []string
	answers   []host.Answer
}

// mainWindow is 400 by 300.
func mainWindow() host.Window {
	return host.Window{ID: 1, Bounds: image.Rect(0, 0, 400, 300), Zoom: host.Ratio{Numer: 1, Denom: 1}, Border: host.BorderSingle}
}

func newPlayer(t testing.TB, windows ...host.Window) *player {
	kernels, err := pixel.Detect()
	if err != nil {
		t.Fatal(err)
	}
	p := &player{t: t}
	kit := &widget.Kit{
		Fonts: text.NewLibrary(func() []string { return nil }), Painter: pixel.NewPainter(kernels, pixel.NewPool(1)), Clipboard: &p.clipboard,
	}
	p.Shell = shell.New(kit, p, logbook.New(io.Discard))
	p.Resize(image.Pt(800, 600), 1)
	p.Show(host.Scene{Windows: windows})
	return p
}

func (p *player) Send(event host.Event) { p.events = append(p.events, event) }

func (p *player) Eval(expression string, reply func(string, error)) {
	p.evaluated = append(p.evaluated, expression)
	reply("", nil)
}

func (p *player) ask(question host.Dialog) {
	p.Ask(question, func(answer host.Answer) { p.answers = append(p.answers, answer) })
}

func (p *player) click(x, y int) {
	p.Handle(widget.Input{Kind: widget.Press, At: image.Pt(x, y)})
	p.Handle(widget.Input{Kind: widget.Release, At: image.Pt(x, y)})
}

// act presses each key that a word names, and types every other word.
func (p *player) act(words ...string) {
	for _, word := range words {
		if keys, ok := host.ParseShortcut(word); ok {
			p.Handle(widget.Input{Kind: widget.KeyPress, Key: keys.Key, Modifiers: keys.Modifiers})
			p.Handle(widget.Input{Kind: widget.KeyRelease, Key: keys.Key})
		} else {
			p.Handle(widget.Input{Kind: widget.Type, Text: word})
		}
	}
}

// expect checks what the game has been sent since the last time.
func (p *player) expect(want ...host.Event) {
	p.t.Helper()
	if !reflect.DeepEqual(p.events, want) {
		p.t.Errorf("the game got %#v, want %#v", p.events, want)
	}
	p.events = nil
}

func (p *player) expectAnswers(want ...host.Answer) {
	p.t.Helper()
	if !reflect.DeepEqual(p.answers, want) {
		p.t.Errorf("the answers are %+v, want %+v", p.answers, want)
	}
	p.answers = nil
}
