package stage

import (
	"errors"
	"image"

	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
)

// Stage shows a State. Edits to it appear at the next Sync.
type Stage struct {
	State State

	env  *native.Env
	size image.Point
	// root holds both backgrounds, and is what a quake shakes.
	root  *layer.Layer
	pages [2]pageView
	// onRest is called when a transition, move or quake has ended.
	onRest     func()
	backdrop   *pixel.Bitmap
	tallestBox int

	hidden bool
	lit    Target

	transitions []*change
	moves       []*move
	quake       *quake
}

type pageView struct {
	base     *pictureView
	pictures []*pictureView
	messages []*messageView
}

// New returns an empty stage as large as parent, under it. Give it layers with [State.SetCounts] before the first Sync.
func New(env *native.Env, parent *layer.Layer, onRest func()) (*Stage, error) {
	s := &Stage{env: env, size: parent.Size(), onRest: onRest}
	styled := StyledMessage(s.size)
	s.tallestBox = 2*(styled.At.Y+styled.Box.Size.Y) - s.size.Y
	var err error
	if s.root, err = NewLayer(parent, layer.TypeBinder); err != nil {
		return nil, err
	}
	for i := range s.pages {
		base, err := NewLayer(s.root, layer.TypeOpaque)
		if err != nil {
			return nil, err
		}
		s.pages[i].base = &pictureView{Layer: base}
	}
	env.Loop.AddAnimator(loop.Animate, s)
	return s, errors.Join(s.root.SetSize(s.size), s.root.SetVisible(true), s.pages[Fore].base.SetVisible(true))
}

// NewLayer returns a hidden layer that leaves the mouse to the primary layer.
func NewLayer(parent *layer.Layer, kind layer.Type) (*layer.Layer, error) {
	const never = 256
	l, err := parent.Tree().NewLayer(parent, nil)
	if err != nil {
		return nil, err
	}
	l.SetHitThreshold(never)
	return l, l.SetType(kind)
}

// refs lists the layers of a page.
func (s *Stage) refs(page int) []Ref {
	refs := []Ref{{Base, 0, page}}
	for n := range s.State[page].Pictures {
		refs = append(refs, Ref{Foreground, n, page})
	}
	for n := range s.State[page].Messages {
		refs = append(refs, Ref{MessageLayer, n, page})
	}
	return refs
}

func (s *Stage) pictureView(r Ref) *pictureView {
	if r.Kind == Base {
		return s.pages[r.Page].base
	}
	return s.pages[r.Page].pictures[r.Number]
}

func (s *Stage) layerOf(r Ref) **layer.Layer {
	if r.Kind == MessageLayer {
		return &s.pages[r.Page].messages[r.Number].Layer
	}
	return &s.pictureView(r).Layer
}

// Sync makes the layers match the state.
func (s *Stage) Sync() error {
	if err := s.syncCounts(); err != nil {
		return err
	}
	for page := range s.pages {
		for _, r := range s.refs(page) {
			if err := s.syncLayer(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// SyncLayer is Sync for one layer.
func (s *Stage) SyncLayer(r Ref) error {
	if err := s.syncCounts(); err != nil {
		return err
	}
	return s.syncLayer(r)
}

func (s *Stage) syncLayer(r Ref) error {
	if r.Kind == MessageLayer {
		return s.syncMessage(r)
	}
	return s.syncPicture(r)
}

func (s *Stage) syncCounts() (err error) {
	for i := range s.pages {
		page := &s.pages[i]
		if page.pictures, err = resize(page.pictures, len(s.State[i].Pictures), page.base.Layer,
			func(l *layer.Layer) *pictureView { return &pictureView{Layer: l} }); err != nil {
			return err
		}
		if page.messages, err = resize(page.messages, len(s.State[i].Messages), page.base.Layer,
			func(l *layer.Layer) *messageView { return &messageView{Layer: l} }); err != nil {
			return err
		}
	}
	return nil
}

func resize[V interface{ Destroy() error }](views []V, count int, parent *layer.Layer, wrap func(*layer.Layer) V) ([]V, error) {
	for len(views) > count {
		if err := views[len(views)-1].Destroy(); err != nil {
			return views, err
		}
		views = views[:len(views)-1]
	}
	for len(views) < count {
		l, err := NewLayer(parent, layer.TypeAlpha)
		if err != nil {
			return views, err
		}
		views = append(views, wrap(l))
	}
	return views, nil
}

// Forget makes the next Sync load and draw everything again.
func (s *Stage) Forget() {
	for _, page := range s.pages {
		page.base.fresh = false
		for _, view := range page.pictures {
			view.fresh = false
		}
		for _, view := range page.messages {
			view.fresh = false
		}
	}
}

// HideMessages puts the message layers, and those that hide with them, out of sight or brings them back.
func (s *Stage) HideMessages(hidden bool) { s.hidden = hidden }

// MessagesHidden reports what HideMessages was told.
func (s *Stage) MessagesHidden() bool { return s.hidden }

// ShowsText reports whether a message layer is on the screen with something in it.
func (s *Stage) ShowsText() bool {
	for _, view := range s.pages[Fore].messages {
		if view.Visible() && len(view.layout.Cells) > 0 {
			return true
		}
	}
	return false
}

// Picture returns a copy of what the stage shows.
func (s *Stage) Picture() (*pixel.Bitmap, error) {
	sheet, err := NewLayer(s.root, layer.TypeOpaque)
	if err != nil {
		return nil, err
	}
	err = errors.Join(sheet.SetSize(s.size), sheet.PiledCopy(image.Point{}, s.pages[Fore].base.Layer, image.Rectangle{Max: s.size}))
	bitmap, imageErr := sheet.Image()
	if err := errors.Join(err, imageErr); err != nil {
		return nil, errors.Join(err, sheet.Destroy())
	}
	picture := bitmap.Share()
	opaque := pixel.Canvas{Bitmap: picture, Clip: picture.Bounds(), Face: pixel.FaceMask}
	s.env.Painter.Fill(opaque, opaque.Clip, pixel.AlphaMask)
	return picture, sheet.Destroy()
}

// Try reports whether a state can be shown, which it cannot if one of its pictures has gone. It stops all that runs.
func (s *Stage) Try(state State) error {
	if err := s.Stop(); err != nil {
		return err
	}
	before := s.State
	s.State = state.Clone()
	err := s.Sync()
	s.State = before
	return err
}
