package layer

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/layer/compose"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

func newTestTree(owner Owner) *Tree {
	backends := pixel.Backends()
	return NewTree(owner, compose.New(pixel.NewPainter(backends[len(backends)-1], pixel.NewPool(2))))
}

// stage is a tree whose owner and layers write their events to one log.
type stage struct {
	NoOwner
	*testing.T
	tree    *Tree
	primary *Layer
	log     []string
	// hooks run when an event of that name, such as "a.enter", is logged.
	hooks map[string]func() error
	held  int
}

func newStage(t *testing.T) *stage {
	s := &stage{T: t, hooks: map[string]func() error{}}
	s.tree = newTestTree(s)
	s.primary = s.add("primary", nil, image.Rect(0, 0, 200, 100))
	return s
}

func (s *stage) add(name string, parent *Layer, bounds image.Rectangle) *Layer {
	l, err := s.tree.NewLayer(parent, &witness{stage: s, name: name})
	s.must(err)
	l.SetName(name)
	l.SetHitThreshold(0)
	s.must(l.SetBounds(bounds.Min, bounds.Size()), l.SetVisible(true))
	return l
}

func (s *stage) must(errs ...error) {
	s.Helper()
	if err := errors.Join(errs...); err != nil {
		s.Fatal(err)
	}
}

func (s *stage) expect(events ...string) {
	s.Helper()
	if !slices.Equal(s.log, events) {
		s.Errorf("got %q\nwant %q", s.log, events)
	}
	s.log = nil
}

func (s *stage) note(event string, args ...any) error {
	s.log = append(s.log, strings.TrimSpace(fmt.Sprintln(append([]any{event}, args...)...)))
	if hook := s.hooks[event]; hook != nil {
		return hook()
	}
	return nil
}

func (s *stage) SetCursor(cursor int) {
	if cursor != 0 {
		_ = s.note("cursor", cursor)
	}
}

func (s *stage) SetHint(_ *Layer, text string) {
	if text != "" {
		_ = s.note("hint", text)
	}
}

func (s *stage) SetAttention(l *Layer, at image.Point) {
	if l != nil {
		_ = s.note("attention", at)
	}
}

func (s *stage) crossfade(l, source *Layer) {
	s.Helper()
	s.must(l.BeginTransition(Transition{
		Provider: transition.Crossfade, Source: source, WithChildren: true,
		Options: transition.Values{Numbers: map[string]float64{"time": 100}},
	}))
}

type witness struct {
	DefaultHandler
	stage *stage
	name  string
}

func (w *witness) note(event string, args ...any) error {
	return w.stage.note(w.name+"."+event, args...)
}

func (w *witness) Retain()                                   { w.stage.held++ }
func (w *witness) Release()                                  { w.stage.held-- }
func (w *witness) OnPaint() error                            { return w.note("paint") }
func (w *witness) OnMouseEnter() error                       { return w.note("enter") }
func (w *witness) OnMouseLeave() error                       { return w.note("leave") }
func (w *witness) OnMouseMove(at image.Point, _ Shift) error { return w.note("move", at) }
func (w *witness) OnClick(at image.Point) error              { return w.note("click", at) }
func (w *witness) OnTouchMove(touch Touch) error             { return w.note("touch", touch.X, touch.Y) }
func (w *witness) OnBlur(*Layer) error                       { return w.note("blur") }
func (w *witness) OnTransitionCompleted(_, _ *Layer) error   { return w.note("completed") }

func (w *witness) OnMouseDown(at image.Point, _ Button, _ Shift) error { return w.note("down", at) }
func (w *witness) OnMouseUp(at image.Point, _ Button, _ Shift) error   { return w.note("up", at) }

func TestPressedLayerCapturesTheMouse(t *testing.T) {
	s := newStage(t)
	s.add("a", s.primary, image.Rect(10, 10, 50, 50))
	s.must(s.tree.MouseDown(image.Pt(15, 20), ButtonLeft, LeftHeld))
	s.expect("a.enter", "a.move (5,10)", "a.down (5,10)")
	away := image.Pt(100, 5)
	s.must(s.tree.MouseMove(away, LeftHeld), s.tree.Click(away), s.tree.MouseUp(away, ButtonLeft, 0))
	s.expect("a.move (90,-5)", "a.up (90,-5)", "a.leave", "primary.enter")
	s.must(s.tree.MouseDown(away, ButtonLeft, LeftHeld), s.tree.Click(away), s.tree.MouseUp(away, ButtonLeft, 0), s.tree.MouseLeave())
	s.expect("primary.down (100,5)", "primary.click (100,5)", "primary.up (100,5)", "primary.leave")
	if s.held != 0 {
		t.Errorf("%d holds remain", s.held)
	}
}

func TestHandlerCanDeclineTheCapture(t *testing.T) {
	s := newStage(t)
	s.add("a", s.primary, image.Rect(0, 0, 50, 50))
	s.hooks["a.down"] = func() error { s.tree.ReleaseCapture(); return nil }
	s.must(s.tree.MouseDown(image.Pt(1, 1), ButtonLeft, LeftHeld), s.tree.MouseMove(image.Pt(60, 1), LeftHeld))
	s.expect("a.enter", "a.move (1,1)", "a.down (1,1)", "a.leave", "primary.enter", "primary.move (60,1)")
}

func TestFingerStaysWithTheLayerItTouched(t *testing.T) {
	s := newStage(t)
	s.add("a", s.primary, image.Rect(10, 10, 50, 50))
	far := Touch{X: 90.5, Y: 20, ID: 7}
	s.must(s.tree.TouchDown(Touch{X: 12, Y: 12, ID: 7}), s.tree.TouchMove(far), s.tree.TouchUp(far), s.tree.TouchMove(far))
	s.expect("a.touch 80.5 10", "primary.touch 90.5 20")
}

func TestCursorHintAndAttentionComeFromAncestors(t *testing.T) {
	s := newStage(t)
	panel := s.add("panel", s.primary, image.Rect(10, 10, 90, 90))
	field := s.add("field", panel, image.Rect(5, 5, 20, 20))
	panel.SetCursor(-21)
	panel.SetHint("tip")
	panel.SetAttention(image.Pt(1, 2))
	panel.SetUseAttention(true)
	s.must(s.tree.MouseMove(image.Pt(15, 15), 0), field.SetFocusable(true), field.Focus(true))
	s.expect("field.enter", "cursor -21", "hint tip", "field.move (0,0)", "attention (11,12)")
}

// Any handler may destroy any layer. The tree must survive, and let go of everything that it held.
func TestHandlersMayDestroyLayers(t *testing.T) {
	events := []string{"a.enter", "a.move", "a.down", "a.up", "a.leave", "a.blur", "a.paint", "a.completed", "primary.leave"}
	for _, event := range events {
		for victim := range 3 {
			s := newStage(t)
			a, b := s.add("a", s.primary, image.Rect(0, 0, 50, 50)), s.add("b", s.primary, image.Rect(60, 0, 110, 50))
			layers := []*Layer{s.primary, a, b}
			s.hooks[event] = layers[victim].Destroy
			s.crossfade(a, b)
			a.UpdateAll()
			at := image.Pt(5, 5)
			_ = errors.Join(a.SetFocusable(true), a.Focus(true), s.tree.MouseMove(image.Pt(150, 5), 0), a.SetMode(),
				s.tree.MouseDown(at, ButtonLeft, 0), s.tree.MouseUp(at, ButtonLeft, 0), s.tree.Settle(0), s.tree.Settle(100))
			_, err := s.tree.Compose()
			s.must(err, a.Destroy(), b.Destroy(), s.primary.Destroy())
			if s.held != 0 || s.tree.Primary() != nil || s.tree.NeedsFrame() {
				t.Errorf("destroying %s in %s: %d holds remain; primary %v", layers[victim].name, event, s.held, s.tree.Primary())
			}
		}
	}
}

func TestTransitionRunsOnTheTreesClock(t *testing.T) {
	s := newStage(t)
	back := s.add("back", s.primary, s.primary.Bounds())
	s.must(back.SetVisible(false))
	s.crossfade(s.primary, back)
	s.must(s.tree.Settle(5000), s.tree.Settle(5099))
	s.expect()
	s.hooks["primary.completed"] = func() error { back.UpdateAll(); return nil }
	s.must(s.tree.Settle(5100))
	s.expect("primary.completed", "back.paint")
	if s.tree.Primary() != back || s.primary.Parent() != back || s.tree.Animating() {
		t.Errorf("the layers did not trade places:\n%s", s.tree.Dump())
	}
}

func TestPaintErrorDoesNotStopOtherLayers(t *testing.T) {
	s := newStage(t)
	broken := errors.New("broken")
	s.hooks["a.paint"] = func() error { return broken }
	s.add("a", s.primary, image.Rect(0, 0, 9, 9)).UpdateAll()
	s.add("b", s.primary, image.Rect(0, 0, 9, 9)).UpdateAll()
	if err := s.tree.Settle(0); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	s.expect("a.paint", "b.paint")
}

func TestLimits(t *testing.T) {
	s := newStage(t)
	l := s.primary
	for range MaxDepth - 1 {
		l = s.add("nested", l, image.Rect(0, 0, 4, 4))
	}
	if _, err := s.tree.NewLayer(l, nil); !errors.Is(err, ErrTooDeep) {
		t.Errorf("one layer too deep: %v", err)
	}
	if err := l.SetSize(image.Pt(60000, 60000)); !errors.Is(err, pixel.ErrSize) || l.Size() != image.Pt(4, 4) {
		t.Errorf("a huge layer: %v, size %v", err, l.Size())
	}
	// Each source is a visible child of its destination, so each level is drawn twice.
	for l = s.primary.children[0]; l.depth() < 40; l = l.children[0] {
		s.crossfade(l, l.children[0])
	}
	if _, err := s.tree.Compose(); !errors.Is(err, ErrTooManyTransitions) {
		t.Errorf("nested transitions: %v", err)
	}
}
