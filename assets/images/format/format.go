// Package format decodes and encodes the image files that games ship, straight
// to and from bitmaps, and reads them as Kirikiri does.
package format

import (
	"bytes"
	"errors"
	"fmt"
	"image"

	"github.com/krkr/krkr/layer/pixel"
)

// Kind is a family of image files.
type Kind string

// The kinds that can be decoded.
const (
	BMP  Kind = "BMP"
	GIF  Kind = "GIF"
	JPEG Kind = "JPEG"
	PNG  Kind = "PNG"
	TLG  Kind = "TLG"
	WebP Kind = "WebP"
)

// Tags are what a file says about its picture, such as its offset (offs_x,
// offs_y) or its blend mode (mode).
type Tags = map[string]string

// Header describes a file without decoding it.
type Header struct {
	Kind          Kind
	Width, Height int
	BitsPerPixel  int
	HasPalette    bool
	// Deep reports 16 bits a sample, of which a bitmap keeps the upper 8.
	Deep bool
	// Variant is "TLG5" or "TLG6" for a TLG file, and otherwise empty.
	Variant string
	// Tags is nil if the file has none.
	Tags Tags
}

// Picture is a decoded file.
type Picture struct {
	Header
	// Bitmap holds the pixels, with straight alpha.
	Bitmap *pixel.Bitmap
	// Indexes holds each pixel's palette index, or is nil without a palette.
	Indexes *pixel.Plane
	// Gray reports that the file stores levels of grey rather than colours.
	Gray bool
	// Incomplete reports a JPEG that is cut short or damaged, which Kirikiri still shows.
	Incomplete bool
}

// A file is an image whose header has been parsed.
type file interface {
	header() Header
	// decode overwrites all of p.Bitmap, which is of the header's size, and sets the fields after it.
	decode(p *Picture) error
}

var errCutShort = errors.New("the file is cut short")

// Sniff returns the kind of file that data begins as.
func Sniff(data []byte) (Kind, error) {
	has := func(at int, magic string) bool { return bytes.HasPrefix(data[min(at, len(data)):], []byte(magic)) }
	switch {
	case len(data) == 0:
		return "", errors.New("the file is empty")
	case has(0, pngSignature):
		return PNG, nil
	case has(0, "\xff\xd8"):
		return JPEG, nil
	case has(0, "TLG"):
		return TLG, nil
	case has(0, "BM"):
		return BMP, nil
	case has(0, "GIF8"):
		return GIF, nil
	case has(0, "RIFF") && has(8, "WEBP"):
		return WebP, nil
	}
	return "", errors.New("it is not a PNG, JPEG, TLG, BMP, WebP or GIF image")
}

func parse(kind Kind, data []byte) (file, error) {
	found, err := Sniff(data)
	if err != nil {
		return nil, err
	}
	if found != kind {
		return nil, fmt.Errorf("it is named as a %s file but holds a %s image", kind, found)
	}
	switch kind {
	case BMP:
		return parseBMP(data)
	case GIF:
		return parseGIF(data)
	case JPEG:
		return parseJPEG(data)
	case PNG:
		return parsePNG(data)
	case TLG:
		return parseTLG(data)
	default:
		return parseWebP(data)
	}
}

// ReadHeader describes data, which must be a file of the given kind.
func ReadHeader(kind Kind, data []byte) (Header, error) {
	f, err := parse(kind, data)
	if err != nil {
		return Header{}, err
	}
	return f.header(), nil
}

// Decode decodes data, which must be a file of the given kind, and keeps no reference to it.
// The bitmap comes from memory, which may be nil.
func Decode(kind Kind, data []byte, memory *pixel.Recycler) (*Picture, error) {
	f, err := parse(kind, data)
	if err != nil {
		return nil, err
	}
	return decodeFile(f, memory)
}

func decodeFile(f file, memory *pixel.Recycler) (_ *Picture, err error) {
	p := &Picture{Header: f.header()}
	if err := checkSize(p.Width, p.Height); err != nil {
		return nil, err
	}
	if p.Bitmap, err = memory.New(p.Width, p.Height); err != nil {
		return nil, err
	}
	if p.HasPalette {
		if p.Indexes, err = pixel.NewPlane(p.Width, p.Height); err != nil {
			return nil, err
		}
	}
	if err := f.decode(p); err != nil {
		return nil, err
	}
	return p, nil
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("the header gives a size of %dx%d", width, height)
	}
	return pixel.CheckSize(width, height)
}

// A palette has an entry for every index, so that a stray one needs no check.
type palette [256]uint32

func blackPalette() *palette {
	p := new(palette)
	for i := range p {
		p[i] = pixel.AlphaMask
	}
	return p
}

func (p *palette) paint(dst []uint32, indexes []byte) {
	for x, index := range indexes[:len(dst)] {
		dst[x] = p[index]
	}
}

// unpackSamples spreads samples of 1, 2, 4 or 8 bits, highest first, to a byte each.
func unpackSamples(dst, packed []byte, depth int) {
	if depth == 8 {
		copy(dst, packed)
		return
	}
	for x := range dst {
		dst[x] = packed[x*depth/8] << (x * depth % 8) >> (8 - depth)
	}
}

// Opaque reports whether every pixel of a bitmap is.
func Opaque(b *pixel.Bitmap) bool { return b.NRGBA().Opaque() }

// withoutAlpha returns a copy of a bitmap's colours.
func withoutAlpha(b *pixel.Bitmap) *image.RGBA {
	opaque := b.Share()
	opaque.Edit(opaque.Bounds())
	for i := range opaque.Pix() {
		opaque.Pix()[i] |= pixel.AlphaMask
	}
	return (*image.RGBA)(opaque.NRGBA())
}
