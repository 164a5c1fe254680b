package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// expand unpacks an LZSS stream. A literal is treated as a match of one byte
// whose source is the stream, so that the flags, which are as good as random,
// decide no branch.
func expand() {
	function("expandAVX2", "func(buf *byte, pos, end int, src *byte, size int) bool")
	patterns := table("patterns", 16*16, func(i int) byte { return byte(i % 16 % (i/16 + 1)) })
	periods := table("periods", 16, func(i int) byte { return byte(16 - 16%(i+1)) })
	buf, last, end, in, inEnd := argument("buf"), argument("pos"), argument("end"), argument("src"), argument("size")
	ADDQ(in, inEnd)
	DECQ(last) // the index of the last byte written, which saves an instruction an item
	DECQ(end)
	flags, item, rest, gap, from, none := GP64(), GP64(), GP64(), GP64(), GP64(), GP64()
	XORL(none.As32(), none.As32())
	chunk := XMM()
	next := indexed(buf, last, 1).Offset(1)

	Label("group")
	CMPQ(last, end)
	JG(LabelRef("done"))
	CMPQ(in, inEnd)
	JAE(LabelRef("done"))
	MOVBLZX(at(in, 0), flags.As32())
	INCQ(in)
	for i := range 8 {
		CMPQ(in, inEnd)
		JAE(LabelRef("done"))
		MOVWLZX(at(in, 0), item.As32())
		MOVL(last.As32(), gap.As32())
		SUBL(item.As32(), gap.As32())
		ANDL(U32(4095), gap.As32()) // the distance less one
		SHRL(U8(12), item.As32())
		LEAL(at(item, 2), rest.As32()) // the length less one
		LEAQ(indexed(buf, last, 1), from)
		SUBQ(gap, from)
		SHRL(U8(1), flags.As32())
		CMOVQCC(in, from)
		CMOVQCC(none, rest)
		ADCQ(U8(1), in)
		VMOVDQU(at(from, 0), chunk)
		CMPL(rest.As32(), U8(15))
		JA(LabelRef(fmt.Sprint("long", i)))
		CMPL(rest.As32(), gap.As32())
		JA(LabelRef(fmt.Sprint("long", i)))
		VMOVDQU(chunk, next)
		Label(fmt.Sprint("copied", i))
		LEAQ(indexed(last, rest, 1).Offset(1), last)
	}
	JMP(LabelRef("group"))

	for i := range 8 {
		label := func(name string) string { return fmt.Sprint(name, i) }
		Label(label("long"))
		CMPL(item.As32(), U8(15))
		JNE(LabelRef(label("measured")))
		MOVBLZX(at(in, 0), item.As32())
		INCQ(in)
		ADDL(item.As32(), rest.As32())
		Label(label("measured"))
		to, done := GP64(), GP64()
		LEAQ(next, to)
		XORL(done.As32(), done.As32())
		CMPL(gap.As32(), U8(16))
		JB(LabelRef(label("pattern")))
		Label(label("copy"))
		VMOVDQU(indexed(from, done, 1), chunk)
		VMOVDQU(chunk, indexed(to, done, 1))
		ADDL(U8(16), done.As32())
		CMPL(done.As32(), rest.As32())
		JBE(LabelRef(label("copy")))
		JMP(LabelRef(label("copied")))

		// A short distance repeats a pattern; each store advances by whole periods of it.
		Label(label("pattern"))
		LEAQ(periods, from)
		MOVBLZX(indexed(from, gap, 1), item.As32())
		LEAQ(patterns, from)
		SHLL(U8(4), gap.As32())
		VPSHUFB(indexed(from, gap, 1), chunk, chunk)
		Label(label("repeat"))
		VMOVDQU(chunk, indexed(to, done, 1))
		ADDL(item.As32(), done.As32())
		CMPL(done.As32(), rest.As32())
		JBE(LabelRef(label("repeat")))
		JMP(LabelRef(label("copied")))
	}

	Label("done")
	XORQ(end, last)
	XORQ(inEnd, in)
	ORQ(in, last)
	exact := GP8()
	SETEQ(exact)
	Store(exact, ReturnIndex(0))
	RET()
}

// interleave returns 32 pixels from a vector of each channel. Vector i has
// pixels 4i to 4i+3 in its low half, and those 16 further on in its high half.
func interleave(r, g, b, a Op) [4]VecVirtual {
	rgLow, rgHigh := op(VPUNPCKLBW, r, g), op(VPUNPCKHBW, r, g)
	baLow, baHigh := op(VPUNPCKLBW, b, a), op(VPUNPCKHBW, b, a)
	return [4]VecVirtual{op(VPUNPCKLWD, rgLow, baLow), op(VPUNPCKHWD, rgLow, baLow), op(VPUNPCKLWD, rgHigh, baHigh), op(VPUNPCKHWD, rgHigh, baHigh)}
}

// inOrder returns the i-th eight of the pixels from interleave.
func inOrder(pixels [4]VecVirtual, i int) VecVirtual {
	v := YMM()
	VPERM2I128(U8(0x20+i/2*0x11), pixels[i%2*2+1], pixels[i%2*2], v)
	return v
}

// integrate restores a TLG5 row, 32 pixels at a time, by prefix sums of its planes.
func integrate() {
	function("integrateAVX2", "func(out, above, blue, green, red, alpha *byte, pixels int)")
	out, above, pixels, x := argument("out"), argument("above"), argument("pixels"), GP64()
	planes := []Register{argument("red"), argument("green"), argument("blue"), argument("alpha")}
	XORL(x.As32(), x.As32())
	lastByte, lastOfEight := load(splat(0x0f0f0f0f)), table("lastOfEight", 32, func(i int) byte { return []byte{0x80, 7}[i%16/8] })
	carries := []VecVirtual{zero(), zero(), zero(), zero()}
	Label("loop")
	var sums [4]VecVirtual
	for c, plane := range planes {
		v := load(indexed(plane, x, 1))
		for _, bits := range []U8{8, 16, 32} {
			v = op(VPADDB, v, op(VPSLLQ, v, bits))
		}
		v = op(VPADDB, v, op(VPSHUFB, v, lastOfEight))
		totals, crossed, lowToHigh := op(VPSHUFB, v, lastByte), YMM(), YMM()
		VPERM2I128(U8(0x01), totals, totals, crossed)
		VPBLENDD(U8(0x0f), splat(0), crossed, lowToHigh)
		sums[c] = op(VPADDB, op(VPADDB, v, lowToHigh), carries[c])
		VPADDB(op(VPADDB, totals, crossed), carries[c], carries[c])
	}
	rises := interleave(op(VPADDB, sums[0], sums[1]), sums[1], op(VPADDB, sums[2], sums[1]), sums[3])
	for i := range 4 {
		VMOVDQU(op(VPADDB, inOrder(rises, i), indexed(above, x, 4).Offset(32*i)), indexed(out, x, 4).Offset(32*i))
	}
	ADDQ(U8(32), x)
	CMPQ(x, pixels)
	JB(LabelRef("loop"))
	finish()
}

// link is the encoder's pass over a text for one hash chain. It returns the number of collisions.
func link() {
	const hashBits, windowSize = 15, 4096
	function("linkBMI", "func(latest, back *int32, matches *uint32, collisions *int32, text *byte, factor uint64, length, at, end int) int")
	latest, back, matches, collisions := argument("latest"), argument("back"), argument("matches"), argument("collisions")
	text, factor, length, position, end := argument("text"), argument("factor"), argument("length"), argument("at"), argument("end")
	word, slot, earlier, distance := GP64(), GP64(), GP64(), GP64()
	Label("loop")
	MOVQ(indexed(text, position, 1), word)
	MOVQ(word, slot)
	IMULQ(factor, slot)
	SHRQ(U8(64-hashBits), slot)
	MOVL(indexed(latest, slot, 4), earlier.As32())
	MOVL(position.As32(), indexed(latest, slot, 4))
	MOVL(position.As32(), distance.As32())
	SUBL(earlier.As32(), distance.As32())
	MOVL(distance.As32(), indexed(back, position, 4))
	XORQ(indexed(text, earlier, 1), word)
	TZCNTQ(word, word)
	SHRL(U8(3), word.As32())

	near, other := slot, earlier
	CMPL(distance.As32(), U32(windowSize))
	SBBL(near.As32(), near.As32())
	CMPL(word.As32(), length.As32())
	SBBL(other.As32(), other.As32())
	ANDL(near.As32(), other.As32())
	JNZ(LabelRef("collision"))
	SHLL(U8(16), word.As32())
	ORL(distance.As32(), word.As32())
	ANDL(near.As32(), word.As32())
	MOVL(indexed(matches, position, 4), distance.As32())
	CMPL(word.As32(), distance.As32())
	CMOVLCS(distance.As32(), word.As32())
	MOVL(word.As32(), indexed(matches, position, 4))
	Label("next")
	INCQ(position)
	CMPQ(position, end)
	JB(LabelRef("loop"))
	SUBQ(Load(Param("collisions"), word), collisions)
	SHRQ(U8(2), collisions)
	Store(collisions, ReturnIndex(0))
	RET()

	Label("collision")
	MOVL(position.As32(), at(collisions, 0))
	ADDQ(U8(4), collisions)
	JMP(LabelRef("next"))
}
