package script

import (
	"cmp"
	"math/bits"
	"slices"
)

// entry is one member of a dictionary or a shape.
type entry struct {
	key Value
	// value is a dictionary's value. In a shape it is the shared value itself,
	// or the number of the slot that holds it.
	value  Value
	hash   uint32
	next   int32  // the next entry of the bucket, counted from 1
	serial uint32 // when it was added
	flags  memberFlags
}

type memberFlags uint8

const (
	// inSlot: each object holds its own value. Otherwise the shape holds it.
	inSlot memberFlags = 1 << iota
	// isProperty: the value is a property object, so access calls it.
	isProperty
	// bindsOwner: a shared method, which runs on the object it is read from.
	bindsOwner
	// isStatic: a class does not copy it to its instances.
	isStatic
	// listedLast: it came to an empty bucket; see table.listed.
	listedLast
	// isHidden: Members leaves it out.
	isHidden
)

func (e *entry) name() Name { return Name{e.key, e.hash} }
func (e *entry) slot() int  { return int(e.value.n) }

// table maps names to entries. Up to smallTable of them are searched in turn.
type table struct {
	entries []entry
	buckets []int32
	serial  uint32
}

const smallTable = 8

// find returns the index of name's entry, or -1.
func (t *table) find(name Name) int {
	if t.buckets == nil {
		for i := range t.entries {
			if e := &t.entries[i]; e.hash == name.hash && e.holds(name.key) {
				return i
			}
		}
		return -1
	}
	for i := int(*t.bucket(name.hash)) - 1; i >= 0; {
		e := &t.entries[i]
		if e.hash == name.hash && e.holds(name.key) {
			return i
		}
		i = int(e.next) - 1
	}
	return -1
}

func (e *entry) holds(key Value) bool {
	return e.key.p == key.p && e.key.n == key.n || sameText(e.key, key)
}

func (t *table) bucket(hash uint32) *int32 { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

// add appends an entry for a name that the table lacks.
func (t *table) add(name Name, value Value, flags memberFlags) {
	t.serial++
	t.entries = append(t.entries, entry{key: name.key, value: value, hash: name.hash, serial: t.serial, flags: flags})
	switch count := len(t.entries); {
	case count <= len(t.buckets)/2:
		t.link(count - 1)
	case count > smallTable:
		t.buckets = make([]int32, 2<<bits.Len(uint(count)))
		for i := range t.entries {
			t.link(i)
		}
	}
}

func (t *table) link(i int) {
	first := t.bucket(t.entries[i].hash)
	t.entries[i].next, *first = *first, int32(i+1)
}

// linkTo returns the link that leads to entry i.
func (t *table) linkTo(i int) *int32 {
	link := t.bucket(t.entries[i].hash)
	for int(*link) != i+1 {
		link = &t.entries[*link-1].next
	}
	return link
}

// remove deletes entry i and moves the last entry into its place.
func (t *table) remove(i int) {
	last := len(t.entries) - 1
	if t.buckets != nil {
		*t.linkTo(i) = t.entries[i].next
		if i != last {
			*t.linkTo(last) = int32(i + 1)
		}
	}
	t.entries[i] = t.entries[last]
	t.entries[last] = entry{}
	t.entries = t.entries[:last]
}

// prefix copies the first count entries into a table of their own.
func (t *table) prefix(count int) *table {
	part := &table{entries: append(make([]entry, 0, count+1), t.entries[:count]...), serial: t.serial}
	if t.buckets != nil {
		part.buckets = make([]int32, len(t.buckets))
		for i := range part.entries {
			part.link(i)
		}
	}
	return part
}

// defaultListBits sizes the hash table whose order a listing follows.
const defaultListBits = 3

// listPlace is where an entry comes in a listing. Its rank has the bucket from bit listBucketShift up.
type listPlace struct {
	rank  uint64
	index int
}

const listBucketShift = 33

// byBucket deals places into their buckets, last first. Unless members have been deleted, that is their order.
func byBucket(places []listPlace, listBits uint8) []listPlace {
	starts := make([]int32, 1<<listBits+1)
	for _, p := range places {
		starts[p.rank>>listBucketShift+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	dealt := make([]listPlace, len(places))
	for _, p := range slices.Backward(places) {
		next := &starts[p.rank>>listBucketShift]
		dealt[*next] = p
		*next++
	}
	return dealt
}

// listed returns a copy of entries in the order that Kirikiri lists members,
// which saved files and some games depend on: by the low bits of the hash, and
// newest first where those agree.
func listed(entries []entry, listBits uint8) []entry {
	var room [32]listPlace
	places := slices.Grow(room[:0], len(entries))
	for i := range entries {
		e := &entries[i]
		rank := uint64(e.hash&(1<<listBits-1))<<listBucketShift | uint64(^e.serial)
		if e.flags&listedLast != 0 {
			rank |= 1 << 32
		}
		places = append(places, listPlace{rank, i})
	}
	if len(places) > len(room) && 1<<listBits <= 8*len(places) {
		places = byBucket(places, listBits)
	}
	slices.SortFunc(places, func(a, b listPlace) int { return cmp.Compare(a.rank, b.rank) })
	sorted := make([]entry, len(entries))
	for i, p := range places {
		sorted[i] = entries[p.index]
	}
	return sorted
}
