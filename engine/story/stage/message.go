package stage

import (
	"image"
	"slices"

	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/engine/story/typeset"
	"github.com/krkr/krkr/layer/pixel"
)

// Message is a message layer.
type Message struct {
	Placement
	Box          Box           `json:"box"`
	DefaultFont  typeset.Font  `json:"defaultFont"`
	Font         typeset.Font  `json:"font"`
	DefaultStyle typeset.Style `json:"defaultStyle"`
	Style        typeset.Style `json:"style"`
	Glyphs       Glyphs        `json:"glyphs,omitzero"`

	Items []typeset.Item `json:"items,omitempty"`
	// Unseen is the number of cells, at the end of Items, that have yet to appear.
	Unseen int    `json:"unseen,omitempty"`
	Ruby   string `json:"ruby,omitempty"` // for the next character
	Prompt Prompt `json:"prompt,omitempty"`

	Links []Link `json:"links,omitempty"`
	// OpenLink is the link, counted from 1, that new text belongs to.
	OpenLink int  `json:"openLink,omitempty"`
	Locked   bool `json:"locked,omitempty"`

	// OnClick, OnWheel and OnTimeout act while the scenario has stopped.
	OnClick   *Link `json:"onClick,omitempty"`
	OnWheel   *Link `json:"onWheel,omitempty"`
	OnTimeout *Link `json:"onTimeout,omitempty"`
}

// Box is what [position] sets.
type Box struct {
	// Styled is the player's own box, which has round corners, hides while empty and grows upwards to hold its text.
	Styled   bool          `json:"styled,omitempty"`
	Size     image.Point   `json:"size"`
	Margins  pixel.Margins `json:"margins"`
	Frame    string        `json:"frame,omitempty"`
	FrameKey uint32        `json:"frameKey,omitempty"`
	Color    uint32        `json:"color"`
	Opacity  int           `json:"opacity"`
	Vertical bool          `json:"vertical,omitempty"`
}

// Prompt is the mark that asks for a click.
type Prompt string

// The prompts.
const (
	LinePrompt Prompt = "line"
	PagePrompt Prompt = "page"
)

// Glyphs are the author's pictures for the prompts.
type Glyphs struct {
	Line    string      `json:"line,omitempty"`
	LineKey uint32      `json:"lineKey,omitempty"`
	Page    string      `json:"page,omitempty"`
	PageKey uint32      `json:"pageKey,omitempty"`
	Fixed   bool        `json:"fixed,omitempty"`
	At      image.Point `json:"at,omitzero"`
}

// Link is something that the player can choose, as the tag that made it.
type Link struct {
	Tag        string            `json:"tag"`
	Attributes map[string]string `json:"attributes,omitempty"`
	// File and Line are where it was written.
	File  string `json:"file"`
	Line  int    `json:"line"`
	Color uint32 `json:"color,omitempty"`
	// Value, Background and Opacity are those of a form's control.
	Value      string `json:"value,omitempty"`
	Background uint32 `json:"background,omitempty"`
	Opacity    int    `json:"opacity,omitempty"`
}

// StyledMessage returns the player's own message layer for a screen.
func StyledMessage(screen image.Point) Message {
	const smallestText = 20
	scale := look.FitTo(screen).Length
	size := max(scale(28), smallestText)
	font := typeset.Font{Face: look.Face, Size: size, Color: look.Paper, Shadow: true, RubySize: size * 3 / 7, RubyOffset: 0}
	style := typeset.Style{LineSpacing: size * 3 / 7}
	margins := pixel.Margins{Left: size * 10 / 7, Right: size * 10 / 7, Top: size * 3 / 7, Bottom: size * 5 / 7}
	box := Box{Styled: true, Margins: margins, Color: look.Night, Opacity: 212}
	box.Size = image.Pt(screen.X-2*scale(96), 4*(size+style.LineSpacing)+margins.Top+margins.Bottom)
	at := image.Pt(scale(96), screen.Y-box.Size.Y-max(scale(40), 24))
	return Message{Placement: Placement{At: at, Opacity: 255}, Box: box, DefaultFont: font, Font: font, DefaultStyle: style, Style: style}
}

// Clear is [er].
func (m *Message) Clear() {
	*m = Message{
		Placement: m.Placement, Box: m.Box, Glyphs: m.Glyphs,
		DefaultFont: m.DefaultFont, Font: m.DefaultFont, DefaultStyle: m.DefaultStyle, Style: m.DefaultStyle,
	}
}

// Add appends an item in the current font, style and link. It is not seen until Unseen comes down.
func (m *Message) Add(item typeset.Item) {
	item.Font, item.Style = m.Font, m.Style
	if item.Link == 0 {
		item.Link = m.OpenLink
	}
	if item.Text != "" && item.Kind != typeset.Button {
		item.Ruby, m.Ruby = m.Ruby, ""
	}
	m.Items = typeset.Append(m.Items, item)
	m.Unseen += item.Cells()
}

// AddLink appends a link and returns its number.
func (m *Message) AddLink(link Link) int {
	m.Links, m.Locked = append(slices.Clip(m.Links), link), false
	return len(m.Links)
}

// SetValue changes the control that is a link, counted from 1.
func (m *Message) SetValue(link int, value string) {
	m.Links = slices.Clone(m.Links)
	m.Links[link-1].Value = value
}

// Seen is the number of cells that have appeared.
func (m *Message) Seen() int {
	cells := 0
	for _, item := range m.Items {
		cells += item.Cells()
	}
	return max(cells-max(m.Unseen, 0), 0)
}

// TurnPage drops the cells that have appeared.
func (m *Message) TurnPage() { m.Items = typeset.Drop(m.Items, m.Seen()) }
