package extrans

import (
	"image"
	"math"
	"slices"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

const (
	longestRipple = 128
	largestDrift  = 127
)

// ripple pulls pixels from nearer the centre, in spreading rings, while the pictures fade.
type ripple struct {
	*effect
	center     image.Point
	wavelength int
	speed      float64 // in radians a second
	maxDrift   float64
	profile    []float64 // the drift across one wavelength, from 0 to 1

	// The rings are symmetrical, so one quarter describes them all.
	quarter      []bearing
	quarterWidth int
	drifts       [256]uint32 // by ring, in 256ths of a pixel
}

// bearing is where a pixel lies from the centre.
type bearing struct {
	ring     uint8 // the distance, modulo the wavelength
	cos, sin uint8 // in 255ths
}

func newRipple(e *effect) transition.Warper {
	r := &ripple{
		effect: e, center: image.Pt(e.integer("centerx", e.Size.X/2), e.integer("centery", e.Size.Y/2)),
		wavelength: e.integer("rwidth", longestRipple), speed: e.number("speed", 6), maxDrift: float64(e.integer("maxdrift", 24)),
	}
	roundness := e.number("roundness", 1)
	e.require(r.center.In(image.Rectangle{Max: e.Size}), "centerx and centery must be inside the picture")
	e.require(slices.Contains([]int{16, 32, 64, longestRipple}, r.wavelength), "rwidth must be 16, 32, 64 or 128")
	e.require(roundness > 0, "roundness must be above 0")
	e.require(r.maxDrift >= 0 && int(r.maxDrift) <= largestDrift && int(r.maxDrift) < min(e.Size.X, e.Size.Y),
		"maxdrift must be from 0 to %d, and less than the picture's width and height", largestDrift)
	if e.err != nil {
		return r
	}
	for i := range r.wavelength {
		// A tall crest and then a low one, scaled so that the tall one reaches 1.
		angle := -2 * math.Pi * float64(i-1) / float64(r.wavelength)
		height := (math.Sin(angle) + 0.2*math.Sin(2*angle-2)) / 1.19
		r.profile = append(r.profile, min(height*height, 1))
	}
	r.measure(roundness)
	return r
}

func (r *ripple) measure(roundness float64) {
	r.quarterWidth = max(r.center.X, r.Size.X-r.center.X)
	r.quarter = make([]bearing, r.quarterWidth*max(r.center.Y, r.Size.Y-r.center.Y))
	dy := roundness / 2
	for row := range slices.Chunk(r.quarter, r.quarterWidth) {
		for x := range row {
			dx := float64(x) + 0.5
			distance := math.Sqrt(dx*dx + dy*dy)
			scale := 255 / distance
			row[x] = bearing{uint8(int64(distance) & int64(r.wavelength-1)), uint8(dx*scale + 0.5), uint8(dy*scale + 0.5)}
		}
		dy += roundness
	}
}

func (r *ripple) SetTime(elapsed int64) bool {
	over := r.effect.SetTime(elapsed)
	turns := math.Mod(r.speed*float64(r.timeline.Elapsed)/1000/(2*math.Pi), 1)
	travelled, strength := int(turns*float64(r.wavelength)), math.Sin(r.progress*math.Pi)*r.maxDrift*256
	for ring := range r.wavelength {
		r.drifts[ring] = uint32(strength * r.profile[(ring-travelled)&(r.wavelength-1)])
	}
	return over
}

// fromCenter returns a coordinate's place in the quarter, and the direction of the centre from it.
func fromCenter(at, center int) (distance, inward int) {
	if at < center {
		return center - 1 - at, 1
	}
	return at - center, -1
}

// reflect folds a coordinate that has drifted out of the picture back into it.
func reflect(at, length int) int {
	if at < 0 {
		return -at - 1
	}
	return min(at, 2*length-1-at)
}

func (r *ripple) Warp(dst pixel.View, at image.Point, old, next *pixel.Bitmap) {
	scratch := r.borrowRow()
	defer r.rows.Put(scratch)
	over := (*scratch)[:dst.Width]
	split := min(max(r.center.X-at.X, 0), dst.Width)
	for y := range dst.Height {
		under := dst.Row(y)
		r.gather(under[:split], over[:split], at.Add(image.Pt(0, y)), old, next)
		r.gather(under[split:], over[split:], at.Add(image.Pt(split, y)), old, next)
		r.fade.Row(under, under, over, r.opacity)
	}
}

// gather reads both pictures for a run of pixels that lies on one side of the centre.
func (r *ripple) gather(under, over []uint32, at image.Point, old, next *pixel.Bitmap) {
	column, inwardX := fromCenter(at.X, r.center.X)
	row, inwardY := fromCenter(at.Y, r.center.Y)
	// Drift is towards the centre, so it leaves the picture only if the centre is near an edge.
	margin := int(r.maxDrift)
	if old.Stride() == next.Stride() && r.center.In(image.Rect(margin, margin, r.Size.X-margin, r.Size.Y-margin)) {
		r.gatherInside(under, over, old.Pix(), next.Pix(), walk{
			source: at.Y*old.Stride() + at.X, bearing: row*r.quarterWidth + column, inwardX: inwardX, inwardY: inwardY * old.Stride(),
		})
		return
	}
	for i := range under {
		dx, dy := r.drift(r.quarter[row*r.quarterWidth+column-i*inwardX])
		x, y := reflect(at.X+i+dx*inwardX, r.Size.X), reflect(at.Y+dy*inwardY, r.Size.Y)
		under[i], over[i] = old.At(x, y), next.At(x, y)
	}
}

func (r *ripple) drift(b bearing) (dx, dy int) {
	drift := r.drifts[b.ring]
	return int(drift * uint32(b.cos) >> 16), int(drift * uint32(b.sin) >> 16)
}

// walk is the start of a run, as indexes into the pictures and the quarter, and the steps towards the centre.
type walk struct{ source, bearing, inwardX, inwardY int }

func (r *ripple) gatherInside(under, over, old, next []uint32, w walk) {
	size := min(len(old), len(next))
	old, next, over = old[:size], next[:size], over[:len(under)]
	for i := range under {
		dx, dy := r.drift(r.quarter[w.bearing])
		from := w.source + i + dx*w.inwardX + dy*w.inwardY
		under[i], over[i] = old[from], next[from]
		w.bearing -= w.inwardX
	}
}
