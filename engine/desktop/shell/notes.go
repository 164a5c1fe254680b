package shell

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/krkr/krkr/engine/desktop/widget"
)

const (
	hintDelay    = 500 * time.Millisecond
	maxHintWidth = 420
	notePadding  = 8
)

// notes are the panels that only show, and that the pointer passes through.
type notes struct {
	shell *Shell

	figures      []string
	figuresPanel widget.Panel

	hint      string
	hintText  widget.Editor
	hintPanel widget.Panel
	hintDue   time.Duration
	hintAt    image.Point
	hintState hintState

	composition      string
	compositionPanel widget.Panel
}

type hintState int

const (
	hintWaiting hintState = iota
	hintShown
	hintDismissed
)

func (n *notes) init(s *Shell) {
	n.shell = s
	n.hintText = widget.Editor{Multiline: true, Wrap: true, ReadOnly: true}
	n.hintPanel = widget.Panel{Floating: true, Content: func(ui *widget.UI) {
		area := ui.Bounds.Inset(ui.Px(notePadding / 2))
		widget.CutLeft(&area, ui.Px(notePadding))
		n.hintText.Run(ui, area, ui.Plain(), widget.Ink, false)
	}}
	n.compositionPanel.Content = func(ui *widget.UI) {
		area := ui.Bounds
		ui.Fill(widget.CutBottom(&area, ui.Px(2)), widget.HotAccent)
		ui.Label(area, ui.Plain(), n.composition, widget.Ink)
	}
	n.figuresPanel = widget.Panel{Floating: true, Content: func(ui *widget.UI) {
		area, font := ui.Bounds.Inset(ui.Px(notePadding)), ui.Fixed()
		for _, line := range n.figures {
			ui.Label(widget.CutTop(&area, font.LineHeight), font, line, widget.Ink)
		}
	}}
}

// ShowFigures shows lines of text in a corner. No text hides them.
func (s *Shell) ShowFigures(text string) {
	s.notes.figures = slices.Collect(strings.Lines(text))
	s.notes.figuresPanel.Invalidate()
	s.layOut()
}

func (n *notes) layOutFigures() {
	if len(n.figures) == 0 {
		return
	}
	s, font := n.shell, n.shell.kit.Fixed()
	size := image.Pt(0, len(n.figures)*font.LineHeight)
	for _, line := range n.figures {
		size.X = max(size.X, font.Width(strings.TrimSpace(line)))
	}
	room := s.room().Inset(s.kit.Px(12))
	s.addPanel(&n.figuresPanel, widget.Within(room.Min, size.Add(s.kit.Pt(notePadding, notePadding).Mul(2)), room), nil).opacity = 0.92
}

// updateHint reports whether the hint appeared or went.
func (n *notes) updateHint() bool {
	s, was, hint := n.shell, n.hintState, ""
	if v := s.under.view; v != nil && len(s.dialogs) == 0 {
		hint = v.window.Hint
	}
	if hint != n.hint {
		n.hint, n.hintDue, n.hintState = hint, s.now+hintDelay, hintWaiting
	}
	if n.hint != "" && n.hintState == hintWaiting && s.now >= n.hintDue {
		n.hintState, n.hintAt = hintShown, s.pointer.Add(s.kit.Pt(0, 24))
		n.hintText.SetText(n.hint)
		n.hintPanel.Invalidate()
	}
	return n.hintState != was
}

func (n *notes) dismissHint() { n.hintState = hintDismissed }

// SetComposition shows the text that an input method has not yet committed.
func (s *Shell) SetComposition(text string) {
	s.notes.composition = text
	s.notes.compositionPanel.Invalidate()
	s.layOut()
}

func (n *notes) layOutTips() {
	s, font := n.shell, n.shell.kit.Plain()
	if n.hintState == hintShown {
		width := n.hintText.Width(s.kit, font, s.kit.Px(maxHintWidth))
		padding := s.kit.Px(notePadding/2) * 2
		size := image.Pt(width+padding+s.kit.Px(notePadding), n.hintText.Height(s.kit, font, width)+padding)
		s.addPanel(&n.hintPanel, widget.Within(n.hintAt, size, s.screen), nil)
	}
	if caret, ok := s.Caret(); ok && n.composition != "" {
		size := image.Pt(font.Width(n.composition), max(font.LineHeight, caret.Dy()))
		s.addPanel(&n.compositionPanel, widget.Within(caret.Min, size, s.screen), nil)
	}
}
