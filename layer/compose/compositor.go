// Package compose draws a [Plan] of stacked pictures onto a bitmap, in stripes small enough to stay in the
// CPU's cache, on several threads, and without touching the pixels that cannot affect the result.
package compose

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/krkr/krkr/layer/pixel"
)

// Split says how a frame is divided into stripes. Every way gives the same pixels.
type Split int

// The values of the option -gsplit.
const (
	SplitYes           Split = iota // top to bottom
	SplitNo                         // one stripe as tall as the damage
	SplitInterlaced                 // every other stripe, and then the rest
	SplitBidirectional              // top to bottom and bottom to top in turn
)

func splitNames() []string { return []string{"yes", "no", "int", "bidi"} }

// String returns the value of -gsplit that selects the mode.
func (s Split) String() string { return splitNames()[s] }

// ParseSplit reads a value of -gsplit.
func ParseSplit(name string) (Split, error) {
	i := slices.Index(splitNames(), name)
	if i < 0 {
		return SplitYes, fmt.Errorf("-gsplit is %q, but must be yes, no, int or bidi", name)
	}
	return Split(i), nil
}

const (
	// assumedCache is the size of a core's cache where the CPU does not tell.
	assumedCache = 512 << 10
	// rowsPerStripeRow is how many rows must stay cached for each of a stripe's: the target's, and one of scratch.
	rowsPerStripeRow = 2
	// The bounds of an automatic stripe height. Taller stripes would blur the outlines of sprites.
	minStripeHeight, maxStripeHeight = 8, 64
	// stripesPerThread is the fewest stripes that let threads end at about the same time.
	stripesPerThread = 4
	// minSharedPixels is the least damage for which waking other threads pays.
	minSharedPixels = 1 << 16
)

// Compositor draws plans, one at a time. Its settings may change between any two.
type Compositor struct {
	// Split is how frames are divided.
	Split Split
	// StripeHeight is the number of rows in a stripe. With 0 it follows from the CPU's cache,
	// and small damage stays on one thread.
	StripeHeight int
	// Kernels are the row functions in use.
	Kernels *pixel.Kernels
	// OnStripe, if set, is called by each worker when it has drawn some rows, which it began at start.
	OnStripe func(worker, top, bottom int, start time.Time)

	painter *pixel.Painter
	cache   int
	job     job
	meter   meter
}

// New returns a compositor that starts with a painter's kernels and shares its threads.
func New(painter *pixel.Painter) *Compositor {
	c := &Compositor{Kernels: painter.Kernels(), painter: painter, cache: cpuid.CPU.Cache.L2}
	if c.cache <= 0 {
		c.cache = assumedCache
	}
	c.job.compositor = c
	return c
}

// Painter returns the painter that the compositor was made with. Its pool sets the number of threads.
func (c *Compositor) Painter() *pixel.Painter { return c.painter }

// StripeHeightFor returns the most rows in a stripe of some width, when splitting.
func (c *Compositor) StripeHeightFor(width int) int {
	if c.StripeHeight > 0 {
		return c.StripeHeight
	}
	const pixelSize = 4
	rows := c.cache / (max(width, 1) * pixelSize * rowsPerStripeRow)
	return min(max(rows&^7, minStripeHeight), maxStripeHeight)
}

func (c *Compositor) stripeHeight(extent image.Point, threads int) int {
	rows := max(extent.Y, 1)
	if c.Split == SplitNo {
		return rows
	}
	if threads > 1 && c.StripeHeight == 0 {
		rows = min(rows, max(rows/(threads*stripesPerThread), minStripeHeight))
	}
	return min(rows, c.StripeHeightFor(extent.X))
}

// Draw replaces the plan's area of target, which the plan must not read, with the plan's picture.
func (c *Compositor) Draw(plan *Plan, target *pixel.Bitmap) {
	c.job.whole[0] = plan.nodes[0].Area
	target.Overwrite(c.job.whole[0])
	c.run(plan, target, c.job.whole[:], false)
}

// DrawFrame is [Compositor.Draw] for disjoint rectangles inside the plan's area, with every alpha set to 255.
// It counts as a frame in the statistics.
func (c *Compositor) DrawFrame(plan *Plan, target *pixel.Bitmap, damage []image.Rectangle) {
	target.Edit(target.Bounds())
	c.run(plan, target, damage, true)
	stats := Stats{Split: c.Split, LayerPixels: plan.layerPixels(), Stripes: c.job.stripes, StripeHeight: c.job.height}
	for _, r := range damage {
		stats.DamagedPixels += pixelsIn(r)
	}
	for _, w := range c.job.workers {
		stats.DrawnPixels += w.drawn
	}
	stats.Duration = time.Since(plan.started)
	c.meter.record(stats, plan.started)
	c.meter.damage, c.meter.top = append(c.meter.damage[:0], damage...), c.job.extent.Min.Y
}

func (c *Compositor) run(plan *Plan, target *pixel.Bitmap, damage []image.Rectangle, opaque bool) {
	j := &c.job
	j.plan, j.target, j.damage, j.opaque = plan, target, damage, opaque
	j.extent = image.Rectangle{}
	var pixels int64
	for _, r := range damage {
		j.extent = j.extent.Union(r)
		pixels += pixelsIn(r)
	}
	pool := c.painter.Pool()
	if pixels < minSharedPixels && c.StripeHeight == 0 {
		pool = nil
	}
	j.height = c.stripeHeight(j.extent.Size(), pool.Threads())
	j.stripes = (j.extent.Dy() + j.height - 1) / j.height
	j.upward = c.Split == SplitBidirectional && !j.upward

	for len(j.workers) < pool.Threads() {
		j.workers = append(j.workers, new(worker))
	}
	for _, w := range j.workers {
		w.kernels, w.drawn = c.Kernels, 0
	}
	pool.Run(j.stripes, j)
	j.plan, j.target = nil, nil
}

// job is one drawing of a plan. Its parts are the stripes.
type job struct {
	compositor *Compositor
	workers    []*worker

	plan   *Plan
	target *pixel.Bitmap
	damage []image.Rectangle
	whole  [1]image.Rectangle
	opaque bool

	extent          image.Rectangle
	height, stripes int
	upward          bool
}

// Do draws one stripe.
func (j *job) Do(part, worker int) {
	top := j.extent.Min.Y + j.stripeAt(part)*j.height
	rows := image.Rect(j.extent.Min.X, top, j.extent.Max.X, min(top+j.height, j.extent.Max.Y))
	report := j.compositor.OnStripe
	var start time.Time
	if report != nil {
		start = time.Now()
	}
	if j.workers[worker].drawStripe(j, rows) && report != nil {
		report(worker, rows.Min.Y, rows.Max.Y, start)
	}
}

// stripeAt returns the stripe that is drawn in a given turn.
func (j *job) stripeAt(turn int) int {
	switch evens := (j.stripes + 1) / 2; {
	case j.upward:
		return j.stripes - 1 - turn
	case j.compositor.Split != SplitInterlaced:
		return turn
	case turn < evens:
		return turn * 2
	default:
		return (turn-evens)*2 + 1
	}
}
