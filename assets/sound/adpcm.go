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
		adaptation := [16]int{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}
		samples := frames(len(block)) * channels
		dst = slices.Grow(dst, samples)[:samples]
		for channel := range channels {
			predictor := 4 * min(int(block[channel]), len(table)/4-1)
			weight1, weight2 := int16At(table, predictor), int16At(table, predictor+2)
			step := int16At(block, channels+2*channel)
			last, beforeLast := int16At(block, 3*channels+2*channel), int16At(block, 5*channels+2*channel)
			dst[channel], dst[channels+channel] = from16Bits(beforeLast), from16Bits(last)
			for i := channel; 2*channels+i < samples; i += channels {
				nibble := block[header+i/2] >> (4 - i%2*4) & 15
				signed := int(int8(nibble<<4) >> 4)
				last, beforeLast = clamp16((last*weight1+beforeLast*weight2)>>8+signed*step), last
				step = min(max(step*adaptation[nibble]>>8, 16), 1<<20)
				dst[2*channels+i] = from16Bits(last)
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
	steps := imaSteps()
	decode := func(dst []float32, block []byte) []float32 {
		stepChange := [8]int{-1, -1, -1, -1, 2, 4, 6, 8}
		count := frames(len(block))
		dst = slices.Grow(dst, count*channels)[:count*channels]
		for channel := range channels {
			sample, index := int16At(block, 4*channel), int(block[4*channel+2])
			dst[channel] = from16Bits(sample)
			for i := range count - 1 {
				nibble := int(block[(i/8+1)*group+4*channel+i%8/2] >> (i % 2 * 4))
				index = min(max(index, 0), len(steps)-1)
				step := steps[index]
				change := step>>3 + nibble&1*(step>>2) + nibble>>1&1*(step>>1) + nibble>>2&1*step
				if nibble&8 != 0 {
					change = -change
				}
				sample = clamp16(sample + change)
				index += stepChange[nibble&7]
				dst[(i+1)*channels+channel] = from16Bits(sample)
			}
		}
		return dst
	}
	return blockCodec{blockBytes, frames, decode}, nil
}

// imaSteps is the standard's table of step sizes.
func imaSteps() []int {
	return []int{
		7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
		107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796,
		876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428,
		4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350,
		22385, 24623, 27086, 29794, 32767,
	}
}
