package desktop

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/krkr/krkr/engine/desktop/shell"
	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

const (
	doubleClickTime  = 400 * time.Millisecond
	doubleClickReach = 4
	wheelNotch       = 120
	arrowSide        = 20
)

var mouseButtons = [...]ebiten.MouseButton{
	host.LeftButton: ebiten.MouseButtonLeft, host.RightButton: ebiten.MouseButtonRight, host.MiddleButton: ebiten.MouseButtonMiddle,
	host.BackButton: ebiten.MouseButton3, host.ForwardButton: ebiten.MouseButton4,
}

// cursorShapes gives the nearest shape to each of the scripts' cr* constants. The rest are arrows.
var cursorShapes = map[host.Cursor]ebiten.CursorShapeType{
	-3: ebiten.CursorShapeCrosshair, -4: ebiten.CursorShapeText, -5: ebiten.CursorShapeMove,
	-6: ebiten.CursorShapeNESWResize, -7: ebiten.CursorShapeNSResize, -8: ebiten.CursorShapeNWSEResize, -9: ebiten.CursorShapeEWResize,
	-13: ebiten.CursorShapeNotAllowed, -14: ebiten.CursorShapeEWResize, -15: ebiten.CursorShapeNSResize,
	-18: ebiten.CursorShapeNotAllowed, -21: ebiten.CursorShapePointer, -22: ebiten.CursorShapeMove, 1: ebiten.CursorShapeText,
}

// pointer reads the mouse.
//
// A game that moves the pointer does not move the system's, which few systems allow. The window
// hides that and draws one of its own, until the player next moves the mouse.
type pointer struct {
	mouse, at image.Point
	down      [len(mouseButtons)]bool
	wheel     float64 // the part of a notch that has been turned

	lastPress     widget.Input
	lastPressTime time.Duration

	arrow  image.Image
	hidden bool
}

// drawnCursor is a pointer that the window draws itself. The zero value is none.
type drawnCursor struct {
	picture image.Image
	at      image.Point
	scale   float64
}

func (p *pointer) moveTo(to *shell.Shell, at image.Point) {
	p.at = at
	to.PlacePointer(at)
}

func (p *pointer) update(to *shell.Shell, now time.Duration, held host.Modifiers) {
	if mouse := image.Pt(ebiten.CursorPosition()); mouse != p.mouse {
		p.mouse, p.at = mouse, mouse
		to.Handle(widget.Input{Kind: widget.Move, At: p.at, Modifiers: held})
	}
	for i, button := range mouseButtons {
		in := widget.Input{Kind: widget.Release, At: p.at, Button: host.Button(i), Modifiers: held}
		// A whole click may fit between two looks at the mouse.
		if inpututil.IsMouseButtonJustPressed(button) {
			if p.down[i] {
				to.Handle(in)
			}
			p.down[i] = true
			to.Handle(p.press(in, now))
		} else if p.down[i] && !ebiten.IsMouseButtonPressed(button) {
			p.down[i] = false
			to.Handle(in)
		}
	}
	_, turned := ebiten.Wheel()
	p.wheel += turned * notchesPerWheelUnit
	// Games count one step for each event, so a touch pad's many small ones are gathered into notches.
	if notches := int(p.wheel); notches != 0 {
		p.wheel -= float64(notches)
		to.Handle(widget.Input{Kind: widget.Scroll, At: p.at, Delta: notches * wheelNotch, Modifiers: held})
	}
}

func (p *pointer) press(in widget.Input, now time.Duration) widget.Input {
	last := p.lastPress
	near := in.At.Sub(last.At).In(image.Rectangle{}.Inset(-doubleClickReach))
	in.Kind = widget.Press
	in.Double = last.Kind == in.Kind && last.Button == in.Button && !last.Double && near && now-p.lastPressTime < doubleClickTime
	p.lastPress, p.lastPressTime = in, now
	return in
}

// cursor sets the system's pointer, and returns the one to draw in its place.
func (p *pointer) cursor(from *shell.Shell, scale float64) (drawn drawnCursor) {
	shape, custom := from.Cursor()
	switch {
	case custom != nil:
		drawn = drawnCursor{custom.Picture, p.at.Sub(widget.Scaled(custom.HotSpot, scale)), scale}
	case shape != host.CursorNone && p.at != p.mouse:
		if side := int(arrowSide * scale); p.arrow == nil || p.arrow.Bounds().Dx() != side {
			p.arrow = arrow(side)
		}
		drawn = drawnCursor{p.arrow, p.at, 1}
	}
	if hidden := drawn.picture != nil || shape == host.CursorNone; hidden != p.hidden {
		if p.hidden = hidden; hidden {
			ebiten.SetCursorMode(ebiten.CursorModeHidden)
		} else {
			ebiten.SetCursorMode(ebiten.CursorModeVisible)
		}
	}
	ebiten.SetCursorShape(cursorShapes[shape])
	return drawn
}
