package audio

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/krkr/krkr/assets/sound"
)

// unknownPosition makes a track seek before it next reads.
const unknownPosition = -1

// track reads a sound as stereo at any position. Its own lock lets a voice close
// it while the device is reading.
type track struct {
	format  sound.Format
	weights [][2]float32

	mu       sync.Mutex
	decoder  sound.Decoder // nil once closed
	file     io.Closer
	position int64
	samples  []float32
	failed   bool
}

func newTrack(decoder sound.Decoder, file io.Closer) *track {
	format := decoder.Format()
	return &track{format: format, weights: format.StereoWeights(), decoder: decoder, file: file}
}

func (t *track) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.decoder = nil
	if t.file != nil {
		_ = t.file.Close() // only read from
	}
}

// readAt fills dst from the given frame on. What cannot be decoded is silent, so
// that a damaged sound keeps its timing; only the first such error is returned.
func (t *track) readAt(dst []Frame, position int64) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(dst)
	if t.decoder == nil {
		return nil
	}
	samples, err := t.decode(len(dst), position)
	for i := range len(samples) / len(t.weights) {
		for channel, weight := range t.weights {
			sample := samples[i*len(t.weights)+channel]
			dst[i][0] += sample * weight[0]
			dst[i][1] += sample * weight[1]
		}
	}
	if err == nil || errors.Is(err, io.EOF) || t.failed {
		return nil
	}
	t.failed = true
	return err
}

func (t *track) decode(frames int, position int64) ([]float32, error) {
	needsSeek := position != t.position
	t.position = unknownPosition
	if needsSeek {
		if err := t.decoder.SeekFrame(position); err != nil {
			return nil, err
		}
	}
	count := frames * t.format.Channels
	t.samples = slices.Grow(t.samples[:0], count)
	n, err := sound.ReadFull(t.decoder, t.samples[:count])
	if err == nil {
		t.position = position + int64(frames)
	}
	return t.samples[:n], err
}
