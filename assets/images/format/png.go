package format

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/krkr/krkr/layer/pixel"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// PNG's colour types.
const (
	pngGray      = 0
	pngRGB       = 2
	pngIndexed   = 3
	pngGrayAlpha = 4
	pngRGBA      = 6
)

// maxDeflateRatio is the most that deflate can shrink anything by.
const maxDeflateRatio = 1032

// A pngFile is decoded here rather than by image/png, which is tied to the
// slower standard inflater and to images of its own making.
type pngFile struct {
	width, height    int
	depth, colorType int
	interlaced       bool
	palette          *palette
	transparency     []byte
	tags             Tags
	keyedColor       bool // the transparent value of a true-colour picture counts, which it does not in Kirikiri
	data             [][]byte
}

func parsePNG(data []byte) (file, error) {
	f := new(pngFile)
	for rest := data[len(pngSignature):]; ; {
		const framing = 12 // length, name and checksum
		if len(rest) < framing || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-framing) {
			return nil, errCutShort
		}
		end := 8 + int(binary.BigEndian.Uint32(rest))
		name, body := string(rest[4:8]), rest[8:end]
		intact := crc32.ChecksumIEEE(rest[4:end]) == binary.BigEndian.Uint32(rest[end:])
		rest = rest[end+4:]
		switch optional := name[0] >= 'a'; {
		case !intact && optional:
		case !intact:
			return nil, fmt.Errorf("the PNG chunk %q is damaged", name)
		case (name == "IHDR") != (f.width == 0):
			return nil, errors.New("the PNG does not begin with one header")
		case name == "IEND":
			return f, f.checkComplete()
		default:
			if err := f.readChunk(name, body); err != nil {
				return nil, err
			}
		}
	}
}

func (f *pngFile) readChunk(name string, body []byte) error {
	switch {
	case name == "IHDR":
		return f.readHeader(body)
	case name == "IDAT":
		f.data = append(f.data, body)
	case f.data != nil: // Kirikiri has taken what it wants by the time the pixels begin.
	case name == "PLTE":
		f.palette = blackPalette()
		for i := range min(len(body)/3, len(f.palette)) {
			f.palette[i] = pixel.RGBA(body[3*i], body[3*i+1], body[3*i+2], 0xff)
		}
	case name == "tRNS":
		f.transparency = body
	default:
		f.tags = addPNGTags(f.tags, name, body)
	}
	return nil
}

func (f *pngFile) readHeader(body []byte) error {
	if len(body) != 13 || body[10] != 0 || body[11] != 0 || body[12] > 1 {
		return errors.New("the PNG header is not valid")
	}
	f.width, f.height = int(binary.BigEndian.Uint32(body)), int(binary.BigEndian.Uint32(body[4:]))
	f.depth, f.colorType, f.interlaced = int(body[8]), int(body[9]), body[12] == 1
	var depths []int
	switch f.colorType {
	case pngGray:
		depths = []int{1, 2, 4, 8, 16}
	case pngIndexed:
		depths = []int{1, 2, 4, 8}
	case pngRGB, pngGrayAlpha, pngRGBA:
		depths = []int{8, 16}
	}
	if !slices.Contains(depths, f.depth) {
		return fmt.Errorf("a PNG cannot have colour type %d at %d bits", f.colorType, f.depth)
	}
	return checkSize(f.width, f.height)
}

func (f *pngFile) checkComplete() error {
	if f.colorType == pngIndexed && f.palette == nil {
		return errors.New("the PNG has no palette")
	}
	size := 0
	for _, part := range f.data {
		size += len(part)
	}
	if size <= f.rowBytes(f.width)*f.height/maxDeflateRatio {
		return fmt.Errorf("the PNG has too little pixel data for a size of %dx%d", f.width, f.height)
	}
	return nil
}

func (f *pngFile) channels() int {
	return [...]int{pngGray: 1, pngRGB: 3, pngIndexed: 1, pngGrayAlpha: 2, pngRGBA: 4}[f.colorType]
}

func (f *pngFile) rowBytes(pixels int) int { return (pixels*f.channels()*f.depth + 7) / 8 }

func (f *pngFile) header() Header {
	return Header{
		Kind: PNG, Width: f.width, Height: f.height, BitsPerPixel: f.channels() * f.depth,
		HasPalette: f.colorType == pngIndexed, Deep: f.depth == 16, Tags: f.tags,
	}
}
