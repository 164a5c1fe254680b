package windowex_test

import (
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const startup = `
	Plugins.link("windowEx.dll");
	var heard = [];
	class Main extends Window {
		var refuses = false;
		function Main() { super.Window(); setPos(30, 40); setInnerSize(320, 240); add(new Layer(this, null)); visible = true; registerExEvent(); }
		function onMaximizeQuery() { heard.add("query"); return refuses; }
		function onMaximize() { heard.add("maximize"); }
		function onHide() { heard.add("hide"); }
		function onShow() { heard.add("show"); }
		function onMouseDown() { heard.add("down"); }
		function onWindowsMessageHook(message, w, l) { heard.add("%s %x".sprintf(global.Window.getNotificationName(message), l)); return true; }
	}
	var main = new Main();
	function describe(r) { return [r.x, r.y, r.w, r.h].join(","); }`

func TestStatesAndTheirEvents(t *testing.T) {
	enginetest.Expect(t, startup, `
eval (main.refuses = true, main.maximize(), main.maximized)
eval (main.refuses = false, main.maximized = true, main.maximized)
eval (main.minimize(), main.minimized)
eval (main.showRestore(), main.minimized || main.maximized)
eval heard.join(",")
`, "0", "1", "1", "0", "query,query,maximize,hide,show")
}

func TestPlace(t *testing.T) {
	enginetest.Expect(t, startup, `
eval describe(main.getClientRect())
eval (main.maximize(), describe(main.getNormalRect()))
eval main.ncHitTest(35, 45) == Window.nchtClient
eval System.getMonitorInfo(true, main).monitor.w == System.screenWidth
eval System.getDisplayMonitors(-50, -50, 10, 10).count
`, "30,40,320,240", "30,40,320,240", "1", "1", "0")
}

func TestMessageHookTakesAClickBesideThePicture(t *testing.T) {
	enginetest.Expect(t, startup, `
eval main.setMessageHook(true, "LBUTTONDOWN")
click 100 2
wait 1000
click 1 2
eval main.setMessageHook(false)
wait 1000
click 100 2
eval heard.join(",")
`, "1", "0", "LBUTTONDOWN 20064,down,down")
}

func TestEnvironmentIsHidden(t *testing.T) {
	t.Setenv("SECRET", "word")
	enginetest.Expect(t, startup, "eval typeof System.readEnvValue('SECRET')\neval System.expandEnvString('%SECRET%')\n", "void", "%SECRET%")
}

func TestConsoleHasNoPlace(t *testing.T) {
	enginetest.Expect(t, startup, "eval typeof Debug.console.getPlacement()\n", "void")
}
