package xp3filter

import (
	"strconv"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// blockSize is the most bytes that the script is given at once.
const blockSize = 4096

// buffer shows a block to the script: b[i], b.count, b.ptr, b.xor(start, count, key) and b.add(start, count, key).
// Each b[i] is a property rather than an array's element, so that what is stored wraps to a byte at once.
type buffer struct {
	object *script.Object
	data   []byte
	base   int // ptr, which indexes count from
}

func newBuffer(vm *script.VM) *buffer {
	b := &buffer{object: vm.NewDictionary().Retain()}
	for i := range blockSize {
		b.object.Property(strconv.Itoa(i), func(*script.Call) (script.Value, error) {
			part, err := b.part(i, 1)
			if err != nil {
				return script.Void(), err
			}
			return script.Int(part[0]), nil
		}, func(c *script.Call) error {
			part, err := b.part(i, 1)
			if err == nil {
				part[0] = byte(c.Int(0))
			}
			return err
		})
	}
	native.Getter(b.object, "count", func() int { return len(b.data) })
	native.Variable(b.object, "ptr", &b.base)
	b.defineOperation("xor", func(value, key byte) byte { return value ^ key })
	b.defineOperation("add", func(value, key byte) byte { return value + key })
	return b
}

func (b *buffer) part(start, count int) ([]byte, error) {
	if start += b.base; start < 0 || count < 0 || start+count > len(b.data) {
		return nil, script.ErrOutOfRange
	}
	return b.data[start : start+count], nil
}

func (b *buffer) defineOperation(name string, operate func(value, key byte) byte) {
	native.Procedure(b.object, name, 3, func(c *script.Call) error {
		part, err := b.part(c.Int(0), c.Int(1))
		key := byte(c.Int(2))
		for i, value := range part {
			part[i] = operate(value, key)
		}
		return err
	})
}
