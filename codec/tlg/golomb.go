package tlg

import (
	"encoding/binary"
	"math/bits"
)

// TLG6 codes a stream of residuals as alternating runs of zeros and of other
// values. Run lengths are Elias gamma codes, and values are Golomb-Rice codes
// whose parameter follows the recent magnitudes.

// A riceState is the sum of the recent magnitudes, times four, plus the number
// of values coded since the sum was last halved. Zero starts a stream.
type riceState uint16

const riceStates = 4096

// after returns the state that follows the folded value m.
func (s riceState) after(m uint) riceState {
	next := s + riceState(m&^1)*2 + 1
	if next%4 == 0 {
		next = (next - 4) >> 3 << 2
	}
	return next
}

// riceThresholds gives, for each count of values since the halving, the sums at
// which the parameter rises by one. A sum never exceeds 889.
var riceThresholds = [4][7]int{
	{2, 5, 14, 32, 65, 126, 255},
	{2, 7, 19, 40, 79, 165, 320},
	{3, 8, 21, 45, 96, 191, 383},
	{3, 10, 25, 52, 115, 223, 446},
}

// riceParameters holds the number of low bits that each state stores verbatim.
var riceParameters = func() (table [riceStates]uint8) {
	for state := range table {
		for _, threshold := range riceThresholds[state%4] {
			if state/4 >= threshold {
				table[state]++
			}
		}
	}
	return table
}()

func (s riceState) parameter() uint { return uint(riceParameters[s%riceStates]) % 8 }

// fold maps the residuals -1, 1, -2, 2, ... to 0, 1, 2, 3, ...
func fold(residual byte) uint { return uint(byte(int8(residual)<<1^int8(residual)>>7) - 1) }

func unfold(m uint) byte { return byte((m+1)>>1) ^ -byte((m+1)&1) }

// escapeBits is how far a unary code may reach from the start of its first
// byte. A longer one is cut off there, and the next byte holds its value.
const escapeBits = 32

// peekBits returns at least 57 bits from a position on. Past the end they are zero.
func peekBits(src []byte, pos uint) uint64 {
	if at := pos / 8; at+8 <= uint(len(src)) {
		return binary.LittleEndian.Uint64(src[at:]) >> (pos % 8)
	}
	return peekLastBits(src, pos)
}

func peekLastBits(src []byte, pos uint) uint64 {
	var last [8]byte
	copy(last[:], src[min(pos/8, uint(len(src))):])
	return binary.LittleEndian.Uint64(last[:]) >> (pos % 8)
}

// decodeStream stores a stream's values in every fourth byte of dst, which
// must be zero, and reports whether there were exactly count of them.
func decodeStream(dst []byte, count int, src []byte) bool {
	var state riceState
	pos := uint(1)
	inZeros := peekBits(src, 0)&1 == 0
	for i := 0; i < count; inZeros = !inZeros {
		word := peekBits(src, pos)
		width := uint(bits.TrailingZeros64(word | 1<<27))
		run := int(1<<width | word>>(width+1)&(1<<width-1))
		pos += 2*width + 1
		if run > count-i {
			return false
		}
		if inZeros {
			i += run
			continue
		}
		for end := i + run; i < end; i++ {
			word := peekBits(src, pos)
			high := uint(bits.TrailingZeros64(word))
			used := high + 1
			if room := escapeBits - pos%8; high >= room {
				high, used = uint(byte(word>>room)), room+8
			}
			k := state.parameter()
			m := (high<<k | uint(word>>(used%64))&(1<<k-1)) & 0xff
			pos += used + k
			dst[4*i] = unfold(m)
			state = state.after(m)
		}
	}
	return pos <= 8*uint(len(src))
}
