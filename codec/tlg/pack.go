package tlg

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The cost of each kind of LZSS item in bits, counting its flag.
const (
	literalBits   = 9
	matchBits     = 17
	longMatchBits = 25
)

// maxDistance stops one short of the window, where a match would read the very byte that it writes.
const maxDistance = windowSize - 1

// searchDepth bounds the candidates tried in one search for a longer match.
const searchDepth = 48

const hashBits = 14

// A chain links each position of a text to the last one with the same few bytes.
type chain struct {
	length int // of the strings that it tells apart
	latest [1 << hashBits]int32
	back   []uint16 // the distance to the previous position, or beyond maxDistance
}

type match struct{ length, distance uint16 }

// A packer makes LZSS streams from successive parts of a growing text. It finds
// the longest match at every position, and then the cheapest path through them.
type packer struct {
	chains  [3]chain
	indexed int // the first position that the chains lack
	matches []match
	costs   []int32
}

// reset prepares for a new text.
func (p *packer) reset() {
	for i, length := range [...]int{minMatch, 5, 8} {
		p.chains[i].length = length
		clear(p.chains[i].latest[:])
	}
	p.indexed = 0
}

// rewind prepares for the text to be replaced from a position on. The chains
// are only hints, so it is enough to link the window before it again.
func (p *packer) rewind(position int) {
	p.reset()
	p.indexed = position - windowSize
}

// pack returns the stream for text[start:], where start is at least windowSize.
// A byte's position in the window is its index in text, modulo windowSize.
func (p *packer) pack(text []byte, start int) []byte {
	end := len(text)
	padded := slices.Grow(text, 8)[:end+8] // so that any position can be read as a word
	for i := range p.chains {
		p.chains[i].link(padded, p.indexed, end)
	}
	p.indexed = end
	p.matches = slices.Grow(p.matches[:0], end-start)[:end-start]
	p.findMatches(padded, start, end)
	return p.emit(text, start, p.choosePath())
}

// link adds the strings that end in text[from:to]; a string is filed under its last byte.
func (c *chain) link(text []byte, from, to int) {
	from = max(from, c.length-1)
	c.back = slices.Grow(c.back[:min(from, cap(c.back))], to)[:to]
	drop, back := uint(64-8*c.length)%64, c.back[from:to]
	text = text[from-(c.length-1):]
	for i := range back {
		slot := &c.latest[binary.LittleEndian.Uint64(text[i:i+8])<<drop*0x9e3779b97f4a7c15>>(64-hashBits)]
		back[i] = uint16(min(int32(from+i)-*slot, windowSize))
		*slot = int32(from + i)
	}
}

func (p *packer) findMatches(text []byte, start, end int) {
	length, distance := 0, 0
	for at := start; at < end; at++ {
		// What is left of the last match is the one to beat.
		limit := min(maxMatch, end-at)
		if length == maxMatch && limit == maxMatch && text[at+limit-1] == text[at+limit-1-distance] {
			p.matches[at-start] = match{maxMatch, uint16(distance)}
			continue
		}
		length = max(length-1, minMatch-1)
		for length < limit {
			longer, from := p.improve(text, at, length, limit)
			if from == 0 {
				break
			}
			length, distance = longer, from
		}
		p.matches[at-start] = match{uint16(length), uint16(distance)}
	}
}

// improve returns a match of more than the given length, or a distance of 0. It
// looks up the bytes where such a match would end, since they include the one
// on which the last match failed, and are so the rarest.
func (p *packer) improve(text []byte, at, length, limit int) (longer, distance int) {
	c := &p.chains[0]
	if length+1 >= p.chains[1].length {
		c = &p.chains[1]
	}
	if length+1 >= p.chains[2].length {
		c = &p.chains[2]
	}
	last := at + length
	for range searchDepth {
		step := int(c.back[last-distance])
		if distance += step; distance > maxDistance || step == 0 {
			break
		}
		if n := commonPrefix(text[at:], text[at-distance:], limit); n > length {
			return n, distance
		}
	}
	return 0, 0
}

// commonPrefix counts the bytes, up to limit, on which a and b agree. Both run on for a word beyond it.
func commonPrefix(a, b []byte, limit int) int {
	for n := 0; n < limit; n += 8 {
		if differing := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); differing != 0 {
			return min(n+bits.TrailingZeros64(differing)/8, limit)
		}
	}
	return limit
}

// choosePath cuts each match to the length that is cheapest overall, 1 for a
// literal, and returns the size of the stream.
func (p *packer) choosePath() int {
	n := len(p.matches)
	p.costs = slices.Grow(p.costs[:0], n+minMatch)[:n+minMatch]
	costs := p.costs
	clear(costs[n:])
	// A choice is its cost and then its length in one number, so that min needs no branch.
	const lengthBits = 9
	choice := func(cost int32, length int) int64 { return int64(cost)<<lengthBits | int64(maxMatch-length) }
	for at := n - 1; at >= 0; at-- {
		longest := int(p.matches[at].length)
		best := choice(costs[at+1]+literalBits, 1)
		short := min(longest, longMatch-1)
		// A length of 2 stands for no match, and is priced as the two literals that it is.
		best = min(best, choice(costs[at+short]+matchBits+int32(minMatch-min(short, minMatch))*literalBits, short))
		if longest >= longMatch {
			best = min(best, choice(costs[at+longest]+longMatchBits, longest))
		}
		costs[at], p.matches[at].length = int32(best>>lengthBits), maxMatch-uint16(best&(1<<lengthBits-1))
	}
	return divideUp(int(costs[0]), 8)
}

func (p *packer) emit(text []byte, start, size int) []byte {
	out := make([]byte, 0, size)
	for at := start; at < len(text); {
		flags := len(out)
		out = append(out, 0)
		for item := 0; item < 8 && at < len(text); item++ {
			m := p.matches[at-start]
			length := int(m.length)
			if length < minMatch {
				out = append(out, text[at])
				at++
				continue
			}
			out[flags] |= 1 << item
			out = binary.LittleEndian.AppendUint16(out, uint16((at-int(m.distance))%windowSize|(min(length, longMatch)-minMatch)<<12))
			if length >= longMatch {
				out = append(out, byte(length-longMatch))
			}
			at += length
		}
	}
	return out
}

// shiftMatches moves every match in one of a packer's streams along the window.
func shiftMatches(packed []byte, shift int) {
	if shift%windowSize == 0 {
		return
	}
	for group := 0; group < len(packed); {
		extra := 1 // bytes of the group, so far, beyond one for each item
		for flags := packed[group]; flags != 0; flags &= flags - 1 {
			field := packed[group+bits.TrailingZeros8(flags)+extra:]
			item := binary.LittleEndian.Uint16(field)
			binary.LittleEndian.PutUint16(field, item&^(windowSize-1)|(item+uint16(shift))%windowSize)
			extra += 1 + int(item>>12+1)>>4
		}
		group += 8 + extra
	}
}
