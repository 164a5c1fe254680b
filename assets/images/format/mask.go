package format

import (
	"fmt"

	"github.com/krkr/krkr/layer/pixel"
)

// Levels returns a picture's brightness, as masks and transition rules use it. Alpha plays no part.
func (p *Picture) Levels() *pixel.Plane {
	red, green, blue := uint32(54), uint32(183), uint32(19)
	if p.Kind == PNG && !p.HasPalette {
		// Kirikiri takes only the blue of a true-colour PNG, and games' rules are drawn to look right in it.
		red, green, blue = 0, 0, 256
	}
	levels := &pixel.Plane{Width: p.Width, Height: p.Height, Stride: p.Width, Pix: make([]byte, p.Width*p.Height)}
	for y := range p.Height {
		row := levels.Row(y)
		for x, color := range p.Bitmap.Row(y)[:len(row)] {
			row[x] = byte((color&0xff*red + color>>8&0xff*green + color>>16&0xff*blue) >> 8)
		}
	}
	return levels
}

// SetMask replaces a picture's alpha by the brightness of another of its size.
func (p *Picture) SetMask(mask *Picture) error {
	if mask.Width != p.Width || mask.Height != p.Height {
		return fmt.Errorf("the mask is %dx%d, but its picture is %dx%d", mask.Width, mask.Height, p.Width, p.Height)
	}
	levels := mask.Levels()
	p.Bitmap.Edit(p.Bitmap.Bounds())
	for y := range p.Height {
		row := p.Bitmap.Row(y)
		for x, alpha := range levels.Row(y)[:len(row)] {
			row[x] = row[x]&pixel.ColorMask | uint32(alpha)<<24
		}
	}
	return nil
}
