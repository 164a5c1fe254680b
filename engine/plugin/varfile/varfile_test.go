package varfile_test

import (
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

func TestPicturesFollowTheirVariable(t *testing.T) {
	enginetest.Expect(t, `Plugins.link("varfile.dll");
var window = new Window(), layer = new Layer(window, null), files = %[];
function paint(name, color) { layer.fillRect(0, 0, 1, 1, color); layer.saveLayerImage("var://./files/" + name, "bmp32"); }
function look() { System.touchImages(["a", "b"]); layer.loadImages("a"); return layer.getMainPixel(0, 0); }
Storages.addAutoPath("var://./files/");
paint("a.bmp", 1); paint("b.bmp", 2);`,
		"eval look()\neval files['a.bmp'] = files['b.bmp'], look()", "1", "2")
}
