package mpeg1

import (
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func zoom() []byte { return must(os.ReadFile("testdata/zoom.mpg")) }

// planes returns the visible samples, as FFmpeg writes them.
func planes(p *image.YCbCr) (samples []byte) {
	size := p.Rect.Size()
	for y := range size.Y {
		samples = append(samples, p.Y[y*p.YStride:][:size.X]...)
	}
	for _, plane := range [][]byte{p.Cb, p.Cr} {
		for y := range (size.Y + 1) / 2 {
			samples = append(samples, plane[y*p.CStride:][:(size.X+1)/2]...)
		}
	}
	return samples
}

func decodeFrom(t *testing.T, data []byte, from int) (f *File, frames [][]byte) {
	t.Helper()
	f, err := Scan(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for picture, err := range f.Pictures(bytes.NewReader(data), from) {
		if err != nil {
			t.Fatal(err)
		}
		frames = append(frames, planes(picture))
	}
	return f, frames
}

// expectSamples allows for the rounding of the inverse DCT, which the standard leaves open.
func expectSamples(t *testing.T, frames [][]byte, want []byte) {
	t.Helper()
	const tolerance = 3
	got := slices.Concat(frames...)
	if len(got) != len(want) {
		t.Fatalf("%d samples, want %d", len(got), len(want))
	}
	for i := range got {
		if difference := int(got[i]) - int(want[i]); max(difference, -difference) > tolerance {
			t.Fatalf("frame %d, sample %d is %d, want %d", i/len(frames[0]), i%len(frames[0]), got[i], want[i])
		}
	}
}

func TestPicturesMatchAnotherDecoder(t *testing.T) {
	f, frames := decodeFrom(t, zoom(), 0)
	if f.Size != image.Pt(56, 40) || f.Rate != 25 || f.Frames != 16 || len(f.Audio) != 1 {
		t.Errorf("%+v", f)
	}
	expectSamples(t, frames, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile("testdata/zoom.yuv.gz"))))))))
}

func TestEncoderSettings(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not on PATH")
	}
	ffmpeg := func(input []byte, options string) []byte {
		command := exec.CommandContext(t.Context(), "ffmpeg", strings.Fields("-v error "+options+" -")...)
		command.Stdin = bytes.NewReader(input)
		return must(command.Output())
	}
	for name, settings := range map[string]string{
		"escaped coefficients": "testsrc2=s=96x64,noise=alls=100 -q:v 1 -qmin 1 -g 3",
		"long skips":           "testsrc=s=800x96 -q:v 31 -bf 3",
		"fast motion":          "testsrc2=s=320x96,scroll=h=0.15 -q:v 8 -bf 1 -dia_size 6",
		"odd sides":            "testsrc=s=35x19 -q:v 4 -bf 2",
		"several slices":       "testsrc2=s=96x128 -q:v 4 -bf 2 -slices 4",
	} {
		t.Run(name, func(t *testing.T) {
			data := ffmpeg(nil, "-f lavfi -i "+settings+" -frames:v 10 -f mpeg1video")
			_, frames := decodeFrom(t, data, 0)
			expectSamples(t, frames, ffmpeg(data, "-f mpegvideo -i - -fps_mode passthrough -f rawvideo"))
		})
	}
}

func TestSeekingIsExact(t *testing.T) {
	_, all := decodeFrom(t, zoom(), 0)
	for from := range len(all) + 1 {
		if _, frames := decodeFrom(t, zoom(), from); !slices.EqualFunc(frames, all[from:], bytes.Equal) {
			t.Errorf("from frame %d: %d frames, and not the same", from, len(frames))
		}
	}
}

func bareZoom() []byte {
	return must(io.ReadAll(must(Scan(bytes.NewReader(zoom()))).Video.Extract(bytes.NewReader(zoom()))))
}

func TestBareVideo(t *testing.T) {
	_, want := decodeFrom(t, zoom(), 0)
	if f, frames := decodeFrom(t, bareZoom(), 0); len(f.Audio) != 0 || !slices.EqualFunc(frames, want, bytes.Equal) {
		t.Errorf("%d frames of %+v", len(frames), f)
	}
}

func TestDamageEndsAtTheNextIntraPicture(t *testing.T) {
	data := bareZoom()
	_, want := decodeFrom(t, data, 0)
	copy(data[bytes.Index(data, []byte(startPrefix+"\x01"))+8:], "\xff\xfe\x12\x34")
	_, frames := decodeFrom(t, data, 0)
	if len(frames) != len(want) || bytes.Equal(frames[0], want[0]) || !slices.EqualFunc(frames[6:], want[6:], bytes.Equal) {
		t.Errorf("%d frames, of which the first should differ and those from the seventh should not", len(frames))
	}
}

func TestOtherFormatsAreRefused(t *testing.T) {
	bare := bareZoom()
	group := bytes.Index(bare, []byte(startPrefix+"\xb8"))
	for name, data := range map[string][]byte{
		"nothing":        nil,
		"text":           []byte("plain text"),
		"no pictures":    bare[:group],
		"MPEG-2 video":   slices.Concat(bare[:group], []byte(startPrefix+"\xb5\x14\x8a"), bare[group:]),
		"MPEG-2 system":  slices.Concat([]byte(startPrefix+"\xba\x44"), zoom()[5:]),
		"inside another": slices.Concat([]byte("RIFF"), bare),
	} {
		if _, err := Scan(bytes.NewReader(data)); !errors.Is(err, ErrFormat) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPaintUsesTheRangeOfVideo(t *testing.T) {
	for given, want := range map[color.YCbCr]color.NRGBA{
		{16, 128, 128}: {0, 0, 0, 255}, {235, 128, 128}: {255, 255, 255, 255}, {126, 128, 128}: {128, 128, 128, 255},
		{81, 90, 240}: {254, 0, 0, 255}, {41, 240, 110}: {0, 0, 255, 255}, {255, 128, 128}: {255, 255, 255, 255},
		{0, 0, 0}: {0, 136, 0, 255}, {255, 255, 255}: {255, 125, 255, 255},
	} {
		picture := image.NewYCbCr(image.Rect(0, 0, 3, 1), image.YCbCrSubsampleRatio420)
		picture.Y, picture.Cb, picture.Cr = []byte{0, given.Y, given.Y}, []byte{given.Cb, given.Cb}, []byte{given.Cr, given.Cr}
		dst := image.NewNRGBA(picture.Rect)
		if Paint(dst, picture); dst.NRGBAAt(1, 0) != want || dst.NRGBAAt(2, 0) != want {
			t.Errorf("%v gives %v, want %v", given, dst.Pix[4:], want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(zoom()[:5000], uint8(0))
	f.Add(bareZoom()[:2500], uint8(3))
	f.Fuzz(func(t *testing.T, data []byte, from uint8) {
		file, err := Scan(bytes.NewReader(data))
		if err != nil || file.Size.X*file.Size.Y > 1<<18 { // large pictures only slow the search
			return
		}
		count, dst := 0, image.NewNRGBA(image.Rectangle{Max: file.Size})
		for picture, err := range file.Pictures(bytes.NewReader(data), int(from)) {
			if err != nil {
				t.Fatal(err)
			}
			if count++; count == 1 {
				Paint(dst, picture)
			}
		}
		if want := max(file.Frames-int(from), 0); count != want {
			t.Errorf("%d pictures, want %d", count, want)
		}
	})
}
