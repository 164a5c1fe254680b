package bench_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine"
)

func TestProjectOfDrawingCallsRunsToItsEnd(t *testing.T) {
	results := t.TempDir()
	game, err := engine.Open("../../testdata/bench/draw", engine.Options{
		Arguments: []string{"-datapath=" + results + "/", "-size=64x48", "-ms=0"}, Log: io.Discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := game.Run(); err != nil {
		t.Fatal(engine.Describe(err))
	}
	data, err := os.ReadFile(filepath.Join(results, "out.txt"))
	if err != nil {
		t.Fatal(err)
	}
	text, err := assets.DecodeText(data, assets.Encoding{})
	if err != nil || !strings.HasPrefix(text, "fill ") || !strings.Contains(text, "transition/rotateswap ") {
		t.Errorf("got %v and:\n%s", err, text)
	}
}
