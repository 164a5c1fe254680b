package story

import (
	"errors"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/story/menu"
	"github.com/krkr/krkr/engine/story/stage"
)

// press is a key that means nothing in a menu.
func (p *Player) press(key host.Key) error {
	return unless(p.screens.Open(), func() error { return p.command(key) })
}

// command does what a key does while the story is on show.
func (p *Player) command(key host.Key) error {
	switch key {
	case host.KeyEnter, host.KeySpace, padA:
		return p.confirm()
	case host.KeyEscape, padB:
		return p.cancel()
	case padStart:
		return p.openMenu()
	case keyPageUp, host.KeyBackspace, padLeftBumper:
		return p.rollBack()
	case keyPageDown:
		if !p.waitsFor(forChoice) {
			return p.proceed()
		}
	case host.KeyCtrl:
		p.resumeTimers()
	case host.KeyTab, padRightBumper:
		p.skipping, p.auto = !p.skipping && !p.NoSkip, false
		p.resumeTimers()
	case 'A', padX:
		p.skipping, p.auto = false, !p.auto
		p.resumeTimers()
	case 'H', padY:
		p.stage.HideMessages(!p.stage.MessagesHidden() && p.stable())
	case 'B', padBack:
		return unless(p.NoBacklog, p.screens.OpenBacklog)
	case 'S':
		return unless(p.NoSave || p.NoStore, p.screens.OpenSave)
	case 'L':
		return unless(p.NoLoad || p.NoStore, p.screens.OpenLoad)
	case host.FunctionKey(5):
		return unless(p.NoSave || p.NoStore, func() error { return p.saveForPlayer(menu.QuickSlot) })
	case host.FunctionKey(9):
		return unless(p.NoLoad || p.NoStore, func() error { return p.loadForPlayer(menu.QuickSlot) })
	default:
		return p.steer(directionOf(key))
	}
	return nil
}

func unless(forbidden bool, act func() error) error {
	if forbidden {
		return nil
	}
	return act()
}

// skips reports whether text is being skipped. Ctrl, while it is held, skips unread text too.
func (p *Player) skips() bool {
	return !p.NoSkip && (p.skipping || p.env.Keys.Modifiers()&host.Ctrl != 0)
}

func (p *Player) targets() []stage.Target {
	if !p.stable() {
		return nil
	}
	return p.stage.Targets()
}

// steer moves among the links. Where there are none, up opens the backlog.
func (p *Player) steer(direction image.Point) error {
	targets, step := p.targets(), direction.X+direction.Y
	switch {
	case step == 0:
	case len(targets) > 0:
		at := slices.Index(targets, p.lit)
		if at < 0 && step < 0 {
			at = 0
		}
		p.lit, p.byKeys = targets[(at+step+len(targets))%len(targets)], true
	case direction.Y < 0:
		return p.press('B')
	}
	return nil
}

// confirm is Enter. At a choice with nothing lit it only lights the first link, so that hurrying chooses nothing.
func (p *Player) confirm() error {
	targets := p.targets()
	switch {
	case p.typing():
	case slices.Contains(targets, p.lit) && (p.byKeys || p.waitsFor(forChoice)):
		return p.choose(p.lit)
	case len(targets) == 0 || !p.waitsFor(forChoice) || p.clickHook() != nil:
		return p.proceed()
	}
	return p.steer(image.Pt(0, 1))
}

func (p *Player) clickHook() *stage.Link {
	return p.hook(func(m *stage.Message) *stage.Link { return m.OnClick })
}

// proceed is a click on nothing in particular.
func (p *Player) proceed() error {
	switch w := p.waiting; {
	case p.stage.MessagesHidden():
		p.stage.HideMessages(false)
	case p.skipping || p.auto:
		p.skipping, p.auto = false, false
		p.resumeTimers()
	case w == nil:
		p.rushing = !p.NoClickSkip
	case w.kind == forClick:
		return p.endWait()
	case w.kind == forChoice && p.clickHook() != nil:
		return p.followHook(*p.clickHook())
	case w.cut != nil:
		return p.cutWait()
	}
	return nil
}

// cancel is a right click, or Escape.
func (p *Player) cancel() error {
	r := p.RightClick
	storage, label := r.To.Attributes["storage"], r.To.Attributes["target"]
	switch {
	case p.screens.Open():
		return p.screens.Back()
	case p.stage.MessagesHidden():
		p.stage.HideMessages(false)
	case r.Disabled:
	case !r.Call && !r.Jump:
		return p.openMenu()
	case !p.stable():
	case r.Jump:
		return blame(r.To, p.jump(storage, label))
	case p.waiting.tag != nil && p.waiting.tag.Name != "":
		again := "[" + p.waiting.tag.Name + "]"
		if p.leave(); p.aside == nil {
			p.aside = &aside{p.reader.CallDepth()}
		}
		return blame(r.To, p.reader.Call(storage, label, again))
	}
	return nil
}

// allowed returns the buttons that the story has not forbidden, each of which presses a key.
func (p *Player) allowed(keys ...host.Key) (buttons []menu.Button) {
	for _, key := range keys {
		b := map[host.Key]struct {
			label         string
			on, forbidden bool
		}{
			keyPageUp: {"Back", false, false}, 'B': {"Backlog", false, p.NoBacklog},
			host.KeyTab: {"Skip", p.skips(), p.NoSkip}, 'A': {"Auto", p.auto, false},
			'S': {"Save", false, p.NoSave || p.NoStore}, 'L': {"Load", false, p.NoLoad || p.NoStore},
			host.FunctionKey(5): {"Quick save", false, p.NoSave || p.NoStore}, host.FunctionKey(9): {"Quick load", false, p.NoLoad || p.NoStore},
			padStart: {"Menu", false, false},
		}[key]
		if !b.forbidden {
			buttons = append(buttons, menu.Button{Label: b.label, On: b.on, Act: func() error { return p.command(key) }})
		}
	}
	return buttons
}

func (p *Player) openMenu() error {
	p.skipping = false
	return p.screens.OpenMenu(p.allowed('S', 'L', 'B'))
}

func (p *Player) barButtons() []menu.Button {
	switch {
	case p.screens.Open() || p.stage.MessagesHidden() || p.aside != nil:
		return nil
	case p.atDeadEnd() && p.stage.ShowsText():
		return append(p.allowed(keyPageUp, 'B', 'L', padStart), menu.Button{Label: "Back to the title", On: true, Act: p.goToStart})
	case p.stage.ShowsText():
		return p.allowed(keyPageUp, 'B', host.KeyTab, 'A', 'S', 'L', host.FunctionKey(5), host.FunctionKey(9), padStart)
	}
	return nil
}

// showLit lights the link under the pointer, or the one that the keys have reached.
func (p *Player) showLit() (err error) {
	lit := p.lit
	if targets := p.targets(); len(targets) == 0 || p.screens.Open() && !p.byKeys {
		lit = stage.Target{}
	} else if !p.byKeys || !slices.Contains(targets, lit) {
		if lit, p.byKeys = (stage.Target{}), false; p.hasPointer {
			lit = p.stage.TargetAt(p.pointer)
		}
	}
	if p.lit = lit; lit != p.stage.Lit() {
		err = p.enter(lit)
	}
	cursor, ime := 0, imeOff
	if p.onControl || lit.Number != 0 && !p.byKeys {
		cursor = handPointer
	}
	if p.typing() {
		at, _ := p.stage.PointOf(lit)
		p.primary.SetAttention(at)
		ime = imeAsItWas
	}
	p.primary.SetCursor(cursor)
	if p.primary.IMEMode() != ime {
		p.primary.SetUseAttention(ime != imeOff)
		p.primary.SetIMEMode(ime)
	}
	return err
}

func (p *Player) enter(target stage.Target) (err error) {
	if left := p.entered; left != nil {
		p.entered = nil
		err = p.react(*left, "leavese", "onleave")
	}
	hint := ""
	if target.Number != 0 {
		p.entered = new(p.stage.Link(target))
		hint, err = p.entered.Attributes["hint"], errors.Join(err, p.react(*p.entered, "enterse", "onenter"))
	}
	p.primary.SetHint(hint)
	p.stage.Light(target)
	return errors.Join(err, p.stage.Sync())
}
