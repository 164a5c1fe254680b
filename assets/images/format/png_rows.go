package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/krkr/krkr/layer/pixel"
)

// A pass is a grid of the picture's pixels: all of them, or one of Adam7's seven.
type pass struct{ left, top, stepX, stepY int }

func (f *pngFile) passes() []pass {
	if f.interlaced {
		return []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	return []pass{{0, 0, 1, 1}}
}

// readAheadBytes is the size of stream from which inflating on another core pays.
const readAheadBytes = 64 << 10

func (f *pngFile) decode(p *Picture) error {
	p.Gray = f.colorType == pngGray || f.colorType == pngGrayAlpha
	stream := bytes.Join(f.data, nil)
	// The chunks' checksums have covered the stream, so zlib's own is not needed.
	const zlibHeader, methodDeflate = 2, 8
	if len(stream) < zlibHeader || stream[0]&15 != methodDeflate {
		return errors.New("the PNG's pixel data is not a zlib stream")
	}
	in := flate.NewReader(bytes.NewReader(stream[zlibHeader:]))
	if f.rowBytes(f.width)*f.height >= readAheadBytes {
		in = readAhead(in)
	}
	defer func() { _ = in.Close() }() // any fault that matters has come from Read
	colors := f.colors()
	for _, grid := range f.passes() {
		if err := f.decodePass(p, in, grid, colors); err != nil {
			return fmt.Errorf("the PNG's pixel data is damaged or cut short: %w", err)
		}
	}
	return nil
}

func (f *pngFile) decodePass(p *Picture, in io.Reader, grid pass, colors *palette) error {
	width := (f.width - grid.left + grid.stepX - 1) / grid.stepX
	if width == 0 {
		return nil
	}
	line, above := make([]byte, 1+f.rowBytes(width)), make([]byte, 1+f.rowBytes(width))
	samples, spread := make([]byte, width*f.channels()), make([]uint32, width)
	for y := grid.top; y < f.height; y += grid.stepY {
		if _, err := io.ReadFull(in, line); err != nil {
			return err
		}
		if err := unfilter(line[0], line[1:], above[1:], f.rowBytes(1)); err != nil {
			return err
		}
		row, narrow := p.Bitmap.Row(y), f.narrow(samples, line[1:])
		if grid.stepX == 1 {
			f.paint(row, narrow, line[1:], colors)
		} else {
			f.paint(spread, narrow, line[1:], colors)
			scatter(row[grid.left:], spread, grid.stepX)
		}
		if p.Indexes != nil {
			scatter(p.Indexes.Row(y)[grid.left:], narrow, grid.stepX)
		}
		line, above = above, line
	}
	return nil
}

func scatter[T byte | uint32](dst, src []T, step int) {
	if step == 1 {
		copy(dst, src)
		return
	}
	for i, v := range src {
		dst[i*step] = v
	}
}

// narrow returns a line's samples at one byte each, in scratch if they need changing.
func (f *pngFile) narrow(scratch, line []byte) []byte {
	switch f.depth {
	case 8:
		return line
	case 16:
		for i := range scratch {
			scratch[i] = line[2*i]
		}
	default:
		unpackSamples(scratch, line, f.depth)
	}
	return scratch
}

// colors returns the pixel for each sample of an indexed or grey picture.
func (f *pngFile) colors() *palette {
	if f.colorType == pngIndexed {
		colors := *f.palette
		for i, alpha := range f.transparency[:min(len(f.transparency), len(colors))] {
			colors[i] = colors[i]&pixel.ColorMask | uint32(alpha)<<24
		}
		return &colors
	}
	colors := new(palette)
	white := 1<<min(f.depth, 8) - 1
	for i := range white + 1 {
		level := byte(i * 255 / white)
		colors[i] = pixel.RGBA(level, level, level, 0xff)
	}
	if f.colorType == pngGray && f.depth <= 8 && len(f.transparency) == 2 {
		colors[f.transparency[1]] &= pixel.ColorMask
	}
	return colors
}

// paint turns samples into pixels.
func (f *pngFile) paint(dst []uint32, samples, line []byte, colors *palette) {
	switch f.colorType {
	case pngRGBA:
		copy(pixel.Bytes(dst), samples)
	case pngRGB:
		last := len(dst) - 1
		for x := range last {
			dst[x] = binary.LittleEndian.Uint32(samples[3*x:3*x+4]) | pixel.AlphaMask
		}
		dst[last] = pixel.RGBA(samples[3*last], samples[3*last+1], samples[3*last+2], 0xff)
	case pngGrayAlpha:
		for x := range dst {
			dst[x] = colors[samples[2*x]]&pixel.ColorMask | uint32(samples[2*x+1])<<24
		}
	default:
		colors.paint(dst, samples)
	}
	if key := f.transparentSamples(); key != nil {
		for x := range dst {
			if bytes.HasPrefix(line[x*len(key):], key) {
				dst[x] &= pixel.ColorMask
			}
		}
	}
}

// transparentSamples returns the bytes of the one transparent pixel value, unless the palette has dealt with it.
func (f *pngFile) transparentSamples() []byte {
	key := f.transparency
	switch applies := f.colorType == pngGray && f.depth == 16 || f.colorType == pngRGB && f.keyedColor; {
	case !applies || len(key) != 2*f.channels():
		return nil
	case f.depth == 8:
		return []byte{key[1], key[3], key[5]}
	}
	return key
}

// The ways in which a line's samples are predicted.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// unfilter restores a line in place. A sample's left neighbour is step bytes back.
func unfilter(filter byte, line, above []byte, step int) error {
	above = above[:len(line)]
	switch filter {
	case filterNone:
	case filterSub:
		for i := step; i < len(line); i++ {
			line[i] += line[i-step]
		}
	case filterUp:
		for i := range line {
			line[i] += above[i]
		}
	case filterAverage:
		for i := range step {
			line[i] += above[i] / 2
		}
		for i := step; i < len(line); i++ {
			line[i] += byte((int(line[i-step]) + int(above[i])) / 2)
		}
	case filterPaeth:
		for i := range step {
			line[i] += above[i]
		}
		for i := step; i < len(line); i++ {
			line[i] += byte(paethPredictor(int(line[i-step]), int(above[i]), int(above[i-step])))
		}
	default:
		return fmt.Errorf("a line has the filter %d", filter)
	}
	return nil
}

// paethPredictor picks the neighbour nearest to left+up-corner, in a form that needs no branches.
func paethPredictor(left, up, corner int) int {
	low, high := min(left, up), max(left, up)
	threshold := 3*corner - left - up
	if high <= threshold {
		corner = low
	}
	if threshold <= low {
		corner = high
	}
	return corner
}
