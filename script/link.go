package script

import (
	"unsafe"

	"github.com/krkr/krkr/script/internal/compiler"
	"github.com/krkr/krkr/script/internal/syntax"
)

// function is an object that can be called.
type function struct {
	Object
	// plain: a call needs only a frame, with the arguments where they lie.
	plain bool
	// params and size are the extent of its parameters and of all its registers, in bytes.
	params, size int
	// start is the instruction before the first. instrs is nil until the first call.
	start  *instr
	instrs []instr
	code   *compiler.Function
	unit   *unit
	// class is the class that it is declared in, or is the body of.
	class *class

	native  Func
	minArgs int
	// unary is a native that the interpreter may apply directly to a number.
	unary func(float64) float64
}

func (o *Object) function() *function { return (*function)(unsafe.Pointer(o)) }

// unit is one compiled script.
type unit struct {
	file       string
	lineOffset int
	// declared keeps a function that is both a member and a local the same object.
	declared map[*compiler.Function]*function
}

const (
	valueSize = int(unsafe.Sizeof(Value{}))
	instrSize = int(unsafe.Sizeof(instr{}))
)

// instr is an instruction ready to run. Registers are offsets in bytes.
type instr struct {
	// op is the shortcut to try, which changes as the instruction learns what it
	// meets. When that does not apply, VM.step does what general says.
	op      opcode
	general compiler.Op
	mode    compiler.Mode
	a, b, c int32
	n       int32
	// arg is an operator, the distance in bytes to the instruction before a
	// jump's target, or the number of sites that a named instruction has added.
	arg  int32
	site *site
}

func (in *instr) plus(bytes int) *instr       { return (*instr)(unsafe.Add(unsafe.Pointer(in), bytes)) }
func (in *instr) has(mode compiler.Mode) bool { return in.mode&mode != 0 }
func (in *instr) operator() syntax.Op         { return syntax.Op(in.arg) }

// site holds an instruction's constant, and what it last found out.
type site struct {
	// shape is that of the object that the shortcut applies to.
	shape *shape
	// other is global's shape, or the shape that adding the member leads to.
	other *shape
	slot  int
	epoch uint32
	op    opcode
	// next leads round the instruction's sites for other shapes, if it has met any.
	next  *site
	fn    *function
	value Value
	name  Name
}

func (vm *VM) newFunction(code *compiler.Function, u *unit) *function {
	if code == nil {
		return nil
	}
	if f := u.declared[code]; f != nil {
		return f
	}
	f := &function{Object: vm.newObject(functionObject, vm.functionShape), code: code, unit: u}
	for _, m := range code.Members {
		v := vm.constant(m.Value, u)
		if inner, ok := m.Value.(*compiler.Function); ok {
			if u.declared == nil {
				u.declared = map[*compiler.Function]*function{}
			}
			u.declared[inner] = v.Object().function()
		}
		f.Put(m.Name, v)
	}
	return f
}

func (vm *VM) newScriptClass(code *compiler.Class, u *unit) *class {
	c := vm.newClass(code.Body.Name, "Class")
	c.body = &function{Object: vm.newObject(functionObject, vm.functionShape), code: code.Body, unit: u, class: c}
	for _, base := range code.Bases {
		c.bases = append(c.bases, vm.newFunction(base, u))
	}
	for _, m := range code.Body.Members {
		v := vm.constant(m.Value, u)
		if o := v.Object(); o.kind == functionObject {
			o.function().class = c
		}
		c.Put(m.Name, v)
	}
	return c
}

// constant makes the value of a constant.
func (vm *VM) constant(constant compiler.Constant, u *unit) Value {
	const longestInterned = 32
	switch k := constant.(type) {
	case *syntax.Null:
		return Null()
	case *syntax.Int:
		return integer(k.Value)
	case *syntax.Real:
		return Real(k.Value)
	case *syntax.String:
		if len(k.Value) <= longestInterned {
			return vm.intern(k.Value).key
		}
		return String(k.Value)
	case *syntax.Octet:
		return Octet(k.Value)
	case *syntax.Array:
		items := make([]Value, len(k.Elems))
		for i, e := range k.Elems {
			items[i] = vm.constant(e, u)
		}
		return vm.newArray(items).self()
	case *syntax.Dict:
		d := vm.newDictionary(len(k.Entries))
		for _, e := range k.Entries {
			if name, err := vm.constant(e.Key, u).ToName(); err == nil {
				d.put(name, vm.constant(e.Value, u), 0)
			}
		}
		return d.self()
	case *compiler.Function:
		return vm.newFunction(k, u).unbound()
	case *compiler.Property:
		p := &property{vm.newObject(propertyObject, vm.propertyShape), vm.newFunction(k.Getter, u), vm.newFunction(k.Setter, u)}
		return p.unbound()
	case *compiler.Class:
		return vm.newScriptClass(k, u).unbound()
	default:
		return Value{}
	}
}

// link prepares a script function to run.
func (vm *VM) link(f *function) {
	code := f.code
	sites := make([]site, len(code.Constants))
	for i, k := range code.Constants {
		if name, ok := k.(string); ok {
			sites[i].name = vm.intern(name)
		} else {
			sites[i].value = vm.constant(k, f.unit).Retain()
		}
	}
	f.instrs = make([]instr, len(code.Code))
	for i := range code.Code {
		from, in := &code.Code[i], &f.instrs[i]
		*in = instr{
			op: shortcutFor(from), general: from.Op, mode: from.Mode, n: from.N, arg: int32(from.Operator),
			a: offsetOf(from.A), b: offsetOf(from.B), c: offsetOf(from.C),
		}
		if from.K != 0 {
			in.site = &sites[from.K-1]
		}
		if from.Target != 0 {
			in.arg = (from.Target - 1 - int32(i)) * int32(instrSize)
		}
		if from.Op >= compiler.SetName && from.Op <= compiler.SetMember {
			in.n = 1 // a setter's argument
		}
	}
	f.start = &f.instrs[code.Entry-1]
	f.params, f.size = code.Params*valueSize, code.Registers*valueSize
	f.plain = f.Valid() && !code.KeepsArguments && !code.TakesBlock
}

func offsetOf(r compiler.Reg) int32 { return int32(r) * int32(valueSize) }
