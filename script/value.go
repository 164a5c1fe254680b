package script

import (
	"math"
	"unsafe"
)

// Kind is the type of a Value.
type Kind uint8

// The types of TJS2. null is a KindObject.
const (
	KindVoid Kind = iota
	KindInteger
	KindReal
	KindString
	KindOctet
	KindObject
)

// A value's pointer leads to its tag: a Kind, or one of these two. A tag of
// KindObject itself is null.
const (
	tagObject  = KindObject + 1 // an *Object
	tagBinding = KindObject + 2 // a *binding
)

// String is the name that typeof gives.
func (k Kind) String() string {
	return [...]string{"void", "Integer", "Real", "String", "Octet", "Object"}[k]
}

// The addresses of these mark the values that have nothing else to point at.
var (
	integerTag = KindInteger
	realTag    = KindReal
	nullTag    = KindObject
)

// Value is any TJS2 value. The zero Value is void. Compare values with Equal
// or Identical; == does not compile.
type Value struct {
	_ [0]func()
	p unsafe.Pointer
	// n is a number's bits, a string's offset and length, or boundToSelf.
	n uint64
}

// boundToSelf marks a reference to an object that is its own `this`, as every
// instance is. Only other pairs need a binding.
const boundToSelf = 1

// binding is an object together with the `this` that it runs on.
type binding struct {
	tag          Kind
	object, this *Object
}

// Void returns the void value.
func Void() Value { return Value{} }

// Null returns the null object.
func Null() Value { return Value{p: unsafe.Pointer(&nullTag)} }

// Integer is any Go integer type.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int returns an Integer value.
func Int[T Integer](i T) Value { return integer(int64(i)) }

func integer(i int64) Value { return Value{p: unsafe.Pointer(&integerTag), n: uint64(i)} }

// Real returns a Real value.
func Real(f float64) Value { return Value{p: unsafe.Pointer(&realTag), n: math.Float64bits(f)} }

// Bool returns the Integer 1 or 0.
func Bool(b bool) Value {
	var n uint64
	if b {
		n = 1
	}
	return Value{p: unsafe.Pointer(&integerTag), n: n}
}

func (v Value) tag() Kind {
	if v.p == nil {
		return KindVoid
	}
	return *(*Kind)(v.p)
}

// Kind returns the value's type.
func (v Value) Kind() Kind { return min(v.tag(), KindObject) }

// IsVoid reports whether v is void.
func (v Value) IsVoid() bool { return v.p == nil }

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.p == unsafe.Pointer(&nullTag) }

func (v Value) isInt() bool     { return v.p == unsafe.Pointer(&integerTag) }
func (v Value) isReal() bool    { return v.p == unsafe.Pointer(&realTag) }
func (v Value) isString() bool  { return v.p != nil && *(*Kind)(v.p) == KindString }
func (v Value) isCounted() bool { return v.p != nil && *(*Kind)(v.p) >= tagObject }
func (v Value) int() int64      { return int64(v.n) }
func (v Value) real() float64   { return math.Float64frombits(v.n) }

// direct returns the object that v points straight at: nil for a binding.
func (v Value) direct() *Object {
	if v.p != nil && *(*Kind)(v.p) == tagObject {
		return (*Object)(v.p)
	}
	return nil
}

// Object returns the object that v refers to, or nil for null and other kinds.
func (v Value) Object() *Object {
	switch v.tag() {
	case tagObject:
		return (*Object)(v.p)
	case tagBinding:
		return (*binding)(v.p).object
	default:
		return nil
	}
}

// Context returns the `this` that v carries, or nil.
func (v Value) Context() *Object {
	switch tag := v.tag(); {
	case tag == tagObject && v.n == boundToSelf:
		return (*Object)(v.p)
	case tag == tagBinding:
		return (*binding)(v.p).this
	default:
		return nil
	}
}

// contextOr returns the `this` that v carries, or else fallback.
func (v Value) contextOr(fallback *Object) *Object {
	if this := v.Context(); this != nil {
		return this
	}
	return fallback
}

// Bind is `v incontextof this`. A nil this unbinds. Values that are not
// objects are returned as they are.
func (v Value) Bind(this *Object) Value {
	switch o := v.Object(); {
	case o == nil:
		return v
	case this == nil:
		return Value{p: unsafe.Pointer(o)}
	case this == o:
		return o.self()
	default:
		return Value{p: unsafe.Pointer(&binding{tagBinding, o, this})}
	}
}
