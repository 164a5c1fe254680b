//go:build !noasm

package pixel

import "golang.org/x/sys/cpu"

func nativeBackends() (all []*Kernels) {
	if cpu.X86.HasAVX2 {
		all = append(all, newKernels("avx2", tableAVX2()))
	}
	// Asking for VBMI also passes over the early CPUs that slow their clock for 512-bit work.
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI && cpu.X86.HasBMI2 {
		all = append(all, newKernels("avx512", tableAVX512()))
	}
	return all
}
