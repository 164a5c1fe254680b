// Package memory stops a game that hoards memory, before the Go runtime or the system would kill it.
// Its limit is the whole process's, so it is for programs that run one game.
package memory

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// generous is four times what the original, a 32-bit program, can address.
const generous = 8 << 30

// ballast counts as live but is never touched, so it takes no memory. It spares a small heap,
// such as that of a game starting up, a collection for every few megabytes of garbage.
const ballast = 32 << 20

// Limit is how many bytes a game may keep in use. Of a capped address space, the rest is
// for the runtime's own reservations and for the allocation that crosses the limit.
func Limit() int64 { return int64(min(generous, addressSpace()/8*3)) }

// Watch calls stop, on another goroutine, when more than Limit is in use.
func Watch(stop func(error)) {
	limit := Limit()
	debug.SetMemoryLimit(min(limit, debug.SetMemoryLimit(-1)))
	weight := make([]byte, ballast)
	afterEachCollection(func() (again bool) {
		runtime.KeepAlive(weight)
		if measure(liveHeap) <= limit/8 {
			return true
		}
		go poll(limit, stop)
		return false
	})
}

// The runtime's measures of what the last collection kept, and of that with all allocated since.
const (
	liveHeap  = "/gc/heap/live:bytes"
	wholeHeap = "/memory/classes/heap/objects:bytes"
)

func measure(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// poll watches a large heap, which can outgrow the address space during one collection.
func poll(limit int64, stop func(error)) {
	for measure(liveHeap) <= limit && measure(wholeHeap) <= limit+limit/8 {
		if measure(wholeHeap) < limit/2 {
			time.Sleep(10 * time.Millisecond)
		}
		time.Sleep(time.Millisecond)
	}
	stop(fmt.Errorf("the game's memory is over the limit of %d MiB", limit>>20))
}

// afterEachCollection costs an idle game nothing, as a ticker would.
func afterEachCollection(check func() (again bool)) {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		if check() {
			afterEachCollection(check)
		}
	}, struct{}{})
}
