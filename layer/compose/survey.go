package compose

import (
	"image"
	"slices"

	"github.com/krkr/krkr/layer/pixel"
)

const (
	// minWide is the least width of a picture for which consulting its runs and cutting spans at its edges pays.
	minWide = 128
	// minSpan is the least distance between cuts, and grows by as much for every cutsPerSpan of them.
	minSpan, cutsPerSpan = 32, 96
)

// step is a node as it appears in one stripe.
type step struct {
	*node
	// box bounds the pixels of the stripe that the node can change.
	box image.Rectangle
	// solid is the range of the box's columns in which the node hides everything under it.
	solid columns
	// end is the index after the step's last descendant.
	end int
}

type columns struct{ left, right int }

func (c columns) width() int { return c.right - c.left }

// hides reports whether the step alone decides every pixel of a rectangle.
func (s *step) hides(r image.Rectangle) bool {
	return s.solid.left <= r.Min.X && r.Max.X <= s.solid.right && s.box.Min.Y <= r.Min.Y && r.Max.Y <= s.box.Max.Y
}

// survey appends the steps of the nodes from first up to end that matter to a stripe.
func (w *worker) survey(nodes []node, first, end int, stripe image.Rectangle) {
	for i := first; i < end; i = nodes[i].end {
		n := &nodes[i]
		if n.Area.Min.Y >= stripe.Max.Y || n.Area.Max.Y <= stripe.Min.Y {
			continue
		}
		box := n.Area.Intersect(stripe)
		if box.Empty() {
			continue
		}
		at := len(w.steps)
		w.steps = append(w.steps, step{node: n, box: box})
		if n.end > i+1 {
			w.survey(nodes, i+1, n.end, stripe)
		}
		s := &w.steps[at]
		s.end = len(w.steps)
		if s.box, s.solid = w.outline(at, n.Paint); s.box.Empty() {
			w.steps = w.steps[:at]
		}
	}
}

// outline returns the box and the solid columns that a step has when it lands with some paint.
func (w *worker) outline(at int, paint Paint) (image.Rectangle, columns) {
	s := &w.steps[at]
	switch {
	case paint.hides(pixel.RunMixed):
		return s.box, columns{s.box.Min.X, s.box.Max.X}
	case s.kind == imageNode && s.Area.Dx() >= minWide && usesRuns(paint):
		return w.imageOutline(s, paint)
	case s.kind == fillNode && paint.Mode.Skips(transparency(s.color)):
		return image.Rectangle{}, columns{}
	case s.kind == groupNode:
		box, solid := w.outline(at+1, paint)
		for child := w.steps[at+1].end; child < s.end; child = w.steps[child].end {
			box, solid = box.Union(w.steps[child].box), columns{}
		}
		return box, solid
	}
	return s.box, columns{}
}

func usesRuns(paint Paint) bool {
	return paint.Mode.Skips(pixel.RunZero) || paint.hides(pixel.RunOpaque)
}

func transparency(color uint32) pixel.RunKind {
	switch {
	case color == 0:
		return pixel.RunZero
	case color&pixel.AlphaMask == 0:
		return pixel.RunTransparent
	}
	return pixel.RunMixed
}

// imageOutline trims the transparent sides of an image's box, and finds columns that are opaque in every row.
func (w *worker) imageOutline(s *step, paint Paint) (image.Rectangle, columns) {
	from := s.box.Sub(s.Origin)
	visible := columns{from.Max.X, from.Min.X}
	var solid columns
	if paint.hides(pixel.RunOpaque) {
		solid = columns{from.Min.X, from.Max.X}
	}
	skipped := leastSkipped(paint.Mode)
	for y := from.Min.Y; y < from.Max.Y; y = nextRuns(y) {
		var widest columns
		left := 0
		for _, run := range w.finder.Runs(w.kernels, s.bitmap, y) {
			right := int(run.End)
			if run.Kind < skipped {
				visible = columns{min(visible.left, left), max(visible.right, right)}
			}
			if run.Kind == pixel.RunOpaque {
				if shared := (columns{max(left, solid.left), min(right, solid.right)}); shared.width() > widest.width() {
					widest = shared
				}
			}
			left = right
		}
		solid = widest
	}
	if visible.width() <= 0 {
		return image.Rectangle{}, columns{}
	}
	// Spans that begin on the target's cache lines are faster than exact ones.
	box := s.box
	box.Min.X, box.Max.X = max(lineStart(visible.left+s.Origin.X), box.Min.X), min(lineEnd(visible.right+s.Origin.X), box.Max.X)
	if solid.left += s.Origin.X; solid.left > box.Min.X {
		solid.left = lineEnd(solid.left)
	}
	if solid.right += s.Origin.X; solid.right < box.Max.X {
		solid.right = lineStart(solid.right)
	}
	return box, solid
}

func lineStart(x int) int { return x &^ (linePixels - 1) }

func lineEnd(x int) int { return lineStart(x + linePixels - 1) }

// nextRuns returns the first row after y that has other runs.
func nextRuns(y int) int { return y&^(pixel.RunHeight-1) + pixel.RunHeight }

// leastSkipped returns the kind of run from which on a mode changes nothing.
func leastSkipped(mode pixel.Mode) pixel.RunKind {
	kind := pixel.RunTransparent
	for kind <= pixel.RunZero && !mode.Skips(kind) {
		kind++
	}
	return kind
}

// findCuts divides the stripe at the edges of its wide pictures. Between two cuts the same pictures show
// throughout, so that each span can start from the topmost one that hides the rest.
func (w *worker) findCuts(stripe image.Rectangle) {
	edges := w.cuts[:0]
	for i := range w.steps {
		s := &w.steps[i]
		if s.box.Dx() < minWide {
			continue
		}
		if s.box.Dx() < stripe.Dx() {
			edges = append(edges, s.box.Min.X, s.box.Max.X)
		}
		if width := s.solid.width(); width >= 2*minSpan && width < s.box.Dx() {
			edges = append(edges, s.solid.left, s.solid.right)
		}
	}
	slices.Sort(edges)
	gap, last := minSpan*(1+len(edges)/cutsPerSpan), stripe.Min.X
	w.cuts = edges[:0]
	for _, x := range edges {
		if x-last >= gap {
			w.cuts, last = append(w.cuts, x), x
		}
	}
	w.cuts = append(w.cuts, stripe.Max.X)
}
