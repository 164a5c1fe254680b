// Package stage shows KAG's layers. All that is on show is plain data, a [State], which tags edit and
// saves hold. A [Stage] makes a tree of layers match it, so the same state always gives the same frame.
package stage

import (
	"fmt"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/story/typeset"
	"github.com/krkr/krkr/layer/pixel"
)

// Limits on what a scenario or a save may ask for.
const (
	MaxLayers = 256  // of each kind
	MaxSide   = 8192 // pixels of a message layer
)

// The two pages.
const (
	Fore = 0
	Back = 1
)

// State is both pages. The slices inside a layer are never changed in place, so copies may share them.
type State [2]Page

// Page is a background with its foreground and message layers.
type Page struct {
	Base     Picture   `json:"base"`
	Pictures []Picture `json:"pictures"`
	Messages []Message `json:"messages"`
}

// Clone returns a copy that later edits do not reach.
func (s State) Clone() State { return State{s[Fore].Clone(), s[Back].Clone()} }

// Clone returns a copy that later edits do not reach.
func (p Page) Clone() Page { return Page{p.Base, slices.Clone(p.Pictures), slices.Clone(p.Messages)} }

// Kind is a kind of layer.
type Kind int

// The kinds of layer.
const (
	Base Kind = iota
	Foreground
	MessageLayer
)

// Ref names one layer of one page.
type Ref struct {
	Kind   Kind `json:"kind"`
	Number int  `json:"number"`
	Page   int  `json:"page"`
}

// On returns the same layer of a page.
func (r Ref) On(page int) Ref { return Ref{r.Kind, r.Number, page} }

// Has reports whether the layer exists.
func (s *State) Has(r Ref) bool {
	counts := map[Kind]int{Base: 1, Foreground: len(s[Fore].Pictures), MessageLayer: len(s[Fore].Messages)}
	return (r.Page == Fore || r.Page == Back) && r.Number >= 0 && r.Number < counts[r.Kind]
}

// Picture returns a background or foreground layer.
func (s *State) Picture(r Ref) *Picture {
	if r.Kind == Base {
		return &s[r.Page].Base
	}
	return &s[r.Page].Pictures[r.Number]
}

// Message returns a message layer.
func (s *State) Message(r Ref) *Message { return &s[r.Page].Messages[r.Number] }

// Placement returns that of a layer of any kind.
func (s *State) Placement(r Ref) *Placement {
	if r.Kind == MessageLayer {
		return &s.Message(r).Placement
	}
	return &s.Picture(r).Placement
}

// Copy makes a layer the same as another of its kind.
func (s *State) Copy(to, from Ref) {
	index := s.Placement(to).Index
	if to.Kind == MessageLayer {
		*s.Message(to) = *s.Message(from)
	} else {
		*s.Picture(to) = *s.Picture(from)
	}
	if to.Number != from.Number {
		s.Placement(to).Index = index
	}
}

// SetCounts adds or drops layers on both pages. New message layers are hidden copies of blank.
func (s *State) SetCounts(pictures, messages int, blank Message) error {
	if err := checkCounts(pictures, messages); err != nil {
		return err
	}
	const step, firstMessage = 1000, 1_000_000
	for i := range s {
		page := &s[i]
		for n := len(page.Pictures); n < pictures; n++ {
			page.Pictures = append(page.Pictures, Picture{Placement: Placement{Opacity: 255, Index: (n + 1) * step}})
		}
		for n := len(page.Messages); n < messages; n++ {
			blank.Visible, blank.Index = n == 0, firstMessage+n*step
			page.Messages = append(page.Messages, blank)
		}
		page.Pictures, page.Messages = page.Pictures[:pictures], page.Messages[:messages]
	}
	return nil
}

func checkCounts(pictures, messages int) error {
	if pictures < 0 || messages < 1 || max(pictures, messages) > MaxLayers {
		return fmt.Errorf("there may be 0 to %d foreground layers and 1 to %[1]d message layers", MaxLayers)
	}
	return nil
}

// Check reports a state, such as one from a damaged save, that cannot be shown.
func (s *State) Check() error {
	if len(s[Fore].Pictures) != len(s[Back].Pictures) || len(s[Fore].Messages) != len(s[Back].Messages) {
		return fmt.Errorf("the two pages differ in their number of layers")
	}
	for _, message := range slices.Concat(s[Fore].Messages, s[Back].Messages) {
		if message.OpenLink < 0 || message.OpenLink > len(message.Links) ||
			slices.ContainsFunc(message.Items, func(item typeset.Item) bool {
				return item.Link < 0 || item.Link > len(message.Links) || item.Link == 0 && item.Kind == typeset.Field
			}) {
			return fmt.Errorf("a message refers to a link that it does not have")
		}
	}
	return checkCounts(len(s[Fore].Pictures), len(s[Fore].Messages))
}

// Placement is where and how strongly a layer shows.
type Placement struct {
	Visible bool        `json:"visible,omitempty"`
	At      image.Point `json:"at,omitzero"`
	Opacity int         `json:"opacity"`
	Index   int         `json:"index"`
}

// Picture is a background or foreground layer.
type Picture struct {
	Placement
	Art Art `json:"art,omitzero"`
	// Paints go over the art in order.
	Paints   []Paint `json:"paints,omitempty"`
	AutoHide bool    `json:"autoHide,omitempty"`
	// MapImage, if set, replaces the art's own province image. Regions are what its numbers do when clicked.
	MapImage string       `json:"mapImage,omitempty"`
	Regions  map[int]Link `json:"regions,omitempty"`
	KeepMap  bool         `json:"keepMap,omitempty"` // after a click
}

// Art says how to make a layer's image. Colours are 0xRRGGBB.
type Art struct {
	Storage string `json:"storage,omitempty"`
	// Backdrop stands for the player's own, on a background that has never had an image.
	Backdrop bool            `json:"backdrop,omitempty"`
	Key      uint32          `json:"key,omitempty"`
	Mode     pixel.Mode      `json:"mode,omitempty"` // 0 leaves it to the file
	Clip     image.Rectangle `json:"clip,omitzero"`
	FlipUD   bool            `json:"flipUD,omitempty"`
	FlipLR   bool            `json:"flipLR,omitempty"`
	Gray     bool            `json:"gray,omitempty"`
	Curves   [3]pixel.Curve  `json:"curves,omitzero"`
	Tint     Wash            `json:"tint,omitzero"`
	Light    Wash            `json:"light,omitzero"`
	Shadow   Shadow          `json:"shadow,omitzero"`
}

// Wash is a colour blended over a whole image.
type Wash struct {
	Color   uint32     `json:"color"`
	Opacity int        `json:"opacity"`
	Mode    pixel.Mode `json:"mode"`
}

// Shadow is a blurred copy of an image's shape, under it.
type Shadow struct {
	Color   uint32      `json:"color"`
	Opacity int         `json:"opacity"`
	Offset  image.Point `json:"offset"`
	Blur    int         `json:"blur"`
}

// Paint is a [pimage], or without Storage a [ptext].
type Paint struct {
	At      image.Point     `json:"at"`
	Storage string          `json:"storage,omitempty"`
	Key     uint32          `json:"key,omitempty"`
	From    image.Rectangle `json:"from,omitzero"`
	Mode    pixel.Mode      `json:"mode,omitempty"`
	Opacity int             `json:"opacity,omitempty"`

	Text     string       `json:"text,omitempty"`
	Font     typeset.Font `json:"font,omitzero"`
	Vertical bool         `json:"vertical,omitempty"`
	Angle    int          `json:"angle,omitempty"`
}
