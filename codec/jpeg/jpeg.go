// Package jpeg decodes the JPEG files that games ship: sequential and
// progressive, grey and YCbCr.
//
// It exists beside image/jpeg for three things that Kirikiri does and that
// package does not: a file that is cut short still gives a picture, chroma is
// interpolated rather than repeated, and pixels go straight to the caller's
// memory, in about a quarter of the time.
package jpeg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// A FormatError reports that the input is not a valid JPEG file.
type FormatError string

func (e FormatError) Error() string { return "jpeg: invalid format: " + string(e) }

// An UnsupportedError reports a rare kind of file, such as CMYK, that image/jpeg may read.
type UnsupportedError string

func (e UnsupportedError) Error() string { return "jpeg: unsupported: " + string(e) }

// ErrIncomplete reports a picture that has been decoded as far as its file allows.
var ErrIncomplete = errors.New("jpeg: the file is cut short or damaged")

const errNoScan = FormatError("the file is cut short before its pixels")

// Markers, without the 0xff that comes before each.
const (
	markerBaseline    = 0xc0
	markerExtended    = 0xc1
	markerProgressive = 0xc2
	markerHuffman     = 0xc4
	markerLastFrame   = 0xcf
	markerRestart     = 0xd0 // and the seven after it
	markerStart       = 0xd8
	markerEnd         = 0xd9
	markerScan        = 0xda
	markerQuantizer   = 0xdb
	markerInterval    = 0xdd
	markerAdobe       = 0xee
)

const (
	blockSide = 8
	blockSize = blockSide * blockSide
	// tableSlots is the number of quantisation tables, and of each class of Huffman table.
	tableSlots = 4
)

// smallPicture is the number of blocks up to which a picture may be all but missing from its file.
const smallPicture = 1 << 17

// A File is a JPEG file that has been parsed as far as its first scan.
type File struct {
	Width, Height int
	// Gray reports a file of one channel.
	Gray bool

	progressive bool
	channels    []channel
	// A unit (MCU) is the smallest piece of the picture that has whole blocks in every channel.
	unitWidth, unitHeight  int // in blocks
	unitsAcross, unitsDown int
	notYCbCr               bool
	tables
	firstScan []byte // its header
	rest      []byte // all that follows
}

// A channel is what the frame header says of luma or one chroma.
type channel struct {
	id, quantizer byte
	across, down  int // blocks in a unit
	width, height int // in samples
}

// tables are the settings that may change between scans.
type tables struct {
	quantizers [tableSlots]*[blockSize]uint16 // in zigzag order
	dc, ac     [tableSlots]*huffman
	interval   int // units between restart markers, or 0
}

// Parse reads the headers of the file in data. The result refers to data.
func Parse(data []byte) (*File, error) {
	rest, ok := bytes.CutPrefix(data, []byte{0xff, markerStart})
	if !ok {
		return nil, FormatError("no JPEG signature")
	}
	f := &File{rest: rest}
	for f.firstScan == nil {
		var marker byte
		var body []byte
		var err error
		switch marker, body, f.rest = nextSegment(f.rest); {
		case marker == markerEnd || marker == 0:
			err = errNoScan
		case marker == markerScan:
			f.firstScan = body
		case marker == markerAdobe && len(body) >= 12 && bytes.HasPrefix(body, []byte("Adobe")):
			f.notYCbCr = f.notYCbCr || body[11] == 0
		case marker >= markerBaseline && marker <= markerLastFrame && marker != markerHuffman:
			err = f.readFrame(marker, body)
		default:
			err = f.read(marker, body)
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case f.channels == nil:
		return nil, FormatError("the pixels come before the frame header")
	case f.notYCbCr && !f.Gray:
		return nil, UnsupportedError("channels other than YCbCr")
	case f.blocks() > max(smallPicture, 8*len(f.rest)): // a block takes at least a bit
		return nil, FormatError(fmt.Sprintf("too little data for a size of %dx%d", f.Width, f.Height))
	}
	return f, nil
}

func (f *File) blocks() (n int) {
	for _, c := range f.channels {
		n += divideUp(c.width, blockSide) * divideUp(c.height, blockSide)
	}
	return n
}

// nextMarker skips to just after the next marker. It returns 0 at the end of data.
func nextMarker(data []byte) (marker byte, rest []byte) {
	for {
		if _, data, _ = bytes.Cut(data, []byte{0xff}); len(data) == 0 {
			return 0, nil
		}
		if data[0] != 0 && data[0] != 0xff {
			return data[0], data[1:]
		}
	}
}

func isRestart(marker byte) bool { return marker&^7 == markerRestart }

// nextSegment returns the next marker that has a body, or markerEnd, or 0 if data is cut short.
func nextSegment(data []byte) (marker byte, body, rest []byte) {
	for marker, rest = nextMarker(data); isRestart(marker) || marker == markerStart || marker == 1; {
		marker, rest = nextMarker(rest)
	}
	if marker == markerEnd {
		return marker, nil, nil
	}
	if len(rest) < 2 {
		return 0, nil, nil
	}
	end := max(2, int(binary.BigEndian.Uint16(rest)))
	if end > len(rest) {
		return 0, nil, nil
	}
	return marker, rest[2:end], rest[end:]
}

func (f *File) readFrame(marker byte, body []byte) error {
	switch {
	case marker != markerBaseline && marker != markerExtended && marker != markerProgressive:
		return UnsupportedError("lossless, hierarchical or arithmetic coding")
	case f.channels != nil || len(body) < 6 || len(body) != 6+3*int(body[5]):
		return FormatError("a bad frame header")
	case body[0] != 8:
		return UnsupportedError(fmt.Sprintf("%d bits a sample", body[0]))
	case body[5] != 1 && body[5] != 3:
		return UnsupportedError(fmt.Sprintf("%d channels", body[5]))
	}
	f.Height, f.Width = int(binary.BigEndian.Uint16(body[1:])), int(binary.BigEndian.Uint16(body[3:]))
	f.progressive, f.Gray = marker == markerProgressive, body[5] == 1
	if f.Width == 0 || f.Height == 0 {
		return FormatError(fmt.Sprintf("a size of %dx%d", f.Width, f.Height))
	}
	for body = body[6:]; len(body) > 0; body = body[3:] {
		c := channel{id: body[0], across: int(body[1] >> 4), down: int(body[1] & 15), quantizer: body[2]}
		if min(c.across, c.down) < 1 || max(c.across, c.down) > 4 || c.quantizer >= tableSlots {
			return FormatError("a bad channel in the frame header")
		}
		if f.Gray {
			c.across, c.down = 1, 1
		}
		f.unitWidth, f.unitHeight = max(f.unitWidth, c.across), max(f.unitHeight, c.down)
		f.channels = append(f.channels, c)
	}
	f.notYCbCr = f.notYCbCr || f.channels[0].id == 'R'
	f.unitsAcross, f.unitsDown = divideUp(f.Width, blockSide*f.unitWidth), divideUp(f.Height, blockSide*f.unitHeight)
	for i := range f.channels {
		c := &f.channels[i]
		c.width, c.height = divideUp(f.Width*c.across, f.unitWidth), divideUp(f.Height*c.down, f.unitHeight)
	}
	return nil
}

// read takes in a segment, if it is one that defines tables.
func (t *tables) read(marker byte, body []byte) (err error) {
	switch marker {
	case markerInterval:
		if len(body) != 2 {
			return FormatError("a bad restart interval")
		}
		t.interval = int(binary.BigEndian.Uint16(body))
	case markerQuantizer:
		for len(body) > 0 && err == nil {
			body, err = t.readQuantizer(body)
		}
	case markerHuffman:
		for len(body) > 0 && err == nil {
			body, err = t.readHuffman(body)
		}
	}
	return err
}

func (t *tables) readQuantizer(body []byte) (rest []byte, err error) {
	entrySize, slot := 1+int(body[0]>>4), body[0]&15
	if entrySize > 2 || slot >= tableSlots || len(body) <= entrySize*blockSize {
		return nil, FormatError("a bad quantisation table")
	}
	steps := new([blockSize]uint16)
	for i, b := range body[1:][:entrySize*blockSize] {
		steps[i/entrySize] = steps[i/entrySize]<<8 | uint16(b)
	}
	t.quantizers[slot] = steps
	return body[1+entrySize*blockSize:], nil
}

func divideUp(n, size int) int { return (n + size - 1) / size }
