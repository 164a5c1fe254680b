package script

import "slices"

// shape describes an object's members: which slot holds each, or the method
// that all objects of the shape share. A shape never changes what it says, so
// an instruction that has met one need only compare pointers.
//
// Objects that were built alike share shapes, linked by transitions. An object
// that goes its own way gets a private shape, whose table is edited in place
// while each edit gives the object a new shape pointer.
type shape struct {
	vm *VM
	// A chain of shapes that only add members shares one table; the first
	// count entries are this shape's.
	table     *table
	count     int
	slotCount int
	// classNames is what instanceof accepts.
	classNames []string
	private    bool
	// uncacheable marks objects whose members the shape does not settle:
	// dictionaries, invalid objects, and those that have a missing handler.
	uncacheable bool
	transitions []transition
	// finalizer caches whether a finalize member may have work to do.
	finalizer tristate
}

type tristate uint8

const (
	unknown tristate = iota
	no
	yes
)

// transition leads to the shape that also has a plain field of this name.
type transition struct {
	name Name
	to   *shape
}

// An object beyond these limits is being used as a hash table, and gets a
// private shape.
const (
	maxTransitions  = 32
	maxSharedFields = 1024
)

func (vm *VM) newShape(classNames ...string) *shape {
	return &shape{vm: vm, table: &table{}, classNames: classNames}
}

func (s *shape) entries() []entry { return s.table.entries[:s.count] }

// find returns name's entry, or nil.
func (s *shape) find(name Name) *entry {
	if i := s.table.find(name); i >= 0 && i < s.count {
		return &s.table.entries[i]
	}
	return nil
}

// successor returns a new shape that says the same, and shares the table.
func (s *shape) successor() *shape {
	return &shape{
		vm: s.vm, table: s.table, count: s.count, slotCount: s.slotCount,
		classNames: s.classNames, private: s.private, uncacheable: s.uncacheable,
	}
}

// editable returns a successor whose table may be edited.
func (s *shape) editable() *shape {
	next := s.successor()
	if !s.private {
		next.table = s.table.prefix(s.count)
	}
	return next
}

// define adds or replaces an entry of an editable shape.
func (s *shape) define(name Name, value Value, flags memberFlags) {
	if e := s.find(name); e != nil {
		e.value, e.flags = value, flags
		return
	}
	s.table.add(name, value, flags)
	s.count++
}

// defineSlot gives name a new slot in an editable shape.
func (s *shape) defineSlot(name Name, flags memberFlags) {
	s.define(name, Int(s.slotCount), flags|inSlot)
	s.slotCount++
}

// withField returns the shared shape that has name in one more slot, or nil if
// there should be none.
func (s *shape) withField(name Name) *shape {
	for _, t := range s.transitions {
		if t.name.is(name) {
			return t.to
		}
	}
	if s.private || len(s.transitions) >= maxTransitions || s.slotCount >= maxSharedFields {
		return nil
	}
	next := s.successor()
	if s.count != len(s.table.entries) || s.find(name) != nil {
		next = s.editable()
	}
	next.defineSlot(name, 0)
	s.transitions = append(s.transitions, transition{name, next})
	return next
}

// withClassName returns a successor that is also an instance of name.
func (s *shape) withClassName(name string) *shape {
	next := s.successor()
	next.classNames = append(slices.Clip(s.classNames), name)
	return next
}

// edit gives o a new private shape, for the caller to change.
func (o *Object) edit() *shape {
	o.shape = o.shape.editable()
	o.shape.private = true
	if o.kind == classObject {
		o.shape.vm.classEpoch++
	}
	return o.shape
}
