package script

import "fmt"

// Class builds a native class whose instances carry Go state of type T,
// usually a pointer. Scripts can extend it, and it together with others.
type Class[T any] struct{ object *Object }

// nativeState is the Go side of an object, for one native class.
type nativeState struct {
	value any
	class *class
	next  *nativeState
	early bool // made before the constructor ran
}

// NewClass defines a global class. construct is its constructor, and c.This
// there is the new object. A script's subclass has the state only once it has
// called that constructor. A later call on the same object does nothing.
//
// With a nil construct, `new` fails, and only Wrap makes instances.
func NewClass[T any](vm *VM, name string, construct func(c *Call) (T, error)) *Class[T] {
	return NewClassIn(vm.global, name, construct)
}

// NewClassIn is NewClass for a class that is a member of parent, as
// Math.RandomGenerator is, or of nothing if parent is made for the purpose.
func NewClassIn[T any](parent *Object, name string, construct func(c *Call) (T, error)) *Class[T] {
	vm := parent.VM()
	cls := vm.newNativeClass(name)
	cls.Put("finalize", vm.emptyFinalizer.Value())
	cls.Put(name, vm.NewFunction(0, func(c *Call) (Value, error) {
		switch {
		case construct == nil:
			return Value{}, cannotCreate(name)
		case !c.This.Valid():
			return Value{}, ErrInvalidated
		case c.This.isCode() || !c.This.InstanceOf(name):
			return Value{}, fmt.Errorf("the constructor of %s was called on an object of another class", name)
		}
		if existing := c.This.stateFor(cls); existing != nil && !existing.early {
			return Value{}, nil
		}
		state, err := construct(c)
		if err == nil {
			c.This.attach(cls, state)
		}
		return Value{}, err
	}))
	parent.Define(name, cls.Value())
	return &Class[T]{&cls.Object}
}

// NewNamespace defines a global class that has no instances, such as Math or
// System. Fill it with Function, Property and Define.
func (vm *VM) NewNamespace(name string) *Object {
	return NewClass[struct{}](vm, name, nil).Object()
}

// FindClass returns the native class defined under name, so that a plugin can
// add to it. Objects made earlier do not get the additions. T must be the type
// that it was defined with.
func FindClass[T any](vm *VM, name string) (*Class[T], error) {
	if cls := vm.nativeClasses[name]; cls != nil {
		return &Class[T]{&cls.Object}, nil
	}
	return nil, fmt.Errorf("there is no native class %s", name)
}

func cannotCreate(class string) error { return fmt.Errorf("%s cannot have instances", class) }

// Object returns the class object. Its Function, Property and Define methods
// add static members.
func (c *Class[T]) Object() *Object { return c.object }

// OnInvalidate sets what tears the state down. It runs once, after the script's
// finalize and before the members go.
func (c *Class[T]) OnInvalidate(teardown func(T)) *Class[T] {
	c.object.class().teardown = func(state any) {
		if t, ok := state.(T); ok {
			teardown(t)
		}
	}
	return c
}

// BeforeConstruction lets scripts use an instance before they call its
// constructor, as Kirikiri does. prepare makes the state on the first such use;
// the constructor finds it with StateOf, and its own result replaces it.
func (c *Class[T]) BeforeConstruction(prepare func(this *Object) (T, error)) *Class[T] {
	c.object.class().prepare = func(this *Object) (any, error) { return prepare(this) }
	return c
}

// earlyState is for a member called on an object that has no state.
func (c *Class[T]) earlyState(o *Object) (self T, err error) {
	cls := c.object.class()
	if cls.prepare == nil || o == nil || !o.Valid() || o.isCode() || !o.InstanceOf(cls.name) || o.stateFor(cls) != nil {
		return self, cls.notAnInstance(o)
	}
	state, err := cls.prepare(o)
	if err != nil {
		return self, err
	}
	o.attach(cls, state)
	o.natives.early = true
	return c.Of(o.Value())
}

// Method adds a method that refuses fewer than minArgs arguments.
func (c *Class[T]) Method(name string, minArgs int, fn func(self T, c *Call) (Value, error)) *Class[T] {
	c.object.Put(name, c.object.VM().NewFunction(minArgs, c.onState(fn)))
	return c
}

// Action adds a method that returns void.
func (c *Class[T]) Action(name string, minArgs int, fn func(self T, c *Call) error) *Class[T] {
	return c.Method(name, minArgs, func(self T, call *Call) (Value, error) { return Value{}, fn(self, call) })
}

// Property adds a property whose getter cannot fail. The setter's value is
// argument 0; with a nil set it is read-only.
func (c *Class[T]) Property(name string, get func(self T) Value, set func(self T, c *Call) error) *Class[T] {
	return c.Accessor(name, func(self T, _ *Call) (Value, error) { return get(self), nil }, set)
}

// Accessor is Property with a getter that can fail. Either function may be nil.
func (c *Class[T]) Accessor(name string, get func(self T, c *Call) (Value, error), set func(self T, c *Call) error) *Class[T] {
	var getter Func
	var setter func(*Call) error
	if get != nil {
		getter = c.onState(get)
	}
	if set != nil {
		setter = func(call *Call) error {
			self, ok := StateOf[T](call.This)
			if !ok {
				var err error
				if self, err = c.earlyState(call.This); err != nil {
					return err
				}
			}
			return set(self, call)
		}
	}
	c.object.Put(name, c.object.VM().NewProperty(getter, setter))
	return c
}

func (c *Class[T]) onState(fn func(T, *Call) (Value, error)) Func {
	return func(call *Call) (Value, error) {
		self, ok := StateOf[T](call.This)
		if !ok {
			var err error
			if self, err = c.earlyState(call.This); err != nil {
				return Value{}, err
			}
		}
		return fn(self, call)
	}
}

// Of returns the state of v, or an error that says why v has none.
func (c *Class[T]) Of(v Value) (T, error) {
	state, ok := StateOf[T](v.Object())
	if !ok {
		return state, c.object.class().notAnInstance(v.Object())
	}
	return state, nil
}

// Wrap returns a new instance that has state, without running the constructor.
func (c *Class[T]) Wrap(state T) *Object {
	vm, cls := c.object.VM(), c.object.class()
	o := cls.allocate()
	vm.hold(o.self())
	cls.initialise(o)
	o.attach(cls, state)
	return o
}

// StateOf returns o's native state of type T, which may be an interface. There
// is none if o is nil or invalid, or has not been constructed.
func StateOf[T any](o *Object) (state T, ok bool) {
	if o == nil {
		return state, false
	}
	if o.kind == arrayObject && o.Valid() {
		state, ok = any(o.array()).(T)
	}
	for n := o.natives; n != nil && !ok; n = n.next {
		state, ok = n.value.(T)
	}
	return state, ok
}

func (o *Object) stateFor(cls *class) *nativeState {
	for n := o.natives; n != nil; n = n.next {
		if n.class == cls {
			return n
		}
	}
	return nil
}

func (o *Object) attach(cls *class, state any) {
	if existing := o.stateFor(cls); existing != nil {
		existing.value, existing.early = state, false
		return
	}
	o.natives = &nativeState{value: state, class: cls, next: o.natives}
	if cls.teardown != nil {
		o.track()
	}
}

func (c *class) notAnInstance(o *Object) error {
	switch {
	case o != nil && !o.Valid():
		return ErrInvalidated
	case o != nil && !o.isCode() && o.InstanceOf(c.name):
		return fmt.Errorf("this %s is not constructed: its constructor must call %[1]s's first", c.name)
	default:
		return fmt.Errorf("an object of class %s is needed", c.name)
	}
}
