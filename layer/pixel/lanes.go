package pixel

import "unsafe"

// These are the steps of the portable kernels that Go has no operator for.
// Each works on all four channels of a pixel at once.

const (
	highBits  = 0x80808080
	wordLanes = 0x00ff00ff00ff00ff
)

func rowOf[T uint8 | uint32](first *T, offset, width int) []T {
	return unsafe.Slice((*T)(unsafe.Add(unsafe.Pointer(first), offset*int(unsafe.Sizeof(*first)))), width)
}

func lookup(table *uint8, index uint32) uint32 {
	return uint32(*(*uint8)(unsafe.Add(unsafe.Pointer(table), index)))
}

func choose(mask, set, unset uint32) uint32 { return unset ^ (set^unset)&mask }

func mulHigh(a, b uint16) uint16 { return uint16(uint32(a) * uint32(b) >> 16) }

// spread gives each channel 16 bits.
func spread(p uint32) uint64 { return (uint64(p) | uint64(p)<<24) & wordLanes }

// mixSpread mixes two spread pixels by a weight from 0 to 256, and packs the result.
func mixSpread(a, b uint64, weight uint16) uint32 {
	lanes := (a<<8 + (b-a)*uint64(weight) + 0x0080008000800080) >> 8 & wordLanes
	return uint32(lanes | lanes>>24)
}

// fromHighBits sets each byte to 255 or 0 as its top bit says.
func fromHighBits(p uint32) uint32 { return p & highBits >> 7 * 0xff }

func bytesBelowHalf(p uint32) uint32 { return fromHighBits(^p) }

// bytesOverflow is 255 where the sum of two bytes is more than 255, and else 0.
func bytesOverflow(a, b uint32) uint32 { return fromHighBits(a&b + (a^b)>>1&^highBits) }

func addBytes(a, b uint32) uint32 {
	over := bytesOverflow(a, b)
	return (a&^over + b&^over) | over
}

func subtractBytes(a, b uint32) uint32 {
	greater := bytesOverflow(a, ^b)
	return a&greater - b&greater
}

func minBytes(a, b uint32) uint32 { return choose(bytesOverflow(a, ^b), b, a) }

func maxBytes(a, b uint32) uint32 { return choose(bytesOverflow(a, ^b), a, b) }
