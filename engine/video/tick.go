package video

import (
	"time"

	"github.com/krkr/krkr/assets/sound"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/layer/pixel"
)

const (
	// retryInterval is how soon a decoder that is behind is asked again.
	retryInterval = 4 * time.Millisecond
	// maxDrift is how far pictures may stray from the sound, which a device takes in bursts.
	maxDrift = 150 * time.Millisecond
	// maxShortfall is how long the last picture stays while the sound goes on. A video that
	// has less than it claims, by more than this, is damaged.
	maxShortfall = 5 * time.Second
)

// tick shows what is due, and sets the alarm for what comes next.
func (p *Player) tick() error {
	if !p.playing && !p.still {
		return nil
	}
	if p.movie == nil {
		p.finish(true)
		return nil
	}
	now := p.env.Loop.Now()
	if !p.prime() {
		p.alarm.Set(now + retryInterval)
		return nil
	}
	if p.playing {
		p.keepTime(now)
	}
	end, due := p.end(), p.Frame()
	err := p.show(min(due, end-1))
	p.still = false
	if p.preparing {
		p.preparing = false
		p.listener.OnPeriod(Prepared)
	}
	switch {
	case !p.playing:
	case p.last >= 0 && p.last < end && p.info.TimeOf(p.info.Frames-p.last) > maxShortfall:
		p.finish(true)
	case due >= end:
		p.wrap()
	case p.next <= due && p.last < 0:
		p.alarm.Set(now + retryInterval)
	default:
		p.alarm.Set(max(p.clock.reaches(p.info.TimeOf(due+1)), now+time.Microsecond))
	}
	return err
}

// patient reports whether the game waits for the decoder.
func (p *Player) patient() bool {
	_, virtual := p.env.Loop.Clock.(*loop.VirtualClock)
	return virtual
}

// prime starts decoding from the current position, and reports whether playback can begin.
func (p *Player) prime() bool {
	if p.run == nil {
		p.next, p.last = p.Frame(), -1
		if p.ahead != nil && p.ahead.from == p.next {
			p.run, p.ahead = p.ahead, nil
		} else {
			p.run = p.startRun(p.next)
		}
	}
	if p.ready {
		return true
	}
	if _, p.ready = receive(p.run.primed, p.patient()); p.ready && p.run.feed != nil {
		p.voice.Open(p.run.feed, nil, sound.Loops{})
	}
	return p.ready
}

// keepTime runs the clock and the sound, and keeps the one to the other.
func (p *Player) keepTime(now time.Duration) {
	p.clock.start(now)
	if feed := p.run.feed; feed != nil {
		format := feed.Format()
		frequency := int(float64(format.Rate) * p.clock.speed)
		if p.voice.State().Frequency != frequency {
			p.voice.SetFrequency(frequency)
		}
		p.voice.SetPaused(false)
		p.voice.Play()
		heard := p.info.TimeOf(p.run.from) + time.Duration(format.Milliseconds(p.voice.State().Position))*time.Millisecond
		if (heard - p.clock.position(now)).Abs() > time.Duration(float64(maxDrift)*max(p.clock.speed, 1)) {
			p.clock.set(heard)
			p.clock.start(now)
		}
	}
	if to, loops := p.loopsTo(); loops && (p.ahead == nil || p.ahead.from != to) {
		p.ahead.stop()
		p.ahead = p.startRun(to)
	}
}

func (p *Player) hasSegment() bool {
	start := max(p.cues.SegmentStart, 0)
	return p.cues.SegmentEnd > start && start < p.info.Frames
}

// end returns the first frame that is not shown.
func (p *Player) end() int {
	if p.hasSegment() {
		return min(p.cues.SegmentEnd, p.info.Frames)
	}
	return p.info.Frames
}

func (p *Player) loopsTo() (frame int, loops bool) {
	if p.hasSegment() {
		return max(p.cues.SegmentStart, 0), true
	}
	return 0, p.cues.Loop && p.info.Frames > 0
}

// show gives the listener the latest picture that has arrived, up to a frame.
func (p *Player) show(upTo int) (err error) {
	var latest *pixel.Bitmap
	first := p.next
	for p.next <= upTo && p.last < 0 {
		picture, arrived := receive(p.run.pictures, p.patient())
		if !arrived {
			break
		} else if picture == nil {
			p.last = p.next
			break
		}
		latest.Release()
		latest = picture
		p.next++
	}
	if latest != nil {
		err = p.listener.OnPicture(latest, p.next-1)
		latest.Release()
	}
	if mark := p.cues.Mark; p.playing && mark >= max(first-1, p.run.from) && mark <= upTo {
		p.reportMark()
	}
	return err
}

func (p *Player) reportMark() {
	p.cues.Mark = -1
	p.listener.OnPeriod(Marked)
}

// wrap acts on reaching the end.
func (p *Player) wrap() {
	to, loops := p.loopsTo()
	if !loops {
		p.finish(false)
		return
	}
	p.Seek(to)
	if p.hasSegment() {
		p.listener.OnPeriod(SegmentLooped)
	} else {
		p.listener.OnPeriod(Looped)
	}
}

// finish stops at the end. A video that is cut short first reports every period that the game may
// be waiting for, or the game would wait for ever.
func (p *Player) finish(cutShort bool) {
	wasPlaying := p.playing
	p.Close()
	p.clock.set(p.info.TimeOf(p.info.Frames))
	if p.preparing {
		p.listener.OnPeriod(Prepared)
	}
	p.still, p.preparing = false, false
	if !wasPlaying {
		return
	}
	if cutShort && p.cues.Mark >= 0 {
		p.reportMark()
	}
	if cutShort && p.cues.SegmentEnd > 0 {
		p.listener.OnPeriod(SegmentLooped)
	}
	if cutShort && p.cues.Loop {
		p.listener.OnPeriod(Looped)
	}
	p.listener.OnEnd()
}
