package script

import "unsafe"

// Func is a function written in Go.
type Func func(c *Call) (Value, error)

// Call is one call of a native function. It is good until that returns.
//
// The argument helpers convert as TJS2 does, and take an absent argument as
// void. Those ending in Or give a default for void. One that cannot convert
// gives zero and records an error, which is thrown when the native returns;
// check Err before doing anything that a zero would make harmful.
type Call struct {
	VM   *VM
	This *Object
	Args []Value
	// Discarded reports that the script makes no use of the result.
	Discarded bool
	err       error
}

// Err returns the first error that an argument helper met.
func (c *Call) Err() error { return c.err }

func (c *Call) note(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Arg returns argument i, or void.
func (c *Call) Arg(i int) Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return Value{}
}

// Has reports whether argument i is there and is not void.
func (c *Call) Has(i int) bool { return !c.Arg(i).IsVoid() }

// Int64 returns argument i as an integer.
func (c *Call) Int64(i int) int64 {
	n, err := c.Arg(i).ToInt()
	if err != nil {
		c.note(err)
	}
	return n
}

// Int returns the low 32 bits of argument i, signed, as Kirikiri's natives
// read an integer. uint32(c.Int(i)) is a colour.
func (c *Call) Int(i int) int { return int(int32(c.Int64(i))) }

// Real returns argument i as a real.
func (c *Call) Real(i int) float64 {
	f, err := c.Arg(i).ToReal()
	if err != nil {
		c.note(err)
	}
	return f
}

// Bool returns the truth of argument i.
func (c *Call) Bool(i int) bool { return c.Arg(i).Truth() }

// Text returns argument i as a String value.
func (c *Call) Text(i int) Value {
	s, err := c.Arg(i).ToString()
	c.note(err)
	return s
}

// String returns argument i as a Go string.
func (c *Call) String(i int) string { return c.Text(i).String() }

// Object returns argument i as an object, or nil if it is null, void or absent.
func (c *Call) Object(i int) *Object {
	v := c.Arg(i)
	if v.IsVoid() || v.IsNull() {
		return nil
	}
	o, err := v.ToObject()
	c.note(err)
	return o
}

func argumentOr[T any](c *Call, i int, convert func(*Call, int) T, fallback T) T {
	if c.Has(i) {
		return convert(c, i)
	}
	return fallback
}

// IntOr is Int with a default.
func (c *Call) IntOr(i, fallback int) int { return argumentOr(c, i, (*Call).Int, fallback) }

// RealOr is Real with a default.
func (c *Call) RealOr(i int, fallback float64) float64 {
	return argumentOr(c, i, (*Call).Real, fallback)
}

// BoolOr is Bool with a default.
func (c *Call) BoolOr(i int, fallback bool) bool { return argumentOr(c, i, (*Call).Bool, fallback) }

// StringOr is String with a default.
func (c *Call) StringOr(i int, fallback string) string {
	return argumentOr(c, i, (*Call).String, fallback)
}

// property is an object that runs code when it is read or written.
type property struct {
	Object
	getter, setter *function
}

func (o *Object) property() *property { return (*property)(unsafe.Pointer(o)) }

// NewFunction returns a function that refuses fewer than minArgs arguments.
func (vm *VM) NewFunction(minArgs int, fn Func) Value { return vm.newNative(minArgs, fn).Value() }

// NewRealFunction returns a function of one real, such as Math.sin, that
// scripts call faster than one from NewFunction.
func (vm *VM) NewRealFunction(fn func(float64) float64) Value {
	f := vm.newNative(1, func(c *Call) (Value, error) { return Real(fn(c.Real(0))), nil })
	f.unary = fn
	return f.Value()
}

func (vm *VM) newNative(minArgs int, fn Func) *function {
	return &function{Object: vm.newObject(functionObject, vm.functionShape), native: fn, minArgs: minArgs}
}

// NewProperty returns a property object, which acts when it is a member: see
// Object.Put. The setter's value is argument 0. Either function may be nil.
func (vm *VM) NewProperty(get Func, set func(c *Call) error) Value {
	p := &property{Object: vm.newObject(propertyObject, vm.propertyShape)}
	if get != nil {
		p.getter = vm.newNative(0, get)
	}
	if set != nil {
		p.setter = vm.newNative(1, func(c *Call) (Value, error) { return Value{}, set(c) })
	}
	return p.Value()
}

// Define makes v a member of o. On a class it is static: instances do not get it.
func (o *Object) Define(name string, v Value) *Object {
	var flags memberFlags
	if o.kind == classObject {
		flags = isStatic
	}
	o.put(o.VM().intern(name), v, flags)
	return o
}

// Function defines a native function on o, such as global or a class.
func (o *Object) Function(name string, minArgs int, fn Func) *Object {
	return o.Define(name, o.VM().NewFunction(minArgs, fn))
}

// Property defines a native property on o, such as global or a class.
func (o *Object) Property(name string, get Func, set func(c *Call) error) *Object {
	return o.Define(name, o.VM().NewProperty(get, set))
}

// Lazy defines a member whose value is computed when it is first read, unless
// it is assigned before that.
func (o *Object) Lazy(name string, compute func() (Value, error)) *Object {
	return o.Property(name, func(*Call) (Value, error) {
		v, err := compute()
		if err == nil {
			o.Put(name, v)
		}
		return v, err
	}, func(c *Call) error {
		o.Put(name, c.Arg(0))
		return nil
	})
}

// StringMethod gives every string a method. self is the string.
func (vm *VM) StringMethod(name string, minArgs int, fn func(self Value, c *Call) (Value, error)) {
	vm.primitiveMethod(&vm.stringMethods, name, minArgs, fn)
}

// OctetMethod gives every octet a method. self is the octet.
func (vm *VM) OctetMethod(name string, minArgs int, fn func(self Value, c *Call) (Value, error)) {
	vm.primitiveMethod(&vm.octetMethods, name, minArgs, fn)
}

func (vm *VM) primitiveMethod(methods *table, name string, minArgs int, fn func(Value, *Call) (Value, error)) {
	method := vm.NewFunction(minArgs, func(c *Call) (Value, error) { return fn(vm.receiver, c) })
	if i := methods.find(vm.intern(name)); i >= 0 {
		methods.remove(i)
	}
	methods.add(vm.intern(name), method, 0)
}

// callNative runs a native. What it held is let go when it returns, so the
// caller must put the result somewhere safe before any script runs.
func (vm *VM) callNative(fn *function, this *Object, args []Value, discarded bool) (Value, error) {
	if len(args) < fn.minArgs {
		return Value{}, ErrTooFewArguments
	}
	if vm.nativeDepth == len(vm.calls) {
		vm.calls = append(vm.calls, &Call{VM: vm})
	}
	c, held := vm.calls[vm.nativeDepth], len(vm.held)
	c.This, c.Args, c.Discarded = this, args, discarded
	vm.nativeDepth++
	result, err := fn.native(c)
	vm.nativeDepth--
	if len(vm.held) > held {
		vm.letGo(held)
	}
	if c.err != nil {
		err, c.err = firstFailure(c.err, err), nil
	}
	return result, err
}
