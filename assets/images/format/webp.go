package format

import (
	"image"
	"io"

	"golang.org/x/image/webp"
)

func parseWebP(data []byte) (file, error) { return parseWith(WebP, data, webp.DecodeConfig, readWebP) }

// readWebP converts a lossy picture itself: its black is 16 and its white 235,
// whereas package image would take JPEG's full range and wash it out.
func readWebP(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	switch m := decoded.(type) {
	case *image.YCbCr:
		return fromVideoLevels(m), err
	case *image.NYCbCrA:
		out := fromVideoLevels(&m.YCbCr)
		for y := range m.Rect.Dy() {
			for x, alpha := range m.A[y*m.AStride:][:m.Rect.Dx()] {
				out.Pix[y*out.Stride+4*x+3] = alpha
			}
		}
		return out, err
	}
	return decoded, err
}

// fromVideoLevels converts a 4:2:0 picture at the origin by BT.601, in units of 1/65536.
func fromVideoLevels(m *image.YCbCr) *image.NRGBA {
	out := image.NewNRGBA(m.Rect)
	sample := func(v int) byte { return byte(min(max(v>>16, 0), 255)) }
	for y := range m.Rect.Dy() {
		blues, reds := m.Cb[y/2*m.CStride:], m.Cr[y/2*m.CStride:]
		for x, luma := range m.Y[y*m.YStride:][:m.Rect.Dx()] {
			level, b, r := (int(luma)-16)*76309+1<<15, int(blues[x/2])-128, int(reds[x/2])-128
			p := out.Pix[y*out.Stride+4*x:][:4]
			p[0], p[1], p[2], p[3] = sample(level+104597*r), sample(level-25675*b-53279*r), sample(level+132201*b), 0xff
		}
	}
	return out
}
