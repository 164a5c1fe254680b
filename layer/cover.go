package layer

import (
	"image"
	"slices"

	"github.com/krkr/krkr/layer/pixel"
)

// A Cover is an opaque picture in front of a tree's layers, such as a video. It is not one of
// them: it takes no input, and neither transitions nor copies see it.
type Cover struct {
	tree    *Tree
	order   int
	picture *pixel.Bitmap
	at      image.Point
}

// NewCover returns a cover that shows nothing, in front of the earlier ones.
func (t *Tree) NewCover() *Cover {
	t.coversMade++
	return &Cover{tree: t, order: t.coversMade}
}

// Show puts a picture, which it shares, at a point of the primary layer.
func (c *Cover) Show(picture *pixel.Bitmap, at image.Point) {
	if c.picture == nil {
		c.tree.covers = append(c.tree.covers, c)
		slices.SortFunc(c.tree.covers, func(a, b *Cover) int { return a.order - b.order })
	}
	c.drop()
	c.picture, c.at = picture.Share(), at
	c.tree.primary.damageFrame(c.bounds())
}

// Hide uncovers the layers.
func (c *Cover) Hide() {
	c.drop()
	c.tree.covers = slices.DeleteFunc(c.tree.covers, func(other *Cover) bool { return other == c })
}

func (c *Cover) bounds() image.Rectangle { return c.picture.Bounds().Add(c.at) }

func (c *Cover) drop() {
	if c.picture != nil {
		c.tree.primary.damageFrame(c.bounds())
		c.picture.Release()
		c.picture = nil
	}
}

// damageFrame is for a primary layer, or nil.
func (l *Layer) damageFrame(r image.Rectangle) {
	if l != nil && r.Overlaps(l.area()) {
		l.tree.damage.Add(r.Intersect(l.area()))
	}
}

func (t *Tree) drawCovers(damage []image.Rectangle) {
	for _, c := range t.covers {
		for _, r := range damage {
			r = r.Intersect(c.bounds())
			for y := r.Min.Y; y < r.Max.Y; y++ {
				row := t.frame.Row(y)[r.Min.X:r.Max.X]
				for x, color := range c.picture.Row(y - c.at.Y)[r.Min.X-c.at.X:][:len(row)] {
					row[x] = color | pixel.AlphaMask
				}
			}
		}
	}
}
