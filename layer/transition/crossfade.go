package transition

import (
	"image"

	"github.com/krkr/krkr/layer/pixel"
)

type crossfade struct {
	Timeline
	blender pixel.Blender
	opacity uint32
}

// Crossfade fades evenly from one picture to the other. Its one option is time.
func Crossfade(setup Setup) (Effect, error) {
	timeline, err := setup.Timeline()
	if err != nil {
		return nil, err
	}
	return &crossfade{Timeline: timeline, blender: setup.Kernels.Crossfade(setup.Dest)}, nil
}

func (c *crossfade) SetTime(elapsed int64) bool {
	over := c.Timeline.SetTime(elapsed)
	c.opacity = uint32(c.Phase(255))
	return over
}

func (c *crossfade) Mix(dst, old, next pixel.View, _ image.Point) {
	c.blender.Block(dst, old, next, c.opacity)
}
