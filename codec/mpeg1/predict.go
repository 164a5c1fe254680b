package mpeg1

import (
	"encoding/binary"
	"image"
)

// eachByte spreads a constant over the eight samples of a word.
const eachByte = 0x0101010101010101

func (d *decoder) predictMacroblock(at image.Point) {
	dst, blend := d.target, false
	for i, m := range d.motions {
		if d.holds&(hasForward<<i) == 0 {
			continue
		}
		from, vector := d.references[i], m.vector.Mul(1<<m.wholePixels)
		// Only a damaged stream points outside the picture.
		vector.X = min(max(vector.X, -2*at.X), 2*(d.columns*16-16-at.X))
		vector.Y = min(max(vector.Y, -2*at.Y), 2*(d.rows*16-16-at.Y))
		luma, chroma := at.Y*dst.YStride+at.X, at.Y/2*dst.CStride+at.X/2
		predict(dst.Y, from.Y, luma, dst.YStride, 16, vector, blend)
		predict(dst.Y, from.Y, luma+8, dst.YStride, 16, vector, blend)
		predict(dst.Cb, from.Cb, chroma, dst.CStride, 8, vector.Div(2), blend)
		predict(dst.Cr, from.Cr, chroma, dst.CStride, 8, vector.Div(2), blend)
		blend = true
	}
}

// predict fills a column of eight samples' width from where a vector in half pixels points,
// or with blend averages the two.
func predict(dst, src []byte, at, stride, height int, vector image.Point, blend bool) {
	from := at + vector.Y>>1*stride + vector.X>>1
	right, below := vector.X&1, vector.Y&1*stride
	for range height {
		samples := load(src, from)
		if right != 0 && below != 0 {
			samples = average4(samples, load(src, from+1), load(src, from+below), load(src, from+below+1))
		} else if right+below != 0 {
			samples = average(samples, load(src, from+right+below))
		}
		if blend {
			samples = average(samples, load(dst, at))
		}
		binary.LittleEndian.PutUint64(dst[at:at+8], samples)
		at, from = at+stride, from+stride
	}
}

func load(plane []byte, at int) uint64 { return binary.LittleEndian.Uint64(plane[at : at+8]) }

func average(a, b uint64) uint64 { return (a | b) - (a^b)&(0xfe*eachByte)>>1 }

func average4(a, b, c, d uint64) uint64 {
	const low, high = 3 * eachByte, 0xfc * eachByte
	return a&high>>2 + b&high>>2 + c&high>>2 + d&high>>2 + (a&low+b&low+c&low+d&low+2*eachByte)>>2&low
}
