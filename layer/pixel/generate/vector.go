package main

import (
	"fmt"
	"log"
	"slices"
)

// machine spells the parts of a kernel for one instruction set. They are called in the order given here.
type machine interface {
	target() target
	// enter readies the scalar registers.
	enter(e *emitter)
	// leaf loads a constant or a uniform.
	leaf(e *emitter, v *value, dst int)
	zero(e *emitter, dst int)
	// startRow begins a row, and jumps to "tail" if it has no whole vector.
	startRow(e *emitter)
	// load and store move a whole vector, or with partial the pixels that are left in the row.
	load(e *emitter, from stream, dst int, partial bool)
	// prefetch asks for the pixels that a block will read some rows further down.
	prefetch(e *emitter)
	compute(e *emitter, v *value, dst int, args []int)
	// ifZero jumps to a label when a register is all zeros.
	ifZero(e *emitter, src int, label string)
	copy(e *emitter, src, dst int)
	// ifPartial jumps to a label when the vector at hand is the row's partial one.
	ifPartial(e *emitter, label string)
	store(e *emitter, to stream, src int, partial bool)
	// advance jumps to "whole" if a whole vector follows, and else, from "tail", to "next" if nothing does.
	advance(e *emitter)
	// leave goes on to the next row, or returns.
	leave(e *emitter)
}

func assemblyFile(m machine, formulas []formula) string {
	var t text
	var constants pool
	t.line("//go:build !noasm\n\n#include \"textflag.h\"")
	for _, f := range formulas {
		t.WriteString(assemble(m, build(f, m.target()), &constants))
	}
	t.line("")
	for i, c := range constants {
		t.line("DATA constants<>+%d(SB)/8, $%#016x", 16*i, uint64(c[0])|uint64(c[1])<<32)
		t.line("DATA constants<>+%d(SB)/8, $%#016x", 16*i+8, uint64(c[2])|uint64(c[3])<<32)
	}
	t.line("GLOBL constants<>(SB), RODATA|NOPTR, $%d", 16*len(constants))
	return t.String()
}

// assemble keeps as many constants in registers as fit. The others are loaded where they are used.
func assemble(m machine, g *graph, constants *pool) string {
	for kept := g.registers; kept >= 0; kept-- {
		e := &emitter{m: m, g: g, constants: constants, kept: kept, register: map[*value]int{}, uses: map[*value]int{}}
		e.function()
		if len(e.taken) <= g.registers {
			return e.String()
		}
	}
	log.Fatalf("%s needs more registers than %s has", g.name, g.target.name)
	return ""
}

// pool is a file's constants, each four pixels long.
type pool [][4]uint32

// offset returns where some constants lie side by side, adding them if need be.
func (p *pool) offset(run ...[4]uint32) int {
	for i := 0; i+len(run) <= len(*p); i++ {
		if slices.Equal((*p)[i:i+len(run)], run) {
			return 16 * i
		}
	}
	*p = append(*p, run...)
	return 16 * (len(*p) - len(run))
}

func (p *pool) offsetOf(v *value) int {
	var step uint32
	if v.op == opPattern {
		step = 0x04040404
	}
	return p.offset([4]uint32{v.number, v.number + step, v.number + 2*step, v.number + 3*step})
}

// emitter prints one kernel as assembly, and hands out its vector registers.
type emitter struct {
	text
	m         machine
	g         *graph
	constants *pool
	// kept is how many more leaves may stay in registers.
	kept     int
	register map[*value]int
	// uses counts the readers yet to come. A value that lives across the loop has one that never does.
	uses        map[*value]int
	taken       []bool
	temporaries []int
	// carries hold the running sums between vectors.
	carries map[*value]int
}

func (e *emitter) op(format string, args ...any) { e.line("\t"+format, args...) }

func (e *emitter) label(name string) { e.line("%s:", name) }

func (e *emitter) allocate() int {
	r := slices.Index(e.taken, false)
	if r < 0 {
		r, e.taken = len(e.taken), append(e.taken, false)
	}
	e.taken[r] = true
	return r
}

// temporary returns a register that is free until the end of the current step.
func (e *emitter) temporary() int {
	e.temporaries = append(e.temporaries, e.allocate())
	return e.temporaries[len(e.temporaries)-1]
}

func (e *emitter) endStep() {
	for _, r := range e.temporaries {
		e.taken[r] = false
	}
	e.temporaries = nil
}

// base numbers the scalar register that points at a stream.
func (e *emitter) base(s stream) int { return slices.Index(e.g.streams(), s) }

func (e *emitter) function() {
	g, m, order := e.g, e.m, e.g.schedule()
	e.line("\nTEXT ·%s%s(SB), NOSPLIT, $0-%d", g.name, g.target.name, g.frameSize())
	m.enter(e)
	e.countUses(order)
	e.hoist(order)

	// The row's partial vector has loads and stores of its own, and shares the arithmetic.
	m.startRow(e)
	e.label("whole")
	exact := slices.DeleteFunc(slices.Clone(order), func(v *value) bool { return v.op != opLoad || v.memory.padded })
	live := slices.Clone(e.taken)
	for _, v := range exact {
		e.define(v)
	}
	loaded := slices.Clone(e.taken)
	e.label("compute")
	m.prefetch(e)
	e.compute(order, exact)
	e.label("computed")
	m.ifPartial(e, "partial")
	e.exactStores(false)
	m.advance(e)
	computed := slices.Clone(e.taken)
	e.restore(loaded, live)
	for _, v := range exact {
		m.load(e, v.memory, e.register[v], true)
		e.endStep()
	}
	e.op("JMP compute")
	if g.shortcut.test != nil {
		e.label("shortcut")
		m.copy(e, e.register[g.shortcut.result], e.register[g.stores[0].value])
		e.op("JMP computed")
	}
	e.label("partial")
	e.restore(computed)
	e.exactStores(true)
	e.label("next")
	m.leave(e)
}

// compute emits the arithmetic. Each padded store follows as soon as its value is ready, to free its register.
func (e *emitter) compute(order, loaded []*value) {
	done := 0
	computeUpTo := func(last *value) {
		for ; done <= slices.Index(order, last); done++ {
			if v := order[done]; !v.invariant() && !slices.Contains(loaded, v) {
				e.define(v)
			}
		}
	}
	for _, v := range e.g.early {
		computeUpTo(v)
	}
	if s := e.g.shortcut; s.test != nil {
		e.m.ifZero(e, e.register[s.test], "shortcut")
		e.release([]*value{s.test, s.result})
		e.endStep()
	}
	for _, s := range e.g.stores {
		if computeUpTo(s.value); s.to.padded {
			e.m.store(e, s.to, e.register[s.value], false)
			e.release([]*value{s.value})
			e.endStep()
		}
	}
}

// restore marks as taken the registers of some earlier moments.
func (e *emitter) restore(moments ...[]bool) {
	for r := range e.taken {
		e.taken[r] = slices.ContainsFunc(moments, func(taken []bool) bool { return r < len(taken) && taken[r] })
	}
}

func (e *emitter) countUses(order []*value) {
	for _, v := range order {
		for _, arg := range v.args {
			e.uses[arg]++
		}
	}
	for _, v := range e.g.outputs() {
		e.uses[v]++
	}
}

// hoist computes, ahead of the loops, what is the same for every pixel.
func (e *emitter) hoist(order []*value) {
	inLoop := map[*value]int{}
	for _, v := range order {
		for _, arg := range v.args {
			if !v.invariant() {
				inLoop[arg]++
			}
		}
	}
	for _, v := range order {
		stored := slices.ContainsFunc(e.g.stores, func(s store) bool { return s.value == v })
		switch {
		case !v.invariant():
		case !v.leaf() || stored:
			e.define(v)
		case inLoop[v] > 0 && e.kept > 0:
			e.kept--
			e.define(v)
		}
		if v.invariant() && inLoop[v] > 0 {
			e.uses[v]++
		}
	}
	e.carries = map[*value]int{}
	for _, v := range order {
		if v.op == opRunningSum {
			e.carries[v] = e.allocate()
			e.m.zero(e, e.carries[v])
		}
	}
}

func (e *emitter) define(v *value) {
	if v.op == opFetched {
		return
	}
	var args []int
	for _, arg := range v.args {
		r, ok := e.register[arg]
		if !ok {
			r = e.temporary()
			e.m.leaf(e, arg, r)
		}
		args = append(args, r)
	}
	// A single instruction may write over its operands; a longer sequence may not.
	single := v.op.x86 != ""
	if single {
		e.release(v.args)
		e.endStep()
	}
	for _, result := range v.results {
		e.register[result] = e.allocate()
	}
	if v.op != opFetch {
		e.register[v] = e.allocate()
	}
	switch dst := e.register[v]; {
	case v.leaf():
		e.m.leaf(e, v, dst)
	case v.op == opLoad:
		e.m.load(e, v.memory, dst, false)
	default:
		e.m.compute(e, v, dst, args)
	}
	if !single {
		e.release(v.args)
	}
	e.endStep()
}

func (e *emitter) release(values []*value) {
	for _, v := range values {
		e.uses[v]--
		if r, ok := e.register[v]; ok && e.uses[v] == 0 {
			e.taken[r] = false
		}
	}
}

func (e *emitter) exactStores(partial bool) {
	for _, s := range e.g.stores {
		if !s.to.padded {
			e.m.store(e, s.to, e.register[s.value], partial)
			e.endStep()
		}
	}
}

// unique returns a label that no other place in the kernel has.
func (e *emitter) unique(name string) string { return fmt.Sprintf("%s%d", name, len(e.register)) }
