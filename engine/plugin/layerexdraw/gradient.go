package layerexdraw

import (
	"errors"
	"image"
	"math"
	"sort"

	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// A ramp is how a gradient goes from one colour, at position 0, to another, at 1.
type ramp struct {
	share func(position float64) float64 // of the second colour
	// presets, if any, are colours at the stops that replace those two.
	presets []uint32
	stops   []float64
	gamma   bool
}

// between finds the two stops around a position, and how far it lies towards the second.
func between(stops []float64, position float64) (first int, share float64) {
	first = min(max(sort.SearchFloat64s(stops, position)-1, 0), len(stops)-2)
	return first, (position - stops[first]) / (stops[first+1] - stops[first])
}

func (r *ramp) color(from, to uint32, position float64) uint32 {
	if r.presets != nil {
		i, share := between(r.stops, position)
		return r.mix(r.presets[i], r.presets[i+1], share)
	}
	return r.mix(from, to, r.share(position))
}

func (r *ramp) mix(from, to uint32, share float64) uint32 {
	if !(share > 0) {
		return from
	}
	share = min(share, 1)
	mixed := straight(layerex.Mix(premultiplied(from), premultiplied(to), uint32(share*256+0.5)))
	if !r.gamma {
		return mixed
	}
	const gamma = 2.2
	level := func(shift int) uint8 {
		light := func(p uint32) float64 { return math.Pow(float64(uint8(p>>shift)), gamma) }
		return uint8(math.Pow(light(from)*(1-share)+light(to)*share, 1/gamma) + 0.5)
	}
	return pixel.RGBA(level(0), level(8), level(16), uint8(mixed>>24))
}

func (r *reader) ramp(brush script.Value) *ramp {
	result := &ramp{
		share: func(position float64) float64 { return position },
		gamma: r.member(brush, "useGammaCorrection").Truth() || r.member(brush, "gammaCorrection").Truth(),
	}
	blend := r.parts(r.member(brush, "blend"), "blendFactors", "blendPositions")
	if factors, stops := listOf(r, blend[0], r.real), listOf(r, blend[1], r.real); len(stops) > 1 && len(factors) == len(stops) {
		result.share = func(position float64) float64 {
			i, share := between(stops, position)
			return factors[i] + (factors[i+1]-factors[i])*share
		}
	}
	// A peak rises to its scale at its focus, and falls again.
	peak := func(name string, slope func(float64) float64) {
		if v := r.member(brush, name); !v.IsVoid() {
			parts := r.parts(v, "focus", "scale")
			focus, scale := r.real(parts[0]), or(parts[1], r.real, 1)
			result.share = func(position float64) float64 {
				if position < focus || focus >= 1 {
					return scale * slope(position/focus)
				}
				return scale * slope((1-position)/(1-focus))
			}
		}
	}
	peak("blendBellShape", func(t float64) float64 { return 0.5 + math.Erf((2*t-1)*math.Sqrt2)/math.Erf(math.Sqrt2)/2 })
	peak("blendTriangularShape", func(t float64) float64 { return t })
	presets := r.parts(r.member(brush, "interpolationColors"), "presetColors", "blendPositions")
	if colors, stops := listOf(r, presets[0], r.color), listOf(r, presets[1], r.real); len(stops) > 1 && len(colors) == len(stops) {
		result.presets, result.stops = colors, stops
	}
	return result
}

const linearSteps = 1024

// A linear is a gradient whose position grows by slope from start on.
type linear struct {
	start, slope shape.Point
	wrap         wrapMode
	colors       [linearSteps + 1]uint32
}

func (l *linear) at(place shape.Point, _ image.Point) uint32 {
	const dust = 1e-9 // keeps the very start from wrapping round to the end
	position := l.wrap.fold(place.Sub(l.start).Dot(l.slope)+dust, flipsX)
	if !(position > 0) {
		return l.colors[0]
	}
	return l.colors[int(min(position, 1)*linearSteps+0.5)]
}

func (r *reader) linearGradient(v script.Value) brush {
	l := &linear{wrap: r.wrapMode(v) &^ clamps}
	if first := r.member(v, "point1"); !first.IsVoid() {
		l.start = r.point(first)
		along := r.point(r.member(v, "point2")).Sub(l.start)
		l.slope = along.Mul(1 / along.Dot(along))
	} else if rect := r.member(v, "rect"); !rect.IsVoid() {
		l.span(r, v, r.rect(rect))
	} else {
		r.note(errors.New("a linear gradient needs point1 and point2, or rect"))
	}
	ramp, from, to := r.ramp(v), r.color(r.member(v, "color1")), r.color(r.member(v, "color2"))
	for i := range l.colors {
		l.colors[i] = ramp.color(from, to, float64(i)/linearSteps)
	}
	return l
}

// span lays the gradient over a rectangle, from one corner to the opposite one, at the brush's angle.
func (l *linear) span(r *reader, v script.Value, box shape.Rect) {
	degrees, scalable := [...]float64{0, 90, 45, 135}[r.int(r.member(v, "mode"))&3], true
	if angle := r.member(v, "angle"); !angle.IsVoid() {
		degrees, scalable = r.real(angle), r.member(v, "isAngleScalable").Truth()
	}
	direction := shape.Point{X: 1}.Through(shape.Rotation(degrees))
	if scalable {
		direction = shape.Point{X: direction.X / box.Width, Y: direction.Y / box.Height}
	}
	length := math.Abs(direction.X*box.Width) + math.Abs(direction.Y*box.Height)
	l.slope = direction.Mul(1 / length)
	l.start = box.Min().Add(box.Max()).Mul(0.5).Sub(direction.Mul(length / 2 / direction.Dot(direction)))
}

// A fan is a gradient from the corners of a polygon to a point inside.
type fan struct {
	*ramp
	box         shape.Rect
	center      shape.Point
	corners     []shape.Point // from the centre
	surround    []uint32      // the last serves for all further corners
	centerColor uint32
	focus       shape.Point // the scale of the inner polygon that has the centre's colour throughout
	wrap        wrapMode
}

func (r *reader) pathGradient(v script.Value) brush {
	const mostCorners = 1024
	corners := listOf(r, r.member(v, "points"), r.point)
	if len(corners) == 0 || len(corners) > mostCorners {
		r.note(errors.New("a path gradient needs from 1 to 1024 points"))
		return nil
	}
	var sum shape.Point
	for _, corner := range corners {
		sum = sum.Add(corner)
	}
	focus := r.parts(r.member(v, "focusScales"), "xScale", "yScale")
	f := &fan{
		ramp: r.ramp(v), box: shape.Around(corners...), wrap: r.wrapMode(v),
		center:      or(r.member(v, "centerPoint"), r.point, sum.Mul(1/float64(len(corners)))),
		centerColor: or(r.member(v, "centerColor"), r.color, black),
		surround:    listOf(r, r.member(v, "surroundColors"), r.color),
		focus:       shape.Point{X: r.real(focus[0]), Y: r.real(focus[1])},
	}
	if f.surround == nil {
		f.surround = []uint32{white}
	}
	for _, corner := range corners {
		f.corners = append(f.corners, corner.Sub(f.center))
	}
	return f
}

func (f *fan) at(place shape.Point, _ image.Point) uint32 {
	place = shape.Point{
		X: f.box.X + f.box.Width*f.wrap.fold((place.X-f.box.X)/f.box.Width, flipsX),
		Y: f.box.Y + f.box.Height*f.wrap.fold((place.Y-f.box.Y)/f.box.Height, flipsY),
	}.Sub(f.center)
	for i, a := range f.corners {
		next := (i + 1) % len(f.corners)
		b := f.corners[next]
		const dust = 1e-9
		towardsA, towardsB := place.Cross(b)/a.Cross(b), a.Cross(place)/a.Cross(b)
		outward := towardsA + towardsB
		if !(towardsA >= -dust && towardsB >= -dust && outward <= 1+dust) {
			continue
		}
		last := len(f.surround) - 1
		edge := f.mix(f.surround[min(i, last)], f.surround[min(next, last)], towardsB/outward)
		var inner float64
		if square := place.Dot(place); square > 0 {
			inner = (f.focus.X*place.X*place.X + f.focus.Y*place.Y*place.Y) / square
		}
		return f.color(edge, f.centerColor, min((1-outward)/(1-inner), 1))
	}
	return 0
}
