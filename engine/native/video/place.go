package video

import (
	"errors"
	"image"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// definePlace adds the members that say where pictures go.
func definePlace(k *class) {
	k.Property("mode", func(v *overlay) script.Value { return script.Int(v.mode) }, func(v *overlay, c *script.Call) error {
		if v.player != nil {
			return nil
		}
		return native.Assign(&v.mode, c)
	})
	for i, name := range []string{"layer1", "layer2"} {
		k.Property(name, func(v *overlay) script.Value { return native.LayerValue(v.layer(i)) }, func(v *overlay, c *script.Call) (err error) {
			v.layers[i], err = native.LayerOf(c.Arg(0))
			return err
		})
	}
	k.Property("visible", func(v *overlay) script.Value { return script.Bool(v.visible) }, func(v *overlay, c *script.Call) error {
		if v.visible = c.Bool(0); v.mode == layerMode && v.player != nil {
			return v.eachLayer(func(l *layer.Layer) error { return l.SetVisible(v.visible) })
		}
		return v.redraw()
	})

	side := func(name string, get func(image.Rectangle) int, set func(*overlay, int) error) {
		k.Property(name, func(v *overlay) script.Value { return script.Int(get(v.bounds)) },
			func(v *overlay, c *script.Call) error { return set(v, c.Int(0)) })
	}
	side("left", func(r image.Rectangle) int { return r.Min.X },
		func(v *overlay, x int) error {
			return v.move(func(at image.Point) image.Point { return image.Pt(x, at.Y) })
		})
	side("top", func(r image.Rectangle) int { return r.Min.Y },
		func(v *overlay, y int) error {
			return v.move(func(at image.Point) image.Point { return image.Pt(at.X, y) })
		})
	side("width", image.Rectangle.Dx, func(v *overlay, width int) error { return v.resize(width, v.bounds.Dy()) })
	side("height", image.Rectangle.Dy, func(v *overlay, height int) error { return v.resize(v.bounds.Dx(), height) })
	setPos := func(v *overlay, c *script.Call) error {
		return v.move(func(image.Point) image.Point { return image.Pt(c.Int(0), c.Int(1)) })
	}
	k.Action("setPos", 2, setPos)
	k.Action("setSize", 2, func(v *overlay, c *script.Call) error { return v.resize(c.Int(0), c.Int(1)) })
	k.Action("setBounds", 4, func(v *overlay, c *script.Call) error {
		if v.mode == layerMode {
			return nil
		}
		return errors.Join(setPos(v, c), v.resize(c.Int(2), c.Int(3)))
	})
}

// layer returns layer1 or layer2. The overlay does not keep them alive.
func (v *overlay) layer(i int) *layer.Layer {
	if v.layers[i] != nil && v.layers[i].Destroyed() {
		v.layers[i] = nil
	}
	return v.layers[i]
}

func (v *overlay) eachLayer(act func(*layer.Layer) error) (err error) {
	for i := range v.layers {
		if l := v.layer(i); l != nil {
			err = errors.Join(err, act(l))
		}
	}
	return err
}

func (v *overlay) move(to func(from image.Point) image.Point) error {
	if v.mode == layerMode {
		return v.eachLayer(func(l *layer.Layer) error { return l.SetPos(to(l.Pos())) })
	}
	v.bounds = v.bounds.Add(to(v.bounds.Min).Sub(v.bounds.Min))
	return v.redraw()
}

func (v *overlay) resize(width, height int) error {
	if v.mode == layerMode {
		return nil
	}
	if err := pixel.CheckSize(max(width, 0), max(height, 0)); err != nil {
		return err
	}
	v.bounds.Max = v.bounds.Min.Add(image.Pt(width, height))
	return v.redraw()
}

// redraw brings the cover up to date.
func (v *overlay) redraw() error {
	v.cover.Hide() // so that it lets go of the canvas before that is drawn on
	if v.picture == nil || !v.visible || v.bounds.Empty() {
		return nil
	}
	mixed, err := v.mixer.mix(v.env.Painter, v.picture, v.bounds.Size())
	if err == nil {
		v.cover.Show(mixed, v.bounds.Min)
	}
	return err
}
