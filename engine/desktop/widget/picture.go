package widget

import (
	"image"

	"github.com/krkr/krkr/layer/pixel"
)

// Picture draws an opaque picture in the middle of an area, at the interface's scale.
func (ui *UI) Picture(area image.Rectangle, picture *image.NRGBA) {
	if !ui.drawing() {
		return
	}
	size := picture.Rect.Size()
	source, err := pixel.New(size.X, size.Y)
	if err != nil {
		return
	}
	source.Edit(source.Bounds())
	for y := range size.Y {
		copy(source.NRGBA().Pix[y*source.NRGBA().Stride:], picture.Pix[y*picture.Stride:][:4*size.X])
	}
	to := Centered(ui.Pt(size.X, size.Y), area).Sub(ui.origin)
	_, _ = ui.Painter.StretchCopy(ui.Clipped(area).canvas, to, source, source.Bounds(), pixel.Sampling{}) // the source is whole
}
