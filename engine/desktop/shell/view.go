package shell

import (
	"image"
	"math"
	"reflect"
	"slices"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

const titleHeight = 32

// view is one of the game's windows on the screen.
type view struct {
	window host.Window
	bar    *widget.Bar
	frame  frame

	client image.Rectangle
	origin image.Point // of the primary layer
	scale  float64     // the screen's pixels in one of the layer's
}

// frame is a title bar to drag and close, with a panel around something.
type frame struct {
	widget.Panel
	// A drag began with the pointer at grabbed and the window, in the game's pixels, at from.
	grabbed, from image.Point
	dragging      bool
}

// titleBar runs the top of a frame. It returns the rest of the panel.
func (s *Shell) titleBar(ui *widget.UI, f *frame, id host.ID, title string, at image.Point) image.Rectangle {
	rest := ui.Bounds
	bar := widget.CutTop(&rest, ui.Px(titleHeight))
	if ui.IconButton(widget.CutRight(&bar, bar.Dy()), widget.Cross) {
		s.game.Send(host.CloseRequest{ID: id})
	}
	switch {
	case ui.Pressed(bar):
		f.grabbed, f.from, f.dragging = ui.Input.At, at, true
	case ui.Input.Kind == widget.Release:
		f.dragging = false
	case ui.Input.Kind == widget.Move && f.dragging:
		s.drag(f, id, ui.Input.At)
	}
	widget.CutLeft(&bar, ui.Px(12))
	ui.Label(bar, ui.Plain(), title, widget.Ink)
	return rest
}

func (s *Shell) drag(f *frame, id host.ID, pointer image.Point) {
	s.game.Send(host.Move{Window: id, To: f.from.Add(widget.Scaled(pointer.Sub(f.grabbed), 1/s.fit()))})
}

func (s *Shell) updateViews() {
	views := make([]*view, len(s.scene.Windows))
	for i, window := range s.scene.Windows {
		v := s.viewOf(window.ID)
		if v == nil {
			v = s.newView()
		}
		if window.Caption != v.window.Caption {
			v.frame.Invalidate()
		}
		if !reflect.DeepEqual(window.Menu, v.bar.Items) {
			v.bar.Items = window.Menu
			v.bar.Invalidate()
		}
		v.window, views[i] = window, v
	}
	s.views = views
	if s.menu != nil && s.menu.bar != nil && !s.takesInput(s.menu.bar) {
		s.closeMenu(0)
	}
}

func (s *Shell) newView() *view {
	v := &view{bar: widget.NewBar()}
	v.frame.Floating = true
	v.frame.Content = func(ui *widget.UI) {
		s.titleBar(ui, &v.frame, v.window.ID, v.window.Caption, v.window.Bounds.Min)
	}
	return v
}

// takesInput reports whether a bar belongs to a window that no modal one shuts out.
func (s *Shell) takesInput(bar *widget.Bar) bool {
	for _, v := range slices.Backward(s.views) {
		if v.bar == bar || v.window.Modal {
			return v.bar == bar
		}
	}
	return false
}

// room is the part of the screen that the first window may fill.
func (s *Shell) room() image.Rectangle {
	room := s.screen
	if len(s.views) > 0 {
		widget.CutTop(&room, s.kit.Px(Margin(&s.views[0].window)))
	}
	return room
}

// fit returns how many of the screen's pixels one of the game's client pixels takes.
func (s *Shell) fit() float64 {
	if len(s.views) == 0 {
		return s.kit.Scale
	}
	room, size := s.room().Size(), s.views[0].window.Bounds.Size()
	return min(float64(max(room.X, 1))/float64(max(size.X, 1)), float64(max(room.Y, 1))/float64(max(size.Y, 1)))
}

func (s *Shell) layOutViews() {
	if len(s.views) == 0 {
		return
	}
	first, fit := s.views[0], s.fit()
	s.addView(first, widget.Centered(widget.Scaled(first.window.Bounds.Size(), fit), s.room()), fit)
	// In full screen the bar appears when the pointer reaches the top.
	top := s.screen
	if len(first.bar.Items) > 0 && (!first.window.FullScreen || s.barRevealed || first.bar.Open >= 0) {
		s.addBar(first.bar, widget.CutTop(&top, s.kit.Px(widget.RowHeight)))
	}
	for _, v := range s.views[1:] {
		if v.window.Modal {
			s.addShade(0.35)
		}
		var title, bar int
		if v.window.Border != host.BorderNone {
			title = s.kit.Px(titleHeight)
		}
		if len(v.bar.Items) > 0 {
			bar = s.kit.Px(widget.RowHeight)
		}
		// The frame has round corners, so it goes on below the client area.
		foot := min(title, s.kit.Px(6))
		inside := v.window.Inside(&first.window)
		at := first.client.Min.Add(widget.Scaled(inside.Min, fit)).Sub(image.Pt(0, title+bar))
		area := widget.Within(at, widget.Scaled(inside.Size(), fit).Add(image.Pt(0, title+bar+foot)), s.screen)
		if title > 0 {
			s.addControls(&v.frame.Panel, area)
		}
		widget.CutTop(&area, title)
		widget.CutBottom(&area, foot)
		if bar > 0 {
			s.addBar(v.bar, widget.CutTop(&area, bar))
		}
		s.addView(v, area, fit)
	}
}

func (s *Shell) addView(v *view, client image.Rectangle, fit float64) {
	v.client, v.scale = client, fit*float64(v.window.Zoom.Numer)/float64(v.window.Zoom.Denom)
	v.origin = client.Min.Add(widget.Scaled(v.window.Offset, v.scale))
	s.elements = append(s.elements, element{area: client, view: v, opacity: 1, handle: func(in widget.Input) { s.point(v, in) }})
}

// toLayer converts a point of the screen to the pixels of the window's primary layer.
func (v *view) toLayer(at image.Point) image.Point {
	convert := func(n int) int { return int(math.Floor((float64(n) + 0.5) / v.scale)) }
	return image.Pt(convert(at.X-v.origin.X), convert(at.Y-v.origin.Y))
}

func (v *view) toScreen(at image.Point) image.Point { return v.origin.Add(widget.Scaled(at, v.scale)) }

// covers reports whether a point of the client area is part of the window's shape.
func (v *view) covers(at image.Point) bool {
	at = v.toLayer(at)
	return v.window.Shape == nil || v.window.Shape.AlphaAt(at.X, at.Y).A != 0
}

// ToScreen converts a point of a window's primary layer. It returns false if the window is not shown.
func (s *Shell) ToScreen(window host.ID, at image.Point) (image.Point, bool) {
	v := s.viewOf(window)
	if v == nil {
		return image.Point{}, false
	}
	return v.toScreen(at).Add(widget.Scaled(image.Pt(1, 1), math.Floor(v.scale/2))), true
}

// point passes pointer input on to the game.
func (s *Shell) point(v *view, in widget.Input) {
	id, at := v.window.ID, v.toLayer(in.At)
	switch in.Kind {
	case widget.Move:
		if v.window.Dragged && v != s.views[0] {
			s.drag(&v.frame, id, in.At)
			return
		}
		s.game.Send(host.MouseMove{Window: id, At: at})
	case widget.Press:
		v.frame.grabbed, v.frame.from = in.At, v.window.Bounds.Min
		s.game.Send(host.MouseDown{Window: id, At: at, Button: in.Button, Double: in.Double})
	case widget.Release:
		s.game.Send(host.MouseUp{Window: id, At: at, Button: in.Button})
	case widget.Scroll:
		s.game.Send(host.Wheel{Window: id, At: at, Delta: in.Delta})
	}
}
