package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/vector"
)

// ink is red, green and blue from 0 to 255, and opacity from 0 to 1.
type ink [4]float64

func rgb(c uint32) ink { return ink{float64(c >> 16), float64(c >> 8 & 0xff), float64(c & 0xff), 1} }

func unit(x float64) float64 { return min(max(x, 0), 1) }

func (i ink) faded(opacity float64) ink { return ink{i[0], i[1], i[2], i[3] * unit(opacity)} }

func (i ink) toward(other ink, share float64) ink {
	for c := range i {
		i[c] += (other[c] - i[c]) * unit(share)
	}
	return i
}

// A brush gives the ink at each point. It is an endless image.
type brush func(x, y float64) ink

func (b brush) ColorModel() color.Model { return color.NRGBA64Model }
func (b brush) Bounds() image.Rectangle { return image.Rect(-1e6, -1e6, 1e6, 1e6) }

func (b brush) At(x, y int) color.Color {
	i := b(float64(x), float64(y))
	return color.NRGBA64{uint16(i[0] * 257), uint16(i[1] * 257), uint16(i[2] * 257), uint16(i[3] * 0xffff)}
}

func solid(i ink) brush { return func(_, _ float64) ink { return i } }

func downward(top, bottom float64, stops ...uint32) brush {
	return func(_, y float64) ink {
		at := unit((y-top)/(bottom-top)) * float64(len(stops)-1)
		i := min(int(at), len(stops)-2)
		return rgb(stops[i]).toward(rgb(stops[i+1]), at-float64(i))
	}
}

func across(left, right float64, from, to ink) brush {
	return func(x, _ float64) ink { return from.toward(to, (x-left)/(right-left)) }
}

type canvas struct{ *image.RGBA }

func newCanvas(width, height int) canvas {
	return canvas{image.NewRGBA(image.Rect(0, 0, width, height))}
}

func (c canvas) wash(b brush) { draw.Draw(c, c.Rect, b, image.Point{}, draw.Over) }

func (c canvas) glow(x, y, reach float64, i ink) {
	c.wash(func(px, py float64) ink { return i.faded(math.Pow(unit(1-math.Hypot(px-x, py-y)/reach), 2.4)) })
}

// fill paints a path that is written as in SVG, with M, L and C and spaces between all words.
func (c canvas) fill(b brush, format string, args ...any) {
	raster := vector.NewRasterizer(c.Rect.Dx(), c.Rect.Dy())
	var verb string
	var n []float32
	var area image.Rectangle
	for word := range strings.FieldsSeq(fmt.Sprintf(format, args...)) {
		if strings.Contains("MLC", word) {
			verb = word
			continue
		}
		number, err := strconv.ParseFloat(word, 32)
		if err != nil {
			log.Fatal(err)
		}
		if n = append(n, float32(number)); len(n)%2 == 0 {
			x, y := int(n[len(n)-2]), int(number)
			area = area.Union(image.Rect(x-1, y-1, x+2, y+2))
		}
		switch {
		case verb == "M" && len(n) == 2:
			raster.ClosePath()
			raster.MoveTo(n[0], n[1])
		case verb == "L" && len(n) == 2:
			raster.LineTo(n[0], n[1])
		case len(n) == 6:
			raster.CubeTo(n[0], n[1], n[2], n[3], n[4], n[5])
		default:
			continue
		}
		n = nil
	}
	raster.ClosePath()
	mask := image.NewAlpha(c.Rect)
	raster.Draw(mask, c.Rect, image.Opaque, image.Point{})
	draw.DrawMask(c, area, b, area.Min, mask, area.Min, draw.Over)
}

func (c canvas) oval(b brush, x, y, rx, ry float64) {
	const k = 0.5523 // makes four curves a circle
	c.fill(b, "M %f %f C %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f %f", x+rx, y,
		x+rx, y+k*ry, x+k*rx, y+ry, x, y+ry, x-k*rx, y+ry, x-rx, y+k*ry, x-rx, y,
		x-rx, y-k*ry, x-k*rx, y-ry, x, y-ry, x+k*rx, y-ry, x+rx, y-k*ry, x+rx, y)
}

func (c canvas) box(b brush, x, y, width, height float64) {
	c.fill(b, "M %f %f L %f %f %f %f %f %f", x, y, x+width, y, x+width, y+height, x, y+height)
}
