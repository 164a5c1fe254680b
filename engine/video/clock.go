package video

import (
	"math"
	"time"
)

// clock turns the game's time into a position in a video.
type clock struct {
	speed   float64
	base    time.Duration // the position at the time since
	since   time.Duration
	running bool
}

func (c *clock) position(now time.Duration) time.Duration {
	if !c.running {
		return c.base
	}
	return c.base + time.Duration(float64(now-c.since)*c.speed)
}

// reaches returns when a running clock comes to a position.
func (c *clock) reaches(position time.Duration) time.Duration {
	return c.since + time.Duration(math.Ceil(float64(position-c.base)/c.speed))
}

// set stops the clock at a position.
func (c *clock) set(position time.Duration) { c.base, c.running = position, false }

func (c *clock) hold(now time.Duration) { c.set(c.position(now)) }

func (c *clock) start(now time.Duration) {
	if !c.running {
		c.since, c.running = now, true
	}
}
