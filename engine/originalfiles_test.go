package engine_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/assets/xp3/packer"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/layer/pixel"
)

// TestOriginalReadsOurFiles has Kirikiri 2 load our TLG files from our archive, and save them as BMP.
func TestOriginalReadsOurFiles(t *testing.T) {
	if os.Getenv(enginetest.OriginalVariable) == "" {
		t.Skipf("set %s to a command that runs Kirikiri 2", enginetest.OriginalVariable)
	}
	random := rand.New(rand.NewPCG(1, 2))
	painters := map[string]func(x, y int) uint32{
		"flat":     func(int, int) uint32 { return 0x80336699 },
		"gradient": func(x, y int) uint32 { return uint32(x*0x010002 + y*0x01000100) },
		"lines":    func(x, y int) uint32 { return ^uint32(0) >> (x * y % 37 / 33 * 24) },
		"noise":    func(int, int) uint32 { return random.Uint32() & random.Uint32() },
	}
	files, want := map[string]string{}, map[string][]byte{}
	var names []string
	for name, paint := range painters {
		bitmap, err := pixel.New(1100+random.IntN(9), 1000+random.IntN(9)) // enough for several XP3 segments
		if err != nil {
			t.Fatal(err)
		}
		for y := range bitmap.Height() {
			for x := range bitmap.Row(y) {
				bitmap.Row(y)[x] = paint(x, y)
			}
		}
		for _, version := range []string{"tlg5", "tlg6"} {
			names = append(names, name+version)
			files["絵/"+name+version+".tlg"], want[name+version] = string(encodeAs(t, version, bitmap)), encodeAs(t, "bmp", bitmap)
		}
	}
	files["startup.tjs"] = `var window = new Window(), layer = new Layer(window, new Layer(window, null));
		for (var names = "` + strings.Join(names, " ") + `".split(" "), i = 0; i < names.count; i++) {
			layer.loadImages("\x7d75/" + names[i]);
			layer.saveLayerImage(System.dataPath + names[i] + ".bmp", "bmp32");
		}
		System.exit();`
	archive, saves := filepath.Join(t.TempDir(), "data.xp3"), t.TempDir()
	if _, err := packer.Pack(t.Context(), enginetest.Project(t, files), archive, packer.Options{}); err != nil {
		t.Fatal(err)
	}
	enginetest.RunOriginal(t, archive, "-datapath="+saves+"/")
	for _, name := range names {
		if got, err := os.ReadFile(filepath.Join(saves, name+".bmp")); err != nil || !bytes.Equal(got, want[name]) {
			t.Errorf("%s came out otherwise; error: %v", name, err)
		}
	}
}

func encodeAs(t *testing.T, name string, bitmap *pixel.Bitmap) []byte {
	encoding, err := format.ParseEncoding(name)
	if err != nil {
		t.Fatal(err)
	}
	data, err := encoding.Encode(bitmap, format.Tags{"mode": "alpha"})
	if err != nil {
		t.Fatal(err)
	}
	return data
}
