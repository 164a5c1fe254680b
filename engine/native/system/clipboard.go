package system

import (
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// stateless constructs a class whose members are all static.
func stateless(*script.Call) (struct{}, error) { return struct{}{}, nil }

func installClipboard(env *native.Env) {
	const textFormat = 1
	clipboard := script.NewClass(env.VM, "Clipboard", stateless).Object()
	clipboard.Function("hasFormat", 1, func(c *script.Call) (script.Value, error) {
		_, hasText := env.Host.Clipboard()
		return script.Bool(hasText && c.Int(0) == textFormat), nil
	})
	clipboard.Property("asText", func(*script.Call) (script.Value, error) {
		if text, ok := env.Host.Clipboard(); ok {
			return script.String(text), nil
		}
		return script.Void(), nil
	}, func(c *script.Call) error {
		env.Host.SetClipboard(c.String(0))
		return nil
	})
}
