package jpeg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	stdjpeg "image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func samples(t testing.TB) map[string][]byte {
	paths, err := filepath.Glob("../../testdata/conformance/media/f-jpeg-*.jpg")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	files := map[string][]byte{}
	for _, path := range paths {
		if files[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// decode also checks that both sets of kernels agree.
func decode(t rapid.TB, f *File) (*image.NRGBA, error) {
	bounds := image.Rect(0, 0, f.Width, f.Height)
	fast, plain := image.NewNRGBA(bounds), image.NewNRGBA(bounds)
	err := f.decodeWith(fastestKernels(), fast)
	if other := f.decodeWith(portableKernels(), plain); !errors.Is(other, err) || !bytes.Equal(fast.Pix, plain.Pix) {
		t.Fatalf("the kernels disagree; errors: %v and %v", err, other)
	}
	return fast, err
}

func TestAgreesWithTheStandardDecoder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := image.NewRGBA(image.Rect(0, 0, rapid.IntRange(1, 150).Draw(t, "width"), rapid.IntRange(1, 70).Draw(t, "height")))
		grain := rapid.IntRange(0, 99).Draw(t, "grain")
		for i := range len(source.Pix) / 4 {
			// Chroma is flat, since the two decoders enlarge it differently.
			level := uint8(40 + i*i*grain%170)
			copy(source.Pix[4*i:], []byte{level + 30, level, level - 25, 0xff})
		}
		var file bytes.Buffer
		if err := stdjpeg.Encode(&file, source, &stdjpeg.Options{Quality: rapid.IntRange(20, 100).Draw(t, "quality")}); err != nil {
			t.Fatal(err)
		}
		f, err := Parse(file.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		got, err := decode(t, f)
		want, errWant := stdjpeg.Decode(&file)
		if err != nil || errWant != nil {
			t.Fatal(err, errWant)
		}
		for i := range len(source.Pix) / 4 {
			x, y := i%f.Width, i/f.Width
			p, q := got.NRGBAAt(x, y), color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA)
			apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
			if max(apart(p.R, q.R), apart(p.G, q.G), apart(p.B, q.B), apart(p.A, q.A)) > 3 {
				t.Fatalf("(%d, %d) is %v, want %v", x, y, p, q)
			}
		}
	})
}

func TestCutFilesSaySo(t *testing.T) {
	for name, data := range samples(t) {
		const endMarker = 2
		for size := 2; size < len(data)-endMarker-1; size++ {
			f, err := Parse(data[:size])
			if err == nil {
				_, err = decode(t, f)
			}
			if err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%s cut to %d bytes: %v", name, size, err)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	data := samples(t)["f-jpeg-progressive.jpg"]
	lie := slices.Clone(data)
	binary.BigEndian.PutUint32(lie[bytes.Index(lie, []byte{0xff, markerProgressive})+5:], 60000<<16|60000)
	if _, err := Parse(lie); err == nil || !strings.Contains(err.Error(), "too little data") {
		t.Errorf("a huge size: %v", err)
	}
	lastScan := data[bytes.LastIndex(data, []byte{0xff, markerScan}) : len(data)-2]
	f, err := Parse(slices.Concat(data[:len(data)-2], bytes.Repeat(lastScan, maxScans)))
	if err == nil {
		_, err = decode(t, f)
	}
	if err == nil || !strings.Contains(err.Error(), "more than 100 scans") {
		t.Errorf("endless scans: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Parse(data); err == nil && file.Width*file.Height <= 1<<16 {
			_, _ = decode(t, file) // any answer will do, if both give it
		}
	})
}
