package cur

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"
)

func pointerFile(picture []byte) []byte {
	file, _ := binary.Append(nil, binary.LittleEndian, fileHeader{Kind: kindCursor, Count: 1, HotX: 1, Offset: 22})
	return append(file, picture...)
}

// bitmapFile is a 2 by 1 pointer whose mask hides the second pixel.
func bitmapFile(depth uint16, paletteAndRow ...byte) []byte {
	header, _ := binary.Append(nil, binary.LittleEndian, bitmapHeader{Size: 40, Width: 2, Height: 2, Depth: depth, Colors: 2})
	return pointerFile(slices.Concat(header, paletteAndRow, []byte{0x40, 0, 0, 0}))
}

func chunk(id string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return append(binary.LittleEndian.AppendUint32([]byte(id), uint32(len(body))), body...)
}

var red = color.NRGBA{R: 0xff, A: 0xff}

// samples all show a red pixel and a clear one.
func samples(t testing.TB) map[string][]byte {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	picture.SetNRGBA(0, 0, red)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	oneBit := bitmapFile(1, 0, 0, 0, 0, 0, 0, 0xff, 0, 0x80, 0, 0, 0)
	return map[string][]byte{
		"1 bit":      oneBit,
		"4 bits":     bitmapFile(4, 0, 0, 0, 0, 0, 0, 0xff, 0, 0x10, 0, 0, 0),
		"24 bits":    bitmapFile(24, 0, 0, 0xff, 0, 0, 0, 0, 0),
		"32 bits":    bitmapFile(32, 0, 0, 0xff, 0xff, 0, 0, 0, 0),
		"zero alpha": bitmapFile(32, 0, 0, 0xff, 0, 0, 0, 0, 0),
		"png":        pointerFile(encoded.Bytes()),
		"animated": chunk("RIFF", []byte("ACON"), chunk("LIST", []byte("INFO")),
			chunk("anih", make([]byte, 36)), chunk("LIST", []byte("fram"), chunk("icon", oneBit))),
	}
}

func TestDecode(t *testing.T) {
	for name, file := range samples(t) {
		cursor, err := Decode(file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if p := cursor.Picture; cursor.HotSpot != image.Pt(1, 0) || p.At(0, 0) != red || p.At(1, 0) != (color.NRGBA{}) {
			t.Errorf("%s: hot spot %v, pixels %v %v", name, cursor.HotSpot, p.At(0, 0), p.At(1, 0))
		}
	}
	if _, err := Decode(samples(t)["24 bits"][:66]); !errors.Is(err, ErrCutShort) {
		t.Errorf("a cut file: %v", err)
	}
	if _, err := Decode([]byte("this is not a pointer file")); !errors.Is(err, ErrFormat) {
		t.Errorf("text: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range samples(f) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if cursor, err := Decode(data); err == nil && cursor.Picture.Bounds().Dx() > MaxSide {
			t.Errorf("the picture is %v", cursor.Picture.Bounds())
		}
	})
}
