package sound

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

var errADPCMFormat = errors.New("impossible ADPCM format")

func int16At(data []byte, offset int) int {
	return int(int16(binary.LittleEndian.Uint16(data[offset:])))
}

func clamp16(sample int) int { return min(max(sample, math.MinInt16), math.MaxInt16) }

// msADPCM is Microsoft's ADPCM. A block starts with seven bytes a channel, which
// hold its first two frames; the rest is one nibble a sample, high nibble first.
func msADPCM(channels, blockBytes int, formatChunk []byte) (blockCodec, error) {
	const tableOffset = 22
	header := 7 * channels
	if blockBytes < header || len(formatChunk) < tableOffset+4 {
		return blockCodec{}, errADPCMFormat
	}
	table := formatChunk[tableOffset:]
	frames := func(bytes int) int {
		if bytes < header {
			return 0
		}
		return 2 + (bytes-header)*2/channels
	}
	decode := func(dst []float32, block []byte) []float32 {
		samples := frames(len(block)) * channels
		dst = slices.Grow(dst, samples)[:samples]
		for channel := range channels {
			predictor := 4 * min(int(block[channel]), len(table)/4-1)
			state := msState{
				weights: [2]int{int16At(table, predictor), int16At(table, predictor+2)},
				step:    int16At(block, channels+2*channel),
				last:    [2]int{int16At(block, 3*channels+2*channel), int16At(block, 5*channels+2*channel)},
			}
			dst[channel], dst[channels+channel] = from16Bits(state.last[1]), from16Bits(state.last[0])
			for i := channel; 2*channels+i < samples; i += channels {
				dst[2*channels+i] = from16Bits(state.next(block[header+i/2] >> (4 - i%2*4) & 15))
			}
		}
		return dst
	}
	return blockCodec{blockBytes, frames, decode}, nil
}

// imaADPCM is IMA (DVI) ADPCM. A block starts with four bytes a channel, which hold
// its first frame; then the channels take turns with eight samples, low nibble first.
func imaADPCM(channels, blockBytes, bits int) (blockCodec, error) {
	group := 4 * channels
	if blockBytes < group || bits != 4 {
		return blockCodec{}, errADPCMFormat
	}
	frames := func(bytes int) int { return max(bytes/group*8-7, 0) }
	decode := func(dst []float32, block []byte) []float32 {
		count := frames(len(block))
		dst = slices.Grow(dst, count*channels)[:count*channels]
		for channel := range channels {
			state := imaState{sample: int16At(block, 4*channel), index: int(block[4*channel+2])}
			dst[channel] = from16Bits(state.sample)
			for i := range count - 1 {
				dst[(i+1)*channels+channel] = from16Bits(state.next(block[(i/8+1)*group+4*channel+i%8/2] >> (i % 2 * 4) & 15))
			}
		}
		return dst
	}
	return blockCodec{blockBytes, frames, decode}, nil
}

// msState is one channel of Microsoft's ADPCM.
type msState struct {
	weights, last [2]int // the latest sample first
	step          int
}

func (s *msState) next(nibble byte) int {
	sample := clamp16((s.last[0]*s.weights[0]+s.last[1]*s.weights[1])>>8 + int(int8(nibble<<4)>>4)*s.step)
	s.last = [2]int{sample, s.last[0]}
	s.step = min(max(s.step*msAdaptation[nibble]>>8, 16), 1<<20)
	return sample
}

// imaState is one channel of IMA ADPCM.
type imaState struct{ sample, index int }

func (s *imaState) next(nibble byte) int {
	s.index = min(max(s.index, 0), len(imaSteps)-1)
	step, bits := imaSteps[s.index], int(nibble)
	change := step>>3 + bits&1*(step>>2) + bits>>1&1*(step>>1) + bits>>2&1*step
	if bits&8 != 0 {
		change = -change
	}
	s.sample = clamp16(s.sample + change)
	s.index += imaIndexChanges[bits&7]
	return s.sample
}

// The two standards' tables.
var (
	msAdaptation = [16]int{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}
	msWeights    = [...][2]int{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}

	imaIndexChanges = [8]int{-1, -1, -1, -1, 2, 4, 6, 8}
	imaSteps        = [...]int{
		7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
		107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796,
		876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428,
		4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350,
		22385, 24623, 27086, 29794, 32767,
	}
)
