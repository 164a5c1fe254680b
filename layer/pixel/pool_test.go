package pixel

import (
	"sync"
	"sync/atomic"
	"testing"
)

type tally struct {
	done    [50]int
	busy    [MaxThreads]atomic.Bool
	threads int
	misused atomic.Bool
}

func (j *tally) Do(part, worker int) {
	if worker >= j.threads || j.busy[worker].Swap(true) {
		j.misused.Store(true)
	}
	j.done[part]++
	j.busy[worker].Store(false)
}

func (j *tally) check(t *testing.T, runs int) {
	t.Helper()
	if j.misused.Load() {
		t.Error("a worker number was out of range or in use twice")
	}
	for part, count := range j.done {
		if count != runs {
			t.Fatalf("part %d ran %d times in %d runs", part, count, runs)
		}
	}
}

func TestPoolRunsEachPartOnce(t *testing.T) {
	pool := NewPool(0)
	for _, threads := range []int{4, 1, 2, 8, 3} {
		pool.SetThreads(threads)
		job := &tally{threads: threads}
		for range 2000 {
			pool.Run(len(job.done), job)
		}
		job.check(t, 2000)
	}
}

func TestPoolServesSeveralCallers(t *testing.T) {
	pool, jobs := NewPool(3), []*tally{{threads: 3}, {threads: 3}}
	var callers sync.WaitGroup
	for _, job := range jobs {
		callers.Go(func() {
			for range 2000 {
				pool.Run(len(job.done), job)
			}
		})
	}
	callers.Wait()
	for _, job := range jobs {
		job.check(t, 2000)
	}
}

func TestPoolDoesNotAllocate(t *testing.T) {
	pool, job := NewPool(2), &tally{threads: 2}
	if allocations := testing.AllocsPerRun(200, func() { pool.Run(len(job.done), job) }); allocations > 0 {
		t.Errorf("%v allocations a run", allocations)
	}
}
