package extrans

import (
	"image"
	"math"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

// ease bends a progress from 0 to 1: it starts slowly for a positive power and quickly for a negative one.
func ease(progress, power float64) float64 {
	switch {
	case power > 0:
		return math.Pow(progress, power)
	case power < 0:
		return 1 - math.Pow(1-progress, -power)
	}
	return progress
}

// zoom spins and scales one picture over the other, which stays still.
type zoom struct {
	*effect
	movesOld                 bool
	firstScale, lastScale    float64
	accel, twist, twistAccel float64
	firstPivot               image.Point
	moving                   sprite
}

func newRotateZoom(e *effect) transition.Warper {
	z := newZoom(e, 0, -2)
	z.firstScale, z.lastScale = e.number("factor", 1), 1
	return z
}

func newRotateVanish(e *effect) transition.Warper {
	z := newZoom(e, 2, 2)
	z.movesOld, z.firstScale = true, 1
	return z
}

func newZoom(e *effect, accel, twistAccel float64) *zoom {
	return &zoom{
		effect: e, accel: e.number("accel", accel), twist: e.number("twist", 2), twistAccel: e.number("twistaccel", twistAccel),
		firstPivot: image.Pt(e.integer("centerx", e.Size.X/2), e.integer("centery", e.Size.Y/2)),
	}
}

func (z *zoom) SetTime(elapsed int64) bool {
	over := z.effect.SetTime(elapsed)
	eased, middle := ease(z.progress, z.accel), z.Size.Div(2)
	p := pose{
		pivot: between(z.firstPivot, middle, eased), at: middle, squash: 1,
		scale: z.firstScale + (z.lastScale-z.firstScale)*eased,
	}
	if !over {
		p.turns = z.twist * ease(z.progress, z.twistAccel)
	}
	z.moving.place(z.effect, p)
	return over
}

func between(from, to image.Point, part float64) image.Point {
	return image.Pt(int(float64(from.X)+float64(to.X-from.X)*part), int(float64(from.Y)+float64(to.Y-from.Y)*part))
}

func (z *zoom) Warp(dst pixel.View, at image.Point, old, next *pixel.Bitmap) {
	moving, still := next, old
	if z.movesOld {
		moving, still = old, next
	}
	for y := range dst.Height {
		row, behind := dst.Row(y), still.Row(at.Y + y)[at.X:]
		start, end := z.moving.rows[at.Y+y].within(at.X, dst.Width)
		copy(row[:start], behind)
		copy(row[end:], behind[end:])
	}
	z.moving.draw(dst, at, moving)
}

// swap swings the old picture away to the top left, and the new one in from the bottom right.
type swap struct {
	*effect
	twist      float64
	background uint32
	old, next  sprite
}

func newRotateSwap(e *effect) transition.Warper {
	return &swap{effect: e, twist: e.number("twist", 1), background: e.color("bgcolor")}
}

func (s *swap) SetTime(elapsed int64) bool {
	over := s.effect.SetTime(elapsed)
	s.old.place(s.effect, s.poseAt(ease(s.progress, 2), image.Point{}, 1))
	s.next.place(s.effect, s.poseAt(1-ease(s.progress, -2), s.Size.Sub(image.Pt(1, 1)), -1))
	return over
}

// poseAt returns a picture's pose when it is part of the way to a corner, by an arc to one side.
func (s *swap) poseAt(away float64, corner image.Point, side float64) pose {
	middle := s.Size.Div(2)
	at := between(middle, corner, away)
	at.X = int(float64(middle.X) + float64(corner.X-middle.X)*away + side*math.Sin(away*math.Pi)*float64(middle.X)*1.5)
	return pose{pivot: middle, at: at, scale: 1 - away, squash: 1 - away, turns: side * s.twist * away}
}

func (s *swap) Warp(dst pixel.View, at image.Point, old, next *pixel.Bitmap) {
	s.Kernels.Fill(dst, s.background)
	if s.progress < 0.5 {
		s.next.draw(dst, at, next)
		s.old.draw(dst, at, old)
	} else {
		s.old.draw(dst, at, old)
		s.next.draw(dst, at, next)
	}
}
