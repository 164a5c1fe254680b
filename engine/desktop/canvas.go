package desktop

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/krkr/krkr/engine/desktop/shell"
	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

// canvas draws the shell's sprites, and only when the picture would differ from the last.
type canvas struct {
	smooth  bool
	frames  map[host.ID]*ebiten.Image
	stripes map[host.ID][]image.Rectangle
	// textures holds what was last drawn from a panel's picture, a window's shape or a cursor.
	textures map[textureKey]*texture

	// What is on the screen, unless stale.
	sprites, spare []shell.Sprite
	cursor         drawnCursor
	size           image.Point
	stale          bool
}

// textureKey has either a panel, whose pictures replace one another, or a picture that never changes.
type textureKey struct {
	panel   *widget.Panel
	picture image.Image
}

type texture struct {
	image    *ebiten.Image
	revision int
	used     bool
}

func (c *canvas) clear(smooth bool) {
	c.keepOnly(nil)
	*c = canvas{
		smooth: smooth, stale: true,
		frames: map[host.ID]*ebiten.Image{}, stripes: map[host.ID][]image.Rectangle{}, textures: map[textureKey]*texture{},
	}
}

func fitsTexture(size image.Point) bool {
	// Ebitengine keeps a margin around an image, and panics on one that is too large.
	const margin = 2
	return min(size.X, size.Y) > 0 && max(size.X, size.Y) <= ebiten.MaxImageSize()-margin
}

func (c *canvas) upload(id host.ID, update *frameUpdate) {
	if !fitsTexture(update.size) {
		return
	}
	frame := c.frames[id]
	if frame == nil || frame.Bounds().Size() != update.size {
		if frame != nil {
			frame.Deallocate()
		}
		frame = ebiten.NewImageWithOptions(image.Rectangle{Max: update.size}, &ebiten.NewImageOptions{Unmanaged: true})
		c.frames[id] = frame
	}
	for area, pixels := range update.patches() {
		patch := frame.RecyclableSubImage(area)
		patch.WritePixels(pixels)
		patch.Recycle()
	}
	c.stale = true
}

// keepOnly frees the frames of windows that are no longer shown. One that returns is presented whole.
func (c *canvas) keepOnly(windows []host.Window) {
	for id, frame := range c.frames {
		if !slices.ContainsFunc(windows, func(w host.Window) bool { return w.ID == id }) {
			frame.Deallocate()
			delete(c.frames, id)
			delete(c.stripes, id)
		}
	}
}

func (c *canvas) outline(id host.ID, stripes []image.Rectangle) {
	c.stripes[id], c.stale = stripes, true
}

func (c *canvas) draw(screen *ebiten.Image, from *shell.Shell, cursor drawnCursor) {
	c.sprites, c.spare = from.AppendSprites(c.spare[:0]), c.sprites
	if size := screen.Bounds().Size(); c.stale || size != c.size || cursor != c.cursor || !slices.Equal(c.sprites, c.spare) {
		c.stale, c.size, c.cursor = false, size, cursor
		c.redraw(screen)
	}
}

func (c *canvas) redraw(screen *ebiten.Image) {
	screen.Fill(color.Black)
	for _, sprite := range c.sprites {
		switch {
		case sprite.Panel != nil:
			key := textureKey{panel: sprite.Panel}
			c.drawPicture(screen, c.texture(key, sprite.Picture.NRGBA(), sprite.Revision), sprite.Area.Min, 1, sprite.Opacity)
		case sprite.Window != 0:
			c.drawWindow(screen, sprite)
		default:
			fill(screen, sprite.Area, color.NRGBA{A: uint8(255 * sprite.Opacity)})
		}
	}
	if cursor := c.cursor; cursor.picture != nil {
		c.drawPicture(screen, c.texture(textureKey{picture: cursor.picture}, cursor.picture, 0), cursor.at, cursor.scale, 1)
	}
	maps.DeleteFunc(c.textures, func(_ textureKey, t *texture) bool {
		unused := !t.used
		if t.used = false; unused {
			t.image.Deallocate()
		}
		return unused
	})
}

func fill(screen *ebiten.Image, area image.Rectangle, ink color.Color) {
	vector.FillRect(screen, float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy()), ink, false)
}

// texture returns a picture as the graphics card has it, or nil if it cannot.
func (c *canvas) texture(key textureKey, picture image.Image, revision int) *ebiten.Image {
	if !fitsTexture(picture.Bounds().Size()) {
		return nil
	}
	t := c.textures[key]
	if t == nil || t.revision != revision {
		if t != nil {
			t.image.Deallocate()
		}
		t = &texture{image: ebiten.NewImageFromImage(picture), revision: revision}
		c.textures[key] = t
	}
	t.used = true
	return t.image
}

func (c *canvas) drawPicture(screen, picture *ebiten.Image, at image.Point, scale, opacity float64) {
	if picture != nil {
		options := c.placed(at, scale)
		options.ColorScale.ScaleAlpha(float32(opacity))
		screen.DrawImage(picture, &options)
	}
}

// placed puts a picture's corner at a point, with the filter that suits its scale.
func (c *canvas) placed(at image.Point, scale float64) (options ebiten.DrawImageOptions) {
	options.GeoM.Scale(scale, scale)
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	switch {
	case scale < 1 || c.smooth && scale > 1:
		options.Filter = ebiten.FilterLinear
	case scale != math.Trunc(scale):
		options.Filter = ebiten.FilterPixelated
	}
	return options
}

func (c *canvas) drawWindow(screen *ebiten.Image, sprite shell.Sprite) {
	client := screen.RecyclableSubImage(sprite.Area)
	defer client.Recycle()
	frame := c.frames[sprite.Window]
	if sprite.Shape == nil && (frame == nil || !sprite.Area.In(sprite.Place(frame.Bounds()))) {
		client.Fill(color.Black)
	}
	if frame == nil {
		return
	}
	if sprite.Shape != nil {
		shaped := ebiten.NewImage(frame.Bounds().Dx(), frame.Bounds().Dy())
		defer shaped.Deallocate()
		c.drawPicture(shaped, c.texture(textureKey{picture: sprite.Shape}, sprite.Shape, 0), sprite.Shape.Rect.Min, 1, 1)
		shaped.DrawImage(frame, &ebiten.DrawImageOptions{Blend: ebiten.BlendSourceIn})
		frame = shaped
	}
	c.drawPicture(client, frame, sprite.Origin, sprite.Scale, 1)
	for _, stripe := range c.stripes[sprite.Window] {
		area := sprite.Place(stripe)
		x, y, ink := float32(area.Min.X)+0.5, float32(area.Min.Y)+0.5, color.NRGBA{R: 0xff, G: 0x30, B: 0xc0, A: 0xc0}
		vector.StrokeRect(client, x, y, float32(area.Dx()-1), float32(area.Dy()-1), 1, ink, false)
	}
}
