package tlg

// The LZSS variant that packs TLG5's samples and TLG6's filters.
const (
	windowSize = 4096
	minMatch   = 3
	longMatch  = 18 // from this length on, a match takes a third byte
	maxMatch   = longMatch + 255

	// maxExpansion bounds the ratio of a stream's output to its size.
	maxExpansion = maxMatch / 3

	// groupSlack is how far past a stream's end a kernel may write: it checks
	// once for each group of eight items, and copies whole vectors.
	groupSlack = 8*maxMatch + 64
)

const errLZSSLength = FormatError("compressed data does not unpack to the size in the header")

// A window is the decoder's history. The format speaks of a ring; here it is
// unrolled, with indexes that equal ring positions modulo windowSize, so that
// output doubles as history and a match is a plain copy.
type window struct {
	buf []byte
	pos int // at least windowSize
}

// newWindow returns a zeroed window that can reserve up to n bytes.
func newWindow(n int) *window {
	return &window{buf: make([]byte, 2*windowSize+n+groupSlack), pos: windowSize}
}

// reserve makes room for n bytes, which invalidates earlier output.
func (w *window) reserve(n int) {
	if w.pos+n+groupSlack > len(w.buf) {
		w.pos = copy(w.buf, w.buf[(w.pos-windowSize)&^(windowSize-1):w.pos])
	}
}

// expand unpacks src, which must give exactly n bytes, into reserved room.
func (w *window) expand(k kernels, src []byte, n int) ([]byte, error) {
	start, end := w.pos, w.pos+n
	if !k.expand(w.buf, start, end, src) {
		return nil, errLZSSLength
	}
	w.pos = end
	return w.buf[start:end], nil
}

// expand reports whether src fills buf[pos:end] exactly.
func expand(buf []byte, pos, end int, src []byte) bool {
	buf = buf[:end]
	flags := uint(1) // the bits left in this group, below a sentinel
	for i := 0; i < len(src); flags >>= 1 {
		if flags == 1 {
			flags = uint(src[i]) | 0x100
			if i++; i == len(src) {
				break
			}
		}
		if flags&1 == 0 {
			if pos == len(buf) {
				return false
			}
			buf[pos] = src[i]
			pos, i = pos+1, i+1
			continue
		}
		if i+2 > len(src) {
			return false
		}
		item := int(src[i]) | int(src[i+1])<<8
		length, distance := item>>12+minMatch, (pos-1-item)&(windowSize-1)+1
		i += 2
		if length <= min(distance, 16) && pos+16 <= len(buf) {
			*(*[16]byte)(buf[pos:]) = *(*[16]byte)(buf[pos-distance:])
			pos += length
			continue
		}
		if length == longMatch {
			if i == len(src) {
				return false
			}
			length += int(src[i])
			i++
		}
		if pos+length > len(buf) {
			return false
		}
		// A match may overlap itself; each copy then doubles the pattern.
		for from, stop := pos-distance, pos+length; pos < stop; {
			pos += copy(buf[pos:stop], buf[from:pos])
		}
	}
	return pos == len(buf)
}
