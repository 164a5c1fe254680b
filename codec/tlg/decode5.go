package tlg

import (
	"encoding/binary"
	"fmt"
	"image"
)

const opaque = 0xff000000 // the alpha of a pixel read as a little-endian word

func (f *File) parse5(in *reader) error {
	bandHeight := in.int("the header")
	if in.err != nil {
		return in.err
	}
	if bandHeight < 1 {
		return FormatError(fmt.Sprintf("a band height of %d", bandHeight))
	}
	f.bandHeight = min(bandHeight, f.Height)
	if in.take(4*f.bands(), "the table of band sizes"); in.err != nil {
		return in.err
	}
	f.streams = make([]stream, f.bands()*int(f.Channels))
	for i := range f.bands() {
		_, rows, streams := f.band(i)
		for c := range streams {
			raw := in.byte("the pixel data") != 0
			data := in.sized("the pixel data")
			if in.err != nil {
				return in.err
			}
			if samples := rows * f.Width; samples/maxExpansion > len(data) || raw && samples > len(data) {
				return FormatError(fmt.Sprintf("too little pixel data for a size of %dx%d", f.Width, f.Height))
			}
			streams[c] = stream{data: data, raw: raw}
		}
	}
	return nil
}

// decode5 runs on one goroutine: every stream continues the history of the last.
func (f *File) decode5(k kernels, dst *image.NRGBA) error {
	bandSize := f.bandHeight * f.Width * int(f.Channels)
	history := newWindow(bandSize)
	// Without an alpha plane, the differences of alpha are zero and every row
	// inherits it from the one above the picture.
	above, zeros := make([]byte, 4*f.Width), make([]byte, f.Width)
	if f.Channels == RGB {
		for i := 3; i < len(above); i += 4 {
			above[i] = 0xff
		}
	}
	for i := range f.bands() {
		top, rows, streams := f.band(i)
		history.reserve(bandSize)
		var planes [RGBA][]byte
		for c, s := range streams {
			planes[c] = s.data
			if !s.raw {
				var err error
				if planes[c], err = history.expand(k, s.data, rows*f.Width); err != nil {
					return err
				}
			}
		}
		for y := range rows {
			samples := [RGBA][]byte{3: zeros}
			for c := range streams {
				samples[c] = planes[c][y*f.Width:][:f.Width]
			}
			out := row(dst, top+y)
			k.integrate(out, above, samples[0], samples[1], samples[2], samples[3])
			above = out
		}
	}
	return nil
}

// integrateFrom restores a row from pixel x on. Each pixel is the one above
// plus the sum of the row's differences so far.
func integrateFrom(x int, out, above, b, g, r, a []byte) {
	var sum uint32
	if x > 0 {
		sum = subBytes(pixelAt(out, x-1), pixelAt(above, x-1))
	}
	g, r, a = g[:len(b)], r[:len(b)], a[:len(b)]
	for ; x < len(b); x++ {
		sum = addBytes(sum, uint32(r[x]+g[x])|uint32(g[x])<<8|uint32(b[x]+g[x])<<16|uint32(a[x])<<24)
		setPixel(out, x, addBytes(sum, pixelAt(above, x)))
	}
}

func pixelAt(row []byte, x int) uint32     { return binary.LittleEndian.Uint32(row[4*x : 4*x+4]) }
func setPixel(row []byte, x int, p uint32) { binary.LittleEndian.PutUint32(row[4*x:4*x+4], p) }

const highBits = 0x80808080

// addBytes and subBytes work on the four samples of a pixel at once, modulo 256.
func addBytes(p, q uint32) uint32 { return (p&^highBits + q&^highBits) ^ (p^q)&highBits }
func subBytes(p, q uint32) uint32 { return ((p | highBits) - q&^highBits) ^ (p^^q)&highBits }
