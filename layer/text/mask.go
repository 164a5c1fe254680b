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

// shadowOf spreads a mask by a cone of the given radius and scales it by level/256. Levels far
// above that saturate, which turns the blur into an outline.
//
// Kirikiri rounds each pixel's share down to a whole step of FullCoverage, which thins a wide
// shadow a good deal. Games chose their levels by eye, so the same is done here.
func shadowOf(mask *image.Alpha, level, radius int) *image.Alpha {
	if mask.Rect.Empty() || (level == 0xff && radius == 0) {
		return mask
	}
	width, height := mask.Rect.Dx(), mask.Rect.Dy()
	radius = min(radius, int(math.Sqrt(float64(maxShadowWork/(width*height))))/2)
	weights, total := cone(radius)
	out := image.NewAlpha(mask.Rect.Inset(-radius))
	for i, weight := range weights {
		const precision = 18
		gain := int64(weight) * (1 << precision / int64(total)) * int64(level) >> 8
		dx, dy := i%(2*radius+1), i/(2*radius+1)
		for y := 0; y < height && weight > 0; y++ {
			row := out.Pix[(y+dy)*out.Stride+dx:][:width]
			for x, v := range mask.Pix[y*mask.Stride:][:width] {
				steps := (int64(v)*FullCoverage + 0x7f) / 0xff
				row[x] = uint8(min(int64(row[x])+steps*gain>>precision, FullCoverage))
			}
		}
	}
	for i, steps := range out.Pix {
		out.Pix[i] = coverageOf(int(steps))
	}
	return out
}

// cone returns the weights of a square around a pixel, row by row, and their sum. Its base is an octagon.
func cone(radius int) (weights []int, total int) {
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			across, down := max(dx, -dx), max(dy, -dy)
			distance := max(across, down) + 3*min(across, down)/8
			weight := max(radius+1-distance, 0)
			weights, total = append(weights, weight), total+weight
		}
	}
	return weights, total
}

// coverageOf turns steps of FullCoverage into an alpha value.
func coverageOf(steps int) uint8 { return uint8((steps*0xff + FullCoverage/2) / FullCoverage) }
