package host

import (
	"errors"
	"image"

	"github.com/krkr/krkr/engine/audio"
)

// Headless is a host with no display. Dialogs take their default answers, and the clipboard is
// the game's own. The zero value is ready to use.
type Headless struct {
	clipboard *string
}

// Attach implements [Host].
func (h *Headless) Attach(Game) {}

// Screen implements [Host]. It is larger than 1080p, because KAG goes full screen when a game fills the display.
func (h *Headless) Screen() image.Point { return image.Pt(3840, 2400) }

// Show implements [Host].
func (h *Headless) Show(Scene) {}

// Present implements [Host].
func (h *Headless) Present(ID, *image.NRGBA, []image.Rectangle) {}

// MoveCursor implements [Host].
func (h *Headless) MoveCursor(ID, image.Point) {}

// PlaySound implements [Host].
func (h *Headless) PlaySound(*audio.Mixer) {}

// Ask implements [Host].
func (h *Headless) Ask(dialog Dialog, answer func(Answer)) { answer(dialog.Default()) }

// ShowForms implements [Host].
func (h *Headless) ShowForms(forms []Form) {
	for _, form := range forms {
		if form.Modal {
			form.Act(FormAction{Kind: Unattended})
		}
	}
}

// Clipboard implements [Host].
func (h *Headless) Clipboard() (string, bool) {
	if h.clipboard == nil {
		return "", false
	}
	return *h.clipboard, true
}

// SetClipboard implements [Host].
func (h *Headless) SetClipboard(text string) { h.clipboard = &text }

// OpenAddress implements [Host].
func (h *Headless) OpenAddress(string) error {
	return errors.New("there is no browser without a window")
}
