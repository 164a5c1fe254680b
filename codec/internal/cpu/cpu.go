// Package cpu tells the codecs which kernels to use.
package cpu

import (
	"os"

	"golang.org/x/sys/cpu"
)

// UseAVX2 reports whether the machine has AVX2 and the bit instructions that came with it, unless
// the environment variable KRKR_CPU is "generic".
func UseAVX2() bool {
	return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && os.Getenv("KRKR_CPU") != "generic"
}
