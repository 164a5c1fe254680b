package layerexdraw

import (
	"strings"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// A surface is what the plugin keeps for one layer.
type surface struct {
	updateWhenDraw      bool
	smoothing, textHint int
	transform, view     shape.Matrix
	record              *record // nil unless recording
}

// surfaceMember is where a layer keeps its surface, so that the two go together.
const surfaceMember = "layerExDraw surface"

func (p *plugin) surfaceOf(layer *script.Object) (*surface, error) {
	if _, err := graphics.LayerOf(layer.Value()); err != nil {
		return nil, err
	}
	kept, _ := layer.Raw(surfaceMember)
	s, found := script.StateOf[*surface](kept.Object())
	if !found {
		s = &surface{updateWhenDraw: true, smoothing: smoothingAntiAlias, textHint: hintAntiAlias, transform: shape.Identity(), view: shape.Identity()}
		layer.Put(surfaceMember, p.surfaces.Wrap(s).Value())
	}
	return s, nil
}

// A canvas is a layer during a call of one of the plugin's methods.
type canvas struct {
	*plugin
	*surface
	target layerex.Target
}

func (p *plugin) method(name string, minArgs int, run func(canvas, *script.Call) (script.Value, error)) {
	layerex.Extend(p.env).Method(name, minArgs, func(t layerex.Target, c *script.Call) (script.Value, error) {
		s, err := p.surfaceOf(c.This)
		if err != nil {
			return script.Void(), err
		}
		return run(canvas{p, s, t}, c)
	})
}

func (p *plugin) property(name string, get func(*surface) script.Value, set func(*surface, *script.Call) error) {
	p.env.Class("Layer").Put(name, p.env.VM.NewProperty(func(c *script.Call) (script.Value, error) {
		s, err := p.surfaceOf(c.This)
		if err != nil {
			return script.Void(), err
		}
		return get(s), nil
	}, func(c *script.Call) error {
		s, err := p.surfaceOf(c.This)
		if err != nil {
			return err
		}
		return set(s, c)
	}))
}

func setting[V native.Plain](p *plugin, name string, field func(*surface) *V) {
	p.property(name,
		func(s *surface) script.Value { return native.ValueOf(*field(s)) },
		func(s *surface, c *script.Call) error { return native.Assign(field(s), c) })
}

func (p *plugin) defineSurface() {
	p.surfaces = script.NewClassIn[*surface](p.env.VM.NewObject(), "Surface", nil)
	setting(p, "updateWhenDraw", func(s *surface) *bool { return &s.updateWhenDraw })
	setting(p, "smoothingMode", func(s *surface) *int { return &s.smoothing })
	setting(p, "textRenderingHint", func(s *surface) *int { return &s.textHint })
	p.method("clear", 1, func(k canvas, c *script.Call) (script.Value, error) {
		color := pixel.FromARGB(uint32(c.Int(0)))
		if k.wipe(color); k.record != nil {
			k.record = &record{background: color}
		}
		return script.Void(), nil
	})
}

func (k canvas) wipe(color uint32) {
	if bitmap, err := k.target.Image(); err == nil {
		k.target.Changed(k.env.Painter.Fill(pixel.Whole(bitmap), k.target.Clip(), color))
	}
}

// defineTransforms adds setTransform and its kin, and the same for the view, which redraws the record.
func (p *plugin) defineTransforms() {
	change := func(verb string, args int, result func(shape.Matrix, *reader, *script.Call) shape.Matrix) {
		p.method(verb+"Transform", args, func(k canvas, c *script.Call) (script.Value, error) {
			var r reader
			k.transform = result(k.transform, &r, c)
			return script.Void(), r.err
		})
		p.method(verb+"ViewTransform", args, func(k canvas, c *script.Call) (script.Value, error) {
			var r reader
			if k.view = result(k.view, &r, c); r.err != nil {
				return script.Void(), r.err
			}
			return script.Void(), k.redraw()
		})
	}
	change("set", 1, func(_ shape.Matrix, r *reader, c *script.Call) shape.Matrix { return r.matrix(c.Arg(0)) })
	change("reset", 0, func(shape.Matrix, *reader, *script.Call) shape.Matrix { return shape.Identity() })
	for name, s := range basicSteps() {
		change(strings.ToLower(name), s.args, func(old shape.Matrix, r *reader, c *script.Call) shape.Matrix { return s.read(r, c).Mult(old) })
	}
}

// draw records and shows marks, and returns their bounds on the layer.
func (k canvas) draw(marks []mark) (bounds shape.Rect, err error) {
	for i, m := range marks {
		m = m.through(k.transform)
		if k.record != nil {
			if err := k.record.add(m); err != nil {
				return bounds, err
			}
		}
		if err := k.show(m); err != nil {
			return bounds, err
		}
		if box := m.through(k.view).bounds(); i == 0 {
			bounds = box
		} else {
			bounds = union(bounds, box)
		}
	}
	return bounds, nil
}

func (k canvas) show(m mark) error {
	// Reading an argument may have run a script that replaced the image.
	bitmap, err := k.target.Image()
	if err != nil {
		return err
	}
	k.target.Bitmap = bitmap
	if area := m.through(k.view).paint(k.target, k.env.Painter.Kernels()); k.updateWhenDraw {
		k.target.Changed(area)
	}
	k.target.SetImageModified(true)
	return k.env.VM.Interrupted()
}

// inCoats returns the marks that paint a figure.
func inCoats(figure mark, coats []coat) []mark {
	marks := make([]mark, len(coats))
	for i, c := range coats {
		figure.brush, figure.pen, figure.matrix = c.brush, c.pen, shape.Translation(c.offset)
		marks[i] = figure
	}
	return marks
}

func (s *surface) smooth() bool {
	return s.smoothing == smoothingHighQuality || s.smoothing >= smoothingAntiAlias
}
