package export_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/krkr/krkr/engine/enginetest"
)

const blue, red = 0x0000ff, 0xff0000

// markingGame has a red square wherever it has ever been clicked. A page shows it at twice its size.
const markingGame = `
	class Main extends Window {
		var paper, marks = [], save = System.dataPath + "marks.txt";
		function Main {
			super.Window();
			setInnerSize(400, 300);
			add(paper = new Layer(this, null));
			paper.setImageSize(400, 300);
			paper.setSizeToImageSize();
			paper.fillRect(0, 0, 400, 300, +[].load("Art/Paper.txt")[0]);
			if (Storages.isExistentStorage(save)) marks = Scripts.evalStorage(save);
			for (var i = 0; i < marks.count; i++) mark(marks[i]*);
			Debug.message("loaded " + marks.count);
			visible = true;
		}
		function mark(x, y) { paper.fillRect(x - 10, y - 10, 20, 20, 0xffff0000); }
		function onClick(x, y) {
			marks.add([x, y]);
			marks.saveStruct(save);
			mark(x, y);
		}
		function onKeyPress(key) { if (key == "q") close(); }
	}
	var window = new Main();`

func markingProject(t *testing.T) string {
	return enginetest.Project(t, map[string]string{"startup.tjs": markingGame, "art/paper.txt": "0xff0000ff"})
}

func TestWebExportKeepsSavesOverAReload(t *testing.T) {
	b := openTab(t, http.FileServer(http.Dir(exportForWeb(t, markingProject(t)))))
	b.awaitLog("loaded 0")
	b.awaitColor(200, 100, blue)
	b.do(chromedp.MouseClickXY(200, 100))
	b.awaitColor(200, 100, red)
	b.do(chromedp.TapXY(600, 400))
	b.awaitColor(600, 400, red)

	b.do(chromedp.Reload())
	b.awaitLog("loaded 2")
	b.awaitColor(180, 80, red)
	b.awaitColor(179, 80, blue)
	b.do(chromedp.KeyEvent("q"))
	b.awaitText("The game has ended.")
}

func TestWebExportShowsProgressAndABrokenDownload(t *testing.T) {
	folder, cut := exportForWeb(t, markingProject(t)), make(chan struct{})
	engine, err := os.ReadFile(filepath.Join(folder, "krkr.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	b := openTab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, ".wasm") {
			http.FileServer(http.Dir(folder)).ServeHTTP(w, r)
			return
		}
		_, _ = w.Write(engine[:2_020_000])
		select {
		case <-cut:
		case <-r.Context().Done():
		}
	}))
	b.awaitText("Loading: 2.0 of ")
	close(cut)
	b.awaitText("did not arrive whole")
}
