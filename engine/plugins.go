package engine

import (
	"github.com/krkr/krkr/engine/plugin"
	"github.com/krkr/krkr/engine/plugin/kagparser"
)

func builtInPlugins() []plugin.Plugin {
	return []plugin.Plugin{
		{Name: "KAGParser"},
		{Name: "KAGParserEx", Install: kagparser.InstallExtended},
		{Name: "krmovie"},
		{Name: "menu"},
		{Name: "wump3"},
		{Name: "wuvorbis"},
	}
}
