// Package layerexraster stands in for layerExRaster.dll: a copy that shifts each row along a sine wave.
package layerexraster

import (
	"math"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// Install adds Layer.copyRaster.
func Install(env *native.Env) { layerex.Extend(env).Transfer("copyRaster", 5, 0, copyRaster) }

// copyRaster takes a source, an amplitude, a wavelength in rows, a period and a time.
func copyRaster(t layerex.Target, source *pixel.Bitmap, c *script.Call) error {
	amplitude, wavelength, period := float64(c.Int(1)), float64(c.Int(2)), float64(c.Int(3))
	if source.Bounds() != t.Bitmap.Bounds() || wavelength == 0 || period == 0 {
		return nil
	}
	// The wave travels half the picture's height in a period.
	travelled := float64(c.Int64(4)) / period * float64(source.Height()/2)
	clip := t.Clip()
	t.EditRows(clip, func(y int, row []uint32) {
		shift := int(amplitude * math.Sin(2*math.Pi*(float64(y)-travelled)/wavelength))
		shift = min(max(shift, -len(row)), len(row))
		copy(row[max(shift, 0):], source.Row(y)[clip.Min.X+max(-shift, 0):clip.Max.X])
	})
	return nil
}
