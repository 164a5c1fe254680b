package audio

// MaxSamples is the most frames that Voice.Samples returns at once.
const MaxSamples = 1 << 15

// deviceLatency is about how many frames have been mixed but not yet heard.
const deviceLatency = Rate / 20

// recentFrames holds the end of what a voice gave the device. A nil one holds nothing.
type recentFrames struct {
	ring  [MaxSamples]Frame
	total int64
}

func (r *recentFrames) add(frames []Frame) {
	if r == nil {
		return
	}
	for _, frame := range frames {
		r.ring[r.total%MaxSamples] = frame
		r.total++
	}
}

// KeepSamples says whether Samples is to work, which costs a little memory and time.
func (v *Voice) KeepSamples(keep bool) {
	v.lock()
	defer v.unlock()
	if !keep {
		v.recent = nil
	} else if v.recent == nil {
		v.recent = new(recentFrames)
	}
}

// Samples fills dst with the sound that is being heard, before volume and pan, for a
// game that draws it. It starts ahead frames later, as far as those are known. It
// returns the number of frames, which is 0 unless the voice is playing and keeps samples.
//
// With no device nothing else decodes the sound, so then this call does.
func (v *Voice) Samples(dst []Frame, ahead int) int {
	dst = dst[:min(len(dst), MaxSamples)]
	now := v.lock()
	if v.recent == nil || !v.running() {
		v.unlock()
		return 0
	}
	if now >= v.mixer.deviceUntil {
		track, position := v.track, v.head.position
		v.unlock()
		if track.readAt(dst, max(position+int64(ahead), 0)) != nil {
			return 0
		}
		return len(dst)
	}
	defer v.unlock()
	start := v.recent.total - int64(min(max(deviceLatency-ahead, len(dst)), MaxSamples))
	for i := range dst {
		dst[i] = v.recent.ring[(start+int64(i)+MaxSamples)%MaxSamples]
	}
	return len(dst)
}
