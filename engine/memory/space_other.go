//go:build !linux && !darwin

package memory

import (
	"math"
	"runtime"
)

func addressSpace() uint64 {
	if runtime.GOARCH == "wasm" {
		return math.MaxUint32
	}
	return math.MaxUint64
}
