package story

import (
	"image"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/story/stage"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

const (
	wheelNotch  = 120
	handPointer = -21
	imeOff      = 0
	imeAsItWas  = 3

	keyPageUp   host.Key = 0x21
	keyPageDown host.Key = 0x22
)

// The buttons of a pad, as an Xbox pad names them.
const (
	padA = host.KeyPad1 + iota
	padB
	padX
	padY
	padLeftBumper
	padRightBumper
	padBack
	padStart
)

// controls is what the player's hands are doing.
type controls struct {
	pointer    image.Point
	hasPointer bool
	// lit is the link that Enter would choose. byKeys says that the keys lit it, and not the pointer.
	lit    stage.Target
	byKeys bool
	// entered is the lit link, kept for its onleave.
	entered   *stage.Link
	onControl bool

	skipping, auto bool
	// turned is the part of a notch that the wheel has turned, and surrogate the first half of a typed character.
	turned    int
	surrogate rune
}

// input is the primary layer's handler.
type input struct {
	layer.DefaultHandler
	*Player
}

func (in input) OnMouseMove(at image.Point, _ layer.Shift) error {
	if in.hasPointer && at == in.pointer {
		return nil
	}
	return in.act(func() (err error) {
		in.pointer, in.hasPointer = at, true
		in.byKeys = in.typing()
		in.onControl, err = in.screens.Point(at)
		return err
	})
}

func (in input) OnMouseUp(image.Point, layer.Button, layer.Shift) error {
	in.screens.Release()
	return nil
}

func (in input) OnMouseDown(at image.Point, button layer.Button, _ layer.Shift) error {
	return in.act(func() error {
		in.pointer, in.hasPointer = at, true
		switch host.Button(button) {
		case host.LeftButton:
			if taken, err := in.screens.Press(at); taken || err != nil {
				return err
			}
			if target := in.stage.TargetAt(at); target.Number != 0 && in.stable() {
				return in.choose(target)
			}
			return in.proceed()
		case host.RightButton:
			return in.cancel()
		case host.MiddleButton:
			return in.press('H')
		case host.BackButton:
			return in.press(keyPageUp)
		}
		return in.press(keyPageDown)
	})
}

func (in input) OnMouseWheel(_ image.Point, delta int, shift layer.Shift) error {
	in.turned += delta
	notches := in.turned / wheelNotch
	in.turned -= notches * wheelNotch
	for range max(notches, -notches) {
		if err := in.act(func() error { return in.wheel(notches > 0, shift) }); err != nil {
			return err
		}
	}
	return nil
}

func (p *Player) wheel(away bool, shift layer.Shift) error {
	const linesPerNotch = 3
	direction, key := -1, keyPageDown
	if away {
		direction, key = 1, keyPageUp
	}
	if p.screens.Open() {
		return p.screens.Scroll(-direction * linesPerNotch)
	}
	hook := p.hook(func(m *stage.Message) *stage.Link { return m.OnWheel })
	if hook == nil || !p.waitsFor(forChoice) {
		return p.press(key)
	}
	if name := hook.Attributes["func"]; name != "" {
		function, err := p.eval(name)
		if err == nil {
			_, err = p.env.VM.Call(function, script.Int(shift), script.Int(direction*wheelNotch), script.Int(p.pointer.X), script.Int(p.pointer.Y))
		}
		if err != nil {
			return blame(*hook, err)
		}
	}
	return p.followHook(*hook)
}

func (in input) OnKeyDown(key int, shift layer.Shift) error {
	if host.Modifiers(shift)&host.Alt != 0 {
		return nil
	}
	return in.act(func() error {
		if in.screens.Open() {
			return in.pressInMenu(host.Key(key))
		}
		if key := host.Key(key); in.typing() && (key.IsCharacter() || key == host.KeySpace || key == host.KeyBackspace) {
			return nil
		}
		return in.press(host.Key(key))
	})
}

func (in input) OnKeyUp(key int, _ layer.Shift) error {
	if host.Key(key) != host.KeyCtrl {
		return nil
	}
	return in.act(always(in.resumeTimers))
}

func (in input) OnKeyPress(char rune) error {
	if !in.typing() || in.screens.Open() {
		return nil
	}
	if first := in.surrogate; utf16.IsSurrogate(char) {
		if in.surrogate = char; first == 0 {
			return nil
		}
		char, in.surrogate = utf16.DecodeRune(first, char), 0
	}
	return in.act(always(func() { in.typeIn(char) }))
}

// typing reports whether the keys go to an [edit].
func (p *Player) typing() bool {
	return p.byKeys && slices.Contains(p.stage.Targets(), p.lit) && p.stage.Link(p.lit).Tag == "edit"
}

func (p *Player) typeIn(char rune) {
	link := p.stage.Link(p.lit)
	most := (&tag{Attributes: link.Attributes}).number("maxchars", 0)
	if _, size := utf8.DecodeLastRuneInString(link.Value); char == '\b' {
		link.Value = link.Value[:len(link.Value)-size]
	} else if !unicode.IsControl(char) && (most <= 0 || utf8.RuneCountInString(link.Value) < most) {
		link.Value += string(char)
	}
	p.stage.State.Message(p.lit.Layer).SetValue(p.lit.Number, link.Value)
}

func directionOf(key host.Key) image.Point {
	switch key {
	case host.KeyLeft, host.KeyPadLeft:
		return image.Pt(-1, 0)
	case host.KeyRight, host.KeyPadRight:
		return image.Pt(1, 0)
	case host.KeyUpward, host.KeyPadUp:
		return image.Pt(0, -1)
	case host.KeyDownward, host.KeyPadDown:
		return image.Pt(0, 1)
	}
	return image.Point{}
}

func (p *Player) pressInMenu(key host.Key) error {
	const linesPerPage = 12
	switch key {
	case host.KeyEnter, host.KeySpace, padA:
		return p.screens.Choose()
	case host.KeyEscape, padB, padStart, padBack:
		return p.screens.Back()
	case keyPageUp, padLeftBumper:
		return p.screens.Scroll(-linesPerPage)
	case keyPageDown, padRightBumper:
		return p.screens.Scroll(linesPerPage)
	}
	if direction := directionOf(key); direction != (image.Point{}) {
		return p.screens.Move(direction)
	}
	return nil
}
