package format

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/krkr/krkr/layer/pixel"
)

// samples returns the conformance cases' pictures whose names match a pattern.
func samples(t testing.TB, pattern string) map[string][]byte {
	paths, err := filepath.Glob(filepath.Join("../../../testdata/conformance/media", pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples of %s: %v", pattern, err)
	}
	files := map[string][]byte{}
	for _, path := range paths {
		if files[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func samePixels(a, b *pixel.Bitmap) bool {
	for y := range a.Height() {
		if a.Bounds() != b.Bounds() || !slices.Equal(a.Row(y), b.Row(y)) {
			return false
		}
	}
	return true
}

// checkAgainstStandard compares a PNG's pixels with those that image/png finds.
func checkAgainstStandard(t rapid.TB, data []byte, got *pixel.Bitmap) {
	want, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for i := range got.Width() * got.Height() {
		x, y := i%got.Width(), i/got.Width()
		c := color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA)
		if deep, ok := want.At(x, y).(color.NRGBA64); ok {
			c = color.NRGBA{R: uint8(deep.R >> 8), G: uint8(deep.G >> 8), B: uint8(deep.B >> 8), A: uint8(deep.A >> 8)}
		}
		if p := pixel.RGBA(c.R, c.G, c.B, c.A); got.At(x, y) != p {
			t.Fatalf("(%d, %d) is %08x, and %08x to image/png", x, y, got.At(x, y), p)
		}
	}
}

func TestEveryKindOfPNG(t *testing.T) {
	for name, data := range samples(t, "f-png-*.png") {
		t.Run(name, func(t *testing.T) {
			picture, err := DecodeAny(data)
			if err != nil {
				t.Fatal(err)
			}
			checkAgainstStandard(t, data, picture.Bitmap)
		})
	}
}

func TestLosslessRoundTrip(t *testing.T) {
	var memory pixel.Recycler // dirty memory shows a pixel that a decoder leaves out
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		source, err := pixel.New(1+random.IntN(4<<random.IntN(8)), 1+random.IntN(4<<random.IntN(9)))
		if err != nil {
			t.Fatal(err)
		}
		encoding, err := ParseEncoding(rapid.SampledFrom([]string{"png", "png24", "bmp", "bmp24", "tlg5", "tlg624"}).Draw(t, "encoding"))
		if err != nil {
			t.Fatal(err)
		}
		noise, slope := random.Uint32()&random.Uint32(), random.Uint32()&0x03030303
		for y := range source.Height() {
			for x := range source.Row(y) {
				if source.Row(y)[x] = uint32(x+y)*slope ^ random.Uint32()&noise; encoding.BitsPerPixel == 24 {
					source.Row(y)[x] |= pixel.AlphaMask
				}
			}
		}
		tags := Tags{"offs_x": "-3", "offs_y": "7", "offs_unit": "pixel", "note": rapid.String().Draw(t, "note")}
		data, err := encoding.Encode(source, tags)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Decode(encoding.Kind, data, &memory)
		if err != nil || !samePixels(got.Bitmap, source) || encoding.KeepsTags() && !maps.Equal(got.Tags, tags) {
			t.Fatalf("the picture changed; error: %v", err)
		}
		if encoding.Kind == PNG {
			checkAgainstStandard(t, data, source)
		}
		got.Bitmap.Release()
	})
}

func TestCutFiles(t *testing.T) {
	for _, pattern := range []string{"f-png-rgba8.png", "f-bmp-8.bmp", "f-bmp-32.bmp"} {
		data := samples(t, pattern)[pattern]
		for size := len(pngSignature); size < len(data); size++ {
			if _, err := DecodeAny(data[:size]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%s cut to %d bytes: %v", pattern, size, err)
			}
		}
	}
}

func pngOf(header, pixels []byte) []byte {
	return appendChunk(appendChunk(appendChunk([]byte(pngSignature), "IHDR", header), "IDAT", pixels), "IEND", nil)
}

func smallGIF(t testing.TB) []byte {
	var file bytes.Buffer
	if err := gif.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 2)), nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// claiming returns a small file of each kind whose header gives a square of some side.
func claiming(t *testing.T, side uint16) map[Kind][]byte {
	square := uint64(side)<<32 | uint64(side)
	files := map[Kind][]byte{
		PNG:  pngOf(append(binary.BigEndian.AppendUint64(nil, square), 8, pngRGBA, 0, 0, 0), []byte("\x78\x9c\x03\x00")),
		BMP:  samples(t, "f-bmp-32.bmp")["f-bmp-32.bmp"],
		TLG:  samples(t, "f-tlg6-32-8x8.tlg")["f-tlg6-32-8x8.tlg"],
		JPEG: samples(t, "f-jpeg-420.jpg")["f-jpeg-420.jpg"],
		GIF:  smallGIF(t),
		WebP: binary.LittleEndian.AppendUint64([]byte("RIFF\x16\x00\x00\x00WEBPVP8L\x09\x00\x00\x00\x2f"), uint64(side-1)<<14|uint64(side-1)),
	}
	binary.LittleEndian.PutUint64(files[BMP][18:], square)
	binary.LittleEndian.PutUint64(files[TLG][15:], square)
	binary.BigEndian.PutUint32(files[JPEG][bytes.Index(files[JPEG], []byte("\xff\xc0"))+5:], uint32(side)*0x10001)
	binary.LittleEndian.PutUint32(files[GIF][6:], uint32(side)*0x10001)
	return files
}

func TestLyingSizesAllocateLittle(t *testing.T) {
	for _, side := range []uint16{11000, 16000} {
		for kind, data := range claiming(t, side) {
			if int(side)*int(side) <= pixel.MaxPixels && (kind == GIF || kind == WebP) {
				continue // these can hold so large a picture in a few bytes
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := DecodeAny(data)
			runtime.ReadMemStats(&after)
			if spent := after.TotalAlloc - before.TotalAlloc; err == nil || spent > 1<<20 {
				t.Errorf("%s of side %d: got %v after allocating %d bytes", kind, side, err, spent)
			}
		}
	}
}

func decodeIfSmall(t *testing.T, data []byte) {
	header, err := ReadAnyHeader(data)
	if err != nil || int64(header.Width)*int64(header.Height) > 1<<16 {
		return
	}
	if picture, err := DecodeAny(data); err == nil && picture.Bitmap.Bounds() != image.Rect(0, 0, header.Width, header.Height) {
		t.Fatalf("the bitmap is %v, but the header says %+v", picture.Bitmap.Bounds(), header)
	}
}

func FuzzDecode(f *testing.F) {
	for _, pattern := range []string{"f-bmp-*.bmp", "f-png-o*.png", "f-tags-*.tlg", "f-jpeg-4*.jpg"} {
		for _, data := range samples(f, pattern) {
			f.Add(data)
		}
	}
	f.Add(smallGIF(f))
	f.Add([]byte("RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"))
	f.Fuzz(decodeIfSmall)
}

// FuzzPNG builds the file itself, since a fuzzer seldom gets past checksums and deflate.
func FuzzPNG(f *testing.F) {
	for colorType := range uint8(7) {
		f.Add(uint8(3), uint8(2), uint8(8), colorType, colorType%2 == 0, "tRNS", []byte{0, 1}, bytes.Repeat([]byte{4, 1, 3, 2}, 40))
	}
	f.Fuzz(func(t *testing.T, width, height, depth, colorType uint8, interlaced bool, name string, body, rows []byte) {
		header := []byte{0, 0, 0, width, 0, 0, 0, height, depth, colorType, 0, 0, 0}
		if interlaced {
			header[12] = 1
		}
		data := appendChunk(appendChunk([]byte(pngSignature), "IHDR", header), "PLTE", body)
		stored := binary.LittleEndian.AppendUint32([]byte{0x78, 1, 1}, uint32(uint16(len(rows)))|uint32(^uint16(len(rows)))<<16)
		data = appendChunk(appendChunk(data, name, body), "IDAT", append(stored, rows...))
		decodeIfSmall(t, appendChunk(data, "IEND", nil))
	})
}
