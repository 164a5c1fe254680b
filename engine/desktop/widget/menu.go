package widget

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/krkr/krkr/engine/host"
)

// Menu sizes, before scaling.
const (
	menuMargin      = 5
	separatorHeight = 9
	menuGutter      = 28 // for a check mark, and for a submenu's arrow
	maxCaptionWidth = 640
)

// caption is a menu item's text without its ampersands.
type caption struct {
	text      string
	accessKey int // the byte at which the marked character starts, or -1
}

func parseCaption(marked string) caption {
	c := caption{accessKey: -1}
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(marked, "&")
		plain.WriteString(before)
		if !found || after == "" {
			c.text = plain.String()
			return c
		}
		if after[0] != '&' {
			c.accessKey = plain.Len()
		}
		plain.WriteByte(after[0])
		marked = after[1:]
	}
}

func (c caption) key() rune {
	r, _ := utf8.DecodeRuneInString(c.text[max(c.accessKey, 0):])
	return r
}

func (k *Kit) captionWidth(item host.MenuItem) int {
	font := k.Plain()
	return font.Width(font.Fit(parseCaption(item.Caption).text, k.Px(maxCaptionWidth)))
}

func (ui *UI) caption(area image.Rectangle, item host.MenuItem, color Color) {
	c, font := parseCaption(item.Caption), ui.Plain()
	ui.Label(area, font, c.text, color)
	if c.accessKey >= 0 && ui.drawing() {
		CutLeft(&area, font.Width(c.text[:c.accessKey]))
		CutTop(&area, (area.Dy()+font.Height*3/4)/2+ui.Px(2))
		underline := CutTop(&area, ui.Hairline())
		ui.Fill(CutLeft(&underline, font.Width(string(c.key()))), color)
	}
}

func isSeparator(item host.MenuItem) bool { return item.Caption == "-" }
func isUsable(item host.MenuItem) bool    { return item.Enabled && !isSeparator(item) }

// AccessIndex returns the usable item whose marked letter is a key, or -1.
func AccessIndex(items []host.MenuItem, key host.Key) int {
	return slices.IndexFunc(items, func(item host.MenuItem) bool {
		c := parseCaption(item.Caption)
		return key.IsCharacter() && isUsable(item) && c.accessKey >= 0 && unicode.ToUpper(c.key()) == rune(key)
	})
}

// NextUsable returns the first usable item after one in a direction, going round, or -1.
func NextUsable(items []host.MenuItem, from, direction int) int {
	if from < 0 && direction < 0 {
		from = 0
	}
	for range items {
		if from = (from + direction + len(items)) % len(items); isUsable(items[from]) {
			return from
		}
	}
	return -1
}

// A Bar is a window's menu bar. It only shows; a [Menu] is opened from it.
type Bar struct {
	Panel
	Items []host.MenuItem
	// Open is the item whose menu is open, or -1.
	Open int
}

// NewBar returns an empty bar.
func NewBar() *Bar {
	b := &Bar{Open: -1}
	b.Content = func(ui *UI) {
		for i, area := range b.Areas(ui.Kit) {
			color := Ink
			switch {
			case !b.Items[i].Enabled:
				color = DeadInk
			case i == b.Open:
				ui.Box(area.Inset(ui.Px(2)), Hovered)
			case ui.Hovering(area):
				ui.Box(area.Inset(ui.Px(2)), Raised)
			}
			CutLeft(&area, max(area.Dx()-ui.captionWidth(b.Items[i]), 0)/2)
			ui.caption(area, b.Items[i], color)
		}
	}
	return b
}

// Areas returns where each item is. In a narrow window they shrink, so that all can be reached.
func (b *Bar) Areas(kit *Kit) []image.Rectangle {
	rest := b.bounds
	CutLeft(&rest, kit.Px(2))
	needed := 0
	for _, item := range b.Items {
		needed += kit.captionWidth(item) + kit.Px(20)
	}
	room := min(rest.Dx(), needed)
	areas := make([]image.Rectangle, len(b.Items))
	for i, item := range b.Items {
		areas[i] = CutLeft(&rest, (kit.captionWidth(item)+kit.Px(20))*room/needed)
	}
	return areas
}

// ItemAt returns the usable item at a point, or -1.
func (b *Bar) ItemAt(kit *Kit, at image.Point) int {
	if i := slices.IndexFunc(b.Areas(kit), at.In); i >= 0 && isUsable(b.Items[i]) {
		return i
	}
	return -1
}

// A Menu is an open menu and its open submenus.
type Menu struct {
	kit    *Kit
	screen image.Rectangle
	levels []*menuLevel
	// armed is set once the player has moved to an item or pressed on one, so that letting go
	// of the button that opened the menu chooses nothing.
	armed bool
}

type menuLevel struct {
	Panel
	items    []host.MenuItem
	hot      int
	scroller scroller
}

// MenuResult is what an input did to a menu.
type MenuResult struct {
	Closed bool
	Chosen host.ID // if not zero, the menu is closed too
	// Sideways is -1 or 1 if the player asked for the bar's previous or next menu.
	Sideways int
}

// NewMenu opens a menu at a point. With highlight, its first item is ready for Enter.
func NewMenu(kit *Kit, items []host.MenuItem, at image.Point, screen image.Rectangle, highlight bool) *Menu {
	m := &Menu{kit: kit, screen: screen}
	m.push(items, image.Rectangle{Min: at, Max: at}, highlight)
	return m
}

// Panels returns the open levels, outermost first.
func (m *Menu) Panels() []*Panel {
	panels := make([]*Panel, len(m.levels))
	for i, level := range m.levels {
		panels[i] = &level.Panel
	}
	return panels
}

func (k *Kit) itemHeight(item host.MenuItem) int {
	if isSeparator(item) {
		return k.Px(separatorHeight)
	}
	return k.Px(RowHeight - 2)
}

// push opens a level to the right of an area or, if there is no room, to its left.
func (m *Menu) push(items []host.MenuItem, beside image.Rectangle, highlight bool) {
	level := &menuLevel{items: items, hot: -1}
	if highlight {
		level.hot = NextUsable(items, -1, 1)
	}
	level.Floating, level.Content = true, level.draw
	size, shortcuts := m.kit.Pt(80, 0), 0
	for _, item := range items {
		size = image.Pt(max(size.X, m.kit.captionWidth(item)), size.Y+m.kit.itemHeight(item))
		if item.Shortcut.Key != 0 {
			shortcuts = max(shortcuts, m.kit.Plain().Width(item.Shortcut.String())+m.kit.Px(24))
		}
	}
	size = size.Add(m.kit.Pt(2*menuGutter, 0)).Add(image.Pt(shortcuts, 0)).Add(m.kit.Pt(menuMargin, menuMargin).Mul(2))
	at := image.Pt(beside.Max.X, beside.Min.Y)
	if at.X+size.X > m.screen.Max.X && !beside.Empty() {
		at.X = beside.Min.X - size.X
	}
	level.Place(Within(at, size, m.screen))
	m.levels = append(m.levels, level)
}

// rows returns the areas of the items that show, from the scroller's first on.
func (l *menuLevel) rows(kit *Kit) (rows []image.Rectangle) {
	rest := l.bounds.Inset(kit.Px(menuMargin))
	for _, item := range l.items[l.scroller.first:] {
		if rest.Dy() < kit.itemHeight(item) {
			break
		}
		rows = append(rows, CutTop(&rest, kit.itemHeight(item)))
	}
	return rows
}

// page returns how many items show when the level is scrolled to its end.
func (l *menuLevel) page(kit *Kit) (count int) {
	room := l.bounds.Inset(kit.Px(menuMargin)).Dy()
	for _, item := range slices.Backward(l.items) {
		if room -= kit.itemHeight(item); room >= 0 {
			count++
		}
	}
	return count
}

func (l *menuLevel) draw(ui *UI) {
	font := ui.Plain()
	for i, row := range l.rows(ui.Kit) {
		item := l.items[l.scroller.first+i]
		if isSeparator(item) {
			ui.Fill(Centered(image.Pt(row.Dx()-ui.Px(8), ui.Hairline()), row), Outline)
			continue
		}
		color, faint := Ink, FaintInk
		if !item.Enabled {
			color, faint = DeadInk, DeadInk
		} else if l.scroller.first+i == l.hot {
			faint = Ink
			ui.Box(row, Accent)
		}
		mark, arrow := CutLeft(&row, ui.Px(menuGutter)), CutRight(&row, ui.Px(menuGutter))
		if item.Checked && item.Radio {
			ui.Icon(mark, Dot, color)
		} else if item.Checked {
			ui.Icon(mark, Check, color)
		}
		if len(item.Children) > 0 {
			ui.Icon(arrow, Chevron, faint)
		} else if keys := item.Shortcut.String(); item.Shortcut.Key != 0 {
			ui.Label(CutRight(&row, font.Width(keys)), font, keys, faint)
		}
		ui.caption(row, item, color)
	}
	l.scroller.run(ui, l.bounds, l.page(ui.Kit), len(l.items))
}

// Handle acts on an input, wherever on the screen it is.
func (m *Menu) Handle(in Input) MenuResult {
	if in.Kind == KeyPress {
		return m.key(in)
	}
	if !in.IsPointer() {
		return MenuResult{}
	}
	for depth, level := range slices.Backward(m.levels) {
		if in.At.In(level.bounds) {
			return m.point(depth, in)
		}
	}
	if in.Kind == Move {
		m.highlight(len(m.levels)-1, -1)
	}
	return MenuResult{Closed: in.Kind == Press}
}

func (m *Menu) point(depth int, in Input) MenuResult {
	level := m.levels[depth]
	if in.Kind == Scroll {
		level.Handle(m.kit, in)
	}
	index := slices.IndexFunc(level.rows(m.kit), in.At.In)
	if index < 0 {
		return MenuResult{}
	}
	if index += level.scroller.first; !isUsable(level.items[index]) {
		m.highlight(depth, -1)
		return MenuResult{}
	}
	m.highlight(depth, index)
	m.armed = m.armed || in.Kind != Release
	if len(level.items[index].Children) > 0 || in.Kind == Release && m.armed {
		return m.activate(depth, false)
	}
	return MenuResult{}
}

// highlight makes an item the hot one of its level, and closes other items' submenus.
func (m *Menu) highlight(depth, index int) {
	if level := m.levels[depth]; level.hot != index {
		level.hot, m.levels = index, m.levels[:depth+1]
		if index >= 0 && (index < level.scroller.first || index >= level.scroller.first+len(level.rows(m.kit))) {
			level.scroller.first = min(index, len(level.items)-level.page(m.kit))
		}
		level.Invalidate()
	}
}

// activate chooses the hot item of a level, or opens its submenu.
func (m *Menu) activate(depth int, byKey bool) MenuResult {
	level := m.levels[depth]
	if level.hot < 0 {
		return MenuResult{}
	}
	item := level.items[level.hot]
	if len(item.Children) == 0 {
		return MenuResult{Closed: true, Chosen: item.ID}
	}
	if depth == len(m.levels)-1 {
		beside := level.bounds
		if rows, row := level.rows(m.kit), level.hot-level.scroller.first; row >= 0 && row < len(rows) {
			beside = rows[row].Sub(m.kit.Pt(0, menuMargin))
		}
		m.push(item.Children, beside, byKey)
	}
	return MenuResult{}
}

func (m *Menu) key(in Input) MenuResult {
	depth := len(m.levels) - 1
	level := m.levels[depth]
	switch in.Key {
	case host.KeyUpward, host.KeyDownward:
		m.highlight(depth, NextUsable(level.items, level.hot, rowsMoved(in, 0)))
	case host.KeyEnter, host.KeySpace:
		return m.activate(depth, true)
	case host.KeyRight:
		if level.hot < 0 || len(level.items[level.hot].Children) == 0 {
			return MenuResult{Sideways: 1}
		}
		return m.activate(depth, true)
	case host.KeyLeft, host.KeyEscape:
		if depth > 0 {
			m.levels = m.levels[:depth]
		} else if in.Key == host.KeyLeft {
			return MenuResult{Sideways: -1}
		}
		return MenuResult{Closed: depth == 0}
	default:
		if index := AccessIndex(level.items, in.Key); index >= 0 {
			m.highlight(depth, index)
			return m.activate(depth, true)
		}
	}
	return MenuResult{}
}
