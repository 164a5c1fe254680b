package jpeg

import (
	"bytes"
	"encoding/binary"
)

const (
	longestCode = 16
	// lookupBits is the length up to which a code is found by one look-up.
	lookupBits = 10
)

// A code is a Huffman code's meaning: a run of zeros, and then a value of size
// bits. length counts the code's own bits, and total those of the value too.
type code struct{ total, length, run, size uint8 }

type huffman struct {
	short [1 << lookupBits]code // zero where the code is longer
	// For each length, the first code that is longer, left-aligned in 16 bits, and
	// what to add to a code to find it in codes.
	limit, offset [longestCode + 1]int32
	codes         []code
}

func (t *tables) readHuffman(body []byte) (rest []byte, err error) {
	const errTable = FormatError("a bad Huffman table")
	class, slot := body[0]>>4, body[0]&15
	if len(body) <= longestCode || class > 1 || slot >= tableSlots {
		return nil, errTable
	}
	h, next := new(huffman), int32(0)
	rest = body[1+longestCode:]
	for length := uint8(1); length <= longestCode; length++ {
		count := int32(body[length])
		if int(count) > len(rest) || next+count > 1<<length {
			return nil, errTable
		}
		h.offset[length] = int32(len(h.codes)) - next
		for _, symbol := range rest[:count] {
			c := code{total: length + symbol&15, length: length, run: symbol >> 4, size: symbol & 15}
			h.codes = append(h.codes, c)
			if length <= lookupBits {
				for i := range int32(1) << (lookupBits - length) {
					h.short[next<<(lookupBits-length)+i] = c
				}
			}
			next++
		}
		h.limit[length] = next << (longestCode - length)
		rest, next = rest[count:], next*2
	}
	if class == 0 {
		t.dc[slot] = h
	} else {
		t.ac[slot] = h
	}
	return rest, nil
}

// long finds a code that short lacks. Bits that are no code end the block, as in Kirikiri.
func (h *huffman) long(bits uint64) code {
	front := int32(bits >> (64 - longestCode))
	for length := lookupBits + 1; length <= longestCode; length++ {
		if front < h.limit[length] {
			return h.codes[front>>(longestCode-length)+h.offset[length]]
		}
	}
	return code{total: longestCode, length: longestCode}
}

// value returns the signed number that follows the code at the front of bits.
func (c code) value(bits uint64) int16 {
	bits <<= c.length % 64
	negative := ^(int64(bits) >> 63) // all ones if the first bit is 0
	return int16(int64((bits^uint64(negative))>>1>>((63-c.size)%64)) ^ negative - negative)
}

// blockPadding is more than the bytes that one block can take.
const blockPadding = 5 * blockSize

// A bitReader reads one restart interval, highest bit first.
type bitReader struct {
	data  []byte // without stuffing, and then blockPadding zeros
	next  int    // the first byte that is not wholly in bits
	bits  uint64
	count uint
}

// load takes the coded bytes before the next marker from src, and returns the rest.
func (r *bitReader) load(src []byte) (rest []byte) {
	data := r.data[:0]
	for {
		plain := bytes.IndexByte(src, 0xff)
		if plain < 0 {
			plain = len(src)
		}
		data, src = append(data, src[:plain]...), src[plain:]
		if len(src) < 2 || src[1] != 0 {
			break
		}
		data, src = append(data, 0xff), src[2:]
	}
	*r = bitReader{data: append(data, make([]byte, blockPadding)...)}
	return src
}

// overrun reports that bits have been read which the file does not have. No block may then begin.
func (r *bitReader) overrun() bool { return r.next-int(r.count/8) > len(r.data)-blockPadding }

// fill tops bits up to at least 56, without a branch.
func (r *bitReader) fill() {
	r.bits |= binary.BigEndian.Uint64(r.data[r.next:r.next+8]) >> (r.count % 64)
	r.next += int(63-r.count) >> 3
	r.count |= 56
}

func (r *bitReader) skip(n uint8) {
	r.bits <<= n % 64
	r.count -= uint(n)
}

// take reads up to 16 bits as a number.
func (r *bitReader) take(n uint8) int {
	r.fill()
	v := r.bits >> 1 >> ((63 - n) % 64)
	r.skip(n)
	return int(v)
}

// decode reads a code and its value.
func (r *bitReader) decode(h *huffman) (code, int16) {
	r.fill()
	c := h.short[r.bits>>(64-lookupBits)]
	if c.total == 0 {
		c = h.long(r.bits)
	}
	v := c.value(r.bits)
	r.skip(c.total)
	return c, v
}
