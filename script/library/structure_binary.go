package library

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/krkr/krkr/script"
)

// The binary form resembles MessagePack, but is little-endian and has UTF-16 strings.
const binarySignature = "KBAD100\x00"

// Tags. An integer from -32 to 127 is its own tag.
const (
	tagNull     = 0xc0
	tagVoid     = 0xc1
	tagTrue     = 0xc2
	tagFalse    = 0xc3
	tagFloat32  = 0xca
	tagFloat64  = 0xcb
	tagUnsigned = 0xcc // of 1 byte, and then of 2, 4 and 8
	tagSigned   = 0xd0 // likewise
)

// countedTags are the tags of one type that has a length.
type countedTags struct {
	// A length up to maxShort is added to short.
	short, maxShort byte
	// long is followed by a length of 1<<firstWidth bytes. Each next tag doubles that, up to 4.
	long, firstWidth byte
}

func stringTags() countedTags     { return countedTags{0xa0, 31, 0xc4, 0} }
func octetTags() countedTags      { return countedTags{0xd4, 5, 0xda, 1} }
func arrayTags() countedTags      { return countedTags{0x90, 15, 0xdc, 1} }
func dictionaryTags() countedTags { return countedTags{0x80, 15, 0xde, 1} }

type binaryWriter struct {
	Walk
	data []byte
}

// appendLittleEndian appends the low bytes of n.
func appendLittleEndian(data []byte, n uint64, size int) []byte {
	return binary.LittleEndian.AppendUint64(data, n)[:len(data)+size]
}

// littleEndian reads up to eight bytes.
func littleEndian(field []byte) (n uint64) {
	for i, b := range field {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func signExtend(n uint64, size int) int64 { return int64(n) << (64 - 8*size) >> (64 - 8*size) }

func (w *binaryWriter) field(tag byte, n uint64, size int) {
	w.data = appendLittleEndian(append(w.data, tag), n, size)
}

func (w *binaryWriter) length(tags countedTags, n int) {
	if n <= int(tags.maxShort) {
		w.data = append(w.data, tags.short+byte(n))
		return
	}
	width := tags.firstWidth
	for uint64(n)>>(8<<width) != 0 {
		width++
	}
	w.field(tags.long+width-tags.firstWidth, uint64(n), 1<<width)
}

// integer gives no negative number a tag of its own, since the original does not.
func (w *binaryWriter) integer(n int64) {
	var width byte
	switch {
	case n < 0:
		for signExtend(uint64(n), 1<<width) != n {
			width++
		}
		w.field(tagSigned+width, uint64(n), 1<<width)
	case n <= math.MaxInt8:
		w.data = append(w.data, byte(n))
	default:
		for n>>(8<<width) != 0 {
			width++
		}
		w.field(tagUnsigned+width, uint64(n), 1<<width)
	}
}

func (w *binaryWriter) text(v script.Value) {
	w.length(stringTags(), v.Len())
	for i := range v.Len() {
		w.data = binary.LittleEndian.AppendUint16(w.data, v.At(i))
	}
}

func (w *binaryWriter) value(v script.Value) error {
	if len(w.data) > maxFileSize {
		return errTooLong
	}
	switch v.Kind() {
	case script.KindVoid:
		w.data = append(w.data, tagVoid)
	case script.KindInteger:
		n, _ := v.ToInt()
		w.integer(n)
	case script.KindReal:
		f, _ := v.ToReal()
		w.field(tagFloat64, math.Float64bits(f), 8)
	case script.KindString:
		w.text(v)
	case script.KindOctet:
		w.length(octetTags(), v.Len())
		w.data = append(w.data, v.Bytes()...)
	default:
		if o := savedObject(v); isContainer(o) && !w.IsCycle(o) {
			return w.container(o)
		}
		w.data = append(w.data, tagNull)
	}
	return nil
}

func (w *binaryWriter) container(o *script.Object) error {
	defer w.Leave()
	if err := w.Enter(o, sizeOf(o)); err != nil {
		return err
	}
	if a := o.Value().Array(); a != nil {
		w.length(arrayTags(), a.Len())
		for _, v := range a.Items() {
			if err := w.value(v); err != nil {
				return err
			}
		}
		return nil
	}
	w.length(dictionaryTags(), o.Len())
	for name, v := range o.Members() {
		w.text(name.Value())
		if err := w.value(v); err != nil {
			return err
		}
	}
	return nil
}

// EncodeBinaryStruct returns what saveStruct writes in mode "b".
func EncodeBinaryStruct(v script.Value) ([]byte, error) {
	w := binaryWriter{data: []byte(binarySignature)}
	err := w.value(v)
	return w.data, err
}

// IsBinaryStruct reports whether data is what saveStruct writes in mode "b".
func IsBinaryStruct(data []byte) bool { return bytes.HasPrefix(data, []byte(binarySignature)) }

// DecodeBinaryStruct rebuilds the value that saveStruct wrote in mode "b".
// Errors name the file.
func DecodeBinaryStruct(vm *script.VM, file string, data []byte) (script.Value, error) {
	r := binaryReader{vm: vm, data: bytes.TrimPrefix(data, []byte(binarySignature))}
	v := r.value()
	if r.err != nil {
		return script.Void(), fmt.Errorf("%s: damaged binary structure: %w", file, r.err)
	}
	return v, nil
}

var errCutShort = errors.New("the file is cut short")

// binaryReader gives empty results after its first error.
type binaryReader struct {
	Walk
	vm   *script.VM
	data []byte
	err  error
}

func (r *binaryReader) check(err error) bool {
	if r.err == nil && err != nil {
		r.err, r.data = err, nil
	}
	return r.err == nil
}

func (r *binaryReader) take(n int) []byte {
	if n > len(r.data) {
		r.check(errCutShort)
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *binaryReader) field(size int) uint64 { return littleEndian(r.take(size)) }

// length reads the length that goes with tag, if that is one of tags. Each item takes a byte at least.
func (r *binaryReader) length(tags countedTags, tag byte) (int, bool) {
	if tag-tags.short <= tags.maxShort {
		return int(tag - tags.short), true
	}
	if tag-tags.long > 2-tags.firstWidth {
		return 0, false
	}
	n := r.field(1 << (tag - tags.long + tags.firstWidth))
	if n > uint64(len(r.data)) {
		r.check(errCutShort)
		return 0, true
	}
	return int(n), true
}

func (r *binaryReader) value() script.Value {
	tag := byte(r.field(1))
	switch {
	case int8(tag) >= -32:
		return script.Int(int8(tag))
	case tag == tagNull:
		return script.Null()
	case tag == tagVoid:
		return script.Void()
	case tag == tagTrue, tag == tagFalse:
		return script.Bool(tag == tagTrue)
	case tag == tagFloat32:
		return script.Real(float64(math.Float32frombits(uint32(r.field(4)))))
	case tag == tagFloat64:
		return script.Real(math.Float64frombits(r.field(8)))
	case tag-tagUnsigned < 4:
		return script.Int(r.field(1 << (tag - tagUnsigned)))
	case tag-tagSigned < 4:
		size := 1 << (tag - tagSigned)
		return script.Int(signExtend(r.field(size), size))
	}
	if n, ok := r.length(stringTags(), tag); ok {
		return decodeUTF16(r.take(2 * n))
	}
	if n, ok := r.length(octetTags(), tag); ok {
		return script.Octet(slices.Clone(r.take(n)))
	}
	if n, ok := r.length(arrayTags(), tag); ok {
		return r.array(n)
	}
	if n, ok := r.length(dictionaryTags(), tag); ok {
		return r.dictionary(n)
	}
	r.check(fmt.Errorf("unknown tag 0x%02x", tag))
	return script.Void()
}

func decodeUTF16(data []byte) script.Value {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return script.UTF16(units)
}

func (r *binaryReader) array(count int) script.Value {
	a := r.vm.NewArray()
	defer r.Leave()
	for r.check(r.Enter(a.Object(), count)); count > 0 && r.err == nil; count-- {
		r.check(a.Append(r.value()))
	}
	return a.Value()
}

func (r *binaryReader) dictionary(count int) script.Value {
	// The original sizes its table for this many or more, which decides the order of members.
	const leastReserved = 8
	d := r.vm.NewDictionary()
	defer r.Leave()
	if r.check(r.Enter(d, count)) && count >= leastReserved {
		d.Reserve(count)
	}
	for ; count > 0 && r.err == nil; count-- {
		if name, err := r.value().ToName(); r.check(err) {
			d.PutName(name, r.value())
		}
	}
	return d.Value()
}
