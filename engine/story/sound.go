package story

import (
	"maps"

	"github.com/krkr/krkr/engine/story/sounds"
	"github.com/krkr/krkr/engine/story/stage"
)

// musicEnd is the key of [setbgmstop] among the cues. No label has this name.
const musicEnd = ""

func (p *Player) soundTags() map[string]handler {
	music := func(*tag) *sounds.Channel { return p.deck.Music }
	effect := func(t *tag) *sounds.Channel { return p.effect(t, "buf") }
	handlers := map[string]handler{
		"pausebgm":     does(func(*tag) { p.deck.Music.SetPaused(true) }),
		"resumebgm":    does(func(*tag) { p.deck.Music.SetPaused(false) }),
		"fadepausebgm": does(func(t *tag) { p.deck.Music.FadeToPause(t.duration("time")) }),
		"xchgbgm": func(t *tag) error {
			next := sounds.Track{Storage: t.text("storage"), Loop: t.flag("loop", true), Quieter: sounds.Full - t.within("volume", p.deck.Music.Volume(), 0, sounds.Full)}
			return p.deck.Exchange(next, t.duration("time"), t.duration("overlap"))
		},
		"setbgmlabel":   does(func(t *tag) { p.setCue(t.text("name"), new(p.linkOf(t))) }),
		"clearbgmlabel": does(func(t *tag) { p.setCue(t.text("name"), nil) }),
		"setbgmstop":    does(func(t *tag) { p.setCue(musicEnd, new(p.linkOf(t))) }),
		"clearbgmstop":  does(func(*tag) { p.setCue(musicEnd, nil) }),
	}
	for _, kind := range []struct {
		name, waitForFade, waitForEnd string
		channel                       func(*tag) *sounds.Channel
		level                         *int
	}{{"bgm", "wb", "wl", music, &p.preferences.Music}, {"se", "wf", "ws", effect, &p.preferences.Effects}} {
		play := func(t *tag) error {
			track := sounds.Track{Storage: t.text("storage"), Loop: t.flag("loop", kind.name == "bgm")}
			if !track.Loop && kind.name == "se" && (p.skips() || p.seeking != nil || p.settingUp) {
				_, err := sounds.Find(p.env.Storage, track.Storage)
				return err
			}
			return kind.channel(t).Play(track, sounds.Entry{Label: t.text("start"), Fade: t.duration("time")})
		}
		handlers["play"+kind.name], handlers["fadein"+kind.name] = play, play
		handlers["stop"+kind.name] = does(func(t *tag) { kind.channel(t).Stop() })
		handlers["fadeout"+kind.name] = does(func(t *tag) { kind.channel(t).FadeOut(t.duration("time")) })
		handlers["fade"+kind.name] = does(func(t *tag) { kind.channel(t).Fade(t.number("volume", 0), t.duration("time")) })
		handlers[kind.name+"opt"] = does(func(t *tag) {
			if t.has("volume") {
				kind.channel(t).SetVolume(t.number("volume", 0))
			}
			if t.has("pan") {
				kind.channel(t).SetPan(t.number("pan", 0))
			}
			*kind.level = t.within("gvolume", *kind.level, 0, sounds.Full)
			p.applyLevels()
		})
		handlers[kind.waitForFade] = does(func(t *tag) { c := kind.channel(t); p.waitWhile(t, false, c.Fading, always(c.FinishFade)) })
		handlers[kind.waitForEnd] = does(func(t *tag) { c := kind.channel(t); p.waitWhile(t, false, c.WillEnd, always(c.Stop)) })
	}
	return handlers
}

func (p *Player) effect(t *tag, attribute string) *sounds.Channel {
	return p.deck.Effects[t.within(attribute, 0, 0, sounds.Effects-1)]
}

func (p *Player) applyLevels() {
	p.deck.SetLevels(p.preferences.Music, p.preferences.Effects)
	p.writeProfileSoon()
}

// setCue replaces the map, which earlier moments share.
func (p *Player) setCue(label string, link *stage.Link) {
	cues := map[string]stage.Link{}
	if maps.Copy(cues, p.Cues); link == nil {
		delete(cues, label)
	} else {
		cues[label] = *link
	}
	p.Cues = cues
}

func (p *Player) heard(channel *sounds.Channel, label string, ended bool) error {
	return p.act(func() error {
		cue, isSet := p.Cues[label]
		if !isSet || channel != p.deck.Music || label == musicEnd && !ended || p.halted {
			return nil
		}
		if ended {
			p.setCue(musicEnd, nil)
		}
		return p.follow(cue, "se", "exp")
	})
}
