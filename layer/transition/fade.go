package transition

import (
	"fmt"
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

// maxVague is the widest band of a universal transition; any wider one looks the same.
const maxVague = 1 << 20

type universal struct {
	Timeline
	wiper pixel.Wiper
	rule  *pixel.Plane
	vague int
	wipe  pixel.Wipe
}

// Universal reveals the new picture first where a grey image is darkest. Its options are time, rule, which
// is that image, tiled or cut to fit, and vague, the range of grey over which the pictures mix.
func Universal(setup Setup) (Effect, error) {
	timeline, err := setup.Timeline()
	if err != nil {
		return nil, err
	}
	vague, err := setup.Int("vague", 64)
	if err != nil {
		return nil, err
	}
	rule, err := setup.Options.Plane("rule")
	if err != nil {
		return nil, err
	}
	if rule == nil {
		return nil, fmt.Errorf("%w: rule", ErrMissingOption)
	}
	if rule.Width < setup.Size.X || rule.Height < setup.Size.Y {
		if rule, err = rule.Tiled(setup.Size.X, setup.Size.Y); err != nil {
			return nil, err
		}
	}
	return &universal{
		Timeline: timeline, wiper: setup.Kernels.Universal(setup.Dest), rule: rule, vague: min(max(vague, 0), maxVague),
	}, nil
}

func (u *universal) SetTime(elapsed int64) bool {
	over := u.Timeline.SetTime(elapsed)
	u.wipe = pixel.NewWipe(u.Phase(255+u.vague), u.vague)
	return over
}

func (u *universal) Mix(dst, old, next pixel.View, at image.Point) {
	u.wiper.Block(dst, old, next, u.rule.Sub(pixel.Rect(at.X, at.Y, dst.Width, dst.Height)), u.wipe)
}
