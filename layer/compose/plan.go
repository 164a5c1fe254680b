package compose

import (
	"image"
	"time"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

// Paint says how a picture lands on what lies under it.
type Paint struct {
	Mode    pixel.Mode
	Dest    pixel.Dest
	Opacity uint8
}

// Replace is the paint that copies every channel.
func Replace() Paint { return Paint{Mode: pixel.Opaque, Dest: pixel.DestOpaque, Opacity: 255} }

// hides reports whether painting a run of this kind gives exactly that run, whatever lay under it.
func (p Paint) hides(kind pixel.RunKind) bool { return p.Opacity == 255 && p.Mode.Copies(kind, p.Dest) }

// Place is where a picture goes, in the coordinates of the bitmap that the plan is drawn on.
type Place struct {
	// Area is the part that shows. It is not empty, and lies inside the picture and the enclosing node's area.
	Area image.Rectangle
	// Origin is where the picture's top left corner lies.
	Origin image.Point
	Paint  Paint
}

type nodeKind uint8

const (
	imageNode nodeKind = iota
	fillNode
	groupNode
	mixNode
	warpNode
)

// node is one picture of a plan. The nodes that it is made from follow it.
type node struct {
	// end is the index after the node's last descendant.
	end int
	Place
	kind   nodeKind
	color  uint32
	bitmap *pixel.Bitmap
	next   *pixel.Bitmap // the second picture of a warp
	mixer  transition.Mixer
	// selector is the mixer, if it is one.
	selector transition.Selector
	warper   transition.Warper
}

// Plan is a picture as a flat list of nodes: one root, whose area is the plan's, and what it is made from.
// Nothing changes it, or the bitmaps that it reads, while it is drawn. Reusing one does not allocate.
type Plan struct {
	nodes   []node
	open    []int
	started time.Time
}

// Reset empties the plan, and starts the clock of the frame's statistics.
func (p *Plan) Reset() {
	clear(p.nodes)
	p.nodes, p.open, p.started = p.nodes[:0], p.open[:0], time.Now()
}

// Image adds a bitmap.
func (p *Plan) Image(at Place, bitmap *pixel.Bitmap) { p.add(at, imageNode).bitmap = bitmap }

// Fill adds a plain colour.
func (p *Plan) Fill(at Place, color uint32) { p.add(at, fillNode).color = color }

// Warp adds the result of an effect on two whole pictures.
func (p *Plan) Warp(at Place, effect transition.Warper, old, next *pixel.Bitmap) {
	n := p.add(at, warpNode)
	n.warper, n.bitmap, n.next = effect, old, next
}

// Group opens a picture made of the nodes up to the matching [Plan.End], each painted on those before it.
// The first must fill the group's area with [Replace].
func (p *Plan) Group(at Place) {
	p.open = append(p.open, len(p.nodes))
	p.add(at, groupNode)
}

// Mix opens the result of an effect on the two nodes up to the matching [Plan.End].
// Both must fill the area with [Replace].
func (p *Plan) Mix(at Place, effect transition.Mixer) {
	p.open = append(p.open, len(p.nodes))
	n := p.add(at, mixNode)
	n.mixer = effect
	n.selector, _ = effect.(transition.Selector)
}

// End closes the innermost [Plan.Group] or [Plan.Mix].
func (p *Plan) End() {
	last := len(p.open) - 1
	p.nodes[p.open[last]].end = len(p.nodes)
	p.open = p.open[:last]
}

// Reads reports whether drawing the plan reads through a bitmap handle.
func (p *Plan) Reads(bitmap *pixel.Bitmap) bool {
	for i := range p.nodes {
		if n := &p.nodes[i]; n.bitmap == bitmap || n.next == bitmap {
			return true
		}
	}
	return false
}

func (p *Plan) add(at Place, kind nodeKind) *node {
	p.nodes = append(p.nodes, node{Place: at, kind: kind, end: len(p.nodes) + 1})
	return &p.nodes[len(p.nodes)-1]
}

// layerPixels counts the pixels that drawing every picture of the plan in full would touch.
func (p *Plan) layerPixels() (total int64) {
	for i := range p.nodes {
		if n := &p.nodes[i]; n.kind != groupNode || !n.Paint.hides(pixel.RunMixed) {
			total += pixelsIn(n.Area)
		}
	}
	return total
}

func pixelsIn(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }
