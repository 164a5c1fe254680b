package pixel

import "image"

// BoxBlur is doBoxBlur: each pixel becomes the mean of those within the radii that lie inside the bitmap.
// On FaceAlpha colour is weighted by alpha.
func (p *Painter) BoxBlur(c Canvas, radiusX, radiusY int) (image.Rectangle, error) {
	area, source := c.area(), c.Bitmap.Share()
	defer source.Release()
	if c.Face == FaceAlpha {
		p.Premultiply(source)
	}
	c.Bitmap.Edit(area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.Bitmap.span(area, y)
		for i := range row {
			x := area.Min.X + i
			box := image.Rect(x-radiusX, y-radiusY, x+radiusX, y+radiusY)
			box.Max = box.Max.Add(image.Pt(1, 1))
			box = box.Intersect(source.Bounds())
			var sum shade
			for v := box.Min.Y; v < box.Max.Y; v++ {
				for _, pixel := range source.span(box, v) {
					sum = sum.plus(shadeOf(pixel))
				}
			}
			row[i] = sum.times(1 / float64(box.Dx()*box.Dy())).pixel()
		}
		if c.Face == FaceAlpha {
			p.kernels.Unpremultiply(RowView(row), RowView(row))
		}
	}
	return area, nil
}
