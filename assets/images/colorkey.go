package images

import "github.com/krkr/krkr/layer/pixel"

// ColorKey is the second argument of Layer.loadImages: 0xRRGGBB to make that
// colour transparent and all others opaque, or one of the forms below.
type ColorKey uint32

const (
	// NoKey (clNone) leaves alpha as the file has it.
	NoKey ColorKey = 0x1fffffff
	// AdaptiveKey (clAdapt) takes the commonest colour of the top row as the key.
	AdaptiveKey ColorKey = 0x01ffffff
	// PaletteKey (clPalIdx), plus an index, makes that entry of a palette transparent.
	PaletteKey ColorKey = 0x03000000
	// MatteKey (clAlphaMat), plus 0xRRGGBB, lays the picture on that colour.
	MatteKey ColorKey = 0x04000000

	plainKey ColorKey = 0
)

func (k ColorKey) is(form ColorKey) bool { return k&0xff000000 == form }

// apply carries out every form but PaletteKey. A mask overrides a key colour.
func (k ColorKey) apply(painter *pixel.Painter, b *pixel.Bitmap, masked bool) {
	switch color := pixel.FromARGB(uint32(k)); {
	case k.is(MatteKey):
		painter.Matte(b, color)
	case masked:
	case k.is(plainKey):
		painter.ColorKey(b, color)
	case k == AdaptiveKey:
		painter.ColorKey(b, commonest(b.Row(0)))
	}
}

// commonest returns the most frequent colour in a row: of equals the lowest as
// scripts write it, and black if none repeats.
func commonest(row []uint32) uint32 {
	counts := map[uint32]int{}
	best, most := uint32(0), 1
	for _, p := range row {
		color := pixel.ToARGB(p & pixel.ColorMask)
		counts[color]++
		if n := counts[color]; n > most || n == most && color < best {
			best, most = color, n
		}
	}
	return pixel.FromARGB(best)
}

// clearIndex makes the pixels that have one palette index transparent.
func clearIndex(b *pixel.Bitmap, indexes *pixel.Plane, transparent byte) {
	for y := range b.Height() {
		row := b.Row(y)
		for x, index := range indexes.Row(y) {
			if index == transparent {
				row[x] &= pixel.ColorMask
			}
		}
	}
}
