package bench

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/krkr/krkr/layer/pixel"
)

// shade is red, green and blue from 0 to 1.
type shade [3]float64

func (s shade) towards(t shade, k float64) shade {
	k = clamp(k)
	return shade{s[0] + (t[0]-s[0])*k, s[1] + (t[1]-s[1])*k, s[2] + (t[2]-s[2])*k}
}

func (s shade) pixel(alpha float64) uint32 {
	level := func(v float64) uint8 { return uint8(clamp(v)*255 + 0.5) }
	return pixel.RGBA(level(s[0]), level(s[1]), level(s[2]), level(alpha))
}

func clamp(v float64) float64 { return min(max(v, 0), 1) }

// picture fills a new bitmap from a function of coordinates that run from 0 to 1.
func picture(size image.Point, color func(u, v float64) uint32) (*pixel.Bitmap, error) {
	bitmap, err := pixel.New(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	for y := range size.Y {
		row := bitmap.Row(y)
		for x := range row {
			row[x] = color((float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y))
		}
	}
	return bitmap, nil
}

// landscape draws hills under a sky, by day (variant 0) or at dusk (variant 1).
func landscape(size image.Point, variant int) (*pixel.Bitmap, error) {
	palettes := [2][3]shade{
		{{0.25, 0.55, 0.95}, {0.85, 0.93, 1}, {0.15, 0.5, 0.2}},
		{{0.12, 0.1, 0.35}, {1, 0.6, 0.3}, {0.15, 0.08, 0.2}},
	}
	zenith, horizon, ground := palettes[variant][0], palettes[variant][1], palettes[variant][2]
	return picture(size, func(u, v float64) uint32 {
		color := zenith.towards(horizon, v/0.6)
		for hill := 1.0; hill <= 3 && v > 0.38+hill*0.12; hill++ {
			ridge := 0.44 + hill*0.12 + 0.05*math.Sin(u*(4+3*hill)+hill*2+float64(variant)*3)
			color = color.towards(horizon.towards(ground, hill/3), (v-ridge)*float64(size.Y))
		}
		return color.pixel(1)
	})
}

// figure draws a standing figure with the make-up of a game's sprite: an opaque body, soft edges,
// gaps beside the arms, and transparent corners.
func figure(height, variant int) (*pixel.Bitmap, error) {
	const aspect = 0.65
	hue := float64(variant) * 1.1
	cloth := shade{0.55 + 0.4*math.Sin(hue), 0.55 + 0.4*math.Sin(hue+2), 0.55 + 0.4*math.Sin(hue+4)}
	skin, hair := shade{1, 0.86, 0.76}, cloth.towards(shade{}, 0.7)
	parts := []struct {
		x, y, rx, ry float64
		color        shade
	}{
		{0.5, 0.2, 0.23, 0.19, hair},
		{0.17, 0.58, 0.06, 0.21, skin}, {0.83, 0.58, 0.06, 0.21, skin},
		{0.5, 0.98, 0.34, 0.36, cloth.towards(shade{}, 0.3)}, {0.5, 0.55, 0.22, 0.26, cloth}, {0.5, 0.4, 0.34, 0.08, cloth},
		{0.5, 0.2, 0.15, 0.12, skin},
		{0.44, 0.2, 0.018, 0.02, hair}, {0.56, 0.2, 0.018, 0.02, hair},
	}
	return picture(image.Pt(max(int(float64(height)*aspect), 1), height), func(u, v float64) uint32 {
		const softness = 40
		var color shade
		alpha := 0.0
		for _, part := range parts {
			dx, dy := (u-part.x)/part.rx, (v-part.y)/part.ry
			if cover := clamp((1 - dx*dx - dy*dy) * softness / 2); cover > 0 {
				alpha += cover * (1 - alpha)
				color = color.towards(part.color, cover/alpha)
			}
		}
		return color.pixel(alpha)
	})
}

// glyphs draws squares of random strokes, which stand in for characters so that no font affects the result.
func glyphs(side int) ([]*pixel.Plane, error) {
	const count, strokes = 61, 6
	random := rand.New(rand.NewPCG(1, 2))
	thickness := max(side/14, 1)
	planes := make([]*pixel.Plane, count)
	for i := range planes {
		plane, err := pixel.NewPlane(side, side)
		if err != nil {
			return nil, err
		}
		for stroke := range strokes {
			across, from, to := random.IntN(side), random.IntN(side/3+1), side-thickness-random.IntN(side/3+1)
			r := image.Rect(from, across, to, across+thickness)
			if stroke%2 == 1 {
				r = image.Rect(across, from, across+thickness, to)
			}
			plane.Fill(r, 255)
		}
		planes[i] = plane
	}
	return planes, nil
}
