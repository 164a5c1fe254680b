package window

import (
	"errors"
	"image"
	"slices"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// maxMenuDepth is how deeply menus may nest.
const maxMenuDepth = 64

var onMenuClick = native.NewEvent("onClick")

type menuItem struct {
	display *Display
	object  *script.Object
	id      host.ID
	action  native.Action
	source  loop.Source
	window  *window // set on a window's root item only

	parent *menuItem
	// children are retained, in the order that scripts list them: as added. shown is the order on display.
	children, shown []*menuItem

	caption                          string
	enabled, visible, checked, radio bool
	group                            int
	shortcut                         host.Shortcut
}

func (d *Display) newMenuItem() *menuItem {
	return &menuItem{display: d, id: d.newID(), enabled: true, visible: true}
}

func (w *window) rootMenu() *menuItem {
	if w.menu == nil {
		w.menu = w.display.newMenuItem()
		w.menu.window, w.menu.object = w, w.display.menus.Wrap(w.menu).Retain()
	}
	return w.menu
}

func (d *Display) defineMenuItem() {
	class := script.NewClass(d.env.VM, "MenuItem", func(c *script.Call) (*menuItem, error) {
		if len(c.Args) == 0 {
			return nil, script.ErrTooFewArguments
		}
		item := d.newMenuItem()
		item.object, item.caption = c.This, c.String(1)
		item.action.Set(c.Arg(0))
		return item, nil
	}).OnInvalidate((*menuItem).teardown)
	d.menus = class
	native.DefineEvents(class, func(m *menuItem) *native.Action { return &m.action }, onMenuClick)
	native.Fixed(class, "HMENU", 0)
	native.WatchedField(class, "caption", func(m *menuItem) *string { return &m.caption }, (*menuItem).changed)
	native.WatchedField(class, "enabled", func(m *menuItem) *bool { return &m.enabled }, (*menuItem).changed)
	native.WatchedField(class, "visible", func(m *menuItem) *bool { return &m.visible }, (*menuItem).changed)
	native.WatchedField(class, "checked", func(m *menuItem) *bool { return &m.checked }, (*menuItem).uncheckRivals)
	native.WatchedField(class, "radio", func(m *menuItem) *bool { return &m.radio }, (*menuItem).uncheckRivals)
	native.WatchedField(class, "group", func(m *menuItem) *int { return &m.group }, (*menuItem).uncheckRivals)
	class.Property("shortcut", func(m *menuItem) script.Value { return script.String(m.shortcut.String()) },
		func(m *menuItem, c *script.Call) error {
			m.shortcut, _ = host.ParseShortcut(c.String(0)) // an unknown name means none
			m.changed()
			return nil
		})
	class.Method("popup", 3, (*menuItem).popUp)
	defineMenuTree(class)
}

func defineMenuTree(class *script.Class[*menuItem]) {
	withItem := func(act func(m, other *menuItem, c *script.Call) error) func(*menuItem, *script.Call) error {
		return func(m *menuItem, c *script.Call) error {
			other, err := class.Of(c.Arg(0))
			if err != nil {
				return err
			}
			return act(m, other, c)
		}
	}
	class.Action("add", 1, withItem(func(m, child *menuItem, _ *script.Call) error { return m.insert(child, len(m.shown)) }))
	class.Action("insert", 2, withItem(func(m, child *menuItem, c *script.Call) error { return m.insert(child, c.Int(1)) }))
	class.Action("remove", 1, withItem(func(m, child *menuItem, _ *script.Call) error {
		if child.parent != m {
			return errors.New("the menu item is not a child of this one")
		}
		child.detach()
		return nil
	}))
	class.Property("index", func(m *menuItem) script.Value {
		if m.parent == nil {
			return script.Int(-1)
		}
		return script.Int(slices.Index(m.parent.shown, m))
	}, func(m *menuItem, c *script.Call) error {
		if p := m.parent; p != nil {
			rest := without(p.shown, m)
			p.shown = slices.Insert(rest, max(min(c.Int(0), len(rest)), 0), m)
			m.changed()
		}
		return nil
	})
	class.Property("children", func(m *menuItem) script.Value { return m.display.env.VM.NewArray(m.childValues()...).Value() }, nil)
	class.Property("root", func(m *menuItem) script.Value { return m.root().object.Value() }, nil)
	class.Property("parent", func(m *menuItem) script.Value {
		if m.parent == nil {
			return script.Null()
		}
		return m.parent.object.Value()
	}, nil)
	class.Property("window", func(m *menuItem) script.Value {
		if m.window == nil {
			return script.Null()
		}
		return m.window.object.Value()
	}, nil)
}

func without(items []*menuItem, item *menuItem) []*menuItem {
	return slices.DeleteFunc(items, func(other *menuItem) bool { return other == item })
}

func (m *menuItem) changed() { m.display.changed = true }

func (m *menuItem) root() *menuItem {
	for m.parent != nil {
		m = m.parent
	}
	return m
}

func (m *menuItem) childValues() []script.Value {
	values := make([]script.Value, len(m.children))
	for i, child := range m.children {
		values[i] = child.object.Value()
	}
	return values
}

func (m *menuItem) insert(child *menuItem, index int) error {
	switch {
	case child.parent != nil || child.window != nil || child == m.root():
		return errors.New("the menu item is already in a menu")
	case index < 0 || index > len(m.shown):
		return script.ErrOutOfRange
	case m.depth()+child.height() > maxMenuDepth:
		return errors.New("menus are nested too deeply")
	}
	child.parent = m
	child.object.Retain()
	m.children, m.shown = append(m.children, child), slices.Insert(m.shown, index, child)
	m.changed()
	return nil
}

func (m *menuItem) depth() int {
	if m == nil {
		return 0
	}
	return m.parent.depth() + 1
}

func (m *menuItem) height() int {
	below := 0
	for _, child := range m.children {
		below = max(below, child.height())
	}
	return below + 1
}

func (m *menuItem) detach() {
	p := m.parent
	m.parent = nil
	p.children, p.shown = without(p.children, m), without(p.shown, m)
	m.object.Release()
	m.changed()
}

func (m *menuItem) teardown() {
	m.display.env.Loop.Cancel(&m.source)
	if m.parent != nil {
		m.detach()
	}
	children := m.childValues()
	for _, child := range m.children {
		child.parent = nil
	}
	m.children, m.shown = nil, nil
	invalidateAll(m.display.env, children)
	m.action.Clear()
	m.changed()
}

func (m *menuItem) uncheckRivals() {
	m.changed()
	if !m.checked || !m.radio || m.parent == nil {
		return
	}
	for _, rival := range m.parent.children {
		if rival != m && rival.radio && rival.group == m.group {
			rival.checked = false
		}
	}
}

func (m *menuItem) describeChildren() []host.MenuItem {
	var items []host.MenuItem
	for _, child := range m.shown {
		if child.visible {
			items = append(items, host.MenuItem{
				ID: child.id, Caption: child.caption, Enabled: child.enabled, Checked: child.checked, Radio: child.radio,
				Shortcut: child.shortcut, Children: child.describeChildren(),
			})
		}
	}
	return items
}

// find searches the items below m that can be chosen. As in the original, a hidden item keeps its shortcut.
func (m *menuItem) find(matches func(*menuItem) bool) *menuItem {
	for _, child := range m.shown {
		if !child.enabled {
			continue
		}
		if matches(child) {
			return child
		}
		if found := child.find(matches); found != nil {
			return found
		}
	}
	return nil
}

func (m *menuItem) findID(id host.ID) *menuItem {
	return m.find(func(item *menuItem) bool { return item.id == id })
}

func (m *menuItem) click() error { return onMenuClick.Fire(m.object) }

func (d *Display) clickMenu(id host.ID) error {
	for _, w := range d.windows {
		if w.menu == nil {
			continue
		}
		if item := w.menu.findID(id); item != nil {
			return d.toUsable(w.view.ID, func(*window) error { return item.click() })
		}
	}
	return nil
}

func (m *menuItem) popUp(c *script.Call) (script.Value, error) {
	const noNotify, returnCommand = 0x80, 0x100
	env, flags, w := m.display.env, c.Int(0), m.root().window
	if w == nil {
		w = m.display.active
	}
	if w == nil {
		return script.Int(0), nil
	}
	chosen, err := w.PopUp(m.describeChildren(), image.Pt(c.Int(1), c.Int(2)))
	item := m.findID(chosen)
	switch {
	case err != nil || item == nil:
		return script.Bool(flags&returnCommand == 0), err
	case flags&returnCommand != 0:
		return script.Int(item.id), nil
	case flags&noNotify == 0:
		env.Post(&item.source, loop.Input, onMenuClick, item.object)
	}
	return script.Int(1), nil
}
