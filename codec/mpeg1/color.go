package mpeg1

import (
	"encoding/binary"
	"image"
)

// Paint converts a picture to opaque pixels in dst, which must be at least as large. Package draw
// would not do: it takes luminance to run from 0 to 255, and video's runs from 16 to 235.
func Paint(dst *image.NRGBA, picture *image.YCbCr) {
	// The factors of ITU-R BT.601, in 16 fractional bits.
	const luminance, redCr, greenCb, greenCr, blueCb = 76309, 104597, 25675, 53279, 132201
	const black = 1<<15 - 16*luminance
	width := picture.Rect.Dx()
	for y := range picture.Rect.Dy() {
		out, luma := dst.Pix[y*dst.Stride:][:4*width], picture.Y[y*picture.YStride:][:width]
		blues, reds := picture.Cb[y/2*picture.CStride:], picture.Cr[y/2*picture.CStride:]
		var red, green, blue int32
		for x, sample := range luma {
			if x&1 == 0 {
				cb, cr := int32(blues[x>>1])-128, int32(reds[x>>1])-128
				red, green, blue = black+redCr*cr, black-greenCb*cb-greenCr*cr, black+blueCb*cb
			}
			level := int32(sample) * luminance
			r, g, b := uint32((level+red)>>16), uint32((level+green)>>16), uint32((level+blue)>>16)
			if r|g|b > 255 {
				r, g, b = uint32(saturate(int32(r))), uint32(saturate(int32(g))), uint32(saturate(int32(b)))
			}
			binary.LittleEndian.PutUint32(out[4*x:4*x+4], r|g<<8|b<<16|0xff<<24)
		}
	}
}
