package format

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/krkr/krkr/layer/pixel"
)

const (
	bmpFileHeaderSize = 14
	bmpCoreHeaderSize = 12 // OS/2
	bmpInfoHeaderSize = 40
)

// errExtendedBMP reports a BMP file that Kirikiri refuses, although other programs write it.
var errExtendedBMP = errors.New("a BMP with compression, bit fields or a version 4 or 5 header does not load in Kirikiri; krkr convert can rewrite it")

// A bmpFile is read as Kirikiri reads it, which golang.org/x/image/bmp does not:
// 16 bits and OS/2 headers are accepted, and the fourth byte of 32 is always alpha.
type bmpFile struct {
	width, height, depth int
	topDown              bool
	palette              *palette
	rows                 []byte
}

func bmpStride(width, depth int) int { return (width*depth + 31) / 32 * 4 }

func parseBMP(data []byte) (file, error) {
	if len(data) < bmpFileHeaderSize+bmpCoreHeaderSize {
		return nil, errCutShort
	}
	word := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	long := func(at int) int { return int(int32(binary.LittleEndian.Uint32(data[at:]))) }
	f := new(bmpFile)
	headerSize, colors, entrySize := long(14), 0, 4
	switch {
	case headerSize == bmpCoreHeaderSize:
		f.width, f.height, f.depth, entrySize = word(18), word(20), word(24), 3
	case len(data) < bmpFileHeaderSize+bmpInfoHeaderSize:
		return nil, errCutShort
	case headerSize != bmpInfoHeaderSize || long(30) != 0:
		return nil, errExtendedBMP
	default:
		f.width, f.height, f.depth, colors = long(18), max(long(22), -long(22)), word(28), long(46)
		f.topDown = long(22) < 0
	}
	if err := checkSize(f.width, f.height); err != nil {
		return nil, err
	}
	switch f.depth {
	case 1, 4, 8:
		if colors <= 0 || colors > 1<<f.depth {
			colors = 1 << f.depth
		}
		entries := data[bmpFileHeaderSize+headerSize:]
		if len(entries) < colors*entrySize {
			return nil, errCutShort
		}
		f.palette = blackPalette()
		for i := range colors {
			entry := entries[i*entrySize:]
			f.palette[i] = pixel.RGBA(entry[2], entry[1], entry[0], 0xff)
		}
	case 16, 24, 32:
	default:
		return nil, fmt.Errorf("a BMP cannot have %d bits a pixel", f.depth)
	}
	start := long(10)
	if start < 0 || len(data)-start < bmpStride(f.width, f.depth)*f.height {
		return nil, errCutShort
	}
	f.rows = data[start:]
	return f, nil
}

func (f *bmpFile) header() Header {
	return Header{Kind: BMP, Width: f.width, Height: f.height, BitsPerPixel: f.depth, HasPalette: f.palette != nil}
}

func (f *bmpFile) decode(p *Picture) error {
	stride := bmpStride(f.width, f.depth)
	for i := range f.height {
		y := f.height - 1 - i
		if f.topDown {
			y = i
		}
		src, dst := f.rows[i*stride:][:stride], p.Bitmap.Row(y)
		switch f.depth {
		case 16:
			for x := range dst {
				v := binary.LittleEndian.Uint16(src[2*x:])
				dst[x] = pixel.RGBA(widen5(v>>10), widen5(v>>5), widen5(v), 0xff)
			}
		case 24:
			for x := range dst {
				bgr := src[3*x : 3*x+3]
				dst[x] = pixel.RGBA(bgr[2], bgr[1], bgr[0], 0xff)
			}
		case 32:
			for x := range dst {
				dst[x] = pixel.FromARGB(binary.LittleEndian.Uint32(src[4*x:]))
			}
		default:
			unpackSamples(p.Indexes.Row(y), src, f.depth)
			f.palette.paint(dst, p.Indexes.Row(y))
		}
	}
	return nil
}

// widen5 scales the lowest five bits of v to eight.
func widen5(v uint16) byte { return byte(v&31<<3 | v&31>>2) }

// The levels of each channel in the fixed palette of an 8-bit BMP.
const redLevels, greenLevels, blueLevels = 6, 7, 6

// encodeBMP lays the file out to the byte as Kirikiri does: KAG appends a
// bookmark's data at an offset that it works out from the thumbnail's size.
func encodeBMP(b *pixel.Bitmap, depth int) []byte {
	stride, start := bmpStride(b.Width(), depth), bmpFileHeaderSize+bmpInfoHeaderSize
	if depth == 8 {
		start += 4 * len(palette{})
	}
	data := make([]byte, start+stride*b.Height())
	copy(data, "BM")
	const onePlane = 1
	for i, field := range []int{len(data), 0, start, bmpInfoHeaderSize, b.Width(), b.Height(), onePlane | depth<<16} {
		binary.LittleEndian.PutUint32(data[2+4*i:], uint32(field))
	}
	if depth == 8 {
		for i := range redLevels * greenLevels * blueLevels {
			entry := data[bmpFileHeaderSize+bmpInfoHeaderSize+4*i:]
			entry[0] = byte(i / (greenLevels * redLevels) * 255 / (blueLevels - 1))
			entry[1] = byte(i / redLevels % greenLevels * 255 / (greenLevels - 1))
			entry[2] = byte(i % redLevels * 255 / (redLevels - 1))
		}
	}
	for y := range b.Height() {
		dst := data[start+(b.Height()-1-y)*stride:]
		for x, p := range b.Row(y) {
			switch depth {
			case 8:
				dst[x] = dither(p, x, y)
			case 24:
				dst[3*x], dst[3*x+1], dst[3*x+2] = byte(p>>16), byte(p>>8), byte(p)
			default:
				binary.LittleEndian.PutUint32(dst[4*x:], pixel.ToARGB(p))
			}
		}
	}
	return data
}

// dither returns a pixel's index in the fixed palette, by a 4x4 Bayer matrix.
func dither(p uint32, x, y int) byte {
	threshold := [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}[y%4][x%4]
	level := func(sample byte, levels int) int { return (int(sample)*(levels-1) + threshold*16 + 8) / 255 }
	return byte((level(byte(p>>16), blueLevels)*greenLevels+level(byte(p>>8), greenLevels))*redLevels + level(byte(p), redLevels))
}
