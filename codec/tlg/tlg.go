// Package tlg reads and writes TLG5 and TLG6, the lossless image formats of
// the Kirikiri engine, in the manner of image/png.
//
// Importing the package registers the format "tlg" with [image.Decode]. To
// read a file's tags, or to decode into memory of your own, use [Parse].
// docs/tlg-format.md describes the formats.
package tlg

import (
	"fmt"
	"image"
	"image/color"
	"io"
)

// The largest picture that the package reads or writes.
const (
	MaxSide   = 1<<16 - 1
	MaxPixels = 1 << 28
)

// Version is one of the two compression schemes.
type Version int

const (
	// TLG5 decodes fastest.
	TLG5 Version = 5
	// TLG6 is about a third smaller, and usually smaller than PNG.
	TLG6 Version = 6
)

// Channels is the number of 8-bit samples stored for each pixel.
type Channels int

// The kinds of picture that a file can hold. Alpha is not premultiplied.
const (
	Gray Channels = 1 // TLG6 only
	RGB  Channels = 3
	RGBA Channels = 4
)

// Header is what the first bytes of a file say about its picture.
type Header struct {
	Version       Version
	Channels      Channels
	Width, Height int
}

// A FormatError reports that the input is not a valid TLG file.
type FormatError string

func (e FormatError) Error() string { return "tlg: invalid format: " + string(e) }

// An UnsupportedError reports a picture or a feature that the package cannot handle.
type UnsupportedError string

func (e UnsupportedError) Error() string { return "tlg: unsupported: " + string(e) }

const (
	magicWrapper = "TLG0.0\x00sds\x1a"
	magic5       = "TLG5.0\x00raw\x1a"
	magic6       = "TLG6.0\x00raw\x1a"

	// longestHeader covers a wrapper and, inside it, a TLG6 header.
	longestHeader = len(magicWrapper) + 4 + len(magic6) + 12
)

// samplePosition maps a stored channel (blue, green, red, alpha) to its byte
// in a pixel of an [image.NRGBA].
func samplePosition(channel int) int { return [4]int{2, 1, 0, 3}[channel] }

func init() {
	for _, magic := range []string{magicWrapper, magic5, magic6} {
		image.RegisterFormat("tlg", magic, Decode, DecodeConfig)
	}
}

// Decode reads a TLG image. The result is an [*image.Gray], an opaque
// [*image.RGBA] or an [*image.NRGBA], according to the file's channels.
func Decode(r io.Reader) (image.Image, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	f, err := Parse(data)
	if err != nil {
		return nil, err
	}
	m := image.NewNRGBA(image.Rect(0, 0, f.Width, f.Height))
	if err := f.DecodeInto(m); err != nil {
		return nil, err
	}
	switch f.Channels {
	case Gray:
		gray := image.NewGray(m.Rect)
		for i := range gray.Pix {
			gray.Pix[i] = m.Pix[4*i]
		}
		return gray, nil
	case RGB:
		return (*image.RGBA)(m), nil
	default:
		return m, nil
	}
}

// DecodeConfig returns the colour model and size of a TLG image, reading only
// its header.
func DecodeConfig(r io.Reader) (image.Config, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(longestHeader)))
	if err != nil {
		return image.Config{}, err
	}
	in := reader{rest: data}
	if in.skipMagic(magicWrapper) {
		in.uint32("the wrapper")
	}
	h, err := in.header()
	if err != nil {
		return image.Config{}, err
	}
	return image.Config{ColorModel: h.Channels.model(), Width: h.Width, Height: h.Height}, nil
}

func (c Channels) model() color.Model {
	switch c {
	case Gray:
		return color.GrayModel
	case RGB:
		return color.RGBAModel
	default:
		return color.NRGBAModel
	}
}

// check reports whether a file can hold such a picture.
func (h Header) check() error {
	switch {
	case h.Version != TLG5 && h.Version != TLG6:
		return UnsupportedError(fmt.Sprintf("version %d", h.Version))
	case h.Channels != RGB && h.Channels != RGBA && (h.Channels != Gray || h.Version != TLG6):
		return UnsupportedError(fmt.Sprintf("TLG%d with a channel count of %d", h.Version, h.Channels))
	case h.Width < 1 || h.Height < 1:
		return FormatError(fmt.Sprintf("a size of %dx%d", h.Width, h.Height))
	case h.Width > MaxSide || h.Height > MaxSide || h.Width > MaxPixels/h.Height:
		return UnsupportedError(fmt.Sprintf("a size of %dx%d is over the limit of %d a side and %d pixels",
			h.Width, h.Height, MaxSide, MaxPixels))
	}
	return nil
}

// divideUp returns how many pieces of the given size it takes to cover n.
func divideUp(n, size int) int { return (n + size - 1) / size }
