package mpeg1

import (
	"encoding/binary"
	"image"
)

// The factors of ITU-R BT.601, in 16 fractional bits.
const luminance, redCr, greenCb, greenCr, blueCb = 76309, 104597, 25675, 53279, 132201

// headroom is more than the furthest that a colour can fall below black.
const headroom = 384

// levels saturates a colour to which headroom has been added. Nothing changes it.
var levels = func() (table [1024]byte) {
	for i := range table {
		table[i] = saturate(int32(i - headroom))
	}
	return table
}()

// tint is what the colour differences add to red, green and blue.
type tint struct{ red, green, blue int }

func tintOf(cb, cr byte) tint {
	const black = headroom<<16 + 1<<15 - 16*luminance
	blue, red := int(cb)-128, int(cr)-128
	return tint{black + redCr*red, black - greenCb*blue - greenCr*red, black + blueCb*blue}
}

func (t tint) pixel(luma byte) uint32 {
	level := int(luma) * luminance
	return uint32(levels[(level+t.red)>>16&1023]) | uint32(levels[(level+t.green)>>16&1023])<<8 |
		uint32(levels[(level+t.blue)>>16&1023])<<16 | 0xff<<24
}

// Paint converts a picture to opaque pixels in dst, which must be at least as large. Package draw
// would not do: it takes luminance to run from 0 to 255, and video's runs from 16 to 235.
func Paint(dst *image.NRGBA, picture *image.YCbCr) {
	width := picture.Rect.Dx()
	for y := range picture.Rect.Dy() {
		chroma := y / 2 * picture.CStride
		paintRow(dst.Pix[y*dst.Stride:], picture.Y[y*picture.YStride:][:width], picture.Cb[chroma:], picture.Cr[chroma:])
	}
}

func paintRow(out, luma, blues, reds []byte) {
	pairs := len(luma) / 2
	for i := range pairs {
		t := tintOf(blues[i], reds[i])
		binary.LittleEndian.PutUint64(out[8*i:8*i+8], uint64(t.pixel(luma[2*i]))|uint64(t.pixel(luma[2*i+1]))<<32)
	}
	if len(luma)%2 == 1 {
		binary.LittleEndian.PutUint32(out[8*pairs:], tintOf(blues[pairs], reds[pairs]).pixel(luma[2*pairs]))
	}
}
