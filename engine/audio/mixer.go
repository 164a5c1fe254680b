// Package audio plays a game's sounds: it follows their loops and labels, fades
// them, and mixes them to one stereo stream.
//
// The game's goroutine controls a [Voice]. While a device calls [Mixer.Mix], the
// device's goroutine decodes the voices and so moves them on. While none does,
// nothing is decoded, and the voices move by the game's clock instead.
package audio

import (
	"math"
	"sync"
	"time"
)

// Rate is the number of frames a second that a Mixer produces. Most games' sounds
// have this rate, and so pass through unchanged.
const Rate = 44100

// FullVolume is the loudest volume, and the pan of a sound that is all on the right.
const FullVolume = 100000

// deviceTimeout is how long a device may go without mixing before the clock takes over.
const deviceTimeout = 500 * time.Millisecond

// Frame is a left and a right sample, from -1 to 1.
type Frame [2]float32

// Attention is how much of the player's attention the game has.
type Attention int

// From most to least.
const (
	Focused Attention = iota
	Unfocused
	Minimized
)

// FocusMode says when all sound is muted. The values are those that scripts use.
type FocusMode int

// The focus modes.
const (
	NeverMute FocusMode = iota
	MuteWhenMinimized
	MuteWhenUnfocused
)

// A Mixer is the set of one game's voices. It is safe for concurrent use.
type Mixer struct {
	now    func() time.Duration
	kernel func() []float32

	// mu guards the fields below and those of every voice. It is never held while decoding.
	mu          sync.Mutex
	playing     []*Voice
	volume      int
	focusMode   FocusMode
	attention   Attention
	deviceUntil time.Duration // voices follow the device before this time

	// Only Mix uses these.
	jobs    []mixJob
	scratch []Frame
}

// NewMixer returns a mixer on the given clock, which must be safe for concurrent
// use if Mix is to be called.
func NewMixer(now func() time.Duration) *Mixer {
	return &Mixer{now: now, kernel: sync.OnceValue(newResamplingKernel), volume: FullVolume}
}

// Volume returns the volume that applies to every voice.
func (m *Mixer) Volume() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.volume
}

// SetVolume sets the volume that applies to every voice.
func (m *Mixer) SetVolume(volume int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volume = clampVolume(volume)
}

// FocusMode returns when the mixer is muted.
func (m *Mixer) FocusMode() FocusMode {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.focusMode
}

// SetFocusMode sets when the mixer is muted.
func (m *Mixer) SetFocusMode(mode FocusMode) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.focusMode = mode
}

// SetAttention tells the mixer the state of the game's window.
func (m *Mixer) SetAttention(attention Attention) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.attention = attention
}

func (m *Mixer) muted() bool {
	return m.focusMode == MuteWhenMinimized && m.attention == Minimized ||
		m.focusMode == MuteWhenUnfocused && m.attention != Focused
}

// mixJob is what Mix needs of one voice, taken under the lock.
type mixJob struct {
	renderer  *renderer
	gain      Frame
	frequency int
	stretch   Stretch
}

// Mix fills out with the next frames of all voices together. One goroutine at a
// time may call it.
func (m *Mixer) Mix(out []Frame) {
	clear(out)
	if cap(m.scratch) < len(out) {
		m.scratch = make([]Frame, len(out))
	}
	for _, job := range m.planMix() {
		job.renderer.mixInto(out, m.scratch[:len(out)], job)
	}
	clear(m.jobs)
	for i, frame := range out {
		out[i] = Frame{min(max(frame[0], -1), 1), min(max(frame[1], -1), 1)}
	}
}

func (m *Mixer) planMix() []mixJob {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.now()
	m.jobs = m.jobs[:0]
	for i := len(m.playing) - 1; i >= 0; i-- { // backwards, as a voice that ends leaves the list
		v := m.playing[i]
		if v.catchUp(now); !v.running() {
			continue
		}
		if v.renderer == nil {
			v.renderer = newRenderer(v)
		}
		m.jobs = append(m.jobs, mixJob{v.renderer, v.gain(), v.frequency, v.stretch})
	}
	m.deviceUntil = now + deviceTimeout
	return m.jobs
}

func clampVolume(volume int) int { return min(max(volume, 0), FullVolume) }

// amplitude applies Kirikiri's loudness curve, on which half the volume is 10 dB quieter.
func amplitude(level float64) float32 {
	return float32(math.Pow(level, 0.5*math.Log2(10)))
}
