package tlg

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel runs the jobs 0 to n-1, roughly in order, on up to the given
// number of goroutines, the caller's among them. Each goroutine makes its own
// worker, which can so keep scratch memory. After an error no job starts.
func inParallel(n, goroutines int, newWorker func() func(job int) error) error {
	var (
		next    atomic.Int64
		failure atomic.Pointer[error]
		pending sync.WaitGroup
	)
	run := func() {
		var work func(int) error
		for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
			if work == nil {
				work = newWorker()
			}
			if failure.Load() == nil {
				if err := work(job); err != nil {
					failure.CompareAndSwap(nil, new(err))
				}
			}
			pending.Done()
		}
	}
	// Counting jobs rather than goroutines spares the wait for one that starts too late to help.
	pending.Add(n)
	for range min(goroutines, n, runtime.GOMAXPROCS(0)) - 1 {
		go run()
	}
	run()
	pending.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}
