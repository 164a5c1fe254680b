package pixel

import "math/bits"

// The parts of a pixel.
const (
	AlphaMask uint32 = 0xff000000
	ColorMask uint32 = 0x00ffffff
)

// RGBA packs four channels into a pixel.
func RGBA(r, g, b, a uint8) uint32 {
	return uint32(r) | uint32(g)<<8 | uint32(b)<<16 | uint32(a)<<24
}

// FromARGB turns a script's 0xAARRGGBB colour into a pixel.
func FromARGB(color uint32) uint32 { return bits.RotateLeft32(bits.ReverseBytes32(color), -8) }

// ToARGB turns a pixel into a script's 0xAARRGGBB colour.
func ToARGB(pixel uint32) uint32 { return FromARGB(pixel) }
