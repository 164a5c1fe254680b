package graphics

import (
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer/text"
	"github.com/krkr/krkr/script"
)

// fontSettings is the state of a Font. A layer's Font objects all point to the layer's own.
type fontSettings struct {
	text.Style
	faceIsFileName bool
	standalone     bool // made with no layer
}

// defaultFont has a negative height as the original's has, until a script sets one.
func defaultFont() fontSettings {
	return fontSettings{Style: text.Style{Face: text.DefaultFace, Height: -12}}
}

func abs(n int) int { return max(n, -n) }

// The fsf* bits that narrow a list of faces.
const (
	listFixedPitch = 1 << iota
	listSameCharSet
	listNoVertical
)

func (m *module) defineFont() {
	class := script.NewClass(m.env.VM, "Font", func(c *script.Call) (*fontSettings, error) {
		if len(c.Args) == 0 {
			font := defaultFont()
			font.standalone = true
			return &font, nil
		}
		l, err := stateOf[*Layer](c.Arg(0), errNeedLayer)
		if err != nil {
			return nil, err
		}
		return &l.font, nil
	})
	m.fontClass = class

	native.Field(class, "face", func(f *fontSettings) *string { return &f.Face })
	native.Field(class, "faceIsFileName", func(f *fontSettings) *bool { return &f.faceIsFileName })
	native.Field(class, "bold", func(f *fontSettings) *bool { return &f.Bold })
	native.Field(class, "italic", func(f *fontSettings) *bool { return &f.Italic })
	native.Field(class, "underline", func(f *fontSettings) *bool { return &f.Underline })
	native.Field(class, "strikeout", func(f *fontSettings) *bool { return &f.Strikeout })
	class.Property("height", func(f *fontSettings) script.Value { return script.Int(f.Height) },
		func(f *fontSettings, c *script.Call) error {
			f.Height = abs(c.Int(0))
			return nil
		})
	class.Property("angle", func(f *fontSettings) script.Value { return script.Int(f.Angle) },
		func(f *fontSettings, c *script.Call) error {
			f.Angle = (c.Int(0)%text.FullTurn + text.FullTurn) % text.FullTurn
			return nil
		})
	const gdiRasterizer = 1 // frGDI; there is one rasterizer here, whichever is named
	native.Variable(class.Object(), "rasterizer", new(gdiRasterizer))

	m.defineMeasures(class)
	class.Method("getList", 1, func(f *fontSettings, c *script.Call) (script.Value, error) {
		return stringArray(c.VM, m.faceNames(f, c.Int(0))), nil
	})
	class.Method("doUserSelect", 4, func(f *fontSettings, c *script.Call) (script.Value, error) {
		answer, err := m.env.Ask(host.Dialog{
			Kind: host.ChooseFont, Title: c.String(1), Text: c.String(2), Initial: f.Face, Choices: m.faceNames(f, c.Int(0)),
		})
		if answer.OK {
			f.Face = answer.Text
		}
		return script.Bool(answer.OK), err
	})
	class.Action("mapPrerenderedFont", 1, func(f *fontSettings, c *script.Call) error {
		return m.fonts.mapPrerendered(f, c.String(0))
	})
	class.Action("unmapPrerenderedFont", 0, func(f *fontSettings, _ *script.Call) error {
		m.env.Fonts.MapPrerendered(m.fonts.styleOf(f), nil)
		return nil
	})
}

func (m *module) faceNames(f *fontSettings, flags int) []string {
	japanese := m.fonts.resolve(f).Japanese()
	return m.env.Fonts.Names(text.Filter{
		FixedPitch: flags&listFixedPitch != 0,
		Japanese:   flags&listSameCharSet != 0 && japanese,
		NoVertical: flags&listNoVertical != 0,
	})
}

func (m *module) defineMeasures(class *script.Class[*fontSettings]) {
	width := func(f *fontSettings, c *script.Call) int {
		if f.standalone { // the original leaves a pre-rendered font out of this one measure
			return m.fonts.resolve(f).OutlineWidth(c.String(0))
		}
		return m.fonts.resolve(f).Width(c.String(0))
	}
	height := func(f *fontSettings, c *script.Call) int {
		if c.String(0) == "" && !f.standalone {
			return 0
		}
		return abs(f.Height)
	}
	whole := func(name string, measure func(*fontSettings, *script.Call) int) {
		class.Method(name, 1, func(f *fontSettings, c *script.Call) (script.Value, error) { return script.Int(measure(f, c)), nil })
	}
	turned := func(name string, measure func(*fontSettings, *script.Call) int, share func(sin, cos float64) float64) {
		class.Method(name, 1, func(f *fontSettings, c *script.Call) (script.Value, error) {
			return script.Real(share(f.Direction()) * float64(measure(f, c))), nil
		})
	}
	whole("getTextWidth", width)
	whole("getTextHeight", height)
	turned("getEscWidthX", width, func(_, cos float64) float64 { return cos })
	turned("getEscWidthY", width, func(sin, _ float64) float64 { return -sin })
	turned("getEscHeightX", height, func(sin, _ float64) float64 { return sin })
	turned("getEscHeightY", height, func(_, cos float64) float64 { return cos })
	class.Method("getGlyphDrawRect", 1, func(f *fontSettings, c *script.Call) (script.Value, error) {
		return m.newRect(m.fonts.resolve(f).Bounds(c.String(0))), nil
	})
}
