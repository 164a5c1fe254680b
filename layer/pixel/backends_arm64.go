//go:build !noasm

package pixel

func nativeBackends() []*Kernels { return []*Kernels{newKernels("neon", tableNEON())} }
