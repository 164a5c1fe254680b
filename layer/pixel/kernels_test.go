package pixel

import (
	"fmt"
	"image"
	"strings"
	"testing"
)

// blockCase is the inputs of one call of a block kernel, at one pixel.
type blockCase struct {
	under, over shade
	mask        uint8
}

// checkBlocks runs a kernel on short, unaligned blocks, both in place and into a third picture.
func checkBlocks(t *testing.T, c comparison, run func(k *Kernels, dst, under, over View, mask Plane), reference func(blockCase) shade) {
	t.Helper()
	d, all := newDice(), newPainters()
	for width := 1; width <= 49; width += 1 + width/18*4 {
		before, over, mask := d.bitmap(64, 4), d.bitmap(70, 3), d.plane(width, 2)
		area, under := Rect(d.IntN(15), 1, width, 2), before
		if width%2 == 0 {
			under = d.bitmap(90, 4)
		}
		got := all.draw(t, before, func(p *Painter, b *Bitmap) {
			below := under.View(area)
			if under == before {
				below = b.View(area)
			}
			run(p.kernels, b.View(area), below, over.View(Rect(3, 0, width, 2)), *mask)
		})
		c.check(t, fmt.Sprint("width ", width), before, got, func(x, y int) (shade, bool) {
			at := image.Pt(x, y).Sub(area.Min)
			if !at.In(mask.Bounds()) {
				return shade{}, false
			}
			return reference(blockCase{shadeOf(under.At(x, y)), shadeOf(over.At(at.X+3, at.Y)), mask.At(at.X, at.Y)}), true
		})
	}
}

func checkBlender(t *testing.T, c comparison, blender func(*Kernels) Blender, f formula) {
	t.Helper()
	for _, opacity := range []uint32{1, 90, 128, 201, 255} {
		checkBlocks(t, c,
			func(k *Kernels, dst, under, over View, _ Plane) { blender(k).Block(dst, under, over, opacity) },
			func(in blockCase) shade { return f(in.under, in.over, float64(opacity)/255) })
	}
}

func TestBlendsMatchTheirFormulas(t *testing.T) {
	for _, mode := range allModes() {
		for dest := range destLimit {
			if dest != DestOpaque && !mode.ComposesAlpha() {
				continue
			}
			t.Run(fmt.Sprintf("mode %d on %d", mode, dest), func(t *testing.T) {
				c := comparison{tolerance: 1.5, visible: dest == DestAlpha}
				if mode == AddAlpha {
					c.tolerance = 2.5
				}
				checkBlender(t, c, func(k *Kernels) Blender { return k.Blend(mode, dest) }, blendFormula(mode, dest))
			})
		}
	}
}

func TestCrossfadeOfStraightAlpha(t *testing.T) {
	checkBlocks(t, comparison{tolerance: 3, visible: true},
		func(k *Kernels, dst, from, to View, _ Plane) { k.Crossfade(DestAlpha).Block(dst, from, to, 100) },
		func(in blockCase) shade {
			return dissolved(in.under, in.over, 100./255).withAlpha(mixed(in.under, in.over, 100./255)[3])
		})
}

func TestUniversal(t *testing.T) {
	for dest, f := range map[Dest]formula{DestOpaque: mixed, DestAlpha: dissolved} {
		for _, moment := range [][2]int{{0, 0}, {128, 0}, {255, 0}, {150, 64}, {319, 64}, {300, 255}, {600, 745}, {70000, 100000}} {
			phase, vague := moment[0], moment[1]
			checkBlocks(t, comparison{tolerance: 2.5, visible: dest == DestAlpha},
				func(k *Kernels, dst, from, to View, rule Plane) {
					k.Universal(dest).Block(dst, from, to, rule, NewWipe(phase, vague))
				},
				func(in blockCase) shade {
					return f(in.under, in.over, min(max(float64(phase-int(in.mask))/float64(max(vague, 1)), 0), 1))
				})
		}
	}
}

func TestConversions(t *testing.T) {
	for name, c := range map[string]struct {
		run       func(k *Kernels, dst, src View)
		reference func(shade) shade
	}{
		"copy":        {(*Kernels).Copy, func(s shade) shade { return s }},
		"copy opaque": {(*Kernels).CopyOpaque, func(s shade) shade { return s.withAlpha(1) }},
		"fill":        {func(k *Kernels, dst, _ View) { k.Fill(dst, 0x12345678) }, func(shade) shade { return shadeOf(0x12345678) }},
		"premultiply": {(*Kernels).Premultiply, shade.premultiplied},
		"unpremultiply": {(*Kernels).Unpremultiply, func(s shade) shade {
			if s[3] == 0 {
				return shade{}
			}
			return s.times(1 / s[3]).withAlpha(s[3])
		}},
	} {
		t.Run(name, func(t *testing.T) {
			checkBlocks(t, comparison{tolerance: 0.501},
				func(k *Kernels, dst, src, _ View, _ Plane) { c.run(k, dst, src) },
				func(in blockCase) shade { return c.reference(in.under) })
		})
	}
}

// The compositor relies on Skips and Copies to the last bit, or pixels would depend on where runs begin.
func TestSkippedAndCopiedRunsAreExact(t *testing.T) {
	d, k := newDice(), Backends()[0]
	for kind, shape := range map[RunKind]func(uint32) uint32{
		RunMixed:       func(p uint32) uint32 { return p },
		RunOpaque:      func(p uint32) uint32 { return p | AlphaMask },
		RunTransparent: func(p uint32) uint32 { return p & ColorMask },
		RunZero:        func(uint32) uint32 { return 0 },
	} {
		for _, mode := range allModes() {
			for dest := range destLimit {
				for range 500 {
					under, over, got := []uint32{d.pixel()}, []uint32{shape(d.pixel())}, []uint32{0}
					if k.Blend(mode, dest).Row(got, under, over, uint32(d.level())); mode.Skips(kind) && got[0] != under[0] {
						t.Fatalf("mode %d on %d does not skip %08x over %08x: %08x", mode, dest, over, under, got)
					}
					if k.Blend(mode, dest).Row(got, under, over, 255); mode.Copies(kind, dest) && got[0] != over[0] {
						t.Fatalf("mode %d on %d does not copy %08x over %08x: %08x", mode, dest, over, under, got)
					}
				}
			}
		}
	}
}

func TestOpaqueStaysOpaque(t *testing.T) {
	k, got := Backends()[0], []uint32{0}
	for _, mode := range []Mode{Alpha, AddAlpha} {
		for i := range uint32(1 << 16) {
			if k.Blend(mode, DestOpaque).Row(got, []uint32{AlphaMask}, []uint32{i << 24}, i>>8); got[0] < AlphaMask {
				t.Fatalf("mode %d, alpha %d, opacity %d: %08x", mode, i&255, i>>8, got[0])
			}
		}
	}
}

func TestBlockBeyondItsSlicePanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a kernel was allowed past the end of its memory")
		}
	}()
	must(Detect()).Fill(View{Pix: make([]uint32, 31), Stride: 16, Width: 16, Height: 2}, 0)
}

func TestDetectObeysTheEnvironment(t *testing.T) {
	t.Setenv("KRKR_CPU", "generic")
	if name := must(Detect()).Name(); name != "generic" {
		t.Errorf("got %s", name)
	}
	t.Setenv("KRKR_CPU", "mmx")
	if _, err := Detect(); err == nil || !strings.Contains(err.Error(), "KRKR_CPU") || !strings.Contains(err.Error(), "generic") {
		t.Errorf("the error should name the variable and the choices: %v", err)
	}
}
