package mpeg1

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"time"
)

// The numbers of a system stream's streams.
const (
	firstAudioStream = 0xc0
	firstVideoStream = 0xe0
	pastVideoStreams = 0xf0
)

// Stream is one sound or one sequence of pictures in a file.
type Stream struct {
	// id is 0 in a file that holds bare video.
	id byte
	// Start is the stream's first time stamp.
	Start time.Duration
}

// Extract returns the stream's own bytes, given the whole file.
func (s Stream) Extract(file io.Reader) io.Reader {
	if s.id == 0 {
		return file
	}
	return newDemuxer(file, s.id)
}

// demuxer reads the packets of one stream, and notes every stream that it passes.
type demuxer struct {
	file    *bufio.Reader
	id      byte
	pending []byte
	starts  map[byte]time.Duration
}

func newDemuxer(file io.Reader, id byte) *demuxer {
	const longestPacket = 1<<16 + 8
	return &demuxer{file: bufio.NewReaderSize(file, 2*longestPacket), id: id, starts: map[byte]time.Duration{}}
}

func (d *demuxer) Read(p []byte) (int, error) {
	for len(d.pending) == 0 {
		id, packet, err := d.nextPacket()
		if err != nil {
			return 0, err
		}
		if id < firstAudioStream || id >= pastVideoStreams {
			continue
		}
		payload, stamp := splitPacket(packet)
		if _, seen := d.starts[id]; !seen {
			d.starts[id] = stamp
		}
		if d.id == firstVideoStream && id > d.id && len(d.starts) == 1 {
			d.id = id // the file has no stream with the usual number
		}
		if id == d.id {
			d.pending = payload
		}
	}
	n := copy(p, d.pending)
	d.pending = d.pending[n:]
	return n, nil
}

// nextPacket passes over pack headers and damage. The packet is good until the next call.
func (d *demuxer) nextPacket() (id byte, packet []byte, err error) {
	for {
		header, err := d.file.Peek(6)
		if err != nil {
			return 0, nil, err
		}
		if string(header[:3]) != startPrefix || header[3] <= startPack {
			_, _ = d.file.Discard(1) // what has been peeked at can be discarded
			continue
		}
		id = header[3]
		packet, err = d.file.Peek(6 + int(header[4])<<8 + int(header[5]))
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, nil, err
		}
		_, _ = d.file.Discard(len(packet))
		return id, packet[6:], nil
	}
}

func splitPacket(packet []byte) (payload []byte, stamp time.Duration) {
	r := bitReader{data: bytes.TrimLeft(packet, "\xff")}
	if r.peek()>>30 == 1 {
		r.at += 16 // the buffer's size
	}
	if stamps := uint(r.read(4)); stamps == 2 || stamps == 3 {
		ticks := int64(r.read(4)>>1)<<30 | int64(r.read(16)>>1)<<15 | int64(r.read(16)>>1)
		stamp = time.Duration(ticks) * time.Second / 90000
		r.at += 40 * (stamps - 2)
	} else {
		r.at += 4
	}
	return r.data[min(int(r.at>>3), len(r.data)):], stamp
}
