package windowex

import (
	"errors"
	"image"
	"strings"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native/window"
	"github.com/krkr/krkr/script"
)

const maxPopUpItems = 4096

var errHugeMenu = errors.New("the menu has too many items")

func (p plugin) defineMenus() {
	items := p.env.Class("MenuItem")
	for name, value := range map[string]int{"System": 1, "Restore": 2, "Minimize": 3} {
		items.Put("bi"+name, script.Int(value))
	}
	const firstClose = 5
	for i, name := range strings.Fields("Close CloseDisabled MinimizeDisabled PopupClose PopupRestore PopupMaximize PopupMinimize") {
		items.Put("bi"+name, script.Int(firstClose+i))
	}
	// Menus here have no pictures, and run from the left.
	for _, name := range []string{"rightJustify", "bmpItem", "bmpChecked", "bmpUnchecked"} {
		p.remembered(items, name, script.Int(0), nil)
	}
	items.Put("popupEx", p.env.VM.NewFunction(0, p.popUpEx))

	p.remembered(p.windows, "exSystemMenu", script.Void(), nil)
	// The menu is read afresh each time that it opens.
	p.action("resetExSystemMenu", func(window.Frame, *script.Call) error { return nil })
}

func (p plugin) popUpEx(c *script.Call) (chosen script.Value, err error) {
	frame, ok := window.FrameOf(c.Arg(3))
	if !ok {
		if frame, ok = p.mainFrame(); !ok {
			return script.Void(), errNeedWindow
		}
	}
	list := c.Arg(5)
	if list.IsVoid() {
		if list, err = c.This.Get("children"); err != nil {
			return script.Void(), err
		}
	}
	at := pointer(frame)
	at = image.Pt(c.IntOr(1, at.X), c.IntOr(2, at.Y))
	return popUp(frame, list, at.Sub(frame.View().Bounds.Min))
}

// showSystemMenu opens the items that the script added to the window's own menu, as Alt+Space does on Windows.
func (p plugin) showSystemMenu(frame window.Frame, object *script.Object) (shown bool, err error) {
	list, _ := object.Raw(hidden("exSystemMenu"))
	if list.Array() == nil {
		return false, nil
	}
	chosen, err := popUp(frame, list, image.Point{})
	if err == nil && !chosen.IsVoid() {
		_, err = tell(object, "onExSystemMenuSelected", chosen)
	}
	return true, err
}

// popUp shows an array of MenuItems or of dictionaries like them, and returns the chosen one or void.
func popUp(frame window.Frame, list script.Value, at image.Point) (script.Value, error) {
	var reader menuReader
	defer func() {
		for _, source := range reader.sources {
			source.Release()
		}
	}()
	items := reader.read(list)
	if reader.err != nil {
		return script.Void(), reader.err
	}
	id, err := frame.PopUp(items, at)
	if id < 1 || int(id) > len(reader.sources) {
		return script.Void(), err
	}
	return reader.sources[id-1], err
}

// menuReader keeps the first error. An item's ID is its place among the sources, from 1.
type menuReader struct {
	sources []script.Value // retained
	err     error
}

func (r *menuReader) read(list script.Value) (items []host.MenuItem) {
	array := list.Array()
	for i := 0; array != nil && i < array.Len() && r.err == nil; i++ {
		source := array.Items()[i]
		if source.Object() == nil {
			continue
		}
		if r.sources = append(r.sources, source.Retain()); len(r.sources) > maxPopUpItems {
			r.err = errHugeMenu
		}
		member := func(name string, fallback script.Value) script.Value {
			value, _, err := source.Object().Lookup(script.NewName(name))
			if r.err == nil {
				r.err = err
			}
			if value.IsVoid() {
				return fallback
			}
			return value
		}
		yes, no := script.Bool(true), script.Bool(false)
		item := host.MenuItem{
			ID: host.ID(len(r.sources)), Caption: member("caption", script.String("-")).String(),
			Enabled: member("enabled", yes).Truth(), Checked: member("checked", no).Truth(), Radio: member("group", no).Truth(),
		}
		if member("visible", yes).Truth() {
			item.Children = r.read(member("children", no))
			items = append(items, item)
		}
	}
	return items
}
