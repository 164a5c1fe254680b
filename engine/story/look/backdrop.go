package look

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/krkr/krkr/layer/pixel"
)

type shade [3]float64

func shadeOf(color uint32) shade {
	return shade{float64(color >> 16), float64(color >> 8 & 0xff), float64(color & 0xff)}
}

func (s shade) toward(other shade, share float64) shade {
	return shade{s[0] + (other[0]-s[0])*share, s[1] + (other[1]-s[1])*share, s[2] + (other[2]-s[2])*share}
}

// pixel rounds with a dither from 0 to 1, which keeps a gentle gradient free of bands.
func (s shade) pixel(dither float64) uint32 {
	return pixel.RGBA(uint8(s[0]+dither), uint8(s[1]+dither), uint8(s[2]+dither), 255)
}

// horizon is the share of the height at which the sky is brightest.
const horizon = 0.66

// Backdrop paints what shows behind a story that has no art: hills at dusk.
func Backdrop(size image.Point) (*pixel.Bitmap, error) {
	bitmap, err := pixel.New(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	width, height := float64(size.X), float64(size.Y)
	hills := []shade{shadeOf(0x6a5486), shadeOf(0x46406f), shadeOf(0x2a2c55), shadeOf(0x151a38)}
	ridges := make([][4]float64, size.X)
	for x := range ridges {
		for i := range hills {
			ridges[x][i] = ridge(float64(x)/width, float64(i)) * height
		}
	}
	chance, glow, mist := rand.New(rand.NewPCG(1, 2)), shadeOf(0xfcc48e), shadeOf(0x8d6d9a)
	for y := range size.Y {
		row, down := bitmap.Row(y), float64(y)/height
		base := sky(down)
		for x := range row {
			dx, dy := float64(x)/width-0.7, (down-horizon)*1.7
			fall := 1 + 11*(dx*dx+dy*dy)
			color := base.toward(glow, 0.85/(fall*fall))
			for i, top := range ridges[x] {
				if depth := float64(y) - top; depth > 0 {
					color = color.toward(hills[i].toward(mist, unit(depth/height*4)*0.09*float64(len(hills)-1-i)), min(depth, 1))
				}
			}
			row[x] = color.pixel(chance.Float64())
		}
	}
	for range 260 {
		down := chance.Float64() * chance.Float64() * 0.55
		star(bitmap, chance.Float64()*width, down*height, 0.7+math.Pow(chance.Float64(), 4)*1.3, (1-down/0.55)*(0.35+0.65*chance.Float64()))
	}
	return bitmap, nil
}

func sky(down float64) shade {
	stops := [...]uint32{0x0a1030, 0x182252, 0x36397a, 0x75558f}
	at := unit(down/horizon) * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return shadeOf(stops[i]).toward(shadeOf(stops[i+1]), at-float64(i))
}

// ridge is the top of a range of hills, counted from the farthest, as a share of the height.
func ridge(across, nearness float64) float64 {
	top, size, pace := 0.63+0.085*nearness, 0.034, 5.0-0.6*nearness
	for wave := range 5 {
		top += size * math.Sin(across*pace+2.4*nearness+1.9*float64(wave*wave))
		size, pace = size*0.43, pace*2.17
	}
	return top
}

func star(bitmap *pixel.Bitmap, x, y, radius, light float64) {
	area := pixel.Rect(int(x)-3, int(y)-3, 7, 7).Intersect(bitmap.Bounds())
	for py := area.Min.Y; py < area.Max.Y; py++ {
		for px := area.Min.X; px < area.Max.X; px++ {
			share := unit(radius+0.3-math.Hypot(float64(px)-x, float64(py)-y)) * light
			bitmap.Row(py)[px] = shadeOf(pixel.ToARGB(bitmap.At(px, py))&pixel.ColorMask).toward(shadeOf(Paper), share).pixel(0)
		}
	}
}
