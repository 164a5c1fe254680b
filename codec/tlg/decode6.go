package tlg

import (
	"fmt"
	"image"
	"slices"
	"sync"
)

const errResiduals = FormatError("the coded pixels are damaged, or do not match the size in the header")

func (f *File) parse6(in *reader) error {
	f.bandHeight = blockSide
	in.uint32("the header") // the longest stream, which only sizes a buffer
	packedFilters := in.sized("the filter table")
	f.streams = make([]stream, 0, f.bands()*int(f.Channels))
	for range f.bands() * int(f.Channels) {
		length := in.uint32("the pixel data")
		if method := length >> 30; method != 0 {
			return UnsupportedError(fmt.Sprintf("TLG6 entropy coding method %d", method))
		}
		data := in.take(divideUp(int(length), 8), "the pixel data")
		if in.err != nil {
			return in.err
		}
		f.streams = append(f.streams, stream{data: data})
	}
	return f.unpackFilters(packedFilters)
}

func (f *File) unpackFilters(packed []byte) error {
	errCount := FormatError(fmt.Sprintf("the filter table does not fit a size of %dx%d", f.Width, f.Height))
	count := f.bands() * divideUp(f.Width, blockSide)
	if count/maxExpansion > len(packed) {
		return errCount
	}
	history := newWindow(count)
	copy(history.buf, filterHistory())
	var err error
	if f.filters, err = history.expand(fastestKernels(), packed, count); err != nil {
		return errCount
	}
	if worst := slices.Max(f.filters); worst >= filterCount {
		return FormatError(fmt.Sprintf("a block has the filter %d", worst))
	}
	if f.Channels == Gray {
		for i, filter := range f.filters {
			f.filters[i] = grayTransform<<1 | filter&averageBit
		}
	}
	return nil
}

// stripMargin is the room, in bytes, on either side of a strip's rows, into
// which a kernel that works on a diagonal may reach.
const stripMargin = 2 * 4 * blockSide

// A strip is one band on its way from residuals to pixels.
type strip struct {
	pix         *scratch // the row above the band, then blockSide rows
	stride      int
	width, rows int
	filters     []byte
}

// row returns row y of the band; -1 is the row above it.
func (s *strip) row(y int) []byte { return s.pix.bytes[(y+1)*s.stride+stripMargin:][:4*s.width] }

// A decoder6 decodes bands in any order, on any goroutine, as far as their
// residuals. Prediction needs the band above, so whichever goroutine finds the
// next band ready carries it out, and none ever waits for another.
type decoder6 struct {
	*File
	kernels
	dst *image.NRGBA

	mu         sync.Mutex
	ready      []*strip // by band
	next       int      // the first band that has not been predicted
	predicting bool
}

// samplesPerWorker is the least work that is worth waking another core for.
const samplesPerWorker = 64 << 10

func (f *File) decode6(k kernels, dst *image.NRGBA) error {
	d := &decoder6{File: f, kernels: k, dst: dst, ready: make([]*strip, f.bands()+1)}
	workers := f.Width * f.Height * int(f.Channels) / samplesPerWorker
	return inParallel(divideUp(f.bands(), k.batch), workers, func() func(int) error { return d.decodeBatch })
}

func (d *decoder6) decodeBatch(batch int) error {
	first := batch * d.batch
	count := min(d.batch, d.bands()-first)
	residuals := borrow(d.batch * d.bandBytes())
	defer residuals.giveBack()
	if !d.decodeBands(residuals.bytes, d.File, first, count) {
		return errResiduals
	}
	for i := range count {
		s := d.newStrip(first + i)
		d.unscan(s, residuals.bytes[i*d.bandBytes():])
		d.submit(first+i, s)
	}
	return nil
}

// bandBytes is the size of a full band's residuals.
func (f *File) bandBytes() int { return 4 * f.Width * blockSide }

// decodeBands is the portable form of that kernel.
func decodeBands(residuals []byte, f *File, first, count int) bool {
	clear(residuals[:count*f.bandBytes()])
	for i := range count {
		_, rows, streams := f.band(first + i)
		for c, s := range streams {
			if !decodeStream(residuals[i*f.bandBytes()+samplePosition(c):], rows*f.Width, s.data) {
				return false
			}
		}
	}
	return true
}

func (d *decoder6) newStrip(band int) *strip {
	blocks := divideUp(d.Width, blockSide)
	s := &strip{width: d.Width, stride: 4*blockSide*blocks + 2*stripMargin}
	s.pix = borrow((1 + blockSide) * s.stride)
	// A kernel takes what lies to the left of the picture for zeros.
	for y := range 1 + blockSide {
		clear(s.pix.bytes[y*s.stride:][:stripMargin])
	}
	_, s.rows, _ = d.band(band)
	s.filters = d.filters[band*blocks:][:blocks]
	return s
}

// submit hands over a band's residuals, and finishes all the bands that it can.
func (d *decoder6) submit(band int, s *strip) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ready[band] = s
	for !d.predicting && d.ready[d.next] != nil {
		top, s := d.next*blockSide, d.ready[d.next]
		d.predicting = true
		d.mu.Unlock()
		d.finish(top, s)
		d.mu.Lock()
		d.predicting = false
		d.next++
	}
}

func (d *decoder6) finish(top int, s *strip) {
	defer s.pix.giveBack()
	if top > 0 {
		copy(s.row(-1), row(d.dst, top-1))
	} else {
		clear(s.row(-1))
	}
	var force uint32
	if d.Channels != RGBA {
		force = opaque
	}
	d.predict(s, force)
	for y := range s.rows {
		copy(row(d.dst, top+y), s.row(y))
	}
}

// unscanFrom undoes the colour transform of each block from the given one on,
// and moves its residuals from scan order to their pixels.
func unscanFrom(block int, s *strip, residuals []byte) {
	for ; block < len(s.filters); block++ {
		left := block * blockSide
		width := min(blockSide, s.width-left)
		values := residuals[4*left*s.rows:][:4*width*s.rows]
		for _, add := range undoTransform[s.filters[block]>>1] {
			to, from := samplePosition(add.to), samplePosition(add.from)
			for i := 0; i < len(values); i += 4 {
				values[i+to] += values[i+from]
			}
		}
		for y := range s.rows {
			out := s.row(y)
			index, step := scanStart(block, y, width, s.rows)
			for x := range width {
				setPixel(out, left+x, pixelAt(values, index+x*step))
			}
		}
	}
}

// predictRows turns a strip's residuals into pixels, and sets the bits of force in each.
func predictRows(s *strip, force uint32) {
	for y := range s.rows {
		above, out := s.row(y-1), s.row(y)
		var left, corner uint32
		for x := range s.width {
			up := pixelAt(above, x)
			left = addBytes(predictPixel(s.filters[x/blockSide], left, up, corner), pixelAt(out, x)) | force
			setPixel(out, x, left)
			corner = up
		}
	}
}
