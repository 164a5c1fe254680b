package script

import (
	"unsafe"

	"github.com/krkr/krkr/script/internal/compiler"
)

// Limits on the calls of one thread.
const (
	maxCallDepth   = 10_000
	maxStackValues = 1 << 21
)

// frame is a running call. Frames are kept for reuse, linked by next.
type frame struct {
	fn *function
	// pc is the instruction in progress. VM.run writes it only when it stops or calls.
	pc   *instr
	this *Object
	// base is where its registers start and result is where its value goes, as
	// offsets in bytes into the stack, which may move.
	base, result int
	flags        frameFlags
	// kept counts the arguments that lie just below base, as they were passed.
	kept       int32
	depth      int32
	prev, next *frame
}

type frameFlags uint8

const (
	// returnsToGo: VM.run ends with this frame.
	returnsToGo frameFlags = 1 << iota
	// constructs: its result is its this.
	constructs
	// hasPins: its registers are all that keeps some tracked object alive.
	hasPins
	// between: pc has finished, and finalizers are running before the next.
	between
)

// thread is a stack of calls: the VM's own, or a coroutine's.
type thread struct {
	stack []Value
	// frame is the innermost call. The outermost is a stand-in for Go, and runs nothing.
	frame *frame
	pins  []pin
	// held is what Go has been given, and calls serve the natives that are running.
	held        []Value
	calls       []*Call
	nativeDepth int
	// coroutine is nil for the VM's own thread. barriers counts the sweeps and
	// Scopes in progress, which a yield must not leave halfway.
	coroutine *Coroutine
	barriers  int
}

func (vm *VM) newThread(stackSize int) thread {
	return thread{stack: make([]Value, stackSize), frame: &frame{fn: vm.emptyFinalizer, this: vm.global}}
}

func (t *thread) pointer(offset int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.stack)), offset)
}

// at returns a place on the stack, good until the next call.
func (t *thread) at(offset int) *Value { return (*Value)(t.pointer(offset)) }

// reg returns a register of the innermost call, good until the next call.
func (t *thread) reg(offset int32) *Value { return t.at(t.frame.base + int(offset)) }

// set fills a register of the innermost call.
func (t *thread) set(offset int32, v Value) { *t.reg(offset) = v }

func (t *thread) values(offset, count int) []Value {
	first := offset / valueSize
	return t.stack[first : first+count : first+count]
}

// top is where the innermost call's registers end.
func (t *thread) top() int { return t.frame.base + t.frame.fn.size }

// reach makes the stack extend beyond offset.
func (t *thread) reach(offset int) error {
	needed := offset/valueSize + 1
	if needed > maxStackValues {
		return errStackOverflow
	}
	if needed > len(t.stack) {
		grown := make([]Value, max(needed, min(2*len(t.stack), maxStackValues)))
		copy(grown, t.stack)
		t.stack = grown
	}
	return nil
}

// index is the number of the instruction in progress.
func (f *frame) index() int {
	return int(uintptr(unsafe.Pointer(f.pc))-uintptr(unsafe.Pointer(&f.fn.instrs[0]))) / instrSize
}

// jumpTo makes an instruction the next to run.
func (f *frame) jumpTo(target int32) { f.pc = &f.fn.instrs[target-1] }

func (f *frame) position() Position {
	code := f.fn.code
	return Position{f.fn.unit.file, int(code.Code[f.index()].Line) + f.fn.unit.lineOffset, code.Name}
}

// keptArguments returns the arguments of a function that needs them as passed.
func (t *thread) keptArguments(f *frame) []Value {
	return t.values(f.base-int(f.kept)*valueSize, int(f.kept))
}

// push starts a call of a script function, with its registers from base up.
// args may lie there already.
func (vm *VM) push(fn *function, this *Object, args []Value, base, result int) error {
	if f := vm.frame.next; fn.plain && f != nil && base+fn.size < len(vm.stack)*valueSize {
		for i := range fn.params / valueSize {
			var v Value
			if i < len(args) {
				v = args[i]
			}
			*vm.at(base + i*valueSize) = v
		}
		vm.enter(f, fn, this, base, result)
		return nil
	}
	return vm.pushAny(fn, this, args, base, result)
}

func (t *thread) enter(f *frame, fn *function, this *Object, base, result int) {
	f.fn, f.pc, f.this, f.base, f.result, f.flags, f.kept = fn, fn.start, this, base, result, 0, 0
	t.frame = f
}

// pushAny also serves a first call, a deeper one than before, and special parameters.
func (vm *VM) pushAny(fn *function, this *Object, args []Value, base, result int) error {
	if fn.instrs == nil {
		vm.link(fn)
	}
	caller, kept := vm.frame, 0
	if fn.code.KeepsArguments {
		kept = len(args)
	}
	if caller.depth >= maxCallDepth {
		return errStackOverflow
	}
	if err := vm.reach(base + kept*valueSize + fn.size); err != nil {
		return err
	}
	args = args[:max(kept, min(len(args), fn.code.Params))]
	copy(vm.values(base, len(args)), args)
	passed := vm.values(base, len(args))
	base += kept * valueSize
	params := vm.values(base, fn.code.Params)
	clear(params[copy(params, passed):])
	if fn.code.TakesBlock {
		*vm.at(base + fn.params) = Value{}
	}
	if caller.next == nil {
		caller.next = &frame{prev: caller, depth: caller.depth + 1}
	}
	vm.enter(caller.next, fn, this, base, result)
	vm.frame.kept = int32(kept)
	return nil
}

// pop ends the innermost call.
func (vm *VM) pop() {
	if vm.frame.flags&hasPins != 0 {
		vm.unpin()
	}
	vm.frame = vm.frame.prev
}

// Stack lists up to limit of the running calls, innermost first; 0 lists all.
func (vm *VM) Stack(limit int) []Position {
	var stack []Position
	for t := range vm.threads {
		for f := t.frame; f.prev != nil && (limit == 0 || len(stack) < limit); f = f.prev {
			stack = append(stack, f.position())
		}
	}
	return stack
}

// threads lists the running thread, and then those that are waiting for it.
func (vm *VM) threads(yield func(*thread) bool) {
	if !yield(&vm.thread) {
		return
	}
	for i := len(vm.waiting) - 1; i >= 0 && yield(&vm.waiting[i]); i-- {
	}
}

// InTry reports whether the script that made the call has a catch clause
// around it. Callers further out do not count.
func (c *Call) InTry() bool {
	f := c.VM.frame
	return f.prev != nil && f.handler(func(h *compiler.Handler) bool { return !h.Finally }) != nil
}

// handler returns the innermost acceptable handler around pc, or nil.
func (f *frame) handler(accept func(*compiler.Handler) bool) *compiler.Handler {
	handlers := f.fn.code.Handlers
	for i := range handlers {
		if h := &handlers[i]; covers(h, int32(f.index())) && accept(h) {
			return h
		}
	}
	return nil
}

func covers(h *compiler.Handler, index int32) bool { return index >= h.Start && index < h.End }
