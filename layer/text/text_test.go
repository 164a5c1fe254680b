package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
	"github.com/krkr/krkr/layer/pixel"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

const (
	gothic = "ＭＳ ゴシック"
	white  = 0xffffff
	side   = 200
)

var plain = Ink{Color: white, Opacity: 255}

func newCanvas(t testing.TB) (*pixel.Painter, pixel.Canvas) {
	t.Helper()
	bitmap, err := pixel.New(side, side)
	if err != nil {
		t.Fatal(err)
	}
	return pixel.NewPainter(pixel.Backends()[len(pixel.Backends())-1], nil), pixel.Whole(bitmap)
}

// drawn paints s at the centre of a clear bitmap, and checks that the reported area holds all the ink.
func drawn(t *testing.T, f *Font, s string, ink Ink) (*pixel.Bitmap, image.Rectangle) {
	t.Helper()
	painter, canvas := newCanvas(t)
	centre := image.Pt(side/2, side/2)
	touched, err := f.Draw(painter, canvas, centre, s, ink)
	if err != nil {
		t.Fatal(err)
	}
	var inked image.Rectangle
	for y := range side {
		for x := range side {
			if canvas.Bitmap.At(x, y)&pixel.AlphaMask != 0 {
				inked = inked.Union(pixel.Rect(x, y, 1, 1))
			}
		}
	}
	if !inked.In(touched) {
		t.Errorf("%q: ink at %v is outside the reported %v", s, inked, touched)
	}
	return canvas.Bitmap, inked.Sub(centre)
}

func add(t *testing.T, l *Library, data []byte) string {
	t.Helper()
	names, err := l.Add(data)
	if err != nil {
		t.Fatal(err)
	}
	return names[0]
}

func TestFixedPitchStandInKeepsWindowsAdvances(t *testing.T) {
	l := NewLibrary(nil)
	for _, c := range []struct {
		style      Style
		half, full int
	}{
		{Style{Face: gothic, Height: 24}, 12, 24},
		{Style{Face: "ms gothic", Height: -12}, 6, 12},
		{Style{Face: "unknown, MS 明朝", Height: 13}, 7, 14},
		{Style{Face: "SimSun", Height: 24, Bold: true}, 13, 25},
		{Style{Face: "@" + gothic, Height: 24, Angle: 2700}, 12, 24},
	} {
		f := l.Font(c.style)
		for chars, want := range map[string]int{"Wi ｱé": c.half, "漢か、…×Ω": c.full} {
			for _, r := range chars {
				if got := f.Width(string(r)); got != want {
					t.Errorf("%+v: %q advances %d, want %d", c.style, r, got, want)
				}
			}
		}
	}
	if _, inked := drawn(t, l.Font(Style{Face: gothic, Height: 24}), "W", plain); inked.Min.X < 0 || inked.Max.X > 12 || inked.Max.Y != 21 {
		t.Errorf("W covers %v, want it inside its cell and on the baseline at 21", inked)
	}
}

func TestProportionalStandInKeepsWindowsAdvancesForASCII(t *testing.T) {
	l := NewLibrary(nil)
	for face, want := range map[string]int{DefaultFace: 74 + 21 + 50 + 41, "arial": 94 + 22 + 56 + 58, "Times New Roman": 94 + 28 + 50 + 54} {
		if got := l.Font(Style{Face: face, Height: 100}).Width("Wi0~"); got != want {
			t.Errorf("%s: width %d, want %d", face, got, want)
		}
	}
	if _, inked := drawn(t, l.Font(Style{Face: DefaultFace, Height: 24}), "0", plain); inked.Min.X < 0 || inked.Max.X > 12 {
		t.Errorf("0 covers %v, want it inside a half-width cell", inked)
	}
}

func TestFallback(t *testing.T) {
	folder := t.TempDir()
	for name, data := range map[string][]byte{"mono.TTF": gomono.TTF, "broken.ttf": gomono.TTF[:500]} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	scans := 0
	l := NewLibrary(func() []string { scans++; return []string{folder} })
	own := add(t, l, goregular.TTF)
	if f := l.Font(Style{Face: own, Height: 20}); f.Width("i") >= f.Width("W") || scans != 0 {
		t.Errorf("the game's own face should be proportional and need no scan; scans = %d", scans)
	}
	f := l.Font(Style{Face: "unknown,Go Mono," + own, Height: 20})
	if f.Width("i") != 12 || f.Width("W") != 12 {
		t.Errorf("the first installed face was not used: i is %d wide", f.Width("i"))
	}
	if _, inked := drawn(t, f, "漢", plain); f.Width("漢") != 20 || inked.Dx() < 16 {
		t.Errorf("a character that the face lacks covers %v", inked)
	}
	if got := l.Names(Filter{FixedPitch: true, NoVertical: true}); !slices.Equal(got, []string{"Go Mono", gothic, "ＭＳ 明朝"}) {
		t.Errorf("fixed-pitch faces: %q", got)
	}
	if got := l.Names(Filter{Japanese: true}); !slices.Contains(got, "@"+gothic) || slices.Contains(got, own) {
		t.Errorf("Japanese faces: %q", got)
	}
}

func TestStyles(t *testing.T) {
	l := NewLibrary(nil)
	ink := func(style Style, s string) image.Rectangle {
		style.Height = 40
		_, inked := drawn(t, l.Font(style), s, plain)
		return inked
	}
	upright := ink(Style{}, "国")
	if got := ink(Style{Bold: true}, "国"); got.Dx() != upright.Dx()+1 {
		t.Errorf("bold covers %v, regular %v", got, upright)
	}
	if got := ink(Style{Italic: true}, "国"); got.Max.X < upright.Max.X+6 {
		t.Errorf("italic covers %v, regular %v", got, upright)
	}
	if got := ink(Style{Underline: true}, "　　"); got != image.Rect(0, 37, 80, 39) {
		t.Errorf("the underline covers %v", got)
	}
	if got := ink(Style{Strikeout: true}, "　"); got != image.Rect(0, 22, 40, 24) {
		t.Errorf("the strikeout covers %v", got)
	}
	line := ink(Style{}, "国国")
	if got, want := ink(Style{Angle: 2700}, "国国"), image.Rect(-line.Max.Y, line.Min.X, -line.Min.Y, line.Max.X); got != want {
		t.Errorf("turned text covers %v, want %v", got, want)
	}
	vertical := Style{Face: "@" + gothic, Angle: 2700}
	if got := ink(vertical, "一"); got.Dx() < 4*got.Dy() || !got.In(image.Rect(-40, 0, 0, 40)) {
		t.Errorf("a vertical kanji should stand upright in its cell: %v", got)
	}
	if got := ink(vertical, "ー"); got.Dy() < 4*got.Dx() {
		t.Errorf("a vertical long-vowel mark should run down: %v", got)
	}
	if got := ink(vertical, "。"); !got.In(image.Rect(-20, 0, 0, 20)) {
		t.Errorf("a vertical full stop should sit at the top right: %v", got)
	}
}

func TestRealBoldFaceIsPreferred(t *testing.T) {
	render := func(files ...[]byte) []uint32 {
		l := NewLibrary(nil)
		for _, file := range files {
			add(t, l, file)
		}
		bitmap, _ := drawn(t, l.Font(Style{Face: "Go", Height: 40, Bold: true}), "g", plain)
		return bitmap.Pix()
	}
	if both := render(goregular.TTF, gobold.TTF); !slices.Equal(both, render(gobold.TTF)) || slices.Equal(both, render(goregular.TTF)) {
		t.Error("bold was not drawn with the family's bold face")
	}
}

func TestInk(t *testing.T) {
	f := NewLibrary(nil).Font(Style{Height: 12})
	_, bare := drawn(t, f, "三", plain)
	aliased, inked := drawn(t, f, "三", Ink{Color: white, Opacity: 255, Aliased: true})
	if slices.ContainsFunc(aliased.Pix(), func(p uint32) bool { return p>>24 != 0 && p>>24 != 0xff }) || inked.Dy() < bare.Dy()-2 {
		t.Errorf("aliased text has partial pixels or lost strokes: %v of %v", inked, bare)
	}
	shadowed := plain
	shadowed.Shadow = Shadow{Level: 255, Offset: image.Pt(2, 3)}
	if _, got := drawn(t, f, "三", shadowed); got != bare.Union(bare.Add(image.Pt(2, 3))) {
		t.Errorf("shadowed text covers %v, bare text %v", got, bare)
	}
	shadowed.Shadow = Shadow{Level: 100000, Width: 2}
	if _, got := drawn(t, f, "三", shadowed); got != bare.Inset(-2) {
		t.Errorf("edged text covers %v, bare text %v", got, bare)
	}
	painter, canvas := newCanvas(t)
	canvas.Face = pixel.FaceMask
	if _, err := f.Draw(painter, canvas, image.Point{}, "a", plain); !errors.Is(err, pixel.ErrFace) {
		t.Errorf("drawing on the mask face: %v", err)
	}
}

func TestGlyphCacheIsBounded(t *testing.T) {
	var cache glyphCache
	big := rendering{mask: image.NewAlpha(image.Rect(0, 0, 1024, 1024))}
	for char := range rune(100) {
		cache.put(glyphKey{char: char}, big)
		if _, ok := cache.get(glyphKey{}); !ok {
			t.Fatal("a glyph in constant use was dropped")
		}
	}
	if held := (len(cache.young) + len(cache.old)) << 20; held > glyphCacheBytes {
		t.Errorf("the cache holds %d bytes", held)
	}
}

// prerenderedFile holds "A" as a 3 by 2 bitmap: a solid row over a half-covered one.
func prerenderedFile(t testing.TB, version uint8) []byte {
	t.Helper()
	header := prerenderedHeader{Version: version, CharSize: 2, Count: 1, CharsAt: 36, EntriesAt: 38}
	copy(header.Magic[:], prerenderedMagic)
	entry := prerenderedEntry{DataAt: 58, Width: 3, Height: 2, Left: 1, Top: 5, StepX: 7, Advance: 7}
	packed := [][]byte{{64, 0x41, 2, 32, 0x41, 2}, {64, 0x42, 32, 0x42}}[version]
	var file bytes.Buffer
	if err := errors.Join(
		binary.Write(&file, binary.LittleEndian, header), binary.Write(&file, binary.LittleEndian, uint16('A')),
		binary.Write(&file, binary.LittleEndian, entry), binary.Write(&file, binary.LittleEndian, packed),
	); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestPrerendered(t *testing.T) {
	style := Style{Face: gothic, Height: 24}
	for version := range uint8(2) {
		file := prerenderedFile(t, version)
		p, err := ParsePrerendered(file)
		if err != nil {
			t.Fatal(err)
		}
		l := NewLibrary(nil)
		l.MapPrerendered(style, p)
		bitmap, inked := drawn(t, l.Font(style), "AA", plain)
		if inked != image.Rect(1, 16, 11, 18) || bitmap.At(side/2+3, side/2+16)>>24 != 255 || bitmap.At(side/2+3, side/2+17)>>24 != 128 {
			t.Errorf("version %d covers %v", version, inked)
		}
		if got := l.Font(style).Width("AB"); got != 7+12 {
			t.Errorf("a mapped and an unmapped character are %d wide", got)
		}
		l.MapPrerendered(style, nil)
		if got := l.Font(style).Width("A"); got != 12 {
			t.Errorf("after unmapping, A is %d wide", got)
		}
		if _, err := ParsePrerendered(file[:50]); !errors.Is(err, errCutShort) {
			t.Errorf("a cut file: %v", err)
		}
	}
}

func TestAddRefusesBadFiles(t *testing.T) {
	l := NewLibrary(nil)
	if _, err := l.Add([]byte("<html>not found</html>")); !errors.Is(err, errNotAFont) {
		t.Errorf("a web page: %v", err)
	}
	if _, err := l.Add(goregular.TTF[:2000]); !errors.Is(err, errCutShort) {
		t.Errorf("a cut font: %v", err)
	}
}

func FuzzPrerendered(f *testing.F) {
	f.Add(prerenderedFile(f, 0))
	f.Add(prerenderedFile(f, 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := ParsePrerendered(data)
		if err != nil {
			return
		}
		l := NewLibrary(nil)
		l.MapPrerendered(Style{}, p)
		for char := range p.entries {
			drawn(t, l.Font(Style{}), string(char), plain)
			break
		}
	})
}

func FuzzAdd(f *testing.F) {
	f.Add(fonts.PressStart2P_ttf)
	f.Fuzz(func(t *testing.T, data []byte) {
		l := NewLibrary(nil)
		if names, err := l.Add(data); err == nil {
			drawn(t, l.Font(Style{Face: "@" + names[0], Height: 20}), "Aé…", plain)
		}
	})
}

func BenchmarkDrawCached(b *testing.B) {
	f := NewLibrary(nil).Font(Style{Face: gothic, Height: 24})
	painter, canvas := newCanvas(b)
	ink := plain
	ink.Shadow = Shadow{Level: 512, Width: 1}
	for b.Loop() {
		if _, err := f.Draw(painter, canvas, image.Point{}, "漢字とかな", ink); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFirstDraw(b *testing.B) {
	painter, canvas := newCanvas(b)
	for b.Loop() {
		f := NewLibrary(SystemFolders).Font(Style{Face: gothic, Height: 24})
		if _, err := f.Draw(painter, canvas, image.Point{}, "漢", plain); err != nil {
			b.Fatal(err)
		}
	}
}
