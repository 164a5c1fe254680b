package host

import "image"

// Form is a dialog whose controls a game has laid out itself.
type Form struct {
	ID    ID
	Title string
	// Size is that of the area that holds the controls.
	Size       image.Point
	FontHeight int
	// A Modal form takes all input.
	Modal    bool
	Controls []Control
	// Focus is the control that the game gave the keyboard to. It is new whenever FocusVersion is.
	Focus, FocusVersion int
	// Act tells the game what the player did. Any goroutine may call it.
	Act func(FormAction)
}

// ControlKind says what a [Control] is.
type ControlKind int

// The kinds of control.
const (
	Hidden ControlKind = iota
	Label              // Text, or Picture
	GroupBox
	PushButton
	CheckBox
	RadioButton
	TextField
	ListBox
	DropList // a button that opens Items; if it is not ReadOnly, with a field for Text
	Slider
	ProgressBar
)

// Control is one part of a [Form].
type Control struct {
	Kind   ControlKind
	Bounds image.Rectangle
	Text   string
	// TextVersion changes when the game replaces Text, and not when the player edits it.
	TextVersion int
	// Align is 0 for text at the left, 1 in the middle and 2 at the right.
	Align   int
	Picture *image.NRGBA

	Disabled, Checked, Default, ReadOnly, Multiline bool

	Items []ListItem
	// Value is a slider's or a bar's place between Min and Max, or a list's current item or -1.
	Value, Min, Max int
}

// ListItem is a row of a list.
type ListItem struct {
	Text     string
	Selected bool
}

// FormActionKind says what a [FormAction] is.
type FormActionKind int

// The things that can be done to a form.
const (
	Press  FormActionKind = iota // a button, check box or radio button
	Edit                         // a field now holds Text
	Pick                         // a list's item or a slider's place, Value
	Open                         // a double click on a list
	Accept                       // Enter, while Control has the keyboard
	Cancel                       // Escape, or the close button
	// Unattended says that nobody is there to answer a modal form.
	Unattended
)

// FormAction is something that the player did to a form. Control is an index of its Controls.
type FormAction struct {
	Kind    FormActionKind
	Control int
	Text    string
	Value   int
}
