// Package video plays videos by a game's clock, with their sound in its mixer. It shows nothing
// itself: a [Player] hands each picture to its owner. On a virtual clock the game waits for the
// decoder, so that every run shows the same pictures; on a real one, late pictures are dropped.
package video

import (
	"errors"
	"io"
	"time"

	"github.com/krkr/krkr/assets/video"
	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer/pixel"
)

const noFFmpegNotice = "Some of this game's videos are skipped. To see them, install the program ffmpeg and put it on PATH."

// Limits on the speed of playback.
const minSpeed, maxSpeed = 0.01, 16

// Period is a kind of moment in playback. The values are the scripts' per* constants.
type Period int

// The periods.
const (
	Looped Period = iota
	Marked
	Prepared
	SegmentLooped
)

// Cues say where playback loops and what it reports. A negative frame is none.
type Cues struct {
	Loop bool
	// On reaching SegmentEnd, playback goes back to SegmentStart.
	SegmentStart, SegmentEnd int
	// Mark is reported once, when playback passes it.
	Mark int
}

// NoCues plays straight through.
func NoCues() Cues { return Cues{SegmentStart: -1, SegmentEnd: -1, Mark: -1} }

// A Listener hears from a Player, on the game's goroutine and never during one of the Player's methods.
// It must not call them either, but may post an event that does.
type Listener interface {
	// OnPicture gives the picture to show now. To keep it, take a [pixel.Bitmap.Share].
	OnPicture(picture *pixel.Bitmap, frame int) error
	OnPeriod(period Period)
	// OnEnd says that playback has stopped at the end.
	OnEnd()
}

// Player plays one video. It belongs to the game's goroutine.
type Player struct {
	env      *native.Env
	name     string
	movie    video.Movie // nil for a video that is skipped
	info     video.Info
	listener Listener
	cues     *Cues
	alarm    *loop.Alarm
	voice    *audio.Voice

	videoStream, audioStream int

	playing   bool
	still     bool // one picture is wanted although playback is paused
	preparing bool
	clock     clock

	run   *run
	next  int  // the frame that run gives next
	last  int  // the frame after which run had no more, or -1
	ready bool // run is primed, and its sound is in the voice
	ahead *run // started early from where playback will loop to
}

// Open readies a video, which is then paused at its start. The owner may change cues at any time, and
// must close the Player. A file that is missing is an error. One that cannot be decoded is logged,
// and gives a Player with no frames, which ends as soon as it plays.
func Open(env *native.Env, name string, cues *Cues, listener Listener) (*Player, error) {
	file, err := env.Storage.Stat(name)
	if err != nil {
		return nil, err
	}
	p := &Player{env: env, name: name, cues: cues, listener: listener, voice: env.Mixer.NewVoice(), clock: clock{speed: 1}}
	p.alarm = env.Loop.NewAlarm(p.tick)
	switch movie, err := video.Open(func() (io.ReadSeekCloser, error) { return env.Storage.Background().Open(file.Name) }); {
	case errors.Is(err, video.ErrNoFFmpeg):
		if env.Log.Once(noFFmpegNotice) {
			// A player may have no terminal. The game does not wait for the answer.
			env.Host.Ask(host.Dialog{Title: env.Title, Text: noFFmpegNotice}, func(host.Answer) {})
		}
	case err != nil:
		env.Log.Once("The video %s is skipped: %v", name, env.Storage.Diagnose(file.Name, err))
	default:
		p.movie, p.info = movie, movie.Info()
	}
	p.audioStream = min(p.info.AudioStreams-1, 0)
	return p, nil
}

// Close stops playback and decoding.
func (p *Player) Close() {
	p.Pause()
	p.alarm.Stop()
	p.dropRuns()
}

// Info describes the video.
func (p *Player) Info() video.Info { return p.info }

// Voice is where the sound plays, for its volume and pan.
func (p *Player) Voice() *audio.Voice { return p.voice }

// Play goes on from the current position, or from the start if that is the end.
func (p *Player) Play() {
	if p.Frame() >= p.info.Frames {
		p.Seek(0)
	}
	p.playing = true
	p.wake()
}

// Pause holds playback where it is.
func (p *Player) Pause() {
	p.playing = false
	p.clock.hold(p.env.Loop.Now())
	p.voice.SetPaused(true)
}

// Prepare pauses at the start, and reports [Prepared] once the first picture has been given.
func (p *Player) Prepare() {
	p.Pause()
	p.Seek(0)
	p.preparing = true
	p.ShowStill()
}

// ShowStill asks for the picture at the current position, if it has not been given yet.
func (p *Player) ShowStill() {
	p.still = true
	p.wake()
}

// Position is how far into the video playback is.
func (p *Player) Position() time.Duration {
	return min(p.clock.position(p.env.Loop.Now()), p.info.TimeOf(p.info.Frames))
}

// Frame is Position in frames.
func (p *Player) Frame() int { return p.info.FrameAt(p.Position()) }

// Seek moves to a frame.
func (p *Player) Seek(frame int) {
	frame = min(max(frame, 0), p.info.Frames)
	p.dropRun()
	p.clock.set(p.info.TimeOf(frame))
	p.wake()
}

// Speed is 1 for normal playback.
func (p *Player) Speed() float64 { return p.clock.speed }

// SetSpeed changes the speed of pictures and sound. One that is not above zero is ignored.
func (p *Player) SetSpeed(speed float64) {
	if speed > 0 {
		p.clock.hold(p.env.Loop.Now())
		p.clock.speed = min(max(speed, minSpeed), maxSpeed)
		p.wake()
	}
}

// Streams returns the numbers of the streams that play, or -1 where there is none.
func (p *Player) Streams() (pictures, sound int) {
	return min(p.videoStream, p.info.VideoStreams-1), p.audioStream
}

// SelectStreams changes the streams that play, unless the video has no such streams.
func (p *Player) SelectStreams(pictures, sound int) {
	exist := pictures >= 0 && pictures < p.info.VideoStreams && sound >= -1 && sound < p.info.AudioStreams
	if exist && (pictures != p.videoStream || sound != p.audioStream) {
		p.videoStream, p.audioStream = pictures, sound
		p.dropRuns()
		p.Seek(p.Frame())
	}
}

func (p *Player) wake() { p.alarm.Set(p.env.Loop.Now()) }

func (p *Player) dropRun() {
	p.voice.Close()
	p.run.stop()
	p.run, p.ready = nil, false
}

func (p *Player) dropRuns() {
	p.dropRun()
	p.ahead.stop()
	p.ahead = nil
}
