package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// median is the middle one of three samples, arranged so that last passes through the fewest steps.
func median(a, b, last Op) VecVirtual {
	return op(VPMAXUB, op(VPMINUB, last, op(VPMAXUB, a, b)), op(VPMINUB, a, b))
}

// subtractPredictions gives the residuals of a row under both predictors, eight pixels at a time.
// row and above begin one pixel early.
func subtractPredictions() {
	function("subtractPredictionsAVX2", "func(byEdge, byAverage, row, above *byte, pixels int)")
	byEdge, byAverage, row, above := argument("byEdge"), argument("byAverage"), argument("row"), argument("above")
	pixels, x := argument("pixels"), GP64()
	XORL(x.As32(), x.As32())
	Label("loop")
	left, here := load(indexed(row, x, 4)), load(indexed(row, x, 4).Offset(4))
	corner, up := load(indexed(above, x, 4)), load(indexed(above, x, 4).Offset(4))
	VMOVDQU(op(VPSUBB, op(VPADDB, here, median(left, corner, up)), op(VPADDB, left, up)), indexed(byEdge, x, 4))
	VMOVDQU(op(VPSUBB, here, op(VPAVGB, left, up)), indexed(byAverage, x, 4))
	ADDQ(U8(8), x)
	CMPQ(x, pixels)
	JB(LabelRef("loop"))
	finish()
}

// measure prices a block's residuals under sixteen mixes at once, a 16-bit lane for each. meters holds
// the fields of tlg's type of that name, and weights each lane's multiples of a pixel's two halves.
func measure() {
	function("measureAVX2", "func(meters, values *uint16, residuals *uint32, count int, weights *int8)")
	meters, values, residuals := argument("meters"), argument("values"), argument("residuals")
	left, weights := argument("count"), argument("weights")
	bits, run, zeros, sum, count := load(at(meters, 0)), load(at(meters, 32)), load(at(meters, 64)), load(at(meters, 96)), load(at(meters, 128))
	one, nothing := load(splatWord(1)), zero()

	Label("pixel")
	low, high := YMM(), YMM()
	VPBROADCASTW(at(residuals, 0), low)
	VPBROADCASTW(at(residuals, 2), high)
	value := op(VPSLLW, op(VPADDW, op(VPMADDUBSW, low, at(weights, 0)), op(VPMADDUBSW, high, at(weights, 32))), U8(8))
	VMOVDQU(value, at(values, 0))
	isZero := op(VPCMPEQW, value, nothing)

	// A run costs one bit as it starts, and two more whenever its length reaches a power of two.
	goesOn := op(VPCMPEQW, isZero, zeros)
	VMOVDQA(isZero, zeros)
	before := vex(VPAND, run, goesOn)
	VPADDW(one, before, run)
	grown := op(VPCMPEQW, vex(VPAND, run, before), nothing)
	VPSUBW(op(VPADDW, grown, vex(VPAND, grown, goesOn)), bits, bits)

	// count picks a word of a table when it is turned into a pair of byte indexes.
	indexes, parameter := op(VPADDW, op(VPMULLW, count, splatWord(0x0202)), splatWord(0x0100)), zero()
	for j := range riceThresholds[0] {
		below := table("riceBelow"+string(rune('0'+j)), 32, func(i int) byte { return byte((riceThresholds[i/2%4][j] - 1) >> (i % 2 * 8)) })
		VPSUBW(op(VPCMPGTW, sum, op(VPSHUFB, load(below), indexes)), parameter, parameter)
	}
	zigzag := op(VPSRLW, vex(VPXOR, op(VPADDW, value, value), op(VPSRAW, value, U8(15))), U8(8))
	folded := op(VPSUBUSW, zigzag, one)
	halvings := table("halvings", 32, func(i int) byte { return 0x80 >> (i % 16) })
	factor := op(VPSLLW, op(VPSHUFB, load(halvings), parameter), U8(8))
	unary := op(VPMINUW, op(VPMULHUW, op(VPADDW, folded, folded), factor), splatWord(36))
	VPADDW(vex(VPANDN, isZero, op(VPADDW, op(VPADDW, unary, one), parameter)), bits, bits)

	VPADDW(op(VPSRLW, folded, U8(1)), sum, sum)
	VPADDW(op(VPADDW, isZero, one), count, count)
	VPBLENDVB(op(VPCMPGTW, count, splatWord(3)), op(VPSRLW, sum, U8(1)), sum, sum)
	VPAND(splatWord(3), count, count)

	ADDQ(U8(4), residuals)
	ADDQ(U8(32), values)
	DECQ(left)
	JNZ(LabelRef("pixel"))
	for i, field := range []VecVirtual{bits, run, zeros, sum, count} {
		VMOVDQU(field, at(meters, 32*i))
	}
	finish()
}
