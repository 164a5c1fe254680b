package audio

import "slices"

// source fills dst with the next frames. It returns fewer only when it has ended.
type source func(dst []Frame) int

// renderer turns one uninterrupted run of a voice into samples, on the device's goroutine:
// from the playhead's spans, through the vocoder and the resampler, to the mix.
type renderer struct {
	voice *Voice
	track *track

	fade    *crossfade // the one that blended holds
	blended []Frame
	vocoder *vocoder // nil until the voice is first stretched
	rate    resampler

	gain    Frame
	started bool
}

func newRenderer(v *Voice) *renderer {
	r := &renderer{voice: v, track: v.track}
	r.rate = resampler{kernel: v.mixer.kernel, input: lookahead{source: r.readStretched}}
	return r
}

// mixInto adds the voice's next frames to out.
func (r *renderer) mixInto(out, scratch []Frame, job mixJob) {
	// To raise the pitch alone, the sound is made longer and then played faster.
	lengthening := job.stretch.Time * job.stretch.Pitch
	if r.vocoder == nil && lengthening != 1 {
		r.vocoder = newVocoder(r.readSound, job.stretch)
	}
	if r.vocoder != nil {
		r.vocoder.lengthening = lengthening
	}
	n := r.rate.read(scratch, float64(job.frequency)*job.stretch.Pitch/Rate)

	// The gain slides to its new value, because a step would click.
	if !r.started {
		r.gain, r.started = job.gain, true
	}
	for side, target := range job.gain {
		slope := (target - r.gain[side]) / float32(len(out))
		for i, frame := range scratch[:n] {
			out[i][side] += frame[side] * (r.gain[side] + slope*float32(i+1))
		}
	}
	r.gain = job.gain
	if n < len(out) {
		r.withVoice((*Voice).finish)
	}
}

// withVoice runs f under the lock, unless the game has since stopped or moved the voice.
func (r *renderer) withVoice(f func(*Voice)) {
	r.voice.mixer.mu.Lock()
	defer r.voice.mixer.mu.Unlock()
	if r.voice.renderer == r {
		f(r.voice)
	}
}

func (r *renderer) readStretched(dst []Frame) int {
	read := r.readSound
	if r.vocoder != nil {
		read = r.vocoder.read
	}
	n := read(dst)
	r.withVoice(func(v *Voice) { v.recent.add(dst[:n]) })
	return n
}

// readSound moves the playhead on and decodes what it passes.
func (r *renderer) readSound(dst []Frame) (filled int) {
	for filled < len(dst) {
		var next span
		var more bool
		r.withVoice(func(v *Voice) { next, more = v.head.advance(int64(len(dst)-filled), v.passLabel) })
		if !more {
			break
		}
		part := dst[filled : filled+int(next.length)]
		if next.fade == nil {
			r.decode(part, next.start)
		} else {
			copy(part, r.blend(next.fade)[next.start:])
		}
		filled += len(part)
	}
	return filled
}

func (r *renderer) decode(dst []Frame, position int64) {
	if err := r.track.readAt(dst, position); err != nil {
		r.withVoice(func(v *Voice) { v.pending.Err = err })
	}
}

// blend returns the whole of a crossfade. Making it at once costs a single seek.
func (r *renderer) blend(fade *crossfade) []Frame {
	length := int(fade.before + fade.after)
	if fade == r.fade {
		return r.blended[:length]
	}
	r.fade, r.blended = fade, slices.Grow(r.blended[:0], 2*length)[:2*length]
	leaving, entering := r.blended[:length], r.blended[length:]
	r.decode(leaving, fade.from-fade.before)
	r.decode(entering, fade.to-fade.before)
	for i := range leaving {
		// The two are equally loud at the jump.
		weight := 0.5 * float32(i) / float32(fade.before)
		if past := int64(i) - fade.before; past >= 0 {
			weight = 0.5 + 0.5*float32(past)/float32(fade.after)
		}
		for side := range leaving[i] {
			leaving[i][side] += (entering[i][side] - leaving[i][side]) * weight
		}
	}
	return leaving
}

// lookahead is a sliding window over a source, which reads as silence outside it.
type lookahead struct {
	source source
	frames []Frame
	start  int64 // the index of frames[0]
	ended  bool
}

func (l *lookahead) end() int64 { return l.start + int64(len(l.frames)) }

// slide forgets what is before from, and reads up to to.
func (l *lookahead) slide(from, to int64) {
	if missing := int(to - l.end()); missing > 0 && !l.ended {
		held := len(l.frames)
		l.frames = slices.Grow(l.frames, missing)
		n := l.source(l.frames[held : held+missing])
		l.frames, l.ended = l.frames[:held+n], n < missing
	}
	if old := min(from-l.start, int64(len(l.frames))); old > 0 {
		l.frames = l.frames[:copy(l.frames, l.frames[old:])]
		l.start += old
	}
}

func (l *lookahead) at(index int64) Frame {
	if i := index - l.start; i >= 0 && i < int64(len(l.frames)) {
		return l.frames[i]
	}
	return Frame{}
}
