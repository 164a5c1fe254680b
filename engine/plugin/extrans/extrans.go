// Package extrans stands in for extrans.dll: the transitions wave, mosaic, turn, ripple, rotatezoom,
// rotatevanish and rotateswap.
package extrans

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"sync"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

// Install adds the transitions to a game's.
func Install(env *native.Env) { maps.Copy(env.Transitions, Providers()) }

// Providers returns the seven transitions by name.
func Providers() map[string]transition.Provider {
	providers := map[string]transition.Provider{}
	for name, start := range map[string]func(*effect) transition.Warper{
		"wave": newWave, "mosaic": newMosaic, "turn": newTurn, "ripple": newRipple,
		"rotatezoom": newRotateZoom, "rotatevanish": newRotateVanish, "rotateswap": newRotateSwap,
	} {
		providers[name] = func(setup transition.Setup) (transition.Effect, error) {
			e := &effect{Setup: setup, fade: setup.Kernels.Crossfade(setup.Dest)}
			e.timeline, e.err = setup.Timeline()
			e.rows.New = func() any { return new(make([]uint32, setup.Size.X+2)) }
			warper := start(e)
			if e.err != nil {
				return nil, fmt.Errorf("%s: %w", name, e.err)
			}
			warper.SetTime(0)
			return warper, nil
		}
	}
	return providers
}

// effect is what all seven have in common.
type effect struct {
	transition.Setup
	timeline transition.Timeline
	fade     pixel.Blender
	rows     sync.Pool // of *[]uint32, each a little longer than a row of the picture
	err      error     // the first fault in the options

	progress float64 // from 0 to 1
	opacity  uint32  // of the new picture, from 0 to 255
}

// SetTime implements transition.Effect.
func (e *effect) SetTime(elapsed int64) bool {
	over := e.timeline.SetTime(elapsed)
	e.progress = float64(e.timeline.Elapsed) / float64(e.timeline.Duration)
	e.opacity = uint32(e.timeline.Phase(255))
	return over
}

// peak rises evenly from 0 to 1 at half time, and falls again.
func (e *effect) peak() float64 {
	t := e.timeline
	return float64(min(t.Elapsed, t.Duration-t.Elapsed)) / float64(t.Duration/2)
}

// maxOption is far beyond any useful option, and keeps the arithmetic on them from overflowing.
const maxOption = 1 << 16

func (e *effect) number(name string, fallback float64) float64 {
	value, err := e.Number(name, fallback)
	e.err = cmp.Or(e.err, err)
	if math.IsNaN(value) {
		return fallback
	}
	return min(max(value, -maxOption), maxOption)
}

func (e *effect) integer(name string, fallback int) int {
	return int(e.number(name, float64(fallback)))
}

// color reads a background colour. Behind a picture that has alpha, 0xRRGGBB is transparent.
func (e *effect) color(name string) uint32 {
	value, err := e.Int(name, 0)
	e.err = cmp.Or(e.err, err)
	if e.Dest == pixel.DestOpaque {
		return pixel.FromARGB(uint32(value)) | pixel.AlphaMask
	}
	return pixel.FromARGB(uint32(value))
}

func (e *effect) require(holds bool, format string, args ...any) {
	if !holds && e.err == nil {
		e.err = fmt.Errorf(format, args...)
	}
}

func (e *effect) borrowRow() *[]uint32 {
	row, _ := e.rows.Get().(*[]uint32)
	return row
}

// areaOf returns the part of the picture that a block covers.
func areaOf(dst pixel.View, at image.Point) image.Rectangle {
	return pixel.Rect(at.X, at.Y, dst.Width, dst.Height)
}

func fill(row []uint32, color uint32) {
	for i := range row {
		row[i] = color
	}
}

// mix goes from one pixel, at a weight of 0, towards another, which it would reach at 256.
func mix(from, to, weight uint32) uint32 {
	const evenBytes = 0x00ff00ff
	even := (from&evenBytes*(256-weight) + to&evenBytes*weight) >> 8
	odd := from>>8&evenBytes*(256-weight) + to>>8&evenBytes*weight
	return even&evenBytes | odd&^evenBytes
}

// fixedOne is 1 in the fixed-point coordinates that sample takes.
const (
	fixedShift = 16
	fixedOne   = 1 << fixedShift
)

// ray is a point in a source picture and its step for each pixel of a row, in fixed point.
type ray struct{ x, y, dx, dy int }

func (r ray) advanced(steps int) ray { return ray{r.x + steps*r.dx, r.y + steps*r.dy, r.dx, r.dy} }

// sample fills row with the pixels along a ray, which must stay inside the source.
func sample(row, source []uint32, stride int, r ray) {
	x, y := r.x, r.y
	for i := range row {
		row[i] = source[y>>fixedShift*stride+x>>fixedShift]
		x, y = x+r.dx, y+r.dy
	}
}

// rayBetween returns the ray that goes from one point to another in a number of steps.
func rayBetween(x0, y0, x1, y1, steps int) ray {
	steps = max(steps, 1)
	return ray{x0, y0, (x1 - x0) / steps, (y1 - y0) / steps}
}
