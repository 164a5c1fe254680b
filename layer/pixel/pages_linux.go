package pixel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// preferHugePages asks for the whole huge pages inside a block, which most systems give only on request.
// A stripe crosses dozens of ordinary pages in each picture, and the CPU stops reading ahead at each.
func preferHugePages(block []uint32) {
	bytes := Bytes(block)
	skip := int(-uintptr(unsafe.Pointer(&bytes[0])) % hugePage)
	if length := (len(bytes) - skip) &^ (hugePage - 1); length > 0 {
		_ = unix.Madvise(bytes[skip:][:length], unix.MADV_HUGEPAGE) // it is only advice
	}
}
