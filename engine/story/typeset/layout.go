package typeset

import (
	"image"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"

	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/text"
)

// Fonts resolves styles, as a text.Library does.
type Fonts interface {
	Font(style text.Style) *text.Font
}

// Area is where text is set.
type Area struct {
	Size     image.Point
	Vertical bool
	// Rows sets a link that has lines to itself as a row of a menu.
	Rows bool
}

// Cell is one character, or one item of another kind, in its place.
type Cell struct {
	Item *Item
	Text string
	Ruby string
	Box  image.Rectangle

	// advance and extent are its size along and across its line.
	advance, extent int
	// opens says that a line may break before it.
	opens bool
}

// Layout is items set in an area.
type Layout struct {
	// Cells are those that fit. The rest belong on the next page.
	Cells []Cell
	// Rows has the box of each link that is set as a row.
	Rows map[int]image.Rectangle
	// Extent is how far the lines reach, and End is the place for one more character.
	Extent int
	End    image.Rectangle
}

// Set lays items out. The result points into them.
func Set(fonts Fonts, items []Item, area Area) Layout {
	s := setter{area: area, room: area.Size, cells: measure(fonts, items, area.Vertical), Layout: Layout{Rows: map[int]image.Rectangle{}}}
	if area.Vertical {
		s.room = image.Pt(area.Size.Y, area.Size.X)
	}
	for i := 0; i < len(s.cells) && !s.full; i++ {
		s.place(i)
	}
	s.endLine(len(s.cells))
	s.Cells = s.cells[:s.first]
	if area.Vertical {
		for i := range s.Cells {
			s.Cells[i].Box = s.turn(s.Cells[i].Box)
		}
		s.End = s.turn(s.End)
	}
	return s.Layout
}

func measure(fonts Fonts, items []Item, vertical bool) (cells []Cell) {
	var chars []rune
	for i := range items {
		item := &items[i]
		if item.Kind == Text {
			font, ruby := fonts.Font(item.Font.Style(vertical)), item.Ruby
			for _, char := range item.Text {
				cells = append(cells, Cell{Item: item, Text: string(char), Ruby: ruby, advance: font.Width(string(char)) + item.Style.Pitch, extent: item.Font.Size})
				chars, ruby = append(chars, char), ""
			}
			continue
		}
		cell, char := Cell{Item: item, Text: item.Text, Ruby: item.Ruby}, '\u200b' // a space of no width
		switch item.Kind {
		case Break:
			char = '\n'
		case Upright:
			cell.advance, cell.extent, char = item.Font.Size, item.Font.Size, '字'
			if !vertical {
				cell.advance = fonts.Font(item.Font.Style(false)).Width(item.Text)
			}
		case Picture, Symbol, Field:
			cell.advance, cell.extent, char = item.Size.X, item.Size.Y, '字'
			if vertical {
				cell.advance, cell.extent = item.Size.Y, item.Size.X
			}
		}
		cells, chars = append(cells, cell), append(chars, char)
	}
	var breaks segmenter.Segmenter
	breaks.Init(chars)
	for words := breaks.LineIterator(); words.Next(); {
		cells[words.Line().Offset].opens = true
	}
	return cells
}

// setter works as if writing were horizontal: x runs along a line, and y from line to line.
type setter struct {
	Layout
	area  Area
	room  image.Point
	cells []Cell

	first  int // of the line being filled
	pen    image.Point
	indent int
	inked  bool // the line has something to see
	lines  int
	full   bool
}

func (s *setter) turn(r image.Rectangle) image.Rectangle {
	return image.Rect(s.area.Size.X-r.Max.Y, r.Min.X, s.area.Size.X-r.Min.Y, r.Max.X)
}

func (c *Cell) inked() bool {
	return c.extent > 0 && (c.Item.Kind != Text || strings.TrimFunc(c.Text, unicode.IsSpace) != "")
}

func (s *setter) place(i int) {
	cell := &s.cells[i]
	if cell.inked() && s.inked && !cell.Item.Style.NoWrap && s.pen.X+s.needs(i) > s.room.X {
		s.endLine(i)
	}
	cell.Box = pixel.Rect(s.pen.X, s.pen.Y, cell.advance, 0)
	s.pen.X += cell.advance
	s.inked = s.inked || cell.inked()
	switch kind := cell.Item.Kind; kind {
	case Break:
		s.endLine(i + 1)
	case Indent:
		s.indent = s.pen.X
	case EndIndent:
		s.indent = 0
	case Button:
		if cell.Box = (image.Rectangle{Max: cell.Item.Size}).Add(s.pen); s.area.Vertical {
			cell.Box = pixel.Rect(s.pen.X, s.pen.Y-cell.Item.Size.X, cell.Item.Size.Y, cell.Item.Size.X)
		}
	case LocateX, LocateY:
		to := cell.Item.Size.X + cell.Item.Size.Y
		if (kind == LocateX) != s.area.Vertical {
			s.pen.X = to
			return
		}
		along := s.pen.X
		s.endLine(i + 1)
		if s.pen, s.lines = image.Pt(along, to), 0; s.area.Vertical {
			s.pen.Y = s.area.Size.X - to
		}
	}
}

// needs is the room that a cell wants on its line: that of its whole word, unless no line could hold that.
func (s *setter) needs(i int) int {
	width, inked := s.cells[i].advance, s.cells[i].advance
	for j := i + 1; s.cells[i].opens && j < len(s.cells) && !s.cells[j].opens; j++ {
		if width += s.cells[j].advance; s.cells[j].inked() {
			inked = width
		}
	}
	if inked > s.room.X-s.indent {
		return s.cells[i].advance
	}
	return inked
}

// endLine settles the cells before end, and starts a new line.
func (s *setter) endLine(end int) {
	line := s.cells[s.first:end]
	if s.full || len(line) == 0 {
		return
	}
	last := line[len(line)-1]
	style, height, rubyRoom, reach := last.Item.Style, 0, 0, 0
	for _, cell := range line {
		if height = max(height, cell.extent); cell.inked() {
			style, reach = cell.Item.Style, max(reach, cell.Box.Max.X)
		}
		if cell.Ruby != "" {
			rubyRoom = max(rubyRoom, cell.Item.Font.RubySize+cell.Item.Font.RubyOffset)
		}
	}
	if style.LineSize > 0 {
		height = style.LineSize
	} else if height == 0 {
		height = last.Item.Font.Size
	}
	shift, top, padding := max(s.room.X-reach, 0)*style.Align/2, s.pen.Y+max(style.LineSpacing, rubyRoom), 0
	link := s.rowLink(s.first, end)
	if link != 0 {
		padding = height / 3
		if top += padding; style.Align == 0 {
			shift = min(height*3/2, max(s.room.X-reach, 0))
		}
	}
	if s.inked && s.lines > 0 && !style.NoWrap && top+height+padding > s.room.Y {
		s.full = true
		return
	}
	for i := range line {
		if cell := &line[i]; cell.Item.Kind != Button {
			cell.Box = pixel.Rect(cell.Box.Min.X+shift, top+height-cell.extent, cell.advance, cell.extent)
		}
	}
	if link != 0 {
		s.Rows[link] = s.Rows[link].Union(image.Rect(0, top-padding, s.room.X, top+height+padding))
	}
	if s.inked {
		s.Extent = max(s.Extent, top+height+padding)
		s.End = pixel.Rect(reach+shift, top, height, height)
	}
	s.first, s.pen, s.inked = end, image.Pt(s.indent, top+height+padding), false
	s.lines++
}

// rowLink returns the link that has a line to itself, or 0.
func (s *setter) rowLink(first, end int) (link int) {
	if !s.area.Rows || s.area.Vertical {
		return 0
	}
	for _, cell := range s.cells[first:end] {
		if !cell.inked() {
			continue
		}
		if cell.Item.Link == 0 || cell.Item.Kind == Field || link != 0 && cell.Item.Link != link {
			return 0
		}
		link = cell.Item.Link
	}
	// The tail of a link that began among other text is no row.
	if _, isRow := s.Rows[link]; !isRow && first > 0 && s.cells[first-1].Item.Link == link {
		return 0
	}
	return link
}

// Wrap breaks plain text into lines that fit a width.
func Wrap(fonts Fonts, paragraph string, font Font, width int) (lines []string) {
	const endless = 1 << 30
	bottom := 0
	for _, cell := range Set(fonts, []Item{{Text: paragraph, Font: font}}, Area{Size: image.Pt(width, endless)}).Cells {
		if cell.Box.Max.Y != bottom {
			lines, bottom = append(lines, ""), cell.Box.Max.Y
		}
		lines[len(lines)-1] += cell.Text
	}
	return lines
}
