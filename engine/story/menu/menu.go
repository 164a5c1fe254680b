// Package menu draws the built-in player's own screens: the title, the save slots, the backlog, the settings,
// and the row of buttons under the text. Each works with the mouse, the keys and a pad.
package menu

import (
	"errors"
	"image"
	"time"

	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
)

// Game is what the screens show and work on.
type Game interface {
	// Resume is called when the last screen has closed.
	Resume()
	Slot(number int) Slot
	Save(slot int) error
	Load(slot int) error
	// Preferences are edited in place, and then ApplyPreferences is called.
	Preferences() *Preferences
	ApplyPreferences() error
	Backlog() []Line
	// Recall runs a backlog line's action.
	Recall(line Line) error
	Restart() error
	Quit() error
}

// Screens is the stack of open screens, with the bar and the notice.
type Screens struct {
	env  *native.Env
	game Game

	front *panel
	stack []opened
	// dragging says that the button went down on the lit slider.
	dragging bool

	bar, notice *panel
	barShown    string
	noticeEnd   *loop.Alarm
	slotPage    int
}

type opened struct {
	build func() page
	lit   int // when another opened over it
}

// New adds the screens' layers on top of the others under parent.
func New(env *native.Env, parent *layer.Layer, game Game) (*Screens, error) {
	s, size := &Screens{env: env, game: game}, parent.Size()
	fit := look.FitTo(size)
	atFoot := look.Fit{Scale: fit.Scale, Origin: image.Pt(fit.Origin.X, size.Y-fit.Length(look.Height))}
	var errs [3]error
	s.bar, errs[0] = newPanel(env, parent, atFoot.Rect(image.Rect(0, barTop, look.Width, look.Height)), atFoot)
	s.front, errs[1] = newPanel(env, parent, image.Rectangle{Max: size}, fit)
	s.notice, errs[2] = newPanel(env, parent, fit.Rect(noticeArea()), fit)
	s.noticeEnd = env.Loop.NewAlarm(s.DropNotice)
	return s, errors.Join(errs[:]...)
}

// Open reports whether a screen covers the story.
func (s *Screens) Open() bool { return len(s.stack) > 0 }

func (s *Screens) push(build func() page) error {
	if s.Open() {
		s.stack[len(s.stack)-1].lit = s.front.lit
	}
	s.stack, s.front.lit = append(s.stack, opened{build: build}), 0
	return s.refresh()
}

func (s *Screens) refresh() error {
	if !s.Open() {
		return s.front.hide()
	}
	return s.front.show(s.stack[len(s.stack)-1].build())
}

func (s *Screens) pop() error {
	if s.stack = s.stack[:max(len(s.stack)-1, 0)]; s.Open() {
		s.front.lit = s.stack[len(s.stack)-1].lit
	} else {
		s.game.Resume()
	}
	return s.refresh()
}

// Close closes every screen.
func (s *Screens) Close() error {
	s.stack = nil
	return s.pop()
}

// Back leaves the front screen.
func (s *Screens) Back() error {
	if s.front.back != nil {
		return s.front.back()
	}
	return s.pop()
}

func (s *Screens) active() *panel {
	if s.Open() {
		return s.front
	}
	return s.bar
}

// Point lights what is under the pointer, and reports whether that is a control.
func (s *Screens) Point(at image.Point) (bool, error) {
	p := s.active()
	if s.dragging && s.Open() && p.lit != none && p.controls[p.lit].slide != nil {
		area := p.fit.Rect(p.controls[p.lit].area)
		return true, errors.Join(p.controls[p.lit].slide(float64(at.X-area.Min.X)/float64(area.Dx())), s.refresh())
	}
	index := p.controlAt(at)
	if index == none && s.Open() {
		return false, nil // the keys go on from the last one
	}
	return index != none, p.light(index)
}

// Press acts on the control at a point, and reports whether the story is not to hear of the press.
func (s *Screens) Press(at image.Point) (bool, error) {
	p := s.active()
	index := p.controlAt(at)
	if index == none {
		return s.Open(), nil
	}
	if p.lit = index; p.controls[index].slide != nil {
		s.dragging = true
		return s.Point(at)
	}
	return true, errors.Join(p.controls[index].act(), s.refresh())
}

// Release ends a drag.
func (s *Screens) Release() { s.dragging = false }

// Choose acts on the lit control of the front screen.
func (s *Screens) Choose() error {
	if p := s.front; p.lit != none && p.controls[p.lit].act != nil {
		return errors.Join(p.controls[p.lit].act(), s.refresh())
	}
	return nil
}

// Move is an arrow key on the front screen.
func (s *Screens) Move(direction image.Point) error {
	p := s.front
	if p.lit != none && direction.X != 0 && p.controls[p.lit].step != nil {
		return errors.Join(p.controls[p.lit].step(direction.X), s.refresh())
	}
	if next := p.neighbour(direction); next != none {
		return p.light(next)
	}
	return s.Scroll(direction.Y)
}

// Scroll moves the front screen down by some lines.
func (s *Screens) Scroll(lines int) error {
	if s.front.scroll == nil || lines == 0 {
		return nil
	}
	return errors.Join(s.front.scroll(lines), s.refresh())
}

// First returns a point on the first control of the front screen.
func (s *Screens) First() image.Point { return s.front.fit.Point(middle(s.front.controls[0].area)) }

// Button is a button of the bar or of the game's menu.
type Button struct {
	Label string
	On    bool
	Act   func() error
}

const barTop = 682

// ShowBar puts a row of buttons at the foot of the screen, or with none takes it away.
func (s *Screens) ShowBar(buttons []Button) error {
	const size, padding, right, height = 16, 13, 1184, 30
	var bar page
	shown, x := "", right
	for i := range buttons {
		b := buttons[len(buttons)-1-i]
		width := s.measure(size).Width(b.Label) + 2*padding
		x -= width
		area := pixel.Rect(x, barTop+4, width, height)
		if shown += b.Label + " "; b.On {
			shown += "on "
		}
		bar.controls = append(bar.controls, control{area: area, act: b.Act, draw: func(pen *look.Pen, lit bool) {
			text := look.Type{Size: size, Color: look.Muted, Align: look.Center}
			if lit || b.On {
				text.Color = look.Accent
			}
			pen.Text(b.Label, area, text)
		}})
	}
	if shown == s.barShown {
		return nil
	}
	if s.barShown = shown; shown == "" {
		return s.bar.hide()
	}
	bar.ground = func(pen *look.Pen) {
		pen.Panel(image.Rect(x-6, barTop+4, right, barTop+4+height), height/2, look.Night, 200)
	}
	return s.bar.show(bar)
}

func noticeArea() image.Rectangle { return pixel.Rect(440, 24, 400, 48) }

// Notify shows a few words for a moment.
func (s *Screens) Notify(words string) error {
	const stay = 900 * time.Millisecond
	s.noticeEnd.Set(s.env.Loop.Now() + stay)
	return s.notice.show(page{ground: func(pen *look.Pen) {
		pen.Panel(noticeArea(), 24, look.Night, 225)
		pen.Text(words, noticeArea(), look.Type{Size: 20, Color: look.Accent, Align: look.Center})
	}})
}

// DropNotice takes the words of Notify away.
func (s *Screens) DropNotice() error { return s.notice.hide() }
