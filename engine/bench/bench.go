// Package bench measures the compositor with and without split rendering, on art that it generates.
package bench

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/krkr/krkr/layer/compose"
	"github.com/krkr/krkr/layer/pixel"
)

// The bounds of a frame's sides.
const (
	MinSide = 64
	MaxSide = 8192
)

// rounds is how many times each setting takes its turn, so that a busy moment does not fall on one alone.
const rounds = 3

// Options say what to measure.
type Options struct {
	Size image.Point
	// Time is how long each setting of each scene is measured for.
	Time time.Duration
	// Sweep adds a measurement for each of a range of stripe heights.
	Sweep bool
}

// ParseSize reads a size such as 1920x1080.
func ParseSize(text string) (image.Point, error) {
	widthText, heightText, _ := strings.Cut(strings.ToLower(text), "x")
	width, widthErr := strconv.Atoi(widthText)
	height, heightErr := strconv.Atoi(heightText)
	if widthErr != nil || heightErr != nil || min(width, height) < MinSide || max(width, height) > MaxSide {
		return image.Point{}, fmt.Errorf("the size %q is not WIDTHxHEIGHT with sides from %d to %d", text, MinSide, MaxSide)
	}
	return image.Pt(width, height), nil
}

// Report is what a run found, and on what machine.
type Report struct {
	CPU          string   `json:"cpu"`
	Kernels      string   `json:"kernels"`
	Width        int      `json:"width"`
	Height       int      `json:"height"`
	StripeHeight int      `json:"stripeHeight"`
	Results      []Result `json:"results"`
}

// Result compares split and unsplit rendering of one scene on some number of threads.
type Result struct {
	Scene   string      `json:"scene"`
	Threads int         `json:"threads"`
	Split   Measurement `json:"split"`
	Unsplit Measurement `json:"unsplit"`
	// Ratio is the split frame rate over the unsplit one.
	Ratio float64       `json:"ratio"`
	Sweep []Measurement `json:"sweep,omitempty"`
}

// Measurement is the speed of one setting.
type Measurement struct {
	// StripeHeight is set in a sweep.
	StripeHeight int `json:"stripeHeight,omitempty"`
	// FPS is the rate of the best round, moving the layers included.
	FPS float64 `json:"fps"`
	// MedianMS and P99MS are the compose times of single frames.
	MedianMS float64 `json:"medianMs"`
	P99MS    float64 `json:"p99Ms"`
	// Bypassed is the share of the layers' pixels that were never touched.
	Bypassed float64 `json:"bypassed"`
}

func newCompositor() (*compose.Compositor, error) {
	kernels, err := pixel.Detect()
	if err != nil {
		return nil, err
	}
	return compose.New(pixel.NewPainter(kernels, pixel.NewPool(0))), nil
}

// Run measures every scene, on one thread and on all.
func Run(options Options) (*Report, error) {
	c, err := newCompositor()
	if err != nil {
		return nil, err
	}
	report := &Report{
		CPU: cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), Kernels: c.Kernels.Name(),
		Width: options.Size.X, Height: options.Size.Y, StripeHeight: c.StripeHeightFor(options.Size.X),
	}
	pool := c.Painter().Pool()
	threadCounts := slices.Compact([]int{1, pool.Threads()})
	for _, r := range recipes() {
		s, err := newScene(r, c, options.Size)
		if err != nil {
			return nil, err
		}
		for _, threads := range threadCounts {
			pool.SetThreads(threads)
			found, err := s.measure(trialsFor(options), options.Time)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", r.name, err)
			}
			report.Results = append(report.Results, Result{
				Scene: r.name, Threads: threads, Split: found[0], Unsplit: found[1], Ratio: found[0].FPS / found[1].FPS, Sweep: found[2:],
			})
		}
	}
	return report, nil
}

// trial is one setting, and what has been seen of it so far.
type trial struct {
	split        compose.Split
	stripeHeight int

	fps       float64
	durations []time.Duration
	total     compose.Stats
}

// trialsFor returns the split setting, the unsplit one, and then those of the sweep.
func trialsFor(options Options) []*trial {
	trials := []*trial{{split: compose.SplitYes}, {split: compose.SplitNo}}
	for height := 1; options.Sweep && height < options.Size.Y; height *= 2 {
		trials = append(trials, &trial{stripeHeight: height})
	}
	return trials
}

func (s *scene) measure(trials []*trial, each time.Duration) ([]Measurement, error) {
	for range rounds {
		for _, t := range trials {
			if err := s.runRound(t, each/rounds); err != nil {
				return nil, err
			}
		}
	}
	found := make([]Measurement, len(trials))
	for i, t := range trials {
		timing := compose.TimingOf(t.durations)
		found[i] = Measurement{
			StripeHeight: t.stripeHeight, FPS: t.fps, Bypassed: t.total.Bypassed(),
			MedianMS: timing.Median.Seconds() * 1000, P99MS: timing.P99.Seconds() * 1000,
		}
	}
	return found, s.checkPixels(trials)
}

func (s *scene) apply(t *trial) {
	c := s.tree.Compositor()
	c.Split, c.StripeHeight = t.split, t.stripeHeight
}

// runRound plays the scene from its start, so that every setting draws the same frames.
func (s *scene) runRound(t *trial, length time.Duration) error {
	s.apply(t)
	s.frame = 0
	if _, err := s.next(); err != nil {
		return err
	}
	frames, start := 0, time.Now()
	for ; frames == 0 || time.Since(start) <= length; frames++ {
		if _, err := s.next(); err != nil {
			return err
		}
		stats := s.tree.Compositor().LastFrame()
		t.durations = append(t.durations, stats.Duration)
		t.total.LayerPixels += stats.LayerPixels
		t.total.DrawnPixels += stats.DrawnPixels
	}
	t.fps = max(t.fps, float64(frames)/max(time.Since(start), 1).Seconds())
	return nil
}

// checkPixels redraws the current frame with every setting. A comparison counts only if they all agree.
func (s *scene) checkPixels(trials []*trial) error {
	want := bytes.Clone(s.tree.Frame().NRGBA().Pix)
	for _, t := range trials {
		s.apply(t)
		s.tree.Invalidate()
		if _, err := s.tree.Compose(); err != nil {
			return err
		}
		if !bytes.Equal(s.tree.Frame().NRGBA().Pix, want) {
			return errors.New("split and unsplit rendering gave different pixels")
		}
	}
	return nil
}
