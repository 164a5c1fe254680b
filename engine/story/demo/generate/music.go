package main

import (
	"encoding/binary"
	"fmt"
	"math"
)

const (
	rate = 16000
	// beat is an eighth note, in samples, and a bar has six.
	beat = rate * 3 / 8
	bar  = 6 * beat
)

// partial is one overtone of an instrument: its pitch as a multiple, its strength, and how fast it dies.
type partial struct{ pitch, strength, decay float64 }

// strike adds a note, given as a MIDI number. What passes the end comes round to loopStart, so the loop has no seam.
func strike(samples []float64, at, loopStart, note int, loudness float64, partials []partial) {
	const ring = 4 * rate
	frequency := 440 * math.Pow(2, float64(note-69)/12)
	for i := range ring {
		t, sum := float64(i)/rate, 0.0
		for _, p := range partials {
			sum += p.strength * math.Exp(-p.decay*t) * math.Sin(2*math.Pi*frequency*p.pitch*t)
		}
		to := at + i
		if to >= len(samples) {
			to += loopStart - len(samples)
		}
		samples[to] += loudness * sum * unit(t*120) * unit(float64(ring-i)/rate)
	}
}

// theme returns a lullaby whose first bar is heard once, and the .sli that loops the rest.
func theme() (wav, loops []byte) {
	harp := []partial{{1, 1, 1.5}, {2, 0.35, 2.6}, {3, 0.12, 4}}
	musicBox := []partial{{1, 1, 1.7}, {2, 0.14, 3}, {4, 0.1, 7}}
	const rest = 0
	bars := []struct {
		chord  [3]int
		melody [6]int
	}{
		{[3]int{48, 55, 62}, [6]int{}},
		{[3]int{45, 52, 60}, [6]int{76, rest, rest, 72, 74, 76}},
		{[3]int{41, 48, 57}, [6]int{81, rest, 79, 76, rest, rest}},
		{[3]int{48, 55, 64}, [6]int{79, rest, rest, 76, 74, 72}},
		{[3]int{43, 50, 59}, [6]int{74, rest, rest, rest, rest, 71}},
		{[3]int{45, 52, 60}, [6]int{72, rest, 76, 81, rest, 83}},
		{[3]int{41, 48, 57}, [6]int{84, rest, 81, 79, rest, 76}},
		{[3]int{43, 50, 59}, [6]int{74, rest, 76, 79, rest, 74}},
		{[3]int{48, 55, 62}, [6]int{72, rest, rest, rest, rest, rest}},
	}
	samples := make([]float64, len(bars)*bar)
	for i, b := range bars {
		for step, member := range [6]int{0, 1, 2, 1, 2, 1} {
			at := i*bar + step*beat
			if strike(samples, at, bar, b.chord[member], 0.085, harp); b.melody[step] != rest {
				strike(samples, at, bar, b.melody[step], 0.13, musicBox)
			}
		}
	}
	return encodeWAV(samples), fmt.Appendf(nil, "LoopStart=%d\nLoopLength=%d\n", bar, len(samples)-bar)
}

func bell() []byte {
	samples := make([]float64, 4*rate)
	strike(samples, 0, 0, 69, 0.22, []partial{{0.5, 0.5, 1.2}, {1, 1, 1.6}, {1.19, 0.5, 2}, {2, 0.6, 2.6}, {2.74, 0.3, 4}, {4.1, 0.15, 7}})
	return encodeWAV(samples)
}

func encodeWAV(samples []float64) []byte {
	const pcm, channels, bytesEach = 1, 1, 2
	le, size := binary.LittleEndian, uint32(bytesEach*len(samples))
	wav := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	wav = le.AppendUint16(le.AppendUint16(le.AppendUint32(wav, 16), pcm), channels)
	wav = le.AppendUint32(le.AppendUint32(wav, rate), rate*bytesEach)
	wav = le.AppendUint16(le.AppendUint16(wav, bytesEach), 8*bytesEach)
	wav = le.AppendUint32(append(wav, "data"...), size)
	for _, sample := range samples {
		wav = le.AppendUint16(wav, uint16(int16(math.MaxInt16*min(max(sample, -1), 1))))
	}
	return wav
}
