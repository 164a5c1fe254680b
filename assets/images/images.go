// Package images loads a game's pictures by storage name, as Kirikiri does: it
// guesses extensions, picks up mask and province companions, applies colour
// keys, and keeps what it has decoded in a cache that can be filled ahead of need.
package images

import (
	"fmt"
	"image"
	"maps"
	"sync"
	"time"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/layer/pixel"
)

// Options configure a [Loader]. The zero value gives the defaults.
type Options struct {
	// Kernels default to the fastest that the machine has.
	Kernels *pixel.Kernels
	// Observe, if set, is told of each piece of work as it ends, on the goroutine that did it.
	Observe func(Activity)
}

// Activity is time spent on one file.
type Activity struct {
	// What is "decode", or "wait for decode" when the work was under way elsewhere.
	What, File string
	// Background is false if a caller was held up.
	Background bool
	Start      time.Time
}

// Loader loads the images of one game. Its methods are safe for concurrent use.
type Loader struct {
	storage *assets.Storage
	*loaderState
}

// loaderState is what a Loader shares with its workers.
type loaderState struct {
	options Options
	cache   *cache
	queue   prefetchQueue
	workers sync.WaitGroup

	bitmaps     pixel.Recycler
	fileBuffers sync.Pool // of *[]byte
}

// NewLoader returns a loader whose cache holds [DefaultCacheLimit] bytes.
func NewLoader(storage *assets.Storage, options Options) *Loader {
	if options.Kernels == nil {
		backends := pixel.Backends()
		options.Kernels = backends[len(backends)-1]
	}
	l := &Loader{storage, &loaderState{options: options, cache: newCache(DefaultCacheLimit)}}
	l.fileBuffers.New = func() any { return new([]byte) }
	return l
}

// worker returns the loader for another goroutine than the game's.
func (l *Loader) worker() *Loader { return &Loader{l.storage.Background(), l.loaderState} }

// Image is a loaded picture. All of it belongs to the caller.
type Image struct {
	// Bitmap shares its pixels with the cache until it is written.
	Bitmap *pixel.Bitmap
	// Province comes from the _p companion and is of the bitmap's size. It is nil without one.
	Province *pixel.Plane
	// Tags is nil if the file has none.
	Tags format.Tags
}

// Load is Layer.loadImages. A name without an extension finds the first that
// exists of .tlg6, .tlg5, .tlg, .png, .jif, .jpg, .jpeg, .dib, .bmp and .webp.
// NAME_m supplies the alpha channel, and NAME_p the province image.
func (l *Loader) Load(name string, key ColorKey) (*Image, error) { return l.load(name, key, false) }

// LoadAsync is [Loader.Load] on another goroutine, which then calls done.
func (l *Loader) LoadAsync(name string, key ColorKey, done func(*Image, error)) {
	l.workers.Go(func() { done(l.worker().load(name, key, true)) })
}

func (l *Loader) load(name string, key ColorKey, background bool) (*Image, error) {
	r, err := l.resolve(name, asColor, key)
	if err != nil {
		return nil, err
	}
	d, err := l.obtain(r, background)
	if err != nil {
		return nil, err
	}
	loaded := &Image{Bitmap: d.bitmap, Tags: maps.Clone(d.tags)}
	key.apply(pixel.NewPainter(l.options.Kernels, nil), loaded.Bitmap, r.mask.exists())
	province, err := l.guess(assets.ChopExt(name) + format.ProvinceSuffix)
	if province.exists() {
		loaded.Province, err = l.province(recipe{file: province, use: asIndexes}, d.bitmap.Bounds().Size(), background)
	}
	if err != nil {
		return nil, err
	}
	return loaded, nil
}

// LoadGray loads a picture as levels of grey, for the rule of a transition.
// The plane is shared with the cache and must not be written.
func (l *Loader) LoadGray(name string) (*pixel.Plane, error) {
	r, err := l.resolve(name, asGray, NoKey)
	if err != nil {
		return nil, err
	}
	d, err := l.obtain(r, false)
	return d.plane, err
}

// LoadProvince is Layer.loadProvinceImage: it returns the palette indexes or
// grey levels of a picture, tiled to a size. A larger picture is an error.
func (l *Loader) LoadProvince(name string, width, height int) (*pixel.Plane, error) {
	r, err := l.resolve(name, asIndexes, NoKey)
	if err != nil {
		return nil, err
	}
	return l.province(r, image.Pt(width, height), false)
}

func (l *Loader) province(r recipe, size image.Point, background bool) (*pixel.Plane, error) {
	d, err := l.obtain(r, background)
	if err != nil {
		return nil, err
	}
	if d.plane.Width > size.X || d.plane.Height > size.Y {
		return nil, fmt.Errorf("%s: the province image is %dx%d, larger than the picture's %dx%d",
			r.file.name, d.plane.Width, d.plane.Height, size.X, size.Y)
	}
	return d.plane.Tiled(size.X, size.Y)
}

// LoadHeader is Bitmap.loadHeader: it describes a picture without decoding it.
func (l *Loader) LoadHeader(name string) (format.Header, error) {
	file, err := l.locate(name)
	if err != nil {
		return format.Header{}, err
	}
	return readWith(l, file, format.ReadHeader)
}

// Save is Layer.saveLayerImage and Bitmap.save. [format.ParseEncoding] lists
// the encodings' names. Tags may be nil, and only TLG files keep them.
func (l *Loader) Save(name, encodingName string, b *pixel.Bitmap, tags format.Tags) error {
	encoding, err := format.ParseEncoding(encodingName)
	if err != nil {
		return err
	}
	if encoding.Kind != format.TLG {
		tags = nil
	}
	data, err := encoding.Encode(b, tags)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return l.Write(name, data)
}

// Write stores an encoded picture, so that the next load sees it.
func (l *Loader) Write(name string, data []byte) error {
	// A file's size and time usually give a rewrite away, but not two within a tick of the clock.
	defer l.cache.forget(l.storage.FullPath(name))
	return l.storage.WriteFile(name, data)
}

// CacheLimit is System.graphicCacheLimit, in bytes.
func (l *Loader) CacheLimit() int64 { return l.cache.currentLimit() }

// SetCacheLimit sets the cache's size, up to [MaxCacheLimit]. Zero turns off
// caching and prefetching, and a negative size (gcsAuto) means the default.
func (l *Loader) SetCacheLimit(bytes int64) {
	if bytes < 0 {
		bytes = DefaultCacheLimit
	}
	l.cache.setLimit(min(bytes, MaxCacheLimit))
}

// ClearCache is System.clearGraphicCache.
func (l *Loader) ClearCache() { l.cache.clear() }

// Close drops the prefetches that have not begun, and waits for all background work.
func (l *Loader) Close() {
	l.queue.close()
	l.workers.Wait()
}

// obtain returns the caller's own share of what a recipe makes.
func (l *Loader) obtain(r recipe, background bool) (decoded, error) {
	start := time.Now()
	d, how, err := l.cache.get(r, func() (decoded, error) { return l.decode(r) })
	if how != cached && l.options.Observe != nil {
		l.options.Observe(Activity{What: string(how), File: r.file.name, Background: background, Start: start})
	}
	return d, err
}
