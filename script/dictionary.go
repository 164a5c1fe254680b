package script

import (
	"math/bits"
	"slices"
	"unsafe"
)

// dictionary is an object that keeps its members in a table of its own.
type dictionary struct {
	Object
	table
	// taken has a bit for each bucket of the listing order that has its
	// listedLast entry. Beyond 64 buckets, that is simply the oldest.
	taken    uint64
	listBits uint8
}

const maxTakenBits = 6

func (o *Object) dictionary() *dictionary { return (*dictionary)(unsafe.Pointer(o)) }

// NewDictionary returns an empty Dictionary.
func (vm *VM) NewDictionary() *Object {
	o := vm.newDictionary(0)
	vm.hold(o.self())
	return o
}

func (vm *VM) newDictionary(capacity int) *Object {
	d := &dictionary{Object: vm.newObject(dictionaryObject, vm.dictionaryShape), listBits: defaultListBits}
	if capacity > 0 {
		d.entries = make([]entry, 0, capacity)
	}
	return &d.Object
}

func (d *dictionary) entry(name Name) *entry {
	if i := d.find(name); i >= 0 {
		return &d.entries[i]
	}
	return nil
}

func (d *dictionary) put(name Name, v Value, flags memberFlags) {
	if e := d.entry(name); e != nil {
		d.overwrite(e, v, flags)
	} else {
		d.insert(name, v, flags)
	}
}

// insert adds a member that the dictionary lacks.
func (d *dictionary) insert(name Name, v Value, flags memberFlags) {
	d.add(name, v, flags|d.take(name.hash))
	if v.isCounted() {
		d.adopt(v)
	}
}

func (d *dictionary) overwrite(e *entry, v Value, flags memberFlags) {
	e.flags = e.flags&listedLast | flags
	d.store(&e.value, v)
}

// hint returns the entry for a site's name, or nil. It tells the site where that
// is, since the next dictionary may be alike, and the entry takes the site's own
// string, so that hinted can compare pointers.
func (d *dictionary) hint(s *site) *entry {
	i := d.find(s.name)
	if i < 0 {
		return nil
	}
	s.slot, d.entries[i].key = i, s.name.key
	return &d.entries[i]
}

// hinted returns the entry for a site's name if it is a plain one and is where
// the site expects, and otherwise nil.
func (d *dictionary) hinted(s *site) *entry {
	if uint(s.slot) < uint(len(d.entries)) {
		if e := &d.entries[s.slot]; e.key.p == s.name.key.p && e.key.n == s.name.key.n && e.flags&isProperty == 0 {
			return e
		}
	}
	return nil
}

func (d *dictionary) bucketBit(hash uint32) uint64 { return 1 << (hash & (1<<d.listBits - 1)) }

// take returns listedLast if the hash's bucket had no such entry yet.
func (d *dictionary) take(hash uint32) memberFlags {
	if d.listBits > maxTakenBits || d.taken&d.bucketBit(hash) != 0 {
		return 0
	}
	d.taken |= d.bucketBit(hash)
	return listedLast
}

func (d *dictionary) delete(name Name) bool {
	i := d.find(name)
	if i < 0 {
		return false
	}
	if d.entries[i].flags&listedLast != 0 {
		d.taken &^= d.bucketBit(name.hash)
	}
	d.store(&d.entries[i].value, Value{})
	d.remove(i)
	return true
}

// Reserve readies a dictionary for count members in all, as Dictionary.assign
// and assignStruct do in Kirikiri. It changes the order of Members.
func (o *Object) Reserve(count int) {
	if o.kind != dictionaryObject {
		return
	}
	d := o.dictionary()
	listBits := uint8(bits.Len(uint(max(count, 1))) + 1)
	if listBits != d.listBits {
		members := listed(d.entries, d.listBits)
		d.table, d.taken, d.listBits = table{}, 0, listBits
		for _, e := range members {
			d.add(e.name(), e.value, e.flags&^listedLast|d.take(e.hash))
		}
	}
	d.entries = slices.Grow(d.entries, max(count-len(d.entries), 0))
}
