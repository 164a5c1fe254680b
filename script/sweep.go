package script

import "slices"

// pin is a tracked object that only registers refer to. It is not looked at
// again until the call at that depth sweeps or returns.
type pin struct {
	object *Object
	depth  int32
}

// unpin makes suspects of the innermost call's pins.
func (vm *VM) unpin() {
	vm.frame.flags &^= hasPins
	vm.unpinFrom(vm.frame.depth)
}

func (vm *VM) unpinFrom(depth int32) {
	count := len(vm.pins)
	for count > 0 && vm.pins[count-1].depth >= depth {
		count--
	}
	for _, p := range vm.pins[count:] {
		p.object.flags &^= pinned
		p.object.suspect()
	}
	clear(vm.pins[count:])
	vm.pins = vm.pins[:count]
}

// liveValues returns the arguments and registers that f still uses. Those from
// end up belong to the function that it has called.
func (t *thread) liveValues(f *frame, end int) []Value {
	index := f.index()
	if f.flags&between != 0 {
		index++
	}
	start := f.base - int(f.kept)*valueSize
	end = min(end, f.base+int(f.fn.code.Code[index].Live)*valueSize)
	return t.values(start, max(end-start, 0)/valueSize)
}

// visitFrames calls visit with each call, innermost first, and its live values.
func (t *thread) visitFrames(visit func(f *frame, live []Value) bool) bool {
	end := maxStackValues * valueSize
	for f := t.frame; f.prev != nil; f = f.prev {
		if !visit(f, t.liveValues(f, end)) {
			return false
		}
		end = f.base - int(f.kept)*valueSize
	}
	return true
}

// acquit pins the suspects that registers refer to, and returns as soon as it
// has found all count of them.
func (vm *VM) acquit(count int) {
	for t := range vm.threads {
		check := func(o *Object, f *frame) {
			if o.flags&suspected != 0 {
				o.flags &^= suspected
				count--
				t.pin(o, f)
			}
		}
		unfinished := t.visitFrames(func(f *frame, live []Value) bool {
			check(f.this, f)
			for _, v := range live {
				switch v.tag() {
				case tagObject:
					check((*Object)(v.p), f)
				case tagBinding:
					check(v.Object(), f)
					check(v.Context(), f)
				}
			}
			return count > 0
		})
		if !unfinished {
			return
		}
	}
}

func (t *thread) pin(o *Object, f *frame) {
	if o.flags&pinned != 0 {
		return
	}
	o.flags |= pinned
	f.flags |= hasPins
	at := len(t.pins)
	for at > 0 && t.pins[at-1].depth > f.depth {
		at--
	}
	t.pins = slices.Insert(t.pins, at, pin{o, f.depth})
}

// sweep finalizes every suspect that nothing refers to, and what only they did.
func (vm *VM) sweep() (err error) {
	for len(vm.suspects) > 0 {
		if vm.frame.flags&hasPins != 0 {
			vm.unpin()
		}
		count := 0
		for _, o := range vm.suspects {
			if o.refs == 0 && o.flags&tracked != 0 {
				count++
			} else {
				o.flags &^= suspected
			}
		}
		if count > 0 {
			vm.acquit(count)
		}
		// A finalizer sweeps too, and must not find this sweep's work undone.
		first := len(vm.doomed)
		for _, o := range vm.suspects {
			if o.flags&suspected != 0 {
				o.flags &^= suspected
				vm.doomed = append(vm.doomed, o)
			}
		}
		clear(vm.suspects)
		vm.suspects = vm.suspects[:0]
		vm.barriers++
		for i := first; i < len(vm.doomed); i++ {
			err = firstFailure(err, vm.finalize(vm.doomed[i], err))
		}
		vm.barriers--
		clear(vm.doomed[first:])
		vm.doomed = vm.doomed[:first]
	}
	return err
}

// finalize ends an object that nothing refers to, even if its finalizer fails.
// After an abort, no more script runs.
func (vm *VM) finalize(o *Object, earlier error) (err error) {
	if o.refs != 0 || o.flags&invalidating != 0 {
		return nil
	}
	if o.hasFinalizer() && (earlier == nil || !IsAbort(earlier)) {
		err = o.Invalidate()
	}
	if o.Valid() {
		o.flags |= invalidating
		o.destroy()
	}
	return err
}

// settle sweeps between two instructions.
func (vm *VM) settle() error {
	f, held := vm.frame, len(vm.held)
	f.flags |= between
	err := vm.sweep()
	f.flags &^= between
	vm.letGo(held)
	return err
}
