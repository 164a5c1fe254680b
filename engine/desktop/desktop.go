// Package desktop shows a game in a window of the system or on a web page, through Ebitengine.
//
// The window has a goroutine of its own, which never waits for the game. Package shell decides
// what is where and who gets each input; this package only reads the devices and draws.
package desktop

import (
	"errors"
	"fmt"
	"image"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/krkr/krkr/engine/audio/speaker"
	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/logbook"
	"github.com/krkr/krkr/engine/trace"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
)

// ErrNoDisplay reports that no window could be opened.
var ErrNoDisplay = errors.New("there is no display to open a window on")

// Desktop is the process's one window. It is a [host.Host] for one game after another.
// Its methods are safe on any goroutine.
type Desktop struct {
	speaker   speaker.Speaker
	clipboard clipboard
	uploaded  sync.Pool // of *frameUpdate

	mu      sync.Mutex
	game    host.Game
	inbox   inbox
	display image.Point
	view    View
	dozing  chan struct{}
}

// inbox is what the window has yet to take up.
type inbox struct {
	tasks  []func(*window)
	scene  *host.Scene
	frames map[host.ID]*frameUpdate
}

func (i inbox) empty() bool { return len(i.tasks) == 0 && i.scene == nil && len(i.frames) == 0 }

// View is how the player likes a game shown.
type View struct {
	// Zoom is the window's size over the size that the game asks for. Zero is 1, or as much as fits the display.
	Zoom       float64
	FullScreen bool
	// Smooth blends neighbouring pixels when the picture is enlarged, where they would otherwise keep their edges.
	Smooth bool
}

// Session is what the window needs for one game, beyond what the game tells its host.
type Session struct {
	Log   *logbook.Log
	Trace *trace.Recorder
	View  View
	// TakeDrop is offered each path that the player drops, and reports whether it is not for the game.
	// It is called on the window's goroutine.
	TakeDrop func(path string) bool
}

// Run opens the window, and calls work on another goroutine. It returns when work does.
// It must be called on the main goroutine, and only once in a process.
func (d *Desktop) Run(work func() error) error {
	kernels, err := pixel.Detect()
	if err != nil {
		return err
	}
	w := &window{desktop: d, work: work, ended: make(chan struct{}), began: time.Now()}
	w.kit = &widget.Kit{
		Fonts: text.NewLibrary(text.SystemFolders), Painter: pixel.NewPainter(kernels, pixel.NewPool(1)),
		Clipboard: d, Scale: 1,
	}
	w.begin(noGame{}, Session{})
	w.system.prepare()
	defer d.listenForTouches()()
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	err = ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "krkr", X11InstanceName: "krkr"})
	switch {
	case !w.working:
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	case err != nil:
		w.game.Quit()
		return err
	}
	return w.result
}

// Begin clears the window for the attached game, and says more about it than Attach does. It is optional.
func (d *Desktop) Begin(session Session) {
	d.mu.Lock()
	defer d.mu.Unlock()
	game := d.game
	d.inbox.scene, d.inbox.frames, d.view = nil, nil, session.View
	d.inbox.tasks = append(d.inbox.tasks, func(w *window) { w.begin(game, session) })
	d.wake()
}

// View returns the session's view as the player has changed it.
func (d *Desktop) View() View {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.view
}

// PickGame clears the window, asks for a game's folder or archive, and waits for the answer.
func (d *Desktop) PickGame(folder string, recent []string, isGame func(path string) bool) (path string, ok bool) {
	d.Attach(noGame{})
	answers := make(chan host.Answer, 1)
	d.do(func(w *window) {
		w.shell.PickGame(folder, recent, isGame, func(answer host.Answer) { answers <- answer })
	})
	answer := <-answers
	return answer.Text, answer.OK
}

// do runs a task on the window's goroutine.
func (d *Desktop) do(task func(*window)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.inbox.tasks = append(d.inbox.tasks, task)
	d.wake()
}

// noGame stands in while the window shows only the engine's own dialogs.
type noGame struct{}

func (noGame) Send(host.Event)                          {}
func (noGame) Eval(_ string, reply func(string, error)) { reply("", nil) }
func (noGame) Quit()                                    {}
