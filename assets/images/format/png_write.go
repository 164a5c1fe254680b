package format

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"maps"
	"runtime"
	"slices"

	"github.com/klauspost/compress/flate"
	"golang.org/x/sync/errgroup"

	"github.com/krkr/krkr/layer/pixel"
)

// pngBandBytes is how much of a picture is compressed as one piece, on one core.
const pngBandBytes = 512 << 10

// A pngBand is some rows, filtered and compressed.
type pngBand struct {
	deflated bytes.Buffer
	size     int
	checksum uint32
}

// encodePNG stores 3 or 4 channels. image/png would take five times as long, and choose the channels itself.
func encodePNG(b *pixel.Bitmap, channels int, tags Tags) ([]byte, error) {
	rows := max(pngBandBytes/(b.Width()*channels), 1)
	bands := make([]pngBand, (b.Height()+rows-1)/rows)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range bands {
		workers.Go(func() error {
			return bands[i].compress(filterRows(b, channels, i*rows, min((i+1)*rows, b.Height())), i == len(bands)-1)
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	chunks, err := tagChunks(maps.Clone(tags))
	if err != nil {
		return nil, err
	}
	colorType := byte(pngRGBA)
	if channels == 3 {
		colorType = pngRGB
	}
	header := append(binary.BigEndian.AppendUint64(nil, uint64(b.Width())<<32|uint64(b.Height())), 8, colorType, 0, 0, 0)
	file := append(appendChunk([]byte(pngSignature), "IHDR", header), chunks...)
	stream, checksum := []byte{0x78, 0x9c}, adler32.Checksum(nil) // zlib's header
	for i := range bands {
		stream, checksum = append(stream, bands[i].deflated.Bytes()...), bands[i].continueChecksum(checksum)
		if i == len(bands)-1 {
			stream = binary.BigEndian.AppendUint32(stream, checksum)
		}
		file, stream = appendChunk(file, "IDAT", stream), stream[:0]
	}
	return appendChunk(file, "IEND", nil), nil
}

func (b *pngBand) compress(lines []byte, last bool) error {
	const level = 6
	b.size, b.checksum = len(lines), adler32.Checksum(lines)
	deflater, err := flate.NewWriter(&b.deflated, level)
	if err == nil {
		_, err = deflater.Write(lines)
	}
	switch {
	case err != nil:
		return err
	case last:
		return deflater.Close()
	}
	return deflater.Flush()
}

// continueChecksum returns the Adler-32 of some bytes followed by the band's, given that of the former.
func (b *pngBand) continueChecksum(before uint32) uint32 {
	const modulus = 65521
	gain := uint64(before&0xffff) + modulus - 1 // what each running sum within the band grows by
	low := (uint64(b.checksum&0xffff) + gain) % modulus
	high := (uint64(before>>16) + uint64(b.checksum>>16) + uint64(b.size)*gain) % modulus
	return uint32(high<<16 | low)
}

// filterRows returns rows as a PNG holds them: each a filter's number, and the samples less its predictions.
func filterRows(b *pixel.Bitmap, channels, from, to int) []byte {
	// Each line begins with a pixel of zeros, which stands for what is left of the picture.
	size := b.Width() * channels
	line, above := make([]byte, channels+size), make([]byte, channels+size)
	load := func(y int) {
		line, above = above, line
		if channels == 4 {
			copy(line[channels:], pixel.Bytes(b.Row(y)))
			return
		}
		for x, p := range b.Row(y) {
			samples := line[3*x+3:][:3]
			samples[0], samples[1], samples[2] = byte(p), byte(p>>8), byte(p>>16)
		}
	}
	if from > 0 {
		load(from - 1)
	}
	lines := make([]byte, (to-from)*(1+size))
	for y := from; y < to; y++ {
		load(y)
		out := lines[(y-from)*(1+size):][:1+size]
		out[0] = chooseFilter(line, above, channels)
		applyFilter(out[0], out[1:], line[channels:], line, above[channels:], above)
	}
	return lines
}

// chooseFilter returns the filter that leaves the smallest differences in a sample of a line.
func chooseFilter(line, above []byte, step int) byte {
	const spacing = 7 // reaches every channel
	var costs [filterPaeth + 1]int
	for i := step; i < len(line); i += spacing {
		left, up := int(line[i-step]), int(above[i])
		for filter, prediction := range [...]int{0, left, up, (left + up) / 2, paethPredictor(left, up, int(above[i-step]))} {
			difference := int(int8(line[i] - byte(prediction)))
			costs[filter] += max(difference, -difference)
		}
	}
	return byte(slices.Index(costs[:], slices.Min(costs[:])))
}

func applyFilter(filter byte, out, line, left, up, corner []byte) {
	line, left, up, corner = line[:len(out)], left[:len(out)], up[:len(out)], corner[:len(out)]
	switch filter {
	case filterNone:
		copy(out, line)
	case filterSub:
		for i := range out {
			out[i] = line[i] - left[i]
		}
	case filterUp:
		for i := range out {
			out[i] = line[i] - up[i]
		}
	case filterAverage:
		for i := range out {
			out[i] = line[i] - byte((int(left[i])+int(up[i]))/2)
		}
	default:
		for i := range out {
			out[i] = line[i] - byte(paethPredictor(int(left[i]), int(up[i]), int(corner[i])))
		}
	}
}
