package layereximage

import (
	"fmt"
	"math"

	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// maxRadius keeps the blur of a whole screen to a second or two.
const maxRadius = 256

// gaussianBlur blurs all four channels. Pixels outside the clip rectangle do not count.
func gaussianBlur(t layerex.Target, c *script.Call) error {
	radius := math.Abs(c.Real(0))
	if !(radius <= maxRadius) {
		return fmt.Errorf("a blur radius of %g is over the limit of %d", radius, maxRadius)
	}
	area := t.Edit(t.Clip())
	if area.Empty() {
		return nil
	}
	turned, err := pixel.New(area.Dy(), area.Dx())
	if err != nil {
		return err
	}
	weights, upright, sideways := bell(radius), t.Bitmap.View(area), turned.View(turned.Bounds())
	t.InStripes(upright.Height, func(from, to int) { weights.blurIntoColumns(sideways, upright, from, to) })
	t.InStripes(sideways.Height, func(from, to int) { weights.blurIntoColumns(upright, sideways, from, to) })
	return nil
}

// A kernel is the weight of a pixel by its distance, in fixed point.
type kernel []uint64

// bell returns a Gaussian that is cut off at two deviations. As in the DLL, its top is flat:
// the centre weighs what the whole of a neighbour would.
func bell(radius float64) kernel {
	deviation := radius/2 + 0.25
	between := func(near, far float64) float64 {
		return math.Erf(far/deviation/math.Sqrt2) - math.Erf(near/deviation/math.Sqrt2)
	}
	const unit = 1 << 14
	weights := kernel{unit}
	for near := 0.5; near < 2*deviation; near++ {
		weights = append(weights, uint64(unit*between(near, min(near+1, 2*deviation))/between(0.5, 1.5)+0.5))
	}
	return weights
}

// blurIntoColumns blurs some rows of src along their length, and writes each as a column of dst.
func (k kernel) blurIntoColumns(dst, src pixel.View, from, to int) {
	reach := len(k) - 1
	// Two channels share a word. The zeros at both ends spare the loop its checks.
	line := make([][2]uint64, src.Width+2*reach)
	scales := make([]float64, src.Width)
	for x := range scales {
		var total uint64
		for distance := -min(reach, x); distance <= min(reach, src.Width-1-x); distance++ {
			total += k[max(distance, -distance)]
		}
		scales[x] = 1 / float64(total)
	}
	for y := from; y < to; y++ {
		for x, p := range src.Row(y) {
			r, g, b, a := layerex.Channels(p)
			line[reach+x] = [2]uint64{uint64(r) | uint64(g)<<32, uint64(b) | uint64(a)<<32}
		}
		for x, scale := range scales {
			window := line[x:][:2*reach+1]
			redGreen, blueAlpha := window[reach][0]*k[0], window[reach][1]*k[0]
			for distance := 1; distance < len(k); distance++ {
				left, right := &window[reach-distance], &window[reach+distance]
				redGreen += (left[0] + right[0]) * k[distance]
				blueAlpha += (left[1] + right[1]) * k[distance]
			}
			mean := func(sum uint64) uint8 { return uint8(float64(uint32(sum))*scale + 0.5) }
			dst.Pix[x*dst.Stride+y] = pixel.RGBA(mean(redGreen), mean(redGreen>>32), mean(blueAlpha), mean(blueAlpha>>32))
		}
	}
}
