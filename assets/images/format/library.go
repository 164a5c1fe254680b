package format

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
)

// A libraryFile is decoded by a package in the manner of image/png, and then converted.
type libraryFile struct {
	kind   Kind
	config image.Config
	data   []byte
	read   func(io.Reader) (image.Image, error)
}

func parseWith(kind Kind, data []byte, readConfig func(io.Reader) (image.Config, error), read func(io.Reader) (image.Image, error)) (*libraryFile, error) {
	config, err := readConfig(bytes.NewReader(data))
	return &libraryFile{kind, config, data, read}, nameEOF(err)
}

func nameEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return err
}

func parseGIF(data []byte) (file, error) { return parseWith(GIF, data, gif.DecodeConfig, gif.Decode) }

func (f *libraryFile) header() Header {
	h := Header{Kind: f.kind, Width: f.config.Width, Height: f.config.Height, BitsPerPixel: 32}
	if _, ok := f.config.ColorModel.(color.Palette); ok {
		h.BitsPerPixel, h.HasPalette = 8, true
	} else if f.config.ColorModel == color.YCbCrModel || f.config.ColorModel == color.RGBAModel {
		h.BitsPerPixel = 24
	}
	return h
}

func (f *libraryFile) decode(p *Picture) error {
	decoded, err := f.read(bytes.NewReader(f.data))
	if err != nil {
		return nameEOF(err)
	}
	// The first frame of a GIF may cover only part of the picture.
	area := decoded.Bounds()
	if !area.In(p.Bitmap.Bounds()) {
		return errors.New("the picture is larger than its header says")
	}
	dst := p.Bitmap.NRGBA()
	clear(dst.Pix)
	if m, ok := decoded.(*image.NRGBA); ok {
		for y := range area.Dy() {
			copy(dst.Pix[y*dst.Stride:], m.Pix[y*m.Stride:][:4*area.Dx()])
		}
	} else {
		// What is left is opaque or has one transparent colour, so premultiplying changes nothing.
		draw.Draw((*image.RGBA)(dst), area, decoded, area.Min, draw.Src)
	}
	if m, ok := decoded.(*image.Paletted); ok && p.Indexes != nil {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			copy(p.Indexes.Row(y)[area.Min.X:area.Max.X], m.Pix[m.PixOffset(area.Min.X, y):])
		}
	}
	return nil
}
