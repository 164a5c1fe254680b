package tlg

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
)

// A File is a parsed TLG file whose pixels have not been decoded yet. It is
// safe for concurrent use.
type File struct {
	Header
	// Tags holds the pairs of the TLG0 wrapper, and is nil if there are none.
	Tags map[string]string

	bandHeight int      // rows that are compressed together
	streams    []stream // one for each band and channel, in the file's order
	filters    []byte   // TLG6: one for each block
}

// A stream is the compressed form of one channel of one band.
type stream struct {
	data []byte
	raw  bool // TLG5: the samples are stored as they are
}

// Parse reads the header and tags of the file in data and checks its layout,
// so that a file which is cut short fails here, before any memory is set aside
// for its pixels. The result refers to data.
func Parse(data []byte) (*File, error) {
	in := &reader{rest: slices.Clip(data)} // kernels may read up to a slice's capacity
	f := new(File)
	var err error
	if in.skipMagic(magicWrapper) {
		picture := in.sized("the wrapped picture")
		if f.Tags, err = in.chunks(); err != nil {
			return nil, err
		}
		in = &reader{rest: picture}
	}
	if f.Header, err = in.header(); err != nil {
		return nil, err
	}
	if f.Version == TLG5 {
		err = f.parse5(in)
	} else {
		err = f.parse6(in)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// DecodeInto overwrites dst, which must be of the file's size, with its
// pixels. dst may be part of a larger image. A picture without alpha becomes
// opaque. After an error the contents of dst are undefined.
func (f *File) DecodeInto(dst *image.NRGBA) error {
	return f.decodeWith(fastestKernels(), dst)
}

func (f *File) decodeWith(k kernels, dst *image.NRGBA) error {
	if size := dst.Rect.Size(); size != image.Pt(f.Width, f.Height) {
		return fmt.Errorf("tlg: cannot decode a %dx%d picture into %dx%d pixels", f.Width, f.Height, size.X, size.Y)
	}
	if f.Version == TLG5 {
		return f.decode5(k, dst)
	}
	return f.decode6(k, dst)
}

func (f *File) bands() int { return divideUp(f.Height, f.bandHeight) }

// band returns the first row, the number of rows and the streams of band i.
func (f *File) band(i int) (top, rows int, streams []stream) {
	top = i * f.bandHeight
	return top, min(f.bandHeight, f.Height-top), f.streams[i*int(f.Channels):][:f.Channels]
}

// row returns the pixels of the y-th row from the top of m.
func row(m *image.NRGBA, y int) []byte { return m.Pix[y*m.Stride:][:4*m.Rect.Dx()] }

// A reader takes fields from the front of a file. After the first one that is
// missing, err is set and the rest read as empty.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) take(n int, what string) []byte {
	if r.err == nil && (n < 0 || n > len(r.rest)) {
		r.err = FormatError("the file is cut short in " + what)
	}
	if r.err != nil {
		return nil
	}
	field := r.rest[:n]
	r.rest = r.rest[n:]
	return field
}

func (r *reader) byte(what string) byte {
	if field := r.take(1, what); field != nil {
		return field[0]
	}
	return 0
}

func (r *reader) uint32(what string) uint32 {
	if field := r.take(4, what); field != nil {
		return binary.LittleEndian.Uint32(field)
	}
	return 0
}

// int reads a size, which is negative if the file lies about it.
func (r *reader) int(what string) int { return int(int32(r.uint32(what))) }

// sized reads a length and that many bytes.
func (r *reader) sized(what string) []byte { return r.take(r.int(what), what) }

func (r *reader) skipMagic(magic string) (found bool) {
	r.rest, found = bytes.CutPrefix(r.rest, []byte(magic))
	return found
}

func (r *reader) header() (Header, error) {
	const what = "the header"
	var h Header
	switch {
	case r.skipMagic(magic5):
		h.Version = TLG5
	case r.skipMagic(magic6):
		h.Version = TLG6
	default:
		return h, FormatError("no TLG5 or TLG6 signature")
	}
	h.Channels = Channels(r.byte(what))
	if h.Version == TLG6 {
		for _, reserved := range []string{"data flags", "a colour type", "a Golomb table of its own"} {
			if r.byte(what) != 0 {
				return h, UnsupportedError("TLG6 with " + reserved)
			}
		}
	}
	h.Width, h.Height = r.int(what), r.int(what)
	if r.err != nil {
		return h, r.err
	}
	return h, h.check()
}
