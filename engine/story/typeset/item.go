// Package typeset lays out the text of a message layer. It breaks lines by the Unicode rules, so English
// wraps between words and no Japanese line starts with a full stop, a closing bracket or a small kana.
package typeset

import (
	"image"
	"slices"
	"unicode/utf8"

	"github.com/krkr/krkr/layer/text"
)

// Font is what [font] sets. Colours are 0xRRGGBB.
type Font struct {
	Face        string `json:"face,omitempty"`
	Size        int    `json:"size,omitempty"`
	Color       uint32 `json:"color,omitempty"`
	Bold        bool   `json:"bold,omitempty"`
	Italic      bool   `json:"italic,omitempty"`
	Shadow      bool   `json:"shadow,omitempty"`
	ShadowColor uint32 `json:"shadowColor,omitempty"`
	Edge        bool   `json:"edge,omitempty"`
	EdgeColor   uint32 `json:"edgeColor,omitempty"`
	RubySize    int    `json:"rubySize,omitempty"`
	RubyOffset  int    `json:"rubyOffset,omitempty"`
}

// downward is the angle of vertical writing.
const downward = 2700

// Style returns the font in the terms of package text.
func (f Font) Style(vertical bool) text.Style {
	style := text.Style{Face: f.Face, Height: f.Size, Bold: f.Bold, Italic: f.Italic}
	if vertical {
		style.Face, style.Angle = "@"+f.Face, downward
	}
	return style
}

// Style is what [style] sets.
type Style struct {
	// Align is how many halves of a line's spare room go before it.
	Align       int  `json:"align,omitempty"`
	LineSpacing int  `json:"lineSpacing,omitempty"`
	Pitch       int  `json:"pitch,omitempty"`
	LineSize    int  `json:"lineSize,omitempty"` // 0 follows the largest character
	NoWrap      bool `json:"noWrap,omitempty"`
}

// Kind says what an Item is.
type Kind string

// The kinds of item.
const (
	Text      Kind = ""
	Upright   Kind = "upright" // text that is set across one cell of a vertical line
	Break     Kind = "break"
	LocateX   Kind = "x" // moves to Size.X
	LocateY   Kind = "y" // moves to Size.Y
	Indent    Kind = "indent"
	EndIndent Kind = "endIndent"
	Picture   Kind = "picture" // Text names it
	Symbol    Kind = "symbol"  // a Picture drawn in the font's colour
	Button    Kind = "button"  // a Picture that takes no room in its line
	Field     Kind = "field"   // room for a form's control
)

// Item is a run of text, or one other thing.
type Item struct {
	Kind Kind   `json:"kind,omitempty"`
	Text string `json:"text,omitempty"`
	// Ruby belongs to the first character.
	Ruby  string      `json:"ruby,omitempty"`
	Font  Font        `json:"font,omitzero"`
	Style Style       `json:"style,omitzero"`
	Size  image.Point `json:"size,omitzero"`
	Key   uint32      `json:"key,omitempty"` // a picture's colour key
	// Link counts from 1 among the message's links.
	Link int `json:"link,omitempty"`
}

// Cells is the number of steps in which the item appears.
func (i Item) Cells() int {
	if i.Kind == Text {
		return utf8.RuneCountInString(i.Text)
	}
	return 1
}

// Append returns items with one more, joined to the last where it can be. It leaves items as they are.
func Append(items []Item, next Item) []Item {
	if n := len(items); n > 0 && next.Kind == Text && next.Ruby == "" {
		if last := items[n-1]; last.Kind == Text && last.Font == next.Font && last.Style == next.Style && last.Link == next.Link {
			last.Text += next.Text
			return append(items[:n-1:n-1], last)
		}
	}
	return append(slices.Clip(items), next)
}

// Drop returns items without their first cells. It leaves items as they are.
func Drop(items []Item, cells int) []Item {
	for len(items) > 0 && items[0].Cells() <= cells {
		cells, items = cells-items[0].Cells(), items[1:]
	}
	if len(items) > 0 && cells > 0 {
		items = slices.Clone(items)
		items[0].Text, items[0].Ruby = string([]rune(items[0].Text)[cells:]), ""
	}
	return items
}
