// Package layerexbtoa stands in for layerExBTOA.dll: it moves blue into alpha, for videos
// that carry their mask beside the picture, and alpha into the province image.
package layerexbtoa

import (
	"errors"
	"image"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// Install adds the plugin's methods to Layer.
func Install(env *native.Env) {
	class := layerex.Extend(env)
	class.Action("copyRightBlueToLeftAlpha", 0, func(t layerex.Target, _ *script.Call) error {
		half := t.Bitmap.Width() / 2
		t.BlueToAlpha(image.Rect(0, 0, half, t.Bitmap.Height()), t.Bitmap, image.Pt(half, 0))
		return nil
	})
	class.Action("copyBottomBlueToTopAlpha", 0, func(t layerex.Target, _ *script.Call) error {
		half := t.Bitmap.Height() / 2
		t.BlueToAlpha(image.Rect(0, 0, t.Bitmap.Width(), half), t.Bitmap, image.Pt(0, half))
		return nil
	})
	class.Action("fillAlpha", 0, func(t layerex.Target, _ *script.Call) error {
		t.EditRows(t.Clip(), func(_ int, row []uint32) { setAlpha(row, 0xff) })
		return nil
	})
	class.Action("copyAlphaToProvince", 0, copyAlphaToProvince)
	class.Transfer("clipAlphaRect", 7, 2, clipAlphaRect)
	class.Action("fillByProvince", 2, fillByProvince)
}

// unchanged stands for an omitted level. Any number that is not a level means the same.
const unchanged = -1

func isLevel(n int) bool { return n >= 0 && n <= 0xff }

func setAlpha(row []uint32, alpha int) {
	for x, p := range row {
		row[x] = layerex.WithAlpha(p, uint32(alpha))
	}
}

func copyAlphaToProvince(t layerex.Target, c *script.Call) error {
	threshold, matched, otherwise := c.IntOr(0, unchanged), c.IntOr(1, 1), c.IntOr(2, 0)
	province, err := t.EditProvince()
	if err != nil {
		return err
	}
	clip := t.Clip()
	for y := clip.Min.Y; y < clip.Max.Y && !clip.Empty(); y++ {
		indexes := province.Row(y)[clip.Min.X:]
		for x, p := range t.Bitmap.Row(y)[clip.Min.X:clip.Max.X] {
			index := int(p >> 24)
			switch {
			case threshold < 0:
			case index >= threshold:
				index = matched
			default:
				index = otherwise
			}
			if isLevel(index) {
				indexes[x] = uint8(index)
			}
		}
	}
	return nil
}

// clipAlphaRect multiplies alpha by that of a rectangle of the mask, and may set it everywhere else.
func clipAlphaRect(t layerex.Target, mask *pixel.Bitmap, c *script.Call) error {
	from, outside := layerex.AreaAt(c, 3), c.IntOr(7, unchanged)
	if from.Empty() {
		return errors.New("clipAlphaRect needs a positive width and height")
	}
	masked, shift := pixel.Place(t.Clip(), image.Pt(c.Int(0), c.Int(1)), mask.Bounds(), from)
	area := masked
	if isLevel(outside) {
		area = t.Clip()
	}
	t.EditRows(area, func(y int, row []uint32) {
		if masked.Empty() || y < masked.Min.Y || y >= masked.Max.Y {
			setAlpha(row, outside)
			return
		}
		left, right := masked.Min.X-area.Min.X, masked.Max.X-area.Min.X
		setAlpha(row[:left], outside)
		setAlpha(row[right:], outside)
		for x, p := range mask.Row(y + shift.Y)[masked.Min.X+shift.X:][:right-left] {
			product := (row[left+x] >> 24) * (p >> 24)
			row[left+x] = layerex.WithAlpha(row[left+x], (product+product>>7)>>8) // the DLL's rounding
		}
	})
	return nil
}

func fillByProvince(t layerex.Target, c *script.Call) error {
	province, index, fill := t.Province(), uint8(c.Int(0)), pixel.FromARGB(uint32(c.Int(1)))
	if province == nil {
		return errors.New("the layer has no province image")
	}
	clip := t.Clip()
	t.EditRows(clip, func(y int, row []uint32) {
		for x := range row {
			if province.At(clip.Min.X+x, y) == index {
				row[x] = fill
			}
		}
	})
	return nil
}
