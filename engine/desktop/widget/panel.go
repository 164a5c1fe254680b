package widget

import (
	"image"
	"math"

	"github.com/krkr/krkr/layer/pixel"
)

// A Panel is a rectangle of the interface with a picture of its own.
type Panel struct {
	// Content lays out the panel's widgets.
	Content func(ui *UI)
	// Floating gives the panel round corners, an outline and a shadow.
	Floating bool
	// Caret is where the panel takes text, or empty. Editors set it.
	Caret image.Rectangle

	bounds    image.Rectangle
	pointer   image.Point
	hovered   bool
	pressedAt image.Point
	held      bool

	picture  *pixel.Bitmap
	drawn    bool
	revision int
}

// Bounds is where the panel is, without its shadow.
func (p *Panel) Bounds() image.Rectangle { return p.bounds }

// Place moves the panel.
func (p *Panel) Place(bounds image.Rectangle) {
	p.drawn = p.drawn && bounds.Size() == p.bounds.Size()
	p.bounds = bounds
}

// Invalidate says that Content would now draw something else.
func (p *Panel) Invalidate() { p.drawn = false }

// Leave says that the pointer is no longer over the panel.
func (p *Panel) Leave() { p.hovered, p.drawn = false, false }

// Handle lets the panel's widgets act on an input.
func (p *Panel) Handle(kit *Kit, in Input) {
	if in.IsPointer() {
		p.pointer, p.hovered = in.At, true
	}
	if in.Kind == Press && in.Button == 0 {
		p.pressedAt, p.held = in.At, true
	}
	p.drawn = false
	p.Content(&UI{Kit: kit, Input: in, Bounds: p.bounds, panel: p})
	if in.Kind == Release && in.Button == 0 {
		p.held = false
	}
}

// Picture returns the panel's pixels, with straight alpha, and where they go. The revision
// changes whenever they do. The picture is nil for a panel of an impossible size.
func (p *Panel) Picture(kit *Kit) (picture *pixel.Bitmap, area image.Rectangle, revision int) {
	area = p.bounds
	if p.Floating {
		area = area.Inset(-kit.Px(shadowWidth))
	}
	if p.picture == nil || p.picture.Bounds().Size() != area.Size() {
		var err error
		if p.picture, err = pixel.New(area.Dx(), area.Dy()); err != nil || p.bounds.Empty() {
			p.picture = nil
			return nil, area, p.revision
		}
		p.drawn = false
	}
	if !p.drawn {
		p.drawn, p.revision = true, p.revision+1
		p.draw(&UI{Kit: kit, Bounds: p.bounds, panel: p, canvas: pixel.Whole(p.picture), origin: area.Min})
	}
	return p.picture, area, p.revision
}

func (p *Panel) draw(ui *UI) {
	ui.Painter.Fill(ui.canvas, p.picture.Bounds(), 0)
	if p.Floating {
		ui.shadow(p.bounds)
		radius := ui.Px(cornerRadius + 2)
		ui.rounded(p.bounds.Inset(-ui.Hairline()), radius+ui.Hairline(), Outline)
		ui.rounded(p.bounds, radius, Surface)
	} else {
		ui.Fill(p.bounds, Surface)
	}
	p.Content(ui.Clipped(p.bounds))
}

// UI is one run of a panel's Content: either with an Input to act on, or to draw.
type UI struct {
	*Kit
	Input  Input
	Bounds image.Rectangle

	panel  *Panel
	canvas pixel.Canvas // has no bitmap unless drawing
	origin image.Point
}

func (ui *UI) drawing() bool { return ui.canvas.Bitmap != nil }

// Clipped returns a UI that draws only inside an area.
func (ui *UI) Clipped(area image.Rectangle) *UI {
	clipped := *ui
	clipped.canvas.Clip = ui.canvas.Clip.Intersect(area.Sub(ui.origin))
	return &clipped
}

// Hovering reports whether the pointer is in an area.
func (ui *UI) Hovering(area image.Rectangle) bool {
	return ui.panel.hovered && ui.panel.pointer.In(area)
}

// Holding reports whether the main button went down in an area and has not yet been let go.
func (ui *UI) Holding(area image.Rectangle) bool { return ui.panel.held && ui.panel.pressedAt.In(area) }

// Pressed reports whether the input presses the main button in an area.
func (ui *UI) Pressed(area image.Rectangle) bool {
	return ui.Input.Kind == Press && ui.Input.Button == 0 && ui.Hovering(area)
}

// Clicked reports whether the input completes a click in an area.
func (ui *UI) Clicked(area image.Rectangle) bool {
	return ui.Input.Kind == Release && ui.Input.Button == 0 && ui.Holding(area) && ui.Hovering(area)
}

// Fill paints a rectangle.
func (ui *UI) Fill(area image.Rectangle, color Color) {
	if ui.drawing() {
		ui.Painter.Fill(ui.canvas, area.Sub(ui.origin), color.pixel())
	}
}

// Box paints a rectangle with round corners.
func (ui *UI) Box(area image.Rectangle, color Color) { ui.rounded(area, ui.Px(cornerRadius), color) }

func (ui *UI) rounded(area image.Rectangle, radius int, color Color) {
	radius = min(radius, area.Dx()/2, area.Dy()/2)
	core := area.Inset(radius)
	ui.Fill(image.Rect(area.Min.X, core.Min.Y, area.Max.X, core.Max.Y), color)
	ui.Fill(image.Rect(core.Min.X, area.Min.Y, core.Max.X, area.Max.Y), color)
	for _, x := range []int{area.Min.X, core.Max.X} {
		for _, y := range []int{area.Min.Y, core.Max.Y} {
			ui.shape(pixel.Rect(x, y, radius, radius), color, func(x, y float64) float64 {
				return float64(radius) + 0.5 - distanceTo(core, x, y)
			})
		}
	}
}

func distanceTo(r image.Rectangle, x, y float64) float64 {
	dx, dy := max(float64(r.Min.X)-x, x-float64(r.Max.X), 0), max(float64(r.Min.Y)-y, y-float64(r.Max.Y), 0)
	return math.Sqrt(dx*dx + dy*dy)
}

// shape paints the pixels of an area by how much of each, from 0 to 1, is covered.
func (ui *UI) shape(area image.Rectangle, color Color, coverage func(x, y float64) float64) {
	if !ui.drawing() || area.Empty() {
		return
	}
	mask := pixel.Plane{Width: area.Dx(), Height: area.Dy(), Stride: area.Dx(), Pix: make([]uint8, area.Dx()*area.Dy())}
	for y := range mask.Height {
		for x := range mask.Width {
			covered := coverage(float64(area.Min.X+x)+0.5, float64(area.Min.Y+y)+0.5)
			mask.Pix[y*mask.Stride+x] = uint8(255*min(max(covered, 0), 1) + 0.5)
		}
	}
	_, _ = ui.Painter.DrawMask(ui.canvas, area.Min.Sub(ui.origin), &mask, color.pixel(), 255) // refuses only other faces
}

func (ui *UI) shadow(around image.Rectangle) {
	reach, radius := ui.Px(shadowWidth), ui.Px(cornerRadius)
	caster := around.Inset(radius).Add(image.Pt(0, reach/4))
	ring := around.Inset(-reach)
	for _, cut := range []func(*image.Rectangle, int) image.Rectangle{CutTop, CutBottom, CutLeft, CutRight} {
		ui.shape(cut(&ring, reach+radius), 0, func(x, y float64) float64 {
			nearness := max(1-distanceTo(caster, x, y)/float64(reach), 0)
			return 0.6 * nearness * nearness
		})
	}
}

// An Icon is a set of strokes, each a run of points on a grid that is 16 units square.
type Icon struct {
	thickness float64
	strokes   [][]image.Point
}

// The icons.
var (
	Check   = Icon{1.7, [][]image.Point{{{3, 8}, {6, 11}, {13, 4}}}}
	Dot     = Icon{7, [][]image.Point{{{8, 8}, {8, 8}}}}
	Chevron = Icon{1.4, [][]image.Point{{{6, 4}, {10, 8}, {6, 12}}}}
	Cross   = Icon{1.4, [][]image.Point{{{4, 4}, {12, 12}}, {{12, 4}, {4, 12}}}}
	Back    = Icon{1.4, [][]image.Point{{{4, 7}, {8, 3}, {12, 7}}, {{8, 3}, {8, 13}}}}
	Folder  = Icon{1.3, [][]image.Point{{{2, 3}, {6, 3}, {8, 5}, {14, 5}, {14, 13}, {2, 13}, {2, 3}}}}
	File    = Icon{1.3, [][]image.Point{{{4, 2}, {9, 2}, {12, 5}, {12, 14}, {4, 14}, {4, 2}}}}
	Play    = Icon{1.4, [][]image.Point{{{5, 3}, {13, 8}, {5, 13}, {5, 3}}}}
)

// Icon draws an icon in the middle of an area.
func (ui *UI) Icon(area image.Rectangle, icon Icon, color Color) {
	area = Centered(ui.Pt(16, 16), area)
	for _, stroke := range icon.strokes {
		ui.shape(area, color, func(x, y float64) float64 {
			x, y = (x-float64(area.Min.X))/ui.Scale, (y-float64(area.Min.Y))/ui.Scale
			nearest := math.Inf(1)
			for i := range len(stroke) - 1 {
				nearest = min(nearest, distanceToSegment(stroke[i], stroke[i+1], x, y))
			}
			return (icon.thickness/2-nearest)*ui.Scale + 0.5
		})
	}
}

func distanceToSegment(from, to image.Point, x, y float64) float64 {
	x, y = x-float64(from.X), y-float64(from.Y)
	dx, dy := float64(to.X-from.X), float64(to.Y-from.Y)
	along := min(max((x*dx+y*dy)/max(dx*dx+dy*dy, 1), 0), 1)
	return math.Hypot(x-along*dx, y-along*dy)
}
