package script

import (
	"errors"
	"slices"
	"unsafe"
)

// class is an object whose members are copied into its instances.
type class struct {
	Object
	name        string
	constructor Name
	// body initialises an instance, and bases evaluate what it extends. A native
	// class has neither.
	body  *function
	bases []*function

	teardown func(state any)
	prepare  func(this *Object) (any, error)

	// root is the shape of an instance before the class has done anything to it.
	root *shape
	// slotHint is the most slots that an instance has needed.
	slotHint int
	named    []plan
	plans    []plan
	// plannedFor is the shape that the class had when plans were made.
	plannedFor *shape
}

// plan is how the class changes an object of one shape.
type plan struct {
	from, to *shape
	// copies are the class's own values that each instance needs a copy of.
	copies []Name
}

const (
	maxPlans            = 64
	maxInheritanceDepth = 256
)

var errInheritanceLoop = errors.New("a class extends itself")

func (o *Object) class() *class { return (*class)(unsafe.Pointer(o)) }

func (vm *VM) newClass(name string, classNames ...string) *class {
	own := vm.newShape(classNames...)
	own.private = true
	return &class{Object: vm.newObject(classObject, own), name: name, constructor: vm.intern(name), root: vm.newShape()}
}

func (vm *VM) newNativeClass(name string) *class {
	c := vm.newClass(name, "Class", name)
	vm.nativeClasses[name] = c
	return c
}

// allocate returns an object for the class to initialise.
func (c *class) allocate() *Object {
	o := new(c.VM().newObject(plainObject, c.root))
	if c.slotHint > 0 {
		o.slots = make([]Value, 0, c.slotHint)
	}
	return o
}

func findPlan(plans []plan, from *shape) *plan {
	for i := range plans {
		if plans[i].from == from {
			return &plans[i]
		}
	}
	return nil
}

// remember keeps a plan for other objects of its shape, if there can be any.
func remember(plans *[]plan, p plan) *plan {
	if !p.from.private && len(*plans) < maxPlans {
		*plans = append(*plans, p)
	}
	return &p
}

// addName makes o an instance of the class, as instanceof sees it.
func (c *class) addName(o *Object) {
	p := findPlan(c.named, o.shape)
	if p == nil {
		p = remember(&c.named, plan{from: o.shape, to: o.shape.withClassName(c.name)})
	}
	o.shape = p.to
}

// plan works out what an object of shape from becomes with the class's members.
func (c *class) plan(from *shape) *plan {
	if c.plannedFor != c.shape {
		c.plannedFor, c.plans = c.shape, nil
	}
	if p := findPlan(c.plans, from); p != nil {
		return p
	}
	p := plan{from: from, to: from.editable()}
	p.to.table.entries = slices.Grow(p.to.table.entries, c.shape.count)
	for _, e := range c.shape.entries() {
		if e.flags&isStatic != 0 {
			continue
		}
		if old := p.to.find(e.name()); e.flags&inSlot != 0 || old != nil && old.flags&inSlot != 0 {
			p.copies = append(p.copies, e.name())
		} else {
			p.to.define(e.name(), e.value, e.flags|bindsOwner)
		}
	}
	return remember(&c.plans, p)
}

// addMembers gives o the class's members, bound to o.
func (c *class) addMembers(o *Object) {
	var copies []Name
	if o.kind == dictionaryObject {
		for _, e := range c.shape.entries() {
			if e.flags&isStatic == 0 {
				copies = append(copies, e.name())
			}
		}
	} else {
		p := c.plan(o.shape)
		o.shape, copies = p.to, p.copies
	}
	c.copyMembers(o, copies)
	if o.hasFinalizer() {
		o.track()
	}
}

// initialise is what calling a native class on o does.
func (c *class) initialise(o *Object) {
	c.addName(o)
	c.addMembers(o)
	if c == c.VM().arrayClass && o.kind != arrayObject && o.stateFor(c) == nil {
		o.attach(c, &Array{owner: o}) // a subclass need not call the constructor
	}
}

func (c *class) copyMembers(o *Object, names []Name) {
	for _, name := range names {
		v := c.memberAt(c.own(name)).value
		if c.body != nil || v.Context() == nil {
			v = v.Bind(o)
		}
		o.put(name, v, 0)
	}
}

// inherit returns the base class that has the member, or nil. Later bases win.
func (c *class) inherit(name Name, depth int) (*Object, error) {
	if depth > maxInheritanceDepth {
		return nil, errInheritanceLoop
	}
	vm := c.VM()
	for _, evaluate := range slices.Backward(c.bases) {
		v, err := vm.invoke(&evaluate.Object, vm.global, nil)
		if err != nil {
			return nil, err
		}
		base, err := v.ToObject()
		switch {
		case err != nil:
			return nil, err
		case base.own(name) != nil:
			return base, nil
		case base.kind == classObject:
			if base, err = base.class().inherit(name, depth+1); base != nil || err != nil {
				return base, err
			}
		}
	}
	return nil, nil
}
