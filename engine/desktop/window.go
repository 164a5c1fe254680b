package desktop

import (
	"cmp"
	"image"
	"io"
	"io/fs"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/desktop/shell"
	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/logbook"
	"github.com/krkr/krkr/engine/trace"
)

// window is the part of a [Desktop] that belongs to Ebitengine's goroutine.
type window struct {
	desktop *Desktop
	began   time.Time

	work    func() error
	working bool
	ended   chan struct{}
	result  error

	game    host.Game
	session Session
	scene   host.Scene
	kit     *widget.Kit
	shell   *shell.Shell

	system   systemWindow
	canvas   canvas
	keyboard keyboard
	pointer  pointer
	focused  bool

	soundOpened bool
}

func (w *window) begin(game host.Game, session Session) {
	w.game, w.session, w.scene = game, session, host.Scene{}
	w.shell = shell.New(w.kit, game, cmp.Or(session.Log, logbook.New(io.Discard)))
	w.canvas.clear(session.View.Smooth)
	w.system.begin(session.View)
}

// LayoutF implements [ebiten.LayoutFer]: the screen has the display's own pixels, so that nothing is scaled twice.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	w.system.look(time.Since(w.began))
	w.system.pixels = image.Pt(max(int(math.Round(width*w.system.scale)), 1), max(int(math.Round(height*w.system.scale)), 1))
	return float64(w.system.pixels.X), float64(w.system.pixels.Y)
}

// Layout implements [ebiten.Game], which calls LayoutF instead.
func (w *window) Layout(width, height int) (int, int) { return width, height }

// Update implements [ebiten.Game].
func (w *window) Update() error {
	select {
	case <-w.ended:
		return ebiten.Termination
	default:
	}
	now := time.Since(w.began)
	hadNews := w.takeInbox()
	if !w.working {
		w.working = true
		go func() {
			defer close(w.ended)
			w.result = w.work()
		}()
	}
	w.shell.Resize(w.system.pixels, w.system.scale)
	w.system.update(w, now)
	if focused := ebiten.IsFocused(); focused != w.focused {
		w.focused = focused
		w.shell.SetActive(focused)
	}
	w.desktop.speaker.SetAttention(attention(w.focused, w.system.state))
	w.keyboard.update(w.shell, now, w.focused)
	w.pointer.update(w.shell, now, w.keyboard.modifiers)
	w.takeDrop()
	if ebiten.IsWindowBeingClosed() {
		w.keyboard.letGo()
		w.requestClose()
	}
	w.shell.Tick(now)
	if !hadNews {
		w.dozeIfAtRest()
	}
	return nil
}

func attention(focused bool, state host.WindowState) audio.Attention {
	switch {
	case focused:
		return audio.Focused
	case state == host.Minimized:
		return audio.Minimized
	}
	return audio.Unfocused
}

// takeInbox reports whether there was anything in it.
func (w *window) takeInbox() bool {
	d := w.desktop
	d.mu.Lock()
	news := d.inbox
	d.inbox, d.display = inbox{}, w.system.display
	if len(news.tasks) == 0 { // one of them may begin a session with another view
		d.view = w.system.view
	}
	d.mu.Unlock()
	for _, task := range news.tasks {
		task(w)
	}
	if news.scene != nil {
		w.scene = *news.scene
		w.shell.Show(w.scene)
	}
	for id, update := range news.frames {
		start := w.session.Trace.Now()
		w.canvas.upload(id, update)
		w.session.Trace.Span(trace.TrackWindow, "upload", "", start)
		d.uploaded.Put(update)
	}
	w.canvas.keepOnly(w.scene.Windows)
	return !news.empty()
}

// Draw implements [ebiten.Game].
func (w *window) Draw(screen *ebiten.Image) {
	w.canvas.draw(screen, w.shell, w.pointer.cursor(w.shell, w.system.scale))
}

func (w *window) takeDrop() {
	files := ebiten.DroppedFiles()
	if files == nil {
		return
	}
	entries, _ := fs.ReadDir(files, ".") // what cannot be listed was not dropped
	var paths []string
	for _, entry := range entries {
		if local, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, local.AbsPath())
		}
	}
	if len(paths) > 0 && (w.session.TakeDrop == nil || !slices.ContainsFunc(paths, w.session.TakeDrop)) {
		w.shell.Drop(paths)
	}
}

// requestClose leaves the decision to the game, as long as it shows signs of life.
func (w *window) requestClose() {
	if len(w.scene.Windows) == 0 {
		w.game.Quit()
	}
	w.shell.RequestClose()
	go quitIfStuck(w.game, closePatience)
}
