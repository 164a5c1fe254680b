package widget

import (
	"image"
	"strings"
	"unicode"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/layer/text"
)

// maxLabelRunes is more than fits on any screen; the rest of a game's text is not measured.
const maxLabelRunes = 1000

// shown is how a character appears: tabs as spaces, and other control characters not at all.
func shown(r rune) string {
	switch {
	case r == '\t':
		return "    "
	case unicode.IsControl(r):
		return ""
	}
	return string(r)
}

// Fit returns s as one line, cut short with an ellipsis if it is wider than width.
func (f Font) Fit(s string, width int) string {
	var line strings.Builder
	used, count, cut := 0, 0, 0
	room := width - f.Width("...")
	for _, r := range s {
		if used <= room {
			cut = line.Len()
		}
		line.WriteString(shown(r))
		used += f.Width(shown(r))
		if count++; used > width || count > maxLabelRunes {
			return line.String()[:cut] + "..."
		}
	}
	return line.String()
}

// Label draws a line of text at the left of an area, as much of it as fits.
func (ui *UI) Label(area image.Rectangle, font Font, s string, color Color) {
	if ui.drawing() {
		ui.write(area, font, font.Fit(s, area.Dx()), color)
	}
}

func (ui *UI) write(area image.Rectangle, font Font, s string, color Color) {
	// Lines are centred by their capitals, wherever the face puts its baseline.
	baseline := area.Min.Y + (area.Dy()+font.Height*3/4)/2
	at := image.Pt(area.Min.X, baseline-font.Ascent()).Sub(ui.origin)
	_, _ = font.Draw(ui.Painter, ui.canvas, at, s, text.Ink{Color: color.pixel(), Opacity: 255}) // refuses only other faces
}

// ButtonWidth is the width that a button needs.
func (k *Kit) ButtonWidth(label string) int {
	return max(k.Plain().Width(label)+k.Px(2*Padding), k.Px(88))
}

// Button reports whether it was clicked. The primary one is the one that Enter stands for.
func (ui *UI) Button(area image.Rectangle, label string, primary bool) bool {
	resting, hot := Raised, Hovered
	if primary {
		resting, hot = Accent, HotAccent
	}
	if ui.Hovering(area) && !ui.Holding(area) {
		resting = hot
	}
	ui.Box(area, resting)
	font := ui.Plain()
	label = font.Fit(label, area.Dx()-ui.Px(8))
	ui.Label(Centered(image.Pt(font.Width(label), area.Dy()), area), font, label, Ink)
	return ui.Clicked(area)
}

// IconButton reports whether it was clicked.
func (ui *UI) IconButton(area image.Rectangle, icon Icon) bool {
	color := FaintInk
	if ui.Hovering(area) {
		color = Ink
		ui.Box(area.Inset(ui.Px(3)), Hovered)
	}
	ui.Icon(area, icon, color)
	return ui.Clicked(area)
}

// scroller shows some of a number of rows, with a scroll bar if they do not all fit.
type scroller struct {
	first int
	wheel int // the part of a row that the wheel has turned
}

const scrollBarWidth = 12

// run acts on the wheel and on the bar, which is at the right edge of area.
func (s *scroller) run(ui *UI, area image.Rectangle, visible, total int) {
	if ui.Input.Kind == Scroll && ui.Hovering(area) {
		const perRow = 40
		s.wheel += ui.Input.Delta
		s.first, s.wheel = s.first-s.wheel/perRow, s.wheel%perRow
	}
	hidden := max(total-visible, 0)
	track := CutRight(&area, ui.Px(scrollBarWidth))
	thumb := max(track.Dy()*visible/max(total, 1), ui.Px(24))
	travel := max(track.Dy()-thumb, 1)
	if ui.Input.IsPointer() && ui.Holding(track) {
		s.first = ((ui.Input.At.Y-track.Min.Y-thumb/2)*hidden + travel/2) / travel
	}
	if s.first = min(max(s.first, 0), hidden); hidden > 0 {
		CutTop(&track, travel*s.first/hidden)
		ui.Box(CutTop(&track, thumb).Inset(ui.Px(3)), DeadInk)
	}
}

func (s *scroller) reveal(row, visible int) { s.first = min(max(s.first, row-visible+1), row) }

// rowsMoved returns how many rows down a key moves.
func rowsMoved(in Input, page int) int {
	switch {
	case in.Is(host.KeyUpward):
		return -1
	case in.Is(host.KeyDownward):
		return 1
	case in.Is(KeyPageUp):
		return -page
	case in.Is(KeyPageDown):
		return page
	}
	return 0
}

// A List is a scrolling column of rows, of which one may be selected.
type List struct {
	selected int // one more than its index
	revealed bool
	scroller scroller
}

// Selected returns the selected row, or -1.
func (l *List) Selected() int { return l.selected - 1 }

// Select selects a row, or none with -1, and scrolls to it.
func (l *List) Select(row int) { l.selected, l.revealed = row+1, false }

// Run shows count rows, each through draw. It reports whether the input selected a row,
// and whether it did so by a double click.
func (l *List) Run(ui *UI, area image.Rectangle, count int, draw func(ui *UI, area image.Rectangle, row int)) (selected, opened bool) {
	ui.Box(area, Sunken)
	area = area.Inset(ui.Px(4))
	height := ui.Px(RowHeight)
	visible := max(area.Dy()/height, 1)
	if moved := rowsMoved(ui.Input, visible); moved != 0 && count > 0 {
		l.Select(min(max(l.Selected()+moved, 0), count-1))
		selected = true
	}
	if !l.revealed {
		l.revealed = true
		l.scroller.reveal(l.Selected(), visible)
	}
	l.scroller.run(ui, area, visible, count)
	if count > visible {
		CutRight(&area, ui.Px(scrollBarWidth))
	}
	for row := l.scroller.first; row < min(l.scroller.first+visible, count); row++ {
		line := CutTop(&area, height)
		if ui.Pressed(line) {
			selected, opened = true, ui.Input.Double && row == l.Selected()
			l.Select(row)
		}
		if row == l.Selected() {
			ui.Box(line, Accent)
		} else if ui.Hovering(line) {
			ui.Box(line, Raised)
		}
		if ui.drawing() {
			CutLeft(&line, ui.Px(8))
			draw(ui.Clipped(line), line, row)
		}
	}
	return selected, opened
}
