package shell

import (
	"strings"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

const (
	maxConsoleLines = 1000
	maxConsoleLine  = 4000 // bytes
)

// console shows the log, and evaluates what the player types.
type console struct {
	widget.Panel
	shell   *Shell
	log     Log
	focused bool

	seen    int
	lines   []string
	stale   bool // lines has more than output shows
	output  widget.Editor
	replies chan string

	prompt   widget.Editor
	history  []string
	recalled int
}

func newConsole(s *Shell, log Log) *console {
	c := &console{shell: s, log: log, replies: make(chan string, 64)}
	c.output = widget.Editor{Multiline: true, Wrap: true, ReadOnly: true}
	c.Content = c.run
	return c
}

func (c *console) layOut() {
	area := c.shell.room()
	height := max(area.Dy()*2/5, c.shell.kit.Px(200))
	c.shell.addControls(&c.Panel, widget.CutBottom(&area, height)).opacity = 0.96
}

func (c *console) print(lines ...string) {
	for _, line := range lines {
		if len(line) > maxConsoleLine {
			line = strings.ToValidUTF8(line[:maxConsoleLine], "") + "..."
		}
		c.lines, c.stale = append(c.lines, line), true
	}
	c.lines = c.lines[max(len(c.lines)-maxConsoleLines, 0):]
}

func (c *console) update() {
	// Replies are counted first, so that what an expression logged comes before its value.
	replies := len(c.replies)
	var logged []string
	logged, c.seen = c.log.Since(c.seen)
	c.print(logged...)
	for range replies {
		c.print(<-c.replies)
	}
	// New lines wait while the player has some selected.
	if c.stale && !c.output.HasSelection() {
		c.stale = false
		c.output.SetText(strings.Join(c.lines, "\n"))
		c.output.MoveToEnd()
		c.Invalidate()
	}
}

func (c *console) run(ui *widget.UI) {
	area, font := ui.Bounds, ui.Fixed()
	ui.Fill(widget.CutTop(&area, ui.Hairline()), widget.Outline)
	title := widget.CutTop(&area, ui.Px(widget.RowHeight))
	if ui.IconButton(widget.CutRight(&title, title.Dy()), widget.Cross) || ui.Input.Is(host.KeyEscape) {
		c.shell.game.Send(host.ConsoleClose{})
	}
	widget.CutLeft(&title, ui.Px(12))
	ui.Label(title, ui.Plain(), "Console", widget.FaintInk)

	prompt := widget.CutBottom(&area, ui.Px(widget.ButtonHeight))
	ui.Fill(area, widget.Sunken)
	if ui.Pressed(prompt) || ui.Input.Kind == widget.Type {
		c.output.MoveToEnd()
	}
	reading := c.output.HasSelection() && ui.Input.Is('C') || ui.Input.Is(widget.KeyPageUp) || ui.Input.Is(widget.KeyPageDown)
	c.output.Run(ui, area.Inset(ui.Px(8)), font, widget.Ink, reading)

	ui.Icon(widget.CutLeft(&prompt, ui.Px(widget.RowHeight)), widget.Chevron, widget.HotAccent)
	widget.CutTop(&prompt, (prompt.Dy()-font.LineHeight)/2)
	c.prompt.Run(ui, widget.CutTop(&prompt, font.LineHeight), font, widget.Ink, c.focused && !reading)
	switch {
	case ui.Input.Is(host.KeyEnter):
		c.submit()
	case ui.Input.Is(host.KeyUpward):
		c.recall(c.recalled - 1)
	case ui.Input.Is(host.KeyDownward):
		c.recall(c.recalled + 1)
	}
}

func (c *console) recall(index int) {
	c.recalled = min(max(index, 0), len(c.history))
	c.prompt.SetText("")
	if c.recalled < len(c.history) {
		c.prompt.SetText(c.history[c.recalled])
		c.prompt.MoveToEnd()
	}
}

func (c *console) submit() {
	expression := strings.TrimSpace(c.prompt.Text())
	if expression == "" {
		return
	}
	c.history = append(c.history, expression)
	c.recall(len(c.history))
	c.print("> " + expression)
	c.shell.game.Eval(expression, func(value string, err error) {
		if err != nil {
			value = "error: " + err.Error()
		}
		select {
		case c.replies <- value:
		default: // the console was closed with many replies unread; the game must not wait for it
		}
	})
}
