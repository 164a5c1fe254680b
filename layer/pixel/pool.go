package pixel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// MaxThreads bounds a pool's threads, and so the worker numbers that a [Job] sees.
const MaxThreads = 64

// linger is how long a thread polls before it sleeps. Waking one takes a good part of a whole
// frame's work, so it is worth waiting about that long for the next job or the last part.
const linger = 150 * time.Microsecond

// Job is work in independent parts.
type Job interface {
	// Do runs one part. No two concurrent calls have the same worker, which is below [Pool.Threads],
	// so it can index scratch space. The goroutine that called [Pool.Run] is worker 0.
	Do(part, worker int)
}

// Pool runs the parts of a job on several threads. Its goroutines end when there is no work,
// so it costs nothing while idle and needs no closing. A nil pool has one thread.
type Pool struct {
	running  sync.Mutex
	helpers  []*helper
	threads  atomic.Int32
	job      Job
	finished chan struct{}

	shares     [MaxThreads]share
	unfinished atomic.Int64
}

type helper struct {
	alive, retired atomic.Bool
	serve          func()
}

// share is the consecutive parts that are one worker's to do. So a worker meets the same rows in each job,
// which are then in its own cache, and reads memory in order.
type share struct {
	_     [56]byte      // keeps it off its neighbours' cache lines
	parts atomic.Uint64 // the first in the low half, and the one after the last in the high half
}

func (s *share) set(first, end int) { s.parts.Store(uint64(first) | uint64(end)<<32) }

func (s *share) empty() bool {
	parts := s.parts.Load()
	return uint32(parts) == uint32(parts>>32)
}

// claim takes the first part for the share's owner, or the last for another worker.
func (s *share) claim(owner bool) (part int, ok bool) {
	for {
		parts := s.parts.Load()
		first, end := int(uint32(parts)), int(parts>>32)
		switch {
		case first == end:
			return 0, false
		case owner && s.parts.CompareAndSwap(parts, parts+1):
			return first, true
		case !owner && s.parts.CompareAndSwap(parts, parts-1<<32):
			return end - 1, true
		}
	}
}

// NewPool returns a pool with a number of threads, as for [Pool.SetThreads].
func NewPool(threads int) *Pool {
	p := &Pool{finished: make(chan struct{}, 1)}
	p.SetThreads(threads)
	return p
}

// SetThreads sets how many threads work on a job, counting the caller's. Zero means one for each CPU.
func (p *Pool) SetThreads(threads int) {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	threads = min(threads, MaxThreads)
	p.running.Lock()
	defer p.running.Unlock()
	for len(p.helpers) >= threads {
		last := p.helpers[len(p.helpers)-1]
		p.helpers = p.helpers[:len(p.helpers)-1]
		last.retired.Store(true)
		for last.alive.Load() {
			runtime.Gosched()
		}
	}
	for len(p.helpers) < threads-1 {
		h, worker := new(helper), len(p.helpers)+1
		h.serve = func() { p.serve(h, worker) }
		p.helpers = append(p.helpers, h)
	}
	p.threads.Store(int32(threads))
}

// Threads is the number of threads that may work on a job.
func (p *Pool) Threads() int {
	if p == nil {
		return 1
	}
	return int(p.threads.Load())
}

// Run calls job.Do for each part, and returns when all are done. Each thread does its own share of the
// parts in rising order, and then takes what is left of the others' from their far ends.
// It does not allocate. While the pool is busy with another job, the caller does all the parts itself.
func (p *Pool) Run(parts int, job Job) {
	if parts < 2 || p.Threads() < 2 || !p.running.TryLock() {
		for part := range parts {
			job.Do(part, 0)
		}
		return
	}
	defer p.running.Unlock()
	p.job = job
	p.unfinished.Store(int64(parts))
	workers := min(p.Threads(), parts)
	for worker := range workers {
		p.shares[worker].set(parts*worker/workers, parts*(worker+1)/workers)
	}
	for _, h := range p.helpers[:workers-1] {
		if h.alive.CompareAndSwap(false, true) {
			go h.serve()
		}
	}
	if !p.work(0) {
		poll(func() bool { return len(p.finished) > 0 })
		<-p.finished
	}
	p.job = nil
}

// work does parts until none is left to claim, and reports whether it finished the job's last one.
func (p *Pool) work(worker int) bool {
	done, threads := int64(0), p.Threads()
	for i := range threads {
		share := &p.shares[(worker+i)%threads]
		for part, ok := share.claim(i == 0); ok; part, ok = share.claim(i == 0) {
			p.job.Do(part, worker)
			done++
		}
	}
	return done > 0 && p.unfinished.Add(-done) == 0
}

func (p *Pool) serve(h *helper, worker int) {
	defer h.alive.Store(false)
	for poll(func() bool { return !p.shares[worker].empty() || h.retired.Load() }) && !h.retired.Load() {
		if p.work(worker) {
			p.finished <- struct{}{}
		}
	}
}

// poll waits up to linger for a condition, and reports whether it came.
func poll(ready func() bool) bool {
	for start := time.Now(); !ready(); {
		if time.Since(start) > linger {
			return false
		}
	}
	return true
}
