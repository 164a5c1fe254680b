package sound

import (
	"fmt"
	"io"
	"slices"

	"github.com/hajimehoshi/go-mp3"
)

const (
	mp3FrameBytes = 4 // the library always gives 16-bit stereo
	// mp3RunUp is how many frames before a seek's target decoding starts. An MP3
	// block keeps part of its data in the blocks before it.
	mp3RunUp = 12 * 1152
)

type mp3Decoder struct {
	stream *mp3.Decoder
	format Format
	bytes  []byte
}

func openMP3(file *section) (Decoder, error) {
	stream, err := mp3.NewDecoder(file)
	if err != nil {
		return nil, fmt.Errorf("bad MP3 file: %w", err)
	}
	format := Format{Rate: stream.SampleRate(), Channels: 2, Bits: 16, Frames: stream.Length() / mp3FrameBytes}
	return &mp3Decoder{stream: stream, format: format}, nil
}

func (d *mp3Decoder) Format() Format { return d.format }

func (d *mp3Decoder) Read(dst []float32) (int, error) {
	d.bytes = slices.Grow(d.bytes[:0], 2*len(dst))
	n, err := d.stream.Read(d.bytes[:2*len(dst)])
	return len(appendIntegers(dst[:0], d.bytes[:n], 2)), err
}

func (d *mp3Decoder) SeekFrame(frame int64) error {
	start := max(frame-mp3RunUp, 0)
	if _, err := d.stream.Seek(start*mp3FrameBytes, io.SeekStart); err != nil {
		return err
	}
	_, err := io.CopyN(io.Discard, d.stream, (frame-start)*mp3FrameBytes)
	return err
}
