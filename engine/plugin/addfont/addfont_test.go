package addfont_test

import (
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/krkr/krkr/engine/enginetest"
)

func TestAddedFaceIsUsedByName(t *testing.T) {
	project := enginetest.Project(t, map[string]string{"extra/mono.dat": string(gomono.TTF), "startup.tjs": `
Plugins.link("addFont.dll");
var window = new Window(), layer = new Layer(window, null);
layer.font.height = 100;
layer.font.face = "Go Mono";
function width() { return layer.font.getTextWidth("i"); }`})
	got := enginetest.Play(t, project, "eval width() == 60\neval System.addFont('extra/mono.dat', true)\neval width()")
	if got != "0\n1\n60\n" {
		t.Errorf("printed:\n%s", got)
	}
}
