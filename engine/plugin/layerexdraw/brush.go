package layerexdraw

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/krkr/krkr/engine/plugin/internal/layerex"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

// A brush gives the colour, with straight alpha, of a place in the drawing that lands on a pixel.
// It is called from several threads.
type brush interface {
	at(place shape.Point, onLayer image.Point) uint32
}

type solid uint32

func (s solid) at(shape.Point, image.Point) uint32 { return uint32(s) }

type hatching struct {
	tile   uint64
	colors [2]uint32 // behind and in front
}

func (h hatching) at(_ shape.Point, p image.Point) uint32 { return h.colors[h.tile>>(p.Y&7*8+p.X&7)&1] }

// A wrapMode says what lies beyond a brush's tile.
type wrapMode int

const (
	flipsX wrapMode = 1 << iota
	flipsY
	clamps // nothing
	stretchesEdges
)

// fold brings a position, counted in tiles, into the first tile.
func (w wrapMode) fold(position float64, flips wrapMode) float64 {
	tile := math.Floor(position)
	switch {
	case w&clamps != 0:
		return position
	case w&flips != 0 && math.Mod(tile, 2) != 0:
		return tile + 1 - position
	}
	return position - tile
}

// A texture repeats part of a bitmap, whose top left pixel lies at the origin.
type texture struct {
	bitmap *pixel.Bitmap
	tile   image.Rectangle
	wrap   wrapMode
}

func (t texture) at(place shape.Point, _ image.Point) uint32 {
	const far = 1 << 30
	if !(math.Abs(place.X) < far && math.Abs(place.Y) < far) {
		return 0
	}
	x, y := int64(math.Floor(place.X*256+0.5)), int64(math.Floor(place.Y*256+0.5))
	if x&0xff == 0 && y&0xff == 0 {
		return t.pixel(int(x>>8), int(y>>8))
	}
	at := func(x, y int) uint32 { return premultiplied(t.pixel(x, y)) }
	return straight(layerex.Bilinear(at, int(x>>8), int(y>>8), uint32(x&0xff), uint32(y&0xff)))
}

// Colours are mixed premultiplied, lest what is transparent tint its neighbours.
func premultiplied(p uint32) uint32 { return layerex.WithAlpha(layerex.Mix(0, p, p>>24+p>>31), p>>24) }

func straight(p uint32) uint32 {
	r, g, b, a := layerex.Channels(p)
	if a == 0 || a == 0xff {
		return p
	}
	divided := func(level uint32) uint8 { return uint8(min((level*0xff+a/2)/a, 0xff)) }
	return pixel.RGBA(divided(r), divided(g), divided(b), uint8(a))
}

func (t texture) pixel(x, y int) uint32 {
	index := func(i, size int, flips wrapMode) int {
		switch {
		case i >= 0 && i < size:
			return i
		case t.wrap == stretchesEdges:
			return min(max(i, 0), size-1)
		}
		return int(math.Floor(float64(size) * t.wrap.fold((float64(i)+0.5)/float64(size), flips)))
	}
	p := t.tile.Min.Add(image.Pt(index(x, t.tile.Dx(), flipsX), index(y, t.tile.Dy(), flipsY)))
	if !p.In(t.tile) {
		return 0
	}
	return t.bitmap.At(p.X, p.Y)
}

func (r *reader) wrapMode(brush script.Value) wrapMode {
	return min(max(wrapMode(r.int(r.member(brush, "wrapMode"))), 0), clamps)
}

// readBrush takes 0xAARRGGBB or a dictionary.
func (p *plugin) readBrush(r *reader, v script.Value) brush {
	const solidColor, hatchFill, textureFill, pathGradient, linearGradient = 0, 1, 2, 3, 4
	if v.Object() == nil {
		return solid(r.color(v))
	}
	switch kind := r.int(r.member(v, "type")); kind {
	case solidColor:
		return solid(or(r.member(v, "color"), r.color, white))
	case hatchFill:
		style, styles := r.int(r.member(v, "hatchStyle")), hatches()
		if style < 0 || style >= len(styles) {
			r.note(fmt.Errorf("there is no hatch style %d", style))
			return nil
		}
		return hatching{styles[style].tile, [...]uint32{or(r.member(v, "backColor"), r.color, black), or(r.member(v, "foreColor"), r.color, white)}}
	case textureFill:
		return p.readTexture(r, v)
	case pathGradient:
		return r.pathGradient(v)
	case linearGradient:
		return r.linearGradient(v)
	default:
		r.note(fmt.Errorf("there is no brush type %d", kind))
		return nil
	}
}

const black, white = pixel.AlphaMask, pixel.AlphaMask | pixel.ColorMask

func (p *plugin) readTexture(r *reader, v script.Value) brush {
	source, err := p.pictureOf(r.member(v, "image"))
	if r.note(err); err != nil {
		return nil
	}
	tile := or(r.member(v, "dstRect"), r.rect, source.bounds).Pixels().Intersect(source.bounds.Pixels())
	if source.bitmap == nil || tile.Empty() {
		r.note(errors.New("a texture needs part of a bitmap"))
	}
	return texture{source.bitmap, tile, r.wrapMode(v)}
}
