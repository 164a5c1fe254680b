package engine

import (
	"github.com/krkr/krkr/engine/plugin"
	"github.com/krkr/krkr/engine/plugin/addfont"
	"github.com/krkr/krkr/engine/plugin/csvparser"
	"github.com/krkr/krkr/engine/plugin/dirlist"
	"github.com/krkr/krkr/engine/plugin/extrans"
	"github.com/krkr/krkr/engine/plugin/fftgraph"
	"github.com/krkr/krkr/engine/plugin/fstat"
	"github.com/krkr/krkr/engine/plugin/getsample"
	"github.com/krkr/krkr/engine/plugin/json"
	"github.com/krkr/krkr/engine/plugin/kagparser"
	"github.com/krkr/krkr/engine/plugin/layerexbtoa"
	"github.com/krkr/krkr/engine/plugin/layerexdraw"
	"github.com/krkr/krkr/engine/plugin/layereximage"
	"github.com/krkr/krkr/engine/plugin/layerexraster"
	"github.com/krkr/krkr/engine/plugin/layerexsave"
	"github.com/krkr/krkr/engine/plugin/perspective"
	"github.com/krkr/krkr/engine/plugin/savestruct"
	"github.com/krkr/krkr/engine/plugin/scriptsex"
	"github.com/krkr/krkr/engine/plugin/shrinkcopy"
	"github.com/krkr/krkr/engine/plugin/varfile"
	"github.com/krkr/krkr/engine/plugin/win32dialog"
	"github.com/krkr/krkr/engine/plugin/windowex"
)

func builtInPlugins() []plugin.Plugin {
	return []plugin.Plugin{
		{Name: "addFont", Install: addfont.Install},
		{Name: "csvParser", Install: csvparser.Install},
		{Name: "dirlist", Install: dirlist.Install},
		{Name: "extrans", Install: extrans.Install},
		{Name: "fftgraph", Install: fftgraph.Install},
		{Name: "fstat", Install: fstat.Install},
		{Name: "getSample", Install: getsample.Install},
		{Name: "json", Install: json.Install},
		{Name: "KAGParser"},
		{Name: "KAGParserEx", Install: kagparser.InstallExtended},
		{Name: "krmovie"},
		{Name: "layerExBTOA", Install: layerexbtoa.Install},
		{Name: "layerExDraw", Install: layerexdraw.Install},
		{Name: "layerExImage", Install: layereximage.Install},
		{Name: "layerExRaster", Install: layerexraster.Install},
		{Name: "layerExSave", Install: layerexsave.Install},
		{Name: "menu"},
		{Name: "perspective", Install: perspective.Install},
		{Name: "saveStruct", Install: savestruct.Install},
		{Name: "scriptsEx", Install: scriptsex.Install},
		{Name: "shrinkCopy", Install: shrinkcopy.Install},
		{Name: "varfile", Install: varfile.Install},
		{Name: "win32dialog", Install: win32dialog.Install},
		{Name: "windowEx", Install: windowex.Install},
		{Name: "wump3"},
		{Name: "wumsadp"},
		{Name: "wutcwf"},
		{Name: "wuvorbis"},
	}
}

// HasPlugin reports whether the plugin that a script links by a file's name is built in.
func HasPlugin(file string) bool { return plugin.Has(builtInPlugins(), file) }
