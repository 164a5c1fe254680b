package tlg

import (
	"encoding/binary"
	"math/bits"
)

// A bitWriter writes bits, lowest first. It is passed by value so that it stays in registers.
type bitWriter struct {
	pending uint64
	count   uint // of bits in pending, always below 8 between calls
	next    uint // the byte that they belong to
}

// write puts the n bits of value, at most 56, in out.
func (w bitWriter) write(out []byte, value uint64, n uint) bitWriter {
	w.pending |= value << (w.count % 8)
	binary.LittleEndian.PutUint64(out[w.next:w.next+8], w.pending)
	n += w.count
	return bitWriter{w.pending >> (n & 56), n % 8, w.next + n/8}
}

// streamRoom is more than a stream of so many values can take.
func streamRoom(values int) int { return 7*values + 32 }

// streamOverread is the capacity that encodeStream needs after its values.
const streamOverread = 8

// runLength returns how many values are, like the first, zero or not.
func runLength(values []byte) int {
	const lowBits, tops = 0x7f7f7f7f7f7f7f7f, 0x8080808080808080
	padded, nonzero := values[:len(values)+streamOverread], -uint64(min(values[0], 1))
	for n := 0; n < len(values); n += 8 {
		word := binary.LittleEndian.Uint64(padded[n:])
		if others := (((word&lowBits + lowBits) | word) ^ nonzero) & tops; others != 0 {
			return min(n+bits.TrailingZeros64(others)/8, len(values))
		}
	}
	return len(values)
}

// encodeStream returns, in out, the length in bits of the stream for values, and then the stream.
func encodeStream(out, values []byte) []byte {
	const lengthSize = 4
	w := bitWriter{next: lengthSize}.write(out, uint64(min(values[0], 1)), 1)
	var state riceState
	for len(values) > 0 {
		run := runLength(values)
		width := uint(bits.Len(uint(run))-1) % 32
		w = w.write(out, (uint64(run)&^(1<<width)<<1|1)<<width, 2*width+1)
		if values[0] != 0 {
			for _, v := range values[:run] {
				k, folded := state.parameter(), fold(v)
				high, low := folded>>k, uint64(folded&(1<<k-1))
				code, length := (low<<1|1)<<(high%64), high+1+k
				if room := escapeBits - w.count; high >= room {
					code, length = (low<<8|uint64(high))<<(room%64), room+8+k
				}
				w, state = w.write(out, code, length), state.after(folded)
			}
		}
		values = values[run:]
	}
	binary.LittleEndian.PutUint32(out, uint32(8*(w.next-lengthSize)+w.count))
	return out[:w.next+min(w.count, 1)]
}
