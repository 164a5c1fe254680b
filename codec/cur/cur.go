// Package cur decodes Windows pointer files: .cur, .ico and the first frame of an .ani.
package cur

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"golang.org/x/image/riff"
)

// MaxSide is the largest width and height that the format can describe.
const MaxSide = 256

var (
	// ErrFormat reports a file that is not a pointer.
	ErrFormat = errors.New("not a Windows cursor")
	// ErrCutShort reports a file that ends too soon.
	ErrCutShort = errors.New("the cursor file is cut short")
)

// Cursor is a picture and the point of it that does the pointing.
type Cursor struct {
	Picture image.Image
	HotSpot image.Point
}

// fileHeader is a file's directory, as far as its first picture.
type fileHeader struct {
	Zero, Kind, Count uint16
	_                 [4]byte
	HotX, HotY        uint16
	_, Offset         uint32
}

const kindIcon, kindCursor = 1, 2

// Decode reads the first picture of a pointer file.
func Decode(data []byte) (Cursor, error) {
	if bytes.HasPrefix(data, []byte("RIFF")) {
		frame, err := firstFrame(data)
		if err != nil {
			return Cursor{}, fmt.Errorf("%w: %w", ErrFormat, err)
		}
		data = frame
	}
	var header fileHeader
	_, err := binary.Decode(data, binary.LittleEndian, &header)
	if err != nil || header.Zero != 0 || header.Count == 0 || (header.Kind != kindIcon && header.Kind != kindCursor) {
		return Cursor{}, ErrFormat
	}
	data = data[min(uint64(header.Offset), uint64(len(data))):]
	var cursor Cursor
	if header.Kind == kindCursor {
		cursor.HotSpot = image.Pt(int(header.HotX), int(header.HotY))
	}
	if config, notPNG := png.DecodeConfig(bytes.NewReader(data)); notPNG != nil {
		cursor.Picture, err = decodeBitmap(data)
	} else if err = checkSize(config.Width, config.Height); err == nil {
		cursor.Picture, err = png.Decode(bytes.NewReader(data))
	}
	return cursor, err
}

func firstFrame(data []byte) ([]byte, error) {
	// Many editors count the header in the file's size, or get it wrong in other ways.
	const headerSize = 8
	if data = bytes.Clone(data); len(data) >= headerSize {
		binary.LittleEndian.PutUint32(data[4:], uint32(len(data)-headerSize))
	}
	_, chunks, err := riff.NewReader(bytes.NewReader(data))
	for inFrames := false; err == nil; {
		id, size, body, nextErr := chunks.Next()
		switch err = nextErr; {
		case err != nil:
		case string(id[:]) == "icon":
			return io.ReadAll(body)
		case id == riff.LIST && !inFrames:
			if kind, frames, listErr := riff.NewListReader(size, body); listErr == nil && string(kind[:]) == "fram" {
				chunks, inFrames = frames, true
			}
		}
	}
	return nil, err
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return fmt.Errorf("%w: its size is %d by %d", ErrFormat, width, height)
	}
	return nil
}

type bitmapHeader struct {
	Size          uint32
	Width, Height int32 // the height counts the colour rows and the mask rows
	_, Depth      uint16
	_             [16]byte
	Colors, _     uint32
}

// decodeBitmap reads bottom-up colour rows, followed by a one-bit mask of transparent pixels.
func decodeBitmap(data []byte) (image.Image, error) {
	var header bitmapHeader
	headerSize, err := binary.Decode(data, binary.LittleEndian, &header)
	if err != nil {
		return nil, ErrCutShort
	}
	width, height, depth := int(header.Width), int(header.Height/2), int(header.Depth)
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	colors := 0
	switch depth {
	case 1, 4, 8:
		if colors = 1 << depth; header.Colors != 0 && header.Colors < uint32(colors) {
			colors = int(header.Colors)
		}
	case 24, 32:
	default:
		return nil, fmt.Errorf("%w: it has %d bits a pixel", ErrFormat, depth)
	}
	stride, maskStride := (width*depth+31)/32*4, (width+31)/32*4
	if len(data) < headerSize+4*colors+(stride+maskStride)*height {
		return nil, ErrCutShort
	}
	palette := data[headerSize:]
	rows := palette[4*colors:]
	mask := rows[stride*height:]
	hasAlpha := false
	for i := 3; depth == 32 && i < stride*height; i += 4 {
		hasAlpha = hasAlpha || rows[i] != 0
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			bgra := rows[y*stride+x*depth/8:]
			if colors > 0 {
				bgra = palette[4*min(bitsAt(rows[y*stride:], x, depth), colors-1):]
			}
			c := color.NRGBA{R: bgra[2], G: bgra[1], B: bgra[0], A: 0xff}
			switch {
			case hasAlpha:
				c.A = bgra[3]
			case bitsAt(mask[y*maskStride:], x, 1) == 0:
			case c.R|c.G|c.B == 0:
				c.A = 0
			default: // inverts the screen on Windows; black is what shows on most pages
				c = color.NRGBA{A: 0xff}
			}
			picture.SetNRGBA(x, height-1-y, c)
		}
	}
	return picture, nil
}

func bitsAt(row []byte, x, depth int) int {
	return int(row[x*depth/8]>>(8-depth-x*depth%8)) & (1<<depth - 1)
}
