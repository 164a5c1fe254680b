package layer

import (
	"image"
	"slices"

	"github.com/krkr/krkr/layer/compose"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

// Limits on one frame. Transitions nested in each other's sources can double the work at each level.
const (
	maxPlannedTransitions = 4096
	maxWholeSides         = 32
)

// planner turns layers into the plan of a picture.
type planner struct {
	compositor *compose.Compositor
	root       compose.Plan
	// plan is the one being built: root, or that of a side.
	plan *compose.Plan
	// sides hold the whole pictures that warping effects need, of which the frame has used usedSides.
	sides       []*wholeSide
	usedSides   int
	transitions int
	err         error
}

type wholeSide struct {
	plan   compose.Plan
	bitmap *pixel.Bitmap
}

// build plans an area of a layer's picture, with the layer's corner at origin.
func (p *planner) build(l *Layer, origin image.Point, area image.Rectangle) (*compose.Plan, error) {
	p.plan, p.usedSides, p.transitions, p.err = &p.root, 0, 0, nil
	p.plan.Reset()
	p.addLayer(l, compose.Place{Origin: origin, Area: area, Paint: compose.Replace()})
	return p.plan, p.err
}

func (p *planner) dropSides() { p.sides = nil }

// addLayer adds one node: the layer with its descendants, as any transition shows them.
func (p *planner) addLayer(l *Layer, at compose.Place) {
	if l.showsTransition(true) {
		p.addTransition(l, at)
	} else {
		p.addFamily(l, at)
	}
}

// addFamily adds one node: the layer's image with its children on it.
func (p *planner) addFamily(l *Layer, at compose.Place) {
	if len(l.children) == 0 {
		p.addOwnPicture(l, at)
		return
	}
	p.plan.Group(at)
	p.addOwnPicture(l, replacing(at))
	p.addChildren(l, at, l.dest())
	p.plan.End()
}

func (p *planner) addChildren(l *Layer, at compose.Place, dest pixel.Dest) {
	for _, child := range l.children {
		if !child.shown() {
			continue
		}
		place := compose.Place{
			Origin: at.Origin.Add(child.pos),
			Area:   child.Bounds().Add(at.Origin).Intersect(at.Area),
			Paint:  compose.Paint{Mode: child.kind, Dest: dest, Opacity: uint8(min(child.opacity, opaque))},
		}
		switch {
		case place.Area.Empty():
		case !child.kind.Valid() && child.showsTransition(true):
			place.Paint.Mode, place.Paint.Opacity = TypeAlpha, opaque
			p.addTransition(child, place)
		case !child.kind.Valid():
			p.addChildren(child, place, dest)
		case child.image != nil || child.kind == TypeOpaque || len(child.children) > 0 || child.transition != nil:
			p.addLayer(child, place)
		}
	}
}

// addOwnPicture adds one node: what the layer shows without its children.
func (p *planner) addOwnPicture(l *Layer, at compose.Place) {
	switch {
	case l.image == nil && l.kind == TypeOpaque:
		p.plan.Fill(at, l.neutral)
	case l.image == nil || !l.kind.Valid():
		p.plan.Fill(at, l.kind.Neutral())
	case l.showsTransition(false):
		at.Origin = at.Origin.Add(l.imagePos)
		p.addTransition(l, at)
	default:
		at.Origin = at.Origin.Add(l.imagePos)
		p.plan.Image(at, l.image)
	}
}

// showsTransition reports whether the layer is in a transition of one kind that can be drawn. One whose
// layers were resized runs on unseen, and one whose source contains it does not show within itself.
func (l *Layer) showsTransition(withChildren bool) bool {
	r := l.transition
	return r != nil && r.WithChildren == withChildren && !r.planning &&
		l.sideSize(withChildren) == r.size && r.Source.sideSize(withChildren) == r.size
}

func (p *planner) addTransition(l *Layer, at compose.Place) {
	if p.transitions++; p.transitions > maxPlannedTransitions {
		p.fail(ErrTooManyTransitions, at)
		return
	}
	r := l.transition
	r.planning = true
	switch effect := r.effect.(type) {
	case transition.Mixer:
		p.plan.Mix(at, effect)
		p.addSide(l, r, replacing(at))
		p.addSide(r.Source, r, replacing(at))
		p.plan.End()
	case transition.Slider:
		old, next := effect.Layout()
		p.plan.Group(at)
		p.plan.Fill(replacing(at), 0)
		p.addSlidSide(l, r, at, old)
		p.addSlidSide(r.Source, r, at, next)
		p.plan.End()
	case transition.Warper:
		p.plan.Warp(at, effect, p.wholeSide(l, r), p.wholeSide(r.Source, r))
	default:
		p.fail(ErrUnknownEffect, at)
	}
	r.planning = false
}

func (p *planner) addSide(side *Layer, r *run, at compose.Place) {
	if r.WithChildren {
		p.addLayer(side, at)
	} else {
		p.plan.Image(at, side.image)
	}
}

func (p *planner) addSlidSide(side *Layer, r *run, at compose.Place, to transition.Placement) {
	area := to.Shown.Intersect(image.Rectangle{Max: r.size}.Add(to.Offset)).Add(at.Origin).Intersect(at.Area)
	if !area.Empty() {
		p.addSide(side, r, compose.Place{Origin: at.Origin.Add(to.Offset), Area: area, Paint: compose.Replace()})
	}
}

// wholeSide returns one side of a transition as a bitmap, composing it now unless the layer's image will do.
func (p *planner) wholeSide(side *Layer, r *run) *pixel.Bitmap {
	if !r.WithChildren || side.looksLikeItsImage() {
		return side.image
	}
	if p.usedSides == maxWholeSides {
		p.err = ErrTooManyTransitions
		return nil
	}
	if p.usedSides == len(p.sides) {
		p.sides = append(p.sides, new(wholeSide))
	}
	whole, outer := p.sides[p.usedSides], p.plan
	p.usedSides++
	if err := fitBitmap(&whole.bitmap, r.size); err != nil {
		p.err = err
		return nil
	}
	p.plan = &whole.plan
	p.plan.Reset()
	p.addLayer(side, compose.Place{Area: side.area(), Paint: compose.Replace()})
	if p.err == nil {
		p.compositor.Draw(p.plan, whole.bitmap)
	}
	p.plan = outer
	return whole.bitmap
}

func (l *Layer) looksLikeItsImage() bool {
	return l.image != nil && l.kind.Valid() && l.imageSize() == l.size && !l.showsTransition(true) &&
		!l.showsTransition(false) && !slices.ContainsFunc(l.children, (*Layer).shown)
}

// fail records an error, and keeps the plan well formed.
func (p *planner) fail(err error, at compose.Place) {
	p.err = err
	p.plan.Fill(at, 0)
}

func replacing(at compose.Place) compose.Place {
	at.Paint = compose.Replace()
	return at
}

// fitBitmap makes sure that there is a bitmap of some size, whatever it holds.
func fitBitmap(bitmap **pixel.Bitmap, size image.Point) (err error) {
	if *bitmap == nil || (*bitmap).Bounds().Max != size {
		*bitmap, err = pixel.New(size.X, size.Y)
	}
	return err
}
