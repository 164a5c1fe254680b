package library

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math"

	"github.com/krkr/krkr/script"
)

const twisterWords = 624

// twister is MT19937. Games save its state, and expect a seed to give the original's numbers.
type twister struct {
	state [twisterWords]uint32
	// next indexes the next word. When left reaches 0, the state is renewed first.
	next, left int
}

// seed is the algorithm's standard initialisation from a key.
func (t *twister) seed(key uint64) {
	s := &t.state
	s[0] = 19650218
	for i := 1; i < twisterWords; i++ {
		s[i] = 1812433253*(s[i-1]^s[i-1]>>30) + uint32(i)
	}
	i := 1
	mix := func(multiplier, addend uint32) {
		s[i] = s[i] ^ (s[i-1]^s[i-1]>>30)*multiplier + addend
		if i++; i == twisterWords {
			s[0], i = s[twisterWords-1], 1
		}
	}
	for n := range uint32(twisterWords) {
		mix(1664525, uint32(key>>(n%2*32))+n%2)
	}
	for range twisterWords - 1 {
		mix(1566083941, -uint32(i))
	}
	s[0], t.next, t.left = 1<<31, 0, 1
}

func (t *twister) uint32() uint32 {
	if t.left--; t.left == 0 {
		s := &t.state
		for i := range s {
			y := s[i]&(1<<31) | s[(i+1)%twisterWords]&(1<<31-1)
			s[i] = s[(i+397)%twisterWords] ^ y>>1 ^ y&1*0x9908b0df
		}
		t.next, t.left = 0, twisterWords
	}
	y := t.state[t.next]
	t.next++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (t *twister) uint64() uint64 {
	low := t.uint32()
	return uint64(t.uint32())<<32 | uint64(low)
}

func (l *library) installRandomGenerator(parent *script.Object) {
	class := script.NewClassIn(parent, "RandomGenerator", func(c *script.Call) (*twister, error) {
		t := &twister{}
		return t, l.randomize(t, c)
	})
	class.Action("randomize", 0, l.randomize).Method("serialize", 0, serialize)
	for name, draw := range map[string]func(*twister) script.Value{
		"random":   func(t *twister) script.Value { return script.Real(float64(t.uint64()&(1<<52-1)) / (1 << 52)) },
		"random32": func(t *twister) script.Value { return script.Int(t.uint32()) },
		"random63": func(t *twister) script.Value { return script.Int(t.uint64() & math.MaxInt64) },
		"random64": func(t *twister) script.Value { return script.Int(t.uint64()) },
	} {
		class.Method(name, 0, func(t *twister, _ *script.Call) (script.Value, error) { return draw(t), nil })
	}
}

func (l *library) randomize(t *twister, c *script.Call) error {
	switch {
	case len(c.Args) == 0:
		t.seed(l.random.Uint64())
	case c.Args[0].Kind() == script.KindObject:
		return t.restore(c.Args[0])
	default:
		t.seed(uint64(c.Int64(0)))
	}
	return nil
}

func serialize(t *twister, c *script.Call) (script.Value, error) {
	state, err := binary.Append(nil, binary.BigEndian, t.state[:])
	d := c.VM.NewDictionary()
	d.Put("state", script.String(hex.EncodeToString(state)))
	d.Put("left", script.Int(t.left))
	d.Put("next", script.Int(t.next))
	return d.Value(), err
}

var errGeneratorState = errors.New("this is not what RandomGenerator.serialize returns")

func (t *twister) restore(saved script.Value) error {
	o, err := saved.ToObject()
	if err != nil {
		return err
	}
	var fields [3]script.Value
	for i, name := range [...]string{"state", "left", "next"} {
		if fields[i], err = o.Get(name); err != nil {
			return err
		}
	}
	state, err := hex.DecodeString(fields[0].String())
	left, _ := fields[1].ToInt()
	next, _ := fields[2].ToInt()
	if err != nil || len(state) != 4*twisterWords || left < 1 || next < 0 || left > twisterWords+1-next {
		return errGeneratorState
	}
	t.left, t.next = int(left), int(next)
	_, err = binary.Decode(state, binary.BigEndian, t.state[:])
	return err
}
