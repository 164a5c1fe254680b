package images

import (
	"container/list"
	"sync"
)

// The size of the cache, in bytes of pixels.
const (
	// DefaultCacheLimit holds some thirty 1080p pictures.
	DefaultCacheLimit = 256 << 20
	// MaxCacheLimit is the most that a game may ask for.
	MaxCacheLimit = 1 << 30
)

// entryOverhead stands for an entry's bookkeeping, so that tiny pictures fill the cache too.
const entryOverhead = 512

// An outcome is how the cache came by a picture.
type outcome string

const (
	cached outcome = "cached"
	made   outcome = "decode"
	joined outcome = "wait for decode"
)

// A cache keeps the most recently used pictures, and has each made only once at a time.
type cache struct {
	mu          sync.Mutex
	limit, used int64
	entries     map[recipe]*list.Element // of recent
	recent      list.List                // of *entry, the latest first
	underWay    map[recipe]*job
}

type entry struct {
	recipe  recipe
	picture decoded
}

func (e *entry) bytes() int64 { return e.picture.bytes() + entryOverhead }

// A job is a picture being made, for which others may be waiting.
type job struct {
	done    chan struct{}
	waiters int
	shares  chan decoded // one for each waiter
	err     error
}

func newCache(limit int64) *cache {
	return &cache{limit: limit, entries: map[recipe]*list.Element{}, underWay: map[recipe]*job{}}
}

// get returns a share of the picture for a recipe, calling create if nobody else has or is making it.
func (c *cache) get(r recipe, create func() (decoded, error)) (decoded, outcome, error) {
	c.mu.Lock()
	if element := c.entries[r]; element != nil {
		defer c.mu.Unlock()
		c.recent.MoveToFront(element)
		return element.Value.(*entry).picture.share(), cached, nil
	}
	if j := c.underWay[r]; j != nil {
		j.waiters++
		c.mu.Unlock()
		<-j.done
		return <-j.shares, joined, j.err
	}
	j := &job{done: make(chan struct{})}
	c.underWay[r] = j
	c.mu.Unlock()

	picture, err := create()

	c.mu.Lock()
	defer c.mu.Unlock()
	j.err, j.shares = err, make(chan decoded, j.waiters)
	for range j.waiters {
		j.shares <- picture.share()
	}
	close(j.done)
	// A job that was forgotten meanwhile may have read an old file.
	if c.underWay[r] == j {
		delete(c.underWay, r)
		if err == nil {
			c.add(&entry{r, picture})
		}
	}
	return picture, made, err
}

func (c *cache) add(e *entry) {
	if e.bytes() <= c.limit {
		e.picture = e.picture.share()
		c.entries[e.recipe] = c.recent.PushFront(e)
		c.used += e.bytes()
		c.trim(c.limit)
	}
}

func (c *cache) trim(limit int64) {
	for c.used > limit {
		c.remove(c.recent.Back())
	}
}

func (c *cache) remove(element *list.Element) {
	e := c.recent.Remove(element).(*entry)
	delete(c.entries, e.recipe)
	c.used -= e.bytes()
	e.picture.bitmap.Release()
}

func (c *cache) currentLimit() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.limit
}

func (c *cache) setLimit(limit int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.limit = limit
	c.trim(limit)
}

func (c *cache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.trim(0)
}

// forget drops whatever was made from the file with this full name.
func (c *cache) forget(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	uses := func(r recipe) bool { return r.file.name == name || r.mask.name == name }
	for r, element := range c.entries {
		if uses(r) {
			c.remove(element)
		}
	}
	for r := range c.underWay {
		if uses(r) {
			delete(c.underWay, r)
		}
	}
}
