// Package memory stops a game that hoards memory, before the Go runtime or the system would kill it.
// Its limit is the whole process's, so it is for programs that run one game.
package memory

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// generous is four times what the original, a 32-bit program, can address.
const generous = 8 << 30

// ballast counts as live but is never touched, so it takes no memory. It spares a small heap,
// such as that of a game starting up, a collection for every few megabytes of garbage.
const ballast = 32 << 20

// Limit is how many bytes a game may keep in use. Of a capped address space, the rest is
// for the runtime's own reservations and for the allocation that crosses the limit.
func Limit() int64 { return int64(min(generous, addressSpace()/8*3)) }

// Watch calls stop, on another goroutine, when a collection first finds more than Limit in use.
func Watch(stop func(error)) {
	limit := Limit()
	// Near this size the collector runs often, so the check does too.
	debug.SetMemoryLimit(min(limit, debug.SetMemoryLimit(-1)))
	weight := make([]byte, ballast)
	afterEachCollection(func() (again bool) {
		runtime.KeepAlive(weight)
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		if metrics.Read(live); live[0].Value.Uint64() <= uint64(limit) {
			return true
		}
		stop(fmt.Errorf("the game's memory is over the limit of %d MiB", limit>>20))
		return false
	})
}

// afterEachCollection costs an idle game nothing, as a ticker would.
func afterEachCollection(check func() (again bool)) {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		if check() {
			afterEachCollection(check)
		}
	}, struct{}{})
}
