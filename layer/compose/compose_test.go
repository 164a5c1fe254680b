package compose

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/krkr/krkr/layer/pixel"
)

const width, height = 512, 40

func newTestCompositor() *Compositor {
	c := New(pixel.NewPainter(pixel.Backends()[0], nil))
	c.StripeHeight = 8
	return c
}

// bitmapWith returns a transparent bitmap with one rectangle of colour.
func bitmapWith(t *testing.T, r image.Rectangle, color uint32) *pixel.Bitmap {
	b, err := pixel.New(width, height)
	if err != nil {
		t.Fatal(err)
	}
	pixel.Backends()[0].Fill(b.View(r), color)
	return b
}

// drawSprite composes a frame-sized sprite, clear but for one rectangle, on a background.
func drawSprite(t *testing.T, c *Compositor, r image.Rectangle, color uint32, damage image.Rectangle) Stats {
	all := image.Rect(0, 0, width, height)
	var plan Plan
	plan.Reset()
	plan.Group(Place{Area: all, Paint: Replace()})
	plan.Image(Place{Area: all, Paint: Replace()}, bitmapWith(t, all, 0xff0000ff))
	plan.Image(Place{Area: all, Paint: Paint{Mode: pixel.Alpha, Opacity: 255}}, bitmapWith(t, r, color))
	plan.End()
	c.DrawFrame(&plan, bitmapWith(t, all, 0), []image.Rectangle{damage})
	return c.LastFrame()
}

func TestBypassTouchesEachPixelOnce(t *testing.T) {
	all := image.Rect(0, 0, width, height)
	for name, color := range map[string]uint32{"clear": 0, "opaque": 0xff00ff00, "translucent": 0x8000ff00} {
		stats := drawSprite(t, newTestCompositor(), image.Rect(128, 0, 384, height), color, all)
		if stats.DrawnPixels != width*height || stats.Bypassed() != 0.5 {
			t.Errorf("%s sprite: %+v", name, stats)
		}
	}
}

func TestStripeOrders(t *testing.T) {
	all := image.Rect(0, 0, width, height)
	for name, want := range map[string][]int{
		"yes":  {0, 8, 16, 24, 32, 0, 8, 16, 24, 32},
		"no":   {0, 0},
		"int":  {0, 16, 32, 8, 24, 0, 16, 32, 8, 24},
		"bidi": {32, 24, 16, 8, 0, 0, 8, 16, 24, 32},
	} {
		c := newTestCompositor()
		var err error
		if c.Split, err = ParseSplit(name); err != nil || c.Split.String() != name {
			t.Fatalf("%s reads as %v, %v", name, c.Split, err)
		}
		var tops []int
		c.OnStripe = func(_, top, _ int, _ time.Time) { tops = append(tops, top) }
		drawSprite(t, c, all, 0, all)
		drawSprite(t, c, all, 0, all)
		if !slices.Equal(tops, want) {
			t.Errorf("%s draws %v, want %v", name, tops, want)
		}
	}
	if _, err := ParseSplit("maybe"); err == nil {
		t.Error("an unknown mode is accepted")
	}
}

func TestSummaryAndLastStripes(t *testing.T) {
	c, damage := newTestCompositor(), image.Rect(10, 3, 20, 14)
	c.Split = SplitNo
	drawSprite(t, c, damage, 0, damage)
	c.Split = SplitYes
	drawSprite(t, c, damage, 0, damage)
	last := drawSprite(t, c, damage, 0, damage)
	if got, want := c.LastStripes(), []image.Rectangle{image.Rect(10, 3, 20, 11), image.Rect(10, 11, 20, 14)}; !slices.Equal(got, want) {
		t.Errorf("the stripes are %v, want %v", got, want)
	}
	s := c.Summary(time.Now().Add(time.Hour))
	if s.FPS != 0 || s.Split.Frames != 2 || s.Unsplit.Frames != 1 || s.Bypassed != last.Bypassed() {
		t.Errorf("the summary is %+v", s)
	}
}

func TestStripeHeight(t *testing.T) {
	c := &Compositor{cache: 1 << 20}
	for _, want := range []struct{ width, height, threads, rows int }{
		{1920, 1080, 1, 64}, {3840, 2160, 2, 32}, {1920, 1080, 16, 16}, {640, 100, 64, 8}, {40, 5, 2, 5},
	} {
		if got := c.stripeHeight(image.Pt(want.width, want.height), want.threads); got != want.rows {
			t.Errorf("got %d rows, want %+v", got, want)
		}
	}
}
