// Package sound decodes a game's sound files as streams: Ogg Vorbis, WAV, MP3
// and TCWF. It also reads the loop information (.sli) that goes with them.
package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"
)

// Limits on what a file may declare.
const (
	MaxChannels = 32
	MaxRate     = 768000
	MaxFrames   = 1 << 40
)

// ErrUnknownFormat is returned for data that is in none of the supported formats.
var ErrUnknownFormat = errors.New("not an Ogg Vorbis, WAV, MP3 or TCWF sound")

// Format describes a sound. A frame is one sample for every channel.
type Format struct {
	Rate     int // frames a second
	Channels int
	Bits     int // bits a sample; 16 for compressed sounds
	Frames   int64
	// Speakers places each channel. Nil means the usual WAV order.
	Speakers []Speaker
}

// Milliseconds returns how long the given number of frames lasts.
func (f Format) Milliseconds(frames int64) int64 {
	if f.Rate == 0 {
		return 0
	}
	return frames * int64(time.Second/time.Millisecond) / int64(f.Rate)
}

func (f Format) validate() error {
	switch {
	case f.Channels < 1 || f.Channels > MaxChannels:
		return fmt.Errorf("%d channels: a sound has 1 to %d", f.Channels, MaxChannels)
	case f.Rate < 1 || f.Rate > MaxRate:
		return fmt.Errorf("sample rate %d is outside 1 to %d", f.Rate, MaxRate)
	case f.Frames < 0 || f.Frames > MaxFrames:
		return fmt.Errorf("impossible length of %d samples", f.Frames)
	}
	return nil
}

// A Decoder is a seekable stream of samples. It is not safe for concurrent use.
type Decoder interface {
	Format() Format
	// Read stores whole frames in dst, as interleaved samples from -1 to 1, and
	// returns the number of samples. It returns io.EOF at the end of the sound.
	Read(dst []float32) (int, error)
	// SeekFrame makes the next Read start at exactly the given frame.
	SeekFrame(frame int64) error
}

// Open returns a decoder for the sound in r, whose content decides the format.
// It reads only headers, and keeps r to read the samples as they are needed.
func Open(r io.ReadSeeker) (_ Decoder, err error) {
	defer reportPanic(&err)
	file, err := newSection(r)
	if err != nil {
		return nil, err
	}
	var d Decoder
	if head := file.bytesAt(0, 12); len(head) == 12 && string(head[:4]) == "RIFF" && string(head[8:]) == "WAVE" {
		d, err = openWAV(file)
	} else if bytes.HasPrefix(head, []byte(tcwfMagic)) {
		d, err = openTCWF(file)
	} else {
		d, err = openCompressed(file)
	}
	if err != nil {
		return nil, err
	}
	if err := d.Format().validate(); err != nil {
		return nil, err
	}
	return guarded{d}, nil
}

// openCompressed opens the formats that are found both alone and inside a WAV file.
func openCompressed(file *section) (Decoder, error) {
	file = skipID3(file)
	head := file.bytesAt(0, 4096)
	if bytes.HasPrefix(head, []byte(oggMagic)) {
		return openVorbis(file)
	}
	// Taggers leave zeros between the tag and the first MP3 frame.
	if sync := bytes.TrimLeft(head, "\x00"); len(sync) >= 2 && sync[0] == 0xff && sync[1]&0xe0 == 0xe0 {
		return openMP3(file)
	}
	return nil, ErrUnknownFormat
}

// skipID3 returns what follows a leading ID3v2 tag.
func skipID3(file *section) *section {
	const headerSize = 10
	head := file.bytesAt(0, headerSize)
	if len(head) < headerSize || string(head[:3]) != "ID3" {
		return file
	}
	var size int64
	for _, b := range head[6:] {
		size = size<<7 | int64(b&0x7f)
	}
	if hasFooter := head[5]&0x10 != 0; hasFooter {
		size += headerSize
	}
	return file.slice(headerSize+size, file.size)
}

// guarded keeps a damaged file from crashing the program: the Vorbis and MP3
// libraries index their tables with values read from it.
type guarded struct{ Decoder }

func (g guarded) Read(dst []float32) (_ int, err error) {
	defer reportPanic(&err)
	channels := g.Format().Channels
	return g.Decoder.Read(dst[:len(dst)/channels*channels])
}

func (g guarded) SeekFrame(frame int64) (err error) {
	defer reportPanic(&err)
	return g.Decoder.SeekFrame(min(max(frame, 0), g.Format().Frames))
}

func reportPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("damaged sound data: %v", cause)
	}
}

// ReadFull reads from d until dst is full, and returns the number of samples read.
// The error is io.EOF if the sound ended first.
func ReadFull(d Decoder, dst []float32) (int, error) {
	// A Vorbis packet may hold no samples, but a file of nothing else must not stall us.
	const maxEmptyReads = 1000
	filled, empty := 0, 0
	for filled < len(dst) {
		n, err := d.Read(dst[filled:])
		filled += n
		if err != nil {
			return filled, err
		}
		if n > 0 {
			empty = 0
		} else if empty++; empty == maxEmptyReads {
			return filled, io.ErrNoProgress
		}
	}
	return filled, nil
}

// silence is a sound that has a length and nothing to hear.
type silence struct {
	format Format
	frame  int64
}

func (s *silence) Format() Format { return s.format }

func (s *silence) Read(dst []float32) (int, error) {
	if s.frame >= s.format.Frames {
		return 0, io.EOF
	}
	frames := min(int64(len(dst)/s.format.Channels), s.format.Frames-s.frame)
	s.frame += frames
	dst = dst[:int(frames)*s.format.Channels]
	clear(dst)
	return len(dst), nil
}

func (s *silence) SeekFrame(frame int64) error {
	s.frame = frame
	return nil
}
