package sound

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

const maxMIDIBytes = 16 << 20

// ErrNotMIDI is returned for data that is not a standard MIDI file.
var ErrNotMIDI = errors.New("not a standard MIDI file")

// OpenMIDI returns silence that lasts as long as the standard MIDI file in r,
// which is what a machine without a synthesiser plays.
func OpenMIDI(r io.Reader) (Decoder, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxMIDIBytes))
	if err != nil {
		return nil, err
	}
	if len(data) < 14 || string(data[:4]) != "MThd" {
		return nil, ErrNotMIDI
	}
	ticksPerBeat := int16(binary.BigEndian.Uint16(data[12:]))
	if ticksPerBeat <= 0 {
		return nil, ErrNotMIDI
	}
	var song tempoMap
	for file := bytes.NewBuffer(data); file.Len() >= 8; {
		header := file.Next(8)
		chunk := file.Next(int(min(binary.BigEndian.Uint32(header[4:]), maxMIDIBytes)))
		if string(header[:4]) == "MTrk" {
			song.readTrack(bytes.NewBuffer(chunk))
		}
	}
	const rate = 44100
	frames := min(song.microseconds(float64(ticksPerBeat))*rate/1e6, MaxFrames)
	return &silence{format: Format{Rate: rate, Channels: 1, Bits: 16, Frames: int64(frames)}}, nil
}

// tempoMap is all of a song that bears on its length.
type tempoMap struct {
	changes []tempoChange
	end     int64
}

type tempoChange struct{ tick, microsecondsPerBeat int64 }

func (m *tempoMap) readTrack(track *bytes.Buffer) {
	var tick int64
	var running byte
	for track.Len() > 1 {
		tick += int64(readVariableLength(track))
		m.end = max(m.end, tick)
		status, _ := track.ReadByte()
		switch {
		case status == 0xff:
			kind, _ := track.ReadByte()
			if data := track.Next(readVariableLength(track)); kind == 0x51 && len(data) == 3 {
				m.changes = append(m.changes, tempoChange{tick, int64(data[0])<<16 | int64(data[1])<<8 | int64(data[2])})
			}
			continue
		case status >= 0xf0:
			track.Next(readVariableLength(track))
			continue
		case status >= 0x80:
			running = status
			track.Next(1)
		}
		if hasOneOperand := running&0xe0 == 0xc0; !hasOneOperand {
			track.Next(1)
		}
	}
}

func (m *tempoMap) microseconds(ticksPerBeat float64) (total float64) {
	slices.SortStableFunc(m.changes, func(a, b tempoChange) int { return cmp.Compare(a.tick, b.tick) })
	current := tempoChange{microsecondsPerBeat: 500000}
	for _, next := range append(m.changes, tempoChange{tick: m.end}) {
		total += float64(next.tick-current.tick) * float64(current.microsecondsPerBeat) / ticksPerBeat
		current = next
	}
	return total
}

func readVariableLength(track *bytes.Buffer) (value int) {
	for range 4 {
		b, _ := track.ReadByte()
		value = value<<7 | int(b&0x7f)
		if b < 0x80 {
			break
		}
	}
	return value
}
