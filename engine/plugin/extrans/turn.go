package extrans

import (
	"image"
	"math"
	"sync"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

const (
	cardSize = 64
	cardEdge = cardSize - 1
	// A card turns in cardPhases steps, cardLag of them behind the cards to its left and below.
	cardPhases = 64
	cardLag    = 2
)

// turn flips square cards about their diagonals, in a sweep from the bottom left.
type turn struct {
	*effect
	background uint32
	cards      image.Point
	shapes     [cardPhases]func() *cardShape // made on first use
	sweep      int                           // the phase of the top left card
}

// cardShape is a card at one phase, row by row.
type cardShape [cardSize]struct {
	start, end int
	ray        ray
}

func newTurn(e *effect) transition.Warper {
	t := &turn{effect: e, background: e.color("bgcolor"), cards: e.Size.Add(image.Pt(cardEdge, cardEdge)).Div(cardSize)}
	for phase := range t.shapes {
		t.shapes[phase] = sync.OnceValue(func() *cardShape { return shapeAt(phase) })
	}
	return t
}

func (t *turn) SetTime(elapsed int64) bool {
	over := t.effect.SetTime(elapsed)
	t.sweep = t.timeline.Phase(cardPhases+(t.cards.X+t.cards.Y)*cardLag) - t.cards.Y*cardLag
	return over
}

// insetAt returns how far a card's free corners have moved towards its diagonal.
func insetAt(phase int) int {
	fromFlat := min(phase, cardPhases-1-phase)
	return fromFlat * fromFlat / (cardPhases/2 - 1)
}

// glossAt returns the weight of the white glint that crosses a card as it starts to lift.
func glossAt(phase int) uint32 {
	const brightestPhase = 8
	weights := [...]uint32{192, 128, 80, 48, 16}
	if distance := max(phase-brightestPhase, brightestPhase-phase); distance < len(weights) {
		return weights[distance]
	}
	return 0
}

func shapeAt(phase int) *cardShape {
	inset := insetAt(phase)
	// The free corners also slide a little along the diagonal, which reads as perspective.
	slide := int(4 * math.Sin(math.Pi*float64(inset)/cardSize))
	if phase >= cardPhases/2 {
		slide = -slide
	}
	leftCorner := image.Pt(inset-slide, cardEdge-inset-slide)
	rightCorner := image.Pt(cardEdge, cardEdge).Sub(leftCorner)
	shape := new(cardShape)
	for y := range shape {
		start, down, across := cardSide(leftCorner, y)
		end, right, below := cardSide(rightCorner, y)
		shape[y].start, shape[y].end = start, end+1
		shape[y].ray = rayBetween(across, down, right, below, end-start)
	}
	return shape
}

// cardSide follows a card's outline from the top left, by way of a corner, to the bottom right. It returns
// the outline's x in a row, and how far that is along the first and second sides, in fixed point.
func cardSide(corner image.Point, y int) (x, first, second int) {
	const length = cardEdge * fixedOne
	if y < corner.Y {
		return corner.X * y / corner.Y, length * y / corner.Y, 0
	}
	past, rest := y-corner.Y, max(cardEdge-corner.Y, 1)
	return corner.X + (cardEdge-corner.X)*past/rest, length, length * past / rest
}

func (t *turn) Warp(dst pixel.View, at image.Point, old, next *pixel.Bitmap) {
	area := areaOf(dst, at)
	for top := at.Y - at.Y%cardSize; top < area.Max.Y; top += cardSize {
		for left := at.X - at.X%cardSize; left < area.Max.X; left += cardSize {
			card := pixel.Rect(left, top, cardSize, cardSize)
			part := card.Intersect(area)
			phase := min(max(t.sweep-(left-top)/cardSize*cardLag, 0), cardPhases-1)
			source := old
			if phase >= cardPhases/2 {
				source = next
			}
			view := dst.Sub(part.Sub(at))
			if insetAt(phase) == 0 && glossAt(phase) == 0 {
				t.Kernels.Copy(view, source.View(part))
			} else {
				t.drawCard(view, part.Min.Sub(card.Min), source.View(card.Intersect(source.Bounds())), phase)
			}
		}
	}
}

// drawCard draws the part of a card that starts at a point in it. At the picture's edges, face is cut short.
func (t *turn) drawCard(dst pixel.View, at image.Point, face pixel.View, phase int) {
	t.Kernels.Fill(dst, t.background)
	shape, gloss := t.shapes[phase](), glossAt(phase)
	for y := range dst.Height {
		line := &shape[at.Y+y]
		start, end := max(line.start, at.X), min(line.end, at.X+dst.Width)
		r := line.ray.advanced(start - line.start)
		if insetAt(phase) == 0 {
			start, end, r = at.X, at.X+dst.Width, ray{x: at.X * fixedOne, y: (at.Y + y) * fixedOne, dx: fixedOne}
		}
		onFace := func(r ray) bool { return r.x>>fixedShift < face.Width && r.y>>fixedShift < face.Height }
		for start < end && !onFace(r) {
			start, r = start+1, r.advanced(1)
		}
		for start < end && !onFace(r.advanced(end-1-start)) {
			end--
		}
		if start >= end {
			continue
		}
		row := dst.Row(y)[start-at.X : end-at.X]
		sample(row, face.Pix, face.Stride, r)
		if gloss != 0 {
			shine(row, gloss)
		}
	}
}

func shine(row []uint32, weight uint32) {
	for i, color := range row {
		row[i] = mix(color, color|pixel.ColorMask, weight)
	}
}
