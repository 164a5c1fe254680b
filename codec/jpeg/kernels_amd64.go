//go:build !noasm

package jpeg

import "github.com/krkr/krkr/codec/internal/cpu"

func fastestKernels() kernels {
	if !cpu.UseAVX2() {
		return portableKernels()
	}
	return kernels{
		inverseDCT: func(out []byte, stride int, blocks []block, scales *[blockSize]float32) {
			inverseDCTAVX2(&out[0], stride, &blocks[0][0], len(blocks), &scales[0])
		},
		doubleWidth: func(out, near, far []byte, count int) { doubleWidthAVX2(&out[0], &near[0], &far[0], count) },
		convert: func(out, luma, blue, red []byte) {
			whole := len(out) / 4 &^ 31
			if whole > 0 {
				convertAVX2(&out[0], &luma[0], &blue[0], &red[0], whole)
			}
			convertFrom(whole, out, luma, blue, red)
		},
	}
}
