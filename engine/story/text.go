package story

import (
	"cmp"
	"errors"
	"image"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/krkr/krkr/engine/story/menu"
	"github.com/krkr/krkr/engine/story/stage"
	"github.com/krkr/krkr/engine/story/typeset"
)

const (
	// longestRun is how many characters are read ahead of those on show, so that a word wraps before it starts.
	longestRun = 1000
	// longestSaid bounds what is kept of text that never waits for a click, in bytes.
	longestSaid = 16 << 10
	largestFont = 1024
)

func (p *Player) message() *stage.Message { return p.stage.State.Message(p.Current) }

func (p *Player) textTags() map[string]handler {
	add := func(kind typeset.Kind) handler {
		return does(func(*tag) { p.add(typeset.Item{Kind: kind}) })
	}
	return map[string]handler{
		"ch":  does(func(t *tag) { p.write(typeset.Text, t.text("text")) }),
		"hch": does(func(t *tag) { p.write(typeset.Upright, t.text("text")) }),
		"r": does(func(*tag) {
			p.add(typeset.Item{Kind: typeset.Break})
			p.endLogLine()
		}),
		"graph": p.graph, "indent": add(typeset.Indent), "endindent": add(typeset.EndIndent),
		"ruby": does(func(t *tag) { p.message().Ruby = t.text("text") }),
		"locate": does(func(t *tag) {
			if t.has("y") {
				p.add(typeset.Item{Kind: typeset.LocateY, Size: image.Pt(0, t.number("y", 0))})
			}
			if t.has("x") {
				p.add(typeset.Item{Kind: typeset.LocateX, Size: image.Pt(t.number("x", 0), 0)})
			}
		}),
		"er": does(func(*tag) {
			p.message().Clear()
			p.endLogLine()
		}),
		"cm": does(func(*tag) { p.clearMessages() }),
		"ct": does(func(*tag) {
			p.clearMessages()
			p.Current, p.WithBack = stage.Ref{Kind: stage.MessageLayer}, false
		}),
		"current":    does(func(t *tag) { p.Current, p.WithBack = p.messageLayer(t), t.flag("withback", false) }),
		"position":   p.position,
		"font":       does(func(t *tag) { m := p.message(); m.Font = t.font(m.Font, m.DefaultFont) }),
		"deffont":    does(func(t *tag) { m := p.message(); m.DefaultFont = t.font(m.DefaultFont, m.DefaultFont) }),
		"resetfont":  does(func(*tag) { m := p.message(); m.Font = m.DefaultFont }),
		"style":      does(func(t *tag) { m := p.message(); m.Style = t.style(m.Style, m.DefaultStyle) }),
		"defstyle":   does(func(t *tag) { m := p.message(); m.DefaultStyle = t.style(m.DefaultStyle, m.DefaultStyle) }),
		"resetstyle": does(func(*tag) { m := p.message(); m.Style = m.DefaultStyle }),
		"glyph":      p.glyph,
		"delay": does(func(t *tag) {
			switch t.text("speed") {
			case "user":
				p.Delay = playersDelay
			case "nowait":
				p.Delay = 0
			default:
				p.Delay = max(t.number("speed", 0), 0)
			}
		}),
		"nowait":    does(func(*tag) { p.NoWait = true }),
		"endnowait": does(func(*tag) { p.NoWait = false }),
		"autowc":    does(p.autoWait),
		"history": does(func(t *tag) {
			p.NoLog, p.NoBacklog = !t.flag("output", !p.NoLog), !t.flag("enabled", !p.NoBacklog)
		}),
		"hr":          does(func(*tag) { p.endLogLine() }),
		"hact":        does(func(t *tag) { p.Action = t.text("exp") }),
		"endhact":     does(func(*tag) { p.Action = "" }),
		"showhistory": func(*tag) error { return p.screens.OpenBacklog() },
	}
}

// joinsText reports whether a tag can run before the text ahead of it has appeared.
func (p *Player) joinsText(t *tag) bool {
	switch t.Name {
	case "ch", "hch", "r", "graph", "indent", "endindent", "ruby", "locate", "font", "resetfont", "style", "resetstyle", "link", "endlink":
		return p.message().Unseen < longestRun
	}
	return false
}

func (p *Player) add(item typeset.Item) {
	if p.message().Unseen == 0 {
		p.textDue = p.now()
	}
	p.message().Add(item)
}

func (p *Player) write(kind typeset.Kind, text string) {
	if text == "" {
		return
	}
	if p.startsWord(text) {
		p.add(typeset.Item{Text: " "})
		p.log(" ")
	}
	p.add(typeset.Item{Kind: kind, Text: text})
	p.log(text)
}

// startsWord reports whether text is the first on its line of the scenario, and would run into the word before.
func (p *Player) startsWord(text string) bool {
	at, items := p.reader.Location(), p.message().Items
	sameLine := at.Text == p.WrittenFrom && (p.writtenLine == 0 || p.writtenLine == at.Line)
	if p.WrittenFrom, p.writtenLine = at.Text, at.Line; sameLine || p.config.lineEnds || len(items) == 0 || items[len(items)-1].Kind != typeset.Text {
		return false
	}
	// Scripts from here up, and Thai, are written without spaces.
	const firstUnspaced = 0x2e80
	// Dashes and ellipses are Japanese too, so two of those say nothing.
	const firstSymbol = 0x2000
	spaced := func(char rune) bool {
		return char < firstUnspaced && !unicode.IsSpace(char) && !unicode.Is(unicode.Thai, char)
	}
	before, _ := utf8.DecodeLastRuneInString(items[len(items)-1].Text)
	after, _ := utf8.DecodeRuneInString(text)
	return spaced(before) && spaced(after) && (before < firstSymbol || after < firstSymbol)
}

func (p *Player) characterTime() time.Duration {
	switch {
	case p.NoWait:
		return 0
	case p.Delay == playersDelay:
		return p.preferences.CharacterTime()
	}
	return time.Duration(p.Delay) * time.Millisecond
}

// reveal shows the characters that are due, and reports whether the scenario can go on.
func (p *Player) reveal() (bool, error) {
	m, each := p.message(), p.characterTime()
	if p.hurrying() {
		each = 0
	}
	if each > 0 && p.now() < p.textDue {
		p.alarm.Set(p.textDue)
		return false, nil
	}
	cells, seen := p.stage.Cells(p.Current), m.Seen()
	// After a menu, the text goes on at its own pace.
	p.textDue = max(p.textDue, p.now()-p.env.Loop.FrameInterval)
	for ; m.Unseen > 0 && seen < len(cells) && (each == 0 || p.textDue <= p.now()); seen++ {
		m.Unseen--
		if cell := cells[seen]; cell.Text != "" && cell.Item.Link == 0 {
			if p.textDue += each; p.Pausing {
				p.textDue += each * time.Duration(p.Pauses[cell.Text])
			}
		}
	}
	if m.Unseen > 0 && seen >= len(cells) {
		// The page is full.
		return true, p.waitForClick(p.pending, stage.PagePrompt, func() { p.message().TurnPage() })
	}
	return true, nil
}

func (p *Player) autoWait(t *tag) {
	const usualPause = "4"
	if p.Pausing = t.flag("enabled", p.Pausing); !t.has("ch") {
		return
	}
	p.Pauses = map[string]int{}
	counts := strings.Split(cmp.Or(t.text("time"), usualPause), ",")
	for i, char := range []rune(t.text("ch")) {
		count, ok := parseNumber(counts[min(i, len(counts)-1)])
		if !ok || count < 0 {
			t.reject("time", "numbers with commas between them")
		}
		p.Pauses[string(char)] = int(count)
	}
}

func (p *Player) clearMessages() {
	p.eachMessage((*stage.Message).Clear)
	p.endLogLine()
}

func (p *Player) graph(t *tag) error {
	item := typeset.Item{Kind: typeset.Picture, Text: t.text("storage"), Key: t.key("key")}
	if t.flag("char", true) {
		item.Kind = typeset.Symbol
	}
	picture, err := p.stage.Load(item.Text, item.Key)
	if err != nil {
		return err
	}
	item.Size = picture.Bitmap.Bounds().Size()
	p.add(item)
	p.log(t.text("alt"))
	return nil
}

func (p *Player) glyph(t *tag) (err error) {
	g := &p.message().Glyphs
	for _, name := range []string{"line", "page"} {
		if t.has(name) {
			_, loadErr := p.stage.Load(t.text(name), t.key(name+"key"))
			err = errors.Join(err, loadErr)
		}
	}
	if err != nil {
		return err
	}
	if t.has("line") {
		g.Line, g.LineKey = t.text("line"), t.key("linekey")
	}
	if t.has("page") {
		g.Page, g.PageKey = t.text("page"), t.key("pagekey")
	}
	g.Fixed, g.At = t.flag("fix", g.Fixed), t.point("left", "top", g.At)
	return nil
}

func (p *Player) position(t *tag) error {
	ref := p.messageLayer(t)
	m := p.stage.State.Message(ref)
	box := m.Box
	if box.Styled && (t.has("left") || t.has("top") || t.has("width") || t.has("height") || t.has("frame") || t.flag("vertical", false)) {
		const kagMargin = 8
		box.Styled = false
		box.Margins.Left, box.Margins.Top, box.Margins.Right, box.Margins.Bottom = kagMargin, kagMargin, kagMargin, kagMargin
	}
	box.Size = t.point("width", "height", box.Size)
	if frame, given := t.Attributes["frame"]; given {
		box.Frame, box.FrameKey = frame, t.key("framekey")
	}
	if box.Frame != "" {
		frame, err := p.stage.Load(box.Frame, box.FrameKey)
		if err != nil {
			return err
		}
		box.Size = frame.Bitmap.Bounds().Size()
	}
	box.Color, box.Opacity, box.Vertical = t.color("color", box.Color), t.number("opacity", box.Opacity), t.flag("vertical", box.Vertical)
	margins := &box.Margins
	margins.Left, margins.Top = t.number("marginl", margins.Left), t.number("margint", margins.Top)
	margins.Right, margins.Bottom = t.number("marginr", margins.Right), t.number("marginb", margins.Bottom)
	if err := stage.CheckBox(box); err != nil {
		return err
	}
	m.Box, m.At, m.Visible = box, t.point("left", "top", m.At), t.flag("visible", m.Visible)
	m.Clear()
	return nil
}

func (t *tag) point(x, y string, fallback image.Point) image.Point {
	return image.Pt(t.number(x, fallback.X), t.number(y, fallback.Y))
}

// orDefault reads an attribute that may also be "default".
func orDefault[T any](t *tag, name string, value *T, standard T, read func(string, T) T) {
	if t.text(name) == "default" {
		*value = standard
	} else {
		*value = read(name, *value)
	}
}

func (t *tag) font(f, standard typeset.Font) typeset.Font {
	size := func(name string, fallback int) int { return t.within(name, fallback, 1, largestFont) }
	orDefault(t, "face", &f.Face, standard.Face, func(name, fallback string) string {
		if !t.has(name) || t.text(name) == "user" {
			return fallback
		}
		return t.text(name)
	})
	orDefault(t, "size", &f.Size, standard.Size, size)
	orDefault(t, "rubysize", &f.RubySize, standard.RubySize, size)
	orDefault(t, "rubyoffset", &f.RubyOffset, standard.RubyOffset, t.number)
	orDefault(t, "color", &f.Color, standard.Color, t.color)
	orDefault(t, "shadowcolor", &f.ShadowColor, standard.ShadowColor, t.color)
	orDefault(t, "edgecolor", &f.EdgeColor, standard.EdgeColor, t.color)
	orDefault(t, "bold", &f.Bold, standard.Bold, t.flag)
	orDefault(t, "italic", &f.Italic, standard.Italic, t.flag)
	orDefault(t, "shadow", &f.Shadow, standard.Shadow, t.flag)
	orDefault(t, "edge", &f.Edge, standard.Edge, t.flag)
	return f
}

func (t *tag) style(s, standard typeset.Style) typeset.Style {
	s.Align = oneOf(t, "align", s.Align, map[string]int{"default": 0, "left": 0, "top": 0, "center": 1, "right": 2, "bottom": 2})
	orDefault(t, "linespacing", &s.LineSpacing, standard.LineSpacing, t.number)
	orDefault(t, "pitch", &s.Pitch, standard.Pitch, t.number)
	orDefault(t, "linesize", &s.LineSize, standard.LineSize, t.number)
	orDefault(t, "autoreturn", &s.NoWrap, standard.NoWrap, func(name string, noWrap bool) bool { return !t.flag(name, !noWrap) })
	return s
}

// log notes text for the backlog, and for telling whether it has been read.
func (p *Player) log(text string) {
	if len(p.Said) < longestSaid && p.message().OpenLink == 0 {
		p.Said += text
	}
	if p.NoLog {
		return
	}
	if p.Line.Text += text; p.Action != "" {
		p.Line.Action = p.Action
	}
	if len(p.Line.Text) > longestSaid {
		p.endLogLine()
	}
}

func (p *Player) endLogLine() {
	if p.Said != "" && !strings.HasSuffix(p.Said, "\n") {
		p.Said += "\n"
	}
	if strings.TrimSpace(p.Line.Text) != "" {
		p.lines = append(p.lines[max(len(p.lines)+1-backlogLength, 0):], p.Line)
		p.Logged++
	}
	p.Line = menu.Line{}
}

func (p *Player) backlog() []menu.Line { return append(p.lines[:len(p.lines):len(p.lines)], p.Line) }
