package video_test

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/enginetest"
)

// counterFile lasts two seconds at 25 frames a second. Its left half tells the frame, and its right half is red.
const counterFile = "../../../assets/video/testdata/counter.mpg"

// stage is a blue window with a layer and a video, whose events are noted with their times.
const stage = `
var window = new Window(), base = new Layer(window, null), layer = new Layer(window, base), heard = [];
window.setInnerSize(160, 120); window.visible = true;
base.setImageSize(160, 120); base.setSizeToImageSize(); base.fillRect(0, 0, 160, 120, 0xff0000ff);
var video = new VideoOverlay(window), began = System.getTickCount();
function note(what) { heard.add(what + "@" + (System.getTickCount() - began)); }
function events() { var all = heard.join(" "); heard.clear(); return all; }
function shown() { return int(((layer.getMainPixel(8, 24) & 255) * 219 / 255 - 4) / 4 + 0.5); }
video.onStatusChanged = function(status) { global.note(status); };
video.onPeriod = function(reason) { global.note(["loop", "period", "prepare", "segment"][reason]); };
`

const inLayer = `video.mode = vomLayer; video.layer1 = layer; video.open("counter.mpg"); heard.clear();`

func project(t *testing.T, script string) string {
	t.Helper()
	counter, err := os.ReadFile(counterFile)
	if err != nil {
		t.Fatal(err)
	}
	return enginetest.Project(t, map[string]string{
		"startup.tjs": stage + script, "counter.mpg": string(counter), "cut.mpg": string(counter[:len(counter)/3]),
		"a.wmv": "not a video", "b.wmv": "nor this",
	})
}

// expect takes steps and printed lines that are parted by semicolons.
func expect(t *testing.T, folder, steps, want string) enginetest.Result {
	t.Helper()
	result := enginetest.Try(t, folder, strings.ReplaceAll(steps, "; ", "\n"))
	if got := strings.ReplaceAll(strings.TrimSpace(result.Out), "\n", "; "); got != want || result.Err != nil {
		t.Errorf("got  %s\nwant %s\nerror %v, log %s", got, want, result.Err, result.Log)
	}
	return result
}

func TestPlayback(t *testing.T) {
	for name, c := range map[string]struct{ script, steps, want string }{
		"description": {"", "eval [video.fps, video.numberOfFrame, video.totalTime, video.originalWidth, video.numberOfAudioStream].join(' ')",
			"25 50 2000 64 1"},
		"to the end": {"video.play();", "wait 500; eval shown(); eval video.position; eval layer.width; wait 2000; eval shown(); eval events()",
			"12; 500; 64; 49; play@0 stop@2000"},
		"pause": {"video.play();", "wait 500; eval video.pause(), 0; wait 900; eval shown(); eval video.play(), 0; wait 2000; eval events()",
			"0; 12; 0; play@0 pause@500 play@1400 stop@2900"},
		"seek":              {"video.play();", "wait 100; eval video.frame = 31, 0; wait 90; eval shown(); eval video.rewind(), 0; wait 50; eval shown()", "0; 33; 0; 1"},
		"seek while paused": {"video.pause(); video.position = 800;", "wait 500; eval shown()", "20"},
		"prepare":           {"video.prepare();", "wait 500; eval shown(); eval events()", "0; play@0 prepare@0 pause@0"},
		"loop":              {"video.loop = true; video.play();", "wait 4500; eval shown(); eval events()", "12; play@0 loop@2000 loop@4000"},
		"segment": {"video.setSegmentLoop(10, 20); video.play();",
			"wait 1300; eval shown(); eval video.cancelSegmentLoop(), 0; wait 2000; eval events()", "12; 0; play@0 segment@800 segment@1200 stop@2800"},
		"period":       {"video.setPeriodEvent(15); video.loop = true; video.play();", "wait 3000; eval events()", "play@0 period@600 loop@2000"},
		"double speed": {"video.playRate = 2; video.play();", "wait 510; eval shown(); wait 1000; eval events()", "25; play@0 stop@1000"},
		"frame updates": {"var frames = []; video.onFrameUpdate = function(n) { global.frames.add(n); }; video.play();",
			"wait 130; eval frames.join(' ')", "0 1 2 3"},
		"layer dropped":    {"video.play();", "wait 100; eval invalidate layer; wait 2000; eval events()", "1; play@0 stop@2000"},
		"closed by itself": {"video.onPeriod = function { close(); } incontextof video; video.setPeriodEvent(5); video.play();", "wait 3000; eval events()", "play@0 unload@200"},
		"invalidated":      {"video.play();", "wait 100; eval invalidate video; wait 3000; eval events()", "1; play@0"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, project(t, inLayer+c.script), c.steps, c.want) })
	}
}

func TestSoundKeepsToThePictures(t *testing.T) {
	// The tone changes sides with frame 25.
	for script, want := range map[string]struct{ milliseconds, peak float64 }{
		"video.frame = 15;":                            {400, 0.5},
		"video.frame = 15; video.playRate = 2;":        {200, 0.5},
		"video.frame = 20; video.audioVolume = 50000;": {200, 0.16},
	} {
		var microphone enginetest.Microphone
		if result := enginetest.TryPrepared(t, project(t, inLayer+script+"video.play();"), "wait 500", microphone.Connect); result.Err != nil {
			t.Fatal(result.Err)
		}
		change := slices.IndexFunc(microphone.Heard, func(f audio.Frame) bool { return float64(f[1]) > want.peak/2 })
		peak := slices.MaxFunc(microphone.Heard, func(a, b audio.Frame) int { return cmp.Compare(a[1], b[1]) })[1]
		if at := float64(change) * 1000 / audio.Rate; math.Abs(at-want.milliseconds) > 20 || math.Abs(float64(peak)/want.peak-1) > 0.2 {
			t.Errorf("%s: the right side starts after %v ms and reaches %v, want %v", script, at, peak, want)
		}
	}
}

func shotAfter(t *testing.T, script, steps string) *image.NRGBA {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shot.png")
	enginetest.Play(t, project(t, script), steps+"\nshot "+path)
	return enginetest.ReadPNG(t, path)
}

func expectColors(t *testing.T, shot *image.NRGBA, want map[image.Point]color.NRGBA) {
	t.Helper()
	far := func(a, b uint8) bool { return math.Abs(float64(a)-float64(b)) > 3 }
	for at, want := range want {
		if got := shot.NRGBAAt(at.X, at.Y); far(got.R, want.R) || far(got.G, want.G) || far(got.B, want.B) {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}

func TestOverlayAndMixerModes(t *testing.T) {
	const play = `video.setBounds(20, 10, 128, 96); video.visible = true; video.open("counter.mpg"); video.play();`
	const greenLayer = `layer.setPos(30, 20); layer.fillRect(0, 0, 32, 32, 0xff00ff00); layer.visible = true;`
	grey, red, green, blue := color.NRGBA{121, 121, 121, 255}, color.NRGBA{R: 255}, color.NRGBA{G: 255}, color.NRGBA{B: 255}
	type colors = map[image.Point]color.NRGBA
	for name, c := range map[string]struct {
		script, then string
		want         colors
	}{
		"in front of layers": {greenLayer + play, "", colors{{19, 10}: blue, {20, 10}: grey, {35, 25}: grey, {147, 105}: red, {148, 105}: blue}},
		"closed":             {greenLayer + play, "eval video.close()", colors{{20, 10}: blue, {35, 25}: green}},
		"hidden":             {play, "eval video.visible = false, 0", colors{{20, 10}: blue}},
		"moved":              {play, "eval video.setPos(100, -50)", colors{{20, 10}: blue, {159, 0}: grey}},
		"mixing layer": {greenLayer + "video.mode = vomMixer;" + play + "video.setMixingLayer(layer);", "",
			colors{{20, 10}: grey, {55, 45}: green, {147, 105}: red}},
		"half transparent": {"video.mode = vomMixer;" + play + "video.mixingMovieAlpha = 0.5; video.mixingMovieBGColor = 0x00ff00;", "",
			colors{{147, 105}: {R: 127, G: 127}}},
		"without colour": {"video.mode = vomMixer;" + play + "video.saturation = 0;", "", colors{{20, 10}: grey, {147, 105}: {76, 76, 76, 255}}},
	} {
		t.Run(name, func(t *testing.T) { expectColors(t, shotAfter(t, c.script, "wait 1020\n"+c.then), c.want) })
	}
}

const playBoth = `video.open("a.wmv"); video.setPeriodEvent(9); video.play();`

func TestWithoutFFmpegVideosAreSkipped(t *testing.T) {
	t.Setenv("PATH", "")
	result := expect(t, project(t, playBoth), `wait 10; eval video.open("b.wmv"), video.loop = true, video.play(), 0; wait 10; eval events()`,
		"0; stop@0 play@0 period@0 stop@0 unload@10 stop@10 play@10 loop@10 stop@10")
	if strings.Count(result.Log, "ffmpeg") != 1 {
		t.Errorf("log: %s", result.Log)
	}
}

func TestDamagedVideosEnd(t *testing.T) {
	expect(t, project(t, playBoth), "wait 10; eval events()", "stop@0 play@0 period@0 stop@0")
	expect(t, project(t, `video.open("cut.mpg"); video.play();`), "wait 3000; eval heard[-1].substr(0, 4)", "stop")
}

func TestMissingVideoThrows(t *testing.T) {
	expect(t, project(t, `try { video.open("absent.mpg"); } catch (e) { note(e.message.indexOf("absent.mpg") >= 0); }`), "eval events()", "1@0")
}

func TestLoopingThroughFFmpeg(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not on PATH")
	}
	folder := project(t, strings.Replace(inLayer, "counter.mpg", "counter.mp4", 1)+"video.setSegmentLoop(10, 20); video.play();")
	command := exec.CommandContext(t.Context(), "ffmpeg", "-i", counterFile, "-crf", "5", filepath.Join(folder, "counter.mp4"))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	expect(t, folder, "wait 1300; eval shown(); eval events()", "12; play@0 segment@800 segment@1200")
}
