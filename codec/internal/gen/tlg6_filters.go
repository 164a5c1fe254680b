package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// unscan undoes the colour transforms of whole blocks, as three shuffles and
// additions each, and moves their rows into place.
func unscan() {
	function("unscanAVX2", "func(out *byte, stride, rows int, residuals, filters *byte, blocks int, shuffles *byte)")
	out, stride, rows, in := argument("out"), argument("stride"), argument("rows"), argument("residuals")
	filters, blocks, shuffles := argument("filters"), argument("blocks"), argument("shuffles")
	forward := doublewords("forward", func(i int) uint32 { return uint32(i) })
	mirror := load(splat(7))
	// In odd blocks the scan begins at the last row: start is its offset, and step the way to the next.
	blockBytes, lastRow, start, step := GP64(), GP64(), GP64(), GP64()
	MOVQ(rows, blockBytes)
	SHLQ(U8(5), blockBytes)
	LEAQ(at(blockBytes, -32), lastRow)
	XORL(start.As32(), start.As32())
	MOVQ(U32(32), step)

	Label("block")
	from, to, left := GP64(), GP64(), GP64()
	MOVBLZX(at(filters, 0), from.As32())
	SHRL(U8(1), from.As32())
	IMUL3L(U32(3*16), from.As32(), from.As32())
	var masks [3]VecVirtual
	for i := range masks {
		masks[i] = YMM()
		VBROADCASTI128(indexed(shuffles, from, 1).Offset(16*i), masks[i])
	}
	LEAQ(indexed(in, start, 1), from)
	MOVQ(out, to)
	MOVQ(rows, left)
	order := load(forward)
	Label("row")
	v := op(VPERMD, order, at(from, 0))
	for _, mask := range masks {
		v = op(VPADDB, v, op(VPSHUFB, v, mask))
	}
	VMOVDQU(v, at(to, 0))
	VPXOR(mirror, order, order)
	ADDQ(step, from)
	ADDQ(stride, to)
	DECQ(left)
	JNZ(LabelRef("row"))

	XORQ(lastRow, start)
	NEGQ(step)
	ADDQ(blockBytes, in)
	ADDQ(U8(32), out)
	INCQ(filters)
	DECQ(blocks)
	JNZ(LabelRef("block"))
	finish()
}

// predict turns eight rows of residuals into pixels. A pixel needs those to
// its left and above, so lane r takes row r and runs r pixels behind the first.
func predict() {
	function("predictAVX2", "func(above *byte, stride int, filters *byte, blocks int, force uint32)")
	above, stride, filters, blocks := argument("above"), argument("stride"), argument("filters"), argument("blocks")
	force, first := YMM(), GP64()
	VMOVD(Load(Param("force"), GP32()), force.AsX())
	VPBROADCASTD(force.AsX(), force)
	LEAQ(indexed(above, stride, 1), first)
	SUBQ(U8(4), stride)
	row, fifth := eightRows(first, stride)
	down := load(doublewords("down", func(i int) uint32 { return uint32(i-1) % 8 }))
	left, corner, previous := zero(), zero(), zero()

	Label("block")
	averaging := YMM()
	VPBROADCASTB(at(filters, 0), averaging)
	VPSLLD(U8(31), averaging, averaging)
	for half := range 2 {
		part := func(i int) Mem { return row(i).Offset(16 * half) }
		columns := loadColumns(part)
		for i, residual := range columns {
			x := 4*half + i
			up, fresh, mode := op(VPERMD, down, left), YMM(), YMM()
			VPBROADCASTD(at(above, 4*x), fresh)
			VPBLENDD(U8(1), fresh, up, up)
			VPBLENDD(U8(1<<(x+1)-1), averaging, previous, mode)
			edge := op(VPSUBB, op(VPADDB, op(VPADDB, left, residual), up), median(left, corner, up))
			VBLENDVPS(mode, op(VPADDB, op(VPAVGB, left, up), residual), edge, left)
			VMOVDQA(up, corner)
			columns[i] = vex(VPOR, left, force)
		}
		storeColumns(columns, part)
	}
	VMOVDQA(averaging, previous)
	for _, pointer := range []Register{above, first, fifth} {
		ADDQ(U8(32), pointer)
	}
	INCQ(filters)
	DECQ(blocks)
	JGE(LabelRef("block")) // once more than there are blocks, for the lanes that are behind
	finish()
}
