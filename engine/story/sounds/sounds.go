// Package sounds plays a story's music and effects, and describes them as data for a save.
package sounds

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/sound"
	"github.com/krkr/krkr/engine/story/tags"
)

const (
	// Effects is the number of channels for effects.
	Effects = 16
	// Full is the loudest volume, and the pan of a sound that is all on the right.
	Full = 100
)

// Track is what a channel plays once its fade is over.
type Track struct {
	Storage string `json:"storage,omitempty"`
	Loop    bool   `json:"loop,omitempty"`
	Paused  bool   `json:"paused,omitempty"`
	// Quieter is how far the volume is below Full.
	Quieter int `json:"quieter,omitempty"`
	Pan     int `json:"pan,omitempty"`
}

// State is the music, and then each effect.
type State []Track

// With returns the state with the music, the effects or both of another.
func (s State) With(other State, music, effects bool) State {
	mixed, taken := make(State, 1+Effects), make(State, 1+Effects)
	copy(mixed, s)
	copy(taken, other)
	if music {
		mixed[0] = taken[0]
	}
	if effects {
		copy(mixed[1:], taken[1:])
	}
	return mixed
}

// Listener hears that a channel has passed a label of its .sli, or with "" that its fade or its sound has ended.
type Listener func(channel *Channel, label string, ended bool) error

// Deck is all the channels.
type Deck struct {
	Music   *Channel
	Effects [Effects]*Channel
	// outgoing is the music that is being faded out under the next.
	outgoing *Channel
}

// New returns a silent deck.
func New(env *native.Env, listener Listener) *Deck {
	d := &Deck{Music: newChannel(env, listener), outgoing: newChannel(env, listener)}
	for i := range d.Effects {
		d.Effects[i] = newChannel(env, listener)
	}
	return d
}

func (d *Deck) channels() []*Channel { return append([]*Channel{d.Music}, d.Effects[:]...) }

// SetLevels sets the player's own volumes, from 0 to Full.
func (d *Deck) SetLevels(music, effects int) {
	for _, c := range d.Effects {
		c.voice.SetVolume2(scaled(effects))
	}
	d.Music.voice.SetVolume2(scaled(music))
	d.outgoing.voice.SetVolume2(scaled(music))
}

// Exchange fades the music out, and the next in so that the two overlap.
func (d *Deck) Exchange(next Track, length, overlap time.Duration) error {
	d.Music, d.outgoing = d.outgoing, d.Music
	var delay time.Duration
	if d.outgoing.Playing() {
		delay = max(length-overlap, 0)
	}
	d.outgoing.FadeOut(length)
	d.Music.track.Quieter = next.Quieter
	return d.Music.Play(next, Entry{Delay: delay, Fade: length})
}

// Speaking reports whether an effect, such as a voice, has yet to end.
func (d *Deck) Speaking() bool { return slices.ContainsFunc(d.Effects[:], (*Channel).WillEnd) }

// State leaves out the effects that play once, which a save does not bring back.
func (d *Deck) State() State {
	state := State{d.Music.track}
	for _, c := range d.Effects {
		if state = append(state, c.track); !c.track.Loop {
			state[len(state)-1].Storage = ""
		}
	}
	for len(state) > 0 && state[len(state)-1] == (Track{}) {
		state = state[:len(state)-1]
	}
	return state
}

// Restore plays a state. A sound that is playing already goes on from where it is.
func (d *Deck) Restore(state State) (err error) {
	d.outgoing.Stop()
	for i, c := range d.channels() {
		var track Track
		if i < len(state) {
			track = state[i]
		}
		if c.FinishFade(); track.Storage == "" {
			c.Stop()
		} else if track.Storage != c.track.Storage || track.Loop != c.track.Loop {
			err = errors.Join(err, c.Play(track, Entry{}))
		}
		c.SetVolume(Full - track.Quieter)
		c.SetPan(track.Pan)
		c.SetPaused(track.Paused)
	}
	return err
}

// Channel plays one sound at a time.
type Channel struct {
	env      *native.Env
	voice    *audio.Voice
	alarm    *loop.Alarm
	listener Listener
	track    Track
	// afterFade is what the running fade leads to.
	afterFade func()
}

func newChannel(env *native.Env, listener Listener) *Channel {
	c := &Channel{env: env, voice: env.Mixer.NewVoice(), listener: listener}
	c.alarm = env.Loop.NewAlarm(c.poll)
	env.OnClose(c.voice.Close)
	return c
}

func scaled(percent int) int { return min(max(percent, -Full), Full) * (audio.FullVolume / Full) }

// Find returns the file that a sound's name stands for.
func Find(files *assets.Storage, name string) (string, error) {
	for _, extension := range append([]string{""}, tags.SoundExtensions()...) {
		if files.Exists(name + extension) {
			return name + extension, nil
		}
	}
	return "", fmt.Errorf("%s: %w", name, assets.ErrNotFound)
}

// Entry is how a sound begins.
type Entry struct {
	Label       string // of its .sli, to start at
	Delay, Fade time.Duration
}

// Play starts a track's sound at the channel's own volume and pan.
func (c *Channel) Play(track Track, entry Entry) error {
	c.Stop()
	file, err := Find(c.env.Storage, track.Storage)
	if err != nil {
		return err
	}
	if strings.EqualFold(assets.Ext(file), ".mid") {
		c.env.Log.Once("%s is silent: there is no MIDI synthesiser.", file)
		return nil
	}
	loops, err := sound.Load(c.voice, c.env.Storage, file)
	if err != nil {
		return err
	}
	for _, label := range slices.Backward(loops.Labels) {
		if entry.Label != "" && label.Name == entry.Label {
			c.voice.SetPosition(label.Position)
		}
	}
	c.track.Storage, c.track.Loop = track.Storage, track.Loop
	c.voice.SetLooping(track.Loop)
	if entry.Fade > 0 {
		c.voice.SetVolume(0)
		c.voice.Fade(scaled(c.Volume()), entry.Delay, entry.Fade)
	}
	c.voice.Play()
	c.schedule()
	return nil
}

// Stop ends the sound and its fade.
func (c *Channel) Stop() {
	c.voice.Close()
	c.track.Storage, c.track.Loop, c.afterFade = "", false, nil
	c.SetPaused(false)
	c.SetVolume(c.Volume())
}

// Volume is the one that the channel has, or is fading to.
func (c *Channel) Volume() int { return Full - c.track.Quieter }

// SetVolume ends any fade at a volume from 0 to Full.
func (c *Channel) SetVolume(volume int) {
	c.FinishFade()
	c.track.Quieter = Full - min(max(volume, 0), Full)
	c.voice.SetVolume(scaled(c.Volume()))
}

// SetPan places the sound from -Full, on the left, to Full.
func (c *Channel) SetPan(pan int) {
	c.track.Pan = pan
	c.voice.SetPan(scaled(pan))
}

// SetPaused holds the sound, or lets it go on.
func (c *Channel) SetPaused(paused bool) {
	c.FinishFade()
	c.track.Paused = paused
	c.voice.SetPaused(paused)
	c.schedule()
}

// Fade moves to a volume.
func (c *Channel) Fade(volume int, length time.Duration) {
	c.track.Quieter = Full - min(max(volume, 0), Full)
	c.fade(c.Volume(), length, c.afterFade)
}

// FadeOut fades to silence and stops. The next sound has the volume from before.
func (c *Channel) FadeOut(length time.Duration) {
	c.track.Storage, c.track.Loop = "", false
	c.fade(0, length, c.Stop)
}

// FadeToPause fades to silence and pauses.
func (c *Channel) FadeToPause(length time.Duration) {
	c.track.Paused = true
	c.fade(0, length, func() {
		c.voice.SetPaused(true)
		c.voice.SetVolume(scaled(c.Volume()))
	})
}

func (c *Channel) fade(volume int, length time.Duration, then func()) {
	c.voice.StopFade(false)
	c.afterFade = then
	c.voice.Fade(scaled(volume), 0, max(length, time.Millisecond))
	c.schedule()
}

// FinishFade jumps to the end of a fade.
func (c *Channel) FinishFade() {
	c.voice.StopFade(true)
	if then := c.afterFade; then != nil {
		c.afterFade = nil
		then()
	}
}

// Fading reports whether a fade is running.
func (c *Channel) Fading() bool { return c.voice.State().Fading }

// Playing reports whether there is a sound to hear.
func (c *Channel) Playing() bool {
	state := c.voice.State()
	return state.Playing && !state.Paused
}

// WillEnd reports whether a sound is playing that does not loop.
func (c *Channel) WillEnd() bool { return c.Playing() && !c.track.Loop }

func (c *Channel) schedule() {
	if wait, ok := c.voice.NextPoll(); ok {
		c.alarm.Set(c.env.Loop.Now() + wait)
	}
}

func (c *Channel) poll() (err error) {
	events := c.voice.Poll()
	if events.Err != nil {
		c.env.Log.Printf("%s: %v", c.track.Storage, events.Err)
	}
	if events.FadeCompleted {
		c.FinishFade()
	}
	if events.Ended {
		c.Stop()
	}
	c.schedule()
	for _, label := range events.Labels {
		err = errors.Join(err, c.listener(c, label, false))
	}
	if events.FadeCompleted || events.Ended {
		err = errors.Join(err, c.listener(c, "", events.Ended))
	}
	return err
}
