package host

import "image"

// DialogKind says what a [Dialog] asks for.
type DialogKind int

// The kinds of dialog, with what their answers hold.
const (
	Inform     DialogKind = iota // a message to acknowledge
	Confirm                      // yes (OK) or no
	AskText                      // a line of Text
	Choose                       // one of Choices, as Text
	ChooseFont                   // the same, where each choice names a face
	OpenFile                     // an existing file's path, as Text
	SaveFile                     // a path to write, as Text
	PopUp                        // one of Menu's items, as Item
)

// Dialog is a question that the game waits on.
type Dialog struct {
	Kind        DialogKind
	Title, Text string
	// Initial is the text, choice or file name to start with.
	Initial string
	Choices []string
	// Folder is where a file dialog starts.
	Folder string
	// Filters are a file dialog's kinds of file, each as "Name|*.a;*.b".
	Filters []string
	// Menu pops up at At, in the layer pixels of Window.
	Menu   []MenuItem
	Window ID
	At     image.Point
}

// Answer is the player's reply. The zero value cancels.
type Answer struct {
	OK   bool
	Text string
	Item ID
}

// Default is the answer when nobody is there to give one: text stays as offered, and
// whatever needs the player's consent is declined.
func (d Dialog) Default() Answer {
	if d.Kind == Inform || d.Kind == AskText {
		return Answer{OK: true, Text: d.Initial}
	}
	return Answer{}
}
