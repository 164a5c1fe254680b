package bytecode

import (
	"encoding/binary"
	"math"

	"github.com/krkr/krkr/script"
)

// writer appends little-endian fields.
type writer struct{ data []byte }

func (w *writer) field(value int64, size int) {
	w.data = binary.LittleEndian.AppendUint64(w.data, uint64(value))[:len(w.data)+size]
}

func (w *writer) ints(values ...int) {
	for _, value := range values {
		w.field(int64(value), 4)
	}
}

func writePacked[T byte | int16 | uint16 | int64](w *writer, list []T, size int) {
	w.ints(len(list))
	for _, item := range list {
		w.field(int64(item), size)
	}
	w.field(0, -len(w.data)&3)
}

// chunk writes a tag, a size and a body. Only some sizes count the first two.
func (w *writer) chunk(tag string, countsHeader bool, body func()) {
	start := len(w.data)
	w.data = append(w.data, tag...)
	sizeAt := len(w.data)
	w.ints(0)
	if !countsHeader {
		start = len(w.data)
	}
	body()
	binary.LittleEndian.PutUint32(w.data[sizeAt:], uint32(len(w.data)-start))
}

func (f *file) bytes() []byte {
	w := &writer{}
	w.chunk(signature, true, func() {
		w.chunk(poolsTag, true, func() { w.pools(f) })
		w.chunk(objectsTag, true, func() {
			w.ints(f.top, len(f.objects))
			for _, o := range f.objects {
				w.chunk(objectTag, false, func() { w.object(o) })
			}
		})
	})
	return w.data
}

func (w *writer) pools(f *file) {
	for i, pool := range f.integers {
		writePacked(w, pool, 1<<i)
	}
	w.ints(len(f.reals))
	for _, real := range f.reals {
		w.field(int64(math.Float64bits(real)), 8)
	}
	w.ints(len(f.strings))
	for _, text := range f.strings {
		writePacked(w, script.String(text).Units(), 2)
	}
	w.ints(len(f.octets))
	for _, octet := range f.octets {
		writePacked(w, []byte(octet), 1)
	}
}

func (w *writer) object(o *object) {
	for _, field := range o.header() {
		w.ints(*field)
	}
	w.ints(0) // no source positions
	writePacked(w, o.code, 2)
	w.ints(len(o.constants))
	for _, c := range o.constants {
		w.field(int64(c.kind), 2)
		w.field(int64(c.index), 2)
	}
	w.ints(len(o.entries))
	w.ints(o.entries...)
	w.ints(len(o.members))
	for _, member := range o.members {
		w.ints(member[:]...)
	}
}
