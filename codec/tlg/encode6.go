package tlg

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"
	"slices"
)

// A block holds one channel of a block's residuals, in scan order.
type block [blockSamples]byte

// A mix is a stored channel as multiples of the blue, green and red residuals.
type mix [3]int8

// mixes lists the distinct ways in which transforms make each colour channel, and
// transformMixes gives each transform's three. Sixteen transforms share five a channel.
var mixes, transformMixes = func() (distinct [3][]mix, chosen [transforms][3]int) {
	for t, additions := range undoTransform {
		stored := [3]mix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
		for _, add := range slices.Backward(additions) {
			for i, multiple := range stored[add.from] {
				stored[add.to][i] -= multiple
			}
		}
		for c, m := range stored {
			if !slices.Contains(distinct[c], m) {
				distinct[c] = append(distinct[c], m)
			}
			chosen[t][c] = slices.Index(distinct[c], m)
		}
	}
	return distinct, chosen
}()

const mixesPerChannel = 5

// An encoder6 codes bands on one goroutine.
type encoder6 struct {
	src      *image.NRGBA
	channels int
	// candidates holds the current block under each predictor, channel and mix.
	candidates [2][RGBA][mixesPerChannel]block
	values     [RGBA][]byte // the band so far
	meters     [RGBA]meter
}

func encode6(src *image.NRGBA, channels Channels) [][]byte {
	bands, blocks := divideUp(src.Rect.Dy(), blockSide), divideUp(src.Rect.Dx(), blockSide)
	filters := append(filterHistory(), make([]byte, bands*blocks)...)
	streams := make([][]byte, bands*int(channels))
	_ = inParallel(bands, bands, func() func(int) error { // no job fails
		e := &encoder6{src: src, channels: int(channels)}
		return func(band int) error {
			e.filterBand(band*blockSide, filters[windowSize+band*blocks:][:blocks])
			for c := range e.channels {
				streams[band*e.channels+c] = encodeStream(e.values[c])
			}
			return nil
		}
	})
	longest := 0
	for _, s := range streams {
		longest = max(longest, int(binary.LittleEndian.Uint32(s)))
	}
	p := new(packer)
	p.reset()
	packed := p.pack(filters, windowSize)
	return append([][]byte{appendInt(appendInt(nil, longest), len(packed)), packed}, streams...)
}

// filterBand chooses the filters of the band at a row, and leaves its residuals in e.values.
func (e *encoder6) filterBand(top int, filters []byte) {
	for c := range e.channels {
		e.values[c], e.meters[c] = e.values[c][:0], meter{}
	}
	var previous byte
	above := rowAbove(e.src, top)
	for i := range filters {
		n := e.predictBlock(top, i, above)
		previous = e.chooseFilter(n, previous)
		filters[i] = previous
	}
}

// predictBlock sets the unmixed candidates of a block, and returns its number of pixels.
func (e *encoder6) predictBlock(top, index int, above []byte) int {
	first := index * blockSide
	width, rows := min(blockSide, e.src.Rect.Dx()-first), min(blockSide, e.src.Rect.Dy()-top)
	for y := range rows {
		pixels := row(e.src, top+y)
		var left, corner uint32
		if first > 0 {
			left, corner = pixelAt(pixels, first-1), pixelAt(above, first-1)
		}
		at, step := scanStart(index, y, width, rows)
		for x := first; x < first+width; x++ {
			p, up := pixelAt(pixels, x), pixelAt(above, x)
			for predictor := range byte(2) {
				residual, planes, i := subBytes(p, predictPixel(predictor, left, up, corner)), &e.candidates[predictor], uint(at)%blockSamples
				planes[red][0][i], planes[green][0][i], planes[blue][0][i], planes[3][0][i] =
					byte(residual), byte(residual>>8), byte(residual>>16), byte(residual>>24)
			}
			left, corner, at = p, up, at+step
		}
		above = pixels
	}
	return width * rows
}

// switchBits is what a change of filter must save to pay for its place in the filter table.
const switchBits = 4

// chooseFilter appends the current block, of n pixels, to the band under the
// filter that codes it shortest, and returns that filter.
func (e *encoder6) chooseFilter(n int, previous byte) byte {
	var after [2][RGBA][mixesPerChannel]meter
	for predictor := range e.candidates {
		planes := &e.candidates[predictor]
		for c := range e.channels {
			after[predictor][c][0] = e.meters[c].add(planes[c][0][:n])
			if c > red || e.channels == int(Gray) {
				continue
			}
			for i := 1; i < mixesPerChannel; i++ {
				planes[c][i].mix(mixes[c][i], &planes[blue][0], &planes[green][0], &planes[red][0])
				after[predictor][c][i] = e.meters[c].add(planes[c][i][:n])
			}
		}
	}
	best, fewest := byte(0), math.MaxInt
	for filter := range e.filterCount() {
		size := 0
		if filter != previous {
			size = switchBits
		}
		for c := range e.channels {
			size += after[filter&averageBit][c][mixOf(filter, c)].total()
		}
		if size < fewest {
			best, fewest = filter, size
		}
	}
	for c := range e.channels {
		e.meters[c] = after[best&averageBit][c][mixOf(best, c)]
		e.values[c] = append(e.values[c], e.candidates[best&averageBit][c][mixOf(best, c)][:n]...)
	}
	return best
}

func (e *encoder6) filterCount() byte {
	if e.channels == int(Gray) {
		return 2
	}
	return filterCount
}

func mixOf(filter byte, channel int) int {
	if channel > red {
		return 0
	}
	return transformMixes[filter>>1][channel]
}

func (b *block) mix(m mix, blues, greens, reds *block) {
	for i := range b {
		b[i] = byte(m[blue])*blues[i] + byte(m[green])*greens[i] + byte(m[red])*reds[i]
	}
}

// A meter counts the bits of a stream without making it.
type meter struct {
	bits    int // without the length of the current run
	run     int
	nonzero bool
	state   riceState
}

func gammaBits(n int) int { return max(2*bits.Len(uint(n))-1, 0) }

func (m meter) total() int { return m.bits + gammaBits(m.run) }

// add returns the meter after more values.
func (m meter) add(values []byte) meter {
	for _, v := range values {
		if nonzero := v != 0; nonzero != m.nonzero {
			m.bits += gammaBits(m.run)
			m.run, m.nonzero = 0, nonzero
		}
		m.run++
		if v != 0 {
			k, folded := m.state.parameter(), fold(v)
			m.bits += int(min(folded>>k, escapeBits+4) + 1 + k)
			m.state = m.state.after(folded)
		}
	}
	return m
}

// A bitWriter appends bits, lowest first.
type bitWriter struct {
	out     []byte
	pending uint64
	count   uint // of bits in pending, always below 8 between calls
}

// write appends the n bits of value, at most 56.
func (w *bitWriter) write(value uint64, n uint) {
	w.pending |= value << w.count
	w.count += n
	whole := w.count / 8
	w.out = binary.LittleEndian.AppendUint64(w.out, w.pending)[:len(w.out)+int(whole)]
	w.pending >>= 8 * whole
	w.count %= 8
}

// encodeStream returns the length in bits of the stream for values, and then the stream.
func encodeStream(values []byte) []byte {
	w := bitWriter{out: make([]byte, 4, 16+len(values)/2)}
	w.write(uint64(min(values[0], 1)), 1)
	var state riceState
	for len(values) > 0 {
		run, zeros := 1, values[0] == 0
		for run < len(values) && (values[run] == 0) == zeros {
			run++
		}
		width := uint(bits.Len(uint(run)) - 1)
		w.write((uint64(run)&^(1<<width)<<1|1)<<width, 2*width+1)
		for i := 0; i < run && !zeros; i++ {
			k, folded := state.parameter(), fold(values[i])
			high, low := folded>>k, uint64(folded&(1<<k-1))
			if room := escapeBits - w.count; high < room {
				w.write((low<<1|1)<<high, high+1+k)
			} else {
				w.write((low<<8|uint64(high))<<room, room+8+k)
			}
			state = state.after(folded)
		}
		values = values[run:]
	}
	binary.LittleEndian.PutUint32(w.out, uint32(8*(len(w.out)-4))+uint32(w.count))
	if w.count > 0 {
		return append(w.out, byte(w.pending))
	}
	return w.out
}
