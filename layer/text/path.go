package text

import (
	"image"
	"math"
	"slices"

	ot "github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// path is a set of closed contours.
type path []ot.Segment

// mapped returns a copy of p with every point moved by to.
func (p path) mapped(to func(x, y float32) (float32, float32)) path {
	moved := slices.Clone(p)
	for i := range moved {
		points := moved[i].ArgsSlice()
		for j, point := range points {
			points[j].X, points[j].Y = to(point.X, point.Y)
		}
	}
	return moved
}

func rectanglePath(left, top, right, bottom float32) path {
	corner := func(op ot.SegmentOp, x, y float32) ot.Segment {
		return ot.Segment{Op: op, Args: [3]ot.SegmentPoint{{X: x, Y: y}}}
	}
	return path{
		corner(ot.SegmentOpMoveTo, left, top), corner(ot.SegmentOpLineTo, right, top),
		corner(ot.SegmentOpLineTo, right, bottom), corner(ot.SegmentOpLineTo, left, bottom),
	}
}

// bounds returns the pixels that p can touch.
func (p path) bounds() image.Rectangle {
	if len(p) == 0 {
		return image.Rectangle{}
	}
	low, high := p[0].Args[0], p[0].Args[0]
	for i := range p {
		for _, point := range p[i].ArgsSlice() {
			low.X, low.Y = min(low.X, point.X), min(low.Y, point.Y)
			high.X, high.Y = max(high.X, point.X), max(high.Y, point.Y)
		}
	}
	floor := func(v float32) int { return int(math.Floor(float64(v))) }
	return image.Rect(floor(low.X), floor(low.Y), -floor(-high.X), -floor(-high.Y))
}

// rasterize fills the paths, in pixels with y down, one over the other.
func rasterize(raster *vector.Rasterizer, paths ...path) *image.Alpha {
	var bounds image.Rectangle
	for _, p := range paths {
		bounds = bounds.Union(p.bounds())
	}
	if bounds.Dx()*bounds.Dy() > maxGlyphPixels {
		return &image.Alpha{}
	}
	mask := image.NewAlpha(bounds)
	left, top := float32(bounds.Min.X), float32(bounds.Min.Y)
	for _, p := range paths {
		if p.bounds().Empty() {
			continue
		}
		raster.Reset(bounds.Dx(), bounds.Dy())
		for _, segment := range p {
			a, b, c := segment.Args[0], segment.Args[1], segment.Args[2]
			switch segment.Op {
			case ot.SegmentOpMoveTo:
				raster.ClosePath()
				raster.MoveTo(a.X-left, a.Y-top)
			case ot.SegmentOpLineTo:
				raster.LineTo(a.X-left, a.Y-top)
			case ot.SegmentOpQuadTo:
				raster.QuadTo(a.X-left, a.Y-top, b.X-left, b.Y-top)
			case ot.SegmentOpCubeTo:
				raster.CubeTo(a.X-left, a.Y-top, b.X-left, b.Y-top, c.X-left, c.Y-top)
			}
		}
		raster.ClosePath()
		raster.Draw(mask, bounds, image.Opaque, image.Point{})
	}
	return mask
}
