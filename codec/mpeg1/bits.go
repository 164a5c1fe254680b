package mpeg1

import "encoding/binary"

// bitReader reads big-endian bits. Past the end it reads zeros, which no code begins with.
type bitReader struct {
	data []byte
	at   uint // in bits
}

// peek returns the next 32 bits.
func (r *bitReader) peek() uint32 {
	if i := r.at >> 3; i+8 <= uint(len(r.data)) {
		return uint32(binary.BigEndian.Uint64(r.data[i:]) << (r.at & 7) >> 32)
	}
	return r.peekAtEnd()
}

func (r *bitReader) peekAtEnd() uint32 {
	var padded [8]byte
	copy(padded[:], r.data[min(r.at>>3, uint(len(r.data))):])
	return uint32(binary.BigEndian.Uint64(padded[:]) << (r.at & 7) >> 32)
}

func (r *bitReader) read(count uint) int {
	value := r.peek() >> (32 - count)
	r.at += count
	return int(value)
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

// code is a variable-length code: its bits, and how many there are.
type code struct{ bits, length uint8 }

// symbol is what a code stands for. A length of zero marks bits that are no code.
type symbol struct {
	value  int16
	length uint8
}

// codeTable finds a code of up to 16 bits. Every code longer than eight starts with five zeros.
type codeTable struct {
	short [1 << 8]symbol
	long  [1 << 11]symbol
}

// newCodeTable gives each code its index as its value.
func newCodeTable(codes []code) *codeTable {
	t := new(codeTable)
	for value, c := range codes {
		t.add(c, value)
	}
	return t
}

func (t *codeTable) add(c code, value int) {
	entries, spare := t.long[:], 16-c.length
	if c.length == 0 {
		return
	} else if c.length <= 8 {
		entries, spare = t.short[:], 8-c.length
	}
	for i := range 1 << spare {
		entries[int(c.bits)<<spare+i] = symbol{int16(value), c.length}
	}
}

func (t *codeTable) find(next uint32) symbol {
	if s := t.short[next>>24]; s.length != 0 || next>>16 >= uint32(len(t.long)) {
		return s
	}
	return t.long[next>>16]
}

// decode returns the next code's value, or -1 if there is none.
func (r *bitReader) decode(t *codeTable) int {
	s := t.find(r.peek())
	if s.length == 0 {
		return -1
	}
	r.at += uint(s.length)
	return int(s.value)
}
