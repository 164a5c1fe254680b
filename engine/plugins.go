package engine

import (
	"github.com/krkr/krkr/engine/plugin"
	"github.com/krkr/krkr/engine/plugin/extrans"
	"github.com/krkr/krkr/engine/plugin/kagparser"
	"github.com/krkr/krkr/engine/plugin/windowex"
)

func builtInPlugins() []plugin.Plugin {
	return []plugin.Plugin{
		{Name: "extrans", Install: extrans.Install},
		{Name: "KAGParser"},
		{Name: "KAGParserEx", Install: kagparser.InstallExtended},
		{Name: "krmovie"},
		{Name: "menu"},
		{Name: "windowEx", Install: windowex.Install},
		{Name: "wump3"},
		{Name: "wuvorbis"},
	}
}
