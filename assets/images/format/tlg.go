package format

import (
	"fmt"

	"github.com/krkr/krkr/codec/tlg"
)

type tlgFile struct{ *tlg.File }

func parseTLG(data []byte) (file, error) {
	f, err := tlg.Parse(data)
	return tlgFile{f}, err
}

func (f tlgFile) header() Header {
	return Header{
		Kind: TLG, Width: f.Width, Height: f.Height, BitsPerPixel: 8 * int(f.Channels),
		Variant: fmt.Sprint("TLG", f.Version), Tags: f.Tags,
	}
}

func (f tlgFile) decode(p *Picture) error {
	p.Gray = f.Channels == tlg.Gray
	return f.DecodeInto(p.Bitmap.NRGBA())
}
