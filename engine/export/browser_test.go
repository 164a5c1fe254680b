package export_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/krkr/krkr/engine/export"
)

const (
	pageWidth, pageHeight = 800, 600
	// patience allows for compiling the engine, and for drawing with no graphics card.
	patience = time.Minute
)

// tab is a player with a web export open in headless Chromium.
type tab struct {
	t       *testing.T
	ctx     context.Context
	address string

	mu  sync.Mutex
	log []string
}

// exportForWeb returns the folder of a game's web export.
func exportForWeb(t *testing.T, game string) string {
	t.Helper()
	if os.Getenv("KRKR_BROWSER_TEST") == "" {
		t.Skip("set KRKR_BROWSER_TEST=1, with Chromium installed, to play web exports")
	}
	r := request(game, t.TempDir())
	r.Target, r.Source = export.Web, filepath.Join("..", "..")
	if _, err := export.Export(t.Context(), r); err != nil {
		t.Fatal(err)
	}
	return r.Output
}

// openTab serves a site on the loopback address, and starts a browser that can reach no other.
func openTab(t *testing.T, site http.Handler) *tab {
	t.Helper()
	server := httptest.NewServer(http.StripPrefix("/games/mine", site))
	t.Cleanup(server.Close)
	ctx, cancel := chromedp.NewContext(context.Background(), chromedp.WithAllocatorOptions(
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	))
	t.Cleanup(cancel)
	b := &tab{t: t, ctx: ctx, address: server.URL + "/games/mine/"}
	messages := chromedp.Console(ctx)
	go func() {
		for message := range messages {
			b.mu.Lock()
			b.log = append(b.log, message.Text)
			b.mu.Unlock()
		}
	}()
	b.do(chromedp.EmulateViewport(pageWidth, pageHeight), chromedp.Navigate(b.address))
	return b
}

func (b *tab) logged() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return "\n" + strings.Join(b.log, "\n") + "\n"
}

func (b *tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatalf("%v; the console has:%s", err, b.logged())
	}
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, actions...))
}

// run runs JavaScript in the page, and waits for it if it makes a promise.
func (b *tab) run(source string) {
	b.t.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.Evaluate[chromedp.Void](source, chromedp.EvalAwaitPromise))
	b.check(err)
}

// reload starts the page afresh, with an empty log.
func (b *tab) reload() {
	b.t.Helper()
	b.mu.Lock()
	b.log = nil
	b.mu.Unlock()
	b.do(chromedp.Reload())
}

// awaitFrames lets the game see what has been done so far, apart from what comes next.
func (b *tab) awaitFrames() {
	b.t.Helper()
	for range 10 {
		b.run("new Promise(requestAnimationFrame)")
	}
}

func (b *tab) await(what string, done func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.check(fmt.Errorf("waited in vain for %s", what))
		}
	}
}

func (b *tab) awaitLog(line string) {
	b.t.Helper()
	b.await("the line "+line, func() bool { return strings.Contains(b.logged(), "\n"+line+"\n") })
}

// awaitText waits for words on the page itself, as opposed to in the game.
func (b *tab) awaitText(words string) {
	b.t.Helper()
	b.await("the words "+words, func() bool {
		text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		return strings.Contains(text, words)
	})
}

func (b *tab) awaitColor(x, y int, rgb uint32) {
	b.t.Helper()
	b.await(fmt.Sprintf("%06x at %d,%d", rgb, x, y), func() bool {
		data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.check(err)
		picture, err := png.Decode(bytes.NewReader(data))
		b.check(err)
		red, green, blue, _ := picture.At(x, y).RGBA()
		return red>>8<<16|green>>8<<8|blue>>8 == rgb
	})
}
