package story

import (
	"strings"

	"github.com/krkr/krkr/engine/story/typeset"
)

// ShownText returns what has appeared in the current message layer, with | where a line ends.
func (p *Player) ShownText() string {
	var text strings.Builder
	cells, bottom := p.stage.Cells(p.Current), 0
	for _, cell := range cells[:min(len(cells), p.message().Seen())] {
		if cell.Item.Kind != typeset.Text {
			continue
		}
		if bottom != 0 && cell.Box.Max.Y != bottom {
			text.WriteString("|")
		}
		text.WriteString(cell.Text)
		bottom = cell.Box.Max.Y
	}
	return text.String()
}

// Music returns the name of the music that can be heard.
func (p *Player) Music() string {
	if state := p.deck.State(); p.deck.Music.Playing() && len(state) > 0 {
		return state[0].Storage
	}
	return "silence"
}

// Handles reports whether a tag has a handler.
func (p *Player) Handles(tag string) bool { return p.handlers[tag] != nil }
