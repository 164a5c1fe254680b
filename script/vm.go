package script

import (
	"sync/atomic"
	"unsafe"

	"github.com/krkr/krkr/script/internal/syntax"
)

// VM is one TJS2 world: a global object and the scripts running on it.
type VM struct {
	// NewException makes the object that a catch clause receives for an error
	// from Go. If it is nil, the clause receives the message.
	NewException func(message, trace string) Value

	global  *Object
	defines syntax.Defines
	names   map[string]Name

	// thread is the running one, and waiting are those that have resumed another.
	thread
	waiting   []thread
	interrupt atomic.Pointer[error]
	// goDepth counts the calls from Go that are running.
	goDepth    int
	lastCaught *Error

	suspects, doomed []*Object

	coroutineClass *Class[*Coroutine]
	idleWorkers    []*worker

	scripts, expressions, statements grammar

	digits    [20]byte
	digitText text

	// receiver is the string or octet whose method is about to run.
	receiver                    Value
	stringMethods, octetMethods table

	// classEpoch changes whenever what a class inherits may have.
	classEpoch                  uint32
	nativeClasses               map[string]*class
	arrayClass, dictionaryClass *class
	emptyFinalizer              *function
	countProperties             [2]*Object
	// arrayPlan makes a new array, while the class has the shape arrayPlanFor.
	arrayPlan    *plan
	arrayPlanFor *shape

	plainShape, dictionaryShape, functionShape, propertyShape, invalidShape *shape
	// stringShape stands for strings in an instruction's sites.
	stringShape *shape
}

const (
	// maxNativeDepth limits calls that pass through Go, and so use its stack.
	maxNativeDepth   = 1000
	maxInternedNames = 1 << 14
	initialStack     = 1024
	// languageVersion is TJS 2.4.28, which both Kirikiri 2 and Z report to the preprocessor.
	languageVersion = 0x0204001c
)

var (
	nameFinalize = NewName("finalize")
	nameMissing  = NewName("missing")
	nameMessage  = NewName("message")
)

// New returns a VM whose global has only Coroutine, and Array and Dictionary
// without their methods. Package library installs the rest of the language.
func New() *VM {
	vm := &VM{defines: syntax.Defines{"version": languageVersion}, names: map[string]Name{}, nativeClasses: map[string]*class{}}
	vm.digitText = text{tag: KindString, data: unsafe.Pointer(&vm.digits)}
	vm.plainShape, vm.stringShape = vm.newShape(), vm.newShape()
	vm.functionShape = vm.newShape("Function")
	vm.propertyShape = vm.newShape("Property")
	vm.invalidShape = vm.newShape()
	vm.invalidShape.uncacheable = true
	vm.emptyFinalizer = vm.newNative(0, func(*Call) (Value, error) { return Value{}, nil })
	vm.global = new(vm.newObject(plainObject, vm.plainShape))
	vm.global.flags |= immortal
	vm.global.edit()
	vm.thread = vm.newThread(initialStack)
	vm.scripts.parse, vm.expressions.parse, vm.statements.parse = syntax.Parse, syntax.ParseExpression, syntax.ParseStatements
	vm.defineContainers()
	vm.defineCoroutine()
	return vm
}

func (vm *VM) newObject(kind objectKind, s *shape) Object {
	o := Object{tag: tagObject, kind: kind, shape: s}
	if o.isCode() {
		o.flags = immortal
	}
	return o
}

// Global returns the global object.
func (vm *VM) Global() *Object { return vm.global }

// NewObject returns an object that has no class and no members.
func (vm *VM) NewObject() *Object {
	o := new(vm.newObject(plainObject, vm.plainShape))
	vm.hold(o.self())
	return o
}

// intern returns a prepared name. Scripts and Go get the same one for the same
// text, so most comparisons of names stop at the pointer.
func (vm *VM) intern(text string) Name {
	name, ok := vm.names[text]
	if !ok {
		if len(vm.names) >= maxInternedNames {
			clear(vm.names)
		}
		name = String(text).name()
		vm.names[text] = name
	}
	return name
}

// Define sets a value for the preprocessor's @if.
func (vm *VM) Define(name string, value int32) { vm.defines[name] = value }

// Interrupt makes the running script, or else the next to run, fail with
// Abort(err). Any goroutine may call it.
func (vm *VM) Interrupt(err error) {
	err = Abort(err)
	vm.interrupt.Store(&err)
}

// Interrupted takes the error that Interrupt left, or returns nil. A native that
// may loop for long polls it, and returns what it gets.
func (vm *VM) Interrupted() error {
	if vm.interrupt.Load() == nil {
		return nil
	}
	return *vm.interrupt.Swap(nil)
}

// Call is fn(args). A function that carries no `this` runs on global; see
// Value.Bind.
func (vm *VM) Call(fn Value, args ...Value) (Value, error) {
	callee, this, err := vm.callable(member{value: fn}, vm.global)
	if err != nil {
		return Value{}, err
	}
	return vm.invoke(callee, this, args)
}

// Defines are the preprocessor's values, for another reader of the same sources.
func (vm *VM) Defines() syntax.Defines { return vm.defines }
