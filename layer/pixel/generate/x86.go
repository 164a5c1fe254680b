package main

import (
	"fmt"
	"slices"
	"strings"
)

// x86 spells kernels for AVX2 and AVX-512. AX is the column and BX the end of the row's whole vectors.
// CX and DX are scratch, streams have the registers from SI on, and those after them are free.
type x86 struct {
	on     target
	prefix string
}

func newAVX2() machine {
	return x86{target{name: "AVX2", arch: "amd64", lanes: 8, registers: 16, windowed: true}, "Y"}
}

func newAVX512() machine {
	return x86{target{name: "AVX512", arch: "amd64", lanes: 16, registers: 32, windowed: true, ternary: true}, "Z"}
}

func (m x86) target() target { return m.on }

// masked reports whether there are mask registers. K1 then selects the row's partial vector.
func (m x86) masked() bool { return m.prefix == "Z" }

// either picks the AVX2 or the AVX-512 spelling.
func (m x86) either(avx2, avx512 string) string {
	if m.masked() {
		return avx512
	}
	return avx2
}

func (m x86) v(r int) string { return fmt.Sprint(m.prefix, r) }

func scalar(n int) string { return strings.Fields("SI DI R8 R9 R10 R11 R12 R13 R14 R15")[n] }

func (x86) pointer(e *emitter, s stream) string { return scalar(e.base(s)) }

func (x86) spare(e *emitter, n int) string { return scalar(len(e.g.streams()) + n) }

func (m x86) enter(e *emitter) {
	g := e.g
	for _, s := range g.streams() {
		e.op("MOVQ %s, %s", s.param.address(), m.pointer(e, s))
		if s.plane > 0 {
			e.op("MOVQ %s, CX", g.size("pitch").address())
			e.op("IMULQ $%d, CX", 4*s.plane)
			e.op("ADDQ CX, %s", m.pointer(e, s))
		}
		if s.backward {
			e.op("MOVQ %s, CX", g.size("width").address())
			e.op("LEAQ -%d(%s)(CX*4), %[2]s", 4*g.lanes, m.pointer(e, s))
		}
	}
	e.op("MOVQ %s, CX", g.size("width").address())
	e.op("MOVQ CX, BX")
	e.op("ANDQ $-%d, BX", g.lanes)
	if m.masked() {
		e.op("SUBQ BX, CX")
		e.op("MOVL $-1, DX")
		e.op("BZHIL CX, DX, DX")
		e.op("KMOVW DX, K1")
	}
	if g.block {
		e.op("MOVQ %s, %s", g.size("height").address(), m.spare(e, 0))
		m.aimPrefetch(e)
	}
}

func (m x86) leaf(e *emitter, v *value, dst int) {
	if v.op == opUniform {
		e.op("VBROADCASTSS %s, %s", v.memory.param.address(), m.v(dst))
	} else {
		e.op("%s constants<>+%d(SB), %s", m.either("VBROADCASTI128", "VBROADCASTI32X4"), e.constants.offsetOf(v), m.v(dst))
	}
}

func (m x86) zero(e *emitter, dst int) {
	e.op("%s %s, %[2]s, %[2]s", m.either("VPXOR", "VPXORD"), m.v(dst))
}

func (m x86) move(e *emitter, from, to string) {
	e.op("%s %s, %s", m.either("VMOVDQU", "VMOVDQU32"), from, to)
}

func (m x86) copy(e *emitter, src, dst int) { m.move(e, m.v(src), m.v(dst)) }

// A block is prefetched some rows further down, since the CPU itself does not follow short rows, nor read far
// enough ahead of a long formula. Short rows are soon done, so they need a longer lead.
const (
	longRow                       = 512
	longRowsAhead, shortRowsAhead = 2, 8
)

// aimPrefetch points a spare register, after the first, at the row ahead in each of a block's streams.
func (m x86) aimPrefetch(e *emitter) {
	e.op("MOVL $%d, DX", shortRowsAhead)
	e.op("MOVL $%d, CX", longRowsAhead)
	e.op("CMPQ BX, $%d", longRow)
	e.op("CMOVQGE CX, DX")
	for i, s := range e.g.blockRows() {
		e.op("MOVQ %s, CX", e.g.stride(s).address())
		e.op("IMULQ DX, CX")
		e.op("LEAQ (%s)(CX*%d), %s", m.pointer(e, s), s.elementSize(), m.spare(e, 1+i))
	}
}

// prefetch asks for each vector's last pixel, and startRow for the row's first: an unaligned row has
// one more cache line than it has vectors.
func (m x86) prefetch(e *emitter) {
	for i, s := range e.g.blockRows() {
		e.op("PREFETCHT0 %d(%s)(AX*%d)", (e.g.lanes-1)*s.elementSize(), m.spare(e, 1+i), s.elementSize())
	}
}

func (m x86) startRow(e *emitter) {
	e.label("row")
	for i := range e.g.blockRows() {
		e.op("PREFETCHT0 (%s)", m.spare(e, 1+i))
	}
	e.op("XORL AX, AX")
	e.op("TESTQ BX, BX")
	e.op("JEQ tail")
}

// tailMask loads the AVX2 mask of the row's partial vector.
func (m x86) tailMask(e *emitter, dst int) string {
	ones := [4]uint32{0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff}
	e.op("LEAQ constants<>+%d(SB), DX", e.constants.offset(ones, ones, [4]uint32{}, [4]uint32{})+32)
	e.op("MOVQ BX, CX")
	e.op("SUBQ %s, CX", e.g.size("width").address())
	m.move(e, "(DX)(CX*4)", m.v(dst))
	return m.v(dst)
}

// backward returns the address of the vector as far from the row's end as the one at hand is from its start.
func (m x86) backward(e *emitter, s stream) string {
	e.op("MOVQ AX, CX")
	e.op("NEGQ CX")
	return "(" + m.pointer(e, s) + ")(CX*4)"
}

// lanes loads a vector in which each lane has a number of its own.
func (m x86) lanes(e *emitter, dst int, number func(lane int) int) {
	run := make([][4]uint32, m.on.lanes/4)
	for lane := range m.on.lanes {
		run[lane/4][lane%4] = uint32(number(lane))
	}
	m.move(e, fmt.Sprintf("constants<>+%d(SB)", e.constants.offset(run...)), m.v(dst))
}

func (m x86) reverse(e *emitter, from string, dst int) {
	m.lanes(e, dst, func(lane int) int { return m.on.lanes - 1 - lane })
	e.op("VPERMD %s, %s, %[2]s", from, m.v(dst))
}

func (m x86) load(e *emitter, from stream, dst int, partial bool) {
	base, to := m.pointer(e, from), m.v(dst)
	switch {
	case from.backward:
		m.reverse(e, m.backward(e, from), dst)
	case from.bytes() && !partial:
		e.op("VPMOVZXBD (%s)(AX*1), %s", base, to)
	case from.bytes() && m.masked():
		e.op("VPMOVZXBD.Z (%s)(AX*1), K1, %s", base, to)
	case from.bytes():
		e.op("MOVQ %s, CX", e.g.size("width").address())
		e.label("bytes")
		e.op("SHLQ $8, DX")
		e.op("MOVB -1(%s)(CX*1), DL", base)
		e.op("DECQ CX")
		e.op("CMPQ CX, BX")
		e.op("JGT bytes")
		e.op("VMOVQ DX, X%d", dst)
		e.op("VPMOVZXBD X%d, %s", dst, to)
	case !partial:
		m.move(e, "("+base+")(AX*4)", to)
	case m.masked():
		e.op("VMOVDQU32.Z (%s)(AX*4), K1, %s", base, to)
	default:
		e.op("VPMASKMOVD (%s)(AX*4), %s, %s", base, m.tailMask(e, dst), to)
	}
}

func (m x86) store(e *emitter, to stream, src int, partial bool) {
	switch address := "(" + m.pointer(e, to) + ")(AX*4)"; {
	case to.backward:
		reversed := e.temporary()
		m.reverse(e, m.v(src), reversed)
		m.move(e, m.v(reversed), m.backward(e, to))
	case !partial:
		m.move(e, m.v(src), address)
	case m.masked():
		e.op("VMOVDQU32 %s, K1, %s", m.v(src), address)
	default:
		e.op("VPMASKMOVD %s, %s, %s", m.v(src), m.tailMask(e, e.temporary()), address)
	}
}

func (m x86) ifZero(e *emitter, src int, label string) {
	if m.masked() {
		e.op("VPTESTMD %s, %[1]s, K2", m.v(src))
		e.op("KORTESTW K2, K2")
	} else {
		e.op("VPTEST %s, %[1]s", m.v(src))
	}
	e.op("JEQ %s", label)
}

func (x86) ifPartial(e *emitter, label string) {
	e.op("CMPQ AX, BX")
	e.op("JEQ %s", label)
}

func (x86) advance(e *emitter) {
	e.op("ADDQ $%d, AX", e.g.lanes)
	e.op("CMPQ AX, BX")
	e.op("JLT whole")
	e.label("tail")
	e.op("CMPQ AX, %s", e.g.size("width").address())
	e.op("JEQ next")
}

func (m x86) leave(e *emitter) {
	if e.g.block {
		for i, s := range e.g.blockRows() {
			e.op("MOVQ %s, CX", e.g.stride(s).address())
			for _, pointer := range []string{m.pointer(e, s), m.spare(e, 1+i)} {
				e.op("LEAQ (%s)(CX*%d), %[1]s", pointer, s.elementSize())
			}
		}
		e.op("DECQ %s", m.spare(e, 0))
		e.op("JNE row")
	}
	e.op("VZEROUPPER")
	e.op("RET")
}

func (m x86) compute(e *emitter, v *value, dst int, args []int) {
	name := v.op.x86
	if name == "" {
		m.compound(e, v, dst, args)
		return
	}
	if v.op == opAnd || v.op == opOr || v.op == opXor {
		name += m.either("", "D")
	}
	operands := []string{m.v(dst)}
	for _, arg := range args {
		operands = append(operands, m.v(arg))
	}
	if v.op.shifts() {
		operands = append(operands, fmt.Sprintf("$%d", v.number))
	}
	slices.Reverse(operands)
	e.op("%s %s", name, strings.Join(operands, ", "))
}

func (m x86) compound(e *emitter, v *value, dst int, args []int) {
	to, first := m.v(dst), m.v(args[0])
	switch v.op {
	case opChoose:
		if m.masked() {
			m.move(e, first, to)
			e.op("VPTERNLOGD $0xca, %s, %s, %s", m.v(args[2]), m.v(args[1]), to)
		} else {
			e.op("VPBLENDVB %s, %s, %s, %s", first, m.v(args[1]), m.v(args[2]), to)
		}
	case opLastLane:
		e.op("VPERMD %s, %s, %s", first, m.v(args[1]), to)
	case opLookup:
		m.gather(e, "VPGATHERDD", fmt.Sprintf("%d(%s)(%s*1)", v.number, m.pointer(e, v.memory), first), dst, e.temporary())
	case opLookupBytes:
		upper, base := m.v(e.temporary()), m.pointer(e, v.memory)
		for half, r := range []string{to, upper} {
			m.move(e, fmt.Sprintf("%d(%s)", int(v.number)+128*half, base), r)
			e.op("VPERMT2B %d(%s), %s, %s", int(v.number)+128*half+64, base, first, r)
		}
		e.op("VPMOVB2M %s, K2", first)
		e.op("VMOVDQU8 %s, K2, %s", upper, to)
	case opRunningSum:
		m.runningSum(e, v, to, first)
	case opFetch:
		m.fetch(e, v, args)
	}
}

// runningSum adds the vector to itself at doubling distances.
func (m x86) runningSum(e *emitter, v *value, to, from string) {
	add, carry, moved := v.byWidth(opAdd16, opAdd32).x86, m.v(e.carries[v]), m.v(e.temporary())
	constant := e.temporary()
	if m.masked() {
		m.zero(e, constant)
	}
	for distance := 1; distance < m.on.lanes; distance *= 2 {
		switch {
		case m.masked():
			e.op("VALIGND $%d, %s, %s, %s", m.on.lanes-distance, m.v(constant), from, moved)
		case distance < 4:
			e.op("VPSLLDQ $%d, %s, %s", 4*distance, from, moved)
		default:
			e.op("VPSHUFD $0xff, %s, %s", from, moved)
			e.op("VPERM2I128 $0x08, %s, %[1]s, %[1]s", moved)
		}
		e.op("%s %s, %s, %s", add, moved, from, to)
		from = to
	}
	m.leaf(e, e.g.bits(0xffffffff), constant)
	e.op("VPERMD %s, %s, %s", to, m.v(constant), moved)
	e.op("%s %s, %s, %[3]s", add, carry, to)
	e.op("%s %s, %s, %[3]s", add, moved, carry)
}
