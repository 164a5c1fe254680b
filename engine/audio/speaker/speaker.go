// Package speaker plays a mixer on the computer's sound device, through Oto.
package speaker

import (
	"encoding/binary"
	"math"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/krkr/krkr/engine/audio"
)

const (
	frameBytes = 8
	// Sound is heard after both buffers. The second also covers the time that a seek takes.
	deviceBuffer = 30 * time.Millisecond
	playerFrames = audio.Rate * 60 / 1000
	// mixFrames is the most that is mixed at once, which keeps fades smooth.
	mixFrames = 512
)

// A Speaker plays one mixer at a time. The zero value is silent until Open.
type Speaker struct {
	stream stream
	player *oto.Player // which stops when nothing refers to it
}

// Open starts the default device. In a browser it waits for the player's first click. It returns an
// error if there is no device; a mixer's voices then go on by their clock. Oto allows one call in a process.
func (s *Speaker) Open() error {
	silenceALSA()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:      audio.Rate,
		ChannelCount:    2,
		Format:          oto.FormatFloat32LE,
		BufferSize:      deviceBuffer,
		ApplicationName: "krkr",
	})
	if err != nil {
		return err
	}
	<-ready
	if err := device.Err(); err != nil {
		return err
	}
	s.player = device.NewPlayer(&s.stream)
	s.player.SetBufferSize(playerFrames * frameBytes)
	s.player.Play()
	return nil
}

// Play replaces the mixer that is heard. It is safe on any goroutine.
func (s *Speaker) Play(mixer *audio.Mixer) { s.stream.mixer.Store(mixer) }

// SetAttention tells the mixer that is heard the state of the game's window. It is safe on any goroutine.
func (s *Speaker) SetAttention(attention audio.Attention) {
	if mixer := s.stream.mixer.Load(); mixer != nil {
		mixer.SetAttention(attention)
	}
}

// stream is a mixer's output as bytes.
type stream struct {
	mixer  atomic.Pointer[audio.Mixer]
	frames [mixFrames]audio.Frame
}

func (s *stream) Read(p []byte) (int, error) {
	frames := s.frames[:min(len(p)/frameBytes, mixFrames)]
	if mixer := s.mixer.Load(); mixer != nil {
		mixer.Mix(frames)
	} else {
		clear(frames)
	}
	for i, frame := range frames {
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(frame[0]))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(frame[1]))
	}
	return len(frames) * frameBytes, nil
}
