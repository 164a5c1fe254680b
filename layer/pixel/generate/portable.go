package main

import (
	"fmt"
	"strconv"
	"strings"
)

func portableFile(formulas []formula) string {
	var t text
	t.line("package pixel")
	t.constructor("Generic", 1, formulas)
	for _, f := range formulas {
		p := portable{text: &t, g: build(f, target{}), uses: map[*value]int{}, names: map[*value]string{}}
		p.function()
	}
	return t.String()
}

// portable prints one kernel as Go. A value gets a variable only if it is shared, hoisted or read from memory.
type portable struct {
	*text
	g     *graph
	uses  map[*value]int
	names map[*value]string
}

func (p *portable) function() {
	g, order := p.g, p.g.schedule()
	p.line("func %sGeneric(%s) {", g.name, g.signature())
	for _, v := range order {
		for _, arg := range v.args {
			p.uses[arg]++
			if arg.invariant() && !v.invariant() {
				p.uses[arg]++
			}
		}
	}
	for _, v := range g.outputs() {
		p.uses[v]++
	}
	for _, v := range order {
		if v.op == opRunningSum {
			p.line("var %s %s", p.name(v), map[bool]string{true: "uint16", false: "uint32"}[v.word])
		} else if v.invariant() {
			p.define(v)
		}
	}
	p.rows()
	p.line("for x := range %s {", slice(g.stores[0].to))
	for _, v := range order {
		if !v.invariant() {
			p.define(v)
		}
		if v == g.shortcut.test {
			p.line("if %s == 0 {\n%s = %s\ncontinue\n}", p.bare(v), element(g.stores[0].to), p.bare(g.shortcut.result))
		}
	}
	for _, s := range g.stores {
		p.line("%s = %s", element(s.to), p.bare(s.value))
	}
	if g.block {
		p.line("}")
	}
	p.line("}\n}\n")
}

// rows cuts every stream to the width, which lets the compiler drop the bounds checks.
func (p *portable) rows() {
	if p.g.block {
		p.line("for y := range height {")
	}
	for _, s := range p.g.streams() {
		switch name := s.param.name; {
		case s.table:
		case p.g.block:
			p.line("%s := rowOf(%s, y*%[2]sStride, width)", slice(s), name)
		case s.plane > 0:
			p.line("%s := %s[%d*pitch:][:width]", slice(s), name, s.plane)
		default:
			p.line("%s := %s[:width]", slice(s), name)
		}
	}
}

func slice(s stream) string {
	if s.plane > 0 {
		return fmt.Sprintf("%sRow%d", s.param.name, s.plane)
	}
	return s.param.name + "Row"
}

func element(s stream) string {
	if s.backward {
		return slice(s) + "[width-1-x]"
	}
	return slice(s) + "[x]"
}

func (p *portable) name(v *value) string {
	p.names[v] = "v" + strconv.Itoa(len(p.names))
	return p.names[v]
}

func (p *portable) define(v *value) {
	switch {
	case v.op == opRunningSum:
		p.line("%s += %s", p.names[v], p.bare(v.args[0]))
	case !v.leaf() && (p.uses[v] > 1 || v.op == opLoad):
		source := p.bare(v)
		p.line("%s := %s", p.name(v), source)
	}
}

// bare is an expression without its outer parentheses.
func (p *portable) bare(v *value) string {
	e := p.expression(v)
	if strings.HasPrefix(e, "(") {
		return e[1 : len(e)-1]
	}
	return e
}

func (p *portable) expression(v *value) string {
	if name, ok := p.names[v]; ok {
		return name
	}
	switch v.op {
	case opConstant:
		return fmt.Sprintf("%#x", v.number)
	case opUniform:
		return v.memory.param.name
	case opLoad:
		if v.memory.bytes() {
			return fmt.Sprintf("uint32(%s)", element(v.memory))
		}
		return element(v.memory)
	case opLookup:
		return fmt.Sprintf("lookup(%s, %d+%s)", v.memory.param.name, v.number, p.expression(v.args[0]))
	case opFetch:
		return p.expression(v.args[0])
	case opFetched:
		return fmt.Sprintf("%s[%s+%d]", v.memory.param.name, p.expression(v.args[0]), v.number)
	}
	var operands []any
	for _, arg := range v.args {
		operands = append(operands, p.expression(arg))
	}
	if v.op.shifts() {
		operands = append(operands, strconv.Itoa(int(v.number)))
	}
	return fmt.Sprintf(v.op.portable, operands...)
}
