package pixel

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"testing"
	"unsafe"
)

func TestColorsAreInRGBAOrder(t *testing.T) {
	b := must(New(3, 2))
	b.Set(2, 1, FromARGB(0x80112233))
	if got := b.NRGBA().NRGBAAt(2, 1); got != (color.NRGBA{0x11, 0x22, 0x33, 0x80}) {
		t.Errorf("as an image: %v", got)
	}
	if got := ToARGB(must(FromImage(b.NRGBA().SubImage(Rect(1, 1, 2, 1)))).At(1, 0)); got != 0x80112233 {
		t.Errorf("as a script colour: %08x", got)
	}
}

func TestRowsStartOnCacheLines(t *testing.T) {
	for width := 1; width < 100; width += 7 {
		if address := uintptr(unsafe.Pointer(&must(New(width, 3)).Row(1)[0])); address%64 != 0 {
			t.Errorf("width %d: %#x", width, address)
		}
	}
}

func TestSizeLimits(t *testing.T) {
	for _, size := range []image.Point{{-1, 1}, {1, -1}, {MaxSide + 1, 1}, {MaxSide, MaxSide}} {
		if _, err := New(size.X, size.Y); !errors.Is(err, ErrSize) {
			t.Errorf("%v: %v", size, err)
		}
	}
}

func TestCopyOnWrite(t *testing.T) {
	first := must(New(4, 4))
	second, memory := first.Share(), &first.Pix()[0]
	second.Set(1, 1, 7)
	if first.At(1, 1) != 0 || second.At(1, 1) != 7 {
		t.Error("a write reached a sharer")
	}
	third := first.Share()
	third.Release()
	third.Release()
	if first.Set(0, 0, 1); &first.Pix()[0] != memory {
		t.Error("the last owner copied")
	}
	first.Assign(first)
	if first.Set(0, 0, 2); &first.Pix()[0] != memory {
		t.Error("assigning to itself left a sharer")
	}
}

func TestRunsFollowEdits(t *testing.T) {
	p, b := NewPainter(must(Detect()), nil), must(New(100, RunHeight+2))
	var finder RunFinder
	expect := func(b *Bitmap, want ...Run) {
		t.Helper()
		if got := finder.Runs(p.kernels, b, RunHeight); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	expect(b, Run{100, RunZero})
	p.Fill(Whole(b), Rect(20, RunHeight, 60, 2), AlphaMask)
	expect(b, Run{16, RunZero}, Run{32, RunMixed}, Run{80, RunOpaque}, Run{100, RunZero})
	twin := b.Share()
	b.Set(99, RunHeight+1, ColorMask)
	expect(b, Run{16, RunZero}, Run{32, RunMixed}, Run{80, RunOpaque}, Run{100, RunTransparent})
	expect(twin, Run{16, RunZero}, Run{32, RunMixed}, Run{80, RunOpaque}, Run{100, RunZero})
}

func TestLargePlaneCopiesAlikeOnSeveralThreads(t *testing.T) {
	p, before := NewPainter(must(Detect()), NewPool(3)), newDice().plane(700, 400)
	at, clip := image.Pt(3, 5), Rect(0, 9, 650, 999)
	want, other, itself := before.Clone(), before.Clone(), before.Clone()
	want.Copy(clip, at, before, before.Bounds())
	p.CopyPlane(other, clip, at, before, before.Bounds())
	p.CopyPlane(itself, clip, at, itself, before.Bounds())
	if !slices.Equal(other.Pix, want.Pix) || !slices.Equal(itself.Pix, want.Pix) {
		t.Error("the copy differs from one made row by row")
	}
}

func TestPlaneOperations(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Plane) *Plane
		want   []uint8
	}{
		"fill":    {func(p *Plane) *Plane { p.Fill(Rect(1, -4, 9, 9), 9); return p }, []uint8{1, 9, 9, 4, 9, 9}},
		"scroll":  {func(p *Plane) *Plane { p.Copy(p.Bounds(), image.Pt(1, 1), p, p.Bounds()); return p }, []uint8{1, 2, 3, 4, 1, 2}},
		"flips":   {func(p *Plane) *Plane { p.FlipLR(); p.FlipUD(); return p }, []uint8{6, 5, 4, 3, 2, 1}},
		"resized": {func(p *Plane) *Plane { return must(p.Resized(2, 3)) }, []uint8{1, 2, 4, 5, 0, 0}},
		"tiled":   {func(p *Plane) *Plane { return must(p.Tiled(4, 3)) }, []uint8{1, 2, 3, 1, 4, 5, 6, 4, 1, 2, 3, 1}},
	} {
		if got := c.change(&Plane{3, 2, 3, []uint8{1, 2, 3, 4, 5, 6}}); !slices.Equal(got.Pix, c.want) {
			t.Errorf("%s: got %v, want %v", name, got.Pix, c.want)
		}
	}
}
