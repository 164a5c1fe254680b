package plugin_test

import (
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

func TestBuiltInPluginsAreFiles(t *testing.T) {
	enginetest.Expect(t, `var window = new Window(), exists = Storages.isExistentStorage, folder = System.exePath + "plugin/";`, `
eval exists(folder + "CSVParser.dll") + " " + exists(folder + "other.dll") + " " + exists(System.exePath + "json.dll")
eval Plugins.link(Storages.getPlacedPath(folder + "json.dll")), typeof Scripts.evalJSON`,
		"1 0 0", "Object")
}

func TestUnknownPluginThrowsOnlyToItsCallersTry(t *testing.T) {
	project := enginetest.Project(t, map[string]string{"startup.tjs": `
function load() { Plugins.link("loose.dll"); Plugins.link("loose.dll"); }
try { Plugins.link("tried.dll"); } catch (e) { Debug.message("caught: " + e.message); }
try { load(); } catch (e) { Debug.message("caught further out"); }
new Loose();`})
	result := enginetest.Try(t, project, "")
	const log = "caught: the plugin tried.dll is not built in\nThe plugin loose.dll is not built in; the game goes on without it.\n"
	if result.Log != log {
		t.Errorf("logged:\n%s", result.Log)
	}
	if result.Err == nil || !strings.HasSuffix(result.Err.Error(), "(these plugins were not found: tried.dll, loose.dll)") {
		t.Errorf("ended with %v", result.Err)
	}
}

func TestUnknownTransitionIsACrossfadeLoggedOnce(t *testing.T) {
	project := enginetest.Project(t, map[string]string{"startup.tjs": `
var window = new Window(), base = new Layer(window, null), done = 0;
for (var i = 0; i < 2; i++) {
	var front = global["front" + i] = new Layer(window, base), back = global["back" + i] = new Layer(window, base);
	front.visible = true;
	front.onTransitionCompleted = function { global.done++; };
	front.beginTransition("sparkle", true, back, %[time: 100]);
}
window.visible = true;`})
	result := enginetest.Try(t, project, "eval done\nwait 300\neval done")
	if result.Err != nil || result.Out != "0\n2\n" || strings.Count(result.Log, `"sparkle" is unknown`) != 1 {
		t.Errorf("%+v", result)
	}
}
