package pixel

import (
	"image"
	"slices"
)

// Plane is an image of one byte a pixel: a province map, a transition's rule or a glyph's coverage.
type Plane struct {
	Width, Height int
	Stride        int
	Pix           []uint8
}

// NewPlane returns a plane of zeros.
func NewPlane(width, height int) (*Plane, error) {
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	return &Plane{Width: width, Height: height, Stride: width, Pix: make([]uint8, width*height)}, nil
}

// Bounds is the rectangle from the origin to the plane's size.
func (p *Plane) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(p.Width, p.Height)} }

// Row returns one row, to read or write.
func (p *Plane) Row(y int) []uint8 { return p.Pix[y*p.Stride:][:p.Width] }

// At returns the value at a point. It is 0 outside the plane, and everywhere in a nil plane.
func (p *Plane) At(x, y int) uint8 {
	if p == nil || !image.Pt(x, y).In(p.Bounds()) {
		return 0
	}
	return p.Row(y)[x]
}

// Clone returns a copy. The copy of nil is nil.
func (p *Plane) Clone() *Plane {
	if p == nil {
		return nil
	}
	twin := *p
	twin.Pix = slices.Clone(p.Pix)
	return &twin
}

// Resized returns a plane of another size with the same top left content, and zeros in any new area.
func (p *Plane) Resized(width, height int) (*Plane, error) {
	resized, err := NewPlane(width, height)
	if err != nil {
		return nil, err
	}
	resized.Copy(resized.Bounds(), image.Point{}, p, p.Bounds())
	return resized, nil
}

// Tiled returns a plane of another size, filled by repeating this one or cutting it short.
func (p *Plane) Tiled(width, height int) (*Plane, error) {
	tiled, err := NewPlane(width, height)
	if err != nil || p.Bounds().Empty() {
		return tiled, err
	}
	for y := range height {
		for row := tiled.Row(y); len(row) > 0; {
			row = row[copy(row, p.Row(y%p.Height)):]
		}
	}
	return tiled, nil
}

// Fill sets the part of an area that lies inside the plane.
func (p *Plane) Fill(area image.Rectangle, value uint8) {
	area = area.Intersect(p.Bounds())
	if area.Empty() {
		return
	}
	if area.Dx() == p.Stride {
		fillBytes(p.Pix[area.Min.Y*p.Stride:area.Max.Y*p.Stride], value)
		return
	}
	first := p.Row(area.Min.Y)[area.Min.X:area.Max.X]
	fillBytes(first, value)
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(p.Row(y)[area.Min.X:], first)
	}
}

func fillBytes(bytes []uint8, value uint8) {
	const cached = 16 << 10
	bytes[0] = value
	for done := 1; done < len(bytes); {
		done += copy(bytes[done:], bytes[:min(done, cached)])
	}
}

// Copy puts the rectangle from of source, which may be p itself, at a point, writing only inside clip.
func (p *Plane) Copy(clip image.Rectangle, at image.Point, source *Plane, from image.Rectangle) {
	area, shift := Place(clip.Intersect(p.Bounds()), at, source.Bounds(), from)
	for i := range area.Dy() {
		y := area.Min.Y + i
		if shift.Y < 0 {
			y = area.Max.Y - 1 - i
		}
		copy(p.Row(y)[area.Min.X:area.Max.X], source.Row(y + shift.Y)[area.Min.X+shift.X:])
	}
}

// CopyPlane is [Plane.Copy], on several threads if the planes are large and not the same.
func (p *Painter) CopyPlane(dst *Plane, clip image.Rectangle, at image.Point, source *Plane, from image.Rectangle) {
	if dst == source {
		dst.Copy(clip, at, source, from)
		return
	}
	const bytesPerPixel = 4
	area, _ := Place(clip.Intersect(dst.Bounds()), at, source.Bounds(), from)
	p.runBands(area, p.bandCount(area.Dx()*area.Dy()/bytesPerPixel, area.Dy()), func(band image.Rectangle, _ *scratch) {
		dst.Copy(band, at, source, from)
	})
}

// FlipLR mirrors the plane left to right.
func (p *Plane) FlipLR() {
	for y := range p.Height {
		slices.Reverse(p.Row(y))
	}
}

// FlipUD turns the plane upside down.
func (p *Plane) FlipUD() {
	spare := make([]uint8, p.Width)
	for y := range p.Height / 2 {
		upper, lower := p.Row(y), p.Row(p.Height-1-y)
		copy(spare, upper)
		copy(upper, lower)
		copy(lower, spare)
	}
}

// Place clips the copy of the rectangle from, of an image with the given bounds, to a point.
// It returns the area written, and what to add to a point of that area to find its source.
func Place(clip image.Rectangle, at image.Point, bounds, from image.Rectangle) (area image.Rectangle, shift image.Point) {
	shift = from.Min.Sub(at)
	return from.Intersect(bounds).Sub(shift).Intersect(clip), shift
}

// Rect makes a rectangle from a corner and a size. Unlike [image.Rect] it keeps a negative size,
// which is empty to most operations and mirrors a stretch.
func Rect(left, top, width, height int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(left, top), Max: image.Pt(left+width, top+height)}
}
