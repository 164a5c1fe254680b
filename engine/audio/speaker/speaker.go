// Package speaker plays a mixer on the computer's sound device, through Oto.
package speaker

import (
	"context"
	"encoding/binary"
	"math"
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

// Play sends the mixer's output to the default device until ctx is done. It returns an
// error if there is no device; the mixer's voices then go on by their clock. Oto
// allows one call in a process.
func Play(ctx context.Context, mixer *audio.Mixer) error {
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
	select {
	case <-ready: // in a browser, not before the player's first click
	case <-ctx.Done():
		return nil
	}
	if err := device.Err(); err != nil {
		return err
	}
	player := device.NewPlayer(&stream{mixer: mixer})
	player.SetBufferSize(playerFrames * frameBytes)
	player.Play()
	<-ctx.Done()
	player.Pause()
	return nil
}

// stream is a mixer's output as bytes.
type stream struct {
	mixer  *audio.Mixer
	frames [mixFrames]audio.Frame
}

func (s *stream) Read(p []byte) (int, error) {
	frames := s.frames[:min(len(p)/frameBytes, mixFrames)]
	s.mixer.Mix(frames)
	for i, frame := range frames {
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(frame[0]))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(frame[1]))
	}
	return len(frames) * frameBytes, nil
}
