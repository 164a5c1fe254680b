package look

import (
	"cmp"
	"image"
	"math"

	"golang.org/x/image/vector"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
)

// Pen draws on a canvas, in the units of its Fit. Colours are 0xRRGGBB and opacities run to 255.
type Pen struct {
	Env    *native.Env
	Canvas pixel.Canvas
	Fit    Fit

	// Touched is all that has been drawn on, and Err the first failure.
	Touched image.Rectangle
	Err     error
}

// NewPen returns a pen whose units are pixels.
func NewPen(env *native.Env, canvas pixel.Canvas) *Pen {
	return &Pen{Env: env, Canvas: canvas, Fit: Fit{Scale: 1}}
}

// Note records the result of a drawing call.
func (p *Pen) Note(touched image.Rectangle, err error) {
	p.Touched, p.Err = p.Touched.Union(touched), cmp.Or(p.Err, err)
}

// Clear makes the whole canvas transparent.
func (p *Pen) Clear() { p.Note(p.Env.Painter.Fill(p.Canvas, p.Canvas.Clip, 0), nil) }

// Wash tints the whole canvas.
func (p *Pen) Wash(color uint32, opacity int) { p.fill(p.Canvas.Clip, color, opacity) }

// Fill tints a rectangle.
func (p *Pen) Fill(r image.Rectangle, color uint32, opacity int) {
	r = p.Fit.Rect(r)
	r.Max.Y = max(r.Max.Y, r.Min.Y+1) // a rule survives scaling down
	p.fill(r, color, opacity)
}

func (p *Pen) fill(r image.Rectangle, color uint32, opacity int) {
	if !r.Empty() && opacity > 0 {
		p.Note(p.Env.Painter.Color(p.Canvas, r, pixel.FromARGB(color), min(opacity, 255)))
	}
}

// Panel tints a rectangle with round corners.
func (p *Pen) Panel(r image.Rectangle, radius int, color uint32, opacity int) {
	area, corner := p.corners(r, radius, math.Inf(1), color, opacity)
	p.fill(image.Rect(area.Min.X+corner, area.Min.Y, area.Max.X-corner, area.Min.Y+corner), color, opacity)
	p.fill(image.Rect(area.Min.X, area.Min.Y+corner, area.Max.X, area.Max.Y-corner), color, opacity)
	p.fill(image.Rect(area.Min.X+corner, area.Max.Y-corner, area.Max.X-corner, area.Max.Y), color, opacity)
}

// Outline draws a line one pixel wide just inside a [Pen.Panel].
func (p *Pen) Outline(r image.Rectangle, radius int, color uint32, opacity int) {
	area, corner := p.corners(r, radius, 1, color, opacity)
	across, down := area.Dx()-2*corner, area.Dy()-2*corner
	p.fill(pixel.Rect(area.Min.X+corner, area.Min.Y, across, 1), color, opacity)
	p.fill(pixel.Rect(area.Min.X+corner, area.Max.Y-1, across, 1), color, opacity)
	p.fill(pixel.Rect(area.Min.X, area.Min.Y+corner, 1, down), color, opacity)
	p.fill(pixel.Rect(area.Max.X-1, area.Min.Y+corner, 1, down), color, opacity)
}

// corners draws the four quarters of a ring, and returns the rectangle and the radius in pixels.
func (p *Pen) corners(r image.Rectangle, radius int, width float64, color uint32, opacity int) (image.Rectangle, int) {
	area := p.Fit.Rect(r)
	size := max(min(p.Fit.Length(radius), area.Dx()/2, area.Dy()/2), 0)
	ring := &pixel.Plane{Width: 2 * size, Height: 2 * size, Stride: 2 * size, Pix: make([]uint8, 4*size*size)}
	for i := range ring.Pix {
		depth := float64(size) + 0.5 - math.Hypot(float64(i%ring.Width-size)+0.5, float64(i/ring.Width-size)+0.5)
		ring.Pix[i] = uint8(255 * (unit(depth) - unit(depth-width)))
	}
	for quarter := range 4 * min(size, 1) {
		x, y := quarter%2, quarter/2
		part := ring.Sub(pixel.Rect(x*size, y*size, size, size))
		p.mask(area.Min.Add(image.Pt(x*(area.Dx()-size), y*(area.Dy()-size))), &part, color, opacity)
	}
	return area, size
}

func unit(x float64) float64 { return min(max(x, 0), 1) }

func (p *Pen) mask(at image.Point, mask *pixel.Plane, color uint32, opacity int) {
	p.Note(p.Env.Painter.DrawMask(p.Canvas, at, mask, pixel.FromARGB(color), opacity))
}

// Shape is a polygon inside the unit square.
type Shape [][2]float32

// Diamond marks the wait at the end of a page.
func Diamond() Shape { return Shape{{.5, 0}, {1, .5}, {.5, 1}, {0, .5}} }

// Arrow points to the right.
func Arrow() Shape { return Shape{{.15, 0}, {1, .5}, {.15, 1}} }

// Tick marks a box as checked.
func Tick() Shape { return Shape{{0, .55}, {.14, .41}, {.38, .64}, {.86, .1}, {1, .24}, {.38, .92}} }

// Shape fills a polygon, stretched over a rectangle.
func (p *Pen) Shape(shape Shape, r image.Rectangle, color uint32, opacity int) {
	r = p.Fit.Rect(r)
	if r.Empty() {
		return
	}
	raster, width, height := vector.NewRasterizer(r.Dx(), r.Dy()), float32(r.Dx()), float32(r.Dy())
	raster.MoveTo(shape[0][0]*width, shape[0][1]*height)
	for _, corner := range shape[1:] {
		raster.LineTo(corner[0]*width, corner[1]*height)
	}
	raster.ClosePath()
	cover := image.NewAlpha(raster.Bounds())
	raster.Draw(cover, cover.Rect, image.Opaque, image.Point{})
	p.mask(r.Min, &pixel.Plane{Width: r.Dx(), Height: r.Dy(), Stride: cover.Stride, Pix: cover.Pix}, color, opacity)
}

// Picture scales a bitmap to cover a rectangle, and cuts off what reaches beyond.
func (p *Pen) Picture(bitmap *pixel.Bitmap, r image.Rectangle) {
	r = p.Fit.Rect(r)
	p.Note(p.Env.Painter.StretchCopy(p.Canvas, r, bitmap, Covering(bitmap.Bounds().Size(), r.Size()), pixel.Sampling{Filter: pixel.Linear}))
}

// Covering returns the largest middle part of a picture that has the proportions of a target.
func Covering(picture, target image.Point) image.Rectangle {
	size := image.Pt(min(picture.X, max(picture.Y*target.X/target.Y, 1)), min(picture.Y, max(picture.X*target.Y/target.X, 1)))
	return image.Rectangle{Max: size}.Add(picture.Sub(size).Div(2))
}

// Align places text in its rectangle.
type Align int

// The alignments, as halves of the spare width.
const (
	Left Align = iota
	Center
	Right
)

// Type is how a line of text is set.
type Type struct {
	Size  int
	Color uint32
	Align Align
	// Glow puts a soft shadow behind text that stands on a picture.
	Glow bool
}

// SmallestText keeps text legible on a small screen, where it shrinks less than its surroundings.
const SmallestText = 11

// Font returns the default face at a size of the layout.
func (p *Pen) Font(size int) *text.Font {
	return p.Env.Fonts.Font(text.Style{Face: Face, Height: max(p.Fit.Length(size), SmallestText)})
}

// Text draws one line, centred in the height of a rectangle and cut short to fit its width.
func (p *Pen) Text(line string, r image.Rectangle, t Type) {
	font, r := p.Font(t.Size), p.Fit.Rect(r)
	line = shortened(font, line, r.Dx())
	capital := font.Bounds("H")
	at := image.Pt(r.Min.X+(r.Dx()-font.Width(line))*int(t.Align)/2, r.Min.Y+(r.Dy()-capital.Dy())/2-capital.Min.Y)
	if t.Glow {
		// A pass of its own, so that no glyph's shadow falls on its neighbour.
		shadow := text.Shadow{Level: 300, Width: max(p.Fit.Length(t.Size/8), 2), Offset: image.Pt(0, 1), Color: pixel.FromARGB(Night)}
		p.Note(font.Draw(p.Env.Painter, p.Canvas, at, line, text.Ink{Color: shadow.Color, Opacity: 150, Shadow: shadow}))
	}
	p.Note(font.Draw(p.Env.Painter, p.Canvas, at, line, text.Ink{Color: pixel.FromARGB(t.Color), Opacity: 255}))
}

func shortened(font *text.Font, line string, width int) string {
	if font.Width(line) <= width {
		return line
	}
	width -= font.Width("…")
	for i, char := range line {
		if width -= font.Width(string(char)); width < 0 {
			return line[:i] + "…"
		}
	}
	return line
}
