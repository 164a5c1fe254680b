package bytecode

import (
	"encoding/binary"
	"math"

	"github.com/krkr/krkr/script/internal/syntax"
)

// The tags of a file and of its chunks.
const (
	signature  = "TJS2100\x00"
	poolsTag   = "DATA"
	objectsTag = "OBJS"
	objectTag  = "TJS2"
)

// none is the index of an object that is absent.
const none = -1

// file is the content of a TJS2100 file. Its constants are in pools, one for each type.
type file struct {
	// integers are 1, 2, 4 and 8 bytes wide.
	integers [4][]int64
	reals    []float64
	strings  []string
	octets   []string

	objects []*object
	top     int
}

// objectKind says what a code object is.
type objectKind int

const (
	kindTopLevel objectKind = iota
	kindFunction
	kindAnonymous
	kindProperty
	kindSetter
	kindGetter
	kindClass
	kindSuperclasses
)

// object is a function, a class, a property or a script's top level. It refers
// to other objects and to strings by index.
type object struct {
	parent, name int
	kind         objectKind
	// locals and temporaries count the registers below regProxy and above regVoid.
	locals, reserved, temporaries int
	params                        int
	// unnamedRest and namedRest are the positions of a `*` and of a `name*` parameter.
	unnamedRest, namedRest       int
	setter, getter, superclasses int

	code      []int16
	constants []constant
	// entries are where the expression of each superclass starts, in a kindSuperclasses.
	entries []int
	// members are pairs of a name and an object, to be added to the parent.
	members [][2]int
}

// header lists the fields that start an object, in the file's order.
func (o *object) header() []*int {
	return []*int{&o.parent, &o.name, (*int)(&o.kind), &o.locals, &o.reserved, &o.temporaries,
		&o.params, &o.unnamedRest, &o.namedRest, &o.setter, &o.getter, &o.superclasses}
}

// constant is an entry of an object's table: a type, and an index into that type's pool.
type constant struct {
	kind  constantKind
	index int
}

type constantKind int16

const (
	constVoid constantKind = iota
	constNull
	constObject
	constString
	constOctet
	constReal
	constInt8  // and the three wider integers
	constInt64 = constInt8 + 3
)

// reader consumes little-endian fields, and fails when they run out.
type reader struct{ data []byte }

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.data) {
		fail("the file is cut short")
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) expect(tag string) {
	if string(r.take(len(tag))) != tag {
		fail("the %s tag is missing", tag[:4])
	}
}

func (r *reader) int() int { return int(signed(r.take(4))) }

func signed(field []byte) int64 {
	switch len(field) {
	case 1:
		return int64(int8(field[0]))
	case 2:
		return int64(int16(binary.LittleEndian.Uint16(field)))
	case 4:
		return int64(int32(binary.LittleEndian.Uint32(field)))
	}
	return int64(binary.LittleEndian.Uint64(field))
}

// count reads the length of a list whose items take at least size bytes each.
func (r *reader) count(size int) int {
	n := r.int()
	if n < 0 || n > len(r.data)/size {
		fail("a list is longer than the file")
	}
	return n
}

// packed reads a counted run of items of one size, which is padded to four bytes.
func (r *reader) packed(size int) []byte {
	data := r.take(r.count(size) * size)
	r.take(-len(data) & 3)
	return data
}

func readPacked[T any](r *reader, size int, decode func([]byte) T) []T {
	data := r.packed(size)
	list := make([]T, len(data)/size)
	for i := range list {
		list[i] = decode(data[i*size:][:size])
	}
	return list
}

func readList[T any](r *reader, leastSize int, read func() T) []T {
	list := make([]T, r.count(leastSize))
	for i := range list {
		list[i] = read()
	}
	return list
}

func readFile(data []byte) *file {
	r, f := &reader{data}, &file{}
	r.expect(signature)
	if size := r.int(); size != len(data) {
		fail("the file has %d bytes, but says that it has %d", len(data), size)
	}
	r.expect(poolsTag)
	f.readPools(&reader{r.take(r.int() - len(poolsTag) - 4)})
	r.expect(objectsTag)
	r.int() // the chunk's size
	f.top = r.int()
	const smallestObject = 19 * 4
	f.objects = readList(r, smallestObject, r.object)
	return f
}

func (f *file) readPools(r *reader) {
	for i := range f.integers {
		f.integers[i] = readPacked(r, 1<<i, signed)
	}
	f.reals = readPacked(r, 8, func(b []byte) float64 { return math.Float64frombits(uint64(signed(b))) })
	var text []byte
	f.strings = readList(r, 4, func() string {
		text = text[:0]
		for units := r.packed(2); len(units) > 0; units = units[2:] {
			text = syntax.AppendUnit(text, binary.LittleEndian.Uint16(units))
		}
		return string(text)
	})
	f.octets = readList(r, 4, func() string { return string(r.packed(1)) })
}

func (r *reader) object() *object {
	o := &object{}
	r.expect(objectTag)
	r.int() // the object's size
	for _, field := range o.header() {
		*field = r.int()
	}
	r.packed(8) // offsets into a source that is not at hand
	o.code = readPacked(r, 2, func(b []byte) int16 { return int16(signed(b)) })
	o.constants = readPacked(r, 4, func(b []byte) constant {
		return constant{constantKind(signed(b[:2])), int(binary.LittleEndian.Uint16(b[2:]))}
	})
	o.entries = readList(r, 4, r.int)
	o.members = readList(r, 8, func() [2]int { return [2]int{r.int(), r.int()} })
	return o
}

// at returns an item of a list that the file indexes.
func at[T any](list []T, index int, what string) T {
	if index < 0 || index >= len(list) {
		fail("there is no %s %d", what, index)
	}
	return list[index]
}
