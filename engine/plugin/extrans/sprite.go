package extrans

import (
	"image"
	"math"

	"github.com/krkr/krkr/layer/pixel"
)

// pose is how a picture is shown: its pivot at a point, scaled, turned anticlockwise, and then made lower.
type pose struct {
	pivot, at            image.Point
	scale, turns, squash float64
}

// corner returns the pixel on which a point of the picture falls.
func (p pose) corner(point image.Point) (x, y float64) {
	sin, cos := math.Sincos(2 * math.Pi * p.turns)
	dx, dy := float64(point.X-p.pivot.X)*p.scale, float64(point.Y-p.pivot.Y)*p.scale
	return math.Trunc(dx*cos + dy*sin + float64(p.at.X)), math.Trunc((dy*cos-dx*sin)*p.squash + float64(p.at.Y))
}

// sprite is a picture in a pose, as the run of pixels that it covers in each row.
type sprite struct {
	rows    []run
	sampler pixel.Sampler
}

type run struct {
	start, end int
	line       pixel.Line // from start
}

// within returns the part of the run that is in a block, counted from the block's left.
func (r *run) within(left, width int) (start, end int) {
	return min(max(r.start-left, 0), width), min(max(r.end-left, 0), width)
}

func (s *sprite) place(e *effect, p pose) {
	size := e.Size
	if s.rows == nil {
		s.rows = make([]run, size.Y)
	}
	clear(s.rows)
	originX, originY := p.corner(image.Point{})
	rightX, rightY := p.corner(image.Pt(size.X-1, 0))
	downX, downY := p.corner(image.Pt(0, size.Y-1))
	rightX, rightY, downX, downY = rightX-originX, rightY-originY, downX-originX, downY-originY
	area := rightX*downY - rightY*downX
	if area == 0 {
		return
	}
	// u and v are the picture's own coordinates, as they change across and down the screen.
	lastU, lastV := float64(size.X-1), float64(size.Y-1)
	uAcross, uDown := lastU*downY/area, -lastU*downX/area
	vAcross, vDown := -lastV*rightY/area, lastV*rightX/area
	s.sampler.Aim(e.Kernels, image.Rectangle{Max: size}, pixel.Nearest, pixel.Step{X: uAcross, Y: vAcross}, pixel.Step{X: uDown, Y: vDown}, size.X)
	for y := range s.rows {
		dy := float64(y) - originY
		u, v := uDown*dy-uAcross*originX, vDown*dy-vAcross*originX
		first, last := narrow(0, lastU+1, u, uAcross, lastU)
		first, last = narrow(first, last, v, vAcross, lastV)
		if first > last || first >= float64(size.X) {
			continue
		}
		first, last = math.Floor(first), min(math.Floor(last), lastU)
		s.rows[y] = run{int(first), int(last) + 1, s.sampler.Line(y, u+uAcross*first, v+vAcross*first)}
	}
}

// narrow shortens a range of x to where value+slope*x is from 0 to limit.
func narrow(first, last, value, slope, limit float64) (newFirst, newLast float64) {
	const slack = 1e-6
	if slope == 0 {
		if value < -slack || value > limit+slack {
			return 1, 0
		}
		return first, last
	}
	a, b := -value/slope, (limit-value)/slope
	return max(first, min(a, b)+slack), min(last, max(a, b)+2*slack)
}

func (s *sprite) draw(dst pixel.View, at image.Point, source *pixel.Bitmap) {
	tile := s.sampler.TileWidth()
	for left := 0; left < dst.Width; left += tile {
		width := min(tile, dst.Width-left)
		for y := range dst.Height {
			r := &s.rows[at.Y+y]
			if start, end := r.within(at.X+left, width); start < end {
				s.sampler.Read(dst.Row(y)[left+start:left+end], source, r.line, at.X+left+start-r.start)
			}
		}
	}
}
