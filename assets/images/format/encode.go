package format

import (
	"bytes"
	"fmt"
	"image/gif"
	"image/jpeg"
	"regexp"
	"strconv"

	"github.com/krkr/krkr/codec/tlg"
	"github.com/krkr/krkr/layer/pixel"
)

// Encoding says how to store a picture.
type Encoding struct {
	Kind Kind // any but WebP
	// BitsPerPixel is 32, or 24 to leave out alpha. A BMP may have 8, and is then dithered.
	BitsPerPixel int
	Version      tlg.Version // of a TLG
	Quality      int         // of a JPEG, from 1 to 100
}

const defaultQuality = 90

var encodingName = regexp.MustCompile(`^(?:(bmp)(8|24|32)?|(png)(24|32)?|(tlg5|tlg6)(\d*)|(jpg)(\d*))$`)

// ParseEncoding returns the encoding that scripts call by a name: bmp, bmp8,
// bmp24, bmp32, png, png24, png32, jpg, jpg followed by a quality, as in
// jpg075, or tlg5 or tlg6 with an optional 24 or 32.
func ParseEncoding(name string) (Encoding, error) {
	m := encodingName.FindStringSubmatch(name)
	if m == nil {
		return Encoding{}, fmt.Errorf("unknown image format %q: use bmp, bmp8, bmp24, png, png24, jpg, tlg5, tlg524, tlg6 or tlg624", name)
	}
	e := Encoding{BitsPerPixel: 32}
	number, err := strconv.Atoi(m[2] + m[4] + m[6] + m[8])
	if number == 24 {
		e.BitsPerPixel = 24
	}
	switch m[1] + m[3] + m[5] + m[7] {
	case "bmp":
		e.Kind = BMP
		if number == 8 {
			e.BitsPerPixel = 8
		}
	case "png":
		e.Kind = PNG
	case "tlg5":
		e.Kind, e.Version = TLG, tlg.TLG5
	case "tlg6":
		e.Kind, e.Version = TLG, tlg.TLG6
	default:
		e.Kind, e.BitsPerPixel, e.Quality = JPEG, 24, defaultQuality
		if err == nil {
			e.Quality = min(max(number, 1), 100)
		}
	}
	return e, nil
}

// KeepsTags reports whether the encoding has a place for tags.
func (e Encoding) KeepsTags() bool { return e.Kind == PNG || e.Kind == TLG }

// Encode returns the file for a bitmap.
func (e Encoding) Encode(b *pixel.Bitmap, tags Tags) ([]byte, error) {
	if b.Bounds().Empty() {
		return nil, fmt.Errorf("cannot encode a picture of %dx%d", b.Width(), b.Height())
	}
	var out bytes.Buffer
	var err error
	switch e.Kind {
	case BMP:
		return encodeBMP(b, e.BitsPerPixel), nil
	case PNG:
		return encodePNG(b, max(e.BitsPerPixel/8, 3), tags)
	case JPEG:
		err = jpeg.Encode(&out, withoutAlpha(b), &jpeg.Options{Quality: e.Quality})
	case GIF:
		err = gif.Encode(&out, withoutAlpha(b), nil)
	case TLG:
		err = tlg.Encode(&out, b.NRGBA(), &tlg.Options{Version: e.Version, Channels: tlg.Channels(e.BitsPerPixel / 8), Tags: tags})
	default:
		err = fmt.Errorf("cannot encode %s", e.Kind)
	}
	return out.Bytes(), err
}
