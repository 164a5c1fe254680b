package tlg

import (
	"bytes"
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

const hashBits = 15

// wordSize is the longest string that the chains tell apart.
const wordSize = 8

// A chain links each position of a text to the last one whose next few bytes have the same hash.
type chain struct {
	latest [1 << hashBits]int32
	back   []int32 // the distance to the previous position
}

// chainLengths are the numbers of bytes that each chain goes by. The latest string of a length is
// found without a search, whose branches no CPU can predict.
func chainLengths() [5]int { return [...]int{minMatch, 4, 5, 6, wordSize} }

// A match is a length above a distance, so that max picks the longer.
type match uint32

func newMatch(length, distance int) match { return match(length<<16 | distance) }
func (m match) length() int               { return int(m >> 16) }
func (m match) distance() int             { return int(uint16(m)) }

// A packer makes LZSS streams from successive parts of a growing text. It finds
// the longest match at every position, and then the cheapest path through them.
type packer struct {
	kernels           kernels
	chains            [5]chain
	linked            int     // the length of text that the chains cover
	matches           []match // by position in the text
	costs, collisions []int32
}

// reset prepares for a new text.
func (p *packer) reset() {
	for i := range p.chains {
		clear(p.chains[i].latest[:])
	}
	p.linked = 0
}

// pack returns the stream for text[start:], where start is at least windowSize.
// A byte's position in the window is its index in text, modulo windowSize.
func (p *packer) pack(text []byte, start int) []byte {
	end := len(text)
	padded := slices.Grow(text, wordSize)[:end+wordSize] // so that any position can be read as a word
	p.matches = slices.Grow(p.matches[:0], end)[:end]
	for i := range p.matches[start:] {
		p.matches[start+i] = newMatch(minMatch-1, 0)
	}
	for i, length := range chainLengths() {
		p.link(&p.chains[i], padded, length, max(p.linked-length+1, 0), end-length+1)
	}
	p.linked = end
	p.lengthenMatches(padded, start, end)
	return p.emit(text, start, p.choosePath(p.matches[start:]))
}

// rewind prepares for the text to be replaced from a position on.
func (p *packer) rewind(text []byte, position int) {
	padded := slices.Grow(text, wordSize)[:len(text)+wordSize]
	for i, length := range chainLengths() {
		c := &p.chains[i]
		for at := p.linked - length; at > position-length; at-- {
			c.latest[hash(wordAt(padded, at), length)] = int32(at) - c.back[at]
		}
	}
	p.linked = position
}

func wordAt(text []byte, at int) uint64 { return binary.LittleEndian.Uint64(text[at : at+wordSize]) }

// hashFactor ignores the bytes of a word beyond a length.
func hashFactor(length int) uint64 { return 0x9e3779b97f4a7c15 << ((64 - 8*uint(length)) % 64) }

func hash(word uint64, length int) uint64 { return word * hashFactor(length) >> (64 - hashBits) }

// link adds the positions from up to to, and raises their matches to the latest string of a length, if there is one.
func (p *packer) link(c *chain, text []byte, length, from, to int) {
	if from >= to {
		return
	}
	c.back = slices.Grow(c.back[:from], to-from)[:to]
	p.collisions = slices.Grow(p.collisions[:0], to-from+1)
	for _, at := range p.kernels.link(c, p.matches[:to], p.collisions, text, length, from) {
		if at >= windowSize {
			p.matches[at] = max(p.matches[at], c.passCollisions(text, length, int(at)))
		}
	}
}

// link is the portable form of that kernel.
func link(c *chain, matches []match, collisions []int32, text []byte, length, at int) []int32 {
	back, mask := c.back[:len(matches)], ^uint64(0)>>((64-8*uint(length))%64)
	for ; at < len(matches); at++ {
		word := wordAt(text, at)
		slot := &c.latest[hash(word, length)]
		distance := at - int(*slot)
		back[at], *slot = int32(distance), int32(at)
		near := (distance - windowSize) >> 31 // all ones or zero
		differing := word ^ wordAt(text, at-distance&near)
		if differing&mask != 0 {
			collisions = append(collisions, int32(at))
		} else {
			matches[at] = max(matches[at], newMatch(bits.TrailingZeros64(differing)/8, distance)&match(near))
		}
	}
	return collisions
}

func (c *chain) passCollisions(text []byte, length, at int) match {
	distance := 0
	for range searchDepth {
		if distance += int(c.back[at-distance]); distance > maxDistance {
			break
		}
		if common := bits.TrailingZeros64(wordAt(text, at)^wordAt(text, at-distance)) / 8; common >= length {
			return newMatch(common, distance)
		}
	}
	return 0
}

// lengthenMatches searches for the longest match wherever a whole word has matched, and keeps all within the text.
func (p *packer) lengthenMatches(text []byte, start, end int) {
	for at := start; at < end; at++ {
		if p.matches[at].length() < wordSize {
			continue
		}
		limit := min(maxMatch, end-at)
		length, distance := wordSize, p.matches[at].distance()
		// What is left of the last match is the one to beat.
		if last := p.matches[at-1]; at > start && last.length() > wordSize {
			length, distance = last.length()-1, last.distance()
		}
		for length < limit && text[at+length] == text[at+length-distance] {
			length++
		}
		for length < limit {
			longer, from := p.improve(text, at, length, limit)
			if from == 0 {
				break
			}
			length, distance = longer, from
		}
		p.matches[at] = newMatch(length, distance)
	}
	for at := max(start, end-wordSize); at < end; at++ {
		p.matches[at] = newMatch(max(min(p.matches[at].length(), end-at), minMatch-1), p.matches[at].distance())
	}
}

// improve returns a match of more than the given length, or a distance of 0. It
// looks up the word where such a match would end, since that includes the byte
// on which the last match failed, and is so the rarest, unless it is part of a run.
func (p *packer) improve(text []byte, at, length, limit int) (longer, distance int) {
	back, last := p.chains[len(p.chains)-1].back, at+length+1-wordSize
	if isRun(wordAt(text, last)) && !isRun(wordAt(text, at)) {
		last = at
	}
	word := wordAt(text, last)
	for range searchDepth {
		if distance += int(back[last-distance]); distance > maxDistance {
			break
		}
		if wordAt(text, at) == wordAt(text, at-distance) && bytes.Equal(text[at:at+length+1], text[at-distance:][:length+1]) {
			return length + commonPrefix(text[at+length:], text[at+length-distance:], limit-length), distance
		}
		// Where the end of a run has failed, so would the rest of it.
		for isRun(word) && distance+wordSize <= maxDistance && wordAt(text, last-distance-wordSize) == word {
			distance += wordSize
		}
	}
	return 0, 0
}

func isRun(word uint64) bool { return word == bits.RotateLeft64(word, 8) }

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
func (p *packer) choosePath(matches []match) int {
	n := len(matches)
	p.costs = slices.Grow(p.costs[:0], n+minMatch)[:n+minMatch]
	costs := p.costs
	clear(costs[n:])
	// A choice is its cost and then its length in one number, so that min needs no branch.
	const lengthBits = 9
	choice := func(cost int32, length int) int64 { return int64(cost)<<lengthBits | int64(maxMatch-length) }
	var cost int32 // of the position after
	for at := n - 1; at >= 0; at-- {
		longest := matches[at].length()
		best := choice(cost+literalBits, 1)
		short := min(longest, longMatch-1)
		// A length of 2 stands for no match, and is priced as the two literals that it is.
		best = min(best, choice(costs[at+short]+matchBits+int32(minMatch-min(short, minMatch))*literalBits, short))
		if longest >= longMatch {
			best = min(best, choice(costs[at+longest]+longMatchBits, longest))
		}
		cost = int32(best >> lengthBits)
		costs[at], matches[at] = cost, newMatch(maxMatch-int(best&(1<<lengthBits-1)), matches[at].distance())
	}
	return divideUp(int(costs[0]), 8)
}

func (p *packer) emit(text []byte, start, size int) []byte {
	out, next := make([]byte, size+4), 0
	for at := start; at < len(text); {
		group, flags := next, 0
		next++
		for item := 0; item < 8 && at < len(text); item++ {
			// Literals and matches take one path, since they come in no order.
			m := p.matches[at]
			length := m.length()
			isMatch := (minMatch - 1 - length) >> 31 // all ones or zero
			field := (at-m.distance())&(windowSize-1) | (min(length, longMatch)-minMatch)<<12
			binary.LittleEndian.PutUint32(out[next:next+4], uint32(field&0xffff&isMatch|int(text[at])&^isMatch|(length-longMatch)<<16))
			flags |= 1 << item & isMatch
			next += 1 - isMatch - (longMatch-1-length)>>31
			at += length&isMatch | 1&^isMatch
		}
		out[group] = byte(flags)
	}
	return out[:next]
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
