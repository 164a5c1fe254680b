package script

import (
	"slices"
	"unsafe"

	"github.com/krkr/krkr/script/internal/compiler"
)

// cell holds a local that blocks share with their function, or what a finally
// clause has interrupted. Scripts never see one.
type cell struct {
	Object
	value        Value
	interruption error
}

// block is the code of a block argument, with the this and the locals around it.
type block struct {
	Object
	fn    *function
	this  *Object
	cells []Value
}

func (o *Object) block() *block { return (*block)(unsafe.Pointer(o)) }

func (v Value) cell() *cell {
	if o := v.direct(); o != nil && o.kind == cellObject {
		return (*cell)(v.p)
	}
	return nil
}

func (vm *VM) newCell() *cell { return &cell{Object: vm.newObject(cellObject, vm.plainShape)} }

// cellIn returns the cell in a register, making it first if need be.
func (vm *VM) cellIn(reg int32) *cell {
	c := vm.reg(reg).cell()
	if c == nil {
		c = vm.newCell()
		vm.set(reg, c.self())
	}
	return c
}

func (vm *VM) stepCell(f *frame, in *instr) {
	switch in.general {
	case compiler.GetCell:
		vm.set(in.a, vm.cellIn(in.b).value)
	case compiler.SetCell:
		c := vm.cellIn(in.b)
		c.store(&c.value, *vm.reg(in.a))
	case compiler.Capture:
		vm.set(in.a, vm.cellIn(in.b).self())
	default:
		cells := slices.Clone(vm.values(f.base+int(in.c), int(in.n)))
		b := &block{vm.newObject(blockObject, vm.functionShape), in.site.value.Object().function(), f.this, cells}
		b.adopt(f.this.self())
		for _, c := range cells {
			b.adopt(c)
		}
		vm.set(in.a, b.self())
	}
}

func (vm *VM) pushBlock(b *block, args []Value, base, result int) error {
	err := vm.push(b.fn, b.this, args, base, result)
	if err == nil {
		copy(vm.values(vm.frame.base+b.fn.params, len(b.cells)), b.cells)
	}
	return err
}

func (b *block) destroy() {
	b.disown(b.this.self())
	for _, c := range b.cells {
		b.disown(c)
	}
	b.cells = nil
}
