// Package mpeg1 decodes MPEG-1 video, bare or in a system stream, and takes the sound out of such a
// stream undecoded. It is memory-safe on any input, and seeks to the exact frame.
package mpeg1

import (
	"bufio"
	"bytes"
	"errors"
	"image"
	"io"
	"iter"
	"maps"
	"slices"
	"sort"
)

// maxUnit is the most bytes that one picture may take.
const maxUnit = 32 << 20

// ErrFormat reports a file that is something else, such as MPEG-2.
var ErrFormat = errors.New("not MPEG-1 video")

// File describes a file, and where decoding can start in it.
type File struct {
	Size   image.Point
	Rate   float64 // frames a second
	Frames int
	Video  Stream
	Audio  []Stream

	entries []entry
}

// entry is an intra picture.
type entry struct {
	offset   int64 // in the video stream
	before   int   // the number of pictures stored before it
	frame    int   // its own place in the order of showing
	sequence *sequence
}

// Scan reads a whole file without decoding it.
func Scan(file io.Reader) (*File, error) {
	buffered := bufio.NewReader(file)
	head, _ := buffered.Peek(buffered.Size()) // an error shows again below
	start, body, _ := nextStart(head)
	padding := head[:max(len(head)-len(body)-4, 0)]
	isBare := start == startSequence
	isSystem := start == startPack && len(body) > 0 && body[0]>>4 == 2
	if !isBare && !isSystem || len(bytes.Trim(padding, "\x00")) > 0 {
		return nil, ErrFormat
	}
	f := new(File)
	if isBare {
		return f, f.index(buffered)
	}
	packets := newDemuxer(buffered, firstVideoStream)
	err := f.index(packets)
	f.Video = Stream{packets.id, packets.starts[packets.id]}
	for _, id := range slices.Sorted(maps.Keys(packets.starts)) {
		if id < firstVideoStream {
			f.Audio = append(f.Audio, Stream{id, packets.starts[id]})
		}
	}
	return f, err
}

func (f *File) index(video io.Reader) error {
	var current *sequence
	var offset int64
	afterIntra := false
	units := scanUnits(video)
	for ; units.Scan(); offset += int64(len(units.Bytes())) {
		kind := kindOf(units.Bytes())
		if kind == intraPicture && current != nil {
			f.entries = append(f.entries, entry{offset, f.Frames, f.Frames, current})
			afterIntra = true
		} else if afterIntra = afterIntra && kind == bidirectionalPicture; afterIntra {
			f.entries[len(f.entries)-1].frame++
		}
		if kind != 0 && len(f.entries) > 0 {
			f.Frames++
		}
		_, body, found := bytes.Cut(units.Bytes(), []byte(startPrefix+"\xb3"))
		if !found {
			continue
		}
		next := readSequence(body)
		if current == nil {
			if start, _, _ := nextStart(body); start == startExtension {
				return ErrFormat
			}
			f.Size, f.Rate = next.size, next.rate
		}
		if next.size = f.Size; current == nil || *next != *current {
			current = next
		}
	}
	if units.Err() == nil && (f.Frames == 0 || f.Rate == 0 || f.Size.X == 0 || f.Size.Y == 0) {
		return ErrFormat
	}
	return units.Err()
}

// scanUnits splits a video stream before each picture's start code.
func scanUnits(video io.Reader) *bufio.Scanner {
	units := bufio.NewScanner(video)
	units.Buffer(make([]byte, 256<<10), maxUnit)
	searched := 1
	units.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if len(data) == 0 {
			return 0, nil, nil
		}
		end := searched + indexPicture(data[searched:])
		if end == len(data) && !atEOF {
			searched = max(len(data)-3, 1)
			return 0, nil, nil
		}
		searched = 1
		return end, data[:end], nil
	})
	return units
}

// indexPicture returns the offset of the first picture's start code, or else the length of data.
func indexPicture(data []byte) int {
	if at := bytes.Index(data, []byte(startPrefix+"\x00")); at >= 0 {
		return at
	}
	return len(data)
}

// Pictures decodes the same file again, from a frame on. Each picture is good until the next.
func (f *File) Pictures(file io.Reader, from int) iter.Seq2[*image.YCbCr, error] {
	return func(yield func(*image.YCbCr, error) bool) {
		start := f.entries[max(sort.Search(len(f.entries), func(i int) bool { return f.entries[i].frame > from })-1, 0)]
		video := f.Video.Extract(file)
		if _, err := io.CopyN(io.Discard, video, start.offset); err != nil {
			yield(nil, err)
			return
		}
		d, frame, units := newDecoder(start.sequence), start.before, scanUnits(video)
		for units.Scan() {
			if picture := d.decode(units.Bytes(), frame >= from); picture != nil {
				if frame++; frame > from && !yield(picture, nil) {
					return
				}
			}
		}
		if err := units.Err(); err != nil {
			yield(nil, err)
		} else if frame >= from {
			yield(d.references[1], nil)
		}
	}
}
