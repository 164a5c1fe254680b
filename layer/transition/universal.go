package transition

import (
	"fmt"
	"image"
	"slices"

	"github.com/krkr/krkr/layer/pixel"
)

// maxVague is the widest band of a universal transition; any wider one looks the same.
const maxVague = 1 << 20

// The size of the tiles for which a rule's range of grey is known.
const tileWidth, tileHeight = 64, 8

// levels is a range of grey.
type levels struct{ darkest, lightest uint8 }

type universal struct {
	Timeline
	wiper pixel.Wiper
	rule  *pixel.Plane
	vague int
	// tiles is empty where mixing is not exact at its ends, which is between pictures with straight alpha.
	tiles       []levels
	tilesAcross int

	phase int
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
	u := &universal{Timeline: timeline, wiper: setup.Kernels.Universal(setup.Dest), rule: rule, vague: min(max(vague, 0), maxVague)}
	if setup.Dest != pixel.DestAlpha {
		u.measureTiles(setup.Size)
	}
	return u, nil
}

func (u *universal) measureTiles(size image.Point) {
	u.tilesAcross = (size.X + tileWidth - 1) / tileWidth
	u.tiles = slices.Repeat([]levels{{darkest: 255}}, u.tilesAcross*((size.Y+tileHeight-1)/tileHeight))
	for y := range size.Y {
		row, tiles := u.rule.Row(y)[:size.X], u.tiles[y/tileHeight*u.tilesAcross:][:u.tilesAcross]
		for i := range tiles {
			darkest, lightest := int(tiles[i].darkest), int(tiles[i].lightest)
			for _, grey := range row[i*tileWidth : min((i+1)*tileWidth, size.X)] {
				darkest, lightest = min(darkest, int(grey)), max(lightest, int(grey))
			}
			tiles[i] = levels{uint8(darkest), uint8(lightest)}
		}
	}
}

func (u *universal) SetTime(elapsed int64) bool {
	over := u.Timeline.SetTime(elapsed)
	u.phase = u.Phase(255 + u.vague)
	u.wipe = pixel.NewWipe(u.phase, u.vague)
	return over
}

func (u *universal) Mix(dst, old, next pixel.View, at image.Point) {
	u.wiper.Block(dst, old, next, u.rule.Sub(pixel.Rect(at.X, at.Y, dst.Width, dst.Height)), u.wipe)
}

func (u *universal) Leading(area image.Rectangle) (Shown, int) {
	if len(u.tiles) == 0 {
		return ShownBoth, area.Dx()
	}
	column := area.Min.X / tileWidth
	shown := u.shownIn(column, area)
	for column++; column*tileWidth < area.Max.X && u.shownIn(column, area) == shown; {
		column++
	}
	return shown, min(column*tileWidth, area.Max.X) - area.Min.X
}

// shownIn says what a column of tiles shows in the rows of an area.
func (u *universal) shownIn(column int, area image.Rectangle) Shown {
	all := levels{darkest: 255}
	for row := area.Min.Y / tileHeight; row*tileHeight < area.Max.Y; row++ {
		tile := u.tiles[row*u.tilesAcross+column]
		all = levels{min(all.darkest, tile.darkest), max(all.lightest, tile.lightest)}
	}
	switch {
	case int(all.darkest) >= u.phase:
		return ShownOld
	case int(all.lightest) < u.phase-u.vague:
		return ShownNext
	}
	return ShownBoth
}
