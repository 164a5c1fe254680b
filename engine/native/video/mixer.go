package video

import (
	"image"
	"math"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/video"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// mixer makes what is shown outside layer mode. Only in mixer mode does it more than stretch.
type mixer struct {
	canvas *pixel.Bitmap

	colors     colors
	alpha      float64
	background int

	// The mixing layer, as it was when it was set.
	over    *pixel.Bitmap
	overAt  image.Point
	opacity int
}

// colors are the controls of a television set, in DirectShow's units.
type colors struct{ brightness, contrast, hue, saturation float64 }

func plainColors() colors { return colors{contrast: 1, saturation: 1} }

func newMixer() mixer { return mixer{colors: plainColors(), alpha: 1} }

func (v *overlay) mixes() bool {
	return v.player != nil && v.mode != overlayMode && v.mode != layerMode
}

// adjust changes the mixer and shows the result. Outside mixer mode it does nothing.
func (v *overlay) adjust(change func(*mixer)) error {
	if !v.mixes() {
		return nil
	}
	change(&v.mixer)
	return v.redraw()
}

func defineMixer(k *class) {
	control := func(name string, low, high float64, field func(*mixer) *float64) {
		k.Property(name, func(v *overlay) script.Value { return script.Real(*field(&v.mixer)) }, func(v *overlay, c *script.Call) error {
			return v.adjust(func(m *mixer) {
				if value := c.Real(0); !math.IsNaN(value) {
					*field(m) = min(max(value, low), high)
				}
			})
		})
	}
	colorControl := func(name string, low, high, step float64, field func(*colors) *float64) {
		control(name, low, high, func(m *mixer) *float64 { return field(&m.colors) })
		native.Fixed(k, name+"RangeMin", low)
		native.Fixed(k, name+"RangeMax", high)
		native.Fixed(k, name+"StepSize", step)
		native.Fixed(k, name+"DefaultValue", *field(new(plainColors())))
	}
	colorControl("brightness", -100, 100, 0.1, func(c *colors) *float64 { return &c.brightness })
	colorControl("contrast", 0, 10, 0.01, func(c *colors) *float64 { return &c.contrast })
	colorControl("hue", -180, 180, 0.1, func(c *colors) *float64 { return &c.hue })
	colorControl("saturation", 0, 10, 0.01, func(c *colors) *float64 { return &c.saturation })
	control("mixingMovieAlpha", 0, 1, func(m *mixer) *float64 { return &m.alpha })
	k.Property("mixingMovieBGColor", func(v *overlay) script.Value { return script.Int(v.mixer.background) },
		func(v *overlay, c *script.Call) error { return v.adjust(func(m *mixer) { m.background = c.Int(0) }) })

	setLayer := func(v *overlay, value script.Value) error {
		l, err := native.LayerOf(value)
		if err != nil {
			return err
		}
		return v.adjust(func(m *mixer) {
			m.over.Release()
			if m.over = nil; l != nil && l.Visible() && l.HasImage() {
				// Neither fails for a layer that has an image.
				picture, _ := l.Image()
				offset, _ := l.ImagePos()
				m.over, m.overAt, m.opacity = picture.Share(), l.Pos().Add(offset), l.Opacity()
			}
		})
	}
	k.Action("setMixingLayer", 1, func(v *overlay, c *script.Call) error { return setLayer(v, c.Arg(0)) })
	k.Action("resetMixingLayer", 0, func(v *overlay, _ *script.Call) error { return setLayer(v, script.Null()) })
}

// mix returns a bitmap that is good until the next call.
func (m *mixer) mix(painter *pixel.Painter, picture *pixel.Bitmap, size image.Point) (_ *pixel.Bitmap, err error) {
	if m.canvas, err = video.Stretch(painter, m.canvas, size, picture); err != nil {
		return nil, err
	}
	if m.colors != plainColors() {
		m.colors.apply(m.canvas)
	}
	canvas := pixel.Whole(m.canvas)
	canvas.Face = pixel.FaceOpaque
	if m.alpha < 1 {
		_, err = painter.Color(canvas, canvas.Clip, pixel.FromARGB(uint32(m.background)), int(math.Round(255*(1-m.alpha))))
	}
	if m.over != nil && err == nil {
		_, err = painter.Operate(canvas, m.overAt, m.over, m.over.Bounds(), pixel.Blend{Mode: pixel.Alpha, Opacity: m.opacity})
	}
	return m.canvas, err
}

// apply works on luminance and the two colour differences of ITU-R BT.601.
func (c colors) apply(picture *pixel.Bitmap) {
	const red, green, blue, blueRange, redRange = 0.299, 0.587, 0.114, 1.772, 1.402
	sin, cos := math.Sincos(c.hue * math.Pi / 180)
	sin, cos = sin*c.contrast*c.saturation, cos*c.contrast*c.saturation
	level := func(value float64) byte { return byte(min(max(int(value+0.5), 0), 255)) }
	picture.Edit(picture.Bounds())
	for y := range picture.Height() {
		for row := pixel.Bytes(picture.Row(y)); len(row) >= 4; row = row[4:] {
			luma := red*float64(row[0]) + green*float64(row[1]) + blue*float64(row[2])
			u, v := (float64(row[2])-luma)/blueRange, (float64(row[0])-luma)/redRange
			luma, u, v = luma*c.contrast+c.brightness, (u*cos+v*sin)*blueRange, (v*cos-u*sin)*redRange
			row[0], row[1], row[2] = level(luma+v), level(luma-(red*v+blue*u)/green), level(luma+u)
		}
	}
}
