package extrans

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

type failer interface{ Fatal(args ...any) }

// picture returns an opaque bitmap in which every pixel is different.
func picture(t failer, size image.Point, blue uint8) *pixel.Bitmap {
	bitmap, err := pixel.New(size.X, size.Y)
	if err != nil {
		t.Fatal(err)
	}
	for y := range size.Y {
		for x := range size.X {
			bitmap.Row(y)[x] = pixel.RGBA(uint8(x), uint8(y), blue, 255)
		}
	}
	return bitmap
}

func start(t failer, name string, size image.Point, options map[string]float64) (transition.Warper, error) {
	kernels, err := pixel.Select("")
	if err != nil {
		t.Fatal(err)
	}
	options["time"] = 1000
	effect, err := Providers()[name](transition.Setup{Size: size, Kernels: kernels, Options: transition.Values{Numbers: options}})
	warper, _ := effect.(transition.Warper)
	return warper, err
}

func names() []string { return slices.Sorted(maps.Keys(Providers())) }

func TestEndsShowThePictures(t *testing.T) {
	size := image.Pt(150, 70)
	old, next, got := picture(t, size, 0), picture(t, size, 255), picture(t, size, 99)
	for _, name := range slices.DeleteFunc(names(), func(name string) bool { return name == "mosaic" }) {
		effect, err := start(t, name, size, map[string]float64{"factor": 0})
		if err != nil {
			t.Fatal(err)
		}
		for elapsed, want := range map[int64]*pixel.Bitmap{0: old, 1000: next} {
			effect.SetTime(elapsed)
			effect.Warp(got.View(got.Bounds()), image.Point{}, old, next)
			if !slices.Equal(got.Pix(), want.Pix()) {
				t.Errorf("%s at %d ms is not the plain picture", name, elapsed)
			}
		}
	}
}

func TestBlocksMatchTheWholeWithAnyOptions(t *testing.T) {
	optionNames := []string{
		"accel", "centerx", "centery", "factor", "maxdrift", "maxh", "maxomega", "maxsize", "roundness", "rwidth",
		"speed", "twist", "twistaccel", "wavetype",
	}
	values := rapid.OneOf(rapid.Float64Range(-3, 40), rapid.SampledFrom([]float64{0, 1, 16, 1e-300, -1e18, math.Inf(1), math.NaN()}))
	for _, name := range names() {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			size := image.Pt(rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 140).Draw(t, "height"))
			effect, err := start(t, name, size, rapid.MapOfN(rapid.SampledFrom(optionNames), values, 0, 5).Draw(t, "options"))
			if err != nil {
				if name != "ripple" {
					t.Fatal(err)
				}
				return
			}
			effect.SetTime(rapid.Int64Range(0, 1000).Draw(t, "time"))
			old, next, whole, pieced := picture(t, size, 0), picture(t, size, 255), picture(t, size, 1), picture(t, size, 2)
			effect.Warp(whole.View(whole.Bounds()), image.Point{}, old, next)
			step := image.Pt(rapid.IntRange(1, size.X).Draw(t, "across"), rapid.IntRange(1, size.Y).Draw(t, "down"))
			for y := 0; y < size.Y; y += step.Y {
				for x := 0; x < size.X; x += step.X {
					block := pixel.Rect(x, y, step.X, step.Y).Intersect(pieced.Bounds())
					effect.Warp(pieced.View(block), block.Min, old, next)
				}
			}
			if !slices.Equal(whole.Pix(), pieced.Pix()) {
				t.Fatal("the blocks differ from the whole")
			}
		}))
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, size := range []image.Point{{64, 64}, {1280, 720}, {3840, 2160}} {
		old, next, frame := picture(b, size, 0), picture(b, size, 255), picture(b, size, 1)
		for _, name := range names() {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size.X, size.Y), func(b *testing.B) {
				effect, err := start(b, name, size, map[string]float64{})
				if err != nil {
					b.Fatal(err)
				}
				const stripe = 16
				for elapsed := int64(500); b.Loop(); elapsed = (elapsed + 137) % 1000 {
					effect.SetTime(elapsed)
					for y := 0; y < size.Y; y += stripe {
						effect.Warp(frame.View(pixel.Rect(0, y, size.X, stripe)), image.Pt(0, y), old, next)
					}
				}
			})
		}
	}
}
