package layerexdraw

import (
	"errors"
	"math"
	"slices"
	"strings"

	ot "github.com/go-text/typesetting/font/opentype"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/layer/text"
	"github.com/krkr/krkr/script"
)

// A font is the state of a GdiPlus.Font.
type font struct {
	family   string
	size     float64
	style    int
	selfPath bool // in the DLL, a second source of outlines; here there is only one
}

// margin is the room that GDI+ leaves on each side of a text.
func (f *font) margin() float64 { return f.size / 6 }

func (p *plugin) face(f *font, height int) *text.Font {
	return p.env.Fonts.Font(text.Style{
		Face: f.family, Height: height, Bold: f.style&styleBold != 0, Italic: f.style&styleItalic != 0,
		Underline: f.style&styleUnderline != 0, Strikeout: f.style&styleStrikeout != 0,
	})
}

// metrics are a font's extents in whole pixels.
type metrics struct{ ascent, descent, leading float64 }

func (p *plugin) metrics(f *font) metrics {
	height := 1
	if f.size > 1 {
		height = int(min(f.size, text.MaxHeight))
	}
	face := p.face(f, height)
	ascent, descent := float64(face.Ascent()), float64(face.Descent())
	return metrics{ascent, descent, max(ascent+descent-float64(height), 0)}
}

// typeset returns the outline of a text whose box begins at the origin, and that box.
func (p *plugin) typeset(f *font, s string) (*shape.Path, shape.Rect, error) {
	// Outlines come at a size where their whole-pixel advances are fine enough for any other.
	const height = 240
	face, m, scale := p.face(f, height), p.metrics(f), f.size/height
	path, box := new(shape.Path), shape.Rect{}
	for line := range strings.Lines(s) {
		pen := shape.Point{X: f.margin(), Y: box.Height + m.ascent}
		for _, r := range strings.TrimRight(line, "\r\n") {
			if path.Len() > maxPoints {
				return nil, box, errLongPath
			}
			segments, advance := face.Outline(r)
			addGlyph(path, segments, shape.Translation(pen).Scale(scale, -scale))
			pen.X += float64(advance) * scale
		}
		box.Width, box.Height = max(box.Width, pen.X+f.margin()), box.Height+m.ascent+m.descent
	}
	return path, box, nil
}

func addGlyph(path *shape.Path, segments []ot.Segment, m shape.Matrix) {
	var pen shape.Point
	for _, segment := range segments {
		points := []shape.Point{pen}
		for _, p := range segment.ArgsSlice() {
			points = append(points, shape.Point{X: float64(p.X), Y: float64(p.Y)}.Through(m))
		}
		pen = points[len(points)-1]
		switch segment.Op {
		case ot.SegmentOpMoveTo:
			path.CloseFigure()
			path.Lines(pen)
		case ot.SegmentOpLineTo:
			path.Lines(pen)
		case ot.SegmentOpQuadTo:
			control := func(end shape.Point) shape.Point { return end.Add(points[1].Mul(2)).Mul(1.0 / 3) }
			path.Beziers(points[0], control(points[0]), control(pen), pen)
		case ot.SegmentOpCubeTo:
			path.Beziers(points...)
		}
	}
	path.CloseFigure()
}

func (p *plugin) defineText(gdiPlus *script.Object) {
	p.defineFont(gdiPlus)
	p.defineFontFiles(gdiPlus)
	for name, withMargins := range map[string]bool{"measureString": true, "measureStringInternal": false} {
		p.method(name, 2, func(_ canvas, c *script.Call) (script.Value, error) {
			f, err := p.fonts.Of(c.Arg(0))
			if err != nil {
				return script.Void(), err
			}
			_, box, err := p.typeset(f, c.String(1))
			if !withMargins && box.Width > 0 {
				box = box.Grown(-f.margin(), 0)
			}
			return p.newRect(box), err
		})
	}
	p.method("drawPathString", 5, func(k canvas, c *script.Call) (script.Value, error) { return k.write(c, k.smooth(), true) })
	p.method("drawString", 5, func(k canvas, c *script.Call) (script.Value, error) {
		return k.write(c, k.textHint != hintOneBit && k.textHint != hintOneBitFitted, false)
	})
}

// write takes a font, an appearance, a place and a text. As a path, the text gets the pens too.
func (k canvas) write(c *script.Call, smooth, asPath bool) (script.Value, error) {
	f, errFont := k.fonts.Of(c.Arg(0))
	look, errLook := k.appearances.Of(c.Arg(1))
	if err := errors.Join(errFont, errLook); err != nil {
		return script.Void(), err
	}
	path, box, err := k.typeset(f, c.String(4))
	if err != nil {
		return script.Void(), err
	}
	place, coats := shape.Translation(pointAt(c, 2)), look.coats
	if asPath = asPath || f.selfPath; !asPath {
		coats = slices.DeleteFunc(slices.Clone(coats), func(c coat) bool { return c.pen != nil })
		place = place.Translate(-0.5, -0.5) // which puts the baseline between two rows, where it is sharp
	}
	bounds, err := k.draw(inCoats(mark{path: path.Through(place), nonZero: true, smooth: smooth}, coats))
	if !asPath {
		bounds = union(bounds, box.Through(k.view.Mult(k.transform).Translate(c.Real(2), c.Real(3))))
	}
	return k.newRect(bounds), err
}

func (p *plugin) defineFont(gdiPlus *script.Object) {
	p.fonts = script.NewClassIn(gdiPlus, "Font", func(c *script.Call) (*font, error) {
		return &font{family: c.String(0), size: c.Real(1), style: c.Int(2)}, nil
	})
	native.Field(p.fonts, "familyName", func(f *font) *string { return &f.family })
	native.Field(p.fonts, "emSize", func(f *font) *float64 { return &f.size })
	native.Field(p.fonts, "style", func(f *font) *int { return &f.style })
	native.Field(p.fonts, "forceSelfPathDraw", func(f *font) *bool { return &f.selfPath })
	for name, measure := range map[string]func(metrics) float64{
		"ascent":         func(m metrics) float64 { return m.ascent },
		"descent":        func(m metrics) float64 { return m.descent },
		"lineSpacing":    func(m metrics) float64 { return m.ascent + m.descent },
		"ascentLeading":  func(m metrics) float64 { return math.Floor(m.leading / 2) },
		"descentLeading": func(m metrics) float64 { return math.Ceil(m.leading / 2) },
	} {
		p.fonts.Property(name, func(f *font) script.Value { return script.Real(measure(p.metrics(f))) }, nil)
	}
}

func (p *plugin) defineFontFiles(gdiPlus *script.Object) {
	var private []string
	added := map[string]bool{}
	native.Procedure(gdiPlus, "addPrivateFont", 1, func(c *script.Call) error {
		name := p.env.Storage.FullPath(c.String(0))
		if added[name] {
			return nil
		}
		data, err := p.env.Storage.ReadFile(c.String(0))
		if err != nil {
			return err
		}
		faces, err := p.env.Fonts.Add(data)
		private, added[name] = append(private, faces...), err == nil
		return err
	})
	gdiPlus.Function("getFontList", 0, func(c *script.Call) (script.Value, error) {
		names := slices.Clone(private)
		if !c.Bool(0) {
			names = append(names, p.env.Fonts.Names(text.Filter{NoVertical: true})...)
		}
		slices.Sort(names)
		var list []script.Value
		for _, name := range slices.Compact(names) {
			list = append(list, script.String(name))
		}
		return c.VM.NewArray(list...).Value(), nil
	})
}
