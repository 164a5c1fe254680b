package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
)

// Prerendered is a bitmap font of one size, read from a .tft file.
type Prerendered struct {
	data    []byte
	version uint8
	entries map[rune]prerenderedEntry
}

const prerenderedMagic = "TVP pre-rendered font\x1a"

// prerenderedHeader starts a .tft file. All numbers are little-endian.
type prerenderedHeader struct {
	Magic             [len(prerenderedMagic)]byte
	Version, CharSize uint8
	Count             uint32
	CharsAt           uint32 // Count UTF-16 units
	EntriesAt         uint32 // Count entries, in the same order
}

type prerenderedEntry struct {
	DataAt        uint32
	Width, Height uint16
	Left, Top     int16 // from the start of the baseline, with y up
	StepX, StepY  int16
	Advance       int16
	_             uint16
}

// FullCoverage is the value of a fully covered pixel in Kirikiri's own glyph bitmaps.
const FullCoverage = 64

// ParsePrerendered reads a .tft file. The result keeps data.
func ParsePrerendered(data []byte) (*Prerendered, error) {
	const maxCount = 1 << 16
	if !bytes.HasPrefix(data, []byte(prerenderedMagic)) {
		return nil, errors.New("not a pre-rendered font")
	}
	from := func(at uint32) []byte { return data[min(uint64(at), uint64(len(data))):] }
	var header prerenderedHeader
	if _, err := binary.Decode(data, binary.LittleEndian, &header); err != nil {
		return nil, errCutShort
	}
	if header.Version > 1 || header.CharSize != 2 || header.Count > maxCount {
		return nil, fmt.Errorf("unsupported pre-rendered font: version %d with %d characters of %d bytes",
			header.Version, header.Count, header.CharSize)
	}
	chars, entries := make([]uint16, header.Count), make([]prerenderedEntry, header.Count)
	_, charsErr := binary.Decode(from(header.CharsAt), binary.LittleEndian, chars)
	_, entriesErr := binary.Decode(from(header.EntriesAt), binary.LittleEndian, entries)
	if charsErr != nil || entriesErr != nil {
		return nil, errCutShort
	}
	p := &Prerendered{data: data, version: header.Version, entries: make(map[rune]prerenderedEntry, len(chars))}
	for i, entry := range entries {
		if entry.Width > MaxHeight || entry.Height > MaxHeight || uint64(entry.DataAt) > uint64(len(data)) {
			return nil, fmt.Errorf("the glyph of U+%04X is damaged", chars[i])
		}
		p.entries[rune(chars[i])] = entry
	}
	return p, nil
}

func (p *Prerendered) find(r rune) (prerenderedEntry, bool) {
	if p == nil {
		return prerenderedEntry{}, false
	}
	entry, ok := p.entries[r]
	return entry, ok
}

// glyph unpacks a bitmap. A byte above FullCoverage repeats the last pixel: in version 0 as often
// as the next byte says, and in version 1 by as much as it exceeds FullCoverage.
func (p *Prerendered) glyph(entry prerenderedEntry, baseline image.Point) rendering {
	corner := baseline.Add(image.Pt(int(entry.Left), -int(entry.Top)))
	mask := image.NewAlpha(image.Rect(0, 0, int(entry.Width), int(entry.Height)).Add(corner))
	packed, pixels := p.data[entry.DataAt:], mask.Pix
	var value uint8
	for len(packed) > 0 && len(pixels) > 0 {
		code, count := int(packed[0]), 1
		packed = packed[1:]
		switch {
		case code <= FullCoverage:
			value = coverageOf(code)
		case p.version == 1:
			count = code - FullCoverage
		case len(packed) > 0:
			count, packed = int(packed[0]), packed[1:]
		}
		for ; count > 0 && len(pixels) > 0; count-- {
			pixels[0], pixels = value, pixels[1:]
		}
	}
	return rendering{mask: mask, step: image.Pt(int(entry.StepX), int(entry.StepY))}
}
