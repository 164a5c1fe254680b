package format

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"io"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"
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

func parseJPEG(data []byte) (file, error) {
	return parseWith(JPEG, data, jpeg.DecodeConfig, jpeg.Decode)
}
func parseGIF(data []byte) (file, error) { return parseWith(GIF, data, gif.DecodeConfig, gif.Decode) }
func parseWebP(data []byte) (file, error) {
	return parseWith(WebP, data, webp.DecodeConfig, webp.Decode)
}

// DecodeExtendedBMP decodes a file for which [Decode] returns [ErrExtendedBMP].
func DecodeExtendedBMP(data []byte) (*Picture, error) {
	f, err := parseWith(BMP, data, bmp.DecodeConfig, bmp.Decode)
	if err != nil {
		return nil, err
	}
	return decodeFile(f)
}

func (f *libraryFile) header() Header {
	h := Header{Kind: f.kind, Width: f.config.Width, Height: f.config.Height, BitsPerPixel: 32}
	switch f.config.ColorModel.(type) {
	case color.Palette:
		h.BitsPerPixel, h.HasPalette = 8, true
	default:
		switch f.config.ColorModel {
		case color.GrayModel:
			h.BitsPerPixel = 8
		case color.YCbCrModel, color.RGBAModel:
			h.BitsPerPixel = 24
		}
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
	switch m := decoded.(type) {
	case *image.NRGBA:
		for y := range area.Dy() {
			copy(dst.Pix[y*dst.Stride:], m.Pix[y*m.Stride:][:4*area.Dx()])
		}
	case *image.YCbCr:
		paintYCbCr(p.Bitmap, m, f.levels())
	case *image.NYCbCrA:
		paintYCbCr(p.Bitmap, &m.YCbCr, f.levels())
		for y := range area.Dy() {
			for x, alpha := range m.A[y*m.AStride:][:area.Dx()] {
				dst.Pix[y*dst.Stride+4*x+3] = alpha
			}
		}
	default:
		// What is left is opaque or has one transparent colour, so premultiplying changes nothing.
		draw.Draw((*image.RGBA)(dst), area, m, area.Min, draw.Src)
	}
	if m, ok := decoded.(*image.Paletted); ok && p.Indexes != nil {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			copy(p.Indexes.Row(y)[area.Min.X:area.Max.X], m.Pix[m.PixOffset(area.Min.X, y):])
		}
	}
	_, p.Gray = decoded.(*image.Gray)
	return nil
}

func (f *libraryFile) levels() yccLevels {
	if f.kind == WebP {
		return videoLevels()
	}
	return fullLevels()
}
