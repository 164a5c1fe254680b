package stage

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/krkr/krkr/engine/story/typeset"
)

// Target is a link of a message layer or a region of a clickable map, counted from 1. The zero value is none.
type Target struct {
	Layer  Ref
	Number int
}

// Link returns what a target does.
func (s *Stage) Link(t Target) Link {
	if t.Layer.Kind == MessageLayer {
		return s.State.Message(t.Layer).Links[t.Number-1]
	}
	return s.State.Picture(t.Layer).Regions[t.Number]
}

// Light marks the target that the player points at. It shows at the next Sync.
func (s *Stage) Light(t Target) { s.lit = t }

// Lit returns what Light was told.
func (s *Stage) Lit() Target { return s.lit }

// liveLayers lists the visible layers of the fore page, back to front.
func (s *Stage) liveLayers() []Ref {
	refs := slices.DeleteFunc(s.refs(Fore), func(r Ref) bool { return !(*s.layerOf(r)).Visible() })
	slices.SortStableFunc(refs, func(a, b Ref) int { return cmp.Compare(s.State.Placement(a).Index, s.State.Placement(b).Index) })
	return refs
}

// Targets lists what the player can choose, in the order that the keys go through them.
func (s *Stage) Targets() (targets []Target) {
	for _, r := range s.liveLayers() {
		if r.Kind != MessageLayer {
			for _, number := range slices.Sorted(maps.Keys(s.State.Picture(r).Regions)) {
				targets = append(targets, Target{r, number})
			}
			continue
		}
		if view := s.pages[Fore].messages[r.Number]; !s.State.Message(r).Locked {
			for _, cell := range view.layout.Cells[:max(view.drawn, 0)] {
				if target := (Target{r, cell.Item.Link}); target.Number != 0 && !cell.Box.Empty() && !slices.Contains(targets, target) {
					targets = append(targets, target)
				}
			}
		}
	}
	return targets
}

// TargetAt returns the frontmost target at a point of the screen.
func (s *Stage) TargetAt(at image.Point) Target {
	for _, target := range slices.Backward(s.Targets()) {
		if s.hits(target, at) {
			return target
		}
	}
	return Target{}
}

func (s *Stage) hits(t Target, at image.Point) bool {
	if t.Layer.Kind != MessageLayer {
		return s.regionAt(t.Layer, at) == t.Number
	}
	view := s.pages[Fore].messages[t.Layer.Number]
	at = at.Sub(view.Bounds().Min)
	for _, box := range view.linkBoxes(t.Number) {
		if at.In(box) && at.In(image.Rectangle{Max: view.size}) {
			return s.Link(t).Attributes["recthit"] != "false" || s.buttonIsSolid(t, at.Sub(box.Min))
		}
	}
	return false
}

func (s *Stage) buttonIsSolid(t Target, at image.Point) bool {
	const leastAlpha = 64
	for _, item := range s.State.Message(t.Layer).Items {
		if item.Link == t.Number && item.Kind == typeset.Button {
			picture, err := s.Load(item.Text, item.Key)
			return err == nil && at.In(picture.Bitmap.Bounds()) && picture.Bitmap.At(at.X, at.Y)>>24 >= leastAlpha
		}
	}
	return true
}

// PointOf returns a point of the screen that hits a target, if there is one.
func (s *Stage) PointOf(t Target) (image.Point, bool) {
	area := image.Rectangle{Max: s.size}
	if t.Layer.Kind == MessageLayer {
		view := s.pages[Fore].messages[t.Layer.Number]
		area = area.Intersect(view.Bounds()).Intersect(view.linkBoxes(t.Number)[0].Add(view.Bounds().Min))
		if middle := area.Min.Add(area.Max).Div(2); s.TargetAt(middle) == t {
			return middle, true
		}
	}
	const step = 2
	for y := area.Min.Y; y < area.Max.Y; y += step {
		for x := area.Min.X; x < area.Max.X; x += step {
			if at := image.Pt(x, y); s.hits(t, at) && s.TargetAt(at) == t {
				return at, true
			}
		}
	}
	return image.Point{}, false
}

// TextOf returns a link's text, or the name of its picture.
func (s *Stage) TextOf(t Target) string {
	if t.Layer.Kind != MessageLayer {
		return s.Link(t).Attributes["hint"]
	}
	var text strings.Builder
	for _, item := range s.State.Message(t.Layer).Items {
		if item.Link == t.Number {
			text.WriteString(item.Text)
		}
	}
	return strings.TrimSpace(text.String())
}
