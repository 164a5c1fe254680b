package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// WAV format tags.
const (
	tagPCM        = 0x0001
	tagMSADPCM    = 0x0002
	tagFloat      = 0x0003
	tagALaw       = 0x0006
	tagMuLaw      = 0x0007
	tagIMAADPCM   = 0x0011
	tagExtensible = 0xfffe
)

const (
	maxFormatChunk = 4096
	// pcmBlockFrames is how much plain sound is converted at a time.
	pcmBlockFrames = 1024
)

// wavDecoder reads any encoding whose blocks decode independently of each other.
type wavDecoder struct {
	format Format
	data   *section
	codec  blockCodec

	block   []byte
	decoded []float32
	pending []float32 // the part of decoded that has not been read
	frame   int64
}

// blockCodec describes an encoding. The last block of a sound may be short.
type blockCodec struct {
	blockBytes int
	frames     func(bytes int) int
	decode     func(dst []float32, block []byte) []float32
}

// wavChunks is what a decoder needs from a RIFF file.
type wavChunks struct {
	format []byte
	data   *section
	frames int64 // from the fact chunk, or 0
}

func readChunks(file *section) (wavChunks, error) {
	var chunks wavChunks
	for offset := int64(12); chunks.format == nil || chunks.data == nil; {
		header := file.bytesAt(offset, 12)
		if len(header) < 8 {
			return chunks, errors.New("bad WAV file: its format or its data is missing")
		}
		offset += 8
		size := int64(binary.LittleEndian.Uint32(header[4:]))
		switch string(header[:4]) {
		case "fmt ":
			chunks.format = file.bytesAt(offset, int(min(size, maxFormatChunk)))
		case "fact":
			if len(header) == 12 {
				chunks.frames = int64(binary.LittleEndian.Uint32(header[8:]))
			}
		case "data":
			chunks.data = file.slice(offset, size)
		}
		offset += size + size&1
	}
	if len(chunks.format) < 16 {
		return chunks, errors.New("bad WAV file: its format is cut short")
	}
	return chunks, nil
}

func openWAV(file *section) (Decoder, error) {
	chunks, err := readChunks(file)
	if err != nil {
		return nil, err
	}
	field := func(offset int) int { return int(binary.LittleEndian.Uint16(chunks.format[offset:])) }
	tag, blockBytes := field(0), field(12)
	format := Format{Channels: field(2), Rate: int(binary.LittleEndian.Uint32(chunks.format[4:])), Bits: field(14)}
	if err := format.validate(); err != nil {
		return nil, err
	}
	if tag == tagExtensible && len(chunks.format) >= 26 {
		tag = field(24)
		format.Speakers = wavSpeakers(binary.LittleEndian.Uint32(chunks.format[20:]), format.Channels)
	}

	var codec blockCodec
	switch tag {
	case tagPCM, tagFloat, tagALaw, tagMuLaw:
		codec, err = sampleCodec(tag, format)
		chunks.frames = 0 // editors leave it stale, and the data's size is exact
	case tagMSADPCM:
		codec, err = msADPCM(format.Channels, blockBytes, chunks.format)
	case tagIMAADPCM:
		codec, err = imaADPCM(format.Channels, blockBytes, format.Bits)
	default:
		d, err := openCompressed(chunks.data)
		if errors.Is(err, ErrUnknownFormat) {
			err = fmt.Errorf("WAV encoding 0x%04x is not supported", tag)
		}
		return d, err
	}
	if err != nil {
		return nil, fmt.Errorf("bad WAV file: %w", err)
	}
	if tag != tagPCM && tag != tagFloat {
		format.Bits = 16
	}
	return newBlockDecoder(format, chunks, codec), nil
}

func newBlockDecoder(format Format, chunks wavChunks, codec blockCodec) Decoder {
	size := int64(codec.blockBytes)
	format.Frames = chunks.data.size/size*int64(codec.frames(codec.blockBytes)) + int64(codec.frames(int(chunks.data.size%size)))
	if chunks.frames > 0 {
		format.Frames = min(format.Frames, chunks.frames)
	}
	return &wavDecoder{format: format, data: chunks.data, codec: codec, block: make([]byte, codec.blockBytes)}
}

func (d *wavDecoder) Format() Format { return d.format }

func (d *wavDecoder) Read(dst []float32) (int, error) {
	if d.frame >= d.format.Frames {
		return 0, io.EOF
	}
	if len(d.pending) == 0 {
		if err := d.decodeBlock(); err != nil {
			return 0, err
		}
	}
	n := copy(dst, d.pending)
	d.pending = d.pending[n:]
	d.frame += int64(n / d.format.Channels)
	return n, nil
}

// decodeBlock decodes the block that holds the current frame, from that frame on.
func (d *wavDecoder) decodeBlock() error {
	blockFrames, channels := int64(d.codec.frames(d.codec.blockBytes)), int64(d.format.Channels)
	index, skip := d.frame/blockFrames, d.frame%blockFrames
	d.data.offset = index * int64(d.codec.blockBytes)
	block := d.block[:min(int64(len(d.block)), d.data.size-d.data.offset)]
	if _, err := io.ReadFull(d.data, block); err != nil {
		return err
	}
	d.decoded = d.codec.decode(d.decoded[:0], block)
	end := min(blockFrames, d.format.Frames-index*blockFrames)
	d.pending = d.decoded[skip*channels : end*channels]
	return nil
}

func (d *wavDecoder) SeekFrame(frame int64) error {
	d.frame, d.pending = frame, nil
	return nil
}

// sampleCodec handles the encodings in which every sample stands alone.
func sampleCodec(tag int, format Format) (blockCodec, error) {
	width := (format.Bits + 7) / 8
	frameBytes := width * format.Channels
	codec := blockCodec{
		blockBytes: pcmBlockFrames * frameBytes,
		frames:     func(bytes int) int { return bytes / frameBytes },
	}
	switch {
	case tag == tagPCM && width >= 1 && width <= 4:
		codec.decode = func(dst []float32, block []byte) []float32 { return appendIntegers(dst, block, width) }
	case tag == tagFloat && (width == 4 || width == 8):
		codec.decode = func(dst []float32, block []byte) []float32 { return appendFloats(dst, block, width) }
	case tag == tagALaw && width == 1:
		codec.decode = companded(expandALaw)
	case tag == tagMuLaw && width == 1:
		codec.decode = companded(expandMuLaw)
	default:
		return codec, fmt.Errorf("%d bits a sample", format.Bits)
	}
	return codec, nil
}

// appendIntegers converts little-endian samples, which are unsigned only when one byte wide.
func appendIntegers(dst []float32, data []byte, width int) []float32 {
	for ; len(data) >= width; data = data[width:] {
		var sample uint32
		for _, b := range data[:width] {
			sample = sample>>8 | uint32(b)<<24
		}
		if width == 1 {
			sample ^= 1 << 31
		}
		dst = append(dst, float32(int32(sample))/(1<<31))
	}
	return dst
}

func appendFloats(dst []float32, data []byte, width int) []float32 {
	for ; len(data) >= width; data = data[width:] {
		sample := math.Float32frombits(binary.LittleEndian.Uint32(data))
		if width == 8 {
			sample = float32(math.Float64frombits(binary.LittleEndian.Uint64(data)))
		}
		if math.IsNaN(float64(sample)) {
			sample = 0
		}
		dst = append(dst, min(max(sample, -1), 1))
	}
	return dst
}

func from16Bits(sample int) float32 { return float32(sample) / (1 << 15) }

func companded(expand func(byte) int) func([]float32, []byte) []float32 {
	return func(dst []float32, block []byte) []float32 {
		for _, b := range block {
			dst = append(dst, from16Bits(expand(b)))
		}
		return dst
	}
}

func expandALaw(b byte) int {
	b ^= 0x55
	magnitude := int(b&15)<<4 + 8
	if exponent := b >> 4 & 7; exponent > 0 {
		magnitude = (magnitude + 256) << (exponent - 1)
	}
	if b&0x80 == 0 {
		return -magnitude
	}
	return magnitude
}

func expandMuLaw(b byte) int {
	const bias = 132
	b = ^b
	magnitude := (int(b&15)<<3+bias)<<(b>>4&7) - bias
	if b&0x80 != 0 {
		return -magnitude
	}
	return magnitude
}
