// Package shell is everything in a game's window except the window itself: it lays out the
// game's windows, menus, dialogs, pads and console, and decides who gets each input. It turns
// a [host.Scene] into sprites and the player's input into [host.Event]s, and needs no display.
//
// All coordinates are the screen's pixels, unless they are said to be a game's.
package shell

import (
	"image"
	"slices"
	"time"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/layer/pixel"
)

// Game is the part of a running game that the shell uses.
type Game interface {
	Send(event host.Event)
	// Eval calls reply on another goroutine.
	Eval(expression string, reply func(value string, err error))
}

// Log is a game's log, as [logbook.Log] keeps it.
type Log interface {
	Since(seen int) (lines []string, total int)
}

// A Shell belongs to one goroutine.
type Shell struct {
	kit    *widget.Kit
	game   Game
	screen image.Rectangle
	now    time.Duration
	// disturbed is when the player last did something.
	disturbed time.Duration
	scene     host.Scene

	views   []*view // back to front
	pads    []*pad  // back to front
	forms   []*form // back to front
	console *console
	dialogs []*dialog // the last one is being asked
	menu    *openMenu
	notes   notes

	elements []element // back to front
	routing
}

// element is something on the screen.
type element struct {
	area image.Rectangle
	// Either a panel, or a game's window, or else a shade that keeps input from what is behind it.
	panel *widget.Panel
	view  *view

	opacity float64
	// handle gets the element's pointer input. With none, the pointer passes through.
	handle func(widget.Input)
}

// A Sprite is something to draw: a panel's picture, a game's window, or else a black shade.
type Sprite struct {
	Area    image.Rectangle
	Opacity float64

	// Panel's Picture has straight alpha, and changes only when Revision does.
	Panel    *widget.Panel
	Picture  *pixel.Bitmap
	Revision int

	// Window's frame is drawn from Origin, magnified by Scale, and cut off outside Area.
	Window host.ID
	Origin image.Point
	Scale  float64
	Shape  *image.Alpha
}

// New returns a shell with nothing to show.
func New(kit *widget.Kit, game Game, log Log) *Shell {
	s := &Shell{kit: kit, game: game}
	s.console = newConsole(s, log)
	s.notes.init(s)
	return s
}

// Resize sets the size of the screen, and how many of its pixels one of the game's takes at its natural size.
func (s *Shell) Resize(size image.Point, scale float64) {
	if size == s.screen.Max && scale == s.kit.Scale {
		return
	}
	s.screen.Max, s.kit.Scale, s.disturbed = size, scale, s.now
	s.closeMenu(0)
	s.layOut()
	for _, e := range s.elements {
		if e.panel != nil {
			e.panel.Invalidate()
		}
	}
}

// Show replaces the scene.
func (s *Shell) Show(scene host.Scene) {
	if scene.Console != s.scene.Console {
		s.console.focused = scene.Console
	}
	s.scene = scene
	s.updateViews()
	s.updatePads()
	s.layOut()
}

// Tick tells the time, by which hints appear and the console follows the log.
func (s *Shell) Tick(now time.Duration) {
	s.now = now
	if s.scene.Console {
		s.console.update()
	}
	if s.notes.updateHint() {
		s.layOut()
	}
}

// Undisturbed returns how long the player has done nothing.
func (s *Shell) Undisturbed() time.Duration { return s.now - s.disturbed }

// Margin returns the height, before scaling, that the first window's menu bar adds to its client area.
func Margin(first *host.Window) int {
	if len(first.Menu) == 0 || first.FullScreen {
		return 0
	}
	return widget.RowHeight
}

func (s *Shell) layOut() {
	s.elements = s.elements[:0]
	s.layOutViews()
	s.layOutPads()
	s.layOutForms()
	if s.scene.Console {
		s.console.layOut()
	}
	s.notes.layOutFigures()
	if len(s.dialogs) > 0 {
		s.addShade(0.5)
		s.dialogs[len(s.dialogs)-1].layOut()
	}
	if s.menu != nil {
		for _, panel := range s.menu.Panels() {
			s.addPanel(panel, panel.Bounds(), nil)
		}
	}
	s.notes.layOutTips()
}

func (s *Shell) addPanel(panel *widget.Panel, area image.Rectangle, handle func(widget.Input)) *element {
	panel.Place(area)
	s.elements = append(s.elements, element{area: area, panel: panel, opacity: 1, handle: handle})
	return &s.elements[len(s.elements)-1]
}

// addControls adds a panel whose widgets take the pointer.
func (s *Shell) addControls(panel *widget.Panel, area image.Rectangle) *element {
	return s.addPanel(panel, area, func(in widget.Input) { panel.Handle(s.kit, in) })
}

func (s *Shell) addShade(opacity float64) {
	s.elements = append(s.elements, element{area: s.screen, opacity: opacity, handle: func(widget.Input) {}})
}

// AppendSprites appends what to draw on black, back to front. While the sprites stay the same
// and no window has a new frame, so does the picture.
func (s *Shell) AppendSprites(sprites []Sprite) []Sprite {
	for _, e := range s.elements {
		sprite := Sprite{Area: e.area, Opacity: e.opacity, Panel: e.panel}
		switch {
		case e.panel != nil:
			if sprite.Picture, sprite.Area, sprite.Revision = e.panel.Picture(s.kit); sprite.Picture == nil {
				continue
			}
		case e.view != nil:
			sprite.Window, sprite.Shape = e.view.window.ID, e.view.window.Shape
			sprite.Origin, sprite.Scale = e.view.origin, e.view.scale
		}
		sprites = append(sprites, sprite)
	}
	return sprites
}

func (s *Shell) viewOf(id host.ID) *view {
	if i := slices.IndexFunc(s.views, func(v *view) bool { return v.window.ID == id }); i >= 0 {
		return s.views[i]
	}
	return nil
}

// Place returns where a rectangle of a window's frame is on the screen.
func (s *Sprite) Place(area image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: widget.Scaled(area.Min, s.Scale), Max: widget.Scaled(area.Max, s.Scale)}.Add(s.Origin)
}

// Idle reports whether there is nothing to show.
func (s *Shell) Idle() bool { return len(s.elements) == 0 }
