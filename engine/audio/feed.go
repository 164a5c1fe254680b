package audio

import (
	"sync"

	"github.com/krkr/krkr/assets/sound"
)

// FeedSeconds is how far ahead of its voice's position a Feed may be written.
const FeedSeconds = 8

// A Feed is a sound that is written while it plays, such as a video's. Open it in a
// Voice, whose position is then the clock to show pictures by. Frames that are not
// written in time are silent, so late sound never falls out of step.
type Feed struct {
	format sound.Format

	mu         sync.Mutex
	ring       []float32
	start, end int64 // the samples that ring holds
	next       int64
}

// NewFeed returns an endless feed. The rate and channels must be within the limits of package sound.
func NewFeed(rate, channels int) *Feed {
	return &Feed{
		format: sound.Format{Rate: rate, Channels: channels, Bits: 16, Frames: sound.MaxFrames},
		ring:   make([]float32, FeedSeconds*rate*channels),
	}
}

// WriteAt stores interleaved samples from the given frame on. Writing anywhere but after
// the previous write forgets what came before. It never blocks, and any goroutine may call it.
func (f *Feed) WriteAt(samples []float32, frame int64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if at := max(frame, 0) * int64(f.format.Channels); at != f.end {
		f.start, f.end = at, at
	}
	size := int64(len(f.ring))
	for _, sample := range samples {
		f.ring[f.end%size] = sample
		f.end++
	}
	f.start = max(f.start, f.end-size)
}

// Format implements sound.Decoder.
func (f *Feed) Format() sound.Format { return f.format }

// Read implements sound.Decoder.
func (f *Feed) Read(dst []float32) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	clear(dst)
	for i := range dst {
		if f.next >= f.start && f.next < f.end {
			dst[i] = f.ring[f.next%int64(len(f.ring))]
		}
		f.next++
	}
	return len(dst), nil
}

// SeekFrame implements sound.Decoder.
func (f *Feed) SeekFrame(frame int64) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.next = frame * int64(f.format.Channels)
	return nil
}
