package pixel

import (
	"fmt"
	"image"
	"math"
	"testing"
)

// BenchmarkKernels times each blend on a block that stays in the cache.
func BenchmarkKernels(b *testing.B) {
	d := newDice()
	area := Rect(0, 0, 512, 8)
	dst, under, over := allocate(512, 8).View(area), d.bitmap(512, 8).View(area), d.bitmap(512, 8).View(area)
	for _, k := range Backends() {
		for _, mode := range allModes() {
			for _, dest := range []Dest{DestOpaque, DestAlpha} {
				if dest != DestOpaque && mode != Alpha {
					continue
				}
				b.Run(fmt.Sprintf("%s/mode%d-on%d", k.name, mode, dest), func(b *testing.B) {
					for blender := k.Blend(mode, dest); b.Loop(); {
						blender.Block(dst, under, over, 200)
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*512*8), "ns/pixel")
				})
			}
		}
	}
}

// BenchmarkPainter times whole 1080p operations on all threads, with the back end that KRKR_CPU names.
func BenchmarkPainter(b *testing.B) {
	p, d := NewPainter(must(Detect()), NewPool(0)), newDice()
	source, c := d.bitmap(1920, 1080), Whole(d.bitmap(1920, 1081))
	c.Face = FaceAddAlpha
	all := source.Bounds()
	run := func(name string, draw func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				draw()
			}
		})
	}
	run("fill", func() { p.Fill(c, all, 7) })
	run("copy", func() { p.Copy(c, image.Point{}, source, all) })
	run("alpha", func() { must(p.Operate(c, image.Point{}, source, all, Blend{Alpha, 200})) })
	run("gamma", func() { p.Gamma(Whole(c.Bitmap), [3]Curve{{2, 0, 255}, {1, 9, 200}, {1, 0, 255}}) })
	run("flip", func() { p.FlipLR(c.Bitmap) })
	run("blur", func() { must(p.BoxBlur(c, 5, 5)) })
	run("blur-alpha", func() { must(p.BoxBlur(Whole(c.Bitmap), 5, 5)) })
	for _, filter := range []Filter{Nearest, FastLinear, Cubic} {
		s := Sampling{Filter: filter, Sharpness: -1}
		run(fmt.Sprint("enlarge", filter), func() { must(p.StretchCopy(c, all, source, all.Inset(50), s)) })
		run(fmt.Sprint("reduce", filter), func() { must(p.StretchCopy(c, Rect(0, 0, 800, 450), source, all, s)) })
	}
	for _, turn := range []struct{ scale, angle float64 }{{1.3, 0.06}, {1.3, 0.8}, {1, math.Pi / 2}, {0.5, 0.4}} {
		sin, cos := math.Sincos(turn.angle)
		m := Matrix{A: turn.scale * cos, B: turn.scale * sin, C: -turn.scale * sin, D: turn.scale * cos}
		m.X, m.Y = 960-960*m.A-540*m.C, 540-960*m.B-540*m.D
		run(fmt.Sprintf("rotate%.1fx%.2f", turn.scale, turn.angle), func() { must(p.AffineCopy(c, m, source, all, Sampling{Filter: FastLinear})) })
	}
}
