package host

import "image"

// Overlay is a [Host] that can draw the compositor's figures over a game.
type Overlay interface {
	// ShowStats shows lines of text in a corner of the screen until the next call. No text hides them.
	ShowStats(text string)
	// OutlineStripes outlines rectangles of a window's primary layer until the next call, which may have none.
	// The host may keep the slice.
	OutlineStripes(window ID, stripes []image.Rectangle)
}
