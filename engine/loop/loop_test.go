package loop_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/krkr/krkr/engine/loop"
)

type journal struct {
	*loop.Loop
	lines []string
}

func newJournal() *journal { return &journal{Loop: loop.New(&loop.VirtualClock{})} }

func (j *journal) note(line string) func() error {
	return func() error {
		j.lines = append(j.lines, line)
		return nil
	}
}

func (j *journal) expect(t *testing.T, want ...string) {
	t.Helper()
	if err := j.Run(func() bool { return len(j.lines) >= len(want) }); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(j.lines, want) {
		t.Errorf("got %q, want %q", j.lines, want)
	}
}

func TestEventsComeByPriority(t *testing.T) {
	j := newJournal()
	j.Post(loop.Event{Priority: loop.Idle, Deliver: j.note("idle")})
	j.Post(loop.Event{Priority: loop.Normal, Deliver: j.note("normal")})
	j.Post(loop.Event{Priority: loop.Input, Deliver: j.note("input")})
	j.Post(loop.Event{Priority: loop.Exclusive, Deliver: j.note("exclusive")})
	j.expect(t, "exclusive", "input", "normal", "idle")
}

func TestCancelLetsGoOfOnlyThatSourcesEvents(t *testing.T) {
	j := newJournal()
	var source loop.Source
	j.Post(loop.Event{Source: &source, Deliver: j.note("cancelled"), Done: func() { _ = j.note("let go")() }})
	j.Post(loop.Event{Deliver: j.note("kept")})
	j.Cancel(&source)
	j.expect(t, "let go", "kept")
	if source.Pending() != 0 {
		t.Errorf("%d events pending", source.Pending())
	}
}

func TestAlarmsRingInOrderOfTime(t *testing.T) {
	j := newJournal()
	j.NewAlarm(j.note("late")).Set(time.Hour)
	j.NewAlarm(j.note("first")).Set(time.Second)
	j.NewAlarm(j.note("second")).Set(time.Second)
	stopped := j.NewAlarm(j.note("stopped"))
	stopped.Set(time.Minute)
	stopped.Stop()
	j.expect(t, "first", "second", "late")
	if j.Now() != time.Hour {
		t.Errorf("the clock says %v", j.Now())
	}
}

func TestVirtualTimePassesWhileEventsSpin(t *testing.T) {
	j := newJournal()
	var spin func() error
	spin = func() error {
		j.Post(loop.Event{Deliver: spin})
		return nil
	}
	j.Post(loop.Event{Deliver: spin})
	j.NewAlarm(j.note("rang")).Set(time.Second)
	j.expect(t, "rang")
}

type counter struct{ frames int }

func (c *counter) WantsFrame() bool { return true }

func (c *counter) Frame(time.Duration) error {
	c.frames++
	return nil
}

func TestFramesKeepTheirInterval(t *testing.T) {
	j := newJournal()
	j.FrameInterval = 10 * time.Millisecond
	var c counter
	j.AddAnimator(loop.Paint, &c)
	j.NewAlarm(j.note("rang")).Set(995 * time.Millisecond)
	j.expect(t, "rang")
	if c.frames != 100 {
		t.Errorf("%d frames, want 100", c.frames)
	}
}

func TestAnErrorEndsNestedRuns(t *testing.T) {
	l, stop := loop.New(loop.NewRealClock()), errors.New("stop")
	never := func() bool { return false }
	var inner error
	l.Post(loop.Event{Deliver: func() error {
		go l.Send(func() error { return stop })
		inner = l.Run(never)
		return nil
	}})
	if outer := l.Run(never); !errors.Is(outer, stop) || !errors.Is(inner, stop) {
		t.Errorf("the runs returned %v and %v", inner, outer)
	}
}
