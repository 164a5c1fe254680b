package host

import "image"

// Event is something that the player did. Points are in the pixels of the window's primary layer.
// Keys go to the active window, so they name none.
type Event interface{ event() }

// Button is a mouse button, numbered as the scripts' mb* constants.
type Button int

// The mouse buttons.
const (
	LeftButton Button = iota
	RightButton
	MiddleButton
	BackButton
	ForwardButton
)

// Key is the virtual key that stands for the button.
func (b Button) Key() Key { return [...]Key{0x01, 0x02, 0x04, 0x05, 0x06}[b] }

// TouchPhase says what a finger did.
type TouchPhase int

// The phases of a touch.
const (
	TouchDown TouchPhase = iota
	TouchMove
	TouchUp
)

type (
	// MouseMove also enters the window. While a button is held, it goes to the window that was pressed.
	MouseMove struct {
		Window ID
		At     image.Point
	}
	// MouseLeave says that the pointer is over none of the game's windows.
	MouseLeave struct{}
	// MouseDown presses a button. Double marks the second press of a double click.
	MouseDown struct {
		Window ID
		At     image.Point
		Button Button
		Double bool
	}
	// MouseUp releases a button; the game makes the click.
	MouseUp struct {
		Window ID
		At     image.Point
		Button Button
	}
	// Wheel turns the wheel: 120 is one notch away from the player.
	Wheel struct {
		Window ID
		At     image.Point
		Delta  int
	}
	// Touch reports one finger. The game turns it into mouse events unless its script asks for touches.
	Touch struct {
		Window ID
		Phase  TouchPhase
		Finger int
		X, Y   float64
	}
	// KeyDown presses a key. The game keeps track of Shift, Ctrl and Alt from these.
	KeyDown struct {
		Key    Key
		Repeat bool
	}
	// KeyUp releases a key.
	KeyUp struct{ Key Key }
	// Text is typed or composed text. The game itself makes the control characters of Enter, Tab, Escape and Backspace.
	Text struct{ Text string }
	// Focus says that the program gained or lost the keyboard.
	Focus struct{ Active bool }
	// CloseRequest asks to close a window or a pad.
	CloseRequest struct{ ID ID }
	// Move reports a window's new place on the screen.
	Move struct {
		Window ID
		To     image.Point
	}
	// Resize reports the new client size of a window that [Window.Resizes].
	Resize struct {
		Window ID
		Size   image.Point
	}
	// FullScreen reports that the player entered or left full screen.
	FullScreen struct{ On bool }
	// StateChange reports that the player maximized, minimized or restored a window.
	StateChange struct {
		Window ID
		State  WindowState
	}
	// MenuClick chooses an item of a menu bar.
	MenuClick struct{ Item ID }
	// FileDrop carries the paths of files dropped on a window.
	FileDrop struct {
		Window ID
		Paths  []string
	}
	// PadEdit reports a pad's new text.
	PadEdit struct {
		Pad  ID
		Text string
	}
	// ConsoleClose says that the player closed the console.
	ConsoleClose struct{}
)

func (MouseMove) event()    {}
func (MouseLeave) event()   {}
func (MouseDown) event()    {}
func (MouseUp) event()      {}
func (Wheel) event()        {}
func (Touch) event()        {}
func (KeyDown) event()      {}
func (KeyUp) event()        {}
func (Text) event()         {}
func (Focus) event()        {}
func (CloseRequest) event() {}
func (Move) event()         {}
func (Resize) event()       {}
func (FullScreen) event()   {}
func (StateChange) event()  {}
func (MenuClick) event()    {}
func (FileDrop) event()     {}
func (PadEdit) event()      {}
func (ConsoleClose) event() {}
