package images

import (
	"slices"
	"sync"
)

// maxQueued bounds the prefetches that wait for their turn. The least urgent give way.
const maxQueued = 1024

// A wish is a picture that a script is expected to load.
type wish struct {
	name string
	use  usage
	// budget is the bytes left to the wishes of one call. Only the worker touches it.
	budget *int64
}

// A prefetchQueue is served by one goroutine, which ends when the queue is
// empty. One is enough to stay ahead of a reader, and leaves cores for drawing.
type prefetchQueue struct {
	mu              sync.Mutex
	wishes          []wish
	serving, closed bool
}

// Touch is System.touchImages, except that it returns at once: it has pictures
// decoded into the cache in the background, in order, until they have taken
// limit bytes. A limit of zero is the whole cache, and a negative one leaves that
// much of it alone. Errors are left for the load that follows to report.
func (l *Loader) Touch(names []string, limit int64) {
	budget := l.CacheLimit()
	if limit > 0 {
		budget = min(budget, limit)
	} else {
		budget += limit
	}
	if budget <= 0 {
		return
	}
	wishes := make([]wish, min(len(names), maxQueued))
	for i := range wishes {
		wishes[i] = wish{name: names[i], use: asColor, budget: &budget}
	}
	l.enqueue(func(queued []wish) []wish { return append(queued, wishes...) })
}

// Upcoming is a picture that the scenario is about to use.
type Upcoming struct {
	Name string
	// Rule says that it will be loaded by [Loader.LoadGray].
	Rule bool
}

// Prefetch has pictures decoded in the background, in order and ahead of all
// earlier requests. It fills at most half of the cache, so that guesses do not
// push out everything in use. A load of a picture that is under way joins in.
func (l *Loader) Prefetch(pictures []Upcoming) {
	budget := l.CacheLimit() / 2
	if budget == 0 || len(pictures) == 0 {
		return
	}
	wishes := make([]wish, len(pictures))
	for i, picture := range pictures {
		wishes[i] = wish{name: picture.Name, use: asColor, budget: &budget}
		if picture.Rule {
			wishes[i].use = asGray
		}
	}
	l.enqueue(func(queued []wish) []wish {
		return append(wishes, slices.DeleteFunc(queued, func(old wish) bool {
			return slices.Contains(pictures, Upcoming{Name: old.name, Rule: old.use == asGray})
		})...)
	})
}

func (l *Loader) enqueue(merge func(queued []wish) []wish) {
	q := &l.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return
	}
	q.wishes = merge(q.wishes)
	q.wishes = q.wishes[:min(len(q.wishes), maxQueued)]
	if !q.serving {
		q.serving = true
		l.workers.Go(l.worker().serve)
	}
}

func (l *Loader) serve() {
	for w, ok := l.queue.next(); ok; w, ok = l.queue.next() {
		if *w.budget <= 0 {
			continue
		}
		r, err := l.resolve(w.name, w.use, NoKey)
		if err != nil {
			continue
		}
		if d, err := l.obtain(r, true); err == nil {
			*w.budget -= d.bytes()
			d.bitmap.Release()
		}
	}
}

func (q *prefetchQueue) next() (w wish, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.serving = len(q.wishes) > 0; q.serving {
		w, q.wishes = q.wishes[0], q.wishes[1:]
	}
	return w, q.serving
}

func (q *prefetchQueue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.wishes, q.closed = nil, true
}
