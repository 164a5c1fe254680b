// Package layereximage stands in for layerExImage.dll: brightness, hue, noise and Gaussian blur,
// each within the layer's clip rectangle.
package layereximage

import (
	"math/rand/v2"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// Install adds the plugin's methods to Layer.
func Install(env *native.Env) {
	class := layerex.Extend(env)
	class.Action("light", 2, recoloring(light))
	class.Action("colorize", 3, recoloring(colorize))
	class.Action("modulate", 3, recoloring(modulate))
	class.Action("gaussianBlur", 1, gaussianBlur)
	class.Action("noise", 1, func(t layerex.Target, c *script.Call) error {
		level := float64(c.Int(0))
		scatter(t, env.Entropy.Uint64(), func(p uint32, random uint64) uint32 {
			shaken := func(sample uint32, chance uint64) uint32 {
				return clamp(float64(sample) + float64(int((float64(uint16(chance))/0xffff-0.5)*level)))
			}
			r, g, b, _ := layerex.Channels(p)
			return pack(shaken(r, random), shaken(g, random>>16), shaken(b, random>>32))
		})
		return nil
	})
	class.Action("generateWhiteNoise", 0, func(t layerex.Target, _ *script.Call) error {
		scatter(t, env.Entropy.Uint64(), func(_ uint32, random uint64) uint32 { return uint32(uint8(random)) * 0x010101 })
		return nil
	})
}

// A recolor gives the new colour, without alpha, for a pixel.
type recolor func(p uint32) uint32

func recoloring(prepare func(*script.Call) recolor) func(layerex.Target, *script.Call) error {
	return func(t layerex.Target, c *script.Call) error {
		change := prepare(c)
		if c.Err() != nil {
			return c.Err()
		}
		t.EditRows(t.Clip(), func(_ int, row []uint32) {
			last, changed := uint32(0), change(0) // art has long runs of one colour
			for x, p := range row {
				if p&pixel.ColorMask != last {
					last, changed = p&pixel.ColorMask, change(p)
				}
				row[x] = p&pixel.AlphaMask | changed
			}
		})
		return nil
	}
}

// scatter recolours by chance. Each row has its own sequence, so that threads do not change a replay.
func scatter(t layerex.Target, seed uint64, change func(p uint32, random uint64) uint32) {
	t.EditRows(t.Clip(), func(y int, row []uint32) {
		random := rand.NewPCG(seed, uint64(y)*0x9e3779b97f4a7c15)
		for x, p := range row {
			row[x] = p&pixel.AlphaMask | change(p, random.Uint64())
		}
	})
}

func pack(r, g, b uint32) uint32 { return r | g<<8 | b<<16 }

// clamp rounds down to a sample.
func clamp(level float64) uint32 {
	switch {
	case level >= 0xff:
		return 0xff
	case level > 0:
		return uint32(level)
	}
	return 0
}

// light takes a brightness from -255 to 255 and a contrast from -100 to 100.
func light(c *script.Call) recolor {
	const middle = 128
	brightness, gain := float64(c.Int(0)), 1+float64(c.Int(1))/100
	var curve [256]uint32
	for level := range curve {
		curve[level] = clamp(float64(level-middle)*gain + middle + brightness)
	}
	return func(p uint32) uint32 {
		r, g, b, _ := layerex.Channels(p)
		return pack(curve[r], curve[g], curve[b])
	}
}

// colorize takes a hue and a saturation from 0 to 255, and how much of them to blend in, from 0 to 1.
func colorize(c *script.Call) recolor {
	hue, saturation := float64(uint8(c.Int(0)))/0xff, float64(uint8(c.Int(1)))/0xff
	share := clamp(256 * c.Real(2))
	if c.Real(2) >= 1 {
		share = 256
	}
	var tints [256]uint32
	for lightness := range tints {
		tints[lightness] = hsl{hue, saturation, float64(lightness) / 0xff}.color()
	}
	return func(p uint32) uint32 {
		r, g, b, _ := layerex.Channels(p)
		tintR, tintG, tintB, _ := layerex.Channels(tints[(max(r, g, b)+min(r, g, b)+1)/2])
		mix := func(old, tint uint32) uint32 { return (tint*share + old*(256-share)) >> 8 }
		return pack(mix(r, tintR), mix(g, tintG), mix(b, tintB))
	}
}

// modulate takes a turn of hue in degrees, and changes of saturation and lightness in percent.
func modulate(c *script.Call) recolor {
	turn, saturation, lightness := float64((c.Int(0)%360+360)%360)/360, float64(c.Int(1))/100, float64(c.Int(2))/100
	// A change goes that part of the way to 1, or to 0 if it is negative.
	moved := func(level, change float64) float64 {
		if change > 0 {
			return level + (1-level)*change
		}
		return level + level*change
	}
	return func(p uint32) uint32 {
		old := toHSL(p)
		return hsl{old.hue + turn, moved(old.saturation, saturation), moved(old.lightness, lightness)}.color()
	}
}
