package desktop

import (
	"image"

	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/host"
)

// Attach implements [host.Host]. The game before must have ended.
func (d *Desktop) Attach(game host.Game) {
	d.mu.Lock()
	d.game = game
	d.mu.Unlock()
	d.Begin(Session{})
}

// Screen implements [host.Host].
func (d *Desktop) Screen() image.Point {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.display
}

// Show implements [host.Host].
func (d *Desktop) Show(scene host.Scene) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.inbox.scene = &scene
	d.wake()
}

// Present implements [host.Host].
func (d *Desktop) Present(id host.ID, frame *image.NRGBA, damage []image.Rectangle) {
	defer letSystemRun()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.inbox.frames == nil {
		d.inbox.frames = map[host.ID]*frameUpdate{}
	}
	if d.inbox.frames[id] == nil {
		d.inbox.frames[id] = d.spareUpdate()
	}
	d.inbox.frames[id].add(frame, damage)
	d.wake()
}

// spareUpdate returns an empty update, with the memory of an uploaded one if there is any.
func (d *Desktop) spareUpdate() *frameUpdate {
	if update, ok := d.uploaded.Get().(*frameUpdate); ok {
		update.reset()
		return update
	}
	return &frameUpdate{}
}

// MoveCursor implements [host.Host].
func (d *Desktop) MoveCursor(id host.ID, at image.Point) {
	d.do(func(w *window) {
		if at, shown := w.shell.ToScreen(id, at); shown {
			w.pointer.moveTo(w.shell, at)
		}
	})
}

// PlaySound implements [host.Host].
func (d *Desktop) PlaySound(mixer *audio.Mixer) {
	d.speaker.Play(mixer)
	d.do(func(w *window) {
		if !w.soundOpened {
			w.soundOpened = true
			go func() { _ = d.speaker.Open() }() // with no device, a game is silent
		}
	})
}

// Ask implements [host.Host].
func (d *Desktop) Ask(dialog host.Dialog, answer func(host.Answer)) {
	d.do(func(w *window) { w.shell.Ask(dialog, answer) })
}

// ShowForms implements [host.Host].
func (d *Desktop) ShowForms(forms []host.Form) { d.do(func(w *window) { w.shell.ShowForms(forms) }) }

// Clipboard implements [host.Host].
func (d *Desktop) Clipboard() (string, bool) { return d.clipboard.read() }

// SetClipboard implements [host.Host].
func (d *Desktop) SetClipboard(text string) { d.clipboard.write(text) }

// OpenAddress implements [host.Host].
func (d *Desktop) OpenAddress(address string) error { return openInBrowser(address) }

// ShowStats implements [host.Overlay].
func (d *Desktop) ShowStats(text string) { d.do(func(w *window) { w.shell.ShowFigures(text) }) }

// OutlineStripes implements [host.Overlay].
func (d *Desktop) OutlineStripes(id host.ID, stripes []image.Rectangle) {
	d.do(func(w *window) { w.canvas.outline(id, stripes) })
}
