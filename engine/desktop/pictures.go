package desktop

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/vector"
)

// polygon is a shape's corners, in a square whose side is 1.
type polygon [][2]float32

func (p polygon) paint(picture *image.NRGBA, ink color.Color) {
	side := picture.Rect.Dx()
	path := vector.NewRasterizer(side, side)
	path.MoveTo(p[0][0]*float32(side), p[0][1]*float32(side))
	for _, corner := range p[1:] {
		path.LineTo(corner[0]*float32(side), corner[1]*float32(side))
	}
	path.ClosePath()
	path.DrawOp = draw.Over
	path.Draw(picture, picture.Rect, image.NewUniform(ink), image.Point{})
}

// arrow draws a pointer whose tip is its top left corner.
func arrow(side int) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	polygon{{0, 0}, {.66, .66}, {.41, .66}, {.54, .94}, {.36, 1}, {.23, .72}, {0, .93}}.paint(picture, color.Black)
	polygon{{.05, .12}, {.54, .61}, {.33, .61}, {.47, .91}, {.39, .94}, {.25, .63}, {.05, .81}}.paint(picture, color.White)
	return picture
}

// icons draws the program's icon, a speech balloon with a play sign, in the sizes that systems use.
func icons() (pictures []image.Image) {
	balloon := polygon{
		{.12, .08}, {.88, .08}, {.96, .16}, {.96, .7}, {.88, .78}, {.44, .78}, {.2, .98}, {.24, .78}, {.12, .78}, {.04, .7}, {.04, .16},
	}
	for _, side := range []int{16, 32, 48, 128} {
		picture := image.NewNRGBA(image.Rect(0, 0, side, side))
		balloon.paint(picture, color.NRGBA{R: 0x3d, G: 0x6f, B: 0xe0, A: 0xff})
		polygon{{.38, .24}, {.7, .43}, {.38, .62}}.paint(picture, color.White)
		pictures = append(pictures, picture)
	}
	return pictures
}
