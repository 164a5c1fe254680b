package desktop

import (
	"cmp"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/krkr/krkr/engine/desktop/shell"
	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

const (
	// A game that shows nothing for this long gets an empty window, so that it can be closed.
	showPatience = 2 * time.Second
	// settleTime is how long the system, or the game, may take to follow a change that the other made.
	settleTime = 500 * time.Millisecond
	// lookInterval spaces out the questions whose answers seldom change, since each is a trip to the system.
	lookInterval = 200 * time.Millisecond
	// The room that a display needs for the window's frame and the system's own bars.
	frameWidth, frameHeight = 16, 88
	// The size of a window that shows none of a game's.
	plainWidth, plainHeight = 720, 560
	minSide                 = 120
)

// systemWindow keeps the system's window in step with the game's first one. Sizes are in
// device-independent pixels, which are also the game's.
type systemWindow struct {
	pixels image.Point // the size in the display's own pixels
	scale  float64
	// display is the size of the one that the window is on.
	display  image.Point
	nextLook time.Duration
	looking  bool

	view    View
	visible bool
	title   string
	onTop   bool
	icon    image.Image
	// gameState is what the game last said, and state what was last set or seen.
	gameState, state host.WindowState

	natural, margin image.Point // what the game asks for: its client area, and the menu bar
	size            image.Point // as last set or seen
	changed         time.Duration
	reported        time.Duration
	// gameFullScreen is what the game last said; until wantsFullScreen is met, the player's word stands above it.
	gameFullScreen, wantsFullScreen bool
}

func (s *systemWindow) prepare() {
	s.scale = 1
	ebiten.SetWindowVisible(false)
	ebiten.SetWindowClosingHandled(!onPage)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSize(plainWidth, plainHeight)
	ebiten.SetWindowSizeLimits(minSide, minSide, -1, -1)
	ebiten.SetWindowIcon(icons())
}

func (s *systemWindow) begin(view View) {
	s.view, s.natural, s.wantsFullScreen = view, image.Point{}, view.FullScreen
}

// look notes the display, if it is time to, and lets the next update look at the window's state.
func (s *systemWindow) look(now time.Duration) {
	if now < s.nextLook {
		return
	}
	s.nextLook, s.looking, s.display = now+lookInterval, true, new(host.Headless).Screen()
	if monitor := ebiten.Monitor(); monitor != nil {
		// A page scales any game, and KAG would go full screen on finding itself larger than the display.
		if s.scale = monitor.DeviceScaleFactor(); !onPage {
			s.display = image.Pt(monitor.Size())
		}
	}
}

func (s *systemWindow) update(w *window, now time.Duration) {
	title := w.scene.Title
	if len(w.scene.Windows) > 0 {
		first := &w.scene.Windows[0]
		title = cmp.Or(first.Caption, title)
		s.followState(w.game, first, now)
		s.followIcon(first.Icon)
		s.followSize(w.game, first, now)
		s.followFullScreen(w.game, first, now)
		if first.StayOnTop != s.onTop {
			s.onTop = first.StayOnTop
			ebiten.SetWindowFloating(s.onTop)
		}
	}
	if title = cmp.Or(title, "krkr"); title != s.title {
		s.title = title
		setTitle(title)
	}
	if !s.visible && (!w.shell.Idle() || now > showPatience) {
		s.visible, s.changed = true, now
		ebiten.SetWindowVisible(true)
	}
	s.looking = false
}

func (s *systemWindow) followIcon(icon image.Image) {
	if icon == s.icon {
		return
	}
	if s.icon = icon; icon == nil {
		ebiten.SetWindowIcon(icons())
	} else {
		ebiten.SetWindowIcon([]image.Image{icon})
	}
}

func (s *systemWindow) followState(game host.Game, first *host.Window, now time.Duration) {
	if first.State == s.gameState && !s.looking {
		return
	}
	actual := host.Restored
	if ebiten.IsWindowMinimized() {
		actual = host.Minimized
	} else if ebiten.IsWindowMaximized() {
		actual = host.Maximized
	}
	switch {
	case first.State != s.gameState:
		if s.gameState, s.state = first.State, first.State; actual != first.State {
			s.changed = now
			[...]func(){host.Restored: ebiten.RestoreWindow, host.Maximized: ebiten.MaximizeWindow, host.Minimized: ebiten.MinimizeWindow}[first.State]()
		}
	case actual != s.state && now > s.changed+settleTime:
		s.state = actual
		game.Send(host.StateChange{Window: first.ID, State: actual})
	}
}

func (s *systemWindow) followSize(game host.Game, first *host.Window, now time.Duration) {
	if !onPage && (first.FullScreen || s.view.FullScreen) && s.natural != (image.Point{}) {
		return
	}
	windowed := *first
	windowed.FullScreen = false
	natural, margin := first.Bounds.Size(), image.Pt(0, shell.Margin(&windowed))
	size := widget.Scaled(s.pixels, 1/s.scale)
	switch {
	case natural != s.natural || margin != s.margin:
		isEcho := first.Resizes && s.reported > 0 && now < s.reported+settleTime
		if s.natural, s.margin = natural, margin; !isEcho && !onPage {
			s.resize(first, now)
		}
	case size != s.size && now > s.changed+settleTime:
		s.size = size
		client := size.Sub(margin)
		if first.Resizes {
			s.reported = now
			game.Send(host.Resize{Window: first.ID, Size: client})
		} else if !ebiten.IsWindowMaximized() {
			s.view.Zoom = min(float64(client.X)/float64(natural.X), float64(client.Y)/float64(natural.Y))
		}
	}
}

func (s *systemWindow) resize(first *host.Window, now time.Duration) {
	display, zoom := s.display, s.view.Zoom
	if first.Resizes {
		zoom = 1
	}
	s.size, s.changed = fitDisplay(s.natural, zoom, display.Sub(s.margin)).Add(s.margin), now
	if ebiten.IsWindowMaximized() {
		return
	}
	ebiten.SetWindowSize(s.size.X, s.size.Y)
	// The window stays where the player has it, unless it would now reach off the display.
	if at := image.Pt(ebiten.WindowPosition()); !s.visible || !at.Add(s.size).In(image.Rectangle{Max: display}) {
		at = display.Sub(s.size).Div(2)
		ebiten.SetWindowPosition(at.X, at.Y)
	}
}

// fitDisplay returns a client area magnified by zoom, or by as much as a display has room for.
func fitDisplay(natural image.Point, zoom float64, display image.Point) image.Point {
	if zoom <= 0 {
		zoom = 1
	}
	room := display.Sub(image.Pt(frameWidth, frameHeight))
	size := widget.Scaled(natural, min(zoom, float64(room.X)/float64(natural.X), float64(room.Y)/float64(natural.Y)))
	return image.Pt(max(size.X, minSide), max(size.Y, minSide))
}

func (s *systemWindow) followFullScreen(game host.Game, first *host.Window, now time.Duration) {
	switch {
	case s.wantsFullScreen:
		s.wantsFullScreen = false
		game.Send(host.FullScreen{On: true})
	case first.FullScreen != s.gameFullScreen:
		s.gameFullScreen, s.view.FullScreen, s.changed = first.FullScreen, first.FullScreen, now
		ebiten.SetFullscreen(first.FullScreen)
	case s.looking && now > s.changed+settleTime && ebiten.IsFullscreen() != s.view.FullScreen:
		// The player used the system's own way in or out.
		s.view.FullScreen, s.changed = !s.view.FullScreen, now
		game.Send(host.FullScreen{On: s.view.FullScreen})
	}
}
