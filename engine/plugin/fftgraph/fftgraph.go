// Package fftgraph stands in for fftgraph.dll, which draws a spectrum analyser for a game's music room.
package fftgraph

import (
	"errors"
	"image"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/sound"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// style gives the colour of each point of a graph, whose y counts up from its foot, as 0xAARRGGBB.
type style func(x, y int) uint32

// Install defines drawFFTGraph(layer, buffer, left, top, width, height, options).
func Install(env *native.Env) {
	a := &analyser{fft: fourier.NewFFT(windowLength)}
	native.Procedure(env.VM.Global(), "drawFFTGraph", 6, func(c *script.Call) error {
		target, err := native.LayerOf(c.Arg(0))
		wave, isWave := script.StateOf[*sound.Wave](c.Object(1))
		if err != nil || target == nil || !isWave {
			return errors.New("drawFFTGraph needs a Layer and a WaveSoundBuffer")
		}
		area := pixel.Rect(c.Int(2), c.Int(3), c.Int(4), c.Int(5))
		if err := pixel.CheckSize(c.Int(4), c.Int(5)); err != nil || area.Empty() {
			return err
		}
		samples, given := wave.Samples(windowLength, 1, 0), options{c.Object(6)}
		var colorAt style
		if given.get("type", 0) == 0 {
			colorAt = flames(a, samples, area.Size())
		} else {
			colorAt = segments(a, samples, area.Size(), given)
		}
		return target.Draw(func(canvas pixel.Canvas) (image.Rectangle, error) {
			drawn := area.Intersect(canvas.Bitmap.Bounds())
			canvas.Bitmap.Edit(drawn)
			for y := drawn.Min.Y; y < drawn.Max.Y; y++ {
				for x := drawn.Min.X; x < drawn.Max.X; x++ {
					canvas.Bitmap.Row(y)[x] = pixel.FromARGB(colorAt(x-area.Min.X, area.Max.Y-1-y))
				}
			}
			return drawn, nil
		})
	})
}

type options struct{ dictionary *script.Object }

func (o options) get(name string, fallback int64) int64 {
	if o.dictionary != nil {
		given, _ := o.dictionary.Raw(name)
		if value, err := given.ToInt(); err == nil && !given.IsVoid() {
			return value
		}
	}
	return fallback
}

// flames is type 0: a column for each pixel, green below and red at the tip, on nothing.
func flames(a *analyser, samples []int16, size image.Point) style {
	bars := a.update(samples, size.X, ballistics{lowCut: 1 / 3.7, fall: 1.0 / 16, peakFall: 1.0 / 32, peakHold: 30})
	heightOf := func(level float64) int { return int(level * float64(size.Y-1)) }
	return func(x, y int) uint32 {
		belowTip := heightOf(bars[x].level) - y
		switch {
		case y == heightOf(bars[x].peak):
			return 0xff808080
		case belowTip <= 0:
			return 0
		}
		red, green := min(max(16-belowTip, 0)*32, 255), min(belowTip*32, 255)
		return 0xff000000 | uint32(red)<<16 | uint32(green)<<8
	}
}

// segments is type 1: a liquid crystal display, with a gap to the left of and below each segment.
func segments(a *analyser, samples []int16, size image.Point, given options) style {
	count := int(min(max(given.get("division", 16), 1), int64(size.X)))
	pitch := image.Pt(size.X/count, int(min(max(given.get("thick", 2), 1), int64(size.Y))))
	on, off := uint32(given.get("oncolor", 0xff000000)), uint32(given.get("offcolor", 0xffb0b0b0))
	gap, peak := uint32(given.get("bgcolor", 0xffc0c0c0)), uint32(given.get("peakcolor", 0xff707070))
	bars := a.update(samples, count, ballistics{lowCut: 1.0 / 8, fall: 0.04, peakFall: 0.01, peakHold: 40})
	rows := size.Y / pitch.Y
	rowOf := func(level float64) int { return int(level * float64(max(rows-2, 0))) }
	return func(x, y int) uint32 {
		switch column, row := x/pitch.X, y/pitch.Y; {
		case x%pitch.X == 0 || y%pitch.Y == 0 || column >= count || row >= rows:
			return gap
		case row == rowOf(bars[column].peak) && peak != off:
			return peak
		case row <= rowOf(bars[column].level):
			return on
		}
		return off
	}
}
