package main

import (
	"fmt"
	"slices"
	"strings"
)

// target describes a back end to the formulas. The zero value is portable Go.
type target struct {
	name, arch string
	// lanes is the number of pixels in a vector register, of which there are so many.
	lanes, registers int
	// windowed targets fetch scattered pixels by permuting short stretches of a row.
	windowed bool
	// ternary targets combine three bit vectors in one step, and look bytes up in registers.
	ternary bool
}

func (t target) portable() bool { return t.lanes == 0 }

// param is a parameter of a generated function.
type param struct {
	name, goType string
	offset       int
}

// stream is memory that a kernel reads or writes.
type stream struct {
	param *param
	// plane counts pitches from the parameter's start.
	plane int
	// table is indexed by values; every other stream is walked along the row.
	table bool
	// padded has room for whole vectors, so the end of a row needs no care.
	padded bool
	// backward is walked from the end of the row, which is a whole number of vectors.
	backward bool
}

func (s stream) bytes() bool { return strings.HasSuffix(s.param.goType, "uint8") }

// value is a node of a formula. It holds 32 bits a pixel, or else it is a word: one 16-bit number in
// portable Go, and two in a vector, where a word that describes the whole pixel is in both.
type value struct {
	g    *graph
	op   *op
	args []*value
	word bool
	// number is a constant's bits, a shift's distance, or an offset into a table.
	number uint32
	memory stream
	// results are the values that a fetch defines.
	results []*value
}

type store struct {
	to    stream
	value *value
}

// graph is one kernel as built for one target.
type graph struct {
	target
	name   string
	block  bool
	params []*param
	values []*value
	stores []store
	// early are computed before anything else.
	early []*value
	// shortcut, if it has a test, stands in for the kernel's one result.
	shortcut shortcut
	// unpacked remembers the levels that pixels were made from.
	unpacked map[*value][]*value
}

// shortcut is an input that equals the result wherever a test is 0. A vector takes it if all its pixels can.
type shortcut struct{ test, result *value }

func build(f formula, on target) *graph {
	g := &graph{target: on, name: f.name, unpacked: map[*value][]*value{}}
	f.build(g)
	return g
}

// intern returns the one node equal to v, so that common subexpressions are computed once.
func (g *graph) intern(v value) *value {
	for _, old := range g.values {
		if old.op == v.op && old.word == v.word && old.number == v.number && old.memory == v.memory && slices.Equal(old.args, v.args) {
			return old
		}
	}
	v.g = g
	g.values = append(g.values, &v)
	return &v
}

// param returns the parameter of a name, declaring it on first use.
func (g *graph) param(name, goType string) *param {
	if i := slices.IndexFunc(g.params, func(p *param) bool { return p.name == name }); i >= 0 {
		return g.params[i]
	}
	p := &param{name: name, goType: goType, offset: g.frameSize()}
	if goType != "uint32" {
		p.offset = (p.offset + 7) &^ 7
	}
	g.params = append(g.params, p)
	return p
}

func (g *graph) declares(name string) bool {
	return slices.ContainsFunc(g.params, func(p *param) bool { return p.name == name })
}

func (g *graph) frameSize() int {
	if len(g.params) == 0 {
		return 0
	}
	switch last := g.params[len(g.params)-1]; {
	case last.goType == "uint32":
		return last.offset + 4
	case strings.HasPrefix(last.goType, "[]"):
		return last.offset + 24
	default:
		return last.offset + 8
	}
}

// address is the parameter as assembly names it.
func (p *param) address() string {
	if strings.HasPrefix(p.goType, "[]") {
		return fmt.Sprintf("%s_base+%d(FP)", p.name, p.offset)
	}
	return fmt.Sprintf("%s+%d(FP)", p.name, p.offset)
}

func (g *graph) signature() string {
	var parts []string
	for i, p := range g.params {
		if i+1 < len(g.params) && g.params[i+1].goType == p.goType {
			parts = append(parts, p.name)
		} else {
			parts = append(parts, p.name+" "+p.goType)
		}
	}
	return strings.Join(parts, ", ")
}

func (g *graph) size(name string) *param { return g.param(name, "int") }

// row declares a slice of exactly one word for each pixel.
func (g *graph) row(name string) stream { return stream{param: g.param(name, "[]uint32")} }

// scratch declares a slice that is padded to a whole number of cache lines.
func (g *graph) scratch(name string) stream { return stream{param: g.row(name).param, padded: true} }

// backward declares a scratch slice whose last pixel goes with the first of the others.
func (g *graph) backward(name string) stream {
	return stream{param: g.row(name).param, padded: true, backward: true}
}

// planes declares a slice of several scratch rows, "pitch" words apart.
func (g *graph) planes(name string, count int) []stream {
	var all []stream
	for plane := range count {
		all = append(all, stream{param: g.row(name).param, plane: plane, padded: true})
	}
	g.size("pitch")
	return all
}

// pixels declares a slice to fetch from.
func (g *graph) pixels(name string) stream { return stream{param: g.row(name).param, table: true} }

// uniform declares a number that is the same for every pixel.
func (g *graph) uniform(name string) *value {
	return g.intern(value{op: opUniform, memory: stream{param: g.param(name, "uint32")}})
}

func (g *graph) load(from stream) *value { return g.intern(value{op: opLoad, memory: from}) }

func (g *graph) store(to stream, v *value) { g.stores = append(g.stores, store{to, v}) }

// inputs are what a block kernel can read.
type inputs struct {
	under, over *value
	// mask is one byte a pixel; table is the same parameter used for looking up instead.
	mask            *value
	table           stream
	argument, extra *value
}

// block makes a formula with the signature of pixel.kernel.
func block(name string, result func(inputs) *value) formula {
	return formula{name, func(g *graph) {
		g.block = true
		pointer := func(name string) stream { return stream{param: g.param(name, "*uint32")} }
		dst, under, over, mask := pointer("dst"), pointer("under"), pointer("over"), g.param("mask", "*uint8")
		for _, name := range []string{"dstStride", "underStride", "overStride", "maskStride", "width", "height"} {
			g.size(name)
		}
		g.store(dst, result(inputs{
			under: g.load(under), over: g.load(over), mask: g.load(stream{param: mask}), table: stream{param: mask, table: true},
			argument: g.uniform("argument"), extra: g.uniform("extra"),
		}))
	}}
}

// oneRow makes a formula for a single row, whose parameters are its width and then those that it declares.
func oneRow(name string, body func(*graph)) formula {
	return formula{name, func(g *graph) {
		g.size("width")
		body(g)
	}}
}

// schedule lists the values that the stores need, each after its arguments.
func (g *graph) schedule() []*value {
	var order []*value
	var visit func(*value)
	visit = func(v *value) {
		if slices.Contains(order, v) {
			return
		}
		for _, arg := range v.args {
			visit(arg)
		}
		order = append(order, v)
	}
	for _, v := range g.early {
		visit(v)
	}
	for _, s := range g.stores {
		visit(s.value)
	}
	return order
}

// streams lists the memory that the kernel touches.
func (g *graph) streams() []stream {
	var all []stream
	add := func(s stream) {
		if !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	for _, s := range g.stores {
		add(s.to)
	}
	for _, v := range g.schedule() {
		if v.memory.param != nil && v.op != opUniform {
			add(v.memory)
		}
	}
	return all
}

// blockRows lists the streams that a block steps through by a stride.
func (g *graph) blockRows() []stream {
	return slices.DeleteFunc(g.streams(), func(s stream) bool { return !g.block || s.table })
}

func (g *graph) stride(s stream) *param { return g.size(s.param.name + "Stride") }

// outputs lists the values that are read by something other than a value.
func (g *graph) outputs() (all []*value) {
	for _, s := range g.stores {
		all = append(all, s.value)
	}
	if g.shortcut.test != nil {
		all = append(all, g.shortcut.test, g.shortcut.result)
	}
	return all
}

// leaf reports whether the value comes from a single load that is the same for every pixel.
func (v *value) leaf() bool { return v.op == opConstant || v.op == opPattern || v.op == opUniform }

// invariant reports whether the value is the same for every pixel.
func (v *value) invariant() bool {
	return v.leaf() || v.op != opLoad && !slices.ContainsFunc(v.args, func(arg *value) bool { return !arg.invariant() })
}

func (s stream) elementSize() int {
	if s.bytes() {
		return 1
	}
	return 4
}
