package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// butterfly is the one-dimensional inverse DCT of package jpeg, operation for
// operation, so that the two round alike.
func butterfly(v [8]VecVirtual) (out [8]VecVirtual) {
	add := func(a, b Op) VecVirtual { return op(VADDPS, a, b) }
	sub := func(a, b Op) VecVirtual { return op(VSUBPS, a, b) }
	scale := func(a Op, by float32) VecVirtual { return op(VMULPS, a, splatFloat(by)) }
	const root2, twoCos, twoCosLess, twoCosMore = 1.414213562, 1.847759065, 1.082392200, 2.613125930

	sum04, diff04, sum26 := add(v[0], v[4]), sub(v[0], v[4]), add(v[2], v[6])
	turned26 := sub(scale(sub(v[2], v[6]), root2), sum26)
	even := [4]VecVirtual{add(sum04, sum26), add(diff04, turned26), sub(diff04, turned26), sub(sum04, sum26)}

	sum53, diff53, sum17, diff17 := add(v[5], v[3]), sub(v[5], v[3]), add(v[1], v[7]), sub(v[1], v[7])
	var odd [4]VecVirtual
	odd[0] = add(sum17, sum53)
	middle := scale(sub(sum17, sum53), root2)
	shared := scale(add(diff53, diff17), twoCos)
	odd[1] = sub(sub(shared, scale(diff53, twoCosMore)), odd[0])
	odd[2] = sub(middle, odd[1])
	odd[3] = sub(sub(shared, scale(diff17, twoCosLess)), odd[2])
	for i := range 4 {
		out[i], out[7-i] = add(even[i], odd[i]), sub(even[i], odd[i])
	}
	return out
}

// inverseDCT turns a row of blocks into samples, and clears the blocks.
func inverseDCT() {
	function("inverseDCTAVX2", "func(out *byte, stride int, blocks *int16, count int, scales *float32)")
	out, blocks, count, scales := argument("out"), argument("blocks"), argument("count"), argument("scales")
	row, fifth := eightRows(out, argument("stride"))
	Label("block")
	var v [8]VecVirtual
	for i := range v {
		wide := YMM()
		VPMOVSXWD(at(blocks, 16*i), wide)
		v[i] = op(VMULPS, toFloat(wide), at(scales, 32*i))
	}
	nothing := zero()
	for i := range 4 {
		VMOVDQU(nothing, at(blocks, 32*i))
	}
	v = butterfly(v)
	upper, lower := transpose4([4]VecVirtual(v[:4])), transpose4([4]VecVirtual(v[4:]))
	for i := range 4 {
		v[i], v[i+4] = YMM(), YMM()
		VPERM2I128(U8(0x20), lower[i], upper[i], v[i])
		VPERM2I128(U8(0x31), lower[i], upper[i], v[i+4])
	}
	v[0] = op(VADDPS, v[0], splatFloat(128.5))
	v = butterfly(v)
	for i := range v {
		VCVTTPS2DQ(op(VMINPS, v[i], splatFloat(255)), v[i])
	}
	order := load(doublewords("rowOrder", func(i int) uint32 { return uint32(i%2*4 + i/2) }))
	for i := 0; i < 8; i += 4 {
		rows := op(VPERMD, order, op(VPACKUSWB, op(VPACKSSDW, v[i], v[i+1]), op(VPACKSSDW, v[i+2], v[i+3])))
		high := XMM()
		VEXTRACTI128(U8(1), rows, high)
		VMOVQ(rows.AsX(), row(i))
		VMOVHPS(rows.AsX(), row(i+1))
		VMOVQ(high, row(i+2))
		VMOVHPS(high, row(i+3))
	}
	ADDQ(U32(128), blocks)
	ADDQ(U8(8), out)
	ADDQ(U8(8), fifth)
	DECQ(count)
	JNZ(LabelRef("block"))
	finish()
}

func widen(m Mem) VecVirtual {
	v := YMM()
	VPMOVZXBW(m, v)
	return v
}

func triple(v Op) VecVirtual { return op(VPADDW, op(VPADDW, v, v), v) }

// doubleWidth interpolates two samples from each of count, 16 at a time. near
// and far begin one sample early.
func doubleWidth() {
	function("doubleWidthAVX2", "func(out, near, far *byte, count int)")
	out, near, far, count, x := argument("out"), argument("near"), argument("far"), argument("count"), GP64()
	XORL(x.As32(), x.As32())
	Label("loop")
	column := func(offset int) VecVirtual {
		return op(VPADDW, triple(widen(indexed(near, x, 1).Offset(offset))), widen(indexed(far, x, 1).Offset(offset)))
	}
	center := op(VPADDW, triple(column(1)), splatWord(7))
	even := op(VPSRLW, op(VPADDW, op(VPADDW, center, column(0)), splatWord(1)), U8(4))
	odd := op(VPSRLW, op(VPADDW, center, column(2)), U8(4))
	VMOVDQU(vex(VPOR, even, op(VPSLLW, odd, U8(8))), indexed(out, x, 2))
	ADDQ(U8(16), x)
	CMPQ(x, count)
	JB(LabelRef("loop"))
	finish()
}

// convertYCbCr makes pixels, 32 at a time.
func convertYCbCr() {
	function("convertAVX2", "func(out, luma, blue, red *byte, count int)")
	out, count, x := argument("out"), argument("count"), GP64()
	luma, blue, red := argument("luma"), argument("blue"), argument("red")
	XORL(x.As32(), x.As32())
	nothing := zero()
	Label("loop")
	y, cb, cr := load(indexed(luma, x, 1)), load(indexed(blue, x, 1)), load(indexed(red, x, 1))
	var r, g, b [2]VecVirtual
	for i, unpack := range []func(...Op){VPUNPCKLBW, VPUNPCKHBW} {
		// Chroma is scaled by 256, and weights by 8192, which leaves 6 bits of fraction.
		chroma := func(v Op) VecVirtual { return vex(VPXOR, op(unpack, nothing, v), splatWord(-0x8000)) }
		weigh := func(v Op, weight int16) VecVirtual { return op(VPMULHRSW, v, splatWord(weight)) }
		level := op(VPADDW, op(VPSLLW, op(unpack, y, nothing), U8(6)), splatWord(32))
		u, v := chroma(cb), chroma(cr)
		r[i] = op(VPSRAW, op(VPADDW, level, weigh(v, 11485)), U8(6))
		g[i] = op(VPSRAW, op(VPADDW, level, op(VPADDW, weigh(u, -2819), weigh(v, -5850))), U8(6))
		b[i] = op(VPSRAW, op(VPADDW, level, weigh(u, 14516)), U8(6))
	}
	pixels := interleave(op(VPACKUSWB, r[0], r[1]), op(VPACKUSWB, g[0], g[1]), op(VPACKUSWB, b[0], b[1]), splat(1<<32-1))
	for i := range 4 {
		VMOVDQU(inOrder(pixels, i), indexed(out, x, 4).Offset(32*i))
	}
	ADDQ(U8(32), x)
	CMPQ(x, count)
	JB(LabelRef("loop"))
	finish()
}
