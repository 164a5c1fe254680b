// Package look is the built-in player's appearance: its colours, its default backdrop, and a pen
// that draws smooth shapes and text.
package look

import (
	"image"
	"math"
)

// Face is the default face. It is embedded, so text looks and wraps the same everywhere.
const Face = "M+ 1p"

// The palette, as 0xRRGGBB.
const (
	Night  = 0x0c1022
	Slate  = 0x232a4a
	Paper  = 0xf5f2ea
	Muted  = 0xa9b1cc
	Accent = 0xf6c97e
	Alert  = 0xff8d85
	White  = 0xffffff
)

// The size of the screen that layouts are written for.
const (
	Width  = 1280
	Height = 720
)

// Fit places a layout in the middle of a screen of any size.
type Fit struct {
	Scale  float64
	Origin image.Point
}

// FitTo returns the largest Fit for a screen.
func FitTo(screen image.Point) Fit {
	f := Fit{Scale: min(float64(screen.X)/Width, float64(screen.Y)/Height)}
	f.Origin = screen.Sub(image.Pt(f.Length(Width), f.Length(Height))).Div(2)
	return f
}

// Length converts a length of the layout to pixels.
func (f Fit) Length(n int) int { return int(math.Round(float64(n) * f.Scale)) }

// Point converts a point of the layout to pixels.
func (f Fit) Point(p image.Point) image.Point {
	return image.Pt(f.Length(p.X), f.Length(p.Y)).Add(f.Origin)
}

// Rect converts a rectangle of the layout to pixels.
func (f Fit) Rect(r image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: f.Point(r.Min), Max: f.Point(r.Max)}
}
