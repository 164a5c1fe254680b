package export_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/krkr/krkr/engine/enginetest"
)

const blue, red, dialogSurface = 0x0000ff, 0xff0000, 0x23262d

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
		function onKeyDown(key) {
			if (key == VK_PAD1) Debug.message("name " + System.inputString("Name", "Who?", ""));
			if (key == VK_PADLEFT) Debug.message("left");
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

	b.reload()
	b.awaitLog("loaded 2")
	b.awaitColor(180, 80, red)
	b.awaitColor(179, 80, blue)
	b.do(chromedp.KeyEvent("q"))
	b.awaitText("The game has ended.")
}

func TestWebExportTakesAGamePadAndAnInputMethod(t *testing.T) {
	b := openTab(t, http.FileServer(http.Dir(exportForWeb(t, markingProject(t)))))
	b.awaitColor(200, 100, blue)
	b.do(chromedp.MouseClickXY(10, 10)) // only a page with the focus reads pads
	b.run(`var pad = { id: "pad", index: 0, mapping: "standard", axes: [-1, 0, 0, 0], buttons: Array.from(Array(17), () => ({ value: 0, pressed: false })) };
		navigator.getGamepads = () => [pad]`)
	b.awaitLog("left")
	b.run(`pad.axes[0] = 0; pad.buttons[0] = { value: 1, pressed: true }`)
	b.awaitColor(210, 300, dialogSurface)
	b.run(`navigator.getGamepads = () => []`)
	b.awaitFrames()

	_, err := chromedp.Call(b.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "あんず", SelectionStart: 3, SelectionEnd: 3})
	b.check(err)
	_, err = chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: "杏子"})
	b.check(err)
	b.awaitFrames()
	b.do(chromedp.KeyEvent("\r"))
	b.awaitLog("name 杏子")
}

func TestWebExportOfAStoryLoadsItsQuickSave(t *testing.T) {
	const story = `[nowait][eval exp="f.page = 0"]
*turn
[cm][eval exp="Debug.message('page ' + ++f.page)"]Page [emb exp="f.page"].[p]
[jump target=*turn]`
	b := openTab(t, http.FileServer(http.Dir(exportForWeb(t, enginetest.Project(t, map[string]string{"first.ks": story})))))
	b.awaitLog("page 1")
	b.do(chromedp.MouseClickXY(400, 200))
	b.awaitLog("page 2")
	b.do(chromedp.KeyEvent(kb.F5))
	b.await("a slot in the database", func() bool {
		stored, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](
			`openSaves().then(({ saves }) => saves.some(({ name }) => name.startsWith("slot")))`, chromedp.EvalAwaitPromise))
		return stored
	})

	b.reload()
	b.awaitLog("page 1")
	b.do(chromedp.KeyEvent(kb.F9))
	b.awaitFrames()
	b.do(chromedp.MouseClickXY(400, 200))
	b.awaitLog("page 3")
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
