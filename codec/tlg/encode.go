package tlg

import (
	"bufio"
	"image"
	"image/color"
	"image/draw"
	"io"
)

// Options are the choices for [Encode]. The zero value gives the defaults.
type Options struct {
	// Version defaults to TLG6.
	Version Version
	// Channels defaults to RGB for an opaque image, and otherwise to RGBA. Gray
	// must be asked for, because Kirikiri's editions do not decode it alike.
	Channels Channels
	// Tags, if there are any, are stored in a TLG0 wrapper.
	Tags map[string]string
}

// Encode writes m in TLG format; o may be nil. The pixels of an [*image.NRGBA]
// are kept exactly, even the colour of transparent ones. Other images are first
// converted to one.
func Encode(w io.Writer, m image.Image, o *Options) error {
	return encodeWith(fastestKernels(), w, m, o)
}

func encodeWith(k kernels, w io.Writer, m image.Image, o *Options) error {
	if o == nil {
		o = new(Options)
	}
	h := Header{Version: o.Version, Channels: o.Channels, Width: m.Bounds().Dx(), Height: m.Bounds().Dy()}
	if h.Version == 0 {
		h.Version = TLG6
	}
	if h.Channels == 0 {
		h.Channels = RGBA
	}
	if err := h.check(); err != nil {
		return err
	}
	src := straight(m)
	switch {
	case h.Channels == Gray:
		src = grayLevels(src)
	case o.Channels == 0 && src.Opaque():
		h.Channels = RGB
	}
	parts := [][]byte{h.bytes()}
	if h.Version == TLG5 {
		return writeParts(w, append(parts, encode5(k, src, h.Channels)...), o.Tags)
	}
	return writeParts(w, append(parts, encode6(k, src, h.Channels)...), o.Tags)
}

func totalSize(parts [][]byte) (size int) {
	for _, part := range parts {
		size += len(part)
	}
	return size
}

func writeParts(w io.Writer, parts [][]byte, tags map[string]string) error {
	if len(tags) > 0 {
		before, after := wrapper(totalSize(parts), tags)
		parts = append(append([][]byte{before}, parts...), after)
	}
	out := bufio.NewWriter(w)
	for _, part := range parts {
		if _, err := out.Write(part); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (h Header) bytes() []byte {
	start := append([]byte(magic5), byte(h.Channels))
	if h.Version == TLG6 {
		start = append([]byte(magic6), byte(h.Channels), 0, 0, 0)
	}
	return appendInt(appendInt(start, h.Width), h.Height)
}

// straight returns m with alpha that is not premultiplied, without a copy if it can.
func straight(m image.Image) *image.NRGBA {
	if same, ok := m.(*image.NRGBA); ok {
		return same
	}
	bounds := m.Bounds()
	out := image.NewNRGBA(bounds)
	if whole, ok := m.(interface{ Opaque() bool }); ok && whole.Opaque() {
		draw.Draw((*image.RGBA)(out), bounds, m, bounds.Min, draw.Src)
		return out
	}
	// Package draw would pass through premultiplied colour, and so lose what lies under low alpha.
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := m.At(x, y)
			if deep, ok := c.(color.NRGBA64); ok {
				c = color.NRGBA{R: byte(deep.R >> 8), G: byte(deep.G >> 8), B: byte(deep.B >> 8), A: byte(deep.A >> 8)}
			}
			out.Set(x, y, c)
		}
	}
	return out
}

// grayLevels returns an image whose blue, the first channel stored, is the brightness of m.
func grayLevels(m *image.NRGBA) *image.NRGBA {
	gray := image.NewGray(m.Rect)
	draw.Draw(gray, m.Rect, m, m.Rect.Min, draw.Src)
	return straight(gray)
}
