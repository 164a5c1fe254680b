package compose

import (
	"image"
	"slices"
	"time"
)

// Stats describes one frame.
type Stats struct {
	Split Split
	// Duration covers planning and drawing.
	Duration              time.Duration
	Stripes, StripeHeight int
	// DamagedPixels is the part of the frame that was drawn again.
	DamagedPixels int64
	// LayerPixels is what drawing every layer of the frame in full would touch, and DrawnPixels what was touched.
	LayerPixels, DrawnPixels int64
}

// Bypassed returns the share of the layers' pixels that were never touched, from 0 to 1.
func (s Stats) Bypassed() float64 {
	if s.LayerPixels == 0 {
		return 0
	}
	return max(1-float64(s.DrawnPixels)/float64(s.LayerPixels), 0)
}

// Timing sums up the compose times of some frames.
type Timing struct {
	Frames      int
	Median, P99 time.Duration
}

// TimingOf sums up some durations, which it sorts.
func TimingOf(durations []time.Duration) Timing {
	n := len(durations)
	if n == 0 {
		return Timing{}
	}
	slices.Sort(durations)
	return Timing{Frames: n, Median: durations[n/2], P99: durations[n*99/100]}
}

// Summary is what the statistics overlay shows.
type Summary struct {
	// Mode is the current one.
	Mode Split
	// FPS counts the frames composed in the last second. A still scene has none.
	FPS int
	// Split and Unsplit cover the latest frames drawn in each way.
	Split, Unsplit Timing
	// Bypassed is [Stats.Bypassed] over the frames of the last second, or else of the last frame.
	Bypassed float64
}

// historyLength is how many frames of each mode a summary covers.
const historyLength = 512

type sample struct {
	Stats
	at time.Time
}

type history struct {
	samples [historyLength]sample
	count   int
}

func (h *history) kept() []sample { return h.samples[:min(h.count, historyLength)] }

func (h *history) timing() Timing {
	var durations [historyLength]time.Duration
	kept := h.kept()
	for i := range kept {
		durations[i] = kept[i].Duration
	}
	return TimingOf(durations[:len(kept)])
}

type meter struct {
	split, unsplit history
	last           Stats
	// damage is that of the last frame, whose first stripe began at row top.
	damage []image.Rectangle
	top    int
}

func (m *meter) record(stats Stats, at time.Time) {
	h := &m.split
	if stats.Split == SplitNo {
		h = &m.unsplit
	}
	h.samples[h.count%historyLength] = sample{stats, at}
	h.count++
	m.last = stats
}

// ResetStats forgets every frame so far.
func (c *Compositor) ResetStats() { c.meter = meter{} }

// LastFrame describes the latest [Compositor.DrawFrame].
func (c *Compositor) LastFrame() Stats { return c.meter.last }

// LastStripes returns the rectangles that the latest frame was drawn in: its damage, cut into stripes.
func (c *Compositor) LastStripes() []image.Rectangle {
	var stripes []image.Rectangle
	m := &c.meter
	for _, r := range m.damage {
		for top := r.Min.Y; top < r.Max.Y; {
			bottom := min(top+m.last.StripeHeight-(top-m.top)%m.last.StripeHeight, r.Max.Y)
			stripes = append(stripes, image.Rect(r.Min.X, top, r.Max.X, bottom))
			top = bottom
		}
	}
	return stripes
}

// Summary sums up the frames before a moment, which is normally now.
func (c *Compositor) Summary(now time.Time) Summary {
	m := &c.meter
	summary := Summary{Mode: c.Split, Split: m.split.timing(), Unsplit: m.unsplit.timing()}
	var recent Stats
	for _, h := range []*history{&m.split, &m.unsplit} {
		for _, s := range h.kept() {
			if now.Sub(s.at) <= time.Second {
				summary.FPS++
				recent.LayerPixels += s.LayerPixels
				recent.DrawnPixels += s.DrawnPixels
			}
		}
	}
	if summary.FPS == 0 {
		recent = m.last
	}
	summary.Bypassed = recent.Bypassed()
	return summary
}
