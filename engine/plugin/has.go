package plugin

import (
	"slices"
	"strings"
)

// Has reports whether one of the plugins is what a script would link by a file's name.
func Has(plugins []Plugin, file string) bool {
	return slices.ContainsFunc(plugins, func(p Plugin) bool { return strings.EqualFold(p.Name, key(file)) })
}
