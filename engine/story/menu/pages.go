package menu

import (
	"errors"
	"image"
	"strings"

	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/engine/story/typeset"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
)

// The margins of a full page.
const (
	pageLeft  = 96
	pageWidth = look.Width - 2*pageLeft
)

// Title is the title screen's heading and picture.
type Title struct {
	Name, Subtitle string
	// Picture is as large as the screen.
	Picture *pixel.Bitmap
}

// OpenTitle shows the title screen. Its first button closes it.
func (s *Screens) OpenTitle(title Title) error {
	latest := s.latestSlot()
	return s.push(func() page {
		buttons := []Button{{Label: "Start", Act: s.Close}}
		if latest != none {
			buttons = append(buttons, Button{Label: "Continue", Act: func() error { return s.game.Load(latest) }})
		}
		buttons = append(buttons, Button{Label: "Load", Act: s.OpenLoad}, Button{Label: "Settings", Act: s.OpenSettings}, Button{Label: "Quit", Act: s.game.Quit})
		return page{back: func() error { return nil }, controls: column(buttons, image.Pt(490, 340)), ground: func(pen *look.Pen) {
			pen.Note(s.env.Painter.Copy(pen.Canvas, image.Point{}, title.Picture, title.Picture.Bounds()), nil)
			size := 76
			for size > 32 && s.measure(size).Width(title.Name) > pageWidth {
				size -= 4
			}
			pen.Text(title.Name, pixel.Rect(pageLeft, 130, pageWidth, 100), look.Type{Size: size, Color: look.Paper, Align: look.Center, Glow: true})
			pen.Text(title.Subtitle, pixel.Rect(pageLeft, 240, pageWidth, 40), look.Type{Size: 24, Color: look.Accent, Align: look.Center, Glow: true})
		}}
	})
}

func column(buttons []Button, at image.Point) (controls []control) {
	for i, b := range buttons {
		controls = append(controls, button(b.Label, pixel.Rect(at.X, at.Y+i*62, 300, 52), look.Center, b.Act))
	}
	return controls
}

// OpenMenu shows the game's menu, with the buttons that the story allows first.
func (s *Screens) OpenMenu(allowed []Button) error {
	buttons := append(append([]Button{{Label: "Return", Act: s.Close}}, allowed...),
		Button{Label: "Settings", Act: s.OpenSettings}, Button{Label: "Title", Act: s.AskToRestart}, Button{Label: "Quit", Act: s.AskToQuit})
	return s.push(func() page {
		return page{
			ground:   func(pen *look.Pen) { pen.Wash(look.Night, 200) },
			controls: column(buttons, image.Pt(490, (look.Height-len(buttons)*62)/2)),
		}
	})
}

// AskToRestart asks before going back to the title.
func (s *Screens) AskToRestart() error {
	return s.Confirm("Go back to the title? Unsaved progress will be lost.", s.game.Restart)
}

// AskToQuit asks before ending the game.
func (s *Screens) AskToQuit() error { return s.Confirm("Quit the game?", s.game.Quit) }

// Confirm asks a question, and closes it before yes runs.
func (s *Screens) Confirm(question string, yes func() error) error {
	return s.push(func() page {
		return page{
			ground: func(pen *look.Pen) {
				pen.Wash(look.Night, 240)
				pen.Text(question, pixel.Rect(pageLeft, 270, pageWidth, 60), look.Type{Size: 28, Color: look.Paper, Align: look.Center})
			},
			controls: []control{
				button("Yes", pixel.Rect(430, 370, 200, 52), look.Center, func() error { return errors.Join(s.pop(), yes()) }),
				button("No", pixel.Rect(650, 370, 200, 52), look.Center, s.pop),
			},
		}
	})
}

// Tell shows what went wrong. Closing it runs then, if that is set.
func (s *Screens) Tell(heading, problem string, then func() error) error {
	const size, pitch, most = 22, 34, 14
	dismiss := func() error {
		if err := s.pop(); err != nil || then == nil {
			return err
		}
		return then()
	}
	var lines []string
	for paragraph := range strings.Lines(problem) {
		lines = append(lines, s.wrap(strings.TrimRight(paragraph, "\r\n"), size, pageWidth)...)
	}
	return s.push(func() page {
		return page{back: dismiss, controls: []control{backButton(dismiss)}, ground: func(pen *look.Pen) {
			sheet(pen, heading, look.Alert)
			for i, line := range lines[:min(len(lines), most)] {
				pen.Text(line, pixel.Rect(pageLeft, 130+i*pitch, pageWidth, pitch), look.Type{Size: size, Color: look.Paper})
			}
		}}
	})
}

// measure measures text in the units of the layout.
func (s *Screens) measure(size int) *text.Font {
	return s.env.Fonts.Font(text.Style{Face: look.Face, Height: s.drawnSize(size)})
}

// drawnSize is the size, in the units of the layout, that text of a size really gets on this screen.
func (s *Screens) drawnSize(size int) int {
	return max(size, int(look.SmallestText/s.front.fit.Scale)+1)
}

func (s *Screens) wrap(paragraph string, size, width int) []string {
	// Glyphs round to whole pixels, so a line may come out wider at another scale.
	return typeset.Wrap(s.env.Fonts, paragraph, typeset.Font{Face: look.Face, Size: s.drawnSize(size)}, width*19/20)
}

func sheet(pen *look.Pen, heading string, color uint32) {
	pen.Wash(look.Night, 246)
	pen.Text(heading, pixel.Rect(pageLeft, 36, pageWidth-180, 60), look.Type{Size: 36, Color: color})
	pen.Fill(pixel.Rect(pageLeft, 106, pageWidth, 1), look.White, 50)
}

func backButton(act func() error) control {
	return button("Back", pixel.Rect(pageLeft+pageWidth-140, 42, 140, 48), look.Center, act)
}

// Line is a paragraph of the backlog.
type Line struct {
	Text string `json:"text"`
	// Action is TJS to run when the line is chosen, as to hear its voice again.
	Action string `json:"action,omitempty"`
}

// OpenBacklog shows the latest text.
func (s *Screens) OpenBacklog() error {
	const size, pitch, rows = 24, 40, 14
	var lines []Line
	unwrapped, up := s.game.Backlog(), 0
	// Paragraphs are wrapped as they come into reach, since there may be thousands.
	reach := func() {
		for len(unwrapped) > 0 && len(lines) < up+rows {
			last, above := unwrapped[len(unwrapped)-1], []Line{}
			for _, part := range s.wrap(last.Text, size, pageWidth-24) {
				above = append(above, Line{part, last.Action})
			}
			unwrapped, lines = unwrapped[:len(unwrapped)-1], append(above, lines...)
		}
		up = min(up, max(len(lines)-rows, 0))
	}
	scroll := func(down int) error {
		if up == 0 && down > 0 {
			return s.pop()
		}
		up = max(up-down, 0)
		return nil
	}
	return s.push(func() page {
		reach()
		shown := lines[max(len(lines)-up-rows, 0) : len(lines)-up]
		p := page{scroll: scroll, controls: []control{backButton(s.pop)}}
		row := func(i int) image.Rectangle { return pixel.Rect(pageLeft, 124+i*pitch, pageWidth, pitch) }
		p.ground = func(pen *look.Pen) {
			sheet(pen, "Backlog", look.Paper)
			for i, line := range shown {
				pen.Text(line.Text, inside(row(i), 12), look.Type{Size: size, Color: look.Paper})
			}
		}
		for i, line := range shown {
			if line.Action != "" {
				p.controls = append(p.controls, control{area: row(i), act: func() error { return s.game.Recall(line) }, draw: func(pen *look.Pen, lit bool) {
					if pen.Shape(look.Arrow(), pixel.Rect(pageLeft-16, row(i).Min.Y+14, 12, 12), look.Accent, 255); lit {
						pen.Outline(row(i), 8, look.Accent, 230)
					}
				}})
			}
		}
		return p
	})
}
