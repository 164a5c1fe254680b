package native

import "strings"

// Arguments are the original engine's options by name, dash included.
type Arguments map[string]string

// Add sets options written as -name=value, or as -name for the value "yes". Later ones win.
func (a Arguments) Add(options ...string) {
	for _, option := range options {
		name, value, hasValue := strings.Cut(option, "=")
		if !hasValue {
			value = "yes"
		}
		a[name] = value
	}
}
