package widget

import (
	"image"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/krkr/krkr/engine/host"
)

// maxEditorRunes bounds the text that an editor lays out.
const maxEditorRunes = 1 << 20

// An Editor shows text to select, scroll and edit. The zero value is an empty one-line field.
type Editor struct {
	Multiline, Wrap, ReadOnly bool

	text          []rune
	caret, anchor int
	followCaret   bool
	scroller      scroller
	scrollX       int

	// The layout, and what it was made for.
	lines []line
	font  Font
	width int
}

// line is the runes from start up to end, without a line break.
type line struct{ start, end int }

// Text returns the text, with line feeds alone between its lines.
func (e *Editor) Text() string { return string(e.text) }

// SetText replaces the text and puts the caret at its start.
func (e *Editor) SetText(s string) {
	e.text, e.caret, e.anchor = nil, 0, 0
	e.insert(s)
	e.caret, e.anchor = 0, 0
}

// Select selects the runes between two places, and shows the second. Either may be past the end.
func (e *Editor) Select(anchor, caret int) {
	e.anchor, e.caret, e.followCaret = min(anchor, len(e.text)), min(caret, len(e.text)), true
}

// SelectAll selects the whole text.
func (e *Editor) SelectAll() { e.Select(0, len(e.text)) }

// MoveToEnd puts the caret after the text.
func (e *Editor) MoveToEnd() { e.Select(len(e.text), len(e.text)) }

// HasSelection reports whether any text is selected.
func (e *Editor) HasSelection() bool { return e.anchor != e.caret }

func (e *Editor) selection() (start, end int) { return min(e.anchor, e.caret), max(e.anchor, e.caret) }

// insert replaces the selection.
func (e *Editor) insert(s string) {
	lineBreak := " "
	if e.Multiline {
		lineBreak = "\n"
	}
	runes := []rune(strings.NewReplacer("\r\n", lineBreak, "\r", lineBreak, "\n", lineBreak).Replace(s))
	start, end := e.selection()
	runes = runes[:min(len(runes), maxEditorRunes-len(e.text)+end-start)]
	e.text, e.lines = slices.Replace(e.text, start, end, runes...), nil
	e.Select(start+len(runes), start+len(runes))
}

// Height returns the height that the text needs in an area of some width.
func (e *Editor) Height(kit *Kit, font Font, width int) int {
	e.layOut(font, width-kit.Px(scrollBarWidth))
	return len(e.lines) * font.LineHeight
}

// Width returns the width, up to a limit, of an area in which the text needs no more lines than it would at the limit.
func (e *Editor) Width(kit *Kit, font Font, limit int) (width int) {
	e.layOut(font, limit-kit.Px(scrollBarWidth))
	for _, l := range e.lines {
		width = max(width, e.widthOf(l.start, l.end))
	}
	return min(width+kit.Px(scrollBarWidth), limit)
}

func (e *Editor) layOut(font Font, width int) {
	if e.lines != nil && font == e.font && width == e.width {
		return
	}
	e.font, e.width, e.lines = font, width, nil
	start, x, afterSpace := 0, 0, 0
	for i := 0; i < len(e.text); i++ {
		r := e.text[i]
		if r == '\n' {
			e.lines, start, x = append(e.lines, line{start, i}), i+1, 0
			continue
		}
		if !e.Wrap {
			continue
		}
		// Lines break after a space, and anywhere in text that is written without them.
		const firstWideRune = 0x2e80
		if r >= firstWideRune && !unicode.IsPunct(r) || i > 0 && e.text[i-1] == ' ' {
			afterSpace = i
		}
		if x += font.Width(shown(r)); x > width && i > start && r != ' ' {
			if afterSpace > start {
				i = afterSpace
			}
			e.lines, start, x = append(e.lines, line{start, i}), i, 0
			i--
		}
	}
	e.lines = append(e.lines, line{start, len(e.text)})
}

func (e *Editor) lineOf(place int) int {
	return sort.Search(len(e.lines), func(i int) bool { return e.lines[i].start > place }) - 1
}

func (e *Editor) widthOf(start, end int) (width int) {
	for _, r := range e.text[start:end] {
		width += e.font.Width(shown(r))
	}
	return width
}

func (e *Editor) caretX() int { return e.widthOf(e.lines[e.lineOf(e.caret)].start, e.caret) }

// placeAt returns the place in a row that is nearest to x.
func (e *Editor) placeAt(row, x int) int {
	l := e.lines[min(max(row, 0), len(e.lines)-1)]
	for place := l.start; place < l.end; place++ {
		width := e.widthOf(place, place+1)
		if x <= width/2 {
			return place
		}
		x -= width
	}
	return l.end
}

// Field runs the editor as a focused input box, and reports whether the text changed.
func (e *Editor) Field(ui *UI, area image.Rectangle, font Font) bool {
	ui.Box(area, Accent)
	ui.Box(area.Inset(ui.Hairline()), Sunken)
	return e.Run(ui, Centered(image.Pt(area.Dx()-ui.Px(Padding), font.LineHeight), area), font, Ink, true)
}

// Run shows the text in an area, and reports whether the input changed it. Only a focused editor takes keys.
func (e *Editor) Run(ui *UI, area image.Rectangle, font Font, color Color, focused bool) (changed bool) {
	page, whole := max(area.Dy()/font.LineHeight, 1), area
	if e.Multiline {
		CutRight(&area, ui.Px(scrollBarWidth))
	}
	e.layOut(font, area.Dx())
	if ui.Input.IsPointer() && ui.Holding(area) {
		e.point(ui, area)
	}
	if focused {
		e.navigate(ui.Input, page)
		changed = e.edit(ui)
		e.layOut(font, area.Dx())
	}
	if e.followCaret {
		e.followCaret = false
		e.scroller.reveal(e.lineOf(e.caret), page)
		if x := e.caretX(); !e.Wrap {
			e.scrollX = min(max(e.scrollX, x-area.Dx()+ui.Px(2)), max(x-area.Dx()/4, 0))
		}
	}
	e.scroller.run(ui, whole, page, len(e.lines))
	if ui.drawing() {
		e.draw(ui.Clipped(area), area, color)
	}
	if focused && !e.ReadOnly {
		at := area.Min.Add(image.Pt(e.caretX()-e.scrollX, (e.lineOf(e.caret)-e.scroller.first)*font.LineHeight))
		ui.panel.Caret = image.Rectangle{Min: at, Max: at.Add(image.Pt(ui.Hairline(), font.LineHeight))}
		ui.Clipped(area).Fill(ui.panel.Caret, color)
	}
	return changed
}

func (e *Editor) draw(ui *UI, area image.Rectangle, color Color) {
	from, to := e.selection()
	for _, l := range e.lines[e.scroller.first:] {
		if area.Dy() < e.font.Height {
			break
		}
		row := CutTop(&area, e.font.LineHeight)
		cell := row.Sub(image.Pt(e.scrollX, 0))
		for place := l.start; place < l.end && cell.Min.X < row.Max.X; place++ {
			character := shown(e.text[place])
			cell.Max.X = cell.Min.X + e.font.Width(character)
			if place >= from && place < to {
				ui.Fill(cell, Accent)
			}
			if cell.Max.X > row.Min.X {
				ui.write(cell, e.font, character, color)
			}
			cell.Min.X = cell.Max.X
		}
	}
}

func (e *Editor) point(ui *UI, area image.Rectangle) {
	at := ui.Input.At.Sub(area.Min)
	row := e.scroller.first + (at.Y+e.font.LineHeight)/e.font.LineHeight - 1
	place := e.placeAt(row, at.X+e.scrollX)
	switch {
	case ui.Input.Kind == Press && ui.Input.Double:
		e.Select(e.wordEdge(min(place+1, len(e.text)), -1), e.wordEdge(place, 1))
	case ui.Input.Kind == Press && ui.Input.Modifiers&host.Shift == 0:
		e.Select(place, place)
	case ui.Input.Kind == Press || ui.Input.Kind == Move:
		e.Select(e.anchor, place)
	}
}

// wordEdge returns the far end of the next word in a direction, which is -1 or 1.
func (e *Editor) wordEdge(place, direction int) int {
	for inWord := false; place+direction >= 0 && place+direction <= len(e.text); place += direction {
		r := e.text[min(place, place+direction)]
		isWord := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_'
		if inWord && !isWord {
			break
		}
		inWord = isWord
	}
	return place
}

// step returns the place one character from the caret, or with Ctrl one word.
func (e *Editor) step(in Input, direction int) int {
	if in.Modifiers&host.Ctrl != 0 {
		return e.wordEdge(e.caret, direction)
	}
	return min(max(e.caret+direction, 0), len(e.text))
}

func (e *Editor) navigate(in Input, page int) {
	row, extending, ctrl := e.lineOf(e.caret), in.Modifiers&host.Shift != 0, in.Modifiers&host.Ctrl != 0
	start, end := e.selection()
	var place int
	switch moved := rowsMoved(in, page); {
	case moved != 0 && e.Multiline:
		place = e.placeAt(row+moved, e.caretX())
	case in.Is(host.KeyLeft) && e.HasSelection() && !extending:
		place = start
	case in.Is(host.KeyRight) && e.HasSelection() && !extending:
		place = end
	case in.Is(host.KeyLeft):
		place = e.step(in, -1)
	case in.Is(host.KeyRight):
		place = e.step(in, 1)
	case in.Is(KeyHome) && ctrl:
		place = 0
	case in.Is(KeyEnd) && ctrl:
		place = len(e.text)
	case in.Is(KeyHome):
		place = e.lines[row].start
	case in.Is(KeyEnd):
		place = e.lines[row].end
	default:
		return
	}
	if !extending {
		e.anchor = place
	}
	e.Select(e.anchor, place)
}

func (e *Editor) edit(ui *UI) (changed bool) {
	in := ui.Input
	command := func(key host.Key) bool { return in.Is(key) && in.Modifiers&(host.Ctrl|host.Alt) == host.Ctrl }
	if command('A') {
		e.SelectAll()
	}
	if start, end := e.selection(); start < end && (command('C') || command('X')) {
		ui.Clipboard.SetClipboard(string(e.text[start:end]))
	}
	var typed string
	switch {
	case e.ReadOnly:
		return false
	case in.Kind == Type:
		typed = in.Text
	case in.Is(host.KeyEnter) && e.Multiline:
		typed = "\n"
	case in.Is(host.KeyTab) && e.Multiline:
		typed = "\t"
	case command('V'):
		typed, _ = ui.Clipboard.Clipboard()
	case e.HasSelection() && (command('X') || in.Is(host.KeyBackspace) || in.Is(KeyDelete)):
	case in.Is(host.KeyBackspace):
		e.anchor = e.step(in, -1)
	case in.Is(KeyDelete):
		e.anchor = e.step(in, 1)
	default:
		return false
	}
	e.insert(typed)
	return true
}
