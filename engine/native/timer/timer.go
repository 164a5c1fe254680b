// Package timer installs Timer and AsyncTrigger.
package timer

import (
	"math"
	"time"

	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Install defines the classes.
func Install(env *native.Env) {
	installTimer(env)
	installTrigger(env)
}

// A sender posts one kind of event to its own script object.
type sender struct {
	env    *native.Env
	object *script.Object
	action native.Action
	source loop.Source
	mode   int
}

func (s *sender) construct(env *native.Env, c *script.Call) error {
	if len(c.Args) == 0 {
		return script.ErrTooFewArguments
	}
	method := c.StringOr(1, "action")
	c.Object(0) // records an error unless the owner is an object
	if c.Err() != nil {
		return c.Err()
	}
	s.env, s.object = env, c.This
	s.action.SetMethod(c.Arg(0), method)
	return nil
}

func (s *sender) post(event native.Event) {
	priority := loop.Priority(s.mode)
	if priority != loop.Exclusive && priority != loop.Idle {
		priority = loop.Normal
	}
	s.env.Post(&s.source, priority, event, s.object)
}

func (s *sender) cancel() { s.env.Loop.Cancel(&s.source) }

func (s *sender) teardown() {
	s.cancel()
	s.action.Clear()
}

const (
	// intervalUnits is how many steps of an interval make a millisecond.
	intervalUnits = 1 << 16
	// The original's default is meant as milliseconds, but is kept in those steps.
	defaultInterval = 1000
	defaultCapacity = 6
	// maxBacklog bounds the events of a timer whose capacity is unlimited.
	maxBacklog = 1<<16 - 1
	// A timer further behind than this many periods, as after the machine slept, does not catch up.
	maxCatchUp = 40
	// shortestWait keeps a very fast timer from spinning: its events come in batches.
	shortestWait  = time.Millisecond
	longestPeriod = 100 * 365 * 24 * time.Hour
)

var onTimer = native.NewEvent("onTimer")

type timer struct {
	sender
	alarm    *loop.Alarm
	interval float64 // a whole number of intervalUnits
	capacity int
	enabled  bool
	due      time.Duration
}

func installTimer(env *native.Env) {
	class := script.NewClass(env.VM, "Timer", func(c *script.Call) (*timer, error) {
		t := &timer{interval: defaultInterval, capacity: defaultCapacity}
		t.alarm = env.Loop.NewAlarm(t.ring)
		return t, t.construct(env, c)
	}).OnInvalidate(func(t *timer) {
		t.alarm.Stop()
		t.teardown()
	})
	class.Property("interval", func(t *timer) script.Value { return script.Real(t.interval / intervalUnits) },
		func(t *timer, c *script.Call) error {
			t.interval = math.Floor(c.Real(0)*intervalUnits + 0.5)
			t.restart()
			return nil
		})
	class.Property("enabled", func(t *timer) script.Value { return script.Bool(t.enabled) },
		func(t *timer, c *script.Call) error {
			t.enabled = c.Bool(0)
			t.restart()
			return nil
		})
	native.Field(class, "capacity", func(t *timer) *int { return &t.capacity })
	native.Field(class, "mode", func(t *timer) *int { return &t.mode })
	native.DefineEvents(class, func(t *timer) *native.Action { return &t.action }, onTimer)
}

func (t *timer) period() time.Duration {
	return time.Duration(min(t.interval*float64(time.Millisecond)/intervalUnits, float64(longestPeriod)))
}

func (t *timer) restart() {
	t.alarm.Stop()
	t.cancel()
	if t.enabled && t.interval > 0 {
		t.due = t.env.Loop.Now() + t.period()
		t.alarm.Set(t.due)
	}
}

func (t *timer) ring() error {
	now, period := t.env.Loop.Now(), t.period()
	periods := (now-t.due)/period + 1
	t.due += periods * period
	if periods > maxCatchUp {
		periods, t.due = 1, now+period
	}
	t.alarm.Set(max(t.due, now+shortestWait))
	capacity := t.capacity
	if capacity <= 0 {
		capacity = maxBacklog
	}
	if !t.env.Loop.Disabled() {
		for range min(int(periods), capacity-t.source.Pending()) {
			t.post(onTimer)
		}
	}
	return nil
}
