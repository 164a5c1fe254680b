package story

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/engine/story/sounds"
	"github.com/krkr/krkr/engine/story/stage"
	"github.com/krkr/krkr/engine/story/typeset"
	"github.com/krkr/krkr/script"
)

func (p *Player) linkTags() map[string]handler {
	return map[string]handler{
		"link":       does(func(t *tag) { p.message().OpenLink = p.message().AddLink(p.linkOf(t)) }),
		"endlink":    does(func(*tag) { p.message().OpenLink = 0 }),
		"button":     p.button,
		"checkbox":   p.field,
		"edit":       p.field,
		"commit":     p.commit,
		"locklink":   does(func(*tag) { p.lockLinks(true) }),
		"unlocklink": does(func(*tag) { p.lockLinks(false) }),
		"click":      does(func(t *tag) { p.message().OnClick = new(p.linkOf(t)) }),
		"wheel":      does(func(t *tag) { p.message().OnWheel = new(p.linkOf(t)) }),
		"timeout": does(func(t *tag) {
			t.duration("time")
			p.message().OnTimeout = new(p.linkOf(t))
		}),
		"cclick":   does(func(*tag) { p.eachMessage(func(m *stage.Message) { m.OnClick = nil }) }),
		"cwheel":   does(func(*tag) { p.eachMessage(func(m *stage.Message) { m.OnWheel = nil }) }),
		"ctimeout": does(func(*tag) { p.eachMessage(func(m *stage.Message) { m.OnTimeout = nil }) }),
		"rclick": does(func(t *tag) {
			r := &p.RightClick
			r.Disabled = !t.flag("enabled", !r.Disabled)
			r.Call, r.Jump = t.flag("call", r.Call && !t.flag("jump", false)), t.flag("jump", r.Jump && !t.flag("call", false))
			to := p.linkOf(t)
			to.Attributes = map[string]string{"storage": r.To.Attributes["storage"], "target": r.To.Attributes["target"]}
			maps.Copy(to.Attributes, t.Attributes)
			r.To = to
		}),
	}
}

func (p *Player) linkOf(t *tag) stage.Link {
	at := p.reader.Location()
	return stage.Link{Tag: t.Name, Attributes: t.Attributes, File: at.Storage, Line: at.Line, Color: t.color("color", look.Accent)}
}

func (p *Player) eachMessage(act func(*stage.Message)) {
	for _, page := range p.stage.State {
		for i := range page.Messages {
			act(&page.Messages[i])
		}
	}
}

func (p *Player) lockLinks(locked bool) { p.eachMessage(func(m *stage.Message) { m.Locked = locked }) }

// hook returns the [click], [wheel] or [timeout] that is in force, or nil.
func (p *Player) hook(which func(*stage.Message) *stage.Link) *stage.Link {
	for _, m := range p.stage.State[stage.Fore].Messages {
		if link := which(&m); link != nil {
			return link
		}
	}
	return nil
}

func (p *Player) button(t *tag) error {
	item := typeset.Item{Kind: typeset.Button, Text: t.text("graphic"), Key: t.key("graphickey")}
	picture, err := p.stage.Load(item.Text, item.Key)
	if err != nil {
		return err
	}
	item.Size = image.Pt(picture.Bitmap.Width()/stage.ButtonFaces, picture.Bitmap.Height())
	item.Link = p.message().AddLink(p.linkOf(t))
	p.add(item)
	return nil
}

func (p *Player) field(t *tag) error {
	const padding, usualLength = 8, 200
	value, err := p.eval(t.text("name"))
	if err != nil {
		return err
	}
	link, side := p.linkOf(t), p.message().Font.Size
	link.Value, link.Color = value.String(), t.color("color", 0)
	link.Background, link.Opacity = t.color("bgcolor", look.White), t.within("opacity", 255, 0, 255)
	size := image.Pt(t.within("length", usualLength, 1, stage.MaxSide), side+padding)
	if t.number("maxchars", 0); t.Name == "checkbox" {
		size, link.Value = image.Pt(side, side), script.Bool(value.Truth()).String()
	}
	p.add(typeset.Item{Kind: typeset.Field, Size: size, Link: p.message().AddLink(link)})
	return nil
}

func (p *Player) commit(*tag) error {
	for _, link := range p.message().Links {
		value := script.String(link.Value)
		switch link.Tag {
		case "checkbox":
			value = script.Bool(link.Value == "1")
		case "edit":
		default:
			continue
		}
		if err := p.assign(link.Attributes["name"], value); err != nil {
			return err
		}
	}
	return nil
}

// choose acts on what the player has clicked.
func (p *Player) choose(target stage.Target) error {
	link := p.stage.Link(target)
	switch link.Tag {
	case "edit":
		p.lit, p.byKeys = target, true
		return nil
	case "checkbox":
		p.stage.State.Message(target.Layer).SetValue(target.Number, script.Bool(link.Value != "1").String())
		return nil
	}
	if leads(link) {
		p.lockLinks(true)
		if target.Layer.Kind != stage.MessageLayer && !p.stage.State.Picture(target.Layer).KeepMap {
			p.stage.State.Picture(target.Layer).Regions = nil
		}
		p.byKeys = false
	}
	return p.follow(link, "clickse", "exp")
}

func leads(link stage.Link) bool { return link.Attributes["storage"]+link.Attributes["target"] != "" }

// followHook follows a [click], [wheel] or [timeout], after which none of them is in force.
func (p *Player) followHook(link stage.Link) error {
	if leads(link) {
		p.lockLinks(true)
		p.eachMessage(func(m *stage.Message) { m.OnClick, m.OnWheel, m.OnTimeout = nil, nil, nil })
	} else if p.waiting == nil {
		p.eachMessage(func(m *stage.Message) { m.OnTimeout = nil })
		p.waiting = &wait{kind: forChoice}
	}
	return p.follow(link, "se", "exp")
}

// react plays the sound and runs the TJS that two of a link's attributes name.
func (p *Player) react(link stage.Link, sound, expression string) error {
	t := &tag{Attributes: link.Attributes}
	var err error
	if t.has(sound) {
		err = p.effect(t, sound+"buf").Play(sounds.Track{Storage: t.text(sound)}, sounds.Entry{})
	}
	if err = errors.Join(err, t.err); err == nil && t.has(expression) {
		_, err = p.env.VM.Eval(script.Source{Text: t.text(expression), Name: link.File, LineOffset: link.Line - 1, Discarded: true})
	}
	return blame(link, err)
}

func blame(link stage.Link, err error) error {
	if err == nil || script.IsAbort(err) {
		return err
	}
	return placed(link.File, link.Line, err)
}

func (p *Player) follow(link stage.Link, sound, expression string) error {
	p.noteChoice(link)
	if err := p.react(link, sound, expression); err != nil || !leads(link) {
		return err
	}
	return blame(link, p.jump(link.Attributes["storage"], link.Attributes["target"]))
}

func (p *Player) jump(storage, label string) error {
	p.markRead(p.saidKey())
	p.leave()
	return p.reader.Jump(storage, label)
}

// readMap reads a clickable map's actions: lines of a region's number, a colon and TJS that sets storage, target and the like.
func (p *Player) readMap(picture *stage.Picture, file string) error {
	text, err := p.env.Storage.ReadText(file, "")
	if err != nil {
		return err
	}
	picture.Regions, picture.KeepMap = map[int]stage.Link{}, false
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == ';' || strings.HasPrefix(line, "//") {
			continue
		}
		digits, source, _ := strings.Cut(line, ":")
		region, err := strconv.Atoi(strings.TrimSpace(digits))
		if err != nil {
			return fmt.Errorf("%s:%d: a line must start with a region's number and a colon", file, i+1)
		}
		settings := p.env.VM.NewObject()
		names := []string{"storage", "target", "onenter", "onleave", "hint", "exp", "cursor", "countpage", "autodisable"}
		for _, name := range names {
			settings.Put(name, script.Void())
		}
		if _, err := p.env.VM.Eval(script.Source{Text: source, Name: file, LineOffset: i, Context: settings, Discarded: true}); err != nil {
			return err
		}
		link := stage.Link{Tag: "map", Attributes: map[string]string{}, File: file, Line: i + 1}
		for name, value := range settings.Members() {
			if !value.IsVoid() && slices.Contains(names, name.String()) {
				link.Attributes[name.String()] = value.String()
			}
		}
		if region == 0 {
			picture.KeepMap = link.Attributes["autodisable"] == "0"
		} else if len(link.Attributes) > 0 {
			picture.Regions[region] = link
		}
	}
	return nil
}
