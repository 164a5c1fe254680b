package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decodeAll(t testing.TB, data []byte) (Decoder, []float32) {
	t.Helper()
	d, err := Open(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	samples := make([]float32, int(d.Format().Frames)*d.Format().Channels)
	if n, err := ReadFull(d, samples); n != len(samples) {
		t.Fatalf("read %d of %d samples: %v", n, len(samples), err)
	}
	return d, samples
}

func largestDifference(a, b []float32) (largest float64) {
	for i := range min(len(a), len(b)) {
		largest = max(largest, math.Abs(float64(a[i]-b[i])))
	}
	return largest
}

func TestPlainWAVHoldsItsTones(t *testing.T) {
	d, samples := decodeAll(t, readFile(t, "tones.wav"))
	if f := d.Format(); f.Rate != 8000 || f.Channels != 2 || f.Bits != 16 || f.Milliseconds(f.Frames) != 200 {
		t.Fatalf("format %+v", f)
	}
	for frame := 200; frame < 1400; frame++ {
		for channel, hertz := range []float64{440, 660} {
			want := 0.5 * math.Sin(2*math.Pi*hertz*float64(frame)/8000)
			if got := samples[2*frame+channel]; math.Abs(float64(got)-want) > 0.001 {
				t.Fatalf("frame %d, channel %d is %v, want %v", frame, channel, got, want)
			}
		}
	}
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		file, want string
		bits       int
		tolerance  float64
	}{
		{"8-bit.wav", "tones.wav", 8, 1.0 / 128},
		{"24-bit.wav", "tones.wav", 24, 0},
		{"32-bit.wav", "tones.wav", 32, 0},
		{"float.wav", "tones.wav", 32, 0},
		{"double.wav", "tones.wav", 64, 0},
		{"a-law.wav", "a-law.want.wav", 16, 0},
		{"mu-law.wav", "mu-law.want.wav", 16, 0},
		{"ms-adpcm.wav", "ms-adpcm.want.wav", 16, 0},
		{"ima-adpcm.wav", "ima-adpcm.want.wav", 16, 0},
		{"tones.ogg", "tones.wav", 16, 0.03},
	} {
		t.Run(c.file, func(t *testing.T) {
			d, got := decodeAll(t, readFile(t, c.file))
			_, want := decodeAll(t, readFile(t, c.want))
			if f := d.Format(); f.Bits != c.bits || f.Frames != 1600 {
				t.Errorf("format %+v", f)
			}
			if difference := largestDifference(got, want); difference > c.tolerance {
				t.Errorf("samples differ by %v", difference)
			}
			if n, err := ReadFull(d, make([]float32, 2)); n != 0 || !errors.Is(err, io.EOF) {
				t.Errorf("after the end: %d samples, %v", n, err)
			}
		})
	}
}

func TestTCWF(t *testing.T) {
	d, got := decodeAll(t, readFile(t, "tones.tcw"))
	_, want := decodeAll(t, readFile(t, "tones.wav"))
	// The last block is filled up.
	if f := d.Format(); f.Rate != 8000 || f.Channels != 2 || len(got) < len(want) {
		t.Errorf("format %+v", f)
	}
	if difference := largestDifference(got[400:], want[400:2800]); difference > 0.005 {
		t.Errorf("samples differ by %v", difference)
	}
}

func TestSeekingIsSampleExact(t *testing.T) {
	for _, name := range []string{"tones.wav", "24-bit.wav", "ms-adpcm.wav", "ima-adpcm.wav", "tones.tcw", "tones.ogg", "sweep.ogg", "sweep.mp3"} {
		t.Run(name, func(t *testing.T) {
			d, all := decodeAll(t, readFile(t, name))
			if slices.Max(all) < 0.4 {
				t.Fatal("the sound is silent")
			}
			frames := d.Format().Frames
			for i := range int64(40) {
				frame := i * 7919 * 13 % (frames - 64)
				got := make([]float32, 128)
				if err := d.SeekFrame(frame); err != nil {
					t.Fatal(err)
				}
				if _, err := ReadFull(d, got); err != nil || !slices.Equal(got, all[2*frame:][:128]) {
					t.Fatalf("at frame %d: differs by %v, error %v", frame, largestDifference(got, all[2*frame:]), err)
				}
			}
		})
	}
}

func wrapInWAV(tag uint16, data []byte) []byte {
	wav := binary.LittleEndian.AppendUint16([]byte("RIFF\x00\x00\x00\x00WAVEodd \x01\x00\x00\x00x\x00fmt \x10\x00\x00\x00"), tag)
	wav = append(wav, "\x02\x00\x40\x1f\x00\x00\x00\x00\x00\x00\x04\x00\x10\x00data\xff\xff\xff\xff"...)
	return append(wav, data...)
}

func TestFilesAsProgramsSaveThem(t *testing.T) {
	ogg, mp3, wav := readFile(t, "sweep.ogg"), readFile(t, "sweep.mp3"), readFile(t, "tones.wav")
	for name, c := range map[string]struct{ saved, clean []byte }{
		"Ogg after an ID3 tag":         {append([]byte("ID3\x03\x00\x00\x00\x00\x00\x02ab"), ogg...), ogg},
		"Ogg before an ID3 tag":        {slices.Concat(ogg, []byte("TAG"), make([]byte, 125)), ogg},
		"MP3 inside a WAV":             {wrapInWAV(0x55, mp3), mp3},
		"Ogg inside a WAV":             {wrapInWAV(0x674f, ogg), ogg},
		"WAV with sizes never written": {wrapInWAV(tagPCM, wav[44:]), wav},
	} {
		_, got := decodeAll(t, c.saved)
		if _, want := decodeAll(t, c.clean); !slices.Equal(got, want) {
			t.Errorf("%s: different samples", name)
		}
	}
}

func TestOggCutShortPlaysItsWholePages(t *testing.T) {
	ogg := readFile(t, "sweep.ogg")
	_, want := decodeAll(t, ogg)
	_, got := decodeAll(t, ogg[:bytes.LastIndex(ogg, []byte(oggMagic))+10])
	if len(got) < len(want)/2 || !slices.Equal(got, want[:len(got)]) {
		t.Errorf("got %d samples of %d", len(got), len(want))
	}
}

func TestEmptyOgg(t *testing.T) {
	if d, samples := decodeAll(t, readFile(t, "empty.ogg")); len(samples) != 0 || d.Format().Rate != 8000 {
		t.Errorf("%d samples, format %+v", len(samples), d.Format())
	}
}

func TestRefusals(t *testing.T) {
	hugeCodebook := readFile(t, "tones.ogg")
	copy(hugeCodebook[bytes.Index(hugeCodebook, []byte("BCV"))+3:], "\xff\xff\xff\xff\xff")
	for want, data := range map[string][]byte{
		"not an Ogg Vorbis": []byte("plain text"),
		"0x0031":            wrapInWAV(0x31, make([]byte, 64)),
		"missing":           readFile(t, "tones.wav")[:30],
		"damaged header":    hugeCodebook,
		"Opus":              slices.Concat([]byte(oggMagic), make([]byte, 22), []byte("\x01\x08OpusHead")),
	} {
		if _, err := Open(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// Two beats at 120 a minute, then one at 60; the second note uses running status.
const testSong = "MThd\x00\x00\x00\x06\x00\x00\x00\x01\x00\x60MTrk\x00\x00\x00\x16" +
	"\x00\xc0\x01\x00\x90\x40\x40\x81\x40\x40\x00\x00\xff\x51\x03\x0f\x42\x40\x60\xff\x2f\x00"

func TestMIDILength(t *testing.T) {
	d, err := OpenMIDI(strings.NewReader(testSong))
	if err != nil {
		t.Fatal(err)
	}
	if f := d.Format(); f.Milliseconds(f.Frames) != 2000 {
		t.Errorf("lasts %d ms, want 2000", f.Milliseconds(f.Frames))
	}
}

func FuzzOpen(f *testing.F) {
	for _, name := range []string{"24-bit.wav", "ms-adpcm.wav", "ima-adpcm.wav", "tones.tcw", "tones.ogg", "sweep.mp3"} {
		data := readFile(f, name)
		f.Add(data[:min(len(data), 5000)])
	}
	f.Add([]byte(testSong))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := Open(bytes.NewReader(data))
		if err != nil {
			if d, err = OpenMIDI(bytes.NewReader(data)); err != nil {
				return
			}
		}
		format := d.Format()
		samples := make([]float32, 256*format.Channels)
		_ = d.SeekFrame(format.Frames / 2)
		if n, _ := ReadFull(d, samples); n%format.Channels != 0 || len(format.StereoWeights()) != format.Channels {
			t.Errorf("%d samples of format %+v", n, format)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, name := range []string{"tones.wav", "ms-adpcm.wav", "tones.tcw", "sweep.ogg", "sweep.mp3"} {
		b.Run(name, func(b *testing.B) {
			d, samples := decodeAll(b, readFile(b, name))
			for b.Loop() {
				if err := d.SeekFrame(0); err != nil {
					b.Fatal(err)
				}
				if _, err := ReadFull(d, samples); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000*44100/float64(b.N)/float64(d.Format().Frames), "ms/44100frames")
		})
	}
}
