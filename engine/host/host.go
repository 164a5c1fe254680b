// Package host is the contract between a running game and whatever shows it to a player.
//
// The game runs on its own goroutine and calls a [Host] there. The host answers through
// [Game], from any goroutine. Nothing here depends on a window system.
package host

import (
	"image"

	"github.com/krkr/krkr/engine/audio"
)

// Host shows a game and reports what the player does.
type Host interface {
	// Attach is called once, before anything else.
	Attach(game Game)
	// Screen is the size of the display, in the pixels that windows are measured in.
	Screen() image.Point
	// Show replaces what is on display. It is called when something changed; the host may keep the scene.
	Show(scene Scene)
	// Present hands over a window's new frame, whose alpha is opaque. Only the damaged rectangles differ
	// from the last one. The host copies what it needs before it returns.
	Present(window ID, frame *image.NRGBA, damage []image.Rectangle)
	// MoveCursor puts the pointer at a point of a window's primary layer, where the system allows it.
	MoveCursor(window ID, at image.Point)
	// PlaySound hands over the game's mixer, once. A host with no sound device leaves it alone.
	PlaySound(mixer *audio.Mixer)
	// Ask puts a question to the player. The host calls answer exactly once, from any goroutine.
	Ask(dialog Dialog, answer func(Answer))
	// ShowForms replaces the forms on display, back to front. The host may keep the slice.
	ShowForms(forms []Form)
	// Clipboard returns the clipboard's text, if it holds any.
	Clipboard() (text string, ok bool)
	SetClipboard(text string)
	// OpenAddress opens an http or https address that the player has agreed to.
	OpenAddress(address string) error
}

// Game is a running game as its host sees it. Its methods are safe on any goroutine.
type Game interface {
	// Send queues something that the player did.
	Send(event Event)
	// Eval evaluates TJS on the game's goroutine, and calls reply there with the value as text.
	Eval(expression string, reply func(value string, err error))
	// Quit ends the game without asking its scripts, even one that is stuck in a loop.
	Quit()
}
