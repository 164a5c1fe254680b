package bench

import (
	"errors"
	"image"
	"time"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/overlay"
)

const (
	watchWindow host.ID = 1
	// turnTime is how long a scene plays split, and then unsplit, until a key takes over.
	turnTime = 3 * time.Second
)

var errClosed = errors.New("the window was closed")

// viewer plays the scenes in a host's window, standing in for a game.
type viewer struct {
	host    host.Host
	loop    *loop.Loop
	size    image.Point
	scenes  []*scene
	current int
	monitor *overlay.Monitor
	// tour changes the mode and the scene by itself.
	tour  *loop.Alarm
	turns int
	shift host.Modifiers
}

// Watch plays the scenes in a host's window with the compositor's figures, until the window is closed.
func Watch(h host.Host, size image.Point) error {
	c, err := newCompositor()
	if err != nil {
		return err
	}
	v := &viewer{host: h, loop: loop.New(loop.NewRealClock()), size: size}
	v.monitor, v.tour = overlay.New(c, h, v.loop), v.loop.NewAlarm(v.takeTurn)
	h.Attach(v)
	for _, r := range recipes() {
		s, err := newScene(r, c, size)
		if err != nil {
			return err
		}
		v.scenes = append(v.scenes, s)
	}
	v.show(0)
	v.tour.Set(v.loop.Now() + turnTime)
	v.loop.Do(v.monitor.ToggleStats)
	v.loop.AddAnimator(loop.Paint, v)
	if err := v.loop.Run(func() bool { return false }); !errors.Is(err, errClosed) {
		return err
	}
	return nil
}

func (v *viewer) show(index int) {
	v.current = index % len(v.scenes)
	tree := v.scenes[v.current].tree
	tree.Invalidate()
	tree.Compositor().ResetStats()
	caption := "krkr bench: " + recipes()[v.current].name + " (Space: next scene)"
	v.host.Show(host.Scene{Title: caption, Windows: []host.Window{{
		ID: watchWindow, Caption: caption, Bounds: image.Rectangle{Max: v.size},
		Zoom: host.Ratio{Numer: 1, Denom: 1}, Border: host.BorderSizeable,
	}}})
}

func (v *viewer) takeTurn() error {
	if v.turns++; v.turns%2 == 0 {
		v.show(v.current + 1)
	}
	v.tour.Set(v.loop.Now() + turnTime)
	return v.monitor.ToggleSplit()
}

func (v *viewer) WantsFrame() bool { return true }

func (v *viewer) Frame(time.Duration) error {
	s := v.scenes[v.current]
	damage, err := s.next()
	if len(damage) > 0 {
		v.host.Present(watchWindow, s.tree.Frame().NRGBA(), damage)
		v.monitor.Presented(watchWindow)
	}
	return err
}

func (v *viewer) Send(event host.Event) { v.loop.Send(func() error { return v.handle(event) }) }

func (v *viewer) Quit() { v.Send(host.CloseRequest{ID: watchWindow}) }

func (v *viewer) Eval(_ string, reply func(string, error)) {
	reply("", errors.New("the benchmark runs no scripts"))
}

func (v *viewer) handle(event host.Event) error {
	switch e := event.(type) {
	case host.CloseRequest:
		return errClosed
	case host.KeyUp:
		if e.Key == host.KeyShift {
			v.shift = 0
		}
	case host.KeyDown:
		return v.press(e.Key)
	}
	return nil
}

func (v *viewer) press(key host.Key) error {
	switch key {
	case host.KeyShift:
		v.shift = host.Shift
	case host.KeyEscape:
		return errClosed
	case host.KeySpace:
		v.tour.Stop()
		v.show(v.current + 1)
	}
	if action := v.monitor.HotKeys()[host.Shortcut{Key: key, Modifiers: v.shift}]; action != nil {
		v.tour.Stop()
		return action()
	}
	return nil
}
