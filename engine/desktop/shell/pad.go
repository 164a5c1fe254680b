package shell

import (
	"image"
	"slices"
	"strings"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/layer/text"
)

// maxPadFontHeight keeps a pad's text readable whatever a script asks for.
const maxPadFontHeight = 96

// pad is a script's text window.
type pad struct {
	frame
	state   host.Pad
	editor  widget.Editor
	focused bool
	// unconfirmed holds the edits that have not yet come back in a scene.
	unconfirmed []string
}

func (s *Shell) updatePads() {
	pads := make([]*pad, len(s.scene.Pads))
	for i, state := range s.scene.Pads {
		if old := slices.IndexFunc(s.pads, func(p *pad) bool { return p.state.ID == state.ID }); old >= 0 {
			pads[i] = s.pads[old]
		} else {
			pads[i] = s.newPad()
		}
		pads[i].update(state)
	}
	s.pads = pads
}

func (s *Shell) newPad() *pad {
	p := &pad{editor: widget.Editor{Multiline: true}}
	p.Floating = true
	p.Content = func(ui *widget.UI) {
		state := &p.state
		area := s.titleBar(ui, &p.frame, state.ID, state.Title, state.Bounds.Min)
		foot := widget.CutBottom(&area, ui.Px(6))
		if state.ShowStatus {
			status := widget.CutBottom(&area, ui.Px(18)).Union(foot)
			widget.CutLeft(&status, ui.Px(12))
			ui.Label(status, ui.Font(text.Style{Height: 12}), state.Status, widget.FaintInk)
		}
		ui.Fill(area, widget.Color(state.Background))
		font := ui.Font(text.Style{
			Face: state.Face, Height: min(max(state.FontHeight, -state.FontHeight), maxPadFontHeight),
			Bold: state.Bold, Italic: state.Italic, Underline: state.Underline, Strikeout: state.StrikeOut,
		})
		p.Caret = image.Rectangle{}
		if p.editor.Run(ui, area.Inset(ui.Px(6)), font, widget.Color(state.TextColor), p.focused) {
			edit := host.PadEdit{Pad: state.ID, Text: strings.ReplaceAll(p.editor.Text(), "\n", "\r\n")}
			p.unconfirmed = append(p.unconfirmed, edit.Text)
			s.game.Send(edit)
		}
	}
	return p
}

func (p *pad) update(state host.Pad) {
	if state == p.state {
		return
	}
	p.editor.Wrap, p.editor.ReadOnly = state.WordWrap, state.ReadOnly
	if echo := slices.Index(p.unconfirmed, state.Text); echo >= 0 {
		p.unconfirmed = p.unconfirmed[echo+1:]
	} else if state.Text != p.state.Text || state.WordWrap != p.state.WordWrap {
		p.unconfirmed = nil
		p.editor.SetText(state.Text)
	}
	p.state = state
	p.Invalidate()
}

func (s *Shell) layOutPads() {
	for _, p := range s.pads {
		at := p.state.Bounds.Min
		if len(s.views) > 0 {
			at = s.views[0].client.Min.Add(widget.Scaled(at.Sub(s.views[0].window.Bounds.Min), s.fit()))
		}
		size := s.kit.Pt(max(p.state.Bounds.Dx(), 120), max(p.state.Bounds.Dy(), 80))
		s.addControls(&p.Panel, widget.Within(at, size, s.room())).opacity = float64(min(max(p.state.Opacity, 0), 255)) / 255
	}
}
