package replay_test

import (
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/replay"
)

const listener = `
	var heard = [];
	class Main extends Window {
		function Main { super.Window(); setInnerSize(40, 30); visible = true; }
		function onMouseDown(x, y, button) { heard.add("down " + x + "," + y + "," + button); }
		function onMouseWheel(shift, delta) { heard.add("wheel " + delta); }
		function onKeyDown(key, shift) { heard.add("key " + key + "," + shift); }
		function onKeyPress(key) { heard.add(key); }
	}
	var window = new Main(), base = new Layer(window, null);
	base.setSize(40, 30);
	base.fillRect(0, 0, 40, 30, 0xff102030);`

func TestStepsReachTheGame(t *testing.T) {
	steps := "# input\r\nclick 1 2  # left\r\n\tRCLICK 3 4\r\nwheel -2\r\nkey F5\r\nkey Shift+A\r\ntype #雪\r\neval heard.join(';')"
	enginetest.Expect(t, listener, steps, "down 1,2,0;down 3,4,1;wheel -240;key 116,0;key 16,1;key 65,1;A;#;雪")
}

func TestShotSavesTheFrame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "frame.png")
	enginetest.Expect(t, listener, "shot "+path)
	frame := enginetest.ReadPNG(t, path)
	if frame.Rect.Dx() != 40 || frame.Rect.Dy() != 30 || frame.NRGBAAt(39, 29) != (color.NRGBA{0x10, 0x20, 0x30, 0xff}) {
		t.Errorf("the frame is %v and ends in %v", frame.Rect, frame.NRGBAAt(39, 29))
	}
}

func TestEveryRunIsTheSame(t *testing.T) {
	game := enginetest.Project(t, map[string]string{"startup.tjs": listener})
	const steps = "wait 1234\neval [Math.random(), System.createUUID(), (new Date()).getTime(), System.getTickCount()].join(' ')"
	if first, second := enginetest.Play(t, game, steps), enginetest.Play(t, game, steps); first != second || !strings.HasSuffix(first, " 1234\n") {
		t.Errorf("printed %q and then %q", first, second)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for step, cause := range map[string]string{
		"wait -1": "milliseconds", "wait soon": "milliseconds", "click 1": "X and Y", "move 1 2 3": "X and Y",
		"wheel up": "notches", "key Hyper": "not a key", "shot frame.jpg": ".png", "eval": "expression", "jump": "unknown step",
	} {
		_, err := replay.Parse("steps.txt", "wait 1\n"+step)
		if err == nil || !strings.HasPrefix(err.Error(), "steps.txt:2: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v", step, err)
		}
	}
}
