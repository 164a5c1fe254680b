//go:build !purego

package cpu

import (
	"os"
	"sync"
)

// UseAVX2 reports whether the machine has AVX2, unless the environment
// variable KRKR_CPU is "generic".
var UseAVX2 = sync.OnceValue(func() bool {
	const (
		savesState, hasAVX = 1 << 27, 1 << 28 // leaf 1
		hasAVX2            = 1 << 5           // leaf 7
		vectorState        = 0b110
	)
	leaves, _, _ := cpuid(0)
	_, _, basic := cpuid(1)
	_, extended, _ := cpuid(7)
	return leaves >= 7 && basic&savesState != 0 && basic&hasAVX != 0 && extended&hasAVX2 != 0 &&
		enabledState()&vectorState == vectorState && os.Getenv("KRKR_CPU") != "generic"
})
