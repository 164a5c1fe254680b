package damage

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRectanglesCoverTheDamageOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(1, 4200).Draw(t, "width"), rapid.IntRange(1, 2400).Draw(t, "height"))
		var m Map
		m.Reset(size)
		if got := m.Take(); !slices.Equal(got, []image.Rectangle{{Max: size}}) {
			t.Fatalf("a new frame's damage is %v", got)
		}
		added := make([]image.Rectangle, rapid.IntRange(0, 300).Draw(t, "count"))
		for i := range added {
			at := image.Pt(rapid.IntRange(-50, size.X).Draw(t, "x"), rapid.IntRange(-50, size.Y).Draw(t, "y"))
			added[i] = image.Rect(0, 0, 1+i%90, 1+i%70).Add(at)
			m.Add(added[i])
		}
		rects := m.Take()
		if len(rects) > maxRects || !m.Empty() {
			t.Fatalf("%d rectangles; emptied: %v", len(rects), m.Empty())
		}
		for _, r := range added {
			covered := 0
			for _, taken := range rects {
				covered += area(taken.Intersect(r))
			}
			if want := area(r.Intersect(image.Rectangle{Max: size})); covered != want {
				t.Fatalf("%v has %d pixels covered, want %d", r, covered, want)
			}
		}
	})
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
