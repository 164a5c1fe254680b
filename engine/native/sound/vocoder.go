package sound

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// vocoder is the state of a WaveSoundBuffer.PhaseVocoder.
type vocoder struct {
	audio.Stretch
	id   int   // stands in for the original's pointer
	wave *Wave // the buffer whose open sound it filters
}

func defineVocoder(parent *script.Object) {
	made := 0
	k := script.NewClassIn(parent, "PhaseVocoder", func(*script.Call) (*vocoder, error) {
		made++
		return &vocoder{Stretch: audio.Stretch{Time: 1, Pitch: 1, Window: 4096}, id: made}, nil
	})
	k.Property("interface", func(v *vocoder) script.Value { return script.Int(v.id) }, nil)
	vocoderSetting(k, "time", func(s *audio.Stretch) *float64 { return &s.Time })
	vocoderSetting(k, "pitch", func(s *audio.Stretch) *float64 { return &s.Pitch })
	vocoderSetting(k, "window", func(s *audio.Stretch) *int { return &s.Window })
	vocoderSetting(k, "overlap", func(s *audio.Stretch) *int { return &s.Overlap })
}

func vocoderSetting[V native.Plain](k *script.Class[*vocoder], name string, field func(*audio.Stretch) *V) {
	k.Property(name, func(v *vocoder) script.Value { return native.ValueOf(*field(&v.Stretch)) },
		func(v *vocoder, c *script.Call) error {
			next := v.Stretch
			if err := errors.Join(native.Assign(field(&next), c), checkPowerOfTwo("window", next.Window, 64, 32768)); err != nil {
				return err
			}
			if err := checkPowerOfTwo("overlap", next.Overlap, 2, 32); err != nil && next.Overlap != 0 {
				return err
			}
			if v.Stretch = next; v.wave != nil {
				v.wave.applyFilters()
			}
			return nil
		})
}

func checkPowerOfTwo(name string, value, low, high int) error {
	if value < low || value > high || bits.OnesCount(uint(value)) != 1 {
		return fmt.Errorf("%s must be a power of two from %d to %d", name, low, high)
	}
	return nil
}

// connectFilters takes the vocoders that the filters array holds now, as the original does on open.
func (w *Wave) connectFilters() error {
	w.disconnectFilters()
	defer w.applyFilters()
	filters := w.filters.Get().Array()
	if filters == nil {
		return nil
	}
	for _, filter := range filters.Items() {
		v, ok := script.StateOf[*vocoder](filter.Object())
		if !ok {
			continue
		}
		if v.wave != nil {
			return errors.New("a filter cannot be used by two sounds at once")
		}
		v.wave, w.vocoders = w, append(w.vocoders, v)
	}
	return nil
}

func (w *Wave) disconnectFilters() {
	for _, v := range w.vocoders {
		v.wave = nil
	}
	w.vocoders = nil
}

// applyFilters makes one stretch of the whole chain.
func (w *Wave) applyFilters() {
	total := audio.Stretch{Time: 1, Pitch: 1}
	for _, v := range w.vocoders {
		total = audio.Stretch{Time: total.Time * v.Time, Pitch: total.Pitch * v.Pitch, Window: v.Window, Overlap: v.Overlap}
	}
	w.voice.SetStretch(total)
	w.schedule()
}
