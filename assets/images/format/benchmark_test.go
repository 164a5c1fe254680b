package format

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/krkr/krkr/layer/pixel"
)

// eachSample runs a benchmark for each picture in the folder that KRKR_BENCH_ART names.
func eachSample(b *testing.B, run func(b *testing.B, data []byte)) {
	folder := os.Getenv("KRKR_BENCH_ART")
	entries, err := os.ReadDir(folder)
	if err != nil {
		b.Skip("set KRKR_BENCH_ART to a folder of pictures")
	}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			b.Fatal(err)
		}
		b.Run(entry.Name(), func(b *testing.B) { run(b, data) })
	}
}

func BenchmarkDecode(b *testing.B) {
	eachSample(b, func(b *testing.B, data []byte) {
		var memory pixel.Recycler
		kind, _ := Sniff(data)
		for b.Loop() {
			picture, err := Decode(kind, data, &memory)
			if err != nil {
				b.Fatal(err)
			}
			picture.Bitmap.Release()
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	eachSample(b, func(b *testing.B, data []byte) {
		picture, err := DecodeAny(data)
		if err != nil {
			b.Fatal(err)
		}
		for _, name := range []string{"tlg5", "tlg6", "png", "bmp"} {
			b.Run(name, func(b *testing.B) {
				encoding, err := ParseEncoding(name)
				if Opaque(picture.Bitmap) {
					encoding.BitsPerPixel = 24
				}
				for b.Loop() && err == nil {
					data, err = encoding.Encode(picture.Bitmap, nil)
				}
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(data)), "bytes")
			})
		}
	})
}
