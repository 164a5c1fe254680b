package main

import (
	"fmt"
	"math/bits"
	"strings"
)

// neon spells kernels for arm64. R0 is the column, R1 the end of the row's whole vectors, R2 the width,
// R3 the rows left and R4 the constants. R5 and R6 are scratch, and streams have the registers from R7 on.
type neon struct{}

func newNEON() machine { return neon{} }

func (neon) target() target { return target{name: "NEON", arch: "arm64", lanes: 4, registers: 32} }

func (neon) pointer(e *emitter, s stream) string { return fmt.Sprint("R", 7+e.base(s)) }

// word emits an instruction by its bits, with registers in the order destination, first, second.
func (neon) word(e *emitter, name string, encoding uint32, registers ...int) {
	var names []string
	for i, r := range registers {
		encoding |= uint32(r) << []int{0, 5, 16}[i]
		names = append(names, fmt.Sprint("v", r))
	}
	e.op("WORD $%#08x // %s %s", encoding, name, strings.Join(names, ", "))
}

func (m neon) instruction(e *emitter, o *op, registers ...int) {
	m.word(e, o.arm, o.encoding, registers...)
}

func (m neon) enter(e *emitter) {
	g := e.g
	for _, s := range g.streams() {
		e.op("MOVD %s, %s", s.param.address(), m.pointer(e, s))
		if s.plane > 0 {
			e.op("MOVD %s, R5", g.size("pitch").address())
			e.op("MOVD $%d, R6", 4*s.plane)
			e.op("MADD R5, %s, R6, %[1]s", m.pointer(e, s))
		}
	}
	e.op("MOVD %s, R2", g.size("width").address())
	e.op("AND $-4, R2, R1")
	e.op("MOVD $constants<>(SB), R4")
	if g.block {
		e.op("MOVD %s, R3", g.size("height").address())
	}
}

func (neon) leaf(e *emitter, v *value, dst int) {
	if v.op == opUniform {
		e.op("MOVWU %s, R5", v.memory.param.address())
		e.op("VDUP R5, V%d.S4", dst)
	} else {
		e.op("FMOVQ %d(R4), F%d", e.constants.offsetOf(v), dst)
	}
}

func (m neon) zero(e *emitter, dst int) { m.instruction(e, opXor, dst, dst, dst) }

func (neon) startRow(e *emitter) {
	e.label("row")
	e.op("MOVD $0, R0")
	e.op("CBZ R1, tail")
}

// move loads or stores a whole vector, or the one to three lanes of a partial one.
func (m neon) move(e *emitter, s stream, partial bool, whole string, lane func(int) string) {
	e.op("ADD R0<<%d, %s, R5", bits.TrailingZeros(uint(s.elementSize())), m.pointer(e, s))
	if !partial {
		e.op("%s", whole)
		return
	}
	e.op("%s", lane(0))
	e.op("TBZ $1, R2, 4(PC)")
	e.op("%s", lane(1))
	e.op("TBZ $0, R2, 2(PC)")
	e.op("%s", lane(2))
}

// pointBackward points R5 at the vector as far from the row's end as the one at hand is from its start.
func (m neon) pointBackward(e *emitter, s stream) {
	e.op("SUB R0, R2, R5")
	e.op("ADD R5<<2, %s, R5", m.pointer(e, s))
}

func (neon) reverse(e *emitter, src, dst int) {
	e.op("VREV64 V%d.S4, V%d.S4", src, dst)
	e.op("VEXT $8, V%d.B16, V%[1]d.B16, V%[1]d.B16", dst)
}

func (m neon) load(e *emitter, from stream, dst int, partial bool) {
	if from.backward {
		m.pointBackward(e, from)
		e.op("FMOVQ -16(R5), F%d", dst)
		m.reverse(e, dst, dst)
		return
	}
	if !from.bytes() {
		m.move(e, from, partial, fmt.Sprintf("FMOVQ (R5), F%d", dst), func(i int) string { return fmt.Sprintf("VLD1.P 4(R5), V%d.S[%d]", dst, i) })
		return
	}
	m.move(e, from, partial, fmt.Sprintf("FMOVS (R5), F%d", dst), func(i int) string { return fmt.Sprintf("VLD1.P 1(R5), V%d.B[%d]", dst, i) })
	e.op("VUXTL V%d.B8, V%[1]d.H8", dst)
	e.op("VUXTL V%d.H4, V%[1]d.S4", dst)
}

func (m neon) store(e *emitter, to stream, src int, partial bool) {
	if to.backward {
		reversed := e.temporary()
		m.reverse(e, src, reversed)
		m.pointBackward(e, to)
		e.op("FMOVQ F%d, -16(R5)", reversed)
		return
	}
	m.move(e, to, partial, fmt.Sprintf("FMOVQ F%d, (R5)", src), func(i int) string { return fmt.Sprintf("VST1.P V%d.S[%d], 4(R5)", src, i) })
}

func (neon) prefetch(*emitter) {}

func (neon) ifZero(e *emitter, src int, label string) {
	e.op("VMOV V%d.D[0], R5", src)
	e.op("VMOV V%d.D[1], R6", src)
	e.op("ORR R5, R6")
	e.op("CBZ R6, %s", label)
}

func (neon) copy(e *emitter, src, dst int) { e.op("VMOV V%d.B16, V%d.B16", src, dst) }

func (neon) ifPartial(e *emitter, label string) {
	e.op("CMP R0, R1")
	e.op("BEQ %s", label)
}

func (neon) advance(e *emitter) {
	e.op("ADD $4, R0")
	e.op("CMP R1, R0")
	e.op("BLT whole")
	e.label("tail")
	e.op("CMP R0, R2")
	e.op("BEQ next")
}

func (m neon) leave(e *emitter) {
	if e.g.block {
		for _, s := range e.g.blockRows() {
			e.op("MOVD %s, R5", e.g.stride(s).address())
			e.op("ADD R5<<%d, %s", bits.TrailingZeros(uint(s.elementSize())), m.pointer(e, s))
		}
		e.op("SUB $1, R3")
		e.op("CBNZ R3, row")
	}
	e.op("RET")
}

func (m neon) compute(e *emitter, v *value, dst int, args []int) {
	switch o := v.op; {
	case o.arm == "":
		m.compound(e, v, dst, args)
	case o == opShl16 || o == opShl32:
		m.word(e, fmt.Sprint(o.arm, " by ", v.number), o.encoding+v.number<<16, dst, args[0])
	case o.shifts():
		m.word(e, fmt.Sprint(o.arm, " by ", v.number), o.encoding-v.number<<16, dst, args[0])
	default:
		m.instruction(e, o, append([]int{dst}, args...)...)
	}
}

func (m neon) compound(e *emitter, v *value, dst int, args []int) {
	switch v.op {
	case opChoose:
		m.copy(e, args[0], dst)
		e.op("VBSL V%d.B16, V%d.B16, V%d.B16", args[2], args[1], dst)
	case opBelowHalf:
		m.word(e, "cmge.16b with 0", 0x6e208800, dst, args[1])
	case opMulHigh:
		low := m.longProducts(e, "umull", 0x2e60c000, dst, args)
		e.op("VUZP2 V%d.H8, V%d.H8, V%[1]d.H8", dst, low)
	case opDot:
		low := m.longProducts(e, "smull", 0x0e60c000, dst, args)
		e.op("VADDP V%d.S4, V%d.S4, V%[1]d.S4", dst, low)
	case opLookup:
		m.gather(e, args[0], []*value{v})
	case opFetch:
		m.gather(e, args[0], v.results)
	case opRunningSum:
		add, carry, moved, zero := v.byWidth(opAdd16, opAdd32), e.carries[v], e.temporary(), e.temporary()
		m.zero(e, zero)
		e.op("VEXT $12, V%d.B16, V%d.B16, V%d.B16", args[0], zero, moved)
		m.instruction(e, add, dst, args[0], moved)
		e.op("VEXT $8, V%d.B16, V%d.B16, V%d.B16", dst, zero, moved)
		m.instruction(e, add, dst, dst, moved)
		m.instruction(e, add, dst, dst, carry)
		e.op("VDUP V%d.S[3], V%d.S4", dst, carry)
	}
}

// longProducts multiplies words into 32 bits: the upper four into dst, which may be an operand, and the
// lower four into the register that it returns.
func (m neon) longProducts(e *emitter, name string, encoding uint32, dst int, args []int) int {
	const upperHalf = 1 << 30
	low := e.temporary()
	for low == args[0] || low == args[1] {
		low = e.temporary()
	}
	m.word(e, name+".4s", encoding, low, args[0], args[1])
	m.word(e, name+"2.4s", encoding|upperHalf, dst, args[0], args[1])
	return low
}

// gather loads each lane of each result on its own.
func (m neon) gather(e *emitter, index int, results []*value) {
	for lane := range 4 {
		e.op("VMOV V%d.S[%d], R6", index, lane)
		for _, r := range results {
			size := r.memory.elementSize()
			e.op("ADD R6<<%d, %s, R5", bits.TrailingZeros(uint(size)), m.pointer(e, r.memory))
			if r.number > 0 {
				e.op("ADD $%d, R5", int(r.number)*size)
			}
			e.op("VLD1 (R5), V%d.S[%d]", e.register[r], lane)
		}
	}
}
