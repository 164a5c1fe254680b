package sound

import (
	"encoding/binary"
	"errors"
	"slices"
)

// TCWF is Kirikiri's own format. Its channels take turns with blocks, in which each sample is a byte:
// the low nibble is Microsoft's ADPCM, and the high one is IMA ADPCM of the error that this leaves.
const (
	tcwfMagic        = "TCWF0\x1a"
	tcwfLargestBlock = 1 << 17
)

type tcwfHeader struct {
	Magic                                  [len(tcwfMagic)]byte
	Channels, _                            uint8
	Rate, Blocks, BlockBytes, BlockSamples int32
}

type tcwfBlockHeader struct {
	First, Second, Step int16
	Predictor, IMAIndex uint8
	// Peaks are the worst errors that remain.
	Peaks [6]struct {
		At     uint16
		Excess int16
	}
}

func openTCWF(file *section) (Decoder, error) {
	var header tcwfHeader
	headerBytes, err := binary.Decode(file.bytesAt(0, binary.Size(header)), binary.LittleEndian, &header)
	channels, blockBytes, samples := int(header.Channels), int(header.BlockBytes), int(header.BlockSamples)
	if err != nil || samples < 2 || blockBytes > tcwfLargestBlock || samples-2 > blockBytes-binary.Size(tcwfBlockHeader{}) {
		return nil, errors.New("bad TCWF file: its header is impossible")
	}
	format := Format{Rate: int(header.Rate), Channels: channels, Bits: 16}
	if err := format.validate(); err != nil {
		return nil, err
	}
	one := make([]int, samples)
	codec := blockCodec{
		blockBytes: channels * blockBytes,
		frames:     func(bytes int) int { return bytes / (channels * blockBytes) * samples },
		decode: func(dst []float32, blocks []byte) []float32 {
			dst = slices.Grow(dst, channels*samples)[:channels*samples]
			for channel := range channels {
				decodeTCWFBlock(one, blocks[channel*blockBytes:])
				for i, sample := range one {
					dst[i*channels+channel] = from16Bits(sample)
				}
			}
			return dst
		},
	}
	return newBlockDecoder(format, wavChunks{data: file.slice(int64(headerBytes), file.size)}, codec), nil
}

func decodeTCWFBlock(samples []int, block []byte) {
	var header tcwfBlockHeader
	headerBytes, _ := binary.Decode(block, binary.LittleEndian, &header) // openTCWF has checked the size
	samples[0], samples[1] = int(header.First), int(header.Second)
	coarse := msState{
		weights: msWeights[min(int(header.Predictor), len(msWeights)-1)],
		last:    [2]int{samples[1], samples[0]}, step: int(header.Step),
	}
	fine := imaState{index: int(header.IMAIndex)}
	for i, nibbles := range block[headerBytes:][:len(samples)-2] {
		samples[i+2] = clamp16(coarse.next(nibbles&15) + fine.next(nibbles>>4))
	}
	for _, peak := range header.Peaks {
		if int(peak.At) < len(samples) {
			samples[peak.At] = clamp16(samples[peak.At] - int(peak.Excess))
		}
	}
}
