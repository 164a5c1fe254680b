package video

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/gen2brain/mpeg"

	"github.com/krkr/krkr/codec/mpeg1"
	"github.com/krkr/krkr/layer/pixel"
)

// longestSoundOffset is how far apart pictures and sound may start before their time stamps are disbelieved.
const longestSoundOffset = 10 * time.Second

var errNotLayer2 = errors.New("the sound is not MPEG-1 Layer II")

type mpegMovie struct {
	source Source
	file   *mpeg1.File
}

func openMPEG(source Source) (Movie, error) {
	m := &mpegMovie{source: source}
	return m, source.read(context.Background(), func(file io.ReadSeeker) (err error) {
		m.file, err = mpeg1.Scan(file)
		return err
	})
}

func (m *mpegMovie) Info() Info {
	f := m.file
	return Info{Size: f.Size, Rate: f.Rate, Frames: f.Frames, VideoStreams: 1, AudioStreams: len(f.Audio)}
}

func (m *mpegMovie) Pictures(ctx context.Context, _, from int) iter.Seq2[*pixel.Bitmap, error] {
	return fallible(func(emit func(*pixel.Bitmap) bool) error {
		return m.source.read(ctx, func(file io.ReadSeeker) error {
			bitmaps := canvases{size: m.file.Size}
			for picture, err := range m.file.Pictures(file, from) {
				if err != nil {
					return err
				}
				bitmap, err := bitmaps.paint(func(dst *pixel.Bitmap) error {
					mpeg1.Paint(dst.NRGBA(), picture)
					return nil
				})
				if err != nil || !emit(bitmap) {
					return err
				}
			}
			return nil
		})
	})
}

func (m *mpegMovie) Sound(ctx context.Context, stream int, from time.Duration) iter.Seq2[Samples, error] {
	return fallible(func(emit func(Samples) bool) error {
		audio, skip := m.file.Audio[stream], from
		if lead := m.file.Video.Start - audio.Start; lead.Abs() < longestSoundOffset {
			skip += lead
		}
		err := m.source.read(ctx, func(file io.ReadSeeker) error { return decodeLayer2(audio.Extract(file), skip, emit) })
		if !errors.Is(err, errNotLayer2) {
			return err
		}
		program, err := findFFmpeg(m.source)
		if err != nil {
			return fmt.Errorf("%w: %w", errNotLayer2, err)
		}
		return program.decodeSound(ctx, stream, max(skip, from), emit) // it counts from the earlier stream
	})
}

// decodeLayer2 leaves out the start of the sound, or with a negative skip puts silence before it.
func decodeLayer2(stream io.Reader, skip time.Duration, emit func(Samples) bool) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library indexes its tables with values from the file
			err = fmt.Errorf("damaged sound data: %v", cause)
		}
	}()
	buffered := bufio.NewReader(stream)
	if startsWithAnotherLayer(buffered) {
		return errNotLayer2
	}
	buffer, err := mpeg.NewBuffer(buffered)
	if err != nil {
		return err
	}
	buffer.SetLoadCallback(buffer.LoadReaderCallback)
	decoder := mpeg.NewAudio(buffer)
	rate := decoder.Samplerate()
	if rate == 0 {
		return errNotLayer2
	}
	unwanted := 2 * int(skip.Seconds()*float64(rate))
	if unwanted < 0 && !emit(Samples{rate, make([]float32, -unwanted)}) {
		return nil
	}
	for frame := decoder.Decode(); frame != nil; frame = decoder.Decode() {
		data := frame.Interleaved
		if unwanted < len(data) && !emit(Samples{rate, data[max(unwanted, 0):]}) {
			break
		}
		unwanted -= len(data)
	}
	return nil
}

// startsWithAnotherLayer spots the likes of MP3, in whose data the library would find false frames.
func startsWithAnotherLayer(stream *bufio.Reader) bool {
	const sync, versionAndLayer, layer2 = 0xe0, 0x1e, 0x1c
	head, _ := stream.Peek(stream.Size()) // a short stream is judged by what it has
	head = bytes.TrimLeft(head, "\x00")
	return len(head) >= 2 && head[0] == 0xff && head[1]&sync == sync && head[1]&versionAndLayer != layer2
}
