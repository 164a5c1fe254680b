// Package overlay lets a player watch the compositor: Shift+F9 shows its figures, Shift+F10 turns split
// rendering off and on, and Shift+F11 outlines the stripes that each frame draws.
package overlay

import (
	"fmt"
	"image"
	"time"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/layer/compose"
)

const (
	// refreshInterval is slow enough to read the figures by.
	refreshInterval = 250 * time.Millisecond
	// noticeTime is how long the new mode shows after a change, when the figures are hidden.
	noticeTime = 1500 * time.Millisecond
)

// Monitor reports on a compositor to a host. It belongs to the loop's goroutine.
type Monitor struct {
	compositor *compose.Compositor
	screen     host.Overlay
	loop       *loop.Loop
	alarm      *loop.Alarm

	showsStats, showsStripes bool
	// splitMode is the mode that turning splitting on returns to.
	splitMode compose.Split
	outlined  map[host.ID]bool
}

// New returns a monitor that shows nothing yet. With a host that is no [host.Overlay], it never shows anything.
func New(compositor *compose.Compositor, h host.Host, l *loop.Loop) *Monitor {
	m := &Monitor{compositor: compositor, screen: blind{}, loop: l, outlined: map[host.ID]bool{}}
	if screen, ok := h.(host.Overlay); ok {
		m.screen = screen
	}
	m.alarm = l.NewAlarm(m.refresh)
	return m
}

// HotKeys returns what each of the monitor's keys does.
func (m *Monitor) HotKeys() map[host.Shortcut]func() error {
	shifted := func(n int) host.Shortcut { return host.Shortcut{Key: host.FunctionKey(n), Modifiers: host.Shift} }
	return map[host.Shortcut]func() error{shifted(9): m.ToggleStats, shifted(10): m.ToggleSplit, shifted(11): m.ToggleStripes}
}

// ToggleStats shows or hides the figures.
func (m *Monitor) ToggleStats() error {
	m.showsStats = !m.showsStats
	return m.refresh()
}

// ToggleSplit turns split rendering off or on.
func (m *Monitor) ToggleSplit() error {
	if c := m.compositor; c.Split == compose.SplitNo {
		c.Split = m.splitMode
	} else {
		m.splitMode, c.Split = c.Split, compose.SplitNo
	}
	if m.showsStats {
		return m.refresh()
	}
	m.screen.ShowStats("gsplit=" + m.compositor.Split.String())
	m.alarm.Set(m.loop.Now() + noticeTime)
	return nil
}

// ToggleStripes starts or stops outlining stripes.
func (m *Monitor) ToggleStripes() error {
	m.showsStripes = !m.showsStripes
	for window := range m.outlined {
		m.screen.OutlineStripes(window, nil)
	}
	clear(m.outlined)
	return nil
}

// Presented says that the compositor's last frame went to a window.
func (m *Monitor) Presented(window host.ID) {
	if m.showsStripes {
		m.outlined[window] = true
		m.screen.OutlineStripes(window, m.compositor.LastStripes())
	}
}

func (m *Monitor) refresh() error {
	if !m.showsStats {
		m.alarm.Stop()
		m.screen.ShowStats("")
		return nil
	}
	c := m.compositor
	s := c.Summary(time.Now())
	m.screen.ShowStats(fmt.Sprintf("%d FPS, gsplit=%v (Shift+F10)\nsplit:   %s\nunsplit: %s\nbypassed %.1f%%, %s, threads: %d",
		s.FPS, s.Mode, describe(s.Split), describe(s.Unsplit), s.Bypassed*100, c.Kernels.Name(), c.Painter().Pool().Threads()))
	m.alarm.Set(m.loop.Now() + refreshInterval)
	return nil
}

func describe(t compose.Timing) string {
	if t.Frames == 0 {
		return "no frames yet"
	}
	return fmt.Sprintf("median %.2f ms, 99%% %.2f ms", t.Median.Seconds()*1000, t.P99.Seconds()*1000)
}

// blind is the overlay of a host that has none.
type blind struct{}

func (blind) ShowStats(string)                          {}
func (blind) OutlineStripes(host.ID, []image.Rectangle) {}
