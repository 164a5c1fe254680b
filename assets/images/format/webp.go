package format

import (
	"image"

	"github.com/krkr/krkr/layer/pixel"
)

// yccLevels are the BT.601 weights for one range of samples, in units of 1/65536.
type yccLevels struct{ black, luma, redCr, greenCb, greenCr, blueCb int32 }

// fullLevels are JPEG's, where samples span 0 to 255.
func fullLevels() yccLevels { return yccLevels{0, 65536, 91881, -22554, -46802, 116130} }

// videoLevels are WebP's, where black is 16 and white 235.
func videoLevels() yccLevels { return yccLevels{16, 76309, 104597, -25675, -53279, 132201} }

// paintYCbCr converts m, which starts at the origin, into dst.
func paintYCbCr(dst *pixel.Bitmap, m *image.YCbCr, l yccLevels) {
	shift := 0
	for shift < 2 && m.COffset(1<<shift, 0) == 0 {
		shift++
	}
	for y := range m.Rect.Dy() {
		luma, cb, cr := m.Y[m.YOffset(0, y):], m.Cb[m.COffset(0, y):], m.Cr[m.COffset(0, y):]
		row := dst.Row(y)[:m.Rect.Dx()]
		for x := range row {
			level, b, r := (int32(luma[x])-l.black)*l.luma+1<<15, int32(cb[x>>shift])-128, int32(cr[x>>shift])-128
			row[x] = pixel.RGBA(clampFixed(level+r*l.redCr), clampFixed(level+b*l.greenCb+r*l.greenCr), clampFixed(level+b*l.blueCb), 0xff)
		}
	}
}

func clampFixed(v int32) byte { return byte(min(max(v>>16, 0), 255)) }
