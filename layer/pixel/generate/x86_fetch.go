package main

import "fmt"

// maxWindows is the most windows that are faster than a gather.
const maxWindows = 4

// fetch covers the box around the wanted pixels with windows one vector wide, in rising order, and lets
// each pixel take its value from the last window that starts at or before it. The box is equally large
// for every vector, so that the branches are predicted. One that needs many windows is gathered instead.
func (m x86) fetch(e *emitter, v *value, args []int) {
	index, distance, picked := args[0], e.temporary(), e.temporary()
	uniform := func(name string) string { return e.g.uniform(name).memory.param.address() }
	window, next, scattered, done := e.unique("window"), e.unique("along"), e.unique("scattered"), e.unique("fetched")
	flat := !e.g.declares("spanY")
	var rows, corner string

	e.op("MOVL %s, DX", uniform("spanX"))
	if flat {
		e.op("CMPL DX, $%d", maxWindows*m.on.lanes)
		e.op("JCC %s", scattered)
	} else {
		e.op("VMOVD X%d, CX", index)
		e.op("ADDL %s, CX", uniform("ahead"))
		e.op("PREFETCHT0 (%s)(CX*4)", m.pointer(e, v.results[0].memory))
		rows, corner = m.spare(e, 0), m.spare(e, 1)
		e.op("MOVL %s, %s", uniform("spanY"), rows)
		e.op("LEAL 1(%s), CX", rows)
		e.op("MOVL DX, %s", corner)
		e.op("ORL $%d, %s", m.on.lanes-1, corner)
		e.op("IMULQ %s, CX", corner)
		e.op("CMPQ CX, $%d", maxWindows*m.on.lanes)
		e.op("JCC %s", scattered)
	}
	e.op("VMOVD X%d, CX", args[1])
	if !flat {
		e.op("MOVL CX, %s", corner)
	}
	e.op("ADDL CX, DX")
	m.pickFromWindow(e, v, index, distance, picked, true)
	e.op("JMP %s", next)

	e.label(scattered)
	m.gatherTaps(e, v.results, index, distance, picked)
	e.op("JMP %s", done)

	e.label(window)
	m.pickFromWindow(e, v, index, distance, picked, false)
	e.label(next)
	e.op("ADDL $%d, CX", m.on.lanes)
	e.op("CMPL CX, DX")
	e.op("JLS %s", window)
	if !flat {
		e.op("ADDL %s, %s", uniform("stride"), corner)
		e.op("MOVL %s, CX", corner)
		e.op("ADDL %s, DX", uniform("stride"))
		e.op("DECL %s", rows)
		e.op("JGE %s", window)
	}
	e.label(done)
}

// pickFromWindow updates the results of a fetch from the window that starts at the index in CX.
func (m x86) pickFromWindow(e *emitter, v *value, index, distance, picked int, first bool) {
	if m.masked() {
		e.op("VPBROADCASTD CX, %s", m.v(distance))
	} else {
		e.op("VMOVD CX, X%d", distance)
		e.op("VPBROADCASTD X%d, %s", distance, m.v(distance))
	}
	if m.masked() && !first {
		e.op("VPCMPD $5, %s, %s, K2", m.v(distance), m.v(index))
	}
	e.op("VPSUBD %s, %s, %[1]s", m.v(distance), m.v(index))
	for _, result := range v.results {
		window, to := fmt.Sprintf("%d(%s)(CX*4)", 4*result.number, m.pointer(e, result.memory)), m.v(e.register[result])
		switch {
		case first:
			e.op("VPERMD %s, %s, %s", window, m.v(distance), to)
		case m.masked():
			e.op("VPERMD %s, %s, K2, %s", window, m.v(distance), to)
		default:
			e.op("VPERMD %s, %s, %s", window, m.v(distance), m.v(picked))
			e.op("VBLENDVPS %s, %s, %s, %[2]s", m.v(distance), to, m.v(picked))
		}
	}
}

// gatherTaps gathers one tap, or pairs of neighbouring taps, which take half as many loads.
func (m x86) gatherTaps(e *emitter, taps []*value, index, spare, other int) {
	address := func(tap *value, index string) string {
		return fmt.Sprintf("%d(%s)(%s*4)", 4*tap.number, m.pointer(e, tap.memory), index)
	}
	if len(taps) == 1 {
		m.gather(e, "VPGATHERDD", address(taps[0], m.v(index)), e.register[taps[0]], spare)
		return
	}
	half := func(r int) string { return fmt.Sprint(m.either("X", "Y"), r) }
	for i := 0; i < len(taps); i += 2 {
		left, right := e.register[taps[i]], e.register[taps[i+1]]
		m.gather(e, "VPGATHERDQ", address(taps[i], half(index)), other, spare)
		e.op("%s $1, %s, %s", m.either("VEXTRACTI128", "VEXTRACTI64X4"), m.v(index), half(left))
		m.gather(e, "VPGATHERDQ", address(taps[i], half(left)), right, spare)
		m.unzip(e, other, right, left, 0)
		m.unzip(e, other, right, spare, 1)
		m.copy(e, spare, right)
	}
}

// unzip takes the even (0) or odd (1) pixels of two vectors.
func (m x86) unzip(e *emitter, first, second, dst, odd int) {
	if m.masked() {
		m.lanes(e, dst, func(lane int) int { return 2*lane + odd })
		e.op("VPERMI2D %s, %s, %s", m.v(second), m.v(first), m.v(dst))
	} else {
		e.op("VSHUFPS $%#x, %s, %s, %s", 0x88+0x55*odd, m.v(second), m.v(first), m.v(dst))
		e.op("VPERMQ $0xd8, %s, %[1]s", m.v(dst))
	}
}

func (m x86) gather(e *emitter, instruction, address string, dst, temporary int) {
	m.zero(e, dst)
	if m.masked() {
		e.op("KXNORW K0, K0, K2")
		e.op("%s %s, K2, %s", instruction, address, m.v(dst))
	} else {
		e.op("VPCMPEQD %s, %[1]s, %[1]s", m.v(temporary))
		e.op("%s %s, %s, %s", instruction, m.v(temporary), address, m.v(dst))
	}
}
