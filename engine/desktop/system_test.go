package desktop

import (
	"image"
	"testing"
)

func TestAWindowFitsItsDisplay(t *testing.T) {
	laptop := image.Pt(1366, 768)
	for _, c := range []struct {
		natural image.Point
		zoom    float64
		want    image.Point
	}{
		{image.Pt(640, 480), 0, image.Pt(640, 480)},
		{image.Pt(640, 480), 1.25, image.Pt(800, 600)},
		{image.Pt(640, 480), 3, image.Pt(907, 680)},
		{image.Pt(1920, 1080), 0, image.Pt(1209, 680)},
		{image.Pt(1, 1), 0, image.Pt(minSide, minSide)},
	} {
		if got := fitDisplay(c.natural, c.zoom, laptop); got != c.want {
			t.Errorf("%v at zoom %v is %v, want %v", c.natural, c.zoom, got, c.want)
		}
	}
}
