package host

import "image"

// ID names a window, a pad or a menu item for as long as it lives. It is never zero.
type ID int

// Scene is everything that a game has on display, but for its windows' pixels.
type Scene struct {
	// Title is the game's name.
	Title string
	// Windows are the visible windows, back to front. The first is the one that the system
	// shows; the rest are drawn inside it.
	Windows []Window
	// Pads are the visible text pads.
	Pads []Pad
	// Console says whether the log and the script prompt are open.
	Console bool
}

// Border is a window's kind of frame, numbered as the scripts' bs* constants.
type Border int

// The kinds of frame.
const (
	BorderNone Border = iota
	BorderSingle
	BorderSizeable
	BorderDialog
	BorderTool
	BorderSizeableTool
)

// WindowState says how much of the screen a window takes.
type WindowState int

// The states of a window.
const (
	Restored WindowState = iota
	Maximized
	Minimized
)

// Ratio is a scale factor in lowest terms.
type Ratio struct{ Numer, Denom int }

// Scale multiplies a point by the ratio.
func (r Ratio) Scale(p image.Point) image.Point { return p.Mul(r.Numer).Div(r.Denom) }

// Unscale divides a point by the ratio.
func (r Ratio) Unscale(p image.Point) image.Point { return p.Mul(r.Denom).Div(r.Numer) }

// Window is the state of one visible window. Its client area shows the primary layer, moved by
// Offset and then scaled by Zoom, on black. A host scales the whole client area to fit.
type Window struct {
	ID      ID
	Caption string
	// Bounds is the client area on the screen. Scripts see no frame around it.
	Bounds image.Rectangle
	// MinSize and MaxSize limit resizing; zero means no limit.
	MinSize, MaxSize image.Point
	Offset           image.Point
	Zoom             Ratio
	Border           Border
	// Resizes says that the script lays the window out itself, so the host sends [Resize] instead of scaling.
	Resizes    bool
	FullScreen bool
	State      WindowState
	// Icon, if set, replaces the engine's.
	Icon      image.Image
	StayOnTop bool
	// Modal windows take all input from those behind them.
	Modal bool
	// Shape, if set, says which pixels of the primary layer belong to the window.
	Shape *image.Alpha
	// Dragged says that the window follows the pointer until its button is released; see [Move].
	Dragged bool

	// Cursor is one of the scripts' cr* constants, or CursorNone while the script hides it.
	Cursor Cursor
	// CursorImage, if set, replaces Cursor.
	CursorImage *CursorImage
	// Hint is the tooltip for what is under the pointer.
	Hint string
	// TextInput says that the focused layer wants text from an input method, at Caret in layer pixels.
	TextInput bool
	Caret     image.Rectangle

	// Menu holds the visible items of the menu bar.
	Menu []MenuItem
}

// Inside is where the window lies in the client area of the first window, moved as little as needed to fit.
func (w *Window) Inside(first *Window) image.Rectangle {
	at, room := w.Bounds.Min.Sub(first.Bounds.Min), first.Bounds.Size().Sub(w.Bounds.Size())
	at = image.Pt(max(min(at.X, room.X), 0), max(min(at.Y, room.Y), 0))
	return image.Rectangle{Min: at, Max: at.Add(w.Bounds.Size())}
}

// ToLayer converts a point of the client area to the primary layer's pixels.
func (w *Window) ToLayer(client image.Point) image.Point { return w.Zoom.Unscale(client).Sub(w.Offset) }

// ToClient converts a point of the primary layer to the client area.
func (w *Window) ToClient(layer image.Point) image.Point { return w.Zoom.Scale(layer.Add(w.Offset)) }

// Cursor is a pointer shape, numbered as the scripts' cr* constants.
type Cursor int

// The shapes that the engine itself names.
const (
	CursorDefault Cursor = 0
	CursorNone    Cursor = -1
)

// CursorImage is a pointer shape from a game's file.
type CursorImage struct {
	Picture image.Image
	HotSpot image.Point
}

// MenuItem is one visible entry of a menu.
type MenuItem struct {
	ID ID
	// Caption is "-" for a separator. An ampersand marks the access key after it.
	Caption                 string
	Enabled, Checked, Radio bool
	// Shortcut is only for display: the game acts on the keys itself.
	Shortcut Shortcut
	Children []MenuItem
}

// Pad is a plain text window.
type Pad struct {
	ID                  ID
	Title, Text, Status string
	Bounds              image.Rectangle
	// Colours are 0xRRGGBB.
	Background, TextColor uint32
	Opacity               int
	Face                  string
	FontHeight            int
	Bold, Italic          bool
	Underline, StrikeOut  bool
	ReadOnly, WordWrap    bool
	ShowStatus            bool
}
