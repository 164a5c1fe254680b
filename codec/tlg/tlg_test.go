package tlg

import (
	"bytes"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"
)

// paint fills a picture with patches that each suit another part of the codecs.
func paint(random *rand.Rand, width, height int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for patch := range 1 + random.IntN(6) {
		area := m.Rect
		if patch > 0 {
			area = image.Rect(random.IntN(width+1), random.IntN(height+1), random.IntN(width+1), random.IntN(height+1))
		}
		base, slope, period := random.Uint32(), random.IntN(3), 1+random.IntN(40)
		noise := [...]uint32{0, 0, 0x01010101, 0x00070707, 0xff, 0xffffffff}[random.IntN(6)]
		rarity := 1 << random.IntN(3) * (1 + 50*random.IntN(2))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				p := base + uint32(slope*(x%period+y))*0x010203
				if random.IntN(rarity) == 0 {
					p ^= random.Uint32() & noise
				}
				setPixel(row(m, y), x, p)
			}
		}
	}
	return m
}

func encoded(t rapid.TB, k kernels, m image.Image, o Options) []byte {
	var out bytes.Buffer
	if err := encodeWith(k, &out, m, &o); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// decodeInside decodes into part of a larger picture, and checks that the rest is untouched.
func decodeInside(t rapid.TB, k kernels, f *File) (*image.NRGBA, error) {
	const frame, untouched = 2, 0xa5
	whole := image.NewNRGBA(image.Rect(-frame, -frame, f.Width+frame, f.Height+frame))
	copy(whole.Pix, bytes.Repeat([]byte{untouched}, len(whole.Pix)))
	inner := whole.SubImage(whole.Rect.Inset(frame)).(*image.NRGBA)
	err := f.decodeWith(k, inner)
	result := image.NewNRGBA(inner.Rect)
	for y := range f.Height {
		copy(row(result, y), row(inner, y))
		copy(row(inner, y), bytes.Repeat([]byte{untouched}, 4*f.Width))
	}
	if bytes.Count(whole.Pix, []byte{untouched}) != len(whole.Pix) {
		t.Fatal("the decoder wrote outside its picture")
	}
	return result, err
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		m := paint(random, 1+random.IntN(4<<random.IntN(8)), 1+random.IntN(4<<random.IntN(7)))
		o := rapid.SampledFrom([]Options{{TLG5, RGB, nil}, {TLG5, RGBA, nil}, {TLG6, Gray, nil}, {TLG6, RGB, nil}, {TLG6, RGBA, nil}}).Draw(t, "options")
		o.Tags = rapid.MapOfN(rapid.String(), rapid.String(), 0, 3).Draw(t, "tags")
		for i := 0; i < len(m.Pix) && o.Channels != RGBA; i += 4 {
			if m.Pix[i+3] = 0xff; o.Channels == Gray {
				m.Pix[i+1], m.Pix[i+2] = m.Pix[i], m.Pix[i]
			}
		}
		data := encoded(t, fastestKernels(), m, o)
		if !bytes.Equal(data, encoded(t, portableKernels(), m, o)) {
			t.Fatal("the portable encoder makes another file")
		}
		f, err := Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		if want := (Header{o.Version, o.Channels, m.Rect.Dx(), m.Rect.Dy()}); f.Header != want || !maps.Equal(f.Tags, o.Tags) {
			t.Fatalf("read %v %q, want %v %q", f.Header, f.Tags, want, o.Tags)
		}
		for _, k := range []kernels{fastestKernels(), portableKernels()} {
			if got, err := decodeInside(t, k, f); err != nil || !bytes.Equal(got.Pix, m.Pix) {
				t.Fatalf("the pixels differ, with batches of %d; error: %v", k.batch, err)
			}
		}
	})
}

func TestExtremeSizes(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {MaxSide, 9}, {1, MaxSide}} {
		for _, m := range []*image.NRGBA{image.NewNRGBA(image.Rectangle{Max: size}), paint(rand.New(rand.NewPCG(1, 2)), size.X, size.Y)} {
			for _, version := range []Version{TLG5, TLG6} {
				got, err := Decode(bytes.NewReader(encoded(t, fastestKernels(), m, Options{Version: version, Channels: RGBA})))
				if err != nil || !bytes.Equal(got.(*image.NRGBA).Pix, m.Pix) {
					t.Errorf("TLG%d at %v: the pixels differ; error: %v", version, size, err)
				}
			}
		}
	}
}

func TestOtherKindsOfImage(t *testing.T) {
	bounds, faint := image.Rect(-3, 5, 4, 9), color.NRGBA{R: 200, G: 100, B: 50, A: 1}
	deep := image.NewNRGBA64(bounds)
	deep.SetNRGBA64(-3, 5, color.NRGBA64{R: 200 << 8, G: 100 << 8, B: 50 << 8, A: 1 << 8})
	gray := image.NewGray(bounds)
	gray.SetGray(-3, 5, color.Gray{Y: 77})
	for _, c := range []struct {
		source   image.Image
		channels Channels
		want     color.Color
	}{
		{deep, 0, faint},
		{image.NewPaletted(bounds, color.Palette{faint}), 0, faint},
		{gray, 0, color.RGBA{R: 77, G: 77, B: 77, A: 255}},
		{gray, Gray, color.Gray{Y: 77}},
	} {
		data := encoded(t, fastestKernels(), c.source, Options{Channels: c.channels, Tags: map[string]string{"a": "b"}})
		got, name, err := image.Decode(bytes.NewReader(data))
		if err != nil || name != "tlg" || got.At(0, 0) != c.want {
			t.Fatalf("%T came back as %s %v, want %v; error: %v", c.source, name, got, c.want, err)
		}
		config, err := DecodeConfig(bytes.NewReader(data))
		if want := (image.Config{ColorModel: got.ColorModel(), Width: 7, Height: 4}); err != nil || config != want {
			t.Errorf("%T has the configuration %v; error: %v", c.source, config, err)
		}
	}
}

// The samples were written by Kirikiri Z.
func TestNoLargerThanTheOriginal(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/conformance/media/f-tlg?-*x*.tlg")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		f, err := Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		m, err := decodeInside(t, fastestKernels(), f)
		if size := len(encoded(t, fastestKernels(), m, Options{f.Version, f.Channels, f.Tags})); err != nil || size > len(data) {
			t.Errorf("%s: %d bytes against %d; error: %v", path, size, len(data), err)
		}
	}
}
