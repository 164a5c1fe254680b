package script

import (
	"errors"
	"iter"
)

var (
	// errYielded takes a coroutine's thread out of VM.run, with its frames intact.
	errYielded = errors.New("a yield was not passed on to its coroutine")

	errFinished      = errors.New("the coroutine has finished")
	errRunning       = errors.New("the coroutine is already running")
	errForeignYield  = errors.New("only the running coroutine can yield")
	errYieldBarred   = errors.New("a finalizer or an event cannot yield the coroutine that it interrupted")
	errCoroutineGone = Abort(errors.New("the coroutine was dropped"))
)

// Coroutine is a call that can stop halfway and go on later: the state of an
// instance of the class Coroutine. It lives as long as its object, so Go code
// that means to resume it later retains Object. Dropping or invalidating a
// suspended one runs none of its finally clauses.
type Coroutine struct {
	object *Object
	state  coroutineState
	body   Ref
	// thread is its stack of calls, while another is running.
	thread thread
	// passed is the value on its way in or out, and result is where the next one in goes.
	passed Value
	result int
	err    error
	// While it runs, goDepth is the VM's when no native is halfway in it. While
	// it is suspended, goDepth counts the natives that are, and worker has them.
	goDepth int
	worker  *worker
}

type coroutineState uint8

const (
	unstarted coroutineState = iota
	suspended
	running
	finished
)

// worker is a goroutine that runs coroutines. A coroutine keeps one only while
// it is suspended inside a native, such as sort or eval; the rest cost no Go stack.
type worker struct {
	job      *Coroutine
	switchTo func() (struct{}, bool)
	back     func(struct{}) bool
	stop     func()
}

func newWorker() *worker {
	w := &worker{}
	w.switchTo, w.stop = iter.Pull(func(back func(struct{}) bool) {
		for w.back = back; ; {
			w.job.err = w.job.proceed()
			if w.job = nil; !back(struct{}{}) {
				return
			}
		}
	})
	return w
}

func (vm *VM) defineCoroutine() {
	vm.coroutineClass = NewClass(vm, "Coroutine", func(c *Call) (*Coroutine, error) {
		return newCoroutine(c.This, c.Arg(0))
	}).OnInvalidate((*Coroutine).drop).
		Method("resume", 0, func(co *Coroutine, c *Call) (Value, error) { return co.Resume(c.Arg(0)) }).
		Action("yield", 0, func(co *Coroutine, c *Call) error { return co.Yield(c.Arg(0)) }).
		Property("alive", func(co *Coroutine) Value { return Bool(co.Alive()) }, nil)
}

// CoroutineClass returns the class Coroutine, for a library to add ways to wait.
func (vm *VM) CoroutineClass() *Class[*Coroutine] { return vm.coroutineClass }

// NewCoroutine is `new Coroutine(body)`. The first Resume(v) calls body(coroutine, v).
func (vm *VM) NewCoroutine(body Value) (*Coroutine, error) {
	co, err := newCoroutine(nil, body)
	if err == nil {
		co.object = vm.coroutineClass.Wrap(co)
	}
	return co, err
}

func newCoroutine(object *Object, body Value) (*Coroutine, error) {
	if o := body.Object(); o == nil || o.kind != functionObject && o.kind != blockObject {
		return nil, conversionError(body, "a function")
	}
	co := &Coroutine{object: object}
	co.body.Set(body)
	return co, nil
}

// Object returns the object that scripts know the coroutine by.
func (co *Coroutine) Object() *Object { return co.object }

// Alive reports whether the coroutine has yet to return, fail or be invalidated.
func (co *Coroutine) Alive() bool { return co.state != finished }

// Suspended reports whether Resume would run the coroutine.
func (co *Coroutine) Suspended() bool { return co.state <= suspended }

// Yield suspends the running coroutine, whose Resume returns v. The native that
// calls it must return its error as it is, at once. The script then sees that
// native return the value of the next Resume.
func (co *Coroutine) Yield(v Value) error {
	if err := co.CanYield(); err != nil {
		return err
	}
	co.passed = v.Retain()
	return errYielded
}

// CanYield returns the reason why Yield would be refused, or nil.
func (co *Coroutine) CanYield() error {
	switch vm := co.object.VM(); {
	case vm.coroutine != co || co.state != running:
		return errForeignYield
	case vm.barriers > 0:
		return errYieldBarred
	default:
		return nil
	}
}

// Resume runs the coroutine until it yields or returns, and gives that value.
// An exception that it does not catch finishes it, and is returned.
func (co *Coroutine) Resume(v Value) (Value, error) {
	vm := co.object.VM()
	switch {
	case co.state == finished:
		return Value{}, errFinished
	case co.state == running:
		return Value{}, errRunning
	case vm.goDepth+co.goDepth >= maxNativeDepth:
		return Value{}, errStackOverflow
	}
	vm.hold(co.object.self())
	co.passed = vm.hold(v)
	err := co.enter()
	v, co.passed = co.passed, Value{}
	vm.hold(v).Release()
	if vm.goDepth == 0 {
		vm.dismissWorkers()
	}
	return v, err
}

// enter switches to the coroutine's thread until it stops. passed is then retained.
func (co *Coroutine) enter() error {
	vm := co.object.VM()
	if co.state == unstarted {
		co.thread = vm.newThread(1)
		co.thread.coroutine = co
	} else {
		co.countRegisters(-1)
	}
	outerDepth := vm.goDepth
	vm.waiting, vm.thread = append(vm.waiting, vm.thread), co.thread
	vm.goDepth, co.goDepth = outerDepth+1+co.goDepth, outerDepth+1
	co.state = running

	if co.worker == nil {
		co.worker = vm.hireWorker()
		co.worker.job = co
	}
	co.worker.switchTo()
	if co.worker.job == nil {
		vm.idleWorkers, co.worker = append(vm.idleWorkers, co.worker), nil
	}

	err, last := co.err, len(vm.waiting)-1
	vm.unpinFrom(0)
	vm.goDepth, co.goDepth, co.err = outerDepth, vm.goDepth-co.goDepth, nil
	co.thread, vm.thread = vm.thread, vm.waiting[last]
	vm.waiting[last] = thread{}
	vm.waiting = vm.waiting[:last]
	if err == errYielded { //nolint:errorlint // never wrapped
		co.state = suspended
		co.countRegisters(+1)
		return nil
	}
	co.finish()
	if err != nil {
		vm.hold(carried(err))
	}
	return err
}

// proceed runs the current thread, which is the coroutine's and has no native halfway.
func (co *Coroutine) proceed() (err error) {
	vm, in := co.object.VM(), co.passed
	co.passed = Value{}
	if body := co.body.Get(); vm.frame.prev == nil && vm.frame.next == nil {
		err = vm.start(body.Object(), body.contextOr(vm.global), []Value{co.object.self(), in}, 0, 0, false)
		if vm.frame.prev != nil {
			vm.frame.flags |= returnsToGo
		} else {
			vm.frame.next = &frame{prev: vm.frame, depth: 1} // a native body must not start twice
		}
	} else {
		*vm.at(co.result) = in
	}
	if err == nil && vm.frame.prev != nil {
		err = vm.run()
	}
	if err == nil {
		co.passed = vm.at(0).Retain()
	}
	return err
}

// noteYield is given the error of a native whose value goes to result. If that
// is a yield, it either has VM.run return, or waits here for the next Resume.
func (vm *VM) noteYield(err error, result int) error {
	if err != errYielded { //nolint:errorlint // never wrapped
		return err
	}
	co := vm.coroutine
	if co.result = result; vm.goDepth == co.goDepth {
		return err
	}
	co.err = err
	co.worker.back(struct{}{})
	if co.body.Get().IsVoid() {
		return errCoroutineGone
	}
	*vm.at(result), co.passed = co.passed, Value{}
	return nil
}

// countRegisters makes the registers of a suspended coroutine count as
// references, or with -1 undoes that. Those to its own object never do, or it
// could not be dropped.
func (co *Coroutine) countRegisters(change int32) {
	count := func(o *Object) {
		if o != co.object && change > 0 {
			o.Retain()
		} else if o != co.object {
			o.Release()
		}
	}
	co.thread.visitFrames(func(f *frame, live []Value) bool {
		count(f.this)
		for _, v := range live {
			if v.isCounted() {
				count(v.Object())
				count(v.Context())
			}
		}
		return true
	})
	for _, v := range co.thread.held {
		if v.direct() == co.object {
			co.object.refs -= change
		}
	}
}

// drop ends a coroutine whose object is being invalidated.
func (co *Coroutine) drop() {
	switch {
	case co.state == running:
		// It runs on, but can no longer yield.
	case co.worker != nil:
		co.body.Clear()
		_ = co.enter() // the natives that are halfway get errCoroutineGone
		co.passed.Release()
	case co.state == suspended:
		co.countRegisters(-1)
	}
	co.finish()
}

func (co *Coroutine) finish() {
	co.body.Clear()
	co.state, co.thread = finished, thread{}
}

func (vm *VM) hireWorker() *worker {
	last := len(vm.idleWorkers) - 1
	if last < 0 {
		return newWorker()
	}
	w := vm.idleWorkers[last]
	vm.idleWorkers = vm.idleWorkers[:last]
	return w
}

// dismissWorkers ends the idle goroutines, so that a VM at rest has none.
func (vm *VM) dismissWorkers() {
	for _, w := range vm.idleWorkers {
		w.stop()
	}
	vm.idleWorkers = nil
}
