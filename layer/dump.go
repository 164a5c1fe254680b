package layer

import (
	"fmt"
	"strings"
)

// Dump describes the layer and its descendants, one to a line, indented by depth.
func (l *Layer) Dump() string {
	var out strings.Builder
	for each := range l.subtree() {
		name := each.name
		if name == "" {
			name = "<noname>"
		}
		fmt.Fprintf(&out, "%s%s at %d,%d size %dx%d type %v opacity %d order %d",
			strings.Repeat("  ", each.depth()-l.depth()), name,
			each.pos.X, each.pos.Y, each.size.X, each.size.Y, each.kind, each.opacity, each.Absolute())
		note := func(applies bool, text string) {
			if applies {
				out.WriteString(", " + text)
			}
		}
		note(!each.visible, "hidden")
		note(!each.enabled, "disabled")
		note(each.image == nil, "no image")
		note(each.Focused(), "focused")
		note(each.tree.Modal() == each, "modal")
		note(each.transition != nil, "in transition")
		out.WriteByte('\n')
	}
	return out.String()
}

// Dump describes every layer of the tree.
func (t *Tree) Dump() string { return t.primary.Dump() }
