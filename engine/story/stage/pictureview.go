package stage

import (
	"errors"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
)

// pictureView is the layer that shows a Picture.
type pictureView struct {
	*layer.Layer
	made
	// shown is what made was made from, if fresh.
	shown Picture
	fresh bool
}

// leadsTo reports whether the view's image needs only further paints to be a picture's.
func (v *pictureView) leadsTo(p *Picture) bool {
	done := len(v.shown.Paints)
	return v.fresh && v.shown.Art == p.Art && v.shown.MapImage == p.MapImage &&
		done <= len(p.Paints) && slices.Equal(v.shown.Paints, p.Paints[:done])
}

func (s *Stage) syncPicture(r Ref) error {
	view, picture := s.pictureView(r), s.State.Picture(r)
	if !view.leadsTo(picture) || len(view.shown.Paints) < len(picture.Paints) {
		image, err := s.makePicture(r)
		if err != nil {
			return err
		}
		view.made, view.shown, view.fresh = image, *picture, true
		if err := s.showImage(r); err != nil {
			return err
		}
	}
	if r.Kind == Base {
		return nil
	}
	return place(view.Layer, picture.Placement, view.bitmap != nil && (!s.hidden || !picture.AutoHide))
}

// makePicture starts from the image that the layer has on either page, where it can.
func (s *Stage) makePicture(r Ref) (m made, err error) {
	picture, done := s.State.Picture(r), -1
	for _, view := range []*pictureView{s.pictureView(r), s.pictureView(r.On(1 - r.Page))} {
		if view.leadsTo(picture) && len(view.shown.Paints) > done {
			m, done = view.made, len(view.shown.Paints)
		}
	}
	if done < 0 {
		if m, err = s.makeArt(picture.Art, r.Kind == Base); err == nil && picture.MapImage != "" && m.bitmap != nil {
			m.province, err = s.env.Images.LoadProvince(picture.MapImage, m.bitmap.Width(), m.bitmap.Height())
		}
		if err == nil && r.Kind == Base {
			m.bitmap, err = s.cover(m.bitmap)
		}
	} else if m.bitmap != nil {
		m.bitmap = m.bitmap.Share()
	}
	for _, paint := range picture.Paints[max(done, 0):] {
		if err == nil {
			err = s.paint(&m, paint, r.Kind == Base)
		}
	}
	return m, err
}

func (s *Stage) showImage(r Ref) error {
	view := s.pictureView(r)
	bitmap, mode := view.bitmap, view.mode
	if bitmap == nil {
		return nil
	}
	if r.Kind == Base {
		mode = layer.TypeOpaque
	} else if !mode.Valid() {
		mode = pixel.Alpha
	}
	return errors.Join(view.SetType(mode), view.SetImage(bitmap), view.SetSizeToImageSize())
}

// cover returns a bitmap scaled to cover the screen, which is the bitmap itself if it has that size.
func (s *Stage) cover(bitmap *pixel.Bitmap) (*pixel.Bitmap, error) {
	if bitmap.Bounds().Size() == s.size {
		return bitmap, nil
	}
	scaled, err := pixel.New(s.size.X, s.size.Y)
	if err != nil {
		return nil, err
	}
	pen := look.NewPen(s.env, pixel.Whole(scaled))
	pen.Picture(bitmap, scaled.Bounds())
	return scaled, pen.Err
}

func place(l *layer.Layer, p Placement, shown bool) error {
	err := errors.Join(l.SetVisible(p.Visible && shown), l.SetPos(p.At), l.SetOpacity(min(max(p.Opacity, 0), 255)))
	if l.Absolute() != p.Index || !l.Parent().AbsoluteOrderMode() {
		err = errors.Join(err, l.SetAbsolute(p.Index))
	}
	return err
}

// Size is that of a layer as it was last synchronised. It is zero for a foreground layer with no image.
func (s *Stage) Size(r Ref) image.Point {
	if r.Kind == Foreground && s.pictureView(r).bitmap == nil {
		return image.Point{}
	}
	return (*s.layerOf(r)).Size()
}

// regionAt returns the number that a layer's province image has at a point of the screen.
func (s *Stage) regionAt(r Ref, at image.Point) int {
	view := s.pictureView(r)
	if view.province == nil {
		return 0
	}
	if r.Kind == Base {
		from := look.Covering(view.province.Bounds().Size(), s.size)
		at = from.Min.Add(image.Pt(at.X*from.Dx()/s.size.X, at.Y*from.Dy()/s.size.Y))
	} else {
		at = at.Sub(view.Bounds().Min)
	}
	return int(view.province.At(at.X, at.Y))
}
