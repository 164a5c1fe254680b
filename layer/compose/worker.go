package compose

import (
	"image"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

// linePixels is the number of pixels in a cache line.
const linePixels = 16

// worker is what one thread needs to draw stripes. It keeps its memory from frame to frame.
// Rectangles are in the target's coordinates, and a view passed with one holds exactly its pixels.
type worker struct {
	kernels *pixel.Kernels
	steps   []step
	cuts    []int
	finder  pixel.RunFinder
	// scratch has one buffer for each level of nesting, of which depth are in use.
	scratch [][]uint32
	depth   int
	drawn   int64
	_       [64]byte // keeps other workers off this one's cache lines
}

// drawStripe draws the damage that lies in a stripe, and reports whether there was any.
func (w *worker) drawStripe(j *job, stripe image.Rectangle) bool {
	var needed image.Rectangle
	for _, r := range j.damage {
		needed = needed.Union(r.Intersect(stripe))
	}
	if needed.Empty() {
		return false
	}
	w.steps = w.steps[:0]
	w.survey(j.plan.nodes, 0, len(j.plan.nodes), needed)
	w.findCuts(needed)
	for _, r := range j.damage {
		r = r.Intersect(needed)
		span := r
		for _, cut := range w.cuts {
			if span.Max.X = min(cut, r.Max.X); !span.Empty() {
				w.drawSpan(span, j.target.View(span), j.opaque)
				span.Min.X = span.Max.X
			}
		}
	}
	return true
}

func (w *worker) drawSpan(r image.Rectangle, dst pixel.View, opaque bool) {
	source := w.render(0, r, dst)
	if !opaque {
		w.fetch(source, r, dst)
		return
	}
	w.kernels.CopyOpaque(dst, pixelsOf(source, r, dst))
	if source != nil {
		w.drawn += pixelsIn(r)
	}
}

// render makes a rectangle of a step's picture, before its paint, in dst. But if an image node already
// holds those pixels it returns that node, and leaves dst untouched.
func (w *worker) render(at int, r image.Rectangle, dst pixel.View) (source *node) {
	s := &w.steps[at]
	switch s.kind {
	case imageNode:
		return s.node
	case groupNode:
		return w.renderGroup(at, r, dst)
	case fillNode:
		w.kernels.Fill(dst, s.color)
	case mixNode:
		return w.renderMix(at, r, dst)
	case warpNode:
		s.warper.Warp(dst, r.Min.Sub(s.Origin), s.bitmap, s.next)
	}
	w.drawn += pixelsIn(r)
	return nil
}

// pixelsOf returns the pixels that a call of render with dst left, given its result.
func pixelsOf(source *node, r image.Rectangle, dst pixel.View) pixel.View {
	if source == nil {
		return dst
	}
	return source.bitmap.View(r.Sub(source.Origin))
}

// fetch makes sure that dst holds the pixels that a call of render left.
func (w *worker) fetch(source *node, r image.Rectangle, dst pixel.View) {
	if source != nil {
		w.kernels.Copy(dst, pixelsOf(source, r, dst))
		w.drawn += pixelsIn(r)
	}
}

func (w *worker) renderGroup(at int, r image.Rectangle, dst pixel.View) (under *node) {
	end, first := w.steps[at].end, at+1
	for child := w.steps[first].end; child < end; child = w.steps[child].end {
		if w.steps[child].hides(r) {
			first = child
		}
	}
	under = w.render(first, r, dst)
	for child := w.steps[first].end; child < end; child = w.steps[child].end {
		switch box := w.steps[child].box.Intersect(r); {
		case box.Empty():
			continue
		case box == r:
			w.paint(child, r, dst, under)
		default:
			w.fetch(under, r, dst)
			w.paint(child, box, dst.Sub(box.Sub(r.Min)), nil)
		}
		under = nil
	}
	return under
}

// renderMix draws a transition from left to right, and in each part only the sides that show there.
func (w *worker) renderMix(at int, r image.Rectangle, dst pixel.View) *node {
	s := &w.steps[at]
	for part := r; part.Min.X < r.Max.X; part.Min.X, part.Max.X = part.Max.X, r.Max.X {
		shown, width := transition.ShownBoth, part.Dx()
		if s.selector != nil {
			shown, width = s.selector.Leading(part.Sub(s.Origin))
		}
		part.Max.X = part.Min.X + width
		if part == r {
			return w.renderSides(at, shown, r, dst)
		}
		partDst := dst.Sub(part.Sub(r.Min))
		w.fetch(w.renderSides(at, shown, part, partDst), part, partDst)
	}
	return nil
}

func (w *worker) renderSides(at int, shown transition.Shown, r image.Rectangle, dst pixel.View) *node {
	oldSide, nextSide := at+1, w.steps[at+1].end
	switch shown {
	case transition.ShownOld:
		return w.render(oldSide, r, dst)
	case transition.ShownNext:
		return w.render(nextSide, r, dst)
	}
	s, scratch := &w.steps[at], w.borrow(r)
	old, next := w.render(oldSide, r, dst), w.render(nextSide, r, scratch)
	s.mixer.Mix(dst, pixelsOf(old, r, dst), pixelsOf(next, r, scratch), r.Min.Sub(s.Origin))
	w.depth--
	w.drawn += pixelsIn(r)
	return nil
}

// paint sets dst to a step painted on an image node, or on dst itself if under is nil.
func (w *worker) paint(at int, r image.Rectangle, dst pixel.View, under *node) {
	s := &w.steps[at]
	if s.hides(r) {
		w.fetch(w.render(at, r, dst), r, dst)
		return
	}
	over, scratch := s.node, pixel.View{}
	if s.kind != imageNode {
		scratch = w.borrow(r)
		over = w.render(at, r, scratch)
		w.depth--
	}
	w.drawn += pixelsIn(r)
	if over != nil && r.Dx() >= minWide && usesRuns(s.Paint) {
		w.blendRuns(r, dst, under, over, s.Paint)
		return
	}
	w.kernels.Blend(s.Paint.Mode, s.Paint.Dest).Block(dst, pixelsOf(under, r, dst), pixelsOf(over, r, scratch), uint32(s.Paint.Opacity))
}

// blendRuns blends only the mixed runs of an image: it skips the transparent ones and copies the opaque ones.
func (w *worker) blendRuns(r image.Rectangle, dst pixel.View, under, over *node, paint Paint) {
	blender, skipped, copiesOpaque := w.kernels.Blend(paint.Mode, paint.Dest), leastSkipped(paint.Mode), paint.hides(pixel.RunOpaque)
	underView, overView, corner := pixelsOf(under, r, dst), pixelsOf(over, r, dst), r.Min.Sub(over.Origin)
	for part := (image.Rectangle{}); part.Max.Y < dst.Height; {
		part = image.Rect(0, part.Max.Y, 0, min(nextRuns(corner.Y+part.Max.Y)-corner.Y, dst.Height))
		for _, run := range w.finder.Runs(w.kernels, over.bitmap, corner.Y+part.Min.Y) {
			right := min(int(run.End)-corner.X, dst.Width)
			if right <= part.Max.X {
				continue
			}
			switch part.Min.X, part.Max.X = part.Max.X, right; {
			case run.Kind >= skipped && under == nil:
				w.drawn -= pixelsIn(part)
			case run.Kind >= skipped:
				w.kernels.Copy(dst.Sub(part), underView.Sub(part))
			case run.Kind == pixel.RunOpaque && copiesOpaque:
				w.kernels.Copy(dst.Sub(part), overView.Sub(part))
			default:
				blender.Block(dst.Sub(part), underView.Sub(part), overView.Sub(part), uint32(paint.Opacity))
			}
		}
	}
}

// borrow returns scratch for a rectangle. Decrementing depth gives it back.
func (w *worker) borrow(r image.Rectangle) pixel.View {
	stride := lineEnd(r.Dx())
	if w.depth == len(w.scratch) {
		w.scratch = append(w.scratch, nil)
	}
	buffer := &w.scratch[w.depth]
	if size := stride * r.Dy(); len(*buffer) < size {
		*buffer = pixel.AlignedRow(max(size, 2*len(*buffer)))
	}
	w.depth++
	return pixel.View{Pix: *buffer, Stride: stride, Width: r.Dx(), Height: r.Dy()}
}
