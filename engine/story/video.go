package story

import (
	"errors"
	"image"

	"github.com/krkr/krkr/script"
)

const videoSlots = 4

// movies are the scripts' own VideoOverlay objects, each made when a tag first names its slot.
type movies [videoSlots]*movie

type movie struct {
	overlay *script.Object
	playing bool
	loops   bool
	// periods counts the loops and the frames of [videoevent] that have been reached.
	periods int
}

func (m *movies) stop() (err error) {
	for _, movie := range m {
		if movie != nil && movie.playing {
			err = errors.Join(err, movie.call("stop"))
		}
	}
	return err
}

func (m *movie) call(method string, args ...script.Value) error {
	_, err := m.overlay.Call(method, args...)
	return err
}

func (p *Player) movie(slot int) (*movie, error) {
	if m := p.movies[slot]; m != nil {
		return m, nil
	}
	overlay, err := p.env.VM.New(p.env.Class("VideoOverlay").Value(), p.window.Value())
	if err != nil {
		return nil, err
	}
	m := &movie{overlay: overlay.Object().Retain()}
	m.overlay.Function("onStatusChanged", 1, func(c *script.Call) (script.Value, error) {
		m.playing = c.String(0) == "play"
		p.wake()
		return script.Void(), nil
	}).Function("onPeriod", 0, func(*script.Call) (script.Value, error) {
		m.periods++
		p.wake()
		return script.Void(), nil
	})
	p.movies[slot] = m
	return m, m.call("setBounds", script.Int(0), script.Int(0), script.Int(p.config.size.X), script.Int(p.config.size.Y))
}

func (p *Player) videoTags() map[string]handler {
	on := func(act func(*tag, *movie) error) handler {
		return func(t *tag) error {
			m, err := p.movie(t.within("slot", 0, 0, videoSlots-1))
			if err != nil {
				return err
			}
			return act(t, m)
		}
	}
	calls := func(method string, attributes ...string) handler {
		return on(func(t *tag, m *movie) error {
			var args []script.Value
			for _, name := range attributes {
				args = append(args, script.Int(t.number(name, 0)))
			}
			return m.call(method, args...)
		})
	}
	open := func(t *tag, m *movie) error { return m.call("open", script.String(t.text("storage"))) }
	return map[string]handler{
		"video": on(p.setVideo), "openvideo": on(open),
		"playvideo": on(func(t *tag, m *movie) error {
			if t.has("storage") {
				if err := open(t, m); err != nil {
					return err
				}
			}
			return m.call("play")
		}),
		"stopvideo": calls("stop"), "pausevideo": calls("pause"), "resumevideo": calls("play"),
		"rewindvideo": calls("rewind"), "preparevideo": calls("prepare"),
		"videosegloop": calls("setSegmentLoop", "start", "end"), "cancelvideosegloop": calls("cancelSegmentLoop"),
		"videoevent": calls("setPeriodEvent", "frame"), "cancelvideoevent": calls("cancelPeriodEvent"),
		"wv": on(func(t *tag, m *movie) error {
			p.waitWhile(t, false, func() bool { return m.playing && !m.loops }, func() error { return m.call("stop") })
			return nil
		}),
		"wp": on(func(t *tag, m *movie) error {
			before := m.periods
			p.waitWhile(t, false, func() bool { return m.playing && m.periods == before }, always(func() {}))
			return nil
		}),
	}
}

func (p *Player) setVideo(t *tag, m *movie) (err error) {
	const percent = 1000
	m.loops = t.flag("loop", m.loops)
	at, size := t.point("left", "top", image.Point{}), t.point("width", "height", image.Point{})
	for _, setting := range []struct {
		attribute, property string
		value               script.Value
	}{
		{"visible", "visible", script.Bool(t.flag("visible", false))}, {"loop", "loop", script.Bool(m.loops)},
		{"left", "left", script.Int(at.X)}, {"top", "top", script.Int(at.Y)},
		{"width", "width", script.Int(size.X)}, {"height", "height", script.Int(size.Y)},
		{"position", "position", script.Int(t.number("position", 0))}, {"frame", "frame", script.Int(t.number("frame", 0))},
		{"playrate", "playRate", script.Real(t.real("playrate", 1))},
		{"volume", "audioVolume", script.Int(t.number("volume", 0) * percent)}, {"pan", "audioBalance", script.Int(t.number("pan", 0) * percent)},
	} {
		if t.has(setting.attribute) {
			err = errors.Join(err, m.overlay.Set(setting.property, setting.value))
		}
	}
	return err
}
