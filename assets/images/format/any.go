package format

import (
	"errors"

	"golang.org/x/image/bmp"
)

// parseAny goes by content, and accepts what other programs do where Kirikiri is stricter.
func parseAny(data []byte) (file, error) {
	kind, err := Sniff(data)
	if err != nil {
		return nil, err
	}
	f, err := parse(kind, data)
	if errors.Is(err, errExtendedBMP) {
		return parseWith(BMP, data, bmp.DecodeConfig, bmp.Decode)
	}
	if png, ok := f.(*pngFile); ok {
		png.keyedColor = true
	}
	return f, err
}

// DecodeAny decodes a file of any kind as a picture editor would. Unlike [Decode], it reads
// BMP files with later headers, and honours the transparent colour of a true-colour PNG.
func DecodeAny(data []byte) (*Picture, error) {
	f, err := parseAny(data)
	if err != nil {
		return nil, err
	}
	return decodeFile(f, nil)
}

// ReadAnyHeader is [ReadHeader] for the files that [DecodeAny] reads.
func ReadAnyHeader(data []byte) (Header, error) {
	f, err := parseAny(data)
	if err != nil {
		return Header{}, err
	}
	return f.header(), nil
}
