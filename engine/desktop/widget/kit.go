// Package widget draws the engine's own interface into bitmaps: buttons, lists, text editors
// and menus. It needs no window.
//
// A [Panel] has one function that both lays out its widgets and acts on them. The function runs
// once for each input, without drawing, and once more to draw when the picture is needed.
// All coordinates are the screen's pixels.
package widget

import (
	"image"
	"math"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
)

// Color is 0xRRGGBB.
type Color uint32

// The palette.
const (
	Surface   Color = 0x23262d
	Sunken    Color = 0x17191e
	Raised    Color = 0x343843
	Hovered   Color = 0x424755
	Outline   Color = 0x3d414d
	Ink       Color = 0xe9ebf0
	FaintInk  Color = 0x9aa0ad
	DeadInk   Color = 0x646a78
	Accent    Color = 0x3d6fe0
	HotAccent Color = 0x5584ee
	Warning   Color = 0xf2a65a
)

func (c Color) pixel() uint32 { return pixel.FromARGB(uint32(c)) | pixel.AlphaMask }

// Sizes, before scaling.
const (
	RowHeight    = 28
	ButtonHeight = 32
	Padding      = 16
	fontHeight   = 14
	cornerRadius = 6
	shadowWidth  = 18
)

// The faces of the interface. The first is embedded, so it looks the same everywhere.
const (
	plainFace = "M+ 1p"
	fixedFace = "Cascadia Mono,Consolas,Menlo,DejaVu Sans Mono,Liberation Mono,MS Gothic"
)

// Clipboard is where editors cut to and paste from.
type Clipboard interface {
	Clipboard() (text string, ok bool)
	SetClipboard(text string)
}

// Kit is what all panels draw with.
type Kit struct {
	Fonts     *text.Library
	Painter   *pixel.Painter
	Clipboard Clipboard
	// Scale is the number of the screen's pixels in one unit of size.
	Scale float64
}

// Px scales a size.
func (k *Kit) Px(size int) int { return int(math.Round(float64(size) * k.Scale)) }

// Pt scales a width and a height.
func (k *Kit) Pt(x, y int) image.Point { return image.Pt(k.Px(x), k.Px(y)) }

// Hairline is the thickness of the thinnest line.
func (k *Kit) Hairline() int { return max(int(k.Scale), 1) }

// Font is a font with the height that its lines need.
type Font struct {
	*text.Font
	Height, LineHeight int
}

// Font scales a style. One with no face or height gets the interface's.
func (k *Kit) Font(style text.Style) Font {
	if style.Face == "" {
		style.Face = plainFace
	}
	if style.Height <= 0 {
		style.Height = fontHeight
	}
	style.Height = max(k.Px(style.Height), 1)
	return Font{k.Fonts.Font(style), style.Height, style.Height * 3 / 2}
}

// Plain is the interface's usual font.
func (k *Kit) Plain() Font { return k.Font(text.Style{}) }

// Fixed is the font for code and figures.
func (k *Kit) Fixed() Font { return k.Font(text.Style{Face: fixedFace, Height: fontHeight - 1}) }

// InputKind says what an [Input] is.
type InputKind int

// The kinds of input.
const (
	NoInput InputKind = iota
	Move
	Press
	Release
	Scroll
	KeyPress
	KeyRelease
	Type
)

// Input is one thing that the player did.
type Input struct {
	Kind      InputKind
	At        image.Point
	Button    host.Button
	Double    bool // the second Press of a double click
	Delta     int  // 120 is one notch of the wheel away from the player
	Key       host.Key
	Repeat    bool
	Modifiers host.Modifiers
	Text      string
}

// IsPointer reports whether the input belongs to what lies at its point.
func (in Input) IsPointer() bool { return in.Kind >= Move && in.Kind <= Scroll }

// Is reports whether the input presses a key, whatever the modifiers.
func (in Input) Is(key host.Key) bool { return in.Kind == KeyPress && in.Key == key }

// The keys that widgets use, beyond those that package host names.
const (
	KeyPageUp   host.Key = 0x21
	KeyPageDown host.Key = 0x22
	KeyEnd      host.Key = 0x23
	KeyHome     host.Key = 0x24
	KeyDelete   host.Key = 0x2e
)

// CutTop removes a strip from the top of an area and returns it.
func CutTop(area *image.Rectangle, height int) image.Rectangle {
	strip := *area
	strip.Max.Y = min(area.Min.Y+height, area.Max.Y)
	area.Min.Y = strip.Max.Y
	return strip
}

// CutBottom removes a strip from the bottom of an area and returns it.
func CutBottom(area *image.Rectangle, height int) image.Rectangle {
	rest := CutTop(area, max(area.Dy()-height, 0))
	rest, *area = *area, rest
	return rest
}

// CutLeft removes a strip from the left of an area and returns it.
func CutLeft(area *image.Rectangle, width int) image.Rectangle {
	strip := *area
	strip.Max.X = min(area.Min.X+width, area.Max.X)
	area.Min.X = strip.Max.X
	return strip
}

// CutRight removes a strip from the right of an area and returns it.
func CutRight(area *image.Rectangle, width int) image.Rectangle {
	rest := CutLeft(area, max(area.Dx()-width, 0))
	rest, *area = *area, rest
	return rest
}

// Centered returns a rectangle of some size in the middle of an area.
func Centered(size image.Point, area image.Rectangle) image.Rectangle {
	return image.Rectangle{Max: size}.Add(area.Min.Add(area.Size().Sub(size).Div(2)))
}

// Within returns a rectangle at a point, moved and shrunk as little as needed to lie in an area.
func Within(at, size image.Point, area image.Rectangle) image.Rectangle {
	at = image.Pt(max(min(at.X, area.Max.X-size.X), area.Min.X), max(min(at.Y, area.Max.Y-size.Y), area.Min.Y))
	return image.Rectangle{Min: at, Max: at.Add(size)}.Intersect(area)
}

// Scaled multiplies a point, to the nearest pixel.
func Scaled(p image.Point, by float64) image.Point {
	return image.Pt(int(math.Round(float64(p.X)*by)), int(math.Round(float64(p.Y)*by)))
}
