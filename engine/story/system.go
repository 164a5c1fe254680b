package story

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/story/menu"
	"github.com/krkr/krkr/engine/story/sounds"
	"github.com/krkr/krkr/engine/story/stage"
	"github.com/krkr/krkr/script"
)

// title is what [title] sets.
type title struct {
	Name     string `json:"name,omitempty"`
	Subtitle string `json:"subtitle,omitempty"`
	Graphic  string `json:"graphic,omitempty"`
	Music    string `json:"music,omitempty"`
	// Menu says that the scenario opens the title screen itself.
	Menu bool `json:"menu,omitempty"`
}

func (p *Player) systemTags() map[string]handler {
	return map[string]handler{
		"eval":        func(t *tag) error { return p.exec(t.text("exp")) },
		"trace":       p.trace,
		"clearvar":    does(func(*tag) { p.f.Clear() }),
		"clearsysvar": does(func(*tag) { p.sf.Clear() }),
		"input":       p.input,
		"loadplugin":  func(t *tag) error { return p.link(t.text("module")) },
		"title":       p.setTitle,
		"record":      does(func(*tag) { p.recordLabel() }),
		"close":       p.asking("Quit the game?", true, func(*tag) error { return p.quit() }),
		"goback":      p.asking("Go back?", false, func(*tag) error { return p.rollBack() }),
		"gotostart":   p.asking("Go back to the start?", false, func(*tag) error { return p.finish() }),
		"startanchor": func(t *tag) (err error) {
			if p.anchor = nil; t.flag("enabled", true) {
				p.anchor, err = p.capture(nil)
			}
			return err
		},
		"store":         does(func(t *tag) { p.NoStore = !t.flag("enabled", true) }),
		"disablestore":  does(func(t *tag) { p.NoSave, p.NoLoad = t.flag("store", true), t.flag("restore", false) }),
		"save":          p.asking("Save here?", false, func(t *tag) error { return p.saveHere(t.slot("place")) }),
		"load":          p.asking("Load this save?", false, func(t *tag) error { return p.loadIfUsed(t.slot("place")) }),
		"copybookmark":  func(t *tag) error { return p.copySlot(t.slot("from"), t.slot("to")) },
		"erasebookmark": func(t *tag) error { return p.eraseSlot(t.slot("place")) },
		"locksnapshot": func(*tag) (err error) {
			p.lockedThumbnail = nil
			p.lockedThumbnail, err = p.thumbnail()
			return err
		},
		"unlocksnapshot": does(func(*tag) { p.lockedThumbnail = nil }),
		"tempsave": does(func(t *tag) {
			if p.scenes == nil {
				p.scenes = map[int]scene{}
			}
			p.scenes[t.slot("place")] = scene{p.stage.AtRest(), p.deck.State()}
		}),
		"tempload": p.loadScene,
	}
}

func (t *tag) slot(name string) int { return t.within(name, 0, 0, lastSlot) }

// asking makes a handler that first asks the player, if the tag's attribute ask says so.
func (p *Player) asking(question string, askByDefault bool, handle handler) handler {
	return func(t *tag) error {
		if t.slot("place"); t.err != nil {
			return t.err
		}
		if !t.flag("ask", askByDefault) {
			return handle(t)
		}
		return p.screens.Confirm(question, func() error { return handle(t) })
	}
}

func (p *Player) trace(t *tag) error {
	value, err := p.eval(t.text("exp"))
	if err == nil {
		p.env.Log.Printf("%s = %s", t.text("exp"), value.String())
	}
	return err
}

func (p *Player) input(t *tag) error {
	value, err := p.eval(t.text("name"))
	if err != nil || p.seeking != nil {
		return err
	}
	if err := p.show(); err != nil {
		return err
	}
	// Other events come while the dialog is open, and must not move the story on.
	p.waiting = &wait{}
	answer, err := p.env.Ask(host.Dialog{Kind: host.AskText, Title: t.text("title"), Text: t.text("prompt"), Initial: value.String()})
	if p.waiting = nil; err != nil || !answer.OK {
		return err
	}
	return p.assign(t.text("name"), script.String(answer.Text))
}

// recordLabel counts the label as passed, under the name that KAG gives it in sf.
func (p *Player) recordLabel() {
	at := p.reader.Location()
	_, file := assets.SplitName(at.Storage)
	name := fmt.Sprintf("trail_%s_%s", assets.ChopExt(file), strings.TrimPrefix(at.Label, "*"))
	before, _ := p.sf.Raw(name)
	count, _ := before.ToInt() // anything else starts again from 0
	p.sf.Put(name, script.Int(count+1))
}

func (p *Player) setTitle(t *tag) error {
	p.Title.Name = t.text("name")
	p.Title.Subtitle, p.Title.Graphic = cmp.Or(t.text("subtitle"), p.Title.Subtitle), cmp.Or(t.text("graphic"), p.Title.Graphic)
	p.Title.Music = cmp.Or(t.text("bgm"), p.Title.Music)
	if err := p.showTitleName(); err != nil || !t.flag("menu", false) {
		return err
	}
	if p.Title.Menu = true; p.settingUp || p.seeking != nil {
		return nil
	}
	return p.openTitle()
}

func (p *Player) showTitleName() error {
	p.env.Title = cmp.Or(p.Title.Name, p.config.title)
	return p.window.Set("caption", script.String(p.env.Title))
}

func (p *Player) openTitle() error {
	picture, err := p.stage.Background(p.Title.Graphic)
	if err == nil && p.Title.Music != "" {
		err = p.deck.Music.Play(sounds.Track{Storage: p.Title.Music, Loop: true}, sounds.Entry{})
	}
	if err != nil {
		return err
	}
	p.waiting = &wait{kind: forTitle, over: func() bool { return true }, then: always(func() { p.finished = false })}
	return p.screens.OpenTitle(menu.Title{Name: p.env.Title, Subtitle: p.Title.Subtitle, Picture: picture})
}

// finish is a scenario's own way back to the start, which marks an ending.
func (p *Player) finish() error {
	ending := p.reader.Location()
	err := p.goToStart()
	p.finished, p.ending = true, ending
	return err
}

func (p *Player) goToStart() error {
	if anchor := p.anchor; anchor != nil {
		p.timeline = timeline{anchor: anchor}
		return p.restore(anchor)
	}
	return p.restart()
}

// scene is what [tempsave] keeps.
type scene struct {
	layers stage.State
	sounds sounds.State
}

func (p *Player) loadScene(t *tag) error {
	saved, ok := p.scenes[t.slot("place")]
	if !ok {
		return fmt.Errorf("no [tempsave] has place=%d", t.slot("place"))
	}
	err, layers := p.stage.Stop(), saved.layers.Clone()
	if state := &p.stage.State; t.flag("backlay", false) {
		err = errors.Join(err, state.SetCounts(len(layers[stage.Fore].Pictures), len(layers[stage.Fore].Messages), stage.StyledMessage(p.config.size)))
		state[stage.Back] = layers[stage.Fore]
	} else {
		*state = layers
	}
	if !p.stage.State.Has(p.Current) {
		p.Current.Number = 0
	}
	return errors.Join(err, p.deck.Restore(p.deck.State().With(saved.sounds, t.flag("bgm", true), t.flag("se", true))))
}
