package stage

import (
	"image"

	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/engine/story/typeset"
	"github.com/krkr/krkr/layer/pixel"
)

// ButtonFaces is the number of pictures, side by side, in a button's file: at rest, pressed and pointed at.
const ButtonFaces = 3

type messageDrawer struct {
	*look.Pen
	stage  *Stage
	view   *messageView
	origin image.Point
}

// drawUpTo adds the cells that have appeared since the last call, after the box if there was none.
func (d messageDrawer) drawUpTo(seen int) {
	view := d.view
	if view.drawn < 0 {
		d.drawBox()
		view.drawn = 0
	}
	for ; view.drawn < seen; view.drawn++ {
		cell := view.layout.Cells[view.drawn]
		if link := cell.Item.Link; link != 0 && (view.drawn == 0 || view.layout.Cells[view.drawn-1].Item.Link != link) {
			d.drawLinkGround(link)
		}
		d.drawCell(cell)
	}
	if view.shown.Prompt != "" {
		d.drawPrompt()
	}
}

func (d messageDrawer) picture(name string, key uint32) *pixel.Bitmap {
	picture, err := d.stage.Load(name, key)
	if d.Note(image.Rectangle{}, err); err != nil {
		return nil
	}
	return picture.Bitmap
}

func (d messageDrawer) drawBox() {
	box, whole := d.view.shown.Box, image.Rectangle{Max: d.view.size}
	d.Clear()
	switch {
	case box.Frame != "":
		if frame := d.picture(box.Frame, box.FrameKey); frame != nil {
			d.Env.Painter.Copy(d.Canvas, image.Point{}, frame, frame.Bounds())
		}
	case box.Styled:
		radius := look.FitTo(d.stage.size).Length(18)
		d.Panel(whole, radius, box.Color, box.Opacity)
		d.Outline(whole, radius, look.White, box.Opacity/5)
	default:
		d.Fill(whole, box.Color, box.Opacity)
	}
}

// linkBoxes returns the room that a link takes on each of its lines, in the layer.
func (v *messageView) linkBoxes(link int) (boxes []image.Rectangle) {
	if row, isRow := v.layout.Rows[link]; isRow {
		return []image.Rectangle{row.Add(v.origin())}
	}
	for _, cell := range v.layout.Cells {
		if cell.Item.Link != link || cell.Box.Empty() {
			continue
		}
		box, last := cell.Box.Add(v.origin()), len(boxes)-1
		if last >= 0 && (boxes[last].Max.Y == box.Max.Y && !v.shown.Box.Vertical || boxes[last].Min.X == box.Min.X && v.shown.Box.Vertical) {
			boxes[last] = boxes[last].Union(box)
		} else {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

func (d messageDrawer) drawLinkGround(number int) {
	link, lit := d.view.shown.Links[number-1], d.view.shown.Lit == number
	if link.Tag != "link" {
		return
	}
	_, isRow := d.view.layout.Rows[number]
	for _, box := range d.view.linkBoxes(number) {
		const radius = 10
		switch {
		case isRow && lit:
			d.Panel(box, radius, link.Color, 56)
			d.Outline(box, radius, link.Color, 230)
		case isRow:
			d.Panel(box, radius, look.White, 16)
			d.Outline(box, radius, look.White, 34)
		case lit:
			d.Panel(box.Inset(-3), radius/2, link.Color, 72)
		case d.view.shown.Box.Styled && !d.view.shown.Box.Vertical:
			d.Fill(pixel.Rect(box.Min.X, box.Max.Y+2, box.Dx(), 1), link.Color, 170)
		}
		if side := min(box.Dy(), 48) / 4; isRow {
			d.Shape(look.Arrow(), pixel.Rect(box.Min.X+side*3/2, box.Min.Y+(box.Dy()-side)/2, side, side), link.Color, 255)
		}
	}
}

func (d messageDrawer) drawCell(cell typeset.Cell) {
	item, box, vertical := cell.Item, cell.Box.Add(d.origin), d.view.shown.Box.Vertical
	switch item.Kind {
	case typeset.Text:
		d.write(cell.Text, box, item.Font, vertical)
	case typeset.Upright:
		box.Min.X += (box.Dx() - d.Env.GameFonts.Font(item.Font.Style(false)).Width(cell.Text)) / 2
		d.write(cell.Text, box, item.Font, false)
	case typeset.Picture, typeset.Symbol, typeset.Button:
		d.drawPicture(item, box)
	case typeset.Field:
		d.drawField(item, box)
	}
	if cell.Ruby == "" {
		return
	}
	small := item.Font
	small.Size = max(small.RubySize, 1)
	length, gap := d.Env.GameFonts.Font(small.Style(vertical)).Width(cell.Ruby), small.RubyOffset
	if vertical {
		d.write(cell.Ruby, pixel.Rect(box.Max.X+gap, box.Min.Y+(box.Dy()-length)/2, small.Size, length), small, true)
	} else {
		d.write(cell.Ruby, pixel.Rect(box.Min.X+(box.Dx()-length)/2, box.Min.Y-gap-small.Size, length, small.Size), small, false)
	}
}

// write draws text with the squares of its characters in a box, whatever room its face keeps above them.
func (d messageDrawer) write(text string, box image.Rectangle, settings typeset.Font, vertical bool) {
	font := d.Env.GameFonts.Font(settings.Style(vertical))
	excess := font.Ascent() - settings.Size*7/8
	at := image.Pt(box.Min.X, box.Min.Y-excess)
	if vertical {
		at = image.Pt(box.Max.X+excess, box.Min.Y)
	}
	d.Note(font.Draw(d.Env.Painter, d.Canvas, at, text, inkOf(settings, settings.Color)))
}

func (d messageDrawer) drawPicture(item *typeset.Item, box image.Rectangle) {
	bitmap := d.picture(item.Text, item.Key)
	if bitmap == nil {
		return
	}
	from := image.Rectangle{Max: item.Size}
	switch shown := d.view.shown; {
	case item.Kind == typeset.Symbol:
		d.Note(d.Env.Painter.DrawMask(d.Canvas, box.Min, shapeOf(bitmap), pixel.FromARGB(item.Font.Color), 255))
		return
	case item.Kind == typeset.Button && shown.Lit == item.Link:
		from = from.Add(image.Pt(2*item.Size.X, 0))
	}
	overlay(d.Pen, box.Min, bitmap, from.Intersect(bitmap.Bounds()))
}

func (d messageDrawer) drawField(item *typeset.Item, box image.Rectangle) {
	const radius, padding = 5, 6
	link, lit := d.view.shown.Links[item.Link-1], d.view.shown.Lit == item.Link
	d.Panel(box, radius, link.Background, link.Opacity)
	if lit {
		d.Outline(box, radius, look.Accent, 255)
	} else {
		d.Outline(box, radius, look.White, 90)
	}
	if link.Tag == "checkbox" {
		if link.Value == "1" {
			d.Shape(look.Tick(), box.Inset(box.Dx()/5), link.Color, 255)
		}
		return
	}
	font, inside := item.Font, box.Inset(1)
	font.Color, font.Shadow, font.Edge = link.Color, false, false
	width := d.Env.GameFonts.Font(font.Style(false)).Width(link.Value)
	// The end of a long text, where the typing goes, stays in view.
	text := pixel.Rect(min(box.Min.X+padding, box.Max.X-padding-width), box.Min.Y+(box.Dy()-font.Size)/2, width, font.Size)
	d.Canvas.Clip, inside = inside.Intersect(d.Canvas.Clip), d.Canvas.Clip
	if d.write(link.Value, text, font, false); lit {
		d.Fill(pixel.Rect(text.Max.X+1, text.Min.Y, 2, font.Size), look.Accent, 255)
	}
	d.Canvas.Clip = inside
}

func (d messageDrawer) drawPrompt() {
	shown, end := d.view.shown, d.view.layout.End.Add(d.origin)
	name, key, shape := shown.Glyphs.Line, shown.Glyphs.LineKey, look.Arrow()
	if shown.Prompt == PagePrompt {
		name, key, shape = shown.Glyphs.Page, shown.Glyphs.PageKey, look.Diamond()
	}
	if shown.Glyphs.Fixed {
		end = end.Add(shown.Glyphs.At.Sub(end.Min))
	}
	if name == "" {
		side := min(end.Dy(), 32) / 2
		d.Shape(shape, pixel.Rect(end.Min.X+side*2/3, end.Min.Y+(end.Dy()-side)/2+1, side, side), look.Accent, 255)
	} else if glyph := d.picture(name, key); glyph != nil {
		// An animated glyph is a strip of square frames.
		overlay(d.Pen, end.Min, glyph, pixel.Rect(0, 0, min(glyph.Width(), glyph.Height()), glyph.Height()))
	}
}
