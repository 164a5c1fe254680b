package video

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/krkr/krkr/layer/pixel"
)

const counterFile = "testdata/counter.mpg"

type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

func sourceOf(data []byte) Source {
	return func() (io.ReadSeekCloser, error) { return memoryFile{bytes.NewReader(data)}, nil }
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func open(t testing.TB, data []byte) Movie {
	t.Helper()
	movie, err := Open(sourceOf(data))
	if err != nil {
		t.Fatal(err)
	}
	return movie
}

func needFFmpeg(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not on PATH")
	}
}

// convert returns the counter in another format.
func convert(t testing.TB, options string) []byte {
	t.Helper()
	needFFmpeg(t)
	path := filepath.Join(t.TempDir(), "converted")
	arguments := slices.Concat([]string{"-v", "error", "-i", counterFile}, strings.Fields(options), []string{path})
	if output, err := exec.CommandContext(t.Context(), "ffmpeg", arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return readFile(t, path)
}

// numbersFrom returns the number that each of the counter's pictures shows.
func numbersFrom(t *testing.T, movie Movie, from int) (shown []int) {
	t.Helper()
	for picture, err := range movie.Pictures(t.Context(), 0, from) {
		if err != nil {
			t.Fatal(err)
		}
		row := pixel.Bytes(picture.Row(24))
		if red := row[4*56:][:4]; red[0] < 240 || red[1] > 15 || red[2] > 15 || red[3] != 255 {
			t.Fatalf("the red half is %v", red)
		}
		shown = append(shown, int(math.Round((float64(row[4*8+1])*219/255-4)/4)))
		picture.Release()
	}
	return shown
}

// rightToneStart returns how far into the sound from a time on the right side is first loud.
func rightToneStart(t *testing.T, movie Movie, from time.Duration) time.Duration {
	t.Helper()
	frames := 0
	for samples, err := range movie.Sound(t.Context(), 0, from) {
		if err != nil {
			t.Fatal(err)
		}
		for i := 1; i < len(samples.Data); i, frames = i+2, frames+1 {
			if samples.Data[i] > 0.3 {
				return time.Duration(frames) * time.Second / time.Duration(samples.Rate)
			}
		}
	}
	t.Fatal("the right side is silent")
	return 0
}

func expectCounter(t *testing.T, movie Movie) {
	t.Helper()
	info := movie.Info()
	// A container's length is that of its longest stream.
	if info.Size != image.Pt(64, 48) || info.Rate != 25 || info.Frames < 50 || info.Frames > 53 || info.AudioStreams != 1 || info.VideoStreams != 1 {
		t.Errorf("%+v", info)
	}
	// Some encoders start the pictures late, to match the delay of their sound.
	all := numbersFrom(t, movie, 0)
	late := slices.Index(all, 1) - 1
	if late < 0 || late > 2 || len(all) != 50+late {
		t.Fatalf("pictures %v", all)
	}
	for i, number := range all[late:] {
		if number != i {
			t.Fatalf("pictures %v", all)
		}
	}
	if got := numbersFrom(t, movie, 17); !slices.Equal(got, all[17:]) {
		t.Errorf("pictures from 17: %v", got)
	}
	for _, from := range []time.Duration{0, 600 * time.Millisecond} {
		if got, want := from+rightToneStart(t, movie, from), info.TimeOf(25+late); (got - want).Abs() > info.TimeOf(1) {
			t.Errorf("from %v, the sound changes sides at %v, and picture 25 comes at %v", from, got, want)
		}
	}
}

func TestMPEG1NeedsNoProgram(t *testing.T) {
	t.Setenv("PATH", "")
	expectCounter(t, open(t, readFile(t, counterFile)))
	if _, err := Open(sourceOf([]byte("another format"))); !errors.Is(err, ErrNoFFmpeg) {
		t.Errorf("got %v", err)
	}
}

func TestOtherFormats(t *testing.T) {
	for name, options := range map[string]string{
		"WMV":                     "-c:v wmv2 -q:v 1 -c:a wmav2 -f asf",
		"H.264 with index first":  "-c:v libx264 -crf 5 -c:a aac -movflags faststart -f mp4",
		"H.264 with index last":   "-c:v libx264 -crf 5 -c:a aac -f mp4",
		"WebM":                    "-c:v libvpx -crf 4 -qmax 4 -c:a libvorbis -f webm",
		"WebM of unstated length": "-c:v libvpx -crf 4 -qmax 4 -c:a libopus -live 1 -f webm",
		"MPEG-2":                  "-c:v mpeg2video -q:v 1 -c:a mp2 -f vob",
		"MPEG-1 with MP3 sound":   "-c:v mpeg1video -q:v 1 -c:a libmp3lame -f mpeg",
		"AVI":                     "-c:v mpeg4 -q:v 1 -c:a pcm_s16le -f avi",
		// Too large for ffmpeg to go back to in its own buffer.
		"long QuickTime with index last": "-c:v libx264 -crf 5 -c:a pcm_f64le -ar 96000 -f mov",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expectCounter(t, open(t, convert(t, options)))
		})
	}
}

func TestPlaylistsAreRefused(t *testing.T) {
	needFFmpeg(t)
	path, err := filepath.Abs(counterFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, list := range []string{
		"ffconcat version 1.0\nfile '" + path + "'\n",
		"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nfile:" + path + "\n#EXT-X-ENDLIST\n",
	} {
		if _, err := Open(sourceOf([]byte(list))); err == nil || !strings.Contains(err.Error(), "ffmpeg") {
			t.Errorf("%q: got %v", list, err)
		}
	}
}

func TestStalledProgramIsGivenUp(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	path := filepath.Join(t.TempDir(), "ffmpeg")
	if err := os.WriteFile(path, []byte("#!/bin/sh\nexec sleep 600\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	movie := pipedMovie{program: ffmpeg{path, sourceOf(make([]byte, 1<<20)), 20 * time.Millisecond}}
	if err := movie.probe(); !errors.Is(err, errStalled) {
		t.Errorf("got %v", err)
	}
}

func TestDecodingEndsWithItsContext(t *testing.T) {
	movie := open(t, convert(t, "-vf scale=640:480 -c:v wmv2 -f asf"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	count := 0
	for range movie.Pictures(ctx, 0, 0) {
		cancel()
		count++
	}
	if count > 3 {
		t.Errorf("%d pictures came", count)
	}
}

const lateIndex = "\x00\x00\x00\x08ftyp" + "\x00\x00\x00\x0cmdatDATA" +
	"\x00\x00\x00\x34moov" + "\x00\x00\x00\x14stco\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x10" +
	"\x00\x00\x00\x18co64\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\x12"

func moveIndex(t *testing.T, data []byte) []byte {
	t.Helper()
	reader, err := indexFirst(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	moved, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return moved
}

func TestMovedIndexPointsAtTheData(t *testing.T) {
	moved := moveIndex(t, []byte(lateIndex))
	if short, long := moved[35], moved[59]; string(moved[12:16]) != "moov" || string(moved[short:]) != "DATA" || string(moved[long:]) != "TA" {
		t.Errorf("%q", moved)
	}
}

func FuzzIndexFirst(f *testing.F) {
	f.Add([]byte(lateIndex))
	f.Fuzz(func(t *testing.T, data []byte) {
		if moved := moveIndex(t, data); len(moved) > len(data) {
			t.Errorf("%d bytes became %d", len(data), len(moved))
		}
	})
}

func FuzzMPEGSound(f *testing.F) {
	f.Add(readFile(f, counterFile)[:4096])
	f.Setenv("PATH", "")
	f.Fuzz(func(t *testing.T, data []byte) {
		movie, err := Open(sourceOf(data))
		if err != nil || movie.Info().AudioStreams == 0 {
			return
		}
		for samples, err := range movie.Sound(t.Context(), 0, 0) {
			if err == nil && (samples.Rate < 16000 || samples.Rate > 48000 || len(samples.Data)%2 != 0) {
				t.Fatalf("%d samples at %d Hz", len(samples.Data), samples.Rate)
			}
		}
	})
}

func BenchmarkPictures(b *testing.B) {
	const source = "-f lavfi -i testsrc2=s=1280x720:r=30:d=3 -map 1:v -b:v 6M -g 15 "
	for name, options := range map[string]string{"MPEG-1": "-c:v mpeg1video -bf 2 -f mpeg", "WMV": "-c:v wmv2 -f asf", "H.264": "-preset veryfast -f mp4"} {
		b.Run(name, func(b *testing.B) {
			movie, frames := open(b, convert(b, source+options)), 0
			for b.Loop() {
				for picture, err := range movie.Pictures(b.Context(), 0, 0) {
					if err != nil {
						b.Fatal(err)
					}
					picture.Release()
					frames++
				}
			}
			b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}
