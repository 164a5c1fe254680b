package layer

import (
	"image"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

// reference draws layers in the obvious way: each into a whole bitmap of its own, with no bypass.
type reference struct {
	kernels *pixel.Kernels
	// inside holds the layers whose transitions are being drawn.
	inside map[*Layer]bool
}

func newReference() reference { return reference{pixel.Backends()[0], map[*Layer]bool{}} }

func filled(size image.Point, color uint32) *pixel.Bitmap {
	b, err := pixel.New(size.X, size.Y)
	if err != nil {
		panic(err)
	}
	for i := range b.Pix() {
		b.Pix()[i] = color
	}
	return b
}

// put copies the part of src, moved to a point, that lies in clip.
func put(dst, src *pixel.Bitmap, at image.Point, clip image.Rectangle) {
	area := src.Bounds().Add(at).Intersect(clip).Intersect(dst.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dst.Row(y)[x] = src.At(x-at.X, y-at.Y)
		}
	}
}

func (r reference) inTransition(l *Layer, withChildren bool) bool {
	return l.showsTransition(withChildren) && !r.inside[l]
}

func (r reference) picture(l *Layer) *pixel.Bitmap {
	if r.inTransition(l, true) {
		r.inside[l] = true
		defer delete(r.inside, l)
		return r.effect(l.transition, r.picture(l), r.picture(l.transition.Source))
	}
	background := l.kind.Neutral()
	if l.kind == TypeOpaque {
		background = l.neutral
	}
	result := filled(l.size, background)
	if own := l.image; own != nil && l.kind.Valid() {
		if r.inTransition(l, false) {
			own = r.effect(l.transition, own, l.transition.Source.image)
		}
		put(result, own, l.imagePos, l.area())
	}
	r.children(result, l.dest(), l, image.Point{}, l.area())
	return result
}

func (r reference) children(dst *pixel.Bitmap, dest pixel.Dest, l *Layer, origin image.Point, clip image.Rectangle) {
	for _, child := range l.children {
		bounds := child.Bounds().Add(origin)
		area := bounds.Intersect(clip)
		bare := child.image == nil && child.kind != TypeOpaque && len(child.children) == 0 && child.transition == nil
		if !child.visible || child.opacity <= 0 || area.Empty() || bare {
			continue
		}
		mode, opacity := child.kind, min(child.opacity, 255)
		if !mode.Valid() {
			if !r.inTransition(child, true) {
				r.children(dst, dest, child, bounds.Min, area)
				continue
			}
			mode, opacity = TypeAlpha, 255
		}
		over := r.picture(child).View(area.Sub(bounds.Min))
		r.kernels.Blend(mode, dest).Block(dst.View(area), dst.View(area), over, uint32(opacity))
	}
}

func (reference) effect(run *run, old, next *pixel.Bitmap) *pixel.Bitmap {
	result := filled(run.size, 0)
	all := result.Bounds()
	if all.Empty() {
		return result
	}
	switch effect := run.effect.(type) {
	case transition.Mixer:
		effect.Mix(result.View(all), old.View(all), next.View(all), image.Point{})
	case transition.Warper:
		effect.Warp(result.View(all), image.Point{}, old, next)
	case transition.Slider:
		oldPlace, nextPlace := effect.Layout()
		put(result, old, oldPlace.Offset, oldPlace.Shown)
		put(result, next, nextPlace.Offset, nextPlace.Shown)
	}
	return result
}

// mirror is a warping effect: a band of the new picture, upside down, grows over the old one, mirrored.
type mirror struct{ transition.Timeline }

func newMirror(setup transition.Setup) (transition.Effect, error) {
	timeline, err := setup.Timeline()
	return &mirror{timeline}, err
}

func (m *mirror) Warp(dst pixel.View, at image.Point, old, next *pixel.Bitmap) {
	for y := at.Y; y < at.Y+dst.Height; y++ {
		for x := at.X; x < at.X+dst.Width; x++ {
			color := old.At(old.Width()-1-x, y)
			if x < m.Phase(old.Width()) {
				color = next.At(x, next.Height()-1-y)
			}
			dst.Row(y - at.Y)[x-at.X] = color
		}
	}
}
