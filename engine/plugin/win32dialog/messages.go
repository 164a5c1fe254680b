package win32dialog

import (
	"slices"
	"strings"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/script"
)

const maxListItems = 1 << 16

// message is what SendMessage takes. The last parameter is a number or a text.
type message struct {
	number, w int
	l         script.Value
}

func (m message) long() int {
	number, _ := m.l.ToInt() // an object stands for a pointer, which means nothing here
	return int(int32(number))
}

// send answers 0 to a message that the control does not know, as Windows does.
func (c *control) send(k constants, m message) int {
	switch c.Kind {
	case host.CheckBox, host.RadioButton:
		if m.number == k["BM_SETCHECK"] {
			c.Checked = m.w != 0
		} else if c.Checked && k.which(m.number, "BM_", "GETCHECK GETSTATE") != "" {
			return 1
		}
	case host.TextField:
		if m.number == k["EM_SETREADONLY"] {
			c.ReadOnly = m.w != 0
			return 1
		}
	case host.ListBox:
		return c.sendToList(k, "LB_", m)
	case host.DropList:
		const insertItem = 0x40b // CBEM_INSERTITEMW
		if m.number == insertItem {
			m.number = k["CB_ADDSTRING"]
		}
		return c.sendToList(k, "CB_", m)
	case host.Slider, host.ProgressBar:
		return c.sendToBar(k, m)
	}
	return 0
}

func (c *control) sendToList(k constants, prefix string, m message) int {
	const names = "ADDSTRING INSERTSTRING DELETESTRING RESETCONTENT GETCOUNT GETCURSEL SETCURSEL GETSEL SETSEL FINDSTRINGEXACT"
	switch k.which(m.number, prefix, names) {
	case "ADDSTRING":
		return c.insert(len(c.Items), m.l.String())
	case "INSERTSTRING":
		if m.w == -1 {
			m.w = len(c.Items)
		}
		return c.insert(m.w, m.l.String())
	case "DELETESTRING":
		if !c.holds(m.w) {
			return -1
		}
		c.Items = slices.Delete(c.Items, m.w, m.w+1)
		c.followSelection()
		return len(c.Items)
	case "RESETCONTENT":
		c.Items = nil
		c.choose(-1)
	case "GETCOUNT":
		return len(c.Items)
	case "SETCURSEL":
		c.choose(m.w)
		return c.Value
	case "GETCURSEL":
		return c.Value
	case "GETSEL":
		if !c.holds(m.w) {
			return -1
		} else if c.Items[m.w].Selected {
			return 1
		}
	case "SETSEL":
		for i := range c.Items {
			if m.long() == i || m.long() == -1 {
				c.Items[i].Selected = m.w != 0
			}
		}
	case "FINDSTRINGEXACT":
		return slices.IndexFunc(c.Items, func(item host.ListItem) bool { return strings.EqualFold(item.Text, m.l.String()) })
	}
	return 0
}

func (c *control) insert(index int, text string) int {
	if index < 0 || index > len(c.Items) || len(c.Items) >= maxListItems {
		return -1
	}
	if c.Items = slices.Insert(c.Items, index, host.ListItem{Text: text}); index <= c.Value {
		c.Value++
	}
	return index
}

func (c *control) followSelection() {
	c.Value = slices.IndexFunc(c.Items, func(item host.ListItem) bool { return item.Selected })
}

func (c *control) sendToBar(k constants, m message) int {
	prefix, position := "TBM_", m.long()
	if c.Kind == host.ProgressBar {
		prefix, position = "PBM_", m.w
	} else if c.class == "scrollbar" {
		prefix, position = "SBM_", m.w
	}
	switch k.which(m.number, prefix, "GETPOS SETPOS GETRANGEMIN GETRANGEMAX SETRANGE SETRANGEMIN SETRANGEMAX") {
	case "GETPOS":
		return c.Value
	case "GETRANGEMIN":
		return c.Min
	case "GETRANGEMAX":
		return c.Max
	case "SETPOS":
		c.Value = position
	case "SETRANGEMIN":
		c.Min = m.long()
	case "SETRANGEMAX":
		c.Max = m.long()
	case "SETRANGE":
		if c.Min, c.Max = int(int16(m.long())), m.long()>>16; prefix == "SBM_" {
			c.Min, c.Max = m.w, m.long()
		}
	}
	c.setValue(c.Value)
	return 0
}
