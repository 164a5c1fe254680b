// Package plugin installs Plugins, through which scripts link the built-in stand-ins for the original's DLLs.
package plugin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Plugin is what Plugins.link finds.
type Plugin struct {
	// Name is the DLL's file name without its extension. Letter case does not matter.
	Name string
	// Install adds the plugin's classes and members, the first time that it is linked.
	// It is nil for a DLL whose work the engine always does.
	Install func(*native.Env)
}

// Linker holds the plugins of one game.
type Linker struct {
	env       *native.Env
	available map[string]Plugin
	installed map[string]bool
	linked    []string // as the script named them
	missing   []string
}

// Install defines the class Plugins. Of two plugins with one name, the later is used.
func Install(env *native.Env, plugins []Plugin) *Linker {
	l := &Linker{env: env, available: map[string]Plugin{}, installed: map[string]bool{}}
	for _, p := range plugins {
		l.available[strings.ToLower(p.Name)] = p
		// Games look for the file before they link it.
		env.Storage.AddPlaceholder(env.Storage.Folders().Game + "plugin/" + p.Name + ".dll")
	}
	class := env.VM.NewNamespace("Plugins")
	native.Procedure(class, "link", 1, l.link)
	class.Function("unlink", 1, func(c *script.Call) (script.Value, error) {
		i := l.index(c.String(0))
		if i < 0 {
			return script.Void(), fmt.Errorf("the plugin %s is not linked", c.String(0))
		}
		l.linked = slices.Delete(l.linked, i, i+1)
		return script.Bool(true), nil
	})
	class.Function("getList", 0, func(*script.Call) (script.Value, error) {
		names := make([]script.Value, len(l.linked))
		for i, name := range l.linked {
			names[i] = script.String(name)
		}
		return env.VM.NewArray(names...).Value(), nil
	})
	return l
}

// Missing lists the plugins that scripts asked for in vain.
func (l *Linker) Missing() []string { return l.missing }

func key(file string) string {
	_, base := assets.SplitName(file)
	return strings.ToLower(assets.ChopExt(base))
}

func (l *Linker) index(file string) int {
	return slices.IndexFunc(l.linked, func(linked string) bool { return key(linked) == key(file) })
}

func (l *Linker) link(c *script.Call) error {
	file := c.String(0)
	if err := c.Err(); err != nil {
		return err
	}
	plugin, found := l.available[key(file)]
	if !found {
		return l.miss(file, c.InTry())
	}
	if l.index(file) < 0 {
		l.linked = append(l.linked, file)
	}
	if plugin.Install != nil && !l.installed[key(file)] {
		l.installed[key(file)] = true
		plugin.Install(l.env)
	}
	return nil
}

// miss throws only to a caller that has a fallback ready. Most games link more than they use.
func (l *Linker) miss(file string, inTry bool) error {
	if !slices.ContainsFunc(l.missing, func(name string) bool { return key(name) == key(file) }) {
		l.missing = append(l.missing, file)
	}
	if inTry {
		return fmt.Errorf("the plugin %s is not built in", file)
	}
	l.env.Log.Once("The plugin %s is not built in; the game goes on without it.", file)
	return nil
}
