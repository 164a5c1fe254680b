package layerexdraw

import (
	"fmt"
	"slices"

	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// defineExports adds the methods that read a layer's pixels out.
func (p *plugin) defineExports() {
	p.method("saveImage", 1, func(k canvas, c *script.Call) (script.Value, error) {
		mediaType := c.StringOr(1, "image/bmp")
		kind, known := map[string]format.Kind{"image/bmp": format.BMP, "image/gif": format.GIF, "image/jpeg": format.JPEG, "image/png": format.PNG}[mediaType]
		if !known {
			return script.Void(), fmt.Errorf("cannot save as %s: use image/bmp, image/gif, image/jpeg or image/png", mediaType)
		}
		var r reader
		const defaultQuality = 75
		encoding := format.Encoding{Kind: kind, BitsPerPixel: 32, Quality: or(r.member(c.Arg(2), "quality"), r.int, defaultQuality)}
		if depth := r.int(r.member(c.Arg(2), "depth")); depth == 8 || depth == 24 {
			encoding.BitsPerPixel = depth
		}
		if r.err != nil {
			return script.Void(), r.err
		}
		return k.save(c.String(0), encoding)
	})
	p.method("getColorRegionRects", 1, func(k canvas, c *script.Call) (script.Value, error) {
		rects := c.VM.NewArray()
		for _, b := range bandsOf(k.target.Bitmap, pixel.FromARGB(uint32(c.Int(0)))) {
			for _, run := range b.runs {
				rect := c.VM.NewArray(single(float64(run[0])), single(float64(b.top)), single(float64(run[1]-run[0])), single(float64(b.height)))
				if err := rects.Append(rect.Value()); err != nil {
					return script.Void(), err
				}
			}
		}
		return rects.Value(), nil
	})
}

func (k canvas) save(name string, encoding format.Encoding) (script.Value, error) {
	bitmap, err := k.target.Image()
	if err != nil {
		return script.Void(), err
	}
	data, err := encoding.Encode(bitmap, nil)
	if err != nil {
		return script.Void(), err
	}
	return script.Bool(true), k.env.Images.Write(name, data)
}

// A band is rows in which a colour has the same runs.
type band struct {
	top, height int
	runs        [][2]int // from and to
}

func bandsOf(b *pixel.Bitmap, color uint32) (bands []band) {
	for y := range b.Height() {
		var runs [][2]int
		for x, p := range b.Row(y) {
			if last := len(runs) - 1; p == color && last >= 0 && runs[last][1] == x {
				runs[last][1]++
			} else if p == color {
				runs = append(runs, [2]int{x, x + 1})
			}
		}
		if last := len(bands) - 1; last >= 0 && slices.Equal(bands[last].runs, runs) {
			bands[last].height++
		} else {
			bands = append(bands, band{y, 1, runs})
		}
	}
	return bands
}
