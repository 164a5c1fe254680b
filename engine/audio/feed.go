package audio

import (
	"context"
	"sync"

	"github.com/krkr/krkr/assets/sound"
)

// A Feed is a stereo sound that is written while it plays, such as a video's. Open it in a
// Voice, whose position is then the clock to show pictures by. Frames that are not written
// in time are silent, so late sound never falls out of step.
type Feed struct {
	format sound.Format
	room   chan struct{} // signalled when the reader moves on

	mu      sync.Mutex
	ring    []float32
	written int64 // these two count samples
	next    int64
}

// NewFeed returns an endless feed that holds a second of sound. The rate must be within the limits of package sound.
func NewFeed(rate int) *Feed {
	return &Feed{
		format: sound.Format{Rate: rate, Channels: 2, Bits: 16, Frames: sound.MaxFrames},
		room:   make(chan struct{}, 1),
		ring:   make([]float32, 2*rate),
	}
}

// Offer adds as many samples as there is room for, and returns the rest. Any goroutine may call it.
func (f *Feed) Offer(samples []float32) (rest []float32) {
	f.mu.Lock()
	defer f.mu.Unlock()
	size := int64(len(f.ring))
	for ; len(samples) > 0 && f.written < f.next+size; samples = samples[1:] {
		f.ring[f.written%size] = samples[0]
		f.written++
	}
	return samples
}

// Write adds all the samples, waiting for room, unless ctx ends first.
func (f *Feed) Write(ctx context.Context, samples []float32) error {
	for samples = f.Offer(samples); len(samples) > 0; samples = f.Offer(samples) {
		select {
		case <-f.room:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Format implements sound.Decoder.
func (f *Feed) Format() sound.Format { return f.format }

// Read implements sound.Decoder.
func (f *Feed) Read(dst []float32) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	clear(dst)
	size := int64(len(f.ring))
	for i := range dst {
		if f.next < f.written && f.next >= f.written-size {
			dst[i] = f.ring[f.next%size]
		}
		f.next++
	}
	select {
	case f.room <- struct{}{}:
	default:
	}
	return len(dst), nil
}

// SeekFrame implements sound.Decoder.
func (f *Feed) SeekFrame(frame int64) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.next = 2 * frame
	return nil
}
