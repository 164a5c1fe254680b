package engine

import (
	"github.com/krkr/krkr/engine/plugin"
	"github.com/krkr/krkr/engine/plugin/extrans"
	"github.com/krkr/krkr/engine/plugin/fftgraph"
	"github.com/krkr/krkr/engine/plugin/getsample"
	"github.com/krkr/krkr/engine/plugin/kagparser"
	"github.com/krkr/krkr/engine/plugin/windowex"
)

func builtInPlugins() []plugin.Plugin {
	return []plugin.Plugin{
		{Name: "extrans", Install: extrans.Install},
		{Name: "fftgraph", Install: fftgraph.Install},
		{Name: "getSample", Install: getsample.Install},
		{Name: "KAGParser"},
		{Name: "KAGParserEx", Install: kagparser.InstallExtended},
		{Name: "krmovie"},
		{Name: "menu"},
		{Name: "windowEx", Install: windowex.Install},
		{Name: "wump3"},
		{Name: "wumsadp"},
		{Name: "wutcwf"},
		{Name: "wuvorbis"},
	}
}

// HasPlugin reports whether the plugin that a script links by a file's name is built in.
func HasPlugin(file string) bool { return plugin.Has(builtInPlugins(), file) }
