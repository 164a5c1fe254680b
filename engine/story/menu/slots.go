package menu

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/layer/pixel"
)

const (
	// QuickSlot is the slot of the quick save. The others count from 1.
	QuickSlot = 0
	// ThumbnailWidth is that of a slot's picture on a screen as wide as the layout.
	ThumbnailWidth = 240

	slotColumns  = 4
	slotsPerPage = 2 * slotColumns
	slotPages    = 8
)

// Slot describes a save. The zero value is an empty slot.
type Slot struct {
	Used          bool
	Time          time.Time
	Chapter, Text string
	Thumbnail     *pixel.Bitmap // may be nil
}

func (s *Screens) latestSlot() int {
	latest := none
	for number := range slotPages * slotsPerPage {
		if slot := s.game.Slot(number); slot.Used && (latest == none || slot.Time.After(s.game.Slot(latest).Time)) {
			latest = number
		}
	}
	return latest
}

// OpenSave shows the slots to save in.
func (s *Screens) OpenSave() error {
	return s.openSlots("Save", func(number int) error {
		save := func() error { return s.game.Save(number) }
		if !s.game.Slot(number).Used || number == QuickSlot {
			return save()
		}
		return s.Confirm(fmt.Sprintf("Replace save %d?", number), save)
	})
}

// OpenLoad shows the slots to load from.
func (s *Screens) OpenLoad() error {
	return s.openSlots("Load", func(number int) error {
		if !s.game.Slot(number).Used {
			return nil
		}
		return s.game.Load(number)
	})
}

func (s *Screens) openSlots(heading string, choose func(number int) error) error {
	turn := func(pages int) error {
		s.slotPage = min(max(s.slotPage+min(max(pages, -1), 1), 0), slotPages-1)
		return nil
	}
	err := s.push(func() page {
		p := page{scroll: turn, ground: func(pen *look.Pen) { sheet(pen, heading, look.Paper) }}
		for i := range slotsPerPage {
			number := s.slotPage*slotsPerPage + i
			p.controls = append(p.controls, slotControl(number, s.game.Slot(number), func() error { return choose(number) }))
		}
		for i := range slotPages {
			area := pixel.Rect(388+i*64, 648, 56, 44)
			p.controls = append(p.controls, control{area: area, act: func() error { s.slotPage = i; return nil }, draw: func(pen *look.Pen, lit bool) {
				text := look.Type{Size: 20, Color: look.Muted, Align: look.Center}
				if lit || i == s.slotPage {
					plate(pen, area, lit)
					text.Color = look.Accent
				}
				pen.Text(strconv.Itoa(i+1), area, text)
			}})
		}
		p.controls = append(p.controls, backButton(s.pop))
		return p
	})
	if s.slotPage == 0 && !s.game.Slot(QuickSlot).Used {
		err = errors.Join(err, s.front.light(1))
	}
	return err
}

func slotControl(number int, slot Slot, act func() error) control {
	place := number % slotsPerPage
	area := pixel.Rect(pageLeft+place%slotColumns*276, 126+place/slotColumns*256, 260, 242)
	name := strconv.Itoa(number)
	if number == QuickSlot {
		name = "Quick"
	}
	return control{area: area, act: act, draw: func(pen *look.Pen, lit bool) {
		picture := pixel.Rect(area.Min.X+10, area.Min.Y+10, ThumbnailWidth, 135)
		line := func(row int, words string, size int, color uint32, align look.Align) {
			pen.Text(words, pixel.Rect(picture.Min.X+2, picture.Max.Y+6+row*28, picture.Dx()-4, 28), look.Type{Size: size, Color: color, Align: align})
		}
		plate(pen, area, lit)
		pen.Fill(picture, look.Night, 200)
		line(0, name, 20, look.Accent, look.Left)
		if !slot.Used {
			pen.Text("Empty", picture, look.Type{Size: 18, Color: look.Muted, Align: look.Center})
			return
		}
		if slot.Thumbnail != nil {
			pen.Picture(slot.Thumbnail, picture)
		}
		if !slot.Time.IsZero() {
			line(0, slot.Time.Format("2006-01-02 15:04"), 16, look.Muted, look.Right)
		}
		line(1, slot.Chapter, 18, look.Paper, look.Left)
		line(2, slot.Text, 16, look.Muted, look.Left)
	}}
}
