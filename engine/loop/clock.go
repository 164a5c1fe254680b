package loop

import (
	"math"
	"time"
)

// Never is the deadline of a wait that only a wake-up ends.
const Never = time.Duration(math.MaxInt64)

// A Clock tells a game's time, counted from its start.
type Clock interface {
	// Now is the time since the game started.
	Now() time.Duration
	// Date is the calendar time that scripts see.
	Date() time.Time
	// Wait returns at the deadline, or earlier when wake is signalled.
	Wait(deadline time.Duration, wake <-chan struct{})
	// Spend accounts for work done without waiting. A virtual clock needs it,
	// or a script that polls the time would never see it pass.
	Spend(cost time.Duration)
}

// RealClock follows the machine's time.
type RealClock struct {
	start time.Time
	timer *time.Timer
}

// NewRealClock returns a clock that starts now.
func NewRealClock() *RealClock {
	return &RealClock{start: time.Now(), timer: time.NewTimer(Never)}
}

// Now implements [Clock].
func (c *RealClock) Now() time.Duration { return time.Since(c.start) }

// Date implements [Clock].
func (c *RealClock) Date() time.Time { return time.Now() }

// Wait implements [Clock].
func (c *RealClock) Wait(deadline time.Duration, wake <-chan struct{}) {
	c.timer.Reset(deadline - c.Now())
	select {
	case <-c.timer.C:
	case <-wake:
	}
}

// Spend implements [Clock]; real work takes real time.
func (c *RealClock) Spend(time.Duration) {}

// VirtualClock jumps to each deadline, so a run is fast and the same every time.
// The zero value is ready to use.
type VirtualClock struct {
	now, spent time.Duration
}

// Now implements [Clock].
func (c *VirtualClock) Now() time.Duration { return c.now }

// Date implements [Clock]. Virtual time starts at noon, local time, on 1 January 2020.
func (c *VirtualClock) Date() time.Time {
	return time.Date(2020, time.January, 1, 12, 0, 0, 0, time.Local).Add(c.now)
}

// Wait implements [Clock].
func (c *VirtualClock) Wait(deadline time.Duration, wake <-chan struct{}) {
	if deadline == Never {
		<-wake
		return
	}
	c.now, c.spent = max(c.now, deadline), 0
}

// Spend implements [Clock]. Time moves in whole milliseconds, and a wait forgives
// the rest, so that only a script that spins moves it.
func (c *VirtualClock) Spend(cost time.Duration) {
	c.spent += cost
	c.now += c.spent.Truncate(time.Millisecond)
	c.spent %= time.Millisecond
}
