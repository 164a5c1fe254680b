package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// MaxStringLength is the most UTF-16 units, or bytes of an octet, that
// concatenation will build.
const MaxStringLength = 1 << 27

var errTooLong = fmt.Errorf("the string is too long: the limit is %d characters or bytes", MaxStringLength)

// text is the buffer behind strings and octets. A Value is a view of part of
// it, so substrings cost nothing. Units that are in use never change, and a
// view that ends where they end can be extended in place.
type text struct {
	tag            Kind
	wide           bool // UTF-16 units rather than ASCII bytes
	frozen         bool // shared between goroutines, so never written
	hash           uint32
	used, capacity uint32
	data           unsafe.Pointer
	hashed         uint64 // the view that hash belongs to
}

func (t *text) view(offset, length int) Value {
	return Value{p: unsafe.Pointer(t), n: uint64(offset)<<32 | uint64(length)}
}

func (v Value) text() *text { return (*text)(v.p) }
func (v Value) offset() int { return int(v.n >> 32) }
func (v Value) length() int { return int(uint32(v.n)) }

// narrow returns the bytes of an octet, or of a string that is not wide.
func (v Value) narrow() string {
	return unsafe.String((*byte)(unsafe.Add(v.text().data, v.offset())), v.length())
}

func (v Value) wideUnits() []uint16 {
	return unsafe.Slice((*uint16)(unsafe.Add(v.text().data, 2*v.offset())), v.length())
}

// firstUnit is At(0) for a string that is not empty.
func (v Value) firstUnit() uint16 {
	t := v.text()
	if t.wide {
		return *(*uint16)(unsafe.Add(t.data, 2*v.offset()))
	}
	return uint16(*(*byte)(unsafe.Add(t.data, v.offset())))
}

// fixedText is a full buffer over existing memory.
func fixedText(tag Kind, data unsafe.Pointer, length int, wide bool) Value {
	t := &text{tag: tag, wide: wide, used: uint32(length), capacity: uint32(length), data: data}
	return t.view(0, length)
}

var emptyString = constantString("")

// constantString returns a string that goroutines may share.
func constantString(s string) Value {
	v := String(s)
	v.hash()
	v.text().frozen = true
	return v
}

// String returns a String value. ASCII is not copied. s may be WTF-8, which is
// how Value.String spells a lone surrogate.
func String(s string) Value {
	if !isASCII(s) {
		return UTF16(decodeWTF8(s))
	}
	return fixedText(KindString, unsafe.Pointer(unsafe.StringData(s)), len(s), false)
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// StringFromBytes is String(string(b)), in one allocation if b is ASCII.
func StringFromBytes(b []byte) Value {
	s := unsafe.String(unsafe.SliceData(b), len(b))
	if !isASCII(s) {
		return UTF16(decodeWTF8(s))
	}
	t := newText(KindString, false, len(s))
	t.used = uint32(copy(unsafe.Slice((*byte)(t.data), len(s)), s))
	return t.view(0, len(s))
}

// UTF16 returns a String value. It keeps units, which must not change afterwards.
func UTF16(units []uint16) Value {
	return fixedText(KindString, unsafe.Pointer(unsafe.SliceData(units)), len(units), true)
}

// Octet returns an Octet value. It keeps data, which must not change afterwards.
func Octet(data []byte) Value {
	return fixedText(KindOctet, unsafe.Pointer(unsafe.SliceData(data)), len(data), false)
}

func decodeWTF8(s string) []uint16 {
	units := make([]uint16, 0, utf8.RuneCountInString(s))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if size == 1 && len(s) >= 3 && s[0] == 0xed && s[1]&0xe0 == 0xa0 && s[2]&0xc0 == 0x80 {
			units, size = append(units, 0xd000|uint16(s[1]&0x3f)<<6|uint16(s[2]&0x3f)), 3
		} else {
			units = utf16.AppendRune(units, r)
		}
		s = s[size:]
	}
	return units
}

func encodeWTF8(units []uint16) string {
	out := make([]byte, 0, 3*len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if utf16.IsSurrogate(r) {
			if i+1 == len(units) || utf16.DecodeRune(r, rune(units[i+1])) == utf8.RuneError {
				out = append(out, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
				continue
			}
			i++
			r = utf16.DecodeRune(r, rune(units[i]))
		}
		out = utf8.AppendRune(out, r)
	}
	return unsafe.String(unsafe.SliceData(out), len(out))
}

// Len returns the length of a String in UTF-16 units or of an Octet in bytes,
// and 0 for other kinds.
func (v Value) Len() int {
	if tag := v.tag(); tag != KindString && tag != KindOctet {
		return 0
	}
	return v.length()
}

// At returns unit i of a String or byte i of an Octet. i must be below Len.
func (v Value) At(i int) uint16 {
	if v.text().wide {
		return v.wideUnits()[i]
	}
	return uint16(v.narrow()[i])
}

// Slice returns the part of a String or Octet from start up to end, which must
// lie within it. It seldom copies.
func (v Value) Slice(start, end int) Value {
	if start < 0 || end < start || end > v.Len() {
		panic("script: Slice is out of range")
	}
	t := v.text()
	if start == end {
		return t.view(0, 0)
	}
	part := t.view(v.offset()+start, end-start)
	// A scrap must not keep a whole file in memory.
	const large = 1 << 14
	if t.capacity > large && part.length() < int(t.capacity/64) {
		scrap := newText(t.tag, t.wide, part.length())
		scrap.push(part)
		return scrap.view(0, part.length())
	}
	return part
}

// ASCII returns a String's text without copying, if it is stored as ASCII.
// Otherwise Units returns it without copying.
func (v Value) ASCII() (string, bool) {
	if !v.isString() || v.text().wide {
		return "", false
	}
	return v.narrow(), true
}

// Units returns a String's UTF-16 units, which must not be changed, and nil
// for other kinds.
func (v Value) Units() []uint16 {
	switch {
	case !v.isString():
		return nil
	case v.text().wide:
		return v.wideUnits()
	}
	units := make([]uint16, v.length())
	widen(units, v.narrow())
	return units
}

func widen(units []uint16, ascii string) {
	for i := range len(ascii) {
		units[i] = uint16(ascii[i])
	}
}

// Bytes returns an Octet's bytes, which must not be changed, and nil for other kinds.
func (v Value) Bytes() []byte {
	if v.tag() != KindOctet {
		return nil
	}
	return unsafe.Slice(unsafe.StringData(v.narrow()), v.length())
}

// newText returns an empty buffer. It shares an allocation with its header,
// whose only pointer therefore leads inside it and needs no scanning by the
// collector. One unit stays spare, so that no view starts past the end.
func newText(tag Kind, wide bool, capacity int) *text {
	const header, word, granule = int(unsafe.Sizeof(text{})), 8, 16
	shift := 0
	if wide {
		shift = 1
	}
	size := ((capacity+1)<<shift + granule - 1) &^ (granule - 1)
	start := unsafe.Pointer(unsafe.SliceData(make([]uint64, (header+size)/word)))
	t := (*text)(start)
	t.tag, t.wide, t.capacity, t.data = tag, wide, uint32(size>>shift-1), unsafe.Add(start, header)
	return t
}

// push appends v, for which the buffer must be big and wide enough.
func (t *text) push(v Value) {
	n := v.length()
	if !t.wide {
		copy(unsafe.Slice((*byte)(unsafe.Add(t.data, t.used)), n), v.narrow())
	} else if room := unsafe.Slice((*uint16)(unsafe.Add(t.data, 2*t.used)), n); v.text().wide {
		copy(room, v.wideUnits())
	} else {
		widen(room, v.narrow())
	}
	t.used += uint32(n)
}

// sameText reports whether two strings, or two octets, hold the same units.
func sameText(a, b Value) bool {
	switch {
	case a.length() != b.length():
		return false
	case !a.text().wide && !b.text().wide:
		return a.narrow() == b.narrow()
	default:
		return compareText(a, b) == 0
	}
}

// compareText orders two strings by their UTF-16 units.
func compareText(a, b Value) int {
	switch aWide, bWide := a.text().wide, b.text().wide; {
	case !aWide && !bWide:
		return strings.Compare(a.narrow(), b.narrow())
	case aWide && bWide:
		return slices.Compare(a.wideUnits(), b.wideUnits())
	}
	for i := range min(a.length(), b.length()) {
		if order := cmp.Compare(a.At(i), b.At(i)); order != 0 {
			return order
		}
	}
	return cmp.Compare(a.length(), b.length())
}

// hash is Jenkins's one-at-a-time hash of a string's units. Scripts can see it,
// in the order in which a dictionary lists its members.
func (v Value) hash() uint32 {
	if t := v.text(); t.hashed == v.n {
		return t.hash
	}
	return v.computeHash()
}

func (v Value) computeHash() (h uint32) {
	t := v.text()
	if t.wide {
		h = hashUnits(v.wideUnits())
	} else {
		h = hashUnits(unsafe.Slice(unsafe.StringData(v.narrow()), v.length()))
	}
	if !t.frozen {
		t.hash, t.hashed = h, v.n
	}
	return h
}

func hashUnits[Unit byte | uint16](units []Unit) (h uint32) {
	for _, unit := range units {
		h += uint32(unit)
		h += h << 10
		h ^= h >> 6
	}
	h += h << 3
	h ^= h >> 11
	return h + h<<15
}

// Name is a member's name, hashed beforehand. Hot callers keep one, even at
// package level: a Name from NewName serves every VM.
type Name struct {
	key  Value
	hash uint32
}

// NewName prepares a name.
func NewName(name string) Name { return constantString(name).name() }

func (v Value) name() Name { return Name{v, v.hash()} }

// String returns the name's text.
func (n Name) String() string { return n.key.String() }

// Value returns the name as a String value.
func (n Name) Value() Value { return n.key }

func (n Name) is(other Name) bool { return n.hash == other.hash && sameText(n.key, other.key) }
