package transition

import (
	"errors"
	"image"
)

// The values of scroll's option from: the side on which the new picture comes in.
const (
	FromLeft = iota
	FromTop
	FromRight
	FromBottom
)

// The values of scroll's option stay: which picture keeps still.
const (
	StayNeither = iota
	StayOld
	StayNew
)

type scroll struct {
	Timeline
	size       image.Point
	from, stay int
}

// Scroll slides the new picture in and the old one out. Its options are time, from and stay.
func Scroll(setup Setup) (Effect, error) {
	timeline, timeErr := setup.Timeline()
	from, fromErr := setup.Int("from", FromLeft)
	stay, stayErr := setup.Int("stay", StayNeither)
	if err := errors.Join(timeErr, fromErr, stayErr); err != nil {
		return nil, err
	}
	return &scroll{Timeline: timeline, size: setup.Size, from: from, stay: stay}, nil
}

func (s *scroll) Layout() (old, next Placement) {
	direction, length := image.Pt(1, 0), s.size.X
	if s.from == FromTop || s.from == FromBottom {
		direction, length = image.Pt(0, 1), s.size.Y
	}
	if s.from == FromRight || s.from == FromBottom {
		direction = direction.Mul(-1)
	}
	travelled := s.Phase(length)
	old, next = s.moved(direction.Mul(travelled)), s.moved(direction.Mul(travelled-length))
	switch s.stay {
	case StayOld:
		old.Offset = image.Point{}
	case StayNew:
		next.Offset = image.Point{}
	}
	return old, next
}

func (s *scroll) moved(offset image.Point) Placement {
	area := image.Rectangle{Max: s.size}
	return Placement{Offset: offset, Shown: area.Add(offset).Intersect(area)}
}
