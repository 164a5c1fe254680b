package audio

import (
	"io"
	"math"
	"slices"
	"time"

	"github.com/krkr/krkr/assets/sound"
)

// Limits on a voice's speed.
const (
	minFrequency = 100
	minScale     = 0.05
	maxScale     = 20
)

const (
	// maxPendingLabels bounds the labels kept for a game that is not polling.
	maxPendingLabels = 1024
	// minPollInterval keeps a very short loop from waking the game all the time.
	minPollInterval = time.Millisecond
)

// A Voice plays one sound at a time. Its methods never decode, Samples excepted.
type Voice struct {
	mixer *Mixer

	track     *track
	head      playhead
	renderer  *renderer // nil until a device needs one, and after every jump that the game makes
	playing   bool
	paused    bool
	frequency int
	stretch   Stretch
	recent    *recentFrames

	// The clock's reckoning: framesSince frames have been played since the time epoch.
	epoch       time.Duration
	framesSince int64

	level   Level
	fade    *volumeFade
	pending Events
}

// Level is how loud a voice is. Both volumes run from 0 to FullVolume and multiply.
type Level struct {
	Volume  int // the one that fades
	Volume2 int
	Pan     int // from -FullVolume (left) to FullVolume
}

// Stretch changes a sound's length and pitch independently. The zero value changes neither.
type Stretch struct {
	Time, Pitch float64 // 2 is twice as long, or an octave higher
	Window      int     // frames analysed at once, a power of two
	Overlap     int     // windows over each frame, a power of two; 0 chooses
}

// Events is what happened to a voice since it was last polled.
type Events struct {
	Labels        []string
	Ended         bool // it played to its end
	FadeCompleted bool
	Err           error // why part of the sound was replaced by silence
}

type volumeFade struct {
	from, to   int
	start, end time.Duration
}

// NewVoice returns a voice at full volume with no sound. A voice that is not playing
// costs the mixer nothing.
func (m *Mixer) NewVoice() *Voice {
	return &Voice{mixer: m, level: Level{Volume: FullVolume, Volume2: FullVolume}, stretch: Stretch{Time: 1, Pitch: 1}}
}

// lock takes the mixer's lock and brings the voice up to the present, which it returns.
func (v *Voice) lock() time.Duration {
	v.mixer.mu.Lock()
	now := v.mixer.now()
	v.catchUp(now)
	return now
}

func (v *Voice) unlock() { v.mixer.mu.Unlock() }

func (v *Voice) running() bool { return v.playing && !v.paused }

func (v *Voice) framesPerSecond() float64 { return float64(v.frequency) / v.stretch.Time }

func (v *Voice) restartReckoning(now time.Duration) { v.epoch, v.framesSince = now, 0 }

func (v *Voice) catchUp(now time.Duration) {
	if f := v.fade; f != nil && now >= f.end {
		v.level.Volume, v.fade, v.pending.FadeCompleted = f.to, nil, true
	} else if f != nil && now > f.start {
		v.level.Volume = f.from + int(float64(f.to-f.from)*float64(now-f.start)/float64(f.end-f.start))
	}
	if !v.running() || now < v.mixer.deviceUntil {
		v.restartReckoning(now)
		return
	}
	v.renderer = nil
	due := int64(float64(now-v.epoch) * v.framesPerSecond() / float64(time.Second))
	for v.framesSince < due {
		played, more := v.head.advance(due-v.framesSince, v.passLabel)
		if !more {
			v.finish()
			return
		}
		v.framesSince += played.length
	}
	if v.head.atEnd() {
		v.finish()
	}
}

func (v *Voice) passLabel(label *sound.Label) {
	if len(v.pending.Labels) < maxPendingLabels {
		v.pending.Labels = append(v.pending.Labels, label.Name)
	}
}

func (v *Voice) finish() {
	v.rewind()
	v.pending.Ended = true
}

func (v *Voice) rewind() {
	if i := slices.Index(v.mixer.playing, v); i >= 0 {
		v.mixer.playing = slices.Delete(v.mixer.playing, i, i+1)
	}
	v.playing, v.renderer = false, nil
	v.head.seek(0)
}

// Open replaces the voice's sound, and leaves it stopped at the start with its flags
// cleared. The voice closes file, which may be nil, when it is done with the decoder.
func (v *Voice) Open(decoder sound.Decoder, file io.Closer, loops sound.Loops) {
	v.load(newTrack(decoder, file), loops)
}

// Close stops the voice and lets go of its sound. It may be opened again.
func (v *Voice) Close() { v.load(nil, sound.Loops{}) }

func (v *Voice) load(next *track, loops sound.Loops) {
	v.lock()
	v.rewind()
	previous := v.track
	v.track, v.paused = next, false
	v.head = playhead{loops: loops, looping: v.head.looping}
	v.pending = Events{FadeCompleted: v.pending.FadeCompleted}
	if next != nil {
		v.head.format, v.frequency = next.format, next.format.Rate
	}
	v.unlock()
	if previous != nil {
		previous.close()
	}
}

// Play starts the sound from its current position.
func (v *Voice) Play() {
	v.lock()
	defer v.unlock()
	if v.track != nil && !v.playing {
		v.playing, v.pending.Ended = true, false
		v.mixer.playing = append(v.mixer.playing, v)
	}
}

// Stop stops the sound and rewinds it. A fade goes on.
func (v *Voice) Stop() {
	v.lock()
	defer v.unlock()
	v.rewind()
	v.pending.Labels, v.pending.Ended = nil, false
}

// State is a voice at one moment.
type State struct {
	Level
	Format    sound.Format // zero without a sound
	Position  int64        // in the sound's frames
	Frequency int          // the sound's frames played in a second
	Flags     sound.Flags
	Playing   bool // true while paused, too
	Paused    bool
	Looping   bool
	Fading    bool
}

// State returns the voice's present state.
func (v *Voice) State() State {
	v.lock()
	defer v.unlock()
	return State{
		Level: v.level, Format: v.head.format, Position: v.head.position, Frequency: v.frequency, Flags: v.head.flags,
		Playing: v.playing, Paused: v.paused, Looping: v.head.looping, Fading: v.fade != nil,
	}
}

// SetPaused holds the sound where it is, or lets it go on.
func (v *Voice) SetPaused(paused bool) {
	v.lock()
	defer v.unlock()
	v.paused = paused
}

// SetLooping says whether the sound starts again at its end. Links are followed either way.
func (v *Voice) SetLooping(looping bool) {
	v.lock()
	defer v.unlock()
	v.head.looping = looping
}

// SetPosition moves to a frame. A position outside the sound is ignored.
func (v *Voice) SetPosition(frame int64) {
	now := v.lock()
	defer v.unlock()
	if frame >= 0 && frame < v.head.format.Frames {
		v.head.seek(frame)
		v.renderer = nil
		v.restartReckoning(now)
	}
}

// SetFrequency changes speed and pitch together. Zero restores the sound's own rate.
func (v *Voice) SetFrequency(framesPerSecond int) {
	v.restartReckoning(v.lock())
	defer v.unlock()
	v.frequency = min(max(framesPerSecond, minFrequency), sound.MaxRate)
	if framesPerSecond == 0 {
		v.frequency = v.head.format.Rate
	}
}

// SetStretch changes length and pitch independently.
func (v *Voice) SetStretch(stretch Stretch) {
	v.restartReckoning(v.lock())
	defer v.unlock()
	limit := func(scale float64) float64 {
		if scale > 0 {
			return min(max(scale, minScale), maxScale)
		}
		return 1
	}
	stretch.Time, stretch.Pitch = limit(stretch.Time), limit(stretch.Pitch)
	v.stretch = stretch
}

// SetFlag sets one of the flags that links test.
func (v *Voice) SetFlag(index, value int) {
	v.lock()
	defer v.unlock()
	v.head.flags.Set(index, value)
}

// SetVolume sets Level.Volume. A fade goes on from there to its target.
func (v *Voice) SetVolume(volume int) {
	now := v.lock()
	defer v.unlock()
	v.level.Volume = clampVolume(volume)
	if v.fade != nil {
		v.fade.from, v.fade.start = v.level.Volume, max(now, v.fade.start)
	}
}

// SetVolume2 sets Level.Volume2.
func (v *Voice) SetVolume2(volume int) {
	v.lock()
	defer v.unlock()
	v.level.Volume2 = clampVolume(volume)
}

// SetPan sets Level.Pan.
func (v *Voice) SetPan(pan int) {
	v.lock()
	defer v.unlock()
	v.level.Pan = min(max(pan, -FullVolume), FullVolume)
}

// Fade moves the volume evenly to a target, after a delay, whether or not a sound is playing.
func (v *Voice) Fade(to int, delay, length time.Duration) {
	now := v.lock()
	defer v.unlock()
	v.fade = &volumeFade{from: v.level.Volume, to: clampVolume(to), start: now + delay, end: now + delay + length}
	v.pending.FadeCompleted = false
}

// StopFade ends a fade, at its target if finish is set and otherwise where it is. It
// reports whether there was one whose end has not been polled; Poll will not report it.
func (v *Voice) StopFade(finish bool) bool {
	v.lock()
	defer v.unlock()
	wasFading := v.fade != nil || v.pending.FadeCompleted
	if v.fade != nil && finish {
		v.level.Volume = v.fade.to
	}
	v.fade, v.pending.FadeCompleted = nil, false
	return wasFading
}

// Poll returns the events since the last call.
func (v *Voice) Poll() Events {
	v.lock()
	defer v.unlock()
	events := v.pending
	v.pending = Events{}
	return events
}

// NextPoll returns how long it is until Poll may have something to report, if the voice
// is left alone. It returns false if that is never.
func (v *Voice) NextPoll() (time.Duration, bool) {
	now := v.lock()
	defer v.unlock()
	if p := v.pending; len(p.Labels) > 0 || p.Ended || p.FadeCompleted || p.Err != nil {
		return 0, true
	}
	const never = time.Duration(math.MaxInt64)
	wait := never
	if v.running() {
		const longestWait = time.Hour
		frames := float64(v.framesSince + v.head.framesToNextMark())
		sinceEpoch := math.Ceil(frames * float64(time.Second) / v.framesPerSecond())
		wait = max(time.Duration(min(sinceEpoch-float64(now-v.epoch), float64(longestWait))), minPollInterval)
	}
	if v.fade != nil {
		wait = min(wait, v.fade.end-now)
	}
	return wait, wait != never
}

// gain returns the factors for the left and right samples.
func (v *Voice) gain() Frame {
	if v.mixer.muted() {
		return Frame{}
	}
	fraction := func(volume int) float64 { return float64(volume) / FullVolume }
	level := fraction(v.level.Volume) * fraction(v.level.Volume2) * fraction(v.mixer.volume)
	pan := fraction(v.level.Pan)
	return Frame{amplitude(level * min(1-pan, 1)), amplitude(level * min(1+pan, 1))}
}
