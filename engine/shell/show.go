package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/krkr/krkr/script"
)

// How much of a structure is shown.
const (
	shownDepth  = 4
	shownValues = 500
)

// show spells a value for a person: strings in quotes, containers with their contents, and objects by class.
func show(value script.Value) string {
	budget := shownValues
	return showNested(value, shownDepth, &budget)
}

func showNested(value script.Value, depth int, budget *int) string {
	object := value.Object()
	switch {
	case value.IsVoid():
		return "void"
	case value.IsNull():
		return "null"
	case value.Kind() == script.KindString:
		return strconv.Quote(value.String())
	case object == nil:
		return value.String()
	case !object.Valid():
		return "(invalidated)"
	}
	var parts []string
	add := func(label string, item script.Value) bool {
		if *budget--; depth == 0 || *budget < 0 {
			parts = append(parts, "…")
			return false
		}
		parts = append(parts, label+showNested(item, depth-1, budget))
		return true
	}
	if array := value.Array(); array != nil {
		for _, item := range array.Items() {
			if !add("", item) {
				break
			}
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	if !object.IsDictionary() {
		return "(" + append(object.ClassNames(), "object")[0] + ")"
	}
	for name, item := range object.Members() {
		if !add(strconv.Quote(name.String())+" => ", item) {
			break
		}
	}
	slices.Sort(parts)
	return "%[" + strings.Join(parts, ", ") + "]"
}
