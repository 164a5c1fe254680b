package sound_test

import (
	"encoding/binary"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/enginetest"
)

const rampFrames = 22050

// wav returns a 16-bit sound.
func wav(rate, channels, frames int, sample func(frame, channel int) int) string {
	order := binary.LittleEndian
	data := order.AppendUint16([]byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00"), uint16(channels))
	data = order.AppendUint32(order.AppendUint32(data, uint32(rate)), uint32(2*channels*rate))
	data = order.AppendUint32(append(order.AppendUint16(data, uint16(2*channels)), "\x10\x00data"...), uint32(2*channels*frames))
	for i := range frames * channels {
		data = order.AppendUint16(data, uint16(sample(i/channels, i%channels)))
	}
	return string(data)
}

const prelude = `
var window = new Window(), sound = new WaveSoundBuffer(window), heard = [];
function note(what) { heard.add(what + "@" + (System.getTickCount() - began)); }
var began = System.getTickCount();
sound.onStatusChanged = sound.onLabel = function(what) { global.note(what); };
sound.onFadeCompleted = function { global.note("faded"); };
`

// project has ramp.wav, half a second in which each sample is its own number, and level.wav, a second at half the full scale.
func project(t *testing.T, script, loops string) string {
	t.Helper()
	files := map[string]string{
		"startup.tjs": prelude + script,
		"ramp.wav":    wav(audio.Rate, 1, rampFrames, func(frame, _ int) int { return frame }),
		"level.wav":   wav(audio.Rate, 2, audio.Rate, func(int, int) int { return 1 << 14 }),
	}
	if loops != "" {
		files["ramp.wav.sli"] = loops
	}
	return enginetest.Project(t, files)
}

func listen(t *testing.T, folder, steps string) (heard []audio.Frame, printed string) {
	t.Helper()
	var microphone enginetest.Microphone
	result := enginetest.TryPrepared(t, folder, steps, microphone.Connect)
	if result.Err != nil {
		t.Fatal(result.Err)
	}
	return microphone.Heard, strings.TrimSpace(result.Out)
}

// runsOf returns the first and last number of each unbroken run of the ramp, up to the silence at the end.
func runsOf(heard []audio.Frame) (runs [][2]int) {
	for len(heard) > 0 && heard[len(heard)-1][0] == 0 {
		heard = heard[:len(heard)-1]
	}
	for _, frame := range heard {
		if number := int(frame[0] * (1 << 15)); len(runs) > 0 && runs[len(runs)-1][1] == number-1 {
			runs[len(runs)-1][1] = number
		} else {
			runs = append(runs, [2]int{number, number})
		}
	}
	return runs
}

func TestPathsAreSampleExact(t *testing.T) {
	const last = rampFrames - 1
	for name, c := range map[string]struct {
		script, loops, steps string
		want                 [][2]int
	}{
		"straight":          {"", "", "", [][2]int{{0, last}}},
		"seek in ms":        {"sound.position = 100;", "", "", [][2]int{{4410, last}}},
		"seek in samples":   {"sound.samplePosition = 12345;", "", "", [][2]int{{12345, last}}},
		"looping":           {"sound.looping = true;", "", "wait 700\neval sound.looping = false, 0", [][2]int{{0, last}, {0, last}}},
		"first loop format": {"", "LoopLength=20000\nLoopStart=7\n", "wait 495\neval sound.stop()", [][2]int{{0, 20006}, {7, 2049}}},
		"a label counts": {"", "#2.00\nLink { From=900; To=101; Condition=lt; RefValue=3; CondVar=2; }\nLabel { Position=500; Name=':[2]++'; }", "",
			[][2]int{{0, 899}, {101, 899}, {101, last}}},
		"a script's flag": {"", "#2.00\nLink { From=4410; To=1; Condition=eq; RefValue=0; CondVar=15; }", "wait 150\neval sound.flags[15] = 1, 0",
			[][2]int{{0, 4409}, {1, last}}},
	} {
		heard, _ := listen(t, project(t, `sound.open("ramp.wav");`+c.script+"sound.play();", c.loops), c.steps+"\nwait 1000")
		if got := runsOf(heard); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got[:min(len(got), 8)], c.want)
		}
	}
}

func TestLevels(t *testing.T) {
	const full, half = 0.5, 0.158 // half the volume is 10 dB down
	for script, want := range map[string]audio.Frame{
		"":                                      {full, full},
		"sound.volume = 50000;":                 {half, half},
		"sound.volume2 = 50000;":                {half, half},
		"WaveSoundBuffer.globalVolume = 50000;": {half, half},
		"sound.pan = 100000;":                   {0, full},
		"sound.pan = -50000;":                   {full, half},
		"sound.fade(0, 800, 100);":              {half, half},
		"sound.paused = true;":                  {0, 0},
	} {
		heard, _ := listen(t, project(t, `sound.open("level.wav"); sound.play();`+script, ""), "wait 505")
		if got := heard[len(heard)-1]; math.Abs(float64(got[0]-want[0]))+math.Abs(float64(got[1]-want[1])) > 0.002 {
			t.Errorf("%s: got %v, want %v", script, got, want)
		}
	}
}

func TestPitchAtAnyRateAndChannelCount(t *testing.T) {
	for _, c := range []struct {
		rate, channels int
		script         string
		want           int
	}{
		{8000, 1, "", 500}, {11025, 2, "", 500}, {48000, 6, "", 500}, {192000, 8, "", 500}, {12345, 3, "", 500},
		{22050, 1, "sound.frequency = 33075;", 750},
	} {
		tone := wav(c.rate, c.channels, c.rate/2, func(frame, _ int) int { return int(4000 * math.Sin(2*math.Pi*500*float64(frame)/float64(c.rate))) })
		folder := enginetest.AddFiles(t, project(t, `sound.open("tone.wav"); sound.play();`+c.script, ""), map[string]string{"tone.wav": tone})
		heard, _ := listen(t, folder, "wait 300")
		hertz := 0
		for i := range audio.Rate / 5 {
			if i += 500; heard[i][1] < 0 && heard[i+1][1] >= 0 {
				hertz += 5
			}
		}
		if hertz != c.want {
			t.Errorf("%+v: %d Hz", c, hertz)
		}
	}
}

func TestCompressedSoundsReachTheMixer(t *testing.T) {
	for plugin, name := range map[string]string{"wuvorbis": "sweep.ogg", "wump3": "sweep.mp3", "wutcwf": "tones.tcw"} {
		data, err := os.ReadFile("../../../assets/sound/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		folder := project(t, `Plugins.link("`+plugin+`.dll"); sound.open("`+name+`"); sound.play();`, "")
		heard, printed := listen(t, enginetest.AddFiles(t, folder, map[string]string{name: string(data)}), "wait 200\neval Plugins.getList().count")
		if !slices.ContainsFunc(heard, func(f audio.Frame) bool { return f[0] > 0.4 }) || printed != "1" {
			t.Errorf("%s: silent, or %s plugins linked", name, printed)
		}
	}
}

func TestEventsAreOnTimeWithAndWithoutADevice(t *testing.T) {
	const steps = "wait 2000\neval heard.join(' ')"
	folder := project(t, `sound.open("ramp.wav"); sound.play(); sound.fade(0, 700, 50);`, "#2.00\nLabel { Position=8819; Name='bar'; }")
	if got, want := enginetest.Play(t, folder, steps), "stop@0 play@0 bar@200 stop@500 faded@750\n"; got != want {
		t.Errorf("without: got %q, want %q", got, want)
	}
	// The end shows when the device next asks for more.
	if _, got := listen(t, folder, steps); got != "stop@0 play@0 bar@200 stop@501 faded@750" {
		t.Errorf("with: got %q", got)
	}
}

func TestGetVisBuffer(t *testing.T) {
	folder := project(t, `var a = []; sound.open("ramp.wav"); sound.useVisBuffer = true; sound.play();`, "")
	const steps = "wait 100\neval sound.getVisBuffer(a, 2, 2, 10) + ': ' + a.join(' ')\neval sound.stop(), sound.getVisBuffer(a, 2, 1)"
	if got, want := enginetest.Play(t, folder, steps), "2: 4420 4420 4421 4421\n0\n"; got != want {
		t.Errorf("without a device: got %q, want %q", got, want)
	}
	// The last 50 ms of the 110 that the device has taken are still to be heard.
	if _, got := listen(t, folder, strings.Replace(steps, "100", "105", 1)); got != "2: 2656 2656 2657 2657\n0" {
		t.Errorf("with one: got %q", got)
	}
}

func TestGetSample(t *testing.T) {
	folder := project(t, `Plugins.link("getSample.dll"); sound = new WaveSoundBuffer(window); sound.open("ramp.wav");`, "")
	got := enginetest.Play(t, folder, "eval sound.sampleValue\neval sound.play(), sound.sampleCount\nwait 100\neval sound.getSample(11)\n"+
		"eval sound.sampleAhead = 16384 - 4410 - 99, sound.sampleValue")
	if want := "+0.0\n100\n4415\n0.25\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFFTGraphRisesAtTheTone(t *testing.T) {
	const script = `
Plugins.link("fftgraph.dll");
var layer = new Layer(window, null);
layer.setImageSize(64, 64);
sound.useVisBuffer = true; sound.open("tone.wav"); sound.play();
function tallest(options) {
	drawFFTGraph(layer, sound, 0, 0, 64, 64, options);
	for (var y = 0; y < 64; y++) for (var x = 0; x < 64; x++) if (layer.getMainPixel(x, y) == 0x808080) return x \ 8;
}`
	// The scale is logarithmic. It ends at 22 kHz, and starts at 85 Hz for type 0 and 28 Hz for type 1.
	for hertz, want := range map[float64]string{440: "2\n3\n", 5000: "5\n6\n"} {
		tone := wav(audio.Rate, 1, audio.Rate, func(frame, _ int) int { return int(9000 * math.Sin(2*math.Pi*hertz*float64(frame)/audio.Rate)) })
		folder := enginetest.AddFiles(t, project(t, script, ""), map[string]string{"tone.wav": tone})
		if got := enginetest.Play(t, folder, "wait 100\neval tallest(null)\neval tallest(%[type: 1, peakcolor: 0xff808080])"); got != want {
			t.Errorf("%v Hz: in the eighths %q, want %q", hertz, got, want)
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	folder := project(t, `function attempt(name) { try { sound.open(name); } catch (e) { return sound.status + " " + e.message; } }`, "#2.00\nLink {")
	for name, want := range map[string]string{"ramp.wav": "ramp.wav.sli", "startup.tjs": "not an Ogg", "absent.ogg": "absent.ogg"} {
		if got := enginetest.Play(t, folder, "eval attempt('"+name+"')"); !strings.HasPrefix(got, "unload ") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
