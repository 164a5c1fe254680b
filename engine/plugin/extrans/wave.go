package extrans

import (
	"image"
	"math"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

// The values of the option wavetype.
const (
	finestMidway = iota
	finestFirst
	finestLast
)

// wave shifts each row along a sine while the pictures fade.
type wave struct {
	*effect
	kind                  int
	maxHeight, maxOmega   float64
	firstColor, lastColor uint32

	shifts     []int // by row
	background uint32
}

func newWave(e *effect) transition.Warper {
	return &wave{
		effect: e, kind: e.integer("wavetype", finestMidway),
		maxHeight: float64(e.integer("maxh", 50)), maxOmega: e.number("maxomega", 0.2),
		firstColor: e.color("bgcolor1"), lastColor: e.color("bgcolor2"), shifts: make([]int, e.Size.Y),
	}
}

func (w *wave) SetTime(elapsed int64) bool {
	over := w.effect.SetTime(elapsed)
	swell := math.Sin(w.peak() * math.Pi / 2)
	fineness := swell
	switch w.kind {
	case finestFirst:
		fineness = 1 - w.progress
	case finestLast:
		fineness = w.progress
	}
	height := math.Trunc(swell * w.maxHeight)
	for y := range w.shifts {
		w.shifts[y] = int(height * math.Sin(fineness*w.maxOmega*float64(y-w.Size.Y/2)))
	}
	w.background = mix(w.firstColor, w.lastColor, w.opacity)
	return over
}

func (w *wave) Warp(dst pixel.View, at image.Point, old, next *pixel.Bitmap) {
	for i := range dst.Height {
		row, y := dst.Row(i), at.Y+i
		left := w.shifts[y] - at.X // where the picture starts in this row
		start, end := min(max(left, 0), len(row)), min(max(left+w.Size.X, 0), len(row))
		fill(row[:start], w.background)
		if start < end {
			w.fade.Row(row[start:end], old.Row(y)[start-left:], next.Row(y)[start-left:], w.opacity)
		}
		fill(row[end:], w.background)
	}
}
