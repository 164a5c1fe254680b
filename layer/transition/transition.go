// Package transition defines the effects that turn one layer's picture into another's,
// and implements Kirikiri's own three: crossfade, universal and scroll.
//
// An effect is a [Mixer], a [Slider] or a [Warper]. The first two are drawn stripe by stripe with the rest of
// the frame, so that neither picture ever exists whole; a Warper costs a pass over each side that has children.
package transition

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/krkr/krkr/layer/pixel"
)

// Effect is one running transition.
type Effect interface {
	// SetTime moves to a time in milliseconds since the start, and reports whether that is the end or beyond.
	// Time is never negative, but can run backwards. SetTime is never called while pixels are being drawn.
	SetTime(elapsed int64) (over bool)
}

// Mixer is an effect in which each pixel depends only on the two pixels at the same place.
type Mixer interface {
	Effect
	// Mix writes the block whose top left is at a point. The views are equally large, and dst may be old.
	// Several goroutines call it at once.
	Mix(dst, old, next pixel.View, at image.Point)
}

// Selector is a [Mixer] that knows where it leaves one picture as it is, so that the other need not be drawn.
type Selector interface {
	Mixer
	// Leading says what the left end of an area shows, and for how many columns: at least one.
	Leading(area image.Rectangle) (shown Shown, width int)
}

// Shown says which pictures decide a part of a transition.
type Shown uint8

// The answers of a [Selector].
const (
	ShownBoth Shown = iota
	ShownOld
	ShownNext
)

// Slider is an effect that only moves the two pictures.
type Slider interface {
	Effect
	// Layout places the pictures so that together they fill the area.
	Layout() (old, next Placement)
}

// Placement is where a [Slider] shows a picture.
type Placement struct {
	// Offset is how far the picture has moved.
	Offset image.Point
	// Shown is the part of the area that it fills.
	Shown image.Rectangle
}

// Warper is an effect that may read any pixel of either picture.
type Warper interface {
	Effect
	// Warp writes every pixel of the block whose top left is at a point. The result must not depend on how
	// the area is cut into blocks. Both pictures have the size of the [Setup]. Several goroutines call it at once.
	Warp(dst pixel.View, at image.Point, old, next *pixel.Bitmap)
}

// Provider starts an effect, or says what is wrong with its options.
type Provider func(Setup) (Effect, error)

// Setup is what an effect starts from.
type Setup struct {
	// Size is that of both pictures.
	Size image.Point
	// Dest says what the pictures' alpha means.
	Dest    pixel.Dest
	Kernels *pixel.Kernels
	Options Options
}

// Options are the named arguments of a transition.
type Options interface {
	// Number returns an option, and whether it was given.
	Number(name string) (value float64, given bool, err error)
	// Plane loads the grey image that an option names. It returns nil if the option was not given.
	// The effect does not change the image.
	Plane(name string) (*pixel.Plane, error)
}

// Values is a set of [Options] held in maps.
type Values struct {
	Numbers map[string]float64
	Planes  map[string]*pixel.Plane
}

// Number implements [Options].
func (v Values) Number(name string) (value float64, given bool, err error) {
	value, given = v.Numbers[name]
	return value, given, nil
}

// Plane implements [Options].
func (v Values) Plane(name string) (*pixel.Plane, error) { return v.Planes[name], nil }

// ErrMissingOption reports that a transition lacks an option that it needs.
var ErrMissingOption = errors.New("the transition needs an option")

// Builtin returns the providers that need no plugin, by name.
func Builtin() map[string]Provider {
	return map[string]Provider{"crossfade": Crossfade, "universal": Universal, "scroll": Scroll}
}

// Number returns an option, or fallback if it was not given.
func (s Setup) Number(name string, fallback float64) (float64, error) {
	value, given, err := s.Options.Number(name)
	if !given {
		value = fallback
	}
	return value, err
}

// Int is [Setup.Number] cut to a whole number of 32 bits.
func (s Setup) Int(name string, fallback int) (int, error) {
	value, err := s.Number(name, float64(fallback))
	return int(int32(int64(value))), err
}

// Timeline returns the timeline that the required option "time" describes.
func (s Setup) Timeline() (Timeline, error) {
	const shortest, longest = 2, 1 << 40
	value, given, err := s.Options.Number("time")
	if err == nil && !given {
		err = fmt.Errorf("%w: time", ErrMissingOption)
	}
	if math.IsNaN(value) {
		value = shortest
	}
	return Timeline{Duration: int64(min(max(value, shortest), longest))}, err
}

// Timeline is how far an effect has got. Embed it for its SetTime method.
type Timeline struct {
	// Elapsed is from 0 to Duration, in milliseconds.
	Elapsed, Duration int64
}

// SetTime implements [Effect].
func (t *Timeline) SetTime(elapsed int64) bool {
	t.Elapsed = min(elapsed, t.Duration)
	return t.Elapsed == t.Duration
}

// Phase scales the time elapsed to the range from 0 to last, rounding down.
func (t *Timeline) Phase(last int) int { return int(t.Elapsed * int64(last) / t.Duration) }
