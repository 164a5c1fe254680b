package pixel

import (
	"errors"
	"fmt"
	"image"
	"math"
	"testing"
)

// Each operation is given a canvas large enough for threads, and its reference is asked about the clip only.
func TestOperationsMatchTheirReferences(t *testing.T) {
	const color = 0xc0409010
	d, all := newDice(), newPainters()
	before, source, mask := d.bitmap(251, 163), d.bitmap(260, 170), d.plane(251, 163)
	everything, paint, clip := Rect(-9, -9, 999, 999), shadeOf(color), Rect(3, 2, 245, 160)
	curves := [3]Curve{{2.2, 0, 255}, {1, 255, 0}, {0.5, 20, 200}}
	curved := func(s shade) shade {
		for i, c := range curves {
			s[i] = (float64(c.Floor) + float64(c.Ceiling-c.Floor)*math.Pow(min(s[i], 1), 1/c.Gamma)) / 255
		}
		return s
	}
	type input struct {
		old, source shade
		coverage    float64
	}
	fill := func(p *Painter, c Canvas) { p.Fill(c, everything, color) }
	duplicate := func(p *Painter, c Canvas) { p.Copy(c, image.Pt(-5, -4), source, source.Bounds()) }
	colored := func(opacity int) func(*Painter, Canvas) {
		return func(p *Painter, c Canvas) { must(p.Color(c, everything, color, opacity)) }
	}
	masked := func(opacity int) func(*Painter, Canvas) {
		return func(p *Painter, c Canvas) { must(p.DrawMask(c, image.Point{}, mask, color, opacity)) }
	}
	solid := paint.withAlpha(1)
	for name, c := range map[string]struct {
		face      Face
		tolerance float64
		draw      func(*Painter, Canvas)
		reference func(input) shade
	}{
		"fill":         {FaceAddAlpha, 0, fill, func(input) shade { return paint }},
		"fill colour":  {FaceOpaque, 0, fill, func(in input) shade { return paint.withAlpha(in.old[3]) }},
		"fill mask":    {FaceMask, 0, fill, func(in input) shade { return in.old.withAlpha(paint[3]) }},
		"copy":         {FaceAddAlpha, 0, duplicate, func(in input) shade { return in.source }},
		"copy mask":    {FaceMask, 0, duplicate, func(in input) shade { return in.old.withAlpha(in.source[3]) }},
		"colour":       {FaceAlpha, 1.5, colored(51), func(in input) shade { return stacked(in.old, solid, 0.2) }},
		"erase":        {FaceAlpha, 1, colored(-51), func(in input) shade { return in.old.withAlpha(in.old[3] * 0.8) }},
		"text":         {FaceAlpha, 1.5, masked(204), func(in input) shade { return stacked(in.old, solid, 0.8*in.coverage) }},
		"text, held":   {FaceOpaque, 1.5, masked(204), func(in input) shade { return held(covered)(in.old, solid, 0.8*in.coverage) }},
		"text, added":  {FaceAddAlpha, 1.5, masked(255), func(in input) shade { return covered(in.old, solid, in.coverage) }},
		"text, erased": {FaceAlpha, 1, masked(-204), func(in input) shade { return in.old.withAlpha(in.old[3] * (1 - 0.8*in.coverage)) }},
		"operate": {
			FaceMask, 1.5,
			func(p *Painter, c Canvas) {
				must(p.Operate(c, image.Pt(-5, -4), source, source.Bounds(), Blend{PsScreen, 999}))
			},
			func(in input) shade { return blendFormula(PsScreen, DestOpaque)(in.old, in.source, 1) },
		},
		"gray": {FaceMask, 1.5, func(p *Painter, c Canvas) { p.Gray(c) }, func(in input) shade {
			y := 0.2126*in.old[0] + 0.7152*in.old[1] + 0.0722*in.old[2]
			return shade{y, y, y, in.old[3]}
		}},
		"gamma": {FaceOpaque, 0.51, func(p *Painter, c Canvas) { p.Gamma(c, curves) }, func(in input) shade {
			if in.old[3] == 0 {
				return in.old
			}
			return curved(in.old)
		}},
		"premultiplied gamma": {FaceAddAlpha, 3, func(p *Painter, c Canvas) { p.Gamma(c, curves) }, func(in input) shade {
			s, a := in.old, in.old[3]
			return curved(s.times(1 / max(a, 1e-9))).withAlpha(a).premultiplied().plus(shade{max(s[0]-a, 0), max(s[1]-a, 0), max(s[2]-a, 0)})
		}},
	} {
		got := all.draw(t, before, func(p *Painter, b *Bitmap) { c.draw(p, Canvas{b, clip, c.face, true}) })
		comparison{c.tolerance, c.face == FaceAlpha}.check(t, name, before, got, func(x, y int) (shade, bool) {
			in := input{shadeOf(before.At(x, y)), shadeOf(source.At(x+5, y+4)), float64(mask.At(x, y)) / 255}
			return c.reference(in), image.Pt(x, y).In(clip)
		})
	}
}

func TestWholeBitmapOperations(t *testing.T) {
	const width, height, color = 251, 163, 0xff102030
	before, all := newDice().bitmap(width, height), newPainters()
	before.Set(5, 5, color&ColorMask)
	old := func(x, y int) shade { return shadeOf(before.At(x, y)) }
	for name, c := range map[string]struct {
		tolerance float64
		draw      func(*Painter, *Bitmap)
		reference func(x, y int) shade
	}{
		"flipLR": {0, (*Painter).FlipLR, func(x, y int) shade { return old(width-1-x, y) }},
		"flipUD": {0, (*Painter).FlipUD, func(x, y int) shade { return old(x, height-1-y) }},
		"matte":  {1, func(p *Painter, b *Bitmap) { p.Matte(b, color) }, func(x, y int) shade { return covered(shadeOf(color), old(x, y), 1) }},
		"key": {0, func(p *Painter, b *Bitmap) { p.ColorKey(b, color) }, func(x, y int) shade {
			if x == 5 && y == 5 {
				return old(x, y)
			}
			return old(x, y).withAlpha(1)
		}},
		"resize": {0, func(p *Painter, b *Bitmap) {
			must(0, errors.Join(p.Resize(b, 9, 8, 1), p.Resize(b, width, height, color)))
		}, func(x, y int) shade {
			if x < 9 && y < 8 {
				return old(x, y)
			}
			return shadeOf(color)
		}},
	} {
		comparison{tolerance: c.tolerance}.check(t, name, before, all.draw(t, before, c.draw), func(x, y int) (shade, bool) { return c.reference(x, y), true })
	}
}

func TestOverlappingCopyReadsTheOldPixels(t *testing.T) {
	before, all := newDice().bitmap(251, 163), newPainters()
	for i := range 36 {
		shift, face := image.Pt(i%3-1, i/3%3-1).Mul(1+i/18*20), []Face{FaceAlpha, FaceMask}[i/9%2]
		draw := func(p *Painter, b, source *Bitmap) {
			p.Copy(Canvas{Bitmap: b, Clip: b.Bounds(), Face: face}, image.Pt(1, 1).Add(shift), source, b.Bounds().Inset(1))
		}
		want := all.draw(t, before, func(p *Painter, b *Bitmap) { draw(p, b, before) })
		got := all.draw(t, before, func(p *Painter, b *Bitmap) { draw(p, b, b) })
		comparison{}.check(t, fmt.Sprint(shift, face), want, got, func(int, int) (shade, bool) { return shade{}, false })
	}
}

func TestRefusals(t *testing.T) {
	p, b := NewPainter(must(Detect()), nil), allocate(4, 4)
	on := func(face Face) Canvas { return Canvas{Bitmap: b, Clip: b.Bounds(), Face: face} }
	expect := func(want error) func(image.Rectangle, error) {
		return func(_ image.Rectangle, err error) {
			t.Helper()
			if !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
	}
	expect(ErrMode)(p.Operate(on(FaceAlpha), image.Point{}, b, b.Bounds(), Blend{99, 255}))
	expect(ErrFace)(p.Operate(on(FaceMask), image.Point{}, b, b.Bounds(), Blend{Alpha, 255}))
	expect(ErrFace)(p.StretchCopy(on(FaceProvince), b.Bounds(), b, Rect(0, 0, 2, 2), Sampling{}))
	expect(ErrNegativeOpacity)(p.Color(on(FaceAddAlpha), b.Bounds(), 0, -1))
	expect(nil)(p.Color(on(FaceAddAlpha), Rect(9, 9, 1, 1), 0, -1))
}

func TestNinePatchKeepsItsCorners(t *testing.T) {
	p, source, b := NewPainter(must(Detect()), nil), allocate(5, 5), allocate(7, 6)
	for i := range 9 {
		source.Set(1+i%3, 1+i/3, uint32(i+1))
	}
	if _, err := p.NinePatch(b, source); !errors.Is(err, ErrNinePatch) {
		t.Errorf("without marks: %v", err)
	}
	for _, mark := range []image.Point{{2, 0}, {0, 2}, {1, 4}, {4, 3}} {
		source.Set(mark.X, mark.Y, AlphaMask)
	}
	if got := must(p.NinePatch(b, source)); got != (Margins{Left: 0, Top: 2, Right: 2, Bottom: 0}) {
		t.Errorf("margins %+v", got)
	}
	comparison{}.check(t, "patches", b, b, func(x, y int) (shade, bool) {
		return shadeOf(uint32(1 + min(x, 1) + x/6 + 3*(min(y, 1)+y/5))), true
	})
}
