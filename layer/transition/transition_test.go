package transition

import (
	"errors"
	"image"
	"math"
	"testing"

	"github.com/krkr/krkr/layer/pixel"
)

func setupWith(numbers map[string]float64) Setup {
	return Setup{Size: image.Pt(100, 50), Kernels: pixel.Backends()[0], Options: Values{Numbers: numbers}}
}

func TestRequiredOptions(t *testing.T) {
	for name, provider := range Builtin() {
		if _, err := provider(setupWith(nil)); !errors.Is(err, ErrMissingOption) {
			t.Errorf("%s without a time: %v", name, err)
		}
	}
	if _, err := Universal(setupWith(map[string]float64{"time": 10})); !errors.Is(err, ErrMissingOption) {
		t.Errorf("universal without a rule: %v", err)
	}
}

func TestEveryTimeGivesAUsableTimeline(t *testing.T) {
	for _, duration := range []float64{0, -5, 1000, 1e300, math.NaN(), math.Inf(1)} {
		timeline, err := setupWith(map[string]float64{"time": duration}).Timeline()
		if err != nil || timeline.SetTime(0) || timeline.Phase(255) != 0 {
			t.Errorf("time %v starts as %+v, %v", duration, timeline, err)
		}
		if !timeline.SetTime(math.MaxInt64) || timeline.Phase(maxVague) != maxVague {
			t.Errorf("time %v ends as %+v", duration, timeline)
		}
	}
}

func TestScrollLayout(t *testing.T) {
	for _, c := range []struct {
		from, stay float64
		old, next  Placement
	}{
		{FromLeft, StayNeither, Placement{image.Pt(20, 0), image.Rect(20, 0, 100, 50)}, Placement{image.Pt(-80, 0), image.Rect(0, 0, 20, 50)}},
		{FromRight, StayOld, Placement{image.Pt(0, 0), image.Rect(0, 0, 80, 50)}, Placement{image.Pt(80, 0), image.Rect(80, 0, 100, 50)}},
		{FromBottom, StayNew, Placement{image.Pt(0, -10), image.Rect(0, 0, 100, 40)}, Placement{image.Pt(0, 0), image.Rect(0, 40, 100, 50)}},
	} {
		effect, err := Scroll(setupWith(map[string]float64{"time": 1000, "from": c.from, "stay": c.stay}))
		if err != nil {
			t.Fatal(err)
		}
		effect.SetTime(200)
		if old, next := effect.(Slider).Layout(); old != c.old || next != c.next {
			t.Errorf("from %v, stay %v: got %v and %v", c.from, c.stay, old, next)
		}
	}
}
