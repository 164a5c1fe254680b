package jpeg

//go:generate go run -C ../internal/gen . -out ../../jpeg/avx2_amd64.s -stubs ../../jpeg/avx2_amd64.go -pkg jpeg jpeg

// kernels are the inner loops that have vector forms. Every set gives the same bytes.
type kernels struct {
	inverseDCT  func(out []byte, stride int, blocks []block, scales *[blockSize]float32)
	doubleWidth func(out, near, far []byte, count int)
	convert     func(out, luma, blue, red []byte)
}

func portableKernels() kernels {
	return kernels{
		inverseDCT:  inverseDCT,
		doubleWidth: doubleWidth,
		convert:     func(out, luma, blue, red []byte) { convertFrom(0, out, luma, blue, red) },
	}
}
