package graphics

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

const defaultEncoding = "bmp"

// modeTags are the values of an image's "mode" tag, by layer type.
var modeTags = [...]string{
	pixel.Opaque: "opaque", pixel.Alpha: "alpha", pixel.AddAlpha: "addalpha",
	pixel.Additive: "add", pixel.Subtractive: "sub", pixel.Multiplicative: "mul",
	pixel.Dodge: "dodge", pixel.Darken: "darken", pixel.Lighten: "lighten", pixel.Screen: "screen",
	pixel.PsNormal: "psnormal", pixel.PsAdditive: "psadd", pixel.PsSubtractive: "pssub", pixel.PsMultiplicative: "psmul",
	pixel.PsScreen: "psscreen", pixel.PsOverlay: "psoverlay", pixel.PsHardLight: "pshlight", pixel.PsSoftLight: "psslight",
	pixel.PsColorDodge: "psdodge", pixel.PsColorDodge5: "psdodge5", pixel.PsColorBurn: "psburn",
	pixel.PsLighten: "pslighten", pixel.PsDarken: "psdarken",
	pixel.PsDifference: "psdiff", pixel.PsDifference5: "psdiff5", pixel.PsExclusion: "psexcl",
}

// ModeNamed returns the blend mode that an image's "mode" tag names.
func ModeNamed(tag string) (pixel.Mode, bool) {
	mode := pixel.Mode(max(slices.Index(modeTags[:], tag), 0))
	return mode, mode.Valid()
}

// load reads a storage name and a colour key.
func (m *module) load(c *script.Call) (*images.Image, error) {
	return m.env.Images.Load(c.String(0), images.ColorKey(c.IntOr(1, int(images.NoKey))))
}

// tagsValue returns tags as a Dictionary, or null for none.
func tagsValue(vm *script.VM, tags format.Tags) script.Value {
	if tags == nil {
		return script.Null()
	}
	dictionary := vm.NewDictionary()
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		dictionary.Put(name, script.String(tags[name]))
	}
	return dictionary.Value()
}

func defineLayerFiles(class *layerClass) {
	class.Method("loadImages", 1, func(l *Layer, c *script.Call) (script.Value, error) {
		if !l.HasImage() {
			return script.Value{}, layer.ErrNoImage
		}
		loaded, err := l.module.load(c)
		if err != nil {
			return script.Value{}, err
		}
		defer loaded.Bitmap.Release()
		if err := l.SetImage(loaded.Bitmap); err != nil {
			return script.Value{}, err
		}
		l.SetProvince(loaded.Province)
		return tagsValue(c.VM, loaded.Tags), nil
	})
	class.Action("loadProvinceImage", 1, func(l *Layer, c *script.Call) error {
		size, err := l.ImageSize()
		if err != nil {
			return err
		}
		province, err := l.module.env.Images.LoadProvince(c.String(0), size.X, size.Y)
		l.SetProvince(province) // a failure leaves none, as in the original
		return err
	})
	class.Action("saveLayerImage", 1, func(l *Layer, c *script.Call) error {
		bitmap, err := l.Image()
		if err != nil {
			return err
		}
		tags := format.Tags{"mode": modeTags[pixel.Opaque]}
		if l.Type().Valid() { // a script can set any number
			tags["mode"] = cmp.Or(modeTags[l.Type()], tags["mode"])
		}
		return l.module.env.Images.Save(c.String(0), c.StringOr(1, defaultEncoding), bitmap, tags)
	})
}

func (m *module) defineBitmapFiles(class *script.Class[*Bitmap]) {
	class.Method("load", 1, func(b *Bitmap, c *script.Call) (script.Value, error) {
		if b.loading {
			return script.Value{}, errLoading
		}
		loaded, err := m.load(c)
		if err != nil {
			return script.Value{}, err
		}
		b.adopt(loaded.Bitmap)
		return tagsValue(c.VM, loaded.Tags), nil
	})
	class.Action("loadAsync", 1, m.loadAsync)
	class.Action(onLoaded.Name(), 0, func(*Bitmap, *script.Call) error { return nil })
	class.Action("save", 1, func(b *Bitmap, c *script.Call) error {
		bitmap, err := b.Image()
		if err != nil {
			return err
		}
		var tags format.Tags
		if meta := c.Object(2); meta != nil {
			tags = format.Tags{}
			for name, value := range meta.Members() {
				tags[name.String()] = value.String()
			}
		}
		return m.env.Images.Save(c.String(0), c.StringOr(1, defaultEncoding), bitmap, tags)
	})
	class.Object().Function("loadHeader", 1, m.loadHeader).Function("getSaveOption", 1, saveOptions)
}

var onLoaded = native.NewEvent("onLoaded", "meta", "async", "error", "message")

func (m *module) loadAsync(b *Bitmap, c *script.Call) error {
	if b.loading {
		return errLoading
	}
	b.loading = true
	object, name := c.This.Retain(), c.String(0)
	done := func(loaded *images.Image, err error) {
		m.env.Loop.Send(func() error {
			defer object.Release()
			b.loading = false
			tags, message := script.Null(), ""
			if err != nil {
				message = err.Error()
			} else {
				b.adopt(loaded.Bitmap)
				tags = tagsValue(m.env.VM, loaded.Tags)
			}
			return onLoaded.Fire(object, tags, script.Bool(true), script.Bool(err != nil), script.String(message))
		})
	}
	if _, replaying := m.env.Loop.Clock.(*loop.VirtualClock); replaying {
		done(m.env.Images.Load(name, images.NoKey)) // so that the event comes at the same moment in every run
	} else {
		m.env.Images.LoadAsync(name, images.NoKey, done)
	}
	return nil
}

func (m *module) loadHeader(c *script.Call) (script.Value, error) {
	header, err := m.env.Images.LoadHeader(c.String(0))
	if err != nil {
		return script.Value{}, err
	}
	result := cmp.Or(tagsValue(c.VM, header.Tags).Object(), c.VM.NewDictionary())
	result.Put("width", script.Int(header.Width))
	result.Put("height", script.Int(header.Height))
	result.Put("bpp", script.Int(header.BitsPerPixel))
	result.Put("palette", script.Bool(header.HasPalette))
	return result.Value(), nil
}

// saveOptions describes the members of save's third argument that an encoding keeps.
func saveOptions(c *script.Call) (script.Value, error) {
	encoding, unknown := format.ParseEncoding(strings.TrimPrefix(c.String(0), "."))
	if unknown != nil {
		return script.Value{}, nil
	}
	options := c.VM.NewDictionary()
	describe := func(name, kind, description string, fallback script.Value, items ...string) {
		option := c.VM.NewDictionary()
		option.Put("type", script.String(kind))
		option.Put("desc", script.String(description))
		option.Put("default", fallback)
		if items != nil {
			option.Put("items", stringArray(c.VM, items))
		}
		options.Put(name, option.Value())
	}
	if encoding.KeepsTags() {
		modes := slices.DeleteFunc(slices.Clone(modeTags[:]), func(tag string) bool { return tag == "" })
		describe("mode", "select text", "blend mode", script.String(modeTags[pixel.Alpha]), modes...)
		describe("offs_x", "integer", "horizontal offset", script.Int(0))
		describe("offs_y", "integer", "vertical offset", script.Int(0))
		describe("offs_unit", "select text", "unit of the offsets", script.String("pixel"), "pixel")
	}
	return options.Value(), nil
}
