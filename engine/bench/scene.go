package bench

import (
	"errors"
	"image"

	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/compose"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

// recipe names a scene and builds it.
type recipe struct {
	name  string
	build func(*scene) error
}

func recipes() []recipe {
	return []recipe{
		{"crossfade", func(s *scene) error { return s.buildCrossfade(0) }},
		{"crossfade-6-figures", func(s *scene) error { return s.buildCrossfade(3) }},
		{"typing", (*scene).buildTyping},
	}
}

// scene is a layer tree that moves on by one step for each frame.
type scene struct {
	tree  *layer.Tree
	size  image.Point
	frame int
	// step changes the tree for the current frame.
	step func() error
}

func newScene(r recipe, compositor *compose.Compositor, size image.Point) (*scene, error) {
	s := &scene{tree: layer.NewTree(layer.NoOwner{}, compositor), size: size}
	if err := r.build(s); err != nil {
		return nil, err
	}
	_, err := s.next()
	return s, err
}

// next composes one more frame, and returns its damage.
func (s *scene) next() ([]image.Rectangle, error) {
	s.frame++
	if err := errors.Join(s.step(), s.tree.Settle(0)); err != nil {
		return nil, err
	}
	return s.tree.Compose()
}

func (s *scene) add(parent *layer.Layer, kind layer.Type, bitmap *pixel.Bitmap) (*layer.Layer, error) {
	defer bitmap.Release()
	l, err := s.tree.NewLayer(parent, nil)
	if err != nil {
		return nil, err
	}
	return l, errors.Join(l.SetType(kind), l.SetImage(bitmap), l.SetSizeToImageSize(), l.SetVisible(true))
}

// addPage adds a landscape with figures spread across it.
func (s *scene) addPage(parent *layer.Layer, variant, figures int) (*layer.Layer, error) {
	background, err := landscape(s.size, variant)
	if err != nil {
		return nil, err
	}
	page, err := s.add(parent, layer.TypeOpaque, background)
	if err != nil {
		return nil, err
	}
	for i := range figures {
		sprite, err := figure(s.size.Y*95/100, variant*figures+i)
		if err != nil {
			return nil, err
		}
		if _, err := s.add(page, layer.TypeAlpha, sprite); err != nil {
			return nil, err
		}
	}
	return page, s.drift(page.Children(), variant*figures)
}

// drift walks figures to and fro, each at its own speed.
func (s *scene) drift(figures []*layer.Layer, first int) error {
	for i, l := range figures {
		n, room := first+i, s.size.Sub(l.Size())
		x := bounce(s.frame*(2+n)+(2*i+1)*room.X/(2*len(figures)), max(room.X, 1))
		if err := l.SetPos(image.Pt(x, room.Y+bounce(s.frame/2+n*5, 16))); err != nil {
			return err
		}
	}
	return nil
}

// bounce runs from 0 to length and back, again and again, as distance grows.
func bounce(distance, length int) int {
	distance %= 2 * length
	return min(distance, 2*length-distance)
}

// buildCrossfade fades back and forth between two pages, never reaching either end.
func (s *scene) buildCrossfade(figures int) error {
	front, err := s.addPage(nil, 0, figures)
	if err != nil {
		return err
	}
	back, err := s.addPage(front, 1, figures)
	if err != nil {
		return err
	}
	s.step = func() error {
		return errors.Join(s.drift(front.Children()[:figures], 0), s.drift(back.Children(), figures))
	}
	return errors.Join(back.SetVisible(false), front.BeginTransition(layer.Transition{
		Provider: transition.Crossfade, Source: back, WithChildren: true,
		Options: transition.Values{Numbers: map[string]float64{"time": 1000}},
		Clock:   func() (int64, error) { return int64(50 + bounce(s.frame*10, 900)), nil },
	}))
}

// buildTyping adds one character a frame to a message box, which it clears when it is full.
func (s *scene) buildTyping() error {
	const boxColor, textColor = 0xa0402010, 0xffffffff
	page, err := s.addPage(nil, 0, 3)
	if err != nil {
		return err
	}
	side := max(s.size.Y/24, 1)
	marks, err := glyphs(side)
	if err != nil {
		return err
	}
	blank, err := pixel.New(max(s.size.X-side, 1), side*6)
	if err != nil {
		return err
	}
	box, err := s.add(page, pixel.AddAlpha, blank)
	if err != nil {
		return err
	}
	painter := s.tree.Compositor().Painter()
	perLine := max(box.Size().X/side-1, 1)
	const lines = 4
	s.step = func() error {
		canvas, err := box.Canvas()
		if err != nil {
			return err
		}
		n := (s.frame - 1) % (perLine * lines)
		if n == 0 {
			box.Changed(painter.Fill(canvas, canvas.Clip, boxColor))
		}
		at := image.Pt(side/2+n%perLine*side, side/2+n/perLine*side*4/3)
		changed, err := painter.DrawMask(canvas, at, marks[s.frame%len(marks)], textColor, 255)
		box.Changed(changed)
		return err
	}
	return box.SetPos(image.Pt(side/2, s.size.Y-box.Size().Y-side/2))
}
