package format

import (
	"errors"
	stdjpeg "image/jpeg"

	"github.com/krkr/krkr/codec/jpeg"
)

type jpegFile struct{ *jpeg.File }

func parseJPEG(data []byte) (file, error) {
	f, err := jpeg.Parse(data)
	if errors.As(err, new(jpeg.UnsupportedError)) {
		return parseWith(JPEG, data, stdjpeg.DecodeConfig, stdjpeg.Decode) // CMYK and RGB
	}
	return jpegFile{f}, err
}

func (f jpegFile) header() Header {
	h := Header{Kind: JPEG, Width: f.Width, Height: f.Height, BitsPerPixel: 24}
	if f.Gray {
		h.BitsPerPixel = 8
	}
	return h
}

func (f jpegFile) decode(p *Picture) error {
	p.Gray = f.Gray
	err := f.DecodeInto(p.Bitmap.NRGBA())
	if p.Incomplete = errors.Is(err, jpeg.ErrIncomplete); p.Incomplete {
		return nil
	}
	return err
}
