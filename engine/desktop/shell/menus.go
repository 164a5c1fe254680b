package shell

import (
	"image"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

// openMenu hangs from a bar, or is a pop-up that the game waits on.
type openMenu struct {
	*widget.Menu
	bar    *widget.Bar
	answer func(host.Answer)
}

func (s *Shell) addBar(bar *widget.Bar, area image.Rectangle) {
	s.addPanel(&bar.Panel, area, func(in widget.Input) {
		index := bar.ItemAt(s.kit, in.At)
		if in.Kind == widget.Move {
			bar.Handle(s.kit, in)
		} else if in.Kind == widget.Press && in.Button == host.LeftButton && index >= 0 {
			s.buttons = 0 // the menu takes the rest of the click
			s.openBarItem(bar, index, false)
		}
	})
}

// openBarItem opens an item's menu, or chooses it if it has none.
func (s *Shell) openBarItem(bar *widget.Bar, index int, byKey bool) {
	s.closeMenu(0)
	item := bar.Items[index]
	if len(item.Children) == 0 {
		s.game.Send(host.MenuClick{Item: item.ID})
		return
	}
	bar.Open = index
	bar.Invalidate()
	s.layOut() // which places a bar that full screen had hidden
	area, below := bar.Areas(s.kit)[index], s.screen
	below.Min.Y = min(area.Max.Y, s.screen.Dy()/2)
	s.menu = &openMenu{Menu: widget.NewMenu(s.kit, item.Children, image.Pt(area.Min.X, area.Max.Y), below, byKey), bar: bar}
}

func (s *Shell) popUp(question host.Dialog, answer func(host.Answer)) {
	s.closeMenu(0)
	at, ok := s.ToScreen(question.Window, question.At)
	if !ok || len(question.Menu) == 0 {
		answer(host.Answer{})
		return
	}
	s.menu = &openMenu{Menu: widget.NewMenu(s.kit, question.Menu, at, s.screen, false), answer: answer}
}

// closeMenu closes any open menu, with the item that was chosen or with 0.
func (s *Shell) closeMenu(chosen host.ID) {
	menu := s.menu
	if menu == nil {
		return
	}
	s.menu = nil
	if menu.bar == nil {
		menu.answer(host.Answer{OK: chosen != 0, Item: chosen})
		return
	}
	menu.bar.Open = -1
	menu.bar.Leave()
	if chosen != 0 {
		s.game.Send(host.MenuClick{Item: chosen})
	}
}

func (s *Shell) handleMenu(in widget.Input) {
	bar := s.menu.bar
	if bar != nil && (in.Kind == widget.Move || in.Kind == widget.Press) {
		index := bar.ItemAt(s.kit, in.At)
		if index >= 0 && index != bar.Open && (in.Kind == widget.Press || len(bar.Items[index].Children) > 0) {
			s.openBarItem(bar, index, false)
			return
		}
	}
	result := s.menu.Handle(in)
	if result.Closed {
		s.closeMenu(result.Chosen)
	}
	if result.Sideways == 0 || bar == nil {
		return
	}
	// Items with no menu are passed over, because going to one would choose it.
	index := bar.Open
	for range bar.Items {
		if index = widget.NextUsable(bar.Items, index, result.Sideways); index >= 0 && len(bar.Items[index].Children) > 0 {
			s.openBarItem(bar, index, true)
			return
		}
	}
}
