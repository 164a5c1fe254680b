package shell_test

import (
	"image"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

func clickAt(window host.ID, x, y int) []host.Event {
	return []host.Event{host.MouseDown{Window: window, At: image.Pt(x, y)}, host.MouseUp{Window: window, At: image.Pt(x, y)}}
}

func windowWithMenu() host.Window {
	window := mainWindow()
	window.Menu = []host.MenuItem{
		{ID: 10, Caption: "&File", Enabled: true, Children: []host.MenuItem{
			{ID: 11, Caption: "&Load"}, {ID: 12, Caption: "-", Enabled: true}, {ID: 13, Caption: "&Save", Enabled: true},
		}},
		{ID: 20, Caption: "&Text", Enabled: true, Children: []host.MenuItem{
			{ID: 21, Caption: "Speed", Enabled: true, Children: []host.MenuItem{{ID: 22, Caption: "Fast", Enabled: true}}},
		}},
	}
	return window
}

func modalWindow() host.Window {
	window := mainWindow()
	window.ID, window.Bounds, window.Modal = 2, image.Rect(100, 100, 300, 200), true
	return window
}

func TestClicksLandOnTheGamesPixelsBetweenTheBars(t *testing.T) {
	p := newPlayer(t, mainWindow())
	p.Resize(image.Pt(1000, 600), 1)
	p.click(99, 300)
	p.click(900, 300)
	p.expect()
	p.click(100, 0)
	p.click(899, 599)
	p.expect(slices.Concat(clickAt(1, 0, 0), clickAt(1, 399, 299))...)
}

func TestAPointerThatTheGameMovesIsOnThatPixel(t *testing.T) {
	p := newPlayer(t, windowWithMenu())
	for _, screen := range []image.Point{{400, 328}, {533, 999}, {1001, 617}, {3840, 2160}} {
		p.Resize(screen, 1)
		for x := range 400 {
			at, _ := p.ToScreen(1, image.Pt(x, x*3/4))
			p.click(at.X, at.Y)
			if p.expect(clickAt(1, x, x*3/4)...); t.Failed() {
				t.Fatalf("on a screen of %v", screen)
			}
		}
	}
}

func TestModalWindowShutsOutTheFirst(t *testing.T) {
	p := newPlayer(t, mainWindow(), modalWindow())
	p.click(10, 10)
	p.click(220, 220)
	p.RequestClose()
	p.expect(append(clickAt(2, 10, 10), host.CloseRequest{ID: 2})...)
}

func TestMenuBar(t *testing.T) {
	p := newPlayer(t, windowWithMenu())
	for _, keys := range [][]string{{"F10", "Enter"}, {"Alt+F", "L", "S"}, {"F10", "PadDown", "Pad1"}} {
		p.act(keys...)
		p.expect(host.MenuClick{Item: 13})
	}
	p.act("F10", "Right", "Right", "Enter")
	p.expect(host.MenuClick{Item: 22})

	p.click(15, 10)
	p.click(40, 45) // a disabled item
	p.click(40, 85)
	p.expect(host.MenuClick{Item: 13})
	p.click(15, 10)
	p.click(400, 400) // only closes the menu
	p.act("Space")
	p.expect(host.KeyDown{Key: host.KeySpace}, host.KeyUp{Key: host.KeySpace})
}

func TestAltEnterIsFullScreenUnlessTheGameUsesIt(t *testing.T) {
	window := windowWithMenu()
	p := newPlayer(t, window)
	p.act("Alt+Enter")
	p.expect(host.FullScreen{On: true})
	window.Menu[0].Children[2].Shortcut = host.Shortcut{Key: host.KeyEnter, Modifiers: host.Alt}
	p.Show(host.Scene{Windows: []host.Window{window}})
	p.act("Alt+Enter")
	p.expect(host.KeyDown{Key: host.KeyEnter}, host.KeyUp{Key: host.KeyEnter})
}

func TestConsoleTakesTypingButNotHotKeys(t *testing.T) {
	p := newPlayer(t)
	p.Show(host.Scene{Windows: []host.Window{mainWindow()}, Console: true})
	p.act("1 + 1", "Enter", "Up", " + 2", "Enter", "Shift+F4", "Escape")
	if want := []string{"1 + 1", "1 + 1 + 2"}; !slices.Equal(p.evaluated, want) {
		t.Errorf("evaluated %q, want %q", p.evaluated, want)
	}
	p.expect(host.KeyDown{Key: host.FunctionKey(4)}, host.KeyUp{Key: host.FunctionKey(4)}, host.ConsoleClose{})
}

func TestHintShowsAfterAWhileAndGoesOnAClick(t *testing.T) {
	window := mainWindow()
	window.Hint = "Quit"
	p := newPlayer(t, window)
	var shown []int
	look := func(now time.Duration) {
		p.Tick(now)
		shown = append(shown, len(p.AppendSprites(nil))-1)
	}
	p.Handle(widget.Input{Kind: widget.Move, At: image.Pt(5, 5)})
	look(0)
	look(time.Second)
	p.click(5, 5)
	look(2 * time.Second)
	if want := []int{0, 1, 0}; !slices.Equal(shown, want) {
		t.Errorf("hints shown: %v, want %v", shown, want)
	}
}

// Whatever the player does, at any size, closing the window leaves every question answered exactly once.
func TestEveryQuestionIsAnsweredOnce(t *testing.T) {
	words := []string{"Enter", "Esc", "Tab", "Up", "Down", "Left", "Right", "Home", "End", "PgDn", "Del", "BkSp", "F10", "Ctrl+A", "Ctrl+V", "Ctrl+X", "あ b"}
	folder := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		p, asked := newPlayer(t), 0
		point := func() image.Point {
			return image.Pt(rapid.IntRange(1, 500).Draw(r, "x"), rapid.IntRange(1, 400).Draw(r, "y"))
		}
		r.Repeat(map[string]func(*rapid.T){
			"resize": func(r *rapid.T) { p.Resize(point(), rapid.SampledFrom([]float64{1, 1.5}).Draw(r, "scale")) },
			"key":    func(r *rapid.T) { p.act(rapid.SampledFrom(words).Draw(r, "word")) },
			"point": func(r *rapid.T) {
				kind := rapid.SampledFrom([]widget.InputKind{widget.Move, widget.Press, widget.Release, widget.Scroll}).Draw(r, "kind")
				p.Handle(widget.Input{Kind: kind, At: point(), Delta: -120, Double: rapid.Bool().Draw(r, "double")})
			},
			"show": func(r *rapid.T) {
				windows := []host.Window{windowWithMenu(), modalWindow()}[:rapid.IntRange(0, 2).Draw(r, "windows")]
				p.Show(host.Scene{Windows: windows, Console: rapid.Bool().Draw(r, "console")})
			},
			"ask": func(r *rapid.T) {
				asked++
				p.ask(host.Dialog{
					Kind: host.DialogKind(rapid.IntRange(0, int(host.PopUp)).Draw(r, "kind")), Text: "Well?", Folder: folder,
					Choices: words[:rapid.IntRange(0, len(words)).Draw(r, "choices")], Menu: windowWithMenu().Menu, Window: 1,
				})
			},
		})
		p.AppendSprites(nil)
		if p.RequestClose(); len(p.answers) != asked {
			r.Fatalf("%d answers to %d questions", len(p.answers), asked)
		}
	})
}
