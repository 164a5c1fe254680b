package text

import (
	"image"
	"math"
)

// twoLevel turns coverage into on and off. A stroke thinner than a pixel keeps its darkest
// pixels, where a plain threshold would drop it.
func twoLevel(mask *image.Alpha) *image.Alpha {
	const half, faint = 128, 64
	out := image.NewAlpha(mask.Rect)
	at := func(x, y int) uint8 { return mask.AlphaAt(x, y).A }
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			v := at(x, y)
			ridge := (v > at(x-1, y) && v >= at(x+1, y)) || (v > at(x, y-1) && v >= at(x, y+1))
			if v >= half || (v >= faint && ridge) {
				out.Pix[out.PixOffset(x, y)] = 0xff
			}
		}
	}
	return out
}

// shadowOf spreads a mask by a cone of the given radius and scales it by level/255. Levels far
// above 255 saturate, which turns the blur into an outline.
func shadowOf(mask *image.Alpha, level, radius int) *image.Alpha {
	if mask.Rect.Empty() || (level == 0xff && radius == 0) {
		return mask
	}
	width, height := mask.Rect.Dx(), mask.Rect.Dy()
	radius = min(radius, int(math.Sqrt(float64(maxShadowWork/(width*height))))/2)
	out := image.NewAlpha(mask.Rect.Inset(-radius))
	sums := make([]uint32, len(out.Pix))
	total := 0
	for dy := range 2*radius + 1 {
		for dx := range 2*radius + 1 {
			weight := radius + 1 - int(math.Hypot(float64(dx-radius), float64(dy-radius)))
			if weight <= 0 {
				continue
			}
			total += weight
			for y := range height {
				row := sums[(y+dy)*out.Stride+dx:][:width]
				for x, v := range mask.Pix[y*mask.Stride:][:width] {
					row[x] += uint32(v) * uint32(weight)
				}
			}
		}
	}
	gain := float32(level) / float32(0xff*total)
	for i, sum := range sums {
		out.Pix[i] = uint8(min(float32(sum)*gain+0.5, 0xff))
	}
	return out
}
