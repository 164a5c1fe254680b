package desktop

import (
	"image"
	"iter"
)

const bytesPerPixel = 4

// frameUpdate holds the parts of a window's frame that changed since the last upload.
type frameUpdate struct {
	size  image.Point
	areas []image.Rectangle
	// pixels has each area's rows in turn, with no gaps, as a texture takes them.
	pixels []byte
}

func (u *frameUpdate) reset() { u.areas, u.pixels = u.areas[:0], u.pixels[:0] }

// add copies a frame's damage. However many frames go by without an upload, the update never outgrows one.
func (u *frameUpdate) add(frame *image.NRGBA, damage []image.Rectangle) {
	size, total := frame.Rect.Size(), len(u.pixels)
	for _, area := range damage {
		total += area.Dx() * area.Dy() * bytesPerPixel
	}
	if total >= size.X*size.Y*bytesPerPixel || len(u.areas) > 0 && size != u.size {
		u.reset()
		damage = []image.Rectangle{frame.Rect}
	}
	u.size = size
	for _, area := range damage {
		if area = area.Intersect(frame.Rect); area.Empty() {
			continue
		}
		u.areas = append(u.areas, area)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			u.pixels = append(u.pixels, frame.Pix[frame.PixOffset(area.Min.X, y):][:area.Dx()*bytesPerPixel]...)
		}
	}
}

// patches yields each area with its pixels, oldest first.
func (u *frameUpdate) patches() iter.Seq2[image.Rectangle, []byte] {
	return func(yield func(image.Rectangle, []byte) bool) {
		rest := u.pixels
		for _, area := range u.areas {
			length := area.Dx() * area.Dy() * bytesPerPixel
			if !yield(area, rest[:length]) {
				return
			}
			rest = rest[length:]
		}
	}
}
