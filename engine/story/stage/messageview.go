package stage

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"

	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/engine/story/typeset"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
)

// messageView is the layer that shows a Message.
type messageView struct {
	*layer.Layer
	// shown is what the image was drawn from, if fresh. Its first drawn cells are on it.
	shown drawing
	fresh bool
	drawn int

	layout typeset.Layout
	size   image.Point
}

// drawing is all that decides a message's image, but for how much of it has appeared.
type drawing struct {
	Box    Box
	Items  []typeset.Item
	Links  []Link
	Prompt Prompt
	Glyphs Glyphs
	Lit    int
}

// CheckBox reports a box that is too small or too large.
func CheckBox(box Box) error {
	if min(box.Size.X, box.Size.Y) < 1 || max(box.Size.X, box.Size.Y) > MaxSide {
		return fmt.Errorf("a message layer of %dx%d is not from 1 to %d pixels a side", box.Size.X, box.Size.Y, MaxSide)
	}
	return nil
}

// Cells returns the cells of a message that its page holds.
func (s *Stage) Cells(r Ref) []typeset.Cell {
	layout, _ := s.layOut(s.State.Message(r))
	return layout.Cells
}

// layOut sets a message's text, and returns the size that its layer then has.
func (s *Stage) layOut(m *Message) (typeset.Layout, image.Point) {
	box := m.Box
	margins, tallest := image.Pt(box.Margins.Left+box.Margins.Right, box.Margins.Top+box.Margins.Bottom), box.Size
	if box.Styled {
		tallest.Y = max(box.Size.Y, s.tallestBox)
	}
	layout := typeset.Set(s.env.GameFonts, m.Items, typeset.Area{Size: tallest.Sub(margins), Vertical: box.Vertical, Rows: box.Styled})
	if box.Vertical || slices.ContainsFunc(m.Items, func(item typeset.Item) bool { return item.Kind == typeset.LocateY || item.Kind == typeset.Button }) {
		return layout, tallest
	}
	return layout, image.Pt(box.Size.X, min(max(layout.Extent+margins.Y, box.Size.Y), tallest.Y))
}

func (s *Stage) syncMessage(r Ref) error {
	view, m := s.pages[r.Page].messages[r.Number], s.State.Message(r)
	if err := CheckBox(m.Box); err != nil {
		return err
	}
	wanted := drawing{Box: m.Box, Items: m.Items, Links: m.Links, Prompt: m.Prompt, Glyphs: m.Glyphs}
	if s.lit.Layer == r && !m.Locked {
		wanted.Lit = s.lit.Number
	}
	if !view.fresh || !reflect.DeepEqual(view.shown, wanted) || m.Seen() < view.drawn {
		view.shown, view.fresh, view.drawn = wanted, true, -1
		view.layout, view.size = s.layOut(m)
	}
	placement, blank := m.Placement, m.Box.Styled && view.layout.Extent == 0 && len(m.Links) == 0
	placement.At.Y -= view.size.Y - m.Box.Size.Y
	err := errors.Join(view.SetSize(view.size), place(view.Layer, placement, !s.hidden && !blank))
	// A hidden layer is drawn once it shows, as is the back page.
	if seen := min(m.Seen(), len(view.layout.Cells)); err == nil && view.drawn < seen && (view.Visible() && r.Page == Fore || len(s.transitions) > 0) {
		err = view.Draw(func(canvas pixel.Canvas) (image.Rectangle, error) {
			d := messageDrawer{look.NewPen(s.env, canvas), s, view, view.origin()}
			d.drawUpTo(seen)
			return d.Touched, d.Err
		})
	}
	return err
}

// origin is where the text area starts in the layer.
func (v *messageView) origin() image.Point {
	return image.Pt(v.shown.Box.Margins.Left, v.shown.Box.Margins.Top)
}
