package audio

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/krkr/krkr/assets/sound"
)

// formula is a sound computed from the frame's number.
type formula struct {
	format sound.Format
	sample func(frame int64, channel int) float32
	frame  int64
	reads  int
	err    error
}

func (f *formula) Format() sound.Format { return f.format }

func (f *formula) SeekFrame(frame int64) error {
	f.frame = frame
	return nil
}

func (f *formula) Read(dst []float32) (n int, err error) {
	f.reads++
	if f.err != nil {
		return 0, f.err
	}
	for ; n < len(dst); f.frame++ {
		if f.frame >= f.format.Frames {
			return n, io.EOF
		}
		for channel := range f.format.Channels {
			dst[n] = f.sample(f.frame, channel)
			n++
		}
	}
	return n, nil
}

const rampScale = 1 << 20

// ramp is a sound whose samples tell their position.
func ramp(frames int64) *formula {
	return &formula{
		format: sound.Format{Rate: Rate, Channels: 1, Frames: frames},
		sample: func(frame int64, _ int) float32 { return float32(frame) / rampScale },
	}
}

func constant(values ...float32) *formula {
	return &formula{
		format: sound.Format{Rate: Rate, Channels: len(values), Frames: 10 * Rate},
		sample: func(_ int64, channel int) float32 { return values[channel] },
	}
}

func sine(hertz float64, frame, rate int) float64 {
	return 0.5 * math.Sin(2*math.Pi*hertz*float64(frame)/float64(rate))
}

// leftTone is a second of a tone on the left and silence on the right.
func leftTone(hertz float64, rate int) *formula {
	return &formula{
		format: sound.Format{Rate: rate, Channels: 2, Frames: int64(rate)},
		sample: func(frame int64, channel int) float32 {
			return float32(sine(hertz, int(frame), rate) * float64(1-channel))
		},
	}
}

type rig struct {
	*Mixer
	clock atomic.Int64
}

func newRig() *rig {
	r := new(rig)
	r.Mixer = NewMixer(func() time.Duration { return time.Duration(r.clock.Load()) })
	return r
}

func (r *rig) wait(d time.Duration) { r.clock.Add(int64(d)) }

func (r *rig) play(t *testing.T, d sound.Decoder, entries string) *Voice {
	t.Helper()
	loops, err := sound.ReadLoops(strings.NewReader("#2.00\n" + entries))
	if err != nil {
		t.Fatal(err)
	}
	v := r.NewVoice()
	v.Open(d, nil, loops)
	v.Play()
	return v
}

// listen acts as a device for the given number of frames.
func (r *rig) listen(frames int) []Frame {
	out := make([]Frame, frames)
	for block := range slices.Chunk(out, 441) {
		r.Mix(block)
		r.wait(time.Duration(len(block)) * time.Second / Rate)
	}
	return out
}

func positions(frames []Frame) (list []int) {
	for _, frame := range frames {
		list = append(list, int(frame[0]*rampScale))
	}
	return list
}

func near(got float32, want, tolerance float64) bool { return math.Abs(float64(got)-want) <= tolerance }

func TestPathThroughASound(t *testing.T) {
	for name, c := range map[string]struct {
		entries string
		looping bool
		want    []int
	}{
		"once":            {"", false, []int{0, 1, 2, 3, 4, 5, 0, 0, 0}},
		"looping":         {"", true, []int{0, 1, 2, 3, 4, 5, 0, 1, 2}},
		"link":            {"Link { From=4; To=2; }", false, []int{0, 1, 2, 3, 2, 3, 2, 3}},
		"link at the end": {"Link { From=6; To=4; }", false, []int{0, 1, 2, 3, 4, 5, 4, 5, 4}},
		"counted": {
			"Label { Position=2; Name=':[1]++'; } Link { From=3; To=1; Condition=lt; CondVar=1; RefValue=3; }",
			false, []int{0, 1, 2, 1, 2, 1, 2, 3, 4, 5, 0},
		},
		"link to itself": {"Link { From=2; To=2; }", true, []int{0, 1, 0, 0}},
	} {
		r := newRig()
		r.play(t, ramp(6), c.entries).SetLooping(c.looping)
		if got := positions(r.listen(len(c.want))); !slices.Equal(got, c.want) {
			t.Errorf("%s: played %v, want %v", name, got, c.want)
		}
	}
}

func TestScriptLeavesALoopByAFlag(t *testing.T) {
	r := newRig()
	v := r.play(t, ramp(9), "Link { From=3; To=1; Condition=eq; }")
	got := positions(r.listen(6))
	v.SetFlag(0, 1)
	got = append(got, positions(r.listen(3))...)
	if want := []int{0, 1, 2, 1, 2, 1, 2, 3, 4}; !slices.Equal(got, want) {
		t.Errorf("played %v, want %v", got, want)
	}
}

func TestSmoothLinkCrossfades(t *testing.T) {
	const from, to, half = 9000, 3000, Rate / 40
	r := newRig()
	r.play(t, ramp(Rate), "Link { From=9000; To=3000; Smooth=True; }")
	for i, frame := range r.listen(from + 2*half) {
		weight := min(max(float64(i-(from-half))/(2*half), 0), 1)
		if want := float64(i) + weight*(to-from); !near(frame[0]*rampScale, want, 0.01) {
			t.Fatalf("frame %d is %v, want %v", i, frame[0]*rampScale, want)
		}
	}
}

func TestSeekPauseAndStop(t *testing.T) {
	r := newRig()
	v := r.play(t, ramp(100), "")
	var got []int
	for _, act := range []func(){
		func() { v.SetPosition(50) }, func() { v.SetPaused(true) }, func() { v.SetPaused(false) },
		func() { v.SetPosition(100) }, v.Stop, v.Play, v.Close,
	} {
		act()
		got = append(got, positions(r.listen(2))...)
	}
	if want := []int{50, 51, 0, 0, 52, 53, 54, 55, 0, 0, 0, 1, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("played %v, want %v", got, want)
	}
}

func TestLevels(t *testing.T) {
	const tenDecibelsDown = 0.31623
	for name, c := range map[string]struct {
		sound       *formula
		set         func(*rig, *Voice)
		left, right float64
	}{
		"volume":  {constant(1), func(_ *rig, v *Voice) { v.SetVolume(50000) }, tenDecibelsDown, tenDecibelsDown},
		"all":     {constant(1), func(r *rig, v *Voice) { v.SetVolume2(50000); r.SetVolume(50000) }, 0.1, 0.1},
		"pan":     {constant(1), func(_ *rig, v *Voice) { v.SetPan(-50000) }, 1, tenDecibelsDown},
		"sum":     {constant(0.25, -0.75), func(r *rig, _ *Voice) { r.play(t, constant(0.5, -0.5), "") }, 0.75, -1},
		"5.1":     {constant(0.1, 0, 0.2, 0, 0, 0.4), func(*rig, *Voice) {}, 0.2414, 0.4243},
		"unheard": {constant(1), func(r *rig, _ *Voice) { r.SetFocusMode(MuteWhenUnfocused); r.SetAttention(Unfocused) }, 0, 0},
	} {
		r := newRig()
		c.set(r, r.play(t, c.sound, ""))
		if got := r.listen(1)[0]; !near(got[0], c.left, 1e-4) || !near(got[1], c.right, 1e-4) {
			t.Errorf("%s: got %v, want %v %v", name, got, c.left, c.right)
		}
	}
}

func TestFadeIsSmooth(t *testing.T) {
	r := newRig()
	v := r.play(t, constant(1), "")
	v.Fade(0, 100*time.Millisecond, time.Second)
	out := r.listen(Rate * 12 / 10)
	for i := 1; i < len(out); i++ {
		if drop := out[i-1][0] - out[i][0]; drop < -1e-6 || drop > 1e-4 {
			t.Fatalf("frame %d drops by %v", i, drop)
		}
	}
	if out[Rate/10][0] != 1 || !near(out[Rate*6/10][0], 0.316, 0.02) || out[len(out)-1][0] != 0 || !v.Poll().FadeCompleted {
		t.Errorf("start %v, middle %v, end %v", out[Rate/10], out[Rate*6/10], out[len(out)-1])
	}
}

func TestResampling(t *testing.T) {
	for _, c := range []struct {
		rate, frequency int
		hertz, want     float64
	}{
		{8000, 0, 1000, 1000}, {22050, 0, 8000, 8000}, {48000, 0, 15000, 15000},
		{96000, 0, 30000, 0}, // too high for the output: gone, not folded down
		{Rate, 2 * Rate, 1000, 2000},
	} {
		r := newRig()
		r.play(t, leftTone(c.hertz, c.rate), "").SetFrequency(c.frequency)
		for i, frame := range r.listen(4000) {
			if want := sine(c.want, i, Rate); i > 200 && (!near(frame[0], want, 0.001) || frame[1] != 0) {
				t.Fatalf("%+v: frame %d is %v, want %v", c, i, frame, want)
			}
		}
	}
}

func TestStretch(t *testing.T) {
	for _, stretch := range []Stretch{{Time: 1.5, Pitch: 1}, {Time: 1, Pitch: 1.5}, {Time: 0.5, Pitch: 0.75, Window: 1024, Overlap: 8}} {
		r := newRig()
		r.play(t, leftTone(1000, Rate), "").SetStretch(stretch)
		out := r.listen(2 * Rate)
		var loud, crossings int
		var peak Frame
		for i, frame := range out {
			if math.Abs(float64(frame[0])) > 0.25 {
				loud++
			}
			if i > Rate/5 && i <= 2*Rate/5 {
				peak = Frame{max(peak[0], frame[0]), max(peak[1], frame[1])}
				if out[i-1][0] < 0 && frame[0] >= 0 {
					crossings += 5
				}
			}
		}
		seconds := float32(loud) * 1.5 / Rate // a sine is above half its peak two thirds of the time
		if !near(seconds, stretch.Time, 0.05) || !near(float32(crossings), 1000*stretch.Pitch, 5) || !near(peak[0], 0.5, 0.05) || peak[1] > 1e-4 {
			t.Errorf("%+v: %v s of %d Hz, peaks %v", stretch, seconds, crossings, peak)
		}
	}
}

func TestEventsAreOnTimeWithoutADevice(t *testing.T) {
	r := newRig()
	tone := leftTone(440, 1000)
	v := r.play(t, tone, "Label { Position=299; Name=':[0]++'; } Link { From=500; To=100; Smooth=True; Condition=lt; RefValue=2; }")
	v.Fade(0, 0, 450*time.Millisecond)
	var got []string
	for wait, more := v.NextPoll(); more; wait, more = v.NextPoll() {
		r.wait(wait)
		if events := v.Poll(); len(events.Labels) > 0 || events.FadeCompleted || events.Ended {
			got = append(got, r.now().String())
		}
	}
	if want := []string{"300ms", "450ms", "700ms", "1.4s"}; !slices.Equal(got, want) || tone.reads > 0 {
		t.Errorf("events at %v, want %v; %d reads", got, want, tone.reads)
	}
}

func TestClockTakesOverFromALostDevice(t *testing.T) {
	r := newRig()
	v := r.play(t, ramp(Rate), "")
	r.wait(100 * time.Millisecond)
	if got := positions(r.listen(1)); got[0] != Rate/10 {
		t.Errorf("the device joined at frame %d", got[0])
	}
	r.wait(time.Second)
	if !v.Poll().Ended {
		t.Error("the sound never ended")
	}
}

func TestDamagedSoundKeepsItsLength(t *testing.T) {
	r := newRig()
	broken := ramp(1000)
	broken.err = errors.New("scratched")
	v := r.play(t, broken, "")
	r.listen(500)
	first := v.Poll()
	r.listen(501)
	if second := v.Poll(); !errors.Is(first.Err, broken.err) || first.Ended || second.Err != nil || !second.Ended {
		t.Errorf("events %+v, then %+v", first, second)
	}
}

func TestSamples(t *testing.T) {
	r := newRig()
	v := r.play(t, ramp(Rate), "")
	got := make([]Frame, 2)
	if v.Samples(got, 0) != 0 {
		t.Error("samples without KeepSamples")
	}
	v.KeepSamples(true)
	r.wait(100 * time.Millisecond)
	if v.Samples(got, 5); !slices.Equal(positions(got), []int{4415, 4416}) {
		t.Errorf("with no device: %v", positions(got))
	}
	r.listen(4410)
	if v.Samples(got, 0); positions(got)[0] != 8820-deviceLatency {
		t.Errorf("with a device: %v", positions(got))
	}
}

func TestFeedDropsLateSound(t *testing.T) {
	r := newRig()
	feed := NewFeed(Rate)
	r.play(t, feed, "")
	feed.Offer([]float32{1.0 / rampScale, 1.0 / rampScale, 2.0 / rampScale, 2.0 / rampScale})
	got := positions(r.listen(3))
	feed.Offer([]float32{3.0 / rampScale, 3.0 / rampScale, 4.0 / rampScale, 4.0 / rampScale})
	if got = append(got, positions(r.listen(2))...); !slices.Equal(got, []int{1, 2, 0, 4, 0}) {
		t.Errorf("played %v", got)
	}
}

func TestControlWhileMixing(t *testing.T) {
	r := newRig()
	v := r.NewVoice()
	var device sync.WaitGroup
	device.Go(func() { r.listen(2 * Rate) })
	for i := range 500 {
		v.Open(ramp(1000), nil, sound.Loops{})
		v.Play()
		v.SetPosition(int64(i))
		v.Close()
	}
	device.Wait()
	if len(r.playing) != 0 {
		t.Errorf("%d voices left in the mixer", len(r.playing))
	}
}

// FuzzLoops checks that no links and labels stall the mixer, and that a device does not change the path through them.
func FuzzLoops(f *testing.F) {
	f.Add("Link { From=900; To=100; Smooth=True; Condition=lt; RefValue=3; CondVar=2; } Label { Position=500; Name=':[2]++'; }")
	f.Add("Link { From=5; To=5; } Link { From=1500; To=3000; Smooth=True; }")
	f.Fuzz(func(t *testing.T, entries string) {
		if _, err := sound.ReadLoops(strings.NewReader("#2.00\n" + entries)); err != nil {
			return
		}
		heard, unheard := newRig(), newRig()
		with, without := heard.play(t, ramp(2000), entries), unheard.play(t, ramp(2000), entries)
		heard.listen(Rate / 10)
		unheard.wait(time.Second / 10)
		if a, b := with.State(), without.State(); a.Playing && b.Playing && (a.Position != b.Position || a.Flags != b.Flags) {
			t.Errorf("with a device %+v, and without %+v", a, b)
		}
	})
}

func BenchmarkMixOneSecond(b *testing.B) {
	for name, c := range map[string]struct {
		frequency int
		time      float64
	}{"plain": {Rate, 1}, "resampled": {48000, 1}, "stretched": {Rate, 1.5}} {
		b.Run(name, func(b *testing.B) {
			r := newRig()
			v := r.NewVoice()
			v.Open(ramp(Rate), nil, sound.Loops{})
			v.SetLooping(true)
			v.SetFrequency(c.frequency)
			v.SetStretch(Stretch{Time: c.time})
			v.Play()
			for b.Loop() {
				r.listen(Rate)
			}
		})
	}
}
