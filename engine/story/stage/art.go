package stage

import (
	"cmp"
	"image"

	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/engine/story/typeset"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
)

// maxShadowBlur keeps a shadow's cost near that of its image.
const maxShadowBlur = 64

// made is a Picture's image.
type made struct {
	bitmap   *pixel.Bitmap // nil for none
	province *pixel.Plane
	mode     pixel.Mode
}

// Load loads a picture with a colour key as tags hold it: 0 for none, and otherwise the key plus one.
func (s *Stage) Load(name string, key uint32) (*images.Image, error) {
	if key == 0 {
		return s.env.Images.Load(name, images.NoKey)
	}
	return s.env.Images.Load(name, images.ColorKey(key-1))
}

// ownBackdrop returns the player's own background.
func (s *Stage) ownBackdrop() (*pixel.Bitmap, error) {
	if s.backdrop == nil {
		backdrop, err := look.Backdrop(s.size)
		if err != nil {
			return nil, err
		}
		s.backdrop = backdrop
	}
	return s.backdrop.Share(), nil
}

func modeOf(asked pixel.Mode, picture *images.Image) pixel.Mode {
	tagged, _ := graphics.ModeNamed(picture.Tags["mode"])
	return cmp.Or(asked, tagged, pixel.Alpha)
}

func (s *Stage) makeArt(art Art, isBase bool) (m made, err error) {
	switch {
	case art.Storage != "":
	case art.Backdrop:
		m.bitmap, err = s.ownBackdrop()
		return m, err
	case isBase:
		m.bitmap, err = s.filled(s.size, 0)
		return m, err
	default:
		return m, nil
	}
	picture, err := s.Load(art.Storage, art.Key)
	if err != nil {
		return m, err
	}
	m = made{picture.Bitmap, picture.Province, modeOf(art.Mode, picture)}
	if clip := art.Clip.Intersect(m.bitmap.Bounds()); !clip.Empty() {
		part, err := pixel.New(clip.Dx(), clip.Dy())
		if err != nil {
			return m, err
		}
		s.env.Painter.Copy(pixel.Whole(part), image.Point{}, m.bitmap, clip)
		m.bitmap, m.province = part, nil
	}
	if err := s.adjust(m.bitmap, art); err != nil {
		return m, err
	}
	if art.Shadow.Opacity > 0 {
		m.bitmap, err = s.withShadow(m.bitmap, art.Shadow)
	}
	return m, err
}

func (s *Stage) filled(size image.Point, color uint32) (*pixel.Bitmap, error) {
	bitmap, err := pixel.New(size.X, size.Y)
	if err == nil {
		s.env.Painter.Fill(pixel.Whole(bitmap), bitmap.Bounds(), pixel.FromARGB(color)|pixel.AlphaMask)
	}
	return bitmap, err
}

func (s *Stage) adjust(bitmap *pixel.Bitmap, art Art) error {
	painter := s.env.Painter
	colors := pixel.Canvas{Bitmap: bitmap, Clip: bitmap.Bounds(), Face: pixel.FaceOpaque, HoldAlpha: true}
	if art.Gray {
		painter.Gray(pixel.Whole(bitmap))
	}
	if art.Curves != [3]pixel.Curve{} {
		painter.Gamma(pixel.Whole(bitmap), art.Curves)
	}
	for _, wash := range []Wash{art.Tint, art.Light} {
		if wash.Opacity <= 0 {
			continue
		}
		sheet, err := s.filled(bitmap.Bounds().Size(), wash.Color)
		if err == nil {
			_, err = painter.Operate(colors, image.Point{}, sheet, sheet.Bounds(), pixel.Blend{Mode: wash.Mode, Opacity: wash.Opacity})
		}
		if err != nil {
			return err
		}
	}
	if art.FlipUD {
		painter.FlipUD(bitmap)
	}
	if art.FlipLR {
		painter.FlipLR(bitmap)
	}
	return nil
}

// withShadow lays a bitmap on its own shadow, within its own size.
func (s *Stage) withShadow(bitmap *pixel.Bitmap, shadow Shadow) (*pixel.Bitmap, error) {
	under, err := pixel.New(bitmap.Width(), bitmap.Height())
	if err != nil {
		return nil, err
	}
	pen, blur := look.NewPen(s.env, pixel.Whole(under)), min(max(shadow.Blur, 0), maxShadowBlur)
	pen.Note(s.env.Painter.DrawMask(pen.Canvas, shadow.Offset, shapeOf(bitmap), pixel.FromARGB(shadow.Color), min(shadow.Opacity, 255)))
	pen.Note(s.env.Painter.BoxBlur(pen.Canvas, blur, blur))
	overlay(pen, image.Point{}, bitmap, bitmap.Bounds())
	return under, pen.Err
}

func shapeOf(bitmap *pixel.Bitmap) *pixel.Plane {
	shape := &pixel.Plane{Width: bitmap.Width(), Height: bitmap.Height(), Stride: bitmap.Width()}
	for y := range shape.Height {
		for _, color := range bitmap.Row(y) {
			shape.Pix = append(shape.Pix, uint8(color>>24))
		}
	}
	return shape
}

func overlay(pen *look.Pen, at image.Point, bitmap *pixel.Bitmap, from image.Rectangle) {
	pen.Note(pen.Env.Painter.Operate(pen.Canvas, at, bitmap, from, pixel.Blend{Mode: pixel.Alpha, Opacity: 255}))
}

// paint adds to an image. A layer that has none gets a clear one as large as the screen.
func (s *Stage) paint(m *made, paint Paint, isBase bool) (err error) {
	if m.bitmap == nil {
		if m.bitmap, err = pixel.New(s.size.X, s.size.Y); err != nil {
			return err
		}
	}
	canvas := pixel.Whole(m.bitmap)
	if isBase || m.mode == pixel.Opaque {
		canvas.Face, canvas.HoldAlpha = pixel.FaceOpaque, true
	} else if m.mode == pixel.AddAlpha {
		canvas.Face = pixel.FaceAddAlpha
	}
	if paint.Storage == "" {
		style := paint.Font.Style(paint.Vertical)
		style.Angle = paint.Angle
		_, err = s.env.GameFonts.Font(style).Draw(s.env.Painter, canvas, paint.At, paint.Text, inkOf(paint.Font, paint.Font.Color))
		return err
	}
	picture, err := s.Load(paint.Storage, paint.Key)
	if err != nil {
		return err
	}
	from, mode := paint.From.Intersect(picture.Bitmap.Bounds()), modeOf(paint.Mode, picture)
	if mode == pixel.Opaque {
		s.env.Painter.Copy(canvas, paint.At, picture.Bitmap, from)
		return nil
	}
	_, err = s.env.Painter.Operate(canvas, paint.At, picture.Bitmap, from, pixel.Blend{Mode: mode, Opacity: paint.Opacity})
	return err
}

func inkOf(font typeset.Font, color uint32) text.Ink {
	ink := text.Ink{Color: pixel.FromARGB(color), Opacity: 255}
	switch {
	case font.Edge:
		ink.Shadow = text.Shadow{Level: 512, Width: 1, Color: pixel.FromARGB(font.EdgeColor)}
	case font.Shadow:
		ink.Shadow = text.Shadow{Level: 200, Width: 1, Offset: image.Pt(1, 2), Color: pixel.FromARGB(font.ShadowColor)}
	}
	return ink
}

// Background returns a picture that covers the screen, or for no name the player's own.
func (s *Stage) Background(name string) (*pixel.Bitmap, error) {
	m, err := s.makeArt(Art{Storage: name, Backdrop: true}, true)
	if err != nil {
		return nil, err
	}
	sheet, err := s.filled(s.size, 0)
	if err != nil {
		return nil, err
	}
	cover, err := s.cover(m.bitmap)
	if err == nil {
		s.env.Painter.Copy(pixel.Canvas{Bitmap: sheet, Clip: sheet.Bounds(), Face: pixel.FaceOpaque, HoldAlpha: true}, image.Point{}, cover, cover.Bounds())
	}
	return sheet, err
}
