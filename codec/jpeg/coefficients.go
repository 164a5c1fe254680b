package jpeg

import "encoding/binary"

// A block holds coefficients column by column, which saves the inverse DCT a transposition.
type block [blockSize]int16

// zigzag gives the place in a block of each coefficient in the file's order.
// A damaged run may overshoot, so it goes on with the last place.
var zigzag = func() (places [2 * blockSize]uint8) {
	order := places[:0]
	for diagonal := range 2*blockSide - 1 {
		for i := max(0, diagonal-blockSide+1); i <= min(diagonal, blockSide-1); i++ {
			x, y := i, diagonal-i
			if diagonal%2 == 1 {
				x, y = y, x
			}
			order = append(order, uint8(x*blockSide+y))
		}
	}
	for len(order) < len(places) {
		order = append(order, blockSize-1)
	}
	return places
}()

func (b *block) at(k int) *int16 { return &b[zigzag[uint(k)%uint(len(zigzag))]%blockSize] }

// sixteenZeros is the run of a code without a value that does not end the block.
const sixteenZeros = 15

// readSequential reads a whole block. Most of a file's time goes here, so the
// reader is spelled out, with its state in registers.
func (s *scan) readSequential(b *block, p *plane) {
	s.readFirstDC(b, p)
	data, next, bits, count, ac := s.data, s.next, s.bits, s.count, p.ac
	for k := 1; k < blockSize; k++ {
		// What was left over always holds a code, so the look-up need not wait for the refill.
		c := ac.short[bits>>(64-lookupBits)]
		bits |= binary.BigEndian.Uint64(data[next:next+8]) >> (count % 64)
		next += int(63-count) >> 3
		count |= 56
		if c.total == 0 {
			c = ac.long(bits)
		}
		v := c.value(bits)
		bits <<= c.total % 64
		count -= uint(c.total)
		if c.size == 0 && c.run != sixteenZeros {
			break
		}
		k += int(c.run)
		*b.at(k) = v
	}
	s.next, s.bits, s.count = next, bits, count
}

func (s *scan) readFirstDC(b *block, p *plane) {
	_, difference := s.decode(p.dc)
	p.lastDC += difference
	b[0] = p.lastDC << s.shift
}

func (s *scan) refineDC(b *block, _ *plane) { b[0] |= int16(s.take(1)) << s.shift }

// endsBand reports whether a code ends this block's band, and notes for how many blocks in all.
func (s *scan) endsBand(c code) bool {
	if c.size != 0 || c.run == sixteenZeros {
		return false
	}
	s.emptyBands = 1<<c.run + s.take(c.run)
	return true
}

func (s *scan) readFirstAC(b *block, p *plane) {
	for k := s.first; k <= s.last && s.emptyBands == 0; k++ {
		if c, v := s.decode(p.ac); !s.endsBand(c) {
			k += int(c.run)
			*b.at(k) = v << s.shift
		}
	}
	s.emptyBands = max(s.emptyBands-1, 0)
}

func (s *scan) refineAC(b *block, p *plane) {
	for k := s.first; k <= s.last; k++ {
		zeros, v := blockSize, int16(0)
		if s.emptyBands == 0 {
			if c, value := s.decode(p.ac); !s.endsBand(c) {
				zeros, v = int(c.run), value
			}
		}
		// A run counts only zeros. Each other coefficient on the way gains a bit.
		for ; k <= s.last; k++ {
			if c := b.at(k); *c != 0 {
				*c += int16(s.take(1)) * (*c>>15 | 1) << s.shift
			} else if zeros--; zeros < 0 {
				*c = v << s.shift
				break
			}
		}
	}
	s.emptyBands = max(s.emptyBands-1, 0)
}
