// Package layerexsave stands in for layerExSave.dll: saving as PNG or TLG5 with tags, also in the
// background, and the measuring and retouching that go with it.
package layerexsave

import (
	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/codec/tlg"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// Install adds the plugin's methods to Layer and Window.
func Install(env *native.Env) {
	class := layerex.Extend(env)
	for name, kind := range map[string]format.Kind{"saveLayerImageTlg5": format.TLG, "saveLayerImagePng": format.PNG} {
		class.Action(name, 1, func(t layerex.Target, c *script.Call) error {
			data, err := encode(kind, t.Bitmap, tagsOf(c.Arg(1)))
			if err != nil {
				return err
			}
			return env.Images.Write(c.String(0), data)
		})
	}
	class.Method("saveLayerImagePngOctet", 0, func(t layerex.Target, c *script.Call) (script.Value, error) {
		data, err := encode(format.PNG, t.Bitmap, tagsOf(c.Arg(0)))
		return script.Octet(data), err
	})
	defineSurveys(class)
	defineRetouches(class)
	defineBackgroundSaves(env)
}

func tagsOf(v script.Value) format.Tags {
	tags := format.Tags{}
	if dictionary := v.Object(); dictionary != nil {
		for name, value := range dictionary.Members() {
			tags[name.String()] = value.String()
		}
	}
	return tags
}

func encode(kind format.Kind, b *pixel.Bitmap, tags format.Tags) ([]byte, error) {
	if kind == format.PNG {
		delete(tags, "comp_lv") // a request for speed or size, not a fact about the picture
	}
	return format.Encoding{Kind: kind, BitsPerPixel: 32, Version: tlg.TLG5}.Encode(b, tags)
}
