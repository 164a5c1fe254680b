package mpeg1

import (
	"bytes"
	"image"
)

// The byte that follows startPrefix.
const (
	startPicture   = 0x00
	startLastSlice = 0xaf
	startSequence  = 0xb3
	startExtension = 0xb5
	startPack      = 0xba
)

const startPrefix = "\x00\x00\x01"

type pictureKind int

const (
	intraPicture pictureKind = iota + 1
	predictedPicture
	bidirectionalPicture
)

// weights is a quantisation matrix, row by row.
type weights [64]int32

// sequence is what a sequence header says.
type sequence struct {
	size         image.Point
	rate         float64
	intra, inter weights
}

func readSequence(body []byte) *sequence {
	r := bitReader{data: body}
	s := &sequence{size: image.Pt(r.read(12), r.read(12)), intra: defaultIntraWeights}
	s.rate = frameRates[r.read(8)&15]
	r.at += 30 // the bit rate and the buffer's size
	for i := range s.inter {
		s.inter[i] = 16
	}
	for _, matrix := range []*weights{&s.intra, &s.inter} {
		if r.flag() {
			for _, place := range zigzag {
				matrix[place] = int32(r.read(8))
			}
		}
	}
	return s
}

// kindOf returns the kind of picture that a unit starts with, or 0 if it has none that we show.
func kindOf(unit []byte) pictureKind {
	if len(unit) < 6 || string(unit[:4]) != startPrefix+"\x00" {
		return 0
	}
	if kind := pictureKind(unit[5] >> 3 & 7); kind <= bidirectionalPicture {
		return kind
	}
	return 0
}

// nextStart finds a start code, and returns its last byte and all that follows.
func nextStart(data []byte) (start byte, body []byte, found bool) {
	_, rest, _ := bytes.Cut(data, []byte(startPrefix))
	if len(rest) == 0 {
		return 0, nil, false
	}
	return rest[0], rest[1:], true
}

// decoder turns units into pictures. Damage spoils the rest of its slice and no more.
type decoder struct {
	*sequence
	columns, rows int // of macroblocks

	// references are the earlier and the later picture to predict from; between is any other.
	references [2]*image.YCbCr
	between    *image.YCbCr
	anchors    int // how many references have been decoded

	kind    pictureKind
	target  *image.YCbCr
	motions [2]motion
	slice
}

func newDecoder(s *sequence) *decoder {
	d := &decoder{sequence: s, columns: (s.size.X + 15) / 16, rows: (s.size.Y + 15) / 16}
	for _, picture := range []**image.YCbCr{&d.references[0], &d.references[1], &d.between} {
		// A spare row of macroblocks lets half-pixel prediction read past the last pixel.
		p := image.NewYCbCr(image.Rect(0, 0, d.columns*16, d.rows*16+16), image.YCbCrSubsampleRatio420)
		for i := range p.Cb {
			p.Cb[i], p.Cr[i] = 128, 128
		}
		p.Rect.Max = s.size
		*picture = p
	}
	return d
}

// decode takes one unit, and returns the picture that is now due to be shown, if any.
// Unless wanted is set, that picture's pixels may be left undone.
func (d *decoder) decode(unit []byte, wanted bool) (due *image.YCbCr) {
	if d.kind = kindOf(unit); d.kind == bidirectionalPicture {
		d.target, due = d.between, d.between
	} else if d.kind != 0 {
		d.references[0], d.references[1] = d.references[1], d.references[0]
		d.target = d.references[1]
		if d.anchors++; d.anchors > 1 {
			due = d.references[0]
		}
	}
	needed := d.kind != 0 && (wanted || d.kind != bidirectionalPicture)
	for start, body, found := nextStart(unit); found; start, body, found = nextStart(body) {
		switch {
		case start == startSequence:
			d.sequence = readSequence(body)
		case start == startPicture:
			d.readPictureHeader(body)
		case start <= startLastSlice && needed:
			d.decodeSlice(int(start)-1, body)
			// The slice's own bytes need not be searched again, but its end may have been overrun.
			body = body[min(max(int(d.at>>3)-8, 0), len(body)):]
		}
	}
	return due
}

func (d *decoder) readPictureHeader(body []byte) {
	r := bitReader{data: body, at: 29}
	for i := range d.motions {
		d.motions[i] = motion{wholePixels: uint(r.read(1)), fineBits: uint(max(r.read(3), 1) - 1)}
	}
}
