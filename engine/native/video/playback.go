package video

import (
	"time"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/video"
	"github.com/krkr/krkr/script"
)

type class = script.Class[*overlay]

// command adds a method that does nothing while no video is open.
func command(k *class, name string, minArgs int, run func(*overlay, *script.Call) error) {
	k.Action(name, minArgs, func(v *overlay, c *script.Call) error {
		if v.player == nil {
			return nil
		}
		return run(v, c)
	})
}

// setting adds a property of the open video, which without one reads as closed and ignores
// what it is given. With a nil set it is read-only.
func setting[V native.Plain](k *class, name string, closed V, get func(*video.Player) V, set func(*overlay, V)) {
	var assign func(*overlay, *script.Call) error
	if set != nil {
		assign = func(v *overlay, c *script.Call) error {
			var value V
			err := native.Assign(&value, c)
			if err == nil && v.player != nil {
				set(v, value)
			}
			return err
		}
	}
	k.Property(name, func(v *overlay) script.Value {
		if v.player == nil {
			return native.ValueOf(closed)
		}
		return native.ValueOf(get(v.player))
	}, assign)
}

func (v *overlay) seek(frame int) {
	if v.player.Seek(frame); v.status == paused {
		v.player.ShowStill()
	}
}

func definePlayback(k *class) {
	transition := func(name string, act func(*video.Player), next status) {
		command(k, name, 0, func(v *overlay, _ *script.Call) error {
			act(v.player)
			v.preparing = name == "prepare"
			return v.setStatus(next)
		})
	}
	transition("play", (*video.Player).Play, playing)
	transition("pause", (*video.Player).Pause, paused)
	transition("stop", (*video.Player).Pause, stopped)
	transition("prepare", (*video.Player).Prepare, playing)
	command(k, "rewind", 0, func(v *overlay, _ *script.Call) error {
		v.seek(0)
		return nil
	})

	setting(k, "frame", 0, (*video.Player).Frame, (*overlay).seek)
	setting(k, "position", 0, func(p *video.Player) int { return int(p.Position().Milliseconds()) },
		func(v *overlay, ms int) { v.seek(v.player.Info().FrameAt(time.Duration(ms) * time.Millisecond)) })
	setting(k, "playRate", 0, (*video.Player).Speed, func(v *overlay, speed float64) { v.player.SetSpeed(speed) })
	setting(k, "fps", 0, func(p *video.Player) float64 { return p.Info().Rate }, nil)
	setting(k, "numberOfFrame", 0, func(p *video.Player) int { return p.Info().Frames }, nil)
	setting(k, "totalTime", 0, func(p *video.Player) int { return int(p.Info().TimeOf(p.Info().Frames).Milliseconds()) }, nil)
	setting(k, "originalWidth", 0, func(p *video.Player) int { return p.Info().Size.X }, nil)
	setting(k, "originalHeight", 0, func(p *video.Player) int { return p.Info().Size.Y }, nil)
	defineStreams(k)
}

func defineStreams(k *class) {
	setting(k, "audioVolume", 100000, func(p *video.Player) int { return p.Voice().State().Volume },
		func(v *overlay, volume int) { v.player.Voice().SetVolume(volume) })
	setting(k, "audioBalance", 0, func(p *video.Player) int { return p.Voice().State().Pan },
		func(v *overlay, pan int) { v.player.Voice().SetPan(pan) })
	setting(k, "numberOfAudioStream", 0, func(p *video.Player) int { return p.Info().AudioStreams }, nil)
	setting(k, "numberOfVideoStream", 0, func(p *video.Player) int { return p.Info().VideoStreams }, nil)

	pictures := func(p *video.Player) int {
		stream, _ := p.Streams()
		return stream
	}
	sound := func(p *video.Player) int {
		_, stream := p.Streams()
		return stream
	}
	selectSound := func(v *overlay, stream int) { v.player.SelectStreams(pictures(v.player), stream) }
	setting(k, "enabledAudioStream", -1, sound, selectSound)
	setting(k, "enabledVideoStream", -1, pictures, func(v *overlay, stream int) { v.player.SelectStreams(stream, sound(v.player)) })
	command(k, "selectAudioStream", 1, func(v *overlay, c *script.Call) error {
		selectSound(v, c.Int(0))
		return nil
	})
}

// defineCues adds the members that outlast the video that is open.
func defineCues(k *class) {
	native.Field(k, "loop", func(v *overlay) *bool { return &v.cues.Loop })
	native.Field(k, "periodEventFrame", func(v *overlay) *int { return &v.cues.Mark })
	k.Property("segmentLoopStartFrame", func(v *overlay) script.Value { return script.Int(v.cues.SegmentStart) }, nil)
	k.Property("segmentLoopEndFrame", func(v *overlay) script.Value { return script.Int(v.cues.SegmentEnd) }, nil)
	cue := func(name string, minArgs int, change func(*video.Cues, *script.Call)) {
		k.Action(name, minArgs, func(v *overlay, c *script.Call) error {
			change(&v.cues, c)
			return nil
		})
	}
	cue("setSegmentLoop", 2, func(cues *video.Cues, c *script.Call) { cues.SegmentStart, cues.SegmentEnd = c.Int(0), c.Int(1) })
	cue("cancelSegmentLoop", 0, func(cues *video.Cues, _ *script.Call) { cues.SegmentStart, cues.SegmentEnd = -1, -1 })
	cue("setPeriodEvent", 0, func(cues *video.Cues, c *script.Call) { cues.Mark = c.IntOr(0, -1) })
	cue("cancelPeriodEvent", 0, func(cues *video.Cues, _ *script.Call) { cues.Mark = -1 })
}
