package story

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/story/stage"
	"github.com/krkr/krkr/engine/story/tags"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

func (p *Player) layerTags() map[string]handler {
	return map[string]handler{
		"image": p.editPicture(p.image),
		"img":   p.editPicture(p.image),
		"freeimage": p.editPicture(func(_ *tag, _ stage.Ref, picture *stage.Picture) error {
			*picture = stage.Picture{Placement: picture.Placement, AutoHide: picture.AutoHide}
			return nil
		}),
		"pimage": p.editPicture(paintImage),
		"ptext":  p.editPicture(p.paintText),
		"mapimage": p.editPicture(func(t *tag, _ stage.Ref, picture *stage.Picture) error {
			picture.MapImage = t.text("storage")
			return nil
		}),
		"mapaction": p.editPicture(func(t *tag, _ stage.Ref, picture *stage.Picture) error {
			return p.readMap(picture, t.text("storage"))
		}),
		"mapdisable": p.editPicture(func(_ *tag, _ stage.Ref, picture *stage.Picture) error {
			picture.Regions = nil
			return nil
		}),
		"layopt": does(func(t *tag) {
			ref := p.layer(t, "layer", "page")
			if t.place(p.stage.State.Placement(ref)); ref.Kind == stage.Foreground {
				picture := p.stage.State.Picture(ref)
				picture.AutoHide = t.flag("autohide", picture.AutoHide)
			}
		}),
		"laycount": p.layerCount,
		"backlay":  does(p.backlay),
		"copylay": func(t *tag) error {
			from, to := p.layer(t, "srclayer", "srcpage"), p.layer(t, "destlayer", "destpage")
			if (from.Kind == stage.MessageLayer) != (to.Kind == stage.MessageLayer) {
				return errors.New("a message layer and a picture layer cannot be copied to each other")
			}
			p.stage.State.Copy(to, from)
			return nil
		},
		"trans":     p.transition,
		"stoptrans": func(*tag) error { return p.stage.StopTransitions() },
		"move":      does(p.move),
		"stopmove":  does(func(*tag) { p.stage.StopMoves() }),
		"quake":     does(p.quake),
		"stopquake": func(*tag) error { return p.stage.StopQuake() },
	}
}

// layer returns the layer that two attributes name, adding layers up to it. Without a name it is the background.
func (p *Player) layer(t *tag, layerName, pageName string) stage.Ref {
	ref, name := stage.Ref{}, t.text(layerName)
	if name == "message" {
		ref = p.Current
	} else if name != "base" && name != "" {
		digits, isMessage := strings.CutPrefix(name, "message")
		number, err := strconv.Atoi(digits)
		if err != nil || number < 0 || number >= stage.MaxLayers {
			t.reject(layerName, fmt.Sprintf("base, a number below %d, message, or message and a number", stage.MaxLayers))
			return ref
		}
		state := &p.stage.State
		pictures, messages := len(state[stage.Fore].Pictures), len(state[stage.Fore].Messages)
		if isMessage {
			ref, messages = stage.Ref{Kind: stage.MessageLayer, Number: number}, max(messages, number+1)
		} else {
			ref, pictures = stage.Ref{Kind: stage.Foreground, Number: number}, max(pictures, number+1)
		}
		t.err = cmp.Or(t.err, state.SetCounts(pictures, messages, stage.StyledMessage(p.config.size)))
	}
	return ref.On(oneOf(t, pageName, ref.Page, map[string]int{"fore": stage.Fore, "back": stage.Back}))
}

// messageLayer returns the message layer that a tag names, or the current one.
func (p *Player) messageLayer(t *tag) stage.Ref {
	ref := p.layer(t, "layer", "page")
	switch {
	case ref.Kind == stage.MessageLayer:
		return ref
	case t.has("layer"):
		t.reject("layer", "a message layer, such as message0")
	case t.has("page"):
		return p.Current.On(ref.Page)
	}
	return p.Current
}

// editPicture makes the handler of a tag that changes a picture. One that cannot be shown is left as it was.
func (p *Player) editPicture(edit func(*tag, stage.Ref, *stage.Picture) error) handler {
	return func(t *tag) error {
		ref := p.layer(t, "layer", "page")
		if ref.Kind == stage.MessageLayer {
			t.reject("layer", "base or a number")
		}
		if t.err != nil {
			return t.err
		}
		picture := p.stage.State.Picture(ref)
		before := *picture
		err := edit(t, ref, picture)
		if err = cmp.Or(t.err, err); err == nil {
			err = p.stage.SyncLayer(ref)
		}
		if err != nil {
			*picture = before
		}
		return err
	}
}

func (t *tag) place(at *stage.Placement) {
	at.Visible, at.At = t.flag("visible", at.Visible), t.point("left", "top", at.At)
	at.Opacity, at.Index = min(max(t.number("opacity", at.Opacity), 0), 255), t.number("index", at.Index)
}

func (p *Player) image(t *tag, ref stage.Ref, picture *stage.Picture) error {
	*picture = stage.Picture{Placement: picture.Placement, AutoHide: picture.AutoHide, Art: t.art(), MapImage: t.text("mapimage")}
	t.place(&picture.Placement)
	if err := cmp.Or(t.err, p.stage.SyncLayer(ref)); err != nil {
		return err
	}
	if t.has("pos") {
		eighths := oneOf(t, "pos", 0, map[string]int{
			"left": 2, "left_center": 3, "center": 4, "right_center": 5, "right": 6, "l": 2, "lc": 3, "c": 4, "rc": 5, "r": 6,
		})
		size, screen := p.stage.Size(ref), p.config.size
		picture.At = image.Pt(screen.X*eighths/8-size.X/2, screen.Y-size.Y)
	}
	if actions := cmp.Or(t.text("mapaction"), assets.ChopExt(t.text("storage"))+".ma"); t.has("mapaction") || p.env.Storage.Exists(actions) {
		return p.readMap(picture, actions)
	}
	return nil
}

func (t *tag) art() stage.Art {
	art := stage.Art{
		Storage: t.text("storage"), Key: t.key("key"), Mode: t.mode("mode", 0),
		FlipUD: t.flag("flipud", false), FlipLR: t.flag("fliplr", false), Gray: t.flag("grayscale", false),
	}
	if t.has("clipleft") || t.has("cliptop") || t.has("clipwidth") || t.has("clipheight") {
		art.Clip = t.rectangle("clipleft", "cliptop", "clipwidth", "clipheight")
	}
	plain := pixel.Curve{Gamma: 1, Ceiling: 255}
	for i, c := range []string{"r", "g", "b"} {
		art.Curves[i] = pixel.Curve{Gamma: min(max(t.real(c+"gamma", 1), 0.1), 9.9), Floor: t.within(c+"floor", 0, 0, 255), Ceiling: t.within(c+"ceil", 255, 0, 255)}
	}
	if art.Curves == [3]pixel.Curve{plain, plain, plain} {
		art.Curves = [3]pixel.Curve{}
	}
	if t.has("mcolor") {
		art.Tint = stage.Wash{Color: t.color("mcolor", 0), Opacity: t.within("mopacity", 0, 0, 255), Mode: pixel.Alpha}
	}
	if t.has("lightcolor") {
		art.Light = stage.Wash{Color: t.color("lightcolor", 0), Opacity: 255, Mode: t.mode("lighttype", pixel.PsHardLight)}
	}
	if t.has("shadow") {
		art.Shadow = stage.Shadow{
			Color: t.color("shadow", 0), Opacity: t.within("shadowopacity", 200, 0, 255),
			Offset: t.point("shadowx", "shadowy", image.Pt(10, 10)), Blur: t.number("shadowblur", 3),
		}
	}
	return art
}

// rectangle reaches to the picture's edges where no size is given.
func (t *tag) rectangle(x, y, width, height string) image.Rectangle {
	const whole = 1 << 20
	return image.Rectangle{Max: t.point(width, height, image.Pt(whole, whole))}.Add(t.point(x, y, image.Point{}))
}

func paintImage(t *tag, _ stage.Ref, picture *stage.Picture) error {
	picture.Paints = append(slices.Clip(picture.Paints), stage.Paint{
		At: t.point("dx", "dy", image.Point{}), Storage: t.text("storage"), Key: t.key("key"),
		From: t.rectangle("sx", "sy", "sw", "sh"), Mode: t.mode("mode", 0), Opacity: t.within("opacity", 255, 0, 255),
	})
	return nil
}

func (p *Player) paintText(t *tag, _ stage.Ref, picture *stage.Picture) error {
	const downward = 2700
	standard := stage.StyledMessage(p.config.size).DefaultFont
	paint := stage.Paint{At: t.point("x", "y", image.Point{}), Text: t.text("text"), Font: t.font(standard, standard), Vertical: t.flag("vertical", false)}
	if paint.Vertical {
		paint.Angle = downward
	}
	paint.Angle = t.number("angle", paint.Angle)
	picture.Paints = append(slices.Clip(picture.Paints), paint)
	return nil
}

func (p *Player) layerCount(t *tag) error {
	state := &p.stage.State
	pictures, messages := t.number("layers", len(state[stage.Fore].Pictures)), t.number("messages", len(state[stage.Fore].Messages))
	err := cmp.Or(p.stage.Stop(), state.SetCounts(pictures, messages, stage.StyledMessage(p.config.size)))
	if !state.Has(p.Current) {
		p.Current.Number = 0
	}
	return err
}

func (p *Player) backlay(t *tag) {
	if state := &p.stage.State; t.has("layer") {
		ref := p.layer(t, "layer", "")
		state.Copy(ref.On(stage.Back), ref.On(stage.Fore))
	} else {
		state[stage.Back] = state[stage.Fore].Clone()
	}
}

func (p *Player) transition(t *tag) error {
	method := t.text("method")
	if method == "" && t.has("rule") {
		method = "universal"
	}
	provider := p.env.Transitions[cmp.Or(method, "crossfade")]
	if provider == nil {
		return fmt.Errorf("there is no transition %s; did you mean %s?", method, tags.Nearest(method, slices.Sorted(maps.Keys(p.env.Transitions))))
	}
	options := transition.Values{Numbers: map[string]float64{}, Planes: map[string]*pixel.Plane{}}
	for name, text := range t.Attributes {
		if number, ok := parseNumber(text); ok {
			options.Numbers[name] = number
		}
	}
	options.Numbers["time"] = float64(max(t.number("time", 0), 1))
	if method == "scroll" {
		options.Numbers["from"] = oneOf(t, "from", transition.FromLeft, map[string]float64{
			"left": transition.FromLeft, "top": transition.FromTop, "right": transition.FromRight, "bottom": transition.FromBottom,
		})
		options.Numbers["stay"] = oneOf(t, "stay", transition.StayNeither, map[string]float64{
			"nostay": transition.StayNeither, "stayfore": transition.StayOld, "stayback": transition.StayNew,
		})
	}
	if t.has("rule") {
		var err error
		if options.Planes["rule"], err = p.env.Images.LoadGray(t.text("rule")); err != nil {
			return err
		}
	}
	ref, children := p.layer(t, "layer", ""), t.flag("children", true)
	return cmp.Or(t.err, p.stage.Transition(ref, children, provider, options))
}

func (p *Player) move(t *tag) {
	move := stage.Move{Leg: t.duration("time"), Delay: t.duration("delay"), Spline: t.flag("spline", false), Accel: t.real("accel", 0)}
	var numbers []int
	valid := true
	for _, word := range strings.FieldsFunc(t.text("path"), func(char rune) bool { return strings.ContainsRune("(), \t", char) }) {
		number, ok := parseNumber(word)
		numbers, valid = append(numbers, int(number)), valid && ok
	}
	if !valid || len(numbers) == 0 || len(numbers)%3 != 0 {
		t.reject("path", "points such as (100,0,255)(200,0,0)")
		return
	}
	for point := range slices.Chunk(numbers, 3) {
		move.Path = append(move.Path, stage.Waypoint{At: image.Pt(point[0], point[1]), Opacity: max(point[2], 0)})
	}
	if ref := p.layer(t, "layer", "page"); ref.Kind == stage.Base {
		t.reject("layer", "a foreground or message layer")
	} else {
		p.stage.Move(ref, move)
	}
}

func (p *Player) quake(t *tag) {
	const usualReach = 10
	unit := oneOf(t, "timemode", time.Millisecond, map[string]time.Duration{"ms": time.Millisecond, "delay": p.characterTime()})
	reach := image.Pt(t.within("hmax", usualReach, 0, stage.MaxSide), t.within("vmax", usualReach, 0, stage.MaxSide))
	p.stage.Quake(time.Duration(t.within("time", 0, 0, 1<<30))*unit, reach)
}
