package shell

import (
	"cmp"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/layer/text"
)

// Dialog sizes, before scaling.
const (
	dialogPadding  = 20
	dialogGap      = 12
	headingHeight  = 24
	listRows       = 9
	narrowDialog   = 400
	wideDialog     = 600
	fontSampleSize = 22
)

const fontSample = "Aa Gg 0123 あア亜"

// dialog is a question on the screen.
type dialog struct {
	widget.Panel
	shell    *Shell
	question host.Dialog
	answer   func(host.Answer)

	message widget.Editor
	field   widget.Editor
	list    widget.List
	picker  *picker
	// declining says that Enter stands for No.
	declining bool
}

// Ask shows a question. answer is called when the player has replied.
func (s *Shell) Ask(question host.Dialog, answer func(host.Answer)) {
	defer s.layOut()
	if question.Kind == host.PopUp {
		s.popUp(question, answer)
		return
	}
	s.closeMenu(0)
	// A player who is pressing Enter to read on must not agree to something by it.
	d := &dialog{shell: s, question: question, answer: answer, declining: question.Kind == host.Confirm}
	d.Floating, d.Content = true, d.run
	d.message = widget.Editor{Multiline: true, Wrap: true, ReadOnly: true}
	d.message.SetText(question.Text)
	d.field.SetText(question.Initial)
	d.field.SelectAll()
	d.list.Select(max(slices.Index(question.Choices, question.Initial), 0))
	if kind := question.Kind; kind == host.OpenFile || kind == host.SaveFile {
		d.picker = newPicker(question)
	}
	s.dialogs = append(s.dialogs, d)
}

// PickGame asks for a game's folder or archive, starting in a folder and offering some recent games.
// The player goes into any folder that isGame refuses.
func (s *Shell) PickGame(folder string, recent []string, isGame func(path string) bool, answer func(host.Answer)) {
	s.Ask(host.Dialog{
		Kind: host.OpenFile, Title: "Choose a game, or drop its folder here",
		Folder: folder, Choices: recent, Filters: []string{"Games|*.xp3;*.exe"},
	}, answer)
	s.dialogs[len(s.dialogs)-1].picker.isGame = isGame
}

func (d *dialog) finish(answer host.Answer) {
	if i := slices.Index(d.shell.dialogs, d); i >= 0 {
		d.shell.dialogs = slices.Delete(d.shell.dialogs, i, i+1)
		d.answer(answer)
	}
}

func (d *dialog) drop(path string) {
	if d.picker != nil {
		d.picker.name.SetText(path)
		d.accept()
		d.Invalidate()
	}
}

func (d *dialog) accept() {
	answer := host.Answer{OK: true}
	switch kind := d.question.Kind; {
	case d.picker != nil:
		answer.Text, answer.OK = d.picker.accept()
	case kind == host.AskText:
		answer.Text = d.field.Text()
	case kind == host.Choose || kind == host.ChooseFont:
		if answer.OK = len(d.question.Choices) > 0; answer.OK {
			answer.Text = d.question.Choices[d.list.Selected()]
		}
	}
	if answer.OK {
		d.finish(answer)
	}
}

// bodyHeight is the height, before scaling, of what lies between the message and the buttons.
func (d *dialog) bodyHeight() int {
	const list = listRows*widget.RowHeight + 8
	switch kind := d.question.Kind; {
	case d.picker != nil:
		return list + 2*(widget.ButtonHeight+dialogGap)
	case kind == host.AskText:
		return widget.ButtonHeight
	case kind == host.Choose:
		return list
	case kind == host.ChooseFont:
		return list + 2*fontSampleSize + dialogGap
	}
	return 0
}

func (d *dialog) layOut() {
	s, kit := d.shell, d.shell.kit
	room, padding := s.screen.Inset(kit.Px(8)), 2*kit.Px(dialogPadding)
	width := min(kit.Px(narrowDialog), room.Dx())
	if d.picker != nil || d.messageHeight(width-padding) > 4*kit.Plain().LineHeight {
		width = min(kit.Px(wideDialog), room.Dx())
	}
	height := padding + d.messageHeight(width-padding) + kit.Px(headingHeight) + kit.Px(widget.ButtonHeight) + 2*kit.Px(dialogGap)
	if body := d.bodyHeight(); body > 0 {
		height += kit.Px(body) + kit.Px(dialogGap)
	}
	s.addControls(&d.Panel, widget.Centered(image.Pt(width, min(height, room.Dy())), room))
}

func (d *dialog) messageHeight(width int) int {
	if kit := d.shell.kit; d.question.Text != "" {
		return d.message.Height(kit, kit.Plain(), width) + kit.Px(dialogGap)
	}
	return 0
}

func (d *dialog) run(ui *widget.UI) {
	area, gap := ui.Bounds.Inset(ui.Px(dialogPadding)), ui.Px(dialogGap)
	title := cmp.Or(d.question.Title, d.shell.scene.Title, "krkr")
	ui.Label(widget.CutTop(&area, ui.Px(headingHeight)), ui.Font(text.Style{Height: 17}), title, widget.Ink)
	widget.CutTop(&area, gap)
	buttons := widget.CutBottom(&area, ui.Px(widget.ButtonHeight))
	widget.CutBottom(&area, gap)

	// In a small window a list gives way to the message, down to half of the room.
	body := ui.Px(d.bodyHeight())
	if d.question.Text != "" {
		message := widget.CutTop(&area, min(d.messageHeight(area.Dx()), area.Dy()-min(body, area.Dy()/2)))
		widget.CutBottom(&message, gap)
		d.message.Run(ui, message, ui.Plain(), widget.Ink, body == 0)
	}
	opened := body > 0 && d.runBody(ui, widget.CutTop(&area, body))
	accepted, declined := d.runButtons(ui, &buttons)
	if d.picker != nil {
		d.picker.runFooter(ui, buttons)
	}
	if declined {
		d.finish(host.Answer{OK: d.question.Kind == host.Inform})
	} else if accepted || opened {
		d.accept()
	}
}

// runBody reports whether the player chose something by a double click.
func (d *dialog) runBody(ui *widget.UI, area image.Rectangle) (opened bool) {
	choices := d.question.Choices
	switch {
	case d.picker != nil:
		return d.picker.run(ui, area)
	case d.question.Kind == host.AskText:
		d.field.Field(ui, area, ui.Plain())
		return false
	case d.question.Kind == host.ChooseFont && len(choices) > 0:
		sample := widget.CutBottom(&area, ui.Px(2*fontSampleSize))
		widget.CutBottom(&area, ui.Px(dialogGap))
		ui.Box(sample, widget.Sunken)
		font := ui.Font(text.Style{Face: choices[d.list.Selected()], Height: fontSampleSize})
		ui.Label(sample.Inset(ui.Px(8)), font, fontSample, widget.Ink)
	}
	_, opened = d.list.Run(ui, area, len(choices), func(ui *widget.UI, row image.Rectangle, i int) {
		ui.Label(row, ui.Plain(), choices[i], widget.Ink)
	})
	return opened
}

// runButtons takes its buttons from the right of an area.
func (d *dialog) runButtons(ui *widget.UI, area *image.Rectangle) (accepted, declined bool) {
	in, yes, no := ui.Input, "OK", "Cancel"
	switch {
	case d.picker != nil:
		yes = d.picker.verb()
	case d.question.Kind == host.Inform:
		no = ""
	case d.question.Kind == host.Confirm:
		yes, no = "Yes", "No"
		accepted, declined = in.Is('Y'), in.Is('N')
		if in.Is(host.KeyTab) || in.Is(host.KeyLeft) || in.Is(host.KeyRight) {
			d.declining = !d.declining
		}
	}
	button := func(label string, primary bool) bool {
		clicked := ui.Button(widget.CutRight(area, ui.ButtonWidth(label)), label, primary)
		widget.CutRight(area, ui.Px(8))
		return clicked || primary && !in.Repeat && (in.Is(host.KeyEnter) || in.Is(host.KeySpace) && d.bodyHeight() == 0)
	}
	if no != "" {
		declined = button(no, d.declining) || declined
	}
	return button(yes, !d.declining) || accepted, declined || in.Is(host.KeyEscape)
}
