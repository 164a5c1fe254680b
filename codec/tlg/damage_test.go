package tlg

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func sample(t rapid.TB, o Options) []byte {
	return encoded(t, fastestKernels(), paint(rand.New(rand.NewPCG(3, 4)), 45, 70), o)
}

func TestCutFiles(t *testing.T) {
	for _, o := range []Options{{Version: TLG5}, {Version: TLG6}} {
		data := sample(t, o)
		for size := len(magic5); size < len(data); size++ {
			if _, err := Parse(data[:size]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("TLG%d cut to %d bytes: %v", o.Version, size, err)
			}
		}
	}
}

func TestLyingHeaders(t *testing.T) {
	const size5, size6 = len(magic5) + 1, len(magic6) + 4
	for _, c := range []struct {
		version Version
		at      int
		lies    []uint32
		want    string
	}{
		{TLG5, size5, []uint32{0}, "a size of 0x70"},
		{TLG5, size5, []uint32{1 << 31}, "a size of -2147483648x70"},
		{TLG5, size5, []uint32{60000, 60000}, "over the limit"},
		{TLG5, size5, []uint32{60000}, "too little pixel data"},
		{TLG5, size5, []uint32{16000, 16000}, "cut short"},
		{TLG5, size5, []uint32{45, 70, 0}, "a band height of 0"},
		{TLG6, size6, []uint32{1 << 16}, "over the limit"},
		{TLG6, size6, []uint32{60000}, "the filter table does not fit"},
		{TLG6, size6, []uint32{16000, 16000}, "cut short"},
		{TLG6, size6, []uint32{46}, "do not match the size"},
		{TLG6, size6 + 12, []uint32{1 << 30}, "cut short in the filter table"},
		{TLG6, len(magic6), []uint32{2}, "a channel count of 2"},
	} {
		data := sample(t, Options{Version: c.version})
		for i, lie := range c.lies {
			binary.LittleEndian.PutUint32(data[c.at+4*i:], lie)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(bytes.NewReader(data))
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c.want) || spent > 1<<20 {
			t.Errorf("TLG%d with %v: got %v after allocating %d bytes, want %q", c.version, c.lies, err, spent, c.want)
		}
	}
}

// FuzzDecode checks that the vector and the portable kernels agree on any file, and stay within the picture.
func FuzzDecode(f *testing.F) {
	for _, o := range []Options{{TLG5, RGB, nil}, {TLG5, RGBA, map[string]string{"a": "b"}}, {TLG6, Gray, nil}, {TLG6, RGB, nil}, {TLG6, RGBA, nil}} {
		for seed := range uint64(4) {
			f.Add(encoded(f, fastestKernels(), paint(rand.New(rand.NewPCG(seed, 0)), 3+9*int(seed), 5+22*int(seed)), o))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(data)
		if err != nil || file.Width*file.Height > 1<<18 {
			return
		}
		fast, errFast := decodeInside(t, fastestKernels(), file)
		plain, errPlain := decodeInside(t, portableKernels(), file)
		if (errFast == nil) != (errPlain == nil) || errFast == nil && !bytes.Equal(fast.Pix, plain.Pix) {
			t.Fatalf("the kernels disagree: %v and %v", errFast, errPlain)
		}
	})
}

// FuzzRoundTrip takes its input for the pixels of a picture.
func FuzzRoundTrip(f *testing.F) {
	f.Add(uint8(9), paint(rand.New(rand.NewPCG(5, 6)), 10, 12).Pix)
	f.Fuzz(func(t *testing.T, lastColumn uint8, pix []byte) {
		width := int(lastColumn) + 1
		m := &image.NRGBA{Pix: pix, Stride: 4 * width, Rect: image.Rect(0, 0, width, len(pix)/4/width)}
		if m.Rect.Empty() || m.Rect.Dy() > MaxSide {
			return
		}
		for _, version := range []Version{TLG5, TLG6} {
			got, err := Decode(bytes.NewReader(encoded(t, fastestKernels(), m, Options{Version: version, Channels: RGBA})))
			if err != nil || !slices.Equal(got.(*image.NRGBA).Pix, pix[:m.Stride*m.Rect.Dy()]) {
				t.Fatalf("TLG%d: the pixels differ; error: %v", version, err)
			}
		}
	})
}
