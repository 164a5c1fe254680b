package tlg

import (
	"bytes"
	"image"
)

// bandHeight5 is the height that Kirikiri's own tools use.
const bandHeight5 = 4

// segmentSamples is about how much of a picture one worker packs at a time.
const segmentSamples = 96 << 10

// A segment is a run of bands, packed on a guess at the history before it.
type segment struct {
	firstBand, endBand int
	before, after      []byte // the window at either end
	streams            []stream
	coded              int // samples that passed through the window
}

// An encoder5 packs segments of a picture on one goroutine.
type encoder5 struct {
	src      *image.NRGBA
	channels int
	packer   packer
	text     []byte
}

func encode5(k kernels, src *image.NRGBA, channels Channels) [][]byte {
	newEncoder := func() *encoder5 { return &encoder5{src: src, channels: int(channels), packer: packer{kernels: k}} }
	bands := divideUp(src.Rect.Dy(), bandHeight5)
	perSegment := divideUp(segmentSamples, bandHeight5*src.Rect.Dx()*int(channels))
	segments := make([]segment, divideUp(bands, perSegment))
	_ = inParallel(len(segments), len(segments), func() func(int) error { // no job fails
		e := newEncoder()
		return func(i int) error {
			s := &segments[i]
			s.firstBand, s.endBand = i*perSegment, min((i+1)*perSegment, bands)
			s.before = e.guessHistory(s.firstBand)
			e.pack(s)
			return nil
		}
	})

	sizes := appendInt(nil, bandHeight5)
	parts := [][]byte{nil}
	e, history, coded := newEncoder(), make([]byte, windowSize), 0
	for i := range segments {
		s := &segments[i]
		if !bytes.Equal(s.before, history) {
			s.before = history
			e.pack(s)
		}
		for first := 0; first < len(s.streams); first += e.channels {
			size := 0
			for _, stream := range s.streams[first:][:e.channels] {
				mark := byte(1)
				if !stream.raw {
					mark = 0
					shiftMatches(stream.data, coded)
				}
				head := appendInt([]byte{mark}, len(stream.data))
				parts = append(parts, head, stream.data)
				size += len(head) + len(stream.data)
			}
			sizes = appendInt(sizes, size)
		}
		history, coded = s.after, coded+s.coded
	}
	parts[0] = sizes
	return parts
}

// guessHistory returns the window before a band. It is wrong only if a stream
// that it draws on turns out to be stored raw, which bypasses the window.
func (e *encoder5) guessHistory(band int) []byte {
	text := make([]byte, windowSize)
	for b := max(0, band-divideUp(windowSize, bandHeight5*e.src.Rect.Dx()*e.channels)); b < band; b++ {
		for c := range e.channels {
			text = e.appendDifferences(text, b, c)
		}
	}
	return text[len(text)-windowSize:]
}

// pack codes a segment as if it began at the window's position 0.
func (e *encoder5) pack(s *segment) {
	s.streams = nil
	e.text = append(e.text[:0], s.before...)
	e.packer.reset()
	for band := s.firstBand; band < s.endBand; band++ {
		for c := range e.channels {
			start := len(e.text)
			e.text = e.appendDifferences(e.text, band, c)
			packed := stream{data: e.packer.pack(e.text, start)}
			if samples := e.text[start:]; len(packed.data) >= len(samples) {
				packed = stream{data: bytes.Clone(samples), raw: true}
				e.packer.rewind(e.text, start)
				e.text = e.text[:start]
			}
			s.streams = append(s.streams, packed)
		}
	}
	s.coded = len(e.text) - windowSize
	s.after = bytes.Clone(e.text[s.coded:])
}

// appendDifferences appends one channel of a band: each pixel less those above
// and to the left plus the one between them, with green taken from blue and red.
func (e *encoder5) appendDifferences(dst []byte, band, channel int) []byte {
	shift, greenMask := 8*samplePosition(channel), uint32(0)
	if channel == blue || channel == red {
		greenMask = 0xff
	}
	width := e.src.Rect.Dx()
	for y := band * bandHeight5; y < min((band+1)*bandHeight5, e.src.Rect.Dy()); y++ {
		dst = append(dst, make([]byte, width)...)
		out, pixels, above := dst[len(dst)-width:], row(e.src, y), rowAbove(e.src, y)
		var left byte
		for x := range out {
			rise := subBytes(pixelAt(pixels, x), pixelAt(above, x))
			sample := byte(rise>>(shift%32) - rise>>8&greenMask)
			out[x], left = sample-left, sample
		}
	}
	return dst
}

// rowAbove returns the row before y, which above the picture is zero.
func rowAbove(m *image.NRGBA, y int) []byte {
	if y == 0 {
		return make([]byte, 4*m.Rect.Dx())
	}
	return row(m, y-1)
}
