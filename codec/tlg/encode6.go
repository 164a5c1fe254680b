package tlg

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
)

// An encoder6 codes bands on one goroutine.
type encoder6 struct {
	kernels
	src      *image.NRGBA
	channels int
	inertia  int

	// Each of these has an element for each predictor.
	residuals [2][]byte // the band's rows
	scanned   [2][blockSamples]uint32
	mixed     [2]mixedBlock
	trials    [2]meters

	meters meters       // at the start of the current block
	values [RGBA][]byte // the band, as its streams hold it
	out    []byte
}

// switchBits is what a change of filter must usually save to pay for its place in the filter table.
const switchBits = 3

func encode6(k kernels, src *image.NRGBA, channels Channels) [][]byte {
	parts, table := encodeWithInertia(k, src, channels, switchBits)
	// In a picture so plain that the table counts, ties may pack better if all go one way.
	if table > totalSize(parts)/32 {
		if other, _ := encodeWithInertia(k, src, channels, 0); totalSize(other) < totalSize(parts) {
			return other
		}
	}
	return parts
}

// encodeWithInertia changes the filter only to save some bits. It also returns the size of the filter table.
func encodeWithInertia(k kernels, src *image.NRGBA, channels Channels, inertia int) (parts [][]byte, table int) {
	bands, blocks := divideUp(src.Rect.Dy(), blockSide), divideUp(src.Rect.Dx(), blockSide)
	filters := append(filterHistory(), make([]byte, bands*blocks)...)
	streams := make([][]byte, bands*int(channels))
	_ = inParallel(bands, bands, func() func(int) error { // no job fails
		e := newEncoder6(k, src, channels, inertia)
		return func(band int) error {
			samples := e.filterBand(band*blockSide, filters[windowSize+band*blocks:][:blocks])
			for c := range e.channels {
				streams[band*e.channels+c] = slices.Clone(encodeStream(e.out, e.values[c][:samples]))
			}
			return nil
		}
	})
	longest := 0
	for _, s := range streams {
		longest = max(longest, int(binary.LittleEndian.Uint32(s)))
	}
	packed := (&packer{kernels: k}).pack(filters, windowSize)
	return append([][]byte{appendInt(appendInt(nil, longest), len(packed)), packed}, streams...), len(packed)
}

func newEncoder6(k kernels, src *image.NRGBA, channels Channels, inertia int) *encoder6 {
	samples := blockSide * src.Rect.Dx()
	e := &encoder6{kernels: k, src: src, channels: int(channels), inertia: inertia, out: make([]byte, streamRoom(samples))}
	for i := range e.residuals {
		e.residuals[i] = make([]byte, 4*samples)
	}
	for c := range e.channels {
		e.values[c] = make([]byte, samples+streamOverread)
	}
	return e
}

// filterBand chooses the filters of the band at a row, leaves its residuals in e.values, and returns their number.
func (e *encoder6) filterBand(top int, filters []byte) (samples int) {
	width, rows := e.src.Rect.Dx(), min(blockSide, e.src.Rect.Dy()-top)
	for y := range rows {
		e.subtractPredictions(e.residuals[0][4*width*y:], e.residuals[1][4*width*y:], row(e.src, top+y), rowAbove(e.src, top+y))
	}
	e.meters = meters{}
	var filter byte
	for i := range filters {
		n := e.tryBlock(i, rows)
		filter = e.chooseFilter(filter)
		filters[i] = filter
		mixed := e.mixed[filter&averageBit][:n]
		for c, mix := range transformMixes[filter>>1][:e.channels] {
			e.meters.resume(c, &e.trials[filter&averageBit], mix)
			values := e.values[c][samples:][:n]
			for j := range values {
				values[j] = byte(mixed[j][uint(mix)%mixes] >> 8)
			}
		}
		samples += n
	}
	return samples
}

// subtractPredictionsIn does the pixels of a row from x up to end.
func subtractPredictionsIn(x, end int, byEdge, byAverage, row, above []byte) {
	var left, corner uint32
	if x > 0 {
		left, corner = pixelAt(row, x-1), pixelAt(above, x-1)
	}
	for ; x < end; x++ {
		p, up := pixelAt(row, x), pixelAt(above, x)
		setPixel(byEdge, x, subBytes(p, predictPixel(0, left, up, corner)))
		setPixel(byAverage, x, subBytes(p, predictPixel(averageBit, left, up, corner)))
		left, corner = p, up
	}
}

// tryBlock prices a block under every predictor and mix, and returns its number of pixels.
func (e *encoder6) tryBlock(index, rows int) int {
	first, stride := index*blockSide, e.src.Rect.Dx()
	width := min(blockSide, stride-first)
	for y := range rows {
		at, step := scanStart(index, y, width, rows)
		byEdge, byAverage := e.residuals[0][4*(y*stride+first):][:4*width], e.residuals[1][4*(y*stride+first):][:4*width]
		for x := range width {
			e.scanned[0][uint(at)%blockSamples], e.scanned[1][uint(at)%blockSamples] = pixelAt(byEdge, x), pixelAt(byAverage, x)
			at += step
		}
	}
	for predictor := range e.trials {
		e.trials[predictor] = e.meters
		e.measure(&e.trials[predictor], &e.mixed[predictor], e.scanned[predictor][:width*rows])
	}
	return width * rows
}

// chooseFilter returns the filter that codes the block that has just been tried shortest.
func (e *encoder6) chooseFilter(previous byte) byte {
	candidates := filterCount
	if e.channels == int(Gray) {
		candidates = 2
	}
	best := math.MaxInt // a size, and below it the filter, so that a tie goes to the average
	for filter := range candidates {
		size := e.inertia
		if filter == int(previous) {
			size = 0
		}
		for _, mix := range transformMixes[filter>>1][:e.channels] {
			size += int(e.trials[filter&averageBit].bits[uint(mix)%mixes])
		}
		best = min(best, size<<8|filter^averageBit)
	}
	return byte(best) ^ averageBit
}
