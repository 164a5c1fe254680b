package main

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const (
	blue, red, green, black = 0x0000ff, 0xff0000, 0x00ff00, 0x000000
	dialogSurface           = 0x23262d
)

// paintGame is a blue window, 400 by 300, that logs its input and has a red square wherever it was clicked.
const paintGame = `
	class Main extends Window {
		var paper;
		function Main {
			super.Window();
			setInnerSize(400, 300);
			add(paper = new Layer(this, null));
			paper.setImageSize(400, 300);
			paper.setSizeToImageSize();
			paper.fillRect(0, 0, 400, 300, 0xff0000ff);
			visible = true;
		}
		function onClick(x, y) { paper.fillRect(x - 10, y - 10, 20, 20, 0xffff0000); Debug.message("click " + x + " " + y); }
		function onMouseWheel(shift, delta) { Debug.message("wheel " + delta); }
		function onKeyDown(key, shift) {
			Debug.message("key " + key + " " + shift);
			if (key == VK_F2) Debug.message("name " + System.inputString("Name", "Who?", "nobody"));
			if (key == VK_F3) for (;;);
		}
		function onCloseQuery { Debug.message("closing"); super.onCloseQuery(true); }
	}
	var window = new Main();
	Debug.message("encoding " + System.getArgument("-readencoding"));`

func paintProject(t *testing.T, more string) string {
	return enginetest.Project(t, map[string]string{"startup.tjs": paintGame + more})
}

func TestWindowShowsTheGameAndTakesInput(t *testing.T) {
	needsDisplay(t)
	s := openWindow(t, "krkr", paintProject(t, ""))
	s.awaitSize(image.Pt(400, 300))
	s.awaitColor(399, 299, blue)

	s.click(100, 50)
	s.awaitLog("click 100 50")
	s.awaitColor(90, 40, red)
	s.awaitColor(89, 40, blue)
	s.do("click 5 key shift+a")
	s.awaitLog("wheel -120")
	s.awaitLog("key 65 1")

	// Twice the size, between bars 100 pixels wide.
	s.do("windowsize WINDOW 1000 600")
	s.awaitColor(280, 80, red)
	s.awaitColor(279, 80, blue)
	s.awaitColor(99, 300, black)
	s.awaitColor(900, 300, black)
	s.click(700, 400)
	s.awaitLog("click 300 200")

	s.do("key F2")
	s.awaitColor(310, 300, dialogSurface)
	s.do("type", "Ann\r")
	s.awaitLog("name Ann")

	s.pressClose()
	s.awaitEnd()
	s.awaitLog("closing")
}

func TestWindowClosesOnAStuckScript(t *testing.T) {
	needsDisplay(t)
	s := openWindow(t, "krkr", paintProject(t, ""))
	s.do("key F3")
	s.awaitLog("key 114 0")
	s.pressClose()
	s.awaitEnd()

	s = openWindow(t, "krkr", enginetest.Project(t, map[string]string{"startup.tjs": "for (;;);"}))
	s.pressClose()
	s.awaitEnd()
}

func TestWindowLetsGoOfAltWhenAskedToClose(t *testing.T) {
	needsDisplay(t)
	s := openWindow(t, "krkr", paintProject(t, `
		window.onCloseQuery = function {};
		window.onKeyUp = function(key) { Debug.message("up " + key); };`))
	s.do("keydown alt")
	defer s.do("keyup alt")
	s.awaitLog("key 18 2")
	s.pressClose()
	s.awaitLog("up 18")
}

func TestWindowStartsADroppedFolder(t *testing.T) {
	needsDisplay(t)
	other := enginetest.Project(t, map[string]string{"新しい game/data/startup.tjs": paintGame + "window.paper.fillRect(0, 0, 400, 300, 0xff00ff00);"})
	s := openWindow(t, "krkr", paintProject(t, ""))
	s.awaitColor(5, 5, blue)
	s.drop(filepath.Join(other, "新しい game"))
	s.awaitColor(15, 150, dialogSurface)
	s.do("key y")
	s.awaitLog("closing")
	s.awaitColor(5, 5, green)
}

func TestWindowPicksARecentGameWithItsOptions(t *testing.T) {
	needsDisplay(t)
	s := openWindow(t, "krkr", paintProject(t, ""), "-readencoding=gbk")
	s.awaitColor(5, 5, blue)
	s.do("sleep 1 windowsize WINDOW 600 450")
	s.awaitColor(599, 449, blue)
	s.pressClose()
	s.awaitEnd()

	s = openWindow(t, "krkr", "--pick")
	s.awaitColor(70, 280, dialogSurface)
	s.do("key Down sleep 0.2 key Return")
	s.awaitLog("encoding gbk")
	s.awaitSize(image.Pt(600, 450))
}
