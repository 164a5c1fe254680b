package layerexsave

import (
	"errors"
	"image"

	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// defineRetouches adds the methods that change a whole picture, whatever its clip rectangle.
func defineRetouches(class layerex.Class) {
	class.Action("oozeColor", 1, oozeColor)
	class.Transfer("copyBlueToAlpha", 1, 0, func(t layerex.Target, source *pixel.Bitmap, _ *script.Call) error {
		t.BlueToAlpha(source.Bounds(), source, image.Point{})
		return nil
	})
	class.Action("clearAlpha", 0, func(t layerex.Target, c *script.Call) error {
		threshold, fill := c.Int(0), colorAt(c, 1)
		t.EditRows(t.Bitmap.Bounds(), func(_ int, row []uint32) {
			for x, p := range row {
				if int(p>>24) <= threshold {
					row[x] = fill
				}
			}
		})
		return nil
	})
}

func colorAt(c *script.Call, i int) uint32 { return pixel.FromARGB(uint32(c.Int(i))) & pixel.ColorMask }

// oozeColor spreads colour from the solid pixels into the faint ones around them, a ring at a time.
func oozeColor(t layerex.Target, c *script.Call) error {
	rings, threshold, fill := c.Int(0), uint32(max(uint8(c.IntOr(1, 1)), 1)), colorAt(c, 2)
	if rings < 1 {
		return errors.New("oozeColor needs a level of 1 or more")
	}
	t.Edit(t.Bitmap.Bounds())
	o := ooze{Bitmap: t.Bitmap, stages: make([]stage, len(t.Bitmap.Pix()))}
	pix := o.Pix()
	o.eachPixel(func(i int) {
		if pix[i]>>24 >= threshold {
			o.stages[i] = colored
		} else {
			pix[i] = pix[i]&pixel.AlphaMask | fill
		}
	})
	o.eachPixel(func(i int) {
		if o.stages[i] == colored {
			o.queueNeighbors(i)
		}
	})
	for ; rings > 0 && len(o.ring) > 0; rings-- {
		o.spread()
	}
	return nil
}

type stage uint8

const (
	untouched stage = iota
	queued
	colored
)

// An ooze knows pixels by their index in the bitmap.
type ooze struct {
	*pixel.Bitmap
	stages []stage
	ring   []int32
}

func (o *ooze) eachPixel(visit func(i int)) {
	for y := range o.Height() {
		for x := range o.Width() {
			visit(y*o.Stride() + x)
		}
	}
}

func (o *ooze) eachNeighbor(i int, at stage, visit func(i int)) {
	for _, step := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		p := step.Add(image.Pt(i%o.Stride(), i/o.Stride()))
		if neighbor := p.Y*o.Stride() + p.X; p.In(o.Bounds()) && o.stages[neighbor] == at {
			visit(neighbor)
		}
	}
}

func (o *ooze) queueNeighbors(i int) {
	o.eachNeighbor(i, untouched, func(i int) { o.stages[i], o.ring = queued, append(o.ring, int32(i)) })
}

// spread gives each pixel of the ring the mean of its coloured neighbours, and finds the next ring.
func (o *ooze) spread() {
	ring, pix := o.ring, o.Pix()
	for _, i := range ring {
		var m mean
		o.eachNeighbor(int(i), colored, func(i int) { m.add(pix[i]) })
		pix[i] = layerex.WithAlpha(m.pixel(), pix[i]>>24)
	}
	o.ring = nil
	for _, i := range ring {
		o.stages[i] = colored
		o.queueNeighbors(int(i))
	}
}
