package layereximage

import (
	"math"

	"github.com/krkr/krkr/engine/plugin/internal/layerex"
)

// An hsl is a colour with each part from 0 to 1. The hue counts in turns, and may pass 1.
type hsl struct{ hue, saturation, lightness float64 }

func toHSL(p uint32) hsl {
	r, g, b, _ := layerex.Channels(p)
	high, low := max(r, g, b), min(r, g, b)
	color := hsl{lightness: float64(high+low) / (2 * 0xff)}
	if high == low {
		return color
	}
	chroma := float64(high - low)
	color.saturation = chroma / float64(min(high+low, 2*0xff-high-low))
	sixths, ahead, behind := 4.0, r, g
	switch high {
	case r:
		sixths, ahead, behind = 6, g, b
	case g:
		sixths, ahead, behind = 2, b, r
	}
	color.hue = (sixths + (float64(ahead)-float64(behind))/chroma) / 6
	return color
}

func (c hsl) color() uint32 {
	reach := c.saturation * (0.5 - math.Abs(c.lightness-0.5))
	// A channel is at its highest within a sixth of a turn of its own hue, and at its lowest beyond a third.
	channel := func(own float64) uint32 {
		away := c.hue - own
		away = math.Abs(away - math.Floor(away+0.5))
		const slack = 1e-9 // keeps a level that is whole from being rounded down
		return clamp(0xff*(c.lightness+reach*(math.Abs(12*away-4)-math.Abs(12*away-2))/2) + slack)
	}
	return pack(channel(0), channel(1.0/3), channel(2.0/3))
}
