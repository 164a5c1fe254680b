package mpeg1

// block is 8x8 coefficients, row by row.
type block [64]int32

// The square root of 2 times the cosine of k sixteenths of a half turn, in 14 fractional bits.
const cos1, cos2, cos3, cos4, cos5, cos6, cos7 = 22725, 21407, 19266, 16384, 12873, 8867, 4520

// The bits dropped after each pass.
const rowShift, columnShift = 11, 20

// addTo adds the block's inverse DCT to dst, or with replace stores it, and clears the block.
// last is the zigzag index of its last coefficient.
func (b *block) addTo(dst []byte, stride, last int, replace bool) {
	if last <= 0 {
		flat := (b[0] + 4) >> 3
		for i := range b {
			b[i] = flat
		}
	} else {
		for y := 0; y < 64; y += 8 {
			if row := (*[8]int32)(b[y:]); row[0]|row[1]|row[2]|row[3]|row[4]|row[5]|row[6]|row[7] != 0 {
				row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7] =
					transform(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], rowShift)
			}
		}
		for x := range 8 {
			b[x], b[x+8], b[x+16], b[x+24], b[x+32], b[x+40], b[x+48], b[x+56] =
				transform(b[x], b[x+8], b[x+16], b[x+24], b[x+32], b[x+40], b[x+48], b[x+56], columnShift)
		}
	}
	for y := range 8 {
		out, row := (*[8]byte)(dst[y*stride:]), (*[8]int32)(b[y*8:])
		if replace {
			*out = [8]byte{}
		}
		for x := range out {
			out[x] = saturate(int32(out[x]) + row[x])
		}
	}
	*b = block{}
}

// transform is the inverse DCT of eight values, as the sums and differences of its even and odd halves.
func transform(v0, v1, v2, v3, v4, v5, v6, v7 int32, shift uint) (_, _, _, _, _, _, _, _ int32) {
	shift &= 31
	half := int32(1) << shift >> 1
	sum, difference := cos4*(v0+v4)+half, cos4*(v0-v4)+half
	outer, inner := cos2*v2+cos6*v6, cos6*v2-cos2*v6
	even0, even1, even2, even3 := sum+outer, difference+inner, difference-inner, sum-outer
	odd0 := cos1*v1 + cos3*v3 + cos5*v5 + cos7*v7
	odd1 := cos3*v1 - cos7*v3 - cos1*v5 - cos5*v7
	odd2 := cos5*v1 - cos1*v3 + cos7*v5 + cos3*v7
	odd3 := cos7*v1 - cos5*v3 + cos3*v5 - cos1*v7
	return (even0 + odd0) >> shift, (even1 + odd1) >> shift, (even2 + odd2) >> shift, (even3 + odd3) >> shift,
		(even3 - odd3) >> shift, (even2 - odd2) >> shift, (even1 - odd1) >> shift, (even0 - odd0) >> shift
}

func saturate(sample int32) byte {
	if uint32(sample) > 255 {
		return byte(^sample >> 31)
	}
	return byte(sample)
}
