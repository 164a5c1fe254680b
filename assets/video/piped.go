package video

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/krkr/krkr/layer/pixel"
)

var (
	headerPattern   = regexp.MustCompile(`^YUV4MPEG2 W(\d+) H(\d+) F(\d+):(\d+)`)
	durationPattern = regexp.MustCompile(`(?m)^  Duration: (\d{1,3}):(\d\d):(\d\d\.\d+)`)
	streamPattern   = regexp.MustCompile(`(?m)^ +Stream #0:\d+\S*: (Video|Audio): .*`)
)

// usualRate stands in for a frame rate that a file does not state believably.
const usualRate = 30

// pipedMovie is a video that ffmpeg decodes. A pipe cannot seek, so it always decodes from the start.
type pipedMovie struct {
	program ffmpeg
	info    Info
}

func openFFmpeg(source Source) (Movie, error) {
	program, err := findFFmpeg(source)
	if err != nil {
		return nil, err
	}
	m := &pipedMovie{program: program}
	return m, m.probe()
}

func (m *pipedMovie) probe() error {
	var header string
	messages, err := m.program.run(context.Background(), "-map 0:v:0 -frames:v 1 -pix_fmt gray -f yuv4mpegpipe", func(output io.Reader) error {
		header, _ = bufio.NewReader(output).ReadString('\n')
		_, err := io.Copy(io.Discard, output)
		return cmp.Or(err, io.EOF)
	})
	if err != nil {
		return err
	}
	found := numbers(headerPattern, header)
	if found == nil {
		return errors.New("ffmpeg finds no picture in it")
	}
	if max(found[0], found[1]) > MaxSide {
		return fmt.Errorf("it is %.0fx%.0f, and a side may be at most %d", found[0], found[1], MaxSide)
	}
	m.info = Info{Size: image.Pt(int(found[0]), int(found[1])), Rate: found[2] / found[3]}
	if believable := m.info.Rate >= 0.1 && m.info.Rate <= MaxRate; !believable {
		m.info.Rate = usualRate
	}
	input, _, _ := strings.Cut(messages, "\nStream mapping:")
	for _, stream := range streamPattern.FindAllStringSubmatch(input, -1) {
		if stream[1] == "Audio" {
			m.info.AudioStreams++
		} else if !strings.Contains(stream[0], "(attached pic)") {
			m.info.VideoStreams++
		}
	}
	if t := numbers(durationPattern, input); t != nil {
		m.info.Frames = int(math.Round((t[0]*3600 + t[1]*60 + t[2]) * m.info.Rate))
	}
	if m.info.Frames == 0 {
		return m.countFrames()
	}
	return nil
}

// countFrames is for the containers that do not state their length.
func (m *pipedMovie) countFrames() error {
	_, err := m.program.run(context.Background(), "-map 0:v:0 -c copy -f framecrc", func(output io.Reader) error {
		lines := bufio.NewScanner(output)
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), "0,") {
				m.info.Frames++
			}
		}
		return cmp.Or(lines.Err(), io.EOF)
	})
	return err
}

// numbers returns what a pattern's groups match, or nil.
func numbers(pattern *regexp.Regexp, text string) (values []float64) {
	for i, group := range pattern.FindStringSubmatch(text) {
		if value, _ := strconv.ParseFloat(group, 64); i > 0 {
			values = append(values, value)
		}
	}
	return values
}

func (m *pipedMovie) Info() Info { return m.info }

func (m *pipedMovie) Pictures(ctx context.Context, stream, from int) iter.Seq2[*pixel.Bitmap, error] {
	return fallible(func(emit func(*pixel.Bitmap) bool) error {
		options := fmt.Sprintf("-map 0:v:%d -vf fps=%f:start_time=0,trim=start_frame=%d,setpts=PTS-STARTPTS,scale=%d:%d "+
			"-r %[2]f -pix_fmt rgba -f rawvideo", stream, m.info.Rate, from, m.info.Size.X, m.info.Size.Y)
		_, err := m.program.run(ctx, options, func(output io.Reader) error {
			bitmaps := canvases{size: m.info.Size}
			for {
				bitmap, err := bitmaps.paint(func(dst *pixel.Bitmap) (err error) {
					for y := 0; y < dst.Height() && err == nil; y++ {
						_, err = io.ReadFull(output, pixel.Bytes(dst.Row(y)))
					}
					return err
				})
				if err != nil || !emit(bitmap) {
					return err
				}
			}
		})
		return err
	})
}

func (m *pipedMovie) Sound(ctx context.Context, stream int, from time.Duration) iter.Seq2[Samples, error] {
	return fallible(func(emit func(Samples) bool) error { return m.program.decodeSound(ctx, stream, from, emit) })
}
