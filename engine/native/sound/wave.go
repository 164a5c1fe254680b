package sound

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/sound"
	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Wave is the state of a WaveSoundBuffer. Plugins reach it with script.FindClass[*Wave].
type Wave struct {
	*buffer
	// Meter is the part of the sound that a plugin measures, or nil until one does.
	Meter *Window

	loops        sound.Loops
	place        [3]float64 // only 3D sound cards used it
	useVisBuffer bool
	vocoders     []*vocoder

	flags, labels, filters script.Ref // made when first read
}

// Window is some frames of a sound, starting Ahead frames after the one being heard.
type Window struct{ Count, Ahead int }

func installWave(env *native.Env, all buffers) {
	k := class[*Wave]{script.NewClass(env.VM, "WaveSoundBuffer", func(c *script.Call) (*Wave, error) {
		b, err := all.add(env, c)
		return &Wave{buffer: b}, err
	})}
	k.OnInvalidate(func(w *Wave) {
		all.remove(w.buffer)
		w.disconnectFilters()
		w.flags.Clear()
		w.labels.Clear()
		w.filters.Clear()
	})
	k.defineCommon((*Wave).load)
	native.DefineEvents(k.Class, func(w *Wave) *native.Action { return &w.action }, onLabel)

	setting(k, "pan", func(s audio.State) int { return s.Pan }, (*audio.Voice).SetPan)
	setting(k, "frequency", func(s audio.State) int { return s.Frequency }, (*audio.Voice).SetFrequency)
	setting(k, "bits", func(s audio.State) int { return s.Format.Bits }, nil)
	setting(k, "channels", func(s audio.State) int { return s.Format.Channels }, nil)
	setting(k, "samplePosition", func(s audio.State) int { return int(s.Position) },
		func(v *audio.Voice, frame int) { v.SetPosition(int64(frame)) })

	for axis, name := range []string{"posX", "posY", "posZ"} {
		native.Field(k.Class, name, func(w *Wave) *float64 { return &w.place[axis] })
	}
	k.Action("setPos", 3, func(w *Wave, c *script.Call) error {
		w.place = [3]float64{c.Real(0), c.Real(1), c.Real(2)}
		return nil
	})
	k.Property("useVisBuffer", func(w *Wave) script.Value { return script.Bool(w.useVisBuffer) },
		func(w *Wave, c *script.Call) error {
			w.SetUseVisBuffer(c.Bool(0))
			return nil
		})
	k.Method("getVisBuffer", 3, (*Wave).getVisBuffer)
	k.Object().Put("freeDirectSound", env.VM.NewFunction(0, func(*script.Call) (script.Value, error) { return script.Void(), nil }))

	flags := defineFlags(k.Class)
	part := func(name string, ref func(*Wave) *script.Ref, create func(*Wave) script.Value) {
		k.Property(name, func(w *Wave) script.Value {
			if ref(w).Get().IsVoid() {
				ref(w).Set(create(w))
			}
			return ref(w).Get()
		}, nil)
	}
	part("flags", func(w *Wave) *script.Ref { return &w.flags }, func(w *Wave) script.Value { return flags.Wrap(waveFlags{w}).Value() })
	part("labels", func(w *Wave) *script.Ref { return &w.labels }, (*Wave).describeLabels)
	part("filters", func(w *Wave) *script.Ref { return &w.filters }, func(*Wave) script.Value { return env.VM.NewArray().Value() })

	defineGlobalSettings(k.Object(), env.Mixer)
	defineVocoder(k.Object())
}

func defineGlobalSettings(class *script.Object, mixer *audio.Mixer) {
	define := func(name string, get func() int, set func(int)) {
		class.Property(name, func(*script.Call) (script.Value, error) { return script.Int(get()), nil },
			func(c *script.Call) error {
				set(c.Int(0))
				return nil
			})
	}
	define("globalVolume", mixer.Volume, mixer.SetVolume)
	define("globalFocusMode", func() int { return int(mixer.FocusMode()) }, func(mode int) { mixer.SetFocusMode(audio.FocusMode(mode)) })
}

func (w *Wave) load(name string) error {
	w.loops = sound.Loops{}
	w.labels.Clear()
	err := w.connectFilters()
	if err == nil {
		w.loops, err = Load(w.voice, w.env.Storage, name)
	}
	return err
}

// Load gives a voice a sound file with the loops of its .sli, and returns those.
func Load(voice *audio.Voice, storage *assets.Storage, name string) (sound.Loops, error) {
	loops, err := readLoops(storage, name+".sli")
	if err != nil {
		return sound.Loops{}, err
	}
	file, err := storage.Open(name)
	if err != nil {
		return sound.Loops{}, err
	}
	decoder, err := sound.Open(file)
	if err != nil {
		return sound.Loops{}, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	voice.Open(decoder, file, loops)
	return loops, nil
}

func readLoops(storage *assets.Storage, name string) (sound.Loops, error) {
	if !storage.Exists(name) {
		return sound.Loops{}, nil
	}
	file, err := storage.Open(name)
	if err != nil {
		return sound.Loops{}, err
	}
	loops, err := sound.ReadLoops(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return sound.Loops{}, fmt.Errorf("%s: %w", name, err)
	}
	return loops, nil
}

func (w *Wave) describeLabels() script.Value {
	all, format := w.env.VM.NewDictionary(), w.voice.State().Format
	for _, label := range w.loops.Labels {
		if label.Name == "" {
			continue
		}
		details := w.env.VM.NewDictionary()
		details.Put("name", script.String(label.Name))
		details.Put("samplePosition", script.Int(label.Position))
		details.Put("position", script.Int(format.Milliseconds(label.Position)))
		all.Put(label.Name, details.Value())
	}
	return all.Value()
}

// SetUseVisBuffer is the property useVisBuffer, without which Samples gives none.
func (w *Wave) SetUseVisBuffer(use bool) {
	w.useVisBuffer = use
	w.voice.KeepSamples(use)
}

// Samples is getVisBuffer: it returns up to count frames of what is being heard, starting
// ahead frames from now, interleaved in one or two channels.
func (w *Wave) Samples(count, channels, ahead int) []int16 {
	if channels != 1 && channels != 2 {
		return nil
	}
	frames := make([]audio.Frame, min(max(count, 0), audio.MaxSamples))
	samples := make([]int16, 0, channels*len(frames))
	for _, frame := range frames[:w.voice.Samples(frames, ahead)] {
		if channels == 1 {
			frame[0] = (frame[0] + frame[1]) / 2
		}
		for _, sample := range frame[:channels] {
			samples = append(samples, int16(min(max(sample*-math.MinInt16, math.MinInt16), math.MaxInt16)))
		}
	}
	return samples
}

// getVisBuffer fills an Array. The original writes to a memory address, which no script can have here.
func (w *Wave) getVisBuffer(c *script.Call) (script.Value, error) {
	array, channels := c.Arg(0).Array(), c.Int(2)
	if array == nil {
		return script.Int(0), nil
	}
	var values []script.Value
	for _, sample := range w.Samples(c.Int(1), channels, c.Int(3)) {
		values = append(values, script.Int(int(sample)))
	}
	return script.Int(len(values) / max(channels, 1)), array.Replace(0, array.Len(), values...)
}

type waveFlags struct{ wave *Wave }

// defineFlags makes the class of WaveSoundBuffer.flags, which has no global name.
func defineFlags(waves *script.Class[*Wave]) *script.Class[waveFlags] {
	k := script.NewClassIn(waves.Object().VM().NewObject().Retain(), "WaveFlags", func(c *script.Call) (waveFlags, error) {
		w, err := waves.Of(c.Arg(0))
		return waveFlags{w}, err
	})
	set := func(f waveFlags, index, value int) {
		if f.wave.status != unloaded {
			f.wave.voice.SetFlag(index, value)
			f.wave.schedule()
		}
	}
	for index := range sound.FlagCount {
		k.Property(strconv.Itoa(index), func(f waveFlags) script.Value { return script.Int(f.wave.voice.State().Flags[index]) },
			func(f waveFlags, c *script.Call) error {
				set(f, index, c.Int(0))
				return nil
			})
	}
	k.Property("count", func(waveFlags) script.Value { return script.Int(sound.FlagCount) }, nil)
	return k.Action("reset", 0, func(f waveFlags, _ *script.Call) error {
		for index := range sound.FlagCount {
			set(f, index, 0)
		}
		return nil
	})
}
