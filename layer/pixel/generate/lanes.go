package main

import "slices"

// This file is the vocabulary of the formulas. Each function gives the same numbers on every target,
// by whichever steps suit it. A level is a word from 0 to 255, and a weight is one from 0 to 256.

const (
	alphaMask = 0xff000000
	colorMask = 0x00ffffff
	colors    = 3
	channels  = 4
)

// byteAt is one channel of a pixel as a 32-bit number.
func (v *value) byteAt(c int) *value {
	switch {
	case c == colors:
		return v.shr(24)
	case c == 0 || v.g.portable():
		return v.shr(8 * c).and(v.g.bits(0xff))
	}
	return v.shuffle(c, zeroByte, zeroByte, zeroByte)
}

// channel is one channel of a pixel as a level.
func (v *value) channel(c int) *value {
	if v.g.portable() {
		return v.byteAt(c).half(0)
	}
	return v.shuffle(c, zeroByte, c, zeroByte).as(true)
}

func (v *value) alpha() *value { return v.channel(colors) }

// half is the low (0) or high (1) 16 bits as a word.
func (v *value) half(h int) *value {
	if v.g.portable() {
		return v.shr(16 * h).apply(opToWord).as(true)
	}
	return v.shuffle(2*h, 2*h+1, 2*h, 2*h+1).as(true)
}

// widen turns a word that describes the whole pixel into a 32-bit number.
func (v *value) widen() *value {
	if v.g.portable() {
		return v.apply(opToInt).as(false)
	}
	return v.shift(opShr32, 16).as(false)
}

// splat is the pixel with a level in every channel.
func (v *value) splat() *value {
	if v.g.portable() {
		return v.widen().times(v.g.bits(0x01010101))
	}
	return v.shuffle(0, 0, 0, 0).as(false)
}

// levels splits a pixel into words that cover its four channels, for work that treats them all alike.
func (v *value) levels() []*value {
	if known := v.g.unpacked[v]; known != nil {
		return slices.Clone(known)
	}
	if v.g.portable() {
		return []*value{v.channel(0), v.channel(2), v.channel(1), v.channel(3)}
	}
	return []*value{v.and(v.g.bits(0x00ff00ff)).as(true), v.shift(opShr16, 8).as(true)}
}

// madeOf notes a pixel's levels, so that a later step need not pack and split them again.
func (v *value) madeOf(levels ...*value) *value {
	v.g.unpacked[v] = levels
	return v
}

// fromLevels is the inverse of levels.
func fromLevels(l []*value) *value {
	if l[0].g.portable() {
		return fromBytes(l[0].widen(), l[2].widen(), l[1].widen(), l[3].widen()).madeOf(l...)
	}
	return l[0].or(l[1].shl(8)).as(false).madeOf(l...)
}

// fromBytes packs 32-bit numbers from 0 to 255 into the first channels of a pixel.
func fromBytes(bytes ...*value) *value {
	pixel := bytes[0]
	for c := 1; c < len(bytes); c++ {
		pixel = pixel.or(bytes[c].shl(8 * c))
	}
	return pixel
}

// loadWords reads words, as levels arranges them, from two planes.
func (g *graph) loadWords(planes []stream) (words []*value) {
	for _, plane := range planes {
		if v := g.load(plane); g.portable() {
			words = append(words, v.half(0), v.half(1))
		} else {
			words = append(words, v.as(true))
		}
	}
	return words
}

// storeWords is the inverse of loadWords.
func (g *graph) storeWords(planes []stream, words []*value) {
	for i, plane := range planes {
		if g.portable() {
			g.store(plane, words[2*i].widen().or(words[2*i+1].widen().shl(16)))
		} else {
			g.store(plane, words[i])
		}
	}
}

// withAlpha is v with the alpha of another pixel.
func (v *value) withAlpha(source *value) *value { return v.g.bits(alphaMask).choose(source, v) }

func (v *value) solid() *value { return v.or(v.g.bits(alphaMask)) }

// unlessZero is v, a kernel's result, with a promise that it equals an input wherever a test is 0.
func (v *value) unlessZero(test, input *value) *value {
	v.g.early, v.g.shortcut = []*value{input, test}, shortcut{test, input}
	return v
}

// unlessOpaque is unlessZero for a kernel that leaves opaque pixels as they are.
func (v *value) unlessOpaque(input *value) *value {
	return v.unlessZero(input.invert().and(v.g.bits(alphaMask)), input)
}

// weight turns a level into a weight.
func (v *value) weight() *value { return v.plus(v.shr(7)) }

// weightWith is the weight nearest to the product of two levels.
func (v *value) weightWith(level *value) *value {
	return v.times(level).plus(v.g.word(127)).mulHigh(v.g.word(258))
}

// rest is what a weight lacks of being whole.
func (v *value) rest() *value { return v.g.word(256).minus(v) }

// levelTimes is the level nearest to the product of two levels.
func (v *value) levelTimes(level *value) *value {
	return v.times(level).plus(v.g.word(128)).mulHigh(v.g.word(257))
}

// mix is (a*(256-weight) + b*weight + 128) / 256 in each channel.
func mix(a, b, weight *value) *value {
	g := a.g
	if g.portable() {
		return a.apply(opSpread).apply(opMix, b.apply(opSpread), weight)
	}
	// A whole weight fits the rounding multiply only as a negative number, so the difference is negated too.
	factor, from, to := weight.times(g.word(0x10000-128)), a.levels(), b.levels()
	even, odd := from[0].minus(to[0]).apply(opMulRound, factor), from[1].minus(to[1]).apply(opMulRound, factor)
	levels := []*value{from[0].plus(even), from[1].plus(odd)}
	if g.ternary && g.unpacked[a] == nil {
		return a.apply(opAdd8, g.bits(0x00ff00ff).choose(even, odd.shl(8))).madeOf(levels...)
	}
	return fromLevels(levels)
}

// scale is mix from black.
func (v *value) scale(weight *value) *value {
	g := v.g
	if g.portable() {
		return mix(g.bits(0), v, weight)
	}
	l := v.levels()
	scaled := func(level *value) *value { return level.times(weight).plus(g.word(128)) }
	return g.bits(0x00ff00ff).choose(scaled(l[0]).shr(8), scaled(l[1]))
}

// product multiplies each channel of two pixels.
func (v *value) product(w *value) *value {
	a, b := v.levels(), w.levels()
	for i := range a {
		a[i] = a[i].levelTimes(b[i])
	}
	return fromLevels(a)
}

// difference is the distance between each channel of two pixels.
func (v *value) difference(w *value) *value { return v.subSat(w).or(w.subSat(v)) }

// isZero is 255 in each channel that is 0, and 0 in the others.
func (v *value) isZero() *value { return v.addSat(v.g.bits(0x7f7f7f7f)).belowHalf() }

// dividedBy is the nearest whole quotient of 32-bit numbers, where 0 divides as 1. Single precision gives
// it exactly while the dividend is below 2^24 and the divisor below 2^16.
func (v *value) dividedBy(divisor *value) *value {
	dividend, divisor := v.plus(divisor.shr(1)), divisor.atLeast(v.g.bits(1))
	if v.g.portable() {
		return dividend.apply(opDivide, divisor)
	}
	return dividend.apply(opToFloat).apply(opDivide, divisor.apply(opToFloat)).apply(opTruncate)
}

// eachColor builds a pixel, with alpha 0, from a 32-bit number for each colour channel.
func eachColor(number func(c int) *value) *value { return fromBytes(number(0), number(1), number(2)) }

// quotient divides each colour of a pixel by a 32-bit level, stopping at 255. Its alpha is 0.
func (v *value) quotient(divisor func(c int) *value) *value {
	return eachColor(func(c int) *value {
		n := v.byteAt(c)
		return n.shl(8).minus(n).dividedBy(divisor(c)).atMost(v.g.bits(255))
	})
}

// lookup reads the byte at an offset plus an index.
func (v *value) lookup(table stream, offset int) *value {
	return v.g.intern(value{op: opLookup, args: []*value{v}, memory: table, number: uint32(offset)}).byteAt(0)
}

// throughCurves maps each colour through its own 256 bytes of a table. The alpha is undefined.
func (v *value) throughCurves(table stream) *value {
	g := v.g
	if !g.ternary {
		return eachColor(func(c int) *value { return v.byteAt(c).lookup(table, 256*c) })
	}
	curve := func(c uint32) *value {
		return g.intern(value{op: opLookupBytes, args: []*value{v}, memory: table, number: 256 * c})
	}
	return g.bits(0xff).choose(curve(0), g.bits(0xff00).choose(curve(1), curve(2)))
}

// weighted gives, for each channel, that of a times the low half of weights plus that of b times the
// high half, as signed 32-bit numbers.
func weighted(a, b, weights *value) (sums []*value) {
	if a.g.portable() {
		for c := range channels {
			sums = append(sums, a.byteAt(c).times(weights.apply(opSigned)).plus(b.byteAt(c).times(weights.shr(16).apply(opSigned))))
		}
		return sums
	}
	low := a.g.bits(0xffff)
	for _, pairs := range []*value{low.choose(a, b.shl(16)), low.choose(a.shr(16), b)} {
		for _, pair := range pairs.levels() {
			sums = append(sums, pair.apply(opDot, weights).as(false))
		}
	}
	return sums
}

// tap is a pixel to fetch: the one so many after the index, in a slice.
type tap struct {
	from   stream
	offset int
}

// fetch reads pixels at a column, and on a row if y is not nil, whose distance is then the uniform "stride".
// Along a row of the output, each of x and y may only rise or only fall. The uniforms "spanX" and "spanY" bound
// how far they do so within a vector, and "limitX" and "limitY" are their greatest values less those spans.
// With rows, the pixel that lies "ahead" of each vector's first may be prefetched.
func fetch(x, y *value, taps ...tap) []*value {
	g := x.g
	at := func(x, y *value) *value {
		if y == nil {
			return x
		}
		return y.times(g.uniform("stride")).plus(x)
	}
	// The extremes of a vector are at its ends. The least is needed in the first lane only.
	least := func(v *value, axis string) *value {
		if v == nil {
			return nil
		}
		g.uniform("span" + axis)
		return v.atMost(v.apply(opLastLane, g.bits(0xffffffff))).atMost(g.uniform("limit" + axis))
	}
	args := []*value{at(x, y)}
	if corner := at(least(x, "X"), least(y, "Y")); g.windowed {
		args = append(args, corner)
	}
	group := g.intern(value{op: opFetch, args: args})
	for _, t := range taps {
		group.results = append(group.results, g.intern(value{op: opFetched, args: []*value{group}, memory: t.from, number: uint32(t.offset)}))
	}
	return group.results
}
