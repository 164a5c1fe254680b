package menu

import (
	"math"
	"strconv"
	"time"

	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/layer/pixel"
)

const fullLevel = 100

// Preferences are the player's settings. Levels run from 0 to 100.
type Preferences struct {
	TextSpeed  int  `json:"textSpeed"`
	AutoSpeed  int  `json:"autoSpeed"`
	Music      int  `json:"music"`
	Effects    int  `json:"effects"`
	SkipUnread bool `json:"skipUnread"`
	// FullScreen is remembered with the window, not here.
	FullScreen bool `json:"-"`
}

// DefaultPreferences are those of a first run.
func DefaultPreferences() Preferences {
	return Preferences{TextSpeed: 75, AutoSpeed: 50, Music: fullLevel, Effects: fullLevel}
}

func slowness(speed int) time.Duration {
	return time.Duration(fullLevel - min(max(speed, 0), fullLevel))
}

// CharacterTime is the time from one character to the next.
func (p Preferences) CharacterTime() time.Duration {
	return slowness(p.TextSpeed) * 800 * time.Microsecond
}

// ReadingTime is how long auto mode shows a number of characters.
func (p Preferences) ReadingTime(characters int) time.Duration {
	return 300*time.Millisecond + slowness(p.AutoSpeed)*time.Duration(14+characters*3/5)*time.Millisecond
}

// OpenSettings shows the preferences.
func (s *Screens) OpenSettings() error {
	return s.push(func() page {
		p := s.game.Preferences()
		return page{ground: func(pen *look.Pen) { sheet(pen, "Settings", look.Paper) }, controls: []control{
			s.slider(0, "Text speed", &p.TextSpeed), s.slider(1, "Auto speed", &p.AutoSpeed),
			s.slider(2, "Music", &p.Music), s.slider(3, "Sound effects", &p.Effects),
			s.toggle(4, "Skip unread text too", &p.SkipUnread), s.toggle(5, "Full screen", &p.FullScreen),
			backButton(s.pop),
		}}
	})
}

const (
	settingLeft, settingWidth   = 600, 360
	settingPitch, settingHeight = 80, 52
)

func settingLabel(pen *look.Pen, top int, label string, lit bool) {
	plate(pen, pixel.Rect(240, top-6, 800, settingHeight+12), lit)
	pen.Text(label, pixel.Rect(268, top, 320, settingHeight), look.Type{Size: 24, Color: look.Paper})
}

func (s *Screens) slider(row int, label string, level *int) control {
	const notch, knob = 5, 22
	area := pixel.Rect(settingLeft, 150+row*settingPitch, settingWidth, settingHeight)
	set := func(to int) error {
		*level = min(max(to, 0), fullLevel)
		return s.game.ApplyPreferences()
	}
	return control{
		area:  area,
		slide: func(share float64) error { return set(notch * int(math.Round(share*fullLevel/notch))) },
		step:  func(direction int) error { return set(*level + notch*direction) },
		draw: func(pen *look.Pen, lit bool) {
			y, filled := middle(area).Y, settingWidth*min(max(*level, 0), fullLevel)/fullLevel
			settingLabel(pen, area.Min.Y, label, lit)
			pen.Panel(pixel.Rect(settingLeft, y-3, settingWidth, 6), 3, look.White, 60)
			pen.Panel(pixel.Rect(settingLeft, y-3, filled, 6), 3, look.Accent, 255)
			pen.Panel(pixel.Rect(settingLeft+filled-knob/2, y-knob/2, knob, knob), knob/2, look.Paper, 255)
			pen.Text(strconv.Itoa(*level), pixel.Rect(area.Max.X, area.Min.Y, 60, settingHeight), look.Type{Size: 18, Color: look.Muted, Align: look.Right})
		},
	}
}

func (s *Screens) toggle(row int, label string, on *bool) control {
	area := pixel.Rect(settingLeft, 150+row*settingPitch, settingWidth, settingHeight)
	flip := func() error {
		*on = !*on
		return s.game.ApplyPreferences()
	}
	return control{area: area, act: flip, step: func(int) error { return flip() }, draw: func(pen *look.Pen, lit bool) {
		box := pixel.Rect(settingLeft, area.Min.Y+11, 30, 30)
		settingLabel(pen, area.Min.Y, label, lit)
		if pen.Outline(box, 6, look.White, 150); *on {
			pen.Shape(look.Tick(), box.Inset(5), look.Accent, 255)
		}
	}}
}
